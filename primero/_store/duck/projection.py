"""Works out hands' rows of the derived tables."""

from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise
from operator import is_not, ne
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from primero._books import result_of
from primero._game.cards import HAND_SIZE, UNKNOWN, at_least
from primero._game.engine import State
from primero._game.forms import VERBS
from primero._game.hands import Hand, judge_hand, kind_of, states
from primero._game.knowledge import Holding, Possible, visible_cards, visible_hand
from primero._game.referee import Audit, Judgement
from primero._game.verbs import Coins
from primero._notation import number_of
from primero._store.duck.rows import (
    ActionRow,
    CorrectionRow,
    DerivedRow,
    FindingRow,
    HandRow,
    SeatRow,
    StateRow,
    TransferRow,
    VersionRow,
)
from primero._store.results import FreshTallies
from primero._store.revisions import Revision, revisions_of
from primero._store.streams import Stream
from primero_events import Declare

TABLES = ("versions", "hands", "seats", "actions", "findings", "transfers", "states", "corrections")
TableRows: TypeAlias = dict[str, list[DerivedRow]]
_LastHoldings: TypeAlias = dict[int, ActionRow | StateRow]  # By seat.
_NO_CARD_KNOWN = StateRow(0, 0, "", " ".join([UNKNOWN] * HAND_SIZE))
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
    counts: bool = True
    history: Stream | None = None  # None for a hand that is new.


def rows_of(hands: Sequence[LoggedHand], fresh: FreshTallies | None = None) -> TableRows:
    rows: TableRows = {table: [] for table in TABLES}
    for at in range(0, len(hands), _HANDS_AT_ONCE):
        _add_rows(rows, hands[at : at + _HANDS_AT_ONCE], fresh)
    return rows


def _add_rows(rows: TableRows, hands: Sequence[LoggedHand], fresh: FreshTallies | None) -> None:
    """Adds these hands' rows stage by stage, which is quicker than hand by hand."""
    played = [(logged, states(logged.hand)) for logged in hands]
    judged = [(logged, each, judge_hand(logged.hand, each[-1])) for logged, each in played]
    for logged, each, judgement in judged:
        if fresh and not logged.voided:
            fresh.add(logged.stream, logged.hand, judgement.audit, each)
        add_history(rows, logged, judgement.audit)
        rows["hands"].append(_hand_row(logged, judgement.audit, each[0]))
    # A voided hand, or a payment, keeps only what finds it again.
    live = [
        (logged, each, judgement)
        for logged, each, judgement in judged
        if not (logged.voided or logged.hand.header.payment)
    ]
    for logged, _, judgement in live:
        stream, audit = logged.stream, judgement.audit
        for one in audit.findings:
            finding = FindingRow(stream, one.step, one.code, one.severity, one.player, one.message)
            rows["findings"].append(finding)
        for owed in audit.transfers or ():
            rows["transfers"].append(TransferRow(stream, owed.payer, owed.payee, owed.amount))
    for logged, each, judgement in live:
        actions = _actions(logged.stream, logged.hand, each, judgement)
        others, holdings = _note_changes(actions, each)
        rows["actions"] += actions
        rows["states"] += others
        if kind_of(logged.hand) == "hand":
            rows["seats"] += _seats(logged.stream, judgement, holdings)


def add_history(rows: TableRows, logged: LoggedHand, audit: Audit) -> None:
    """Adds the rows of a hand's versions and corrections."""
    revisions = revisions_of(logged.history, audit=audit) if logged.history else ()
    rows["corrections"] += [_correction_row(logged.stream, one) for one in revisions]
    rows["versions"] += [VersionRow(logged.stream, one) for one in logged.fingerprints]


def _correction_row(stream: int, one: Revision) -> CorrectionRow:
    players, nets, owed = (
        [getattr(own, of) for own in one.money] for of in ("player", "net", "owed")
    )
    return CorrectionRow(stream, one.position, one.kind, one.reason, players, nets, owed)


def _seat_to_act(state: State) -> int | None:
    seat = state.play.to_act(state)
    return None if seat is None else seat + 1


