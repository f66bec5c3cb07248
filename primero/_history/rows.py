"""The rows of the derived tables for a hand, in the column order of schemas/derived.sql."""

from typing import Any, TypeAlias

import msgspec

from primero._game.cards import HAND_SIZE
from primero._game.hand import Hand
from primero._game.layouts import in_all
from primero._game.ranking import at_least, below
from primero._game.reducer import states
from primero._game.referee import Judgement, judge
from primero._game.state import State
from primero._game.visible import visible_cards
from primero._notation.headers import number_of
from primero._notation.writer import step_text
from primero_events import Bid, Collect, Count, Deal, Declare, Pay, Prove, Show, Statement
from primero_events._steps import Action, Draw

# Raise this with any change to what these rows hold: every log then rebuilds its tables.
REFEREE_VERSION = 1
TABLES = ("versions", "hands", "seats", "actions", "findings", "transfers")
Rows: TypeAlias = dict[str, list[tuple[Any, ...]]]

_PAYING = frozenset(("bid", "stake", "forced-stake", "bet", "call", "raise"))


def no_rows() -> Rows:
    return {table: [] for table in TABLES}


def add_rows(rows: Rows, stream: int, hand: Hand, fingerprints: list[str], voided: bool) -> None:
    """A voided hand keeps only what finds it again."""
    each_state = states(hand)
    judgement = judge(hand, each_state[-1])
    audit, header = judgement.audit, hand.header
    extras = msgspec.json.encode(dict(header.extras)).decode() if header.extras else None
    rows["versions"] += [(stream, fingerprint) for fingerprint in fingerprints]
    rows["hands"].append((
        stream, audit.hand, voided, header.game, header.date, header.label,
        number_of(header.label) or None, header.players, hand.dealer, header.currency,
        header.venue, header.source, header.rules, header.tags, extras, len(hand.steps),
        audit.pot, audit.verdict, audit.winners, audit.proven,
    ))  # fmt: skip
    if voided:
        return
    rows["seats"] += _seats(stream, judgement)
    rows["actions"] += _actions(stream, hand, each_state, judgement)
    for one in audit.findings:
        rows["findings"].append((stream, one.step, one.code, one.severity, one.player, one.message))
    for transfer in audit.transfers or ():
        rows["transfers"].append((stream, transfer.payer, transfer.payee, transfer.amount))


def _seats(stream: int, judgement: Judgement) -> list[tuple[Any, ...]]:
    state, winners = judgement.state, judgement.audit.winners
    ranking, rows = state.table.ranking, []
    for seat, account in enumerate(judgement.audit.players):
        holding = state.pack.holdings[seat]
        known, hand_type, points = in_all(holding.layouts), None, None
        if known.bit_count() == HAND_SIZE:
            hand_type, points = ranking.type_and_points(ranking.strength(known))
        rows.append((
            stream, seat + 1, account.name, " ".join(visible_cards(holding)), hand_type, points,
            hand_type or _stated_type(judgement, seat), seat in state.folds, account.paid,
            account.due, account.collected, account.entitled, account.net, account.owed,
            None if winners is None else account.name in winners,
        ))  # fmt: skip
    return rows


def _stated_type(judgement: Judgement, seat: int) -> str | None:
    for holding, possible in judgement.reviewed:
        if holding is judgement.state.pack.holdings[seat] and holding.assertions:
            hand_type = possible.ranking.type_and_points(possible.example)[0]
            return None if possible.find(~possible.ranking.exactly(hand_type, None)) else hand_type
    return None


def _understated(judgement: Judgement) -> dict[int, bool]:
    """By step, for the claims of which the record settles it."""
    found = {}
    for holding, possible in judgement.reviewed:
        for claim in holding.claims:
            if not possible.find(at_least(claim.strength + 1)):
                found[claim.step] = False
            elif not possible.find(below(claim.strength + 1)):
                found[claim.step] = True
    return found


def _actions(
    stream: int, hand: Hand, each_state: list[State], judgement: Judgement
) -> list[tuple[Any, ...]]:
    understated, taken = _understated(judgement), iter(judgement.taken)
    rows, pot = [], each_state[0].pot
    for number, step in enumerate(hand.steps, 1):
        kind = step.kind
        amount = hand_type = points = cards = discards = draws = None
        forced = False
        if isinstance(step, Draw):
            if written := step.spelled_out():
                discards, draws = " ".join(written[0]) or None, " ".join(written[1]) or None
        elif kind in _PAYING and isinstance(step, Action):
            before = each_state[number - 1]
            amount, pot = each_state[number].pot - pot, each_state[number].pot
            forced = before.play.forces(before.table.seats[step.player], step)
        elif isinstance(step, _NAMING_CARDS):
            cards = " ".join(step.cards) or None
        elif isinstance(step, Collect):
            amount = next(taken)
        elif isinstance(step, _COUNTING):
            amount = step.amount
        if isinstance(step, _NAMING_A_HAND):
            hand_type, points = step.type, step.points
        rows.append((
            stream, number, getattr(step, "player", None), kind, amount, hand_type, points, cards,
            discards, draws, forced, understated.get(number), pot, step_text(step),
        ))  # fmt: skip
    return rows


_NAMING_CARDS = (Deal, Prove, Show)
_NAMING_A_HAND = (Bid, Prove, Statement, Show, Declare)
_COUNTING = (Pay, Count)
