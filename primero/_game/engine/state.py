"""The immutable state of a hand, its moves, and the interface of a form of play."""

from typing import ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from primero._game.engine.findings import Finding
from primero._game.engine.setup import Setup, seats_after
from primero._game.knowledge import Holding, Possible, Whereabouts, possible_hands
from primero._game.rules import Rules
from primero_events._steps import Action, Event, HandType

T = TypeVar("T")


class ClaimToBeat(Struct, frozen=True, gc=False):
    type: HandType
    points: int


class Move(Struct, frozen=True, gc=False, omit_defaults=True):
    """What a player may legally do next. `kind` is that of its event.

    `least` and `most` are coins, or cards for a draw, and `most` is None if there is no limit. A
    bid has the `claim` that it must beat, if there is one, and is `open` if it needs no claim.
    """

    player: str
    kind: str
    least: int
    most: int | None
    claim: ClaimToBeat | None = None
    open: bool = False


def put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[place] = item
    return tuple(changed)


class Collection(Struct, frozen=True, gc=False):
    """A `collects` line. `shared` if it and the line before it both have no amount."""

    step: int
    seat: int
    amount: int | None
    shared: bool
    paid: tuple[int, ...]


class Pot(Struct, frozen=True, gc=False):
    """Coins that the best hand among `seats` takes. An unmatched part is not `contested`."""

    amount: int
    seats: tuple[int, ...]
    contested: bool = True
    recounted: int | None = None  # After a miscount: its size if the lower pots were made up.


class Miscount(Struct, frozen=True, gc=False):
    """A payment of `excess` more than was due, which took the player's total to `level`."""

    seat: int
    level: int
    excess: int
    step: int = 0


class Gap(Struct, frozen=True, gc=False):
    """Missed play, at the `step` of the last such line; or at 0 if only totals tell of it."""

    step: int
    totalled: frozenset[int] = frozenset()  # The seats whose total stands after it.
    counts: tuple[tuple[int, int, int], ...] = ()  # Each later `Pot:`: step, amount and pot then.
    last_total: int = 0  # The step of the last total, and of the last turn that moved coins.
    last_payment: int = 0
    set_aside: tuple[Finding, ...] = ()  # Wrong amounts that the totals have overruled.
    to_come: tuple[tuple[Finding, Miscount], ...] = ()  # Those that no lost line explains.
    made_up: tuple[tuple[int, int], ...] = ()  # A seat, and what its total paid of its debt.
    as_written: "State | None" = None  # Without the coins that are only taken to be the winner's.


class Contradiction(Struct, frozen=True, gc=False):
    """Totals that are below their lines, `in_words`; and the hand's last state by the lines."""

    in_words: str
    by_the_lines: "State"


