"""An evening's results, and who pays whom."""

from collections.abc import Iterator, Sequence

from primero._english import coins, counted, listed
from primero._evening import Reckoning, WronglyCarried
from primero._mends import Doubt
from primero_cli._output import Line
from primero_cli._views.audit_report import payment
from primero_cli._views.tabular import table

_HANDS_TO_NAME = 10


def reckoning_lines(evening: Reckoning) -> Iterator[Line]:
    currency = evening.currency
    coin = f", in {currency}" if currency else ""
    name = evening.evening or "The hands with no game or date"
    yield [("bold", f"{name}: {counted(evening.hands, 'hand')}{coin}")]
    columns = ["player", "hands", "net", "owed", "result"]
    if any(one.bought or one.cashed or one.purse is not None for one in evening.players):
        columns += ["bought", "cashed", "purse"]
    rows = [[one.name, *(getattr(one, name) for name in columns[1:])] for one in evening.players]
    yield from (f"  {row}" for row in table(columns, rows))
    if evening.carried:
        yield f"  {coins(evening.carried, currency)} was left on the table by the last hand."
    for note in evening.findings:
        yield [("yellow", f"  {note.hand}, step {note.step}, {note.code}: {note.message}")]
    yield from (f"  {where_it_went(pot)}" for pot in evening.wrongly_carried)
    if evening.left_out:
        more = ["others"] if evening.left_out[_HANDS_TO_NAME:] else []
        yield f"  No winner is known for {listed([*evening.left_out[:_HANDS_TO_NAME], *more])}."
    yield from settling_lines(
        [payment(one, currency) for one in evening.payments],
        [payment(one, currency) for one in evening.corrections],
        len(evening.left_out),
    )
    caution = "Ask the table first. A mend would cancel these debts:"
    yield from doubt_lines(caution, evening.doubtful, evening.unsearched)


def doubt_lines(heading: str, doubts: Sequence[Doubt], unsearched: int) -> Iterator[Line]:
    if doubts:
        yield [("bold yellow", heading)]
    for doubt in doubts:
        yield f"  {doubt.hand}: {' '.join(payment(one, None) for one in doubt.debts)}"
        yield f"    Mend {doubt.number}: {doubt.mend.message}"
    if unsearched:
        yield (
            f"  That leaves out {counted(unsearched, 'later hand')} with debts. `primero audit "
            "--deep` searches them all."
        )


def where_it_went(pot: WronglyCarried) -> str:
    if pot.won_in is None:
        fate = "Nobody has won those coins since."
    else:
        fate = f"{listed(pot.won_by or ['Someone'])} won those coins in {pot.won_in}."
    return f"{pot.hand} had a winner, but {pot.amount} was carried. {fate}"


def settling_lines(
    payments: Sequence[str], corrections: Sequence[str], left_out: int
) -> Iterator[Line]:
    yield [("bold", "If you played with counters, to square the results:")]
    yield from (f"  {sentence}" for sentence in payments or ["Everyone is level."])
    yield [("bold", "If real coins moved, only to put mistakes right:")]
    yield from (f"  {sentence}" for sentence in corrections or [nothing_is_owed(left_out)])
    if left_out and corrections:
        yield left_out_in_words(left_out)


def nothing_is_owed(left_out: int) -> str:
    return f"Nothing is owed. {left_out_in_words(left_out)}" if left_out else "Nothing is owed."


def left_out_in_words(hands: int) -> str:
    verb = "is" if hands == 1 else "are"
    return f"But {counted(hands, 'hand')} with no known winner {verb} left out."
