"""Works out a hand's rows of the derived tables."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import msgspec

from primero._engine import State
from primero._evening import has_purse_lines
from primero._forms import VERBS
from primero._hands import Hand, judge_hand, states
from primero._history.rows import (
    ActionRow,
    DerivedRow,
    FindingRow,
    HandRow,
    SeatRow,
    TransferRow,
    VersionRow,
)
from primero._knowledge import visible_cards, visible_hand
from primero._notation import number_of
from primero._referee import Judgement
from primero._verbs import Coins

TABLES = ("versions", "hands", "seats", "actions", "findings", "transfers")
Rows: TypeAlias = dict[str, list[DerivedRow]]


def no_rows() -> Rows:
    return {setup: [] for setup in TABLES}


def add_rows(rows: Rows, stream: int, hand: Hand, fingerprints: list[str], voided: bool) -> None:
    """A voided hand keeps only what finds it again."""
    each_state = states(hand)
    judgement = judge_hand(hand, each_state[-1])
    audit, header = judgement.audit, hand.header
    extras = msgspec.json.encode(dict(header.extras)).decode() if header.extras else None
    rows["versions"] += [VersionRow(stream, fingerprint) for fingerprint in fingerprints]
    rows["hands"].append(HandRow(
        stream, audit.hand, voided, header.game, header.date, header.table, header.label,
        number_of(header.label) or None, header.players, hand.dealer, header.currency,
        header.venue, header.source, header.rules, header.tags, extras, len(hand.steps),
        audit.pot, audit.verdict, audit.winners, audit.proven, audit.carried_in, audit.carried_out,
        has_purse_lines(hand),
    ))  # fmt: skip
    if voided:
        return
    rows["seats"] += _seats(stream, judgement)
    rows["actions"] += _actions(stream, hand, each_state, judgement)
    for one in audit.findings:
        finding = FindingRow(stream, one.step, one.code, one.severity, one.player, one.message)
        rows["findings"].append(finding)
    for owed in audit.transfers or ():
        rows["transfers"].append(TransferRow(stream, owed.payer, owed.payee, owed.amount))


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
    rows, pot, taken = [], each_state[0].pot, iter(judgement.taken)
    step: Any
    for number, step in enumerate(hand.steps, 1):
        verb, fields = VERBS[type(step)], step.__struct_fields__
        player = step.player if "player" in fields else None
        before, after, earlier_pot = each_state[number - 1], each_state[number], pot
        if after.paid is not before.paid:
            pot = after.pot
        row = ActionRow(stream, number, player, step.kind, pot, verb.write(step))
        if "cards" in fields:
            row.cards = " ".join(step.cards) or None
        elif "discards" in fields and (written := step.spelled_out()):
            row.discards, row.draws = " ".join(written[0]) or None, " ".join(written[1]) or None
        elif verb.coins is Coins.TAKEN:
            row.amount = next(taken)
        elif verb.coins is not Coins.NONE:
            row.amount = pot - earlier_pot
            row.forced = before.play.forces(before.setup.seats[step.player], step)
        elif "amount" in fields:
            row.amount = step.amount
        if "type" in fields:
            row.claim_type, row.claim_points = step.type, step.points
        rows.append(row)
    for number, understated in _understated(judgement):
        rows[number - 1].understated = understated
    return rows


def _understated(judgement: Judgement) -> Iterator[tuple[int, bool]]:
    """By step, for the claims of which the record settles it."""
    for holding, possible in judgement.reviewed:
        for claim in holding.claims:
            higher = possible.ranking.above(claim.strength)
            if not possible.find(higher):
                yield claim.step, False
            elif not possible.find(~higher):
                yield claim.step, True
