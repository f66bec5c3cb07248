"""Works out hands' rows of the derived tables."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from primero._engine import State
from primero._evening import has_purse_lines
from primero._forms import VERBS
from primero._hands import Hand, judge_hand, kind_of, states
from primero._history.rows import (
    ActionRow,
    DerivedRow,
    FindingRow,
    HandRow,
    SeatRow,
    SettlementRow,
    TransferRow,
    VersionRow,
)
from primero._knowledge import visible_cards, visible_hand
from primero._notation import number_of
from primero._referee import Audit, Judgement
from primero._verbs import Coins
from primero_events import Settlement

TABLES = ("versions", "hands", "seats", "actions", "findings", "transfers", "settlements")
Rows: TypeAlias = dict[str, list[DerivedRow]]
_HANDS_AT_ONCE = 100


def _kinds_with(field: str) -> frozenset[type]:
    return frozenset(kind for kind in VERBS if field in kind.__struct_fields__)  # type: ignore[attr-defined]


_WITH_PLAYER, _WITH_CARDS, _WITH_DRAWS, _WITH_AMOUNT, _WITH_TYPE = map(
    _kinds_with, ("player", "cards", "draws", "amount", "type")
)
_TAKING = frozenset(kind for kind, verb in VERBS.items() if verb.coins is Coins.TAKEN)
_PAYING = frozenset(kind for kind, verb in VERBS.items() if verb.coins is not Coins.NONE) - _TAKING


class LoggedHand(Struct, frozen=True, gc=False):
    """A hand whose rows are to be derived. `fingerprints` are those of all its versions."""

    stream: int
    hand: Hand
    fingerprints: list[str]
    voided: bool = False


def rows_of(hands: Sequence[LoggedHand]) -> Rows:
    rows: Rows = {table: [] for table in TABLES}
    for at in range(0, len(hands), _HANDS_AT_ONCE):
        _add_rows(rows, hands[at : at + _HANDS_AT_ONCE])
    return rows


def _add_rows(rows: Rows, hands: Sequence[LoggedHand]) -> None:
    """Adds these hands' rows stage by stage, which is quicker than hand by hand."""
    played = [(logged, states(logged.hand)) for logged in hands]
    judged = [(logged, each, judge_hand(logged.hand, each[-1])) for logged, each in played]
    for logged, _, judgement in judged:
        rows["versions"] += [VersionRow(logged.stream, one) for one in logged.fingerprints]
        rows["hands"].append(_hand_row(logged, judgement.audit))
    # A voided hand keeps only what finds it again.
    live = [(logged, each, judgement) for logged, each, judgement in judged if not logged.voided]
    for logged, _, judgement in live:
        stream, audit = logged.stream, judgement.audit
        rows["seats"] += _seats(stream, judgement) if kind_of(logged.hand) == "hand" else ()
        for number, step in enumerate(logged.hand.steps, 1):
            if type(step) is Settlement:
                rows["settlements"].append(
                    SettlementRow(stream, number, step.player, step.payee, step.amount)
                )
        for one in audit.findings:
            finding = FindingRow(stream, one.step, one.code, one.severity, one.player, one.message)
            rows["findings"].append(finding)
        for owed in audit.transfers or ():
            rows["transfers"].append(TransferRow(stream, owed.payer, owed.payee, owed.amount))
    for logged, each, judgement in live:
        rows["actions"] += _actions(logged.stream, logged.hand, each, judgement)


def _hand_row(logged: LoggedHand, audit: Audit) -> HandRow:
    hand, header = logged.hand, logged.hand.header
    extras = msgspec.json.encode(dict(header.extras)).decode() if header.extras else None
    return HandRow(
        logged.stream, audit.hand, logged.voided, header.game, header.date, header.table,
        header.label, number_of(header.label) or None, header.players, hand.dealer, header.currency,
        header.venue, header.source, header.rules, header.tags, extras, len(hand.steps),
        audit.pot, audit.verdict, audit.winners, audit.proven, audit.carried_in, audit.carried_out,
        has_purse_lines(hand), audit.partial, audit.money_is_known, audit.doubt,
        kind_of(hand), header.money,
    )  # fmt: skip


def _seats(stream: int, judgement: Judgement) -> Iterator[SeatRow]:
    state, winners = judgement.state, judgement.audit.winners
    ranking = state.setup.ranking
    for seat, one in enumerate(judgement.audit.players):
        holding = state.whereabouts.holdings[seat]
        row = SeatRow(
            stream, seat + 1, one.name, " ".join(visible_cards(holding)), seat in state.folds,
            one.paid, one.due, one.collected, one.entitled, one.net, one.owed,
            None if winners is None else one.name in winners,
        )  # fmt: skip
        row.type, row.points = visible_hand(holding, ranking)
        row.known_type = row.type or _stated_type(judgement, seat)
        yield row


def _stated_type(judgement: Judgement, seat: int) -> str | None:
    for holding, possible in judgement.reviewed:
        if holding is judgement.state.whereabouts.holdings[seat] and holding.assertions:
            hand_type = possible.ranking.type_and_points(possible.example)[0]
            return None if possible.find(~possible.ranking.exactly(hand_type, None)) else hand_type
    return None


def _actions(
    stream: int, hand: Hand, each_state: list[State], judgement: Judgement
) -> list[ActionRow]:
    """A step's fields go to the columns of the same name."""
    rows, before, taken = [], each_state[0], iter(judgement.taken)
    pot = before.pot
    step: Any
    for step, after in zip(hand.steps, each_state[1:], strict=True):
        kind, earlier_pot = type(step), pot
        player = step.player if kind in _WITH_PLAYER else None
        if after.paid is not before.paid:
            pot = after.pot
        row = ActionRow(stream, after.step, player, kind.kind, pot, VERBS[kind].write(step))
        if kind in _WITH_CARDS:
            row.cards = " ".join(step.cards) or None
        elif kind in _WITH_DRAWS and (written := step.spelled_out()):
            row.discards, row.draws = " ".join(written[0]) or None, " ".join(written[1]) or None
        elif kind in _TAKING:
            row.amount = next(taken)
        elif kind in _PAYING:
            row.amount = pot - earlier_pot
            row.forced = before.play.forces(before.setup.seats[step.player], step)
        elif kind in _WITH_AMOUNT:
            row.amount = step.amount
        if kind in _WITH_TYPE:
            row.claim_type, row.claim_points = step.type, step.points
        rows.append(row)
        before = after
    for number, understated in _understated(judgement):
        rows[number - 1].understated = understated
    return rows


def _understated(judgement: Judgement) -> Iterator[tuple[int, bool]]:
    """Says by step whether each claim was understated, where the record settles it."""
    for holding, possible in judgement.reviewed:
        for claim in holding.claims:
            higher = possible.ranking.above(claim.strength)
            if not possible.find(higher):
                yield claim.step, False
            elif not possible.find(~higher):
                yield claim.step, True
