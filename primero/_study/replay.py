"""A hand step by step: the table after each step, with its annotation and its odds."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from primero._books import Purses, purses_by_step
from primero._game.cards import MASKS, UNKNOWN, names
from primero._game.engine import Finding, Move, State
from primero._game.forms import VERBS
from primero._game.hands import Hand, judge_hand, states
from primero._game.knowledge import (
    Holding,
    Whereabouts,
    census_of,
    in_all,
    visible_cards,
    visible_hand,
)
from primero._game.referee import Audit, judge, moves, result, settled_hand
from primero._game.verbs import Coins, Moment, Sight
from primero._mends import with_mends
from primero._notation import branch_of, step_text
from primero._study import commentary
from primero._study.chances import Chances, ChanceTable, with_claims
from primero._study.commentary import proofs_seen
from primero._study.draws import DrawOdds, OwnCards, draw_odds, kept_cards
from primero._study.hindsight import Hindsight
from primero._study.review import Review, Reviewed
from primero._study.viewpoint import OPENING, Glimpse, as_seen_by, glimpses, seated_name
from primero_events import Exchange, Fold, Pass, Show
from primero_events._steps import Action


class Seat(Struct, frozen=True):
    """A player after a step.

    `cards`, `type` and `points` follow from the lines so far. `inferred` adds the cards that later
    lines show to have been held, and `holds` and `chance` take those into account.
    """

    name: str
    cards: tuple[str, ...]
    type: str | None
    points: int | None
    paid: int
    folded: bool
    inferred: tuple[str, ...]
    holds: str | None
    chance: float | None
    all_in: bool
    purse: int | None


class SidePot(Struct, frozen=True):
    """One of several pots. `chances` has each of its players' chance of the best hand in it."""

    amount: int
    players: tuple[str, ...]
    chances: tuple[float, ...] | None


class Frame(Struct, frozen=True):
    """The table after one step. `annotation` is `comment`, then the findings, then `result`."""

    hand: str
    step: int
    text: str
    annotation: str
    pot: int
    to_act: str | None
    players: tuple[Seat, ...]
    comment: str
    standing: str | None
    prompt: str
    findings: tuple[Finding, ...]
    draw: DrawOdds | None
    estimated: bool  # Whether the chances were sampled.
    result: str | None  # On the one step at which the winner is told.
    moves: tuple[Move, ...]
    carried: int
    pots: tuple[SidePot, ...]  # Only where there are several.
    trusts_claims: bool  # Whether the chances take a claim as true.
    verdict: str | None  # On the last step.


def _with_cards(state: State, seat: int, sight: Sight) -> Seat:
    """Makes a seat that has its cards, and nothing yet of its coins."""
    now = state.whereabouts.holdings[seat]
    later = names(in_all(sight.holding.layouts) & ~in_all(now.layouts))
    inferred = [card for card in visible_cards(sight.holding) if card in later] if later else []
    hand_type, points = visible_hand(now, state.setup.ranking)
    return Seat(
        state.name(seat), tuple(visible_cards(now)), hand_type, points, 0, False,
        tuple(inferred), settled_hand(sight.possible), None, False, None,
    )  # fmt: skip


