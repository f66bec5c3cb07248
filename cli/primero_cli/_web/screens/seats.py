"""The hand in play as its scorer sees it: the seats, the pot and the last few lines."""

from msgspec import Struct

from primero._club.session import Table
from primero._game.english import coins, counted
from primero._game.forms import VERBS, role_of
from primero._game.hands import evening_key_of
from primero._game.rules import rules_in_words
from primero._game.verbs import Role
from primero._notation import step_text
from primero._pages import (
    among,
    evening_title,
    hand_title,
    line_in_words,
    purse_in_words,
    short_names,
)
from primero._reports.text import safe
from primero._study import Replay
from primero_events import Deal, Pass, Step
from primero_events._steps import Draw

_LINES = 12


class SeatAtTheTable(Struct):
    """One player at the table. `did` is the last turn, and `took` the coins had from the pot."""

    name: str
    short: str
    cards: list[str]
    holds: str | None
    did: str
    paid: int
    took: int
    purse: str
    folded: bool
    deals: bool
    to_act: bool


class TableData(Struct):
    """The hand in play, as a table shows it.

    `ref` is 0 until the hand's first line. `pots` has the amounts, if there are side pots.
    """

    ref: int
    id: str
    title: str
    occasion: str | None
    rules: str
    rules_in_words: str
    seats: list[SeatAtTheTable]
    pot: str
    pots: list[int]
    standing: str | None
    lines: list[str]


def table_as_it_stands(ref: int, table: Table) -> TableData:
    hand, header = table.hand, table.hand.header
    replay = Replay(hand, odds=False, purses=table.purses)
    frame, evening = replay.frame(len(hand.steps), with_moves=False), evening_key_of(header)
    seats = zip(
        frame.players, short_names(header.players), replay.judgement.audit.players, strict=True
    )
    with among(header.players):
        lines = [safe(line_for_a_screen(step)) for step in hand.steps[-_LINES:]]
    return TableData(
        ref=ref,
        id=safe(hand.id),
        title=safe(hand_title(header)),
        occasion=safe(evening_title(evening)) if any(evening) else None,
        rules=header.rules,
        rules_in_words=rules_in_words(header.rules),
        seats=[
            SeatAtTheTable(
                name=seat.name,
                short=safe(short),
                cards=list(seat.cards),
                holds=seat.holds,
                did="folded" if seat.folded else _last_turn(replay, seat.name),
                paid=seat.paid,
                took=account.collected or 0,
                purse=purse_in_words(seat),
                folded=seat.folded,
                deals=seat.name == hand.dealer,
                to_act=seat.name == frame.to_act and not table.over,
            )
            for seat, short, account in seats
        ],
        pot=safe(coins(frame.pot, header.currency)),
        pots=[pot.amount for pot in frame.pots],
        standing=frame.standing and safe(frame.standing),
        lines=lines,
    )


def line_for_a_screen(step: Step) -> str:
    """Writes a step as the notation does, but so that a number of cards is not taken for coins."""
    if isinstance(step, Draw) and step.count and not (step.discards or step.draws):
        passes = " passes, and" if isinstance(step, Pass) else ""
        return f"{step.player}{passes} changes {counted(step.count, 'card')}"
    return line_in_words(step_text(step))


def _last_turn(replay: Replay, player: str) -> str:
    steps = reversed(list(enumerate(replay.hand.steps, 1)))
    turns = (
        _in_brief(step, replay.coins_moved(number))
        for number, step in steps
        if getattr(step, "player", None) == player
        and role_of(step) is Role.TURN
        and not isinstance(step, Deal)
    )
    return next(turns, "")


def _in_brief(step: Step, coins_put_in: int) -> str:
    if isinstance(step, Draw) and (written := step.spelled_out()):
        return f"changes {counted(len(written[0]), 'card')}" if written[0] else "keeps all four"
    verb = VERBS[type(step)].words.removeprefix("is ")
    amount = getattr(step, "amount", None) or coins_put_in
    return f"{verb}{' to' * getattr(step, 'to', False)} {amount}" if amount else verb