class Play(Struct, frozen=True, gc=False):
    """A form of play's share of the state, and what the shared verbs and the referee ask of it."""

    DRAW_COUNTS: ClassVar[tuple[int, ...]]
    DEAL_SIZES: ClassVar[tuple[int, ...]]

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        raise NotImplementedError

    @classmethod
    def draw_counts(cls, rules: Rules) -> tuple[int, ...]:
        """How many cards a player may change at one time or another."""
        return cls.DRAW_COUNTS

    def unrefereed(self) -> "Unrefereed":
        """Gives what is left of this play after missed turns, with nothing more to come."""
        raise NotImplementedError

    def after_total(self, seat: int, all_in: bool) -> Self:
        raise NotImplementedError

    def after_fold(self, state: "State", seat: int) -> "State":
        raise NotImplementedError

    def at_showdown(self, state: "State", seat: int | None) -> "State":
        """Ends the turns, at the first `shows` or `collects`; or with None, at a carry."""
        raise NotImplementedError

    def thrown_in(self, state: "State") -> "State":
        """Ends the play with nothing more due."""
        return state

    def all_in_by_the_ante(self, state: "State", seat: int, amount: int) -> "State":
        """Marks a player as all in, who has paid `amount` and no more than the ante."""
        raise NotImplementedError

    def all_in_seats(self) -> frozenset[int]:
        raise NotImplementedError

    def after_proof(self, state: "State", seat: int) -> "State":
        return state

    def too_late_to_deal(self, seat: int) -> bool:
        return False

    def to_act(self, state: "State") -> int | None:
        raise NotImplementedError

    def turns(self, state: "State") -> list[Move]:
        """The moves on offer, other than folds and the showdown."""
        raise NotImplementedError

    def may_fold(self, state: "State", seat: int) -> bool:
        return True

    def showdown_may_begin(self, state: "State") -> bool:
        raise NotImplementedError

    def unfinished(self, state: "State") -> bool:
        raise NotImplementedError

    def last_bidder(self) -> int | None:
        """Who made the latest bid or bet that stands, if one does."""
        raise NotImplementedError

    def standing(self, state: "State") -> str | None:
        """What there is to answer, in a few words."""
        raise NotImplementedError

    def prompt(self, state: "State") -> str:
        """The turns on offer, in a sentence."""
        raise NotImplementedError

    def outlook(self, state: "State") -> str:
        """What the rules are about to demand, in a sentence; or nothing."""
        return ""

    def closing_findings(self, state: "State") -> tuple[Finding, ...]:
        """What is a finding only if the record stops here."""
        return ()

    def forces(self, seat: int, action: Action) -> bool:
        """Whether this action, taken now, is a forced stake, however it is written."""
        return False

    def proof_seen_by(self, state: "State", prover: int) -> int | None:
        """Gives the seat to which a proof by this player would now be made."""
        return None

    def pots(self, state: "State", coins: tuple[int, ...]) -> list[Pot]:
        """How these coins, one amount a seat, are divided for the showdown."""
        return [Pot(sum(coins) + state.setup.carried, state.still_in())]


class Unrefereed(Play, frozen=True):
    """A form of play after missed turns: anyone may do anything, and the hand may be over."""

    def every_turn(self, state: "State", seat: int) -> list[Move]:
        raise NotImplementedError

    def turns(self, state: "State") -> list[Move]:
        seats = () if state.showdown or len(state.still_in()) == 1 else state.still_in()
        return [move for seat in seats for move in self.every_turn(state, seat)]

    def after_fold(self, state: "State", seat: int) -> "State":
        return state

    def at_showdown(self, state: "State", seat: int | None) -> "State":
        return state

    def to_act(self, state: "State") -> None:
        return None

    def may_fold(self, state: "State", seat: int) -> bool:
        return True

    def showdown_may_begin(self, state: "State") -> bool:
        return True

    def unfinished(self, state: "State") -> bool:
        return False

    def too_late_to_deal(self, seat: int) -> bool:
        return False

    def standing(self, state: "State") -> None:
        return None

    def outlook(self, state: "State") -> str:
        return ""

    def prompt(self, state: "State") -> str:
        if state.showdown or len(state.still_in()) == 1:
            return "The turns are over."
        return "Play was missed, so anyone may take any turn; or the showdown may begin."