class Replay:
    """The frames of a hand, each worked out when it is asked for."""

    def __init__(
        self,
        hand: Hand,
        viewer: str | None = None,
        odds: bool | ChanceTable = True,
        purses: Purses | None = None,
    ) -> None:
        """Sets up the replay. `purses` are those that the evening's earlier hands have left.

        `odds` may be the table of an earlier replay of the same hand, to go on with its work.
        """
        self.viewer = viewer and seated_name(hand, viewer)
        self.hand, self._hidden = as_seen_by(hand, self.viewer) if self.viewer else (hand, {})
        self._whole, self._purses_before, self._states = hand, purses, states(self.hand)
        self.judgement = judge_hand(self.hand, self._states[-1])
        whole = judge_hand(hand) if self.viewer else self.judgement
        self._purses = purses_by_step(purses or {}, hand, whole.audit)
        self._hindsight = Hindsight(self.hand, self._states[-1])
        self._own = OwnCards(self.hand, self._states, self._hindsight)
        self._sights: dict[tuple[int, int], Sight] = {}
        self._last_sights: dict[int, tuple[Whereabouts, Sight]] = {}
        self._last_seats: dict[int, tuple[Holding, Sight, Seat]] = {}
        self._chances = ChanceTable() if odds is True else odds or None
        if odds:  # It ranks every hand at once, which is quicker than one by one as they come up.
            census_of(self._states[0].setup.ranking)

    def __len__(self) -> int:
        return len(self._states)

    def __iter__(self) -> Iterator[Frame]:
        return map(self.frame, range(len(self)))

    def with_audit(self, audit: Audit) -> Self:
        """Takes an audit that knows more than the hand does, such as what has been paid."""
        self.judgement = replace(self.judgement, audit=audit)
        return self

    @cached_property
    def searched(self) -> Audit:
        """The audit, with any mends. A viewer gets none, since they would tell of hidden cards."""
        disputed = self.judgement.audit.verdict == "disputed" and not self.viewer
        return (with_mends(self.hand, self.judgement) if disputed else self.judgement).audit

    def findings_at(self, step: int) -> tuple[Finding, ...]:
        """Lists a step's findings. A viewer gets each at the step that makes it evident."""
        if not self.viewer:
            return tuple(one for one in self.judgement.audit.findings if one.step == step)
        if not step or not self.judgement.audit.findings:
            return ()
        before = {(one.code, one.step) for one in self._evident(step - 1)}
        return tuple(one for one in self._evident(step) if (one.code, one.step) not in before)

    def _evident(self, step: int) -> list[Finding]:
        final = {(one.code, one.step) for one in self.judgement.audit.findings}
        findings = judge_hand(self.hand, self._states[step]).audit.findings
        return [one for one in findings if (one.code, one.step) in final]

    def frame(self, step: int, with_moves: bool = True) -> Frame:
        state = self._states[step]
        text, comment = self._words(step)
        findings = self.findings_at(step)
        closing = result(self.judgement) if step == self.result_step else None
        seats, estimated, trusting = self._seats(state)
        said, prompt = (
            [comment, *(one.message for one in findings), closing],
            state.play.prompt(state),
        )
        return Frame(
            self.judgement.audit.hand,
            step,
            text,
            " ".join(filter(None, said)) or prompt,
            state.pot,
            state.to_act,
            seats,
            comment,
            None if state.showdown else state.play.standing(state),
            prompt,
            findings,
            self._draw_odds(step) if self._chances else None,
            estimated,
            closing,
            moves(state) if with_moves else (),
            state.setup.carried,
            self._side_pots(state),
            trusting,
            self.judgement.audit.verdict if step == len(self) - 1 else None,
        )

    @cached_property
    def result_step(self) -> int | None:
        """The step that tells the result: the last show or fold if it proves it, or the payout."""
        final, steps = self._states[-1], self.hand.steps
        if final.play.unfinished(final):
            return None
        payout = final.payout_step
        last = max((n for n, one in enumerate(steps, 1) if isinstance(one, Show | Fold)), default=0)
        then = self._states[last]
        if (payout or not then.yet_to_show() or len(then.still_in()) == 1) and last:
            early = judge(then)
            if early.audit.proven and early.outcome == self.judgement.outcome:
                return last
        return max(payout, last) if payout else len(steps)

    @cached_property
    def _review(self) -> Review:
        return Review(self._whole, self._purses_before)

    def decision(self, step: int) -> Reviewed | None:
        """Reviews a step that has no finding. A viewer gets only that player's own reviews."""
        player = getattr(self.hand.steps[step - 1], "player", None) if step else None
        wanted = player and self.viewer in (None, player)
        return self._review.at(step) if wanted and not self.findings_at(step) else None

    def coins_moved(self, step: int) -> int:
        """Gives what a step put into the pot, or less than 0 for what it took out."""
        before, after = self._states[step - 1 : step + 1]
        if len(after.collections) > len(before.collections):
            return -self.judgement.taken[len(before.collections)]
        return after.pot - before.pot

    def glimpses(self, viewer: str) -> Iterator[Glimpse]:
        """Yields each step's line and cards as `viewer` saw them, far quicker than a replay."""
        return glimpses(self._whole, self._states, self._hindsight, viewer)

    def branch(self, step: int, lines: Iterable[str]) -> "Replay":
        """Replays the hand with these lines in place of those after `step`."""
        return Replay(
            branch_of(self._whole, step, lines),
            self.viewer,
            self._chances or False,
            self._purses_before,
        )

    def _words(self, step: int) -> tuple[str, str]:
        if step == 0:
            return OPENING, commentary.opening(self.hand, self._states[0])
        if step in self._hidden:
            return self._hidden[step], f"{self.viewer or 'The table'} could not see this."
        event = self.hand.steps[step - 1]
        before, after = self._states[step - 1 : step + 1]
        seat = after.setup.seats[event.player] if isinstance(event, Action) else 0
        at = Moment(
            before,
            after,
            seat,
            self._sight(before, seat, isinstance(event, Pass | Exchange)),
            self._sight(after, seat),
        )
        is_wager = VERBS[type(event)].coins is Coins.WAGERED
        seen = proofs_seen(self.hand.steps, self._states[: step + 1], seat) if is_wager else {}
        return step_text(event), commentary.comment(at, event, seen)

    def _sight(self, state: State, seat: int, drawing: bool = False) -> Sight:
        """Returns a seat's cards with hindsight, which a viewer has only of their own cards."""
        holding = state.whereabouts.holdings[seat]
        later = (self._hindsight.before_a_draw if drawing else self._hindsight.holding)(state, seat)
        if later and not self.viewer:
            if (seat, later.since) not in self._sights:
                self._sights[seat, later.since] = Sight(later, self._states[-1].possible(later))
            return self._sights[seat, later.since]
        if later and self.viewer == state.name(seat):
            holding = replace(holding, layouts=later.layouts, written=later.written)
            return Sight(holding, state.possible(holding))
        last = self._last_sights.get(seat)
        if not last or last[0] is not state.whereabouts:  # Few steps change the cards.
            last = state.whereabouts, Sight(holding, state.possible(holding))
            self._last_sights[seat] = last
        return last[1]

    def _chances_among(self, state: State, sights: list[Sight]) -> tuple[Chances | None, bool]:
        """Returns these players' chances, and whether those take a claim as true."""
        if self._chances is None:
            return None, False
        plain = [sight.possible for sight in sights]
        claimed = [with_claims(sight.possible, sight.holding, state) for sight in sights]
        if claimed != plain and (chances := self._chances.chances(claimed)):
            return chances, True
        return self._chances.chances(plain), False

    def _seats(self, state: State) -> tuple[tuple[Seat, ...], bool, bool]:
        known = [self._sight(state, seat) for seat in range(len(state.paid))]
        still_in = state.still_in()
        chances, trusting = self._chances_among(state, [known[seat] for seat in still_in])
        shares = dict(zip(still_in, chances.shares, strict=True)) if chances else {}
        seats = (
            self._seat(state, seat, sight, shares.get(seat, 0.0) if chances else None)
            for seat, sight in enumerate(known)
        )
        return tuple(seats), bool(chances and not chances.exact), trusting

    def _seat(self, state: State, seat: int, sight: Sight, chance: float | None) -> Seat:
        now, last = state.whereabouts.holdings[seat], self._last_seats.get(seat)
        if not last or last[0] is not now or last[1] is not sight:
            last = self._last_seats[seat] = now, sight, _with_cards(state, seat, sight)
        purse = self._purses[state.step].get(last[2].name)
        return replace(
            last[2],
            paid=state.paid[seat],
            folded=seat in state.folds,
            chance=chance,
            all_in=seat in state.play.all_in_seats(),
            purse=purse.coins if purse else None,
        )

    def _side_pots(self, state: State) -> tuple[SidePot, ...]:
        if not state.play.all_in_seats():
            return ()
        pots, found = [pot for pot in state.play.pots(state, state.paid) if pot.contested], []
        for pot in pots if pots[1:] else ():
            chances = self._chances_among(state, [self._sight(state, seat) for seat in pot.seats])[
                0
            ]
            found.append(
                SidePot(
                    pot.amount,
                    tuple(map(state.name, pot.seats)),
                    chances.shares if chances else None,
                )
            )
        return tuple(found)

    def _draw_odds(self, step: int) -> DrawOdds | None:
        event = self.hand.steps[step - 1] if step else None
        if (
            not isinstance(event, Pass | Exchange)
            or self._states[step].whereabouts.holdings
            == self._states[step - 1].whereabouts.holdings
        ):
            return None
        before, after = self._states[step - 1 : step + 1]
        seat = before.setup.seats[event.player]
        old = self._sight(before, seat, drawing=True).holding
        kept = kept_cards(event, old, self._sight(after, seat, drawing=True).holding)
        if kept is None or self.viewer not in (None, event.player):
            return None
        return draw_odds(before, event, old, kept, self._own.at(step, seat))


def cards_with_hindsight(seat: Seat) -> list[tuple[str, bool]]:
    """Lists a seat's four cards for display, each with whether it is inferred."""
    cards = [(card, False) for card in seat.cards]
    for card in seat.inferred:
        open_places = [
            place
            for place, (written, _) in enumerate(cards)
            if "?" in written and MASKS[written] & MASKS[card]
        ]
        if open_places:
            cards[min(open_places, key=lambda place: cards[place][0] == UNKNOWN)] = card, True
    return cards


class Spectator(Replay):
    """A hand in play, for someone at the table. Nothing in it tells of hidden cards."""

    def __init__(self, hand: Hand, purses: Purses | None = None) -> None:
        seen, hidden = as_seen_by(hand, None)
        super().__init__(seen, odds=False, purses=purses)
        self._hidden = hidden

    def findings_at(self, step: int) -> tuple[Finding, ...]:
        return ()

    @cached_property
    def result_step(self) -> int | None:
        return None