def _note_changes(
    actions: list[ActionRow], each_state: list[State]
) -> tuple[list[StateRow], _LastHoldings]:
    """Notes in each action what changed for its player, and gives rows for anyone else."""
    holdings: _LastHoldings = {}
    others: dict[tuple[int, int], StateRow] = {}
    setup = each_state[0].setup

    def row_for(seat: int) -> ActionRow | StateRow:
        name = setup.players[seat]
        if name == action.player:
            return action
        return others.setdefault((action.step, seat), StateRow(action.stream, action.step, name))

    was_all_in = each_state[0].play.all_in_seats()
    for action, (before, after) in zip(actions, pairwise(each_state), strict=True):
        action.to_act = _seat_to_act(after)
        if after.whereabouts is not before.whereabouts:
            for holding in _changed_holdings(before, after):
                row = holdings[holding.seat] = row_for(holding.seat)
                row.holding = " ".join(visible_cards(holding))
                row.type, row.points = visible_hand(holding, setup.ranking)
        if after.paid is not before.paid:
            for seat in compress(count(), map(ne, before.paid, after.paid)):
                row_for(seat).paid = after.paid[seat]
        if after.folds is not before.folds:
            for seat in set(after.folds).symmetric_difference(before.folds):
                row_for(seat).folded = seat in after.folds
        if (all_in := after.play.all_in_seats()) != was_all_in:
            for seat in set(all_in).symmetric_difference(was_all_in):
                row_for(seat).all_in = seat in all_in
            was_all_in = all_in
    return list(others.values()), holdings


def _changed_holdings(before: State, after: State) -> Iterator[Holding]:
    old, new = before.whereabouts.holdings, after.whereabouts.holdings
    for holding in compress(new, map(is_not, old, new)):
        was = old[holding.seat]
        if was.written != holding.written or was.layouts != holding.layouts:
            yield holding


def _hand_row(logged: LoggedHand, audit: Audit, first: State) -> HandRow:
    hand, header = logged.hand, logged.hand.header
    extras = msgspec.json.encode(dict(header.extras)).decode() if header.extras else None
    return HandRow(
        logged.stream, audit.hand, logged.voided, header.game, header.date, header.table,
        header.label, number_of(header.label) or None, header.players, hand.dealer, header.currency,
        header.venue, header.source, header.rules, header.tags, extras, len(hand.steps),
        audit.pot, audit.verdict, audit.winners, audit.proven, audit.carried_in, audit.carried_out,
        logged.counts, audit.partial, audit.money_is_known, audit.doubt,
        kind_of(hand), header.money, first.paid[0], _seat_to_act(first),
    )  # fmt: skip


def _seats(stream: int, judgement: Judgement, holdings: _LastHoldings) -> Iterator[SeatRow]:
    winners, firm = judgement.audit.winners, judgement.audit.firm
    for seat, account in enumerate(judgement.audit.players):
        owed = account.owed or 0
        held = holdings.get(seat, _NO_CARD_KNOWN)
        yield SeatRow(
            stream=stream,
            seat=seat + 1,
            player=account.name,
            cards=held.holding or "",
            folded=seat in judgement.state.folds,
            paid=account.paid,
            due=account.due,
            collected=account.collected,
            entitled=account.entitled,
            net=account.net,
            owed=account.owed,
            won=None if winners is None else account.name in winners,
            result=None
            if account.net is None
            else result_of(account.net, owed, 0 if firm else owed),
            type=held.type,
            points=held.points,
            known_type=held.type or _stated_type(judgement, seat),
        )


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
    for number, strength, possible in _claims(hand, each_state, judgement):
        row = rows[number - 1]
        if row.action != Declare.kind:
            row.understated = _whether(possible, possible.ranking.above(strength))
        row.overstated = _whether(possible, ~at_least(strength))
    return rows


def _whether(possible: Possible, strengths: int) -> bool | None:
    """Says whether the hand is among these strengths, or None if the record does not settle it."""
    if not possible.find(strengths):
        return False
    return None if possible.find(~strengths) else True


def _claims(
    hand: Hand, each_state: list[State], judgement: Judgement
) -> Iterator[tuple[int, int, Possible]]:
    """Yields the step and strength of each claim or declaration, and the hands behind it."""
    for holding, possible in judgement.reviewed:
        for claim in holding.claims:
            yield claim.step, claim.strength, possible
    final = judgement.state
    for number, step in enumerate(hand.steps, 1):
        if type(step) is Declare:
            then = each_state[number].whereabouts.holdings[final.setup.seats[step.player]]
            every = final.whereabouts.holdings + final.whereabouts.past
            holding = next(
                (one for one in every if (one.seat, one.since) == (then.seat, then.since)), then
            )
            strength = final.setup.ranking.strength_of(step.type, step.points or 0)
            yield number, strength, final.possible(holding)
