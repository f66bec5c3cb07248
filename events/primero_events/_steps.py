"""What can happen in a hand: one frozen Struct for each action and remark."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta, Struct

MAX_AMOUNT = 1_000_000_000
MAX_POINTS = 84
MAX_CARDS = 40

Card: TypeAlias = Annotated[str, Meta(pattern=r"^[A2-9TJQK?][cdhs?]$", max_length=2)]
Cards: TypeAlias = Annotated[tuple[Card, ...], Meta(max_length=MAX_CARDS)]
Shown: TypeAlias = Annotated[tuple[Card, ...], Meta(max_length=4)]
Amount: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]
Points: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_POINTS)]
HandType: TypeAlias = Literal["numerus", "primero", "maximus", "fluxus", "chorus"]


class Event(
    Struct, frozen=True, gc=False, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True
):
    """Anything that the log can hold."""

    kind: ClassVar[str]


class Action(Event, frozen=True):
    """A step that a seated player takes."""

    player: str


class Deal(Action, frozen=True, tag="deal"):
    """Cards dealt to a player."""

    cards: Cards


class Draw(Action, frozen=True):
    """A change of cards. Each field is None if the record leaves it out."""

    discards: Cards | None = None
    draws: Cards | None = None
    count: Annotated[int, Meta(ge=0, le=MAX_CARDS)] | None = None

    def spelled_out(self) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
        """The discards and draws with `??` for what was left out; None with no number at all."""
        discards, draws = self.discards, self.draws
        if discards is not None:
            return discards, ("??",) * len(discards) if draws is None else draws
        if draws is not None:
            return ("??",) * len(draws), draws
        return None if self.count is None else (("??",) * self.count,) * 2


class Pass(Draw, frozen=True, tag="pass"):
    """A turn spent on changing cards."""


class Bid(Action, frozen=True, tag="bid"):
    """Coins put in with a claim to a type and points, or with none."""

    amount: Amount
    type: HandType | None = None
    points: Points | None = None


class Stake(Action, frozen=True, tag="stake"):
    """The standing bid covered. With no amount, that of the bid."""

    amount: Amount | None = None
    all_in: bool = False


class ForcedStake(Stake, frozen=True, tag="forced-stake"):
    """A stake that the record calls forced."""


class Prove(Action, frozen=True, tag="prove"):
    """Proof of these cards, or of at least this hand, or of at least the player's claim."""

    type: HandType | None = None
    points: Points | None = None
    cards: Shown = ()


class Statement(Action, frozen=True, tag="state"):
    """The recorder's word for exactly what a player holds."""

    type: HandType | None = None
    points: Points | None = None


class Show(Action, frozen=True, tag="show"):
    """Cards, or a type and points, shown at the showdown."""

    type: HandType | None = None
    points: Points | None = None
    cards: Shown = ()


class Fold(Action, frozen=True, tag="fold"):
    """A hand thrown in."""


class Collect(Action, frozen=True, tag="collect"):
    """Coins taken from the pot. With no amount, all that is left."""

    amount: Amount | None = None


class Check(Action, frozen=True, tag="check"):
    """Staying in for nothing."""


class Bet(Action, frozen=True, tag="bet"):
    """The opening of a round of betting."""

    amount: Amount
    all_in: bool = False


class Call(Action, frozen=True, tag="call"):
    """The highest total matched. With no amount, what that takes."""

    amount: Amount | None = None
    all_in: bool = False


class ForcedCall(Call, frozen=True, tag="forced-call"):
    """A call that the record calls forced."""


class Raise(Action, frozen=True, tag="raise"):
    """A call and `amount` more; or with `to`, a part in this round of `amount` in all."""

    amount: Amount
    to: bool = False
    all_in: bool = False


class Exchange(Draw, frozen=True, tag="exchange"):
    """A change of cards that is no turn. A count of 0 keeps the hand."""


class Declare(Action, frozen=True, tag="declare"):
    """What a player says of a hand. It is no evidence."""

    type: HandType
    points: Points | None = None


class Refuse(Action, frozen=True, tag="refuse"):
    """The latest bet or raise turned down."""


class AllRefuse(Event, frozen=True, tag="all-refuse"):
    """A refusal by everyone who may make one."""


class Withdraw(Action, frozen=True, tag="withdraw"):
    """A refused bet taken back. The refusals have done that already."""


class Knock(Action, frozen=True, tag="knock"):
    """A promise to change no more cards."""


class CallShowdown(Action, frozen=True, tag="call-showdown"):
    """The end of the turns, at a table where a player calls it."""


class Ante(Action, frozen=True, tag="ante"):
    """What a player really paid as the ante."""

    amount: Amount
    all_in: bool = False


class BuyIn(Action, frozen=True, tag="buy-in"):
    """Coins that join a player's purse."""

    amount: Amount


class PurseCount(Action, frozen=True, tag="purse-count"):
    """A player's purse as counted."""

    amount: Amount


class CashOut(Action, frozen=True, tag="cash-out"):
    """A purse that leaves the table, with its count if there was one."""

    amount: Amount | None = None


class Carry(Event, frozen=True, tag="carry"):
    """What has not been collected stays on the table for the next hand."""


class Redeal(Carry, frozen=True, tag="redeal"):
    """The hand is thrown in, and its pot stays on the table."""


class Between(Event, frozen=True):
    """An amount that goes from one party to another. None is the table."""

    player: str | None
    payee: str | None
    amount: Amount


class Pay(Between, frozen=True, tag="pay"):
    """Coins from purse to purse, to put a hand right. None is the table."""


class Award(Between, frozen=True, tag="award"):
    """A debt that the table has ruled, in the place of its payer's other debts in the hand."""


class Settlement(Between, frozen=True, tag="settlement"):
    """Real money that was handed over, outside any hand."""


class Objection(Action, frozen=True, tag="objection"):
    """A player's dispute of the hand."""

    text: str


class DeadHand(Event, frozen=True, tag="dead"):
    """The table's ruling that nobody wins, and that the stakes go back."""


class DebtStands(Event, frozen=True, tag="debt-stands"):
    """The table's ruling that the record is right, and that its debts are owed."""


class Note(Event, frozen=True, tag="note"):
    """Commentary."""

    text: str


class Count(Event, frozen=True, tag="count"):
    """The pot as counted at the table."""

    amount: Amount


class Ruling(Event, frozen=True, tag="ruling"):
    """The table accepts the money as it stands."""

    text: str


class Missed(Event, frozen=True, tag="missed"):
    """Some turns were not written down here."""


class Total(Action, frozen=True, tag="total"):
    """All that a player has put into the hand so far, with the ante."""

    amount: Amount
    all_in: bool = False


Step: TypeAlias = (
    Deal | Pass | Bid | Stake | ForcedStake | Prove | Statement | Show | Fold | Collect
    | Check | Bet | Call | Raise | Exchange | Declare | Pay | Note | Count | Ruling
    | Ante | BuyIn | PurseCount | CashOut | Carry | Redeal
    | ForcedCall | Refuse | AllRefuse | Withdraw | Knock | CallShowdown | Missed | Total
    | Award | Settlement | Objection | DeadHand | DebtStands
)  # fmt: skip
