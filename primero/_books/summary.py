"""As much of a hand as a list or a season's totals need."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from primero._game.cards import HAND_TYPES
from primero._game.hands import EveningKey, Hand, evening_key_of
from primero._game.knowledge import visible_cards, visible_hand
from primero._game.referee import Judgement


class BestHand(Struct, frozen=True):
    player: str
    type: str
    points: int
    cards: str

    @property
    def worth(self) -> tuple[int, int]:
        """Ranks it by the usual order of types, since hands under other rules are compared."""
        return HAND_TYPES.index(self.type), self.points


def result_of(net: int, owed: int, questioned: int) -> int:
    """Gives what play has gained a player, with the firm debts put right."""
    return net + owed - questioned


class Summary(Struct, frozen=True, gc=False):
    """A hand in a list or a season. `nets` and `owed` go with `players`, or are empty."""

    ref: int
    id: str
    label: str | None
    evening_key: EveningKey
    currency: str | None
    verdict: str
    pot: int
    winners: Sequence[str] | None
    players: Sequence[str]
    nets: Sequence[int]
    owed: Sequence[int]
    best: BestHand | None
    doubt: str | None  # Why its debts are not firm.
    venue: str | None = None

    def results(self) -> Iterator[tuple[str, int]]:
        return (
            (name, result_of(net, owed, owed if self.doubt else 0))
            for name, net, owed in zip(self.players, self.nets, self.owed, strict=False)
        )


def summary_of(ref: int, hand: Hand, judgement: Judgement) -> Summary:
    audit, state, header = judgement.audit, judgement.state, hand.header
    known = [
        BestHand(state.name(holding.seat), worth[0], worth[1], " ".join(visible_cards(holding)))
        for holding in state.whereabouts.holdings
        if (worth := visible_hand(holding, state.setup.ranking))[0]
    ]
    accounts = audit.players if audit.money_is_known else ()
    return Summary(
        ref,
        audit.hand,
        header.label,
        evening_key_of(header),
        header.currency,
        audit.verdict,
        audit.pot,
        audit.winners,
        header.players,
        [one.net or 0 for one in accounts],
        [one.owed or 0 for one in accounts],
        max(known, key=lambda one: one.worth, default=None),
        audit.doubt,
        header.venue,
    )