class State(Struct, frozen=True, gc=False):
    """A hand after `step` steps."""

    setup: Setup
    play: Play
    whereabouts: Whereabouts
    paid: tuple[int, ...]
    due: tuple[int, ...]
    antes: tuple[int, ...]  # As they were really paid.
    step: int = 0
    folds: tuple[int, ...] = ()
    showdown: bool = False
    shown: tuple[int, ...] = ()
    collections: tuple[Collection, ...] = ()
    sharing_until: int = 0  # A bare `collects` at this step shares with the one before it.
    payments: tuple[tuple[int | None, int | None, int], ...] = ()
    ruled: bool = False
    carried_at: int = 0  # The step that said that the pot stays on the table.
    no_winner: bool = False  # The hand was thrown in before anyone could win it.
    miscounts: tuple[Miscount, ...] = ()
    findings: tuple[Finding, ...] = ()  # Those evident at their own step.
    gap: Gap | None = None
    ruled_at: int = 0  # The step of the last ruling.
    awards: tuple[tuple[int | None, int | None, int], ...] = ()
    dead_at: int = 0
    objection_is_open: bool = False
    shown_after_folding: tuple[int, ...] = ()
    showdown_at: int = 0  # The step at which it began.
    counted_at: int = 0  # The step of the last `Pot:`.
    confirmed: frozenset[int] = frozenset()  # The seats whose total agrees with their lines.
    contradiction: "Contradiction | None" = None
    kept_pace: frozenset[int] = frozenset()  # The seats whose total adds just what another's does.
    upheld: bool = False  # The table has ruled that the debts stand.

    @property
    def pot(self) -> int:
        return sum(self.paid) + self.setup.carried

    @property
    def to_act(self) -> str | None:
        seat = self.play.to_act(self)
        return None if seat is None else self.setup.players[seat]

    @property
    def payout_step(self) -> int:
        """Gives the last step that collected, carried or gave back the pot; or else 0."""
        return max(
            self.carried_at, self.dead_at, self.collections[-1].step if self.collections else 0
        )

    def still_in(self) -> tuple[int, ...]:
        """The seats that have not folded, from the dealer's left."""
        if not self.folds:
            return self.setup.order
        return tuple([seat for seat in self.setup.order if seat not in self.folds])

    def still_in_after(self, seat: int) -> tuple[int, ...]:
        """The seats that have not folded, from this one's left round to itself."""
        seats = seats_after(seat, len(self.paid))
        return tuple([one for one in seats if one not in self.folds]) if self.folds else seats

    def yet_to_show(self) -> list[int]:
        return [seat for seat in self.still_in() if seat not in self.shown]

    def offer(self, seat: int, event: type[Event], least: int = 0, most: int | None = 0) -> Move:
        return Move(self.name(seat), event.kind, least, most)

    def name(self, seat: int) -> str:
        return self.setup.players[seat]

    def possible(self, holding: Holding) -> Possible:
        """The hands that this holding can be, in the light of the lines so far."""
        return possible_hands(self.setup.ranking, self.whereabouts, holding)[0]

    def possible_now(self, seat: int) -> Possible:
        return self.possible(self.whereabouts.holdings[seat])

    def finding(
        self, code: str, seat: int | None, message: str, severity: str = "error", step: int = 0
    ) -> Finding:
        player = None if seat is None else self.name(seat)
        return Finding(code, severity, player, step or self.step, None, message)


def with_finding(state: State, finding: Finding | None) -> State:
    return state if finding is None else replace(state, findings=(*state.findings, finding))


def below_the_highest(state: State, seat: int) -> int:
    """What this player needs to match the highest total."""
    return max(state.due) - state.due[seat]


def paying(state: State, seat: int, paid: int, due: int) -> State:
    all_paid = put(state.paid, seat, state.paid[seat] + paid)
    if paid == due and state.due is state.paid:
        return replace(state, paid=all_paid, due=all_paid)
    level, miscounts = state.due[seat] + due, state.miscounts
    if paid != due:
        miscounts += (Miscount(seat, level, paid - due, state.step),)
    return replace(state, paid=all_paid, due=put(state.due, seat, level), miscounts=miscounts)


def in_showdown(state: State, seat: int | None) -> State:
    """Begins the showdown at this player's line, unless it has begun."""
    if state.showdown:
        return state
    return replace(state.play.at_showdown(state, seat), showdown=True, showdown_at=state.step)


def still_sharing(state: State) -> State:
    """Lets two bare `collects` lines share a pot across a step that is no play."""
    if state.sharing_until == state.step:
        return replace(state, sharing_until=state.step + 1)
    return state
