"""An evening's results, and who pays whom."""

from collections.abc import Iterator, Sequence

from primero._books import Question, Reckoning, WronglyCarried
from primero._game.english import coins, counted, listed
from primero._mends import Doubt
from primero._reports.audits import payment, would_owe
from primero._reports.tables import table
from primero._reports.text import Line
from primero_events._stream import Money

_HANDS_TO_NAME = 10
PROVISIONAL = "The results are provisional. The payments below leave out the debts in question."


def reckoning_lines(evening: Reckoning) -> Iterator[Line]:
    currency = evening.currency
    coin = f", in {currency}" if currency else ""
    name = evening.evening or "The hands with no game or date"
    yield [("bold", f"{name}: {counted(evening.hands, 'hand')}{coin}")]
    columns = ["player", "hands", "net", "owed", "result"]
    if evening.by_counts:
        columns.insert(-1, "unrecorded")
    if any(one.bought or one.cashed or one.purse is not None for one in evening.players):
        columns += ["bought", "cashed", "purse"]
    rows = [[one.name, *(getattr(one, name) for name in columns[1:])] for one in evening.players]
    yield from (f"  {row}" for row in table(columns, rows))
    if evening.carried:
        yield f"  {coins(evening.carried, currency)} was left on the table by the last hand."
    yield from (f"  {sentence}" for sentence in about_the_counts(evening))
    for note in evening.findings:
        yield [("yellow", f"  {note.hand}, step {note.step}, {note.code}: {note.message}")]
    yield from (f"  {where_it_went(pot)}" for pot in evening.wrongly_carried)
    if evening.left_out:
        more = ["others"] if evening.left_out[_HANDS_TO_NAME:] else []
        yield f"  The money is not known for {listed([*evening.left_out[:_HANDS_TO_NAME], *more])}."
    yield from doubt_lines(evening.doubtful, evening.unsearched)
    yield from settling_lines(
        [payment(one, currency) for one in evening.firm_payments],
        [payment(one, currency) for one in evening.firm_corrections],
        0 if evening.by_counts else len(evening.left_out),
        is_provisional(evening),
        evening.money,
    )


def is_provisional(evening: Reckoning) -> bool:
    return not (evening.by_counts or all(one.firm for one in evening.doubtful))


def about_the_counts(evening: Reckoning) -> Iterator[str]:
    if evening.by_counts and evening.hands:
        yield (
            "The counts of the purses add up, and differ from the hands. The results follow the "
            "counts."
        )
    if off := evening.counts_are_off_by:
        yield (
            f"The counts come to {coins(abs(off), evening.currency)} "
            f"{'more' if off > 0 else 'less'} than the "
            "buy-ins, so the results follow the hands."
        )


def question_lines(questions: Sequence[Question]) -> Iterator[Line]:
    if questions:
        yield [("bold yellow", "Ask the table first. These hands' debts are not firm:")]
    yield from (f"  {one.hand}: {one.doubt}" for one in questions[-_HANDS_TO_NAME:])
    if earlier := len(questions[:-_HANDS_TO_NAME]):
        yield f"  And {counted(earlier, 'earlier hand')}, which --json has too."


def doubt_in_words(doubt: Doubt) -> str:
    if doubt.firm:
        return f"A slip in {doubt.hand} would change its debts."
    return f"{doubt.hand}: {doubt.reason} As it is written, {would_owe(doubt.debts, None)}."


def doubt_lines(doubts: Sequence[Doubt], unsearched: int) -> Iterator[Line]:
    if doubts:
        yield [("bold yellow", "Ask the table first:")]
    for doubt in doubts:
        yield f"  {doubt_in_words(doubt)}"
        yield from [f"    Mend {doubt.number}: {doubt.mend.message}"] if doubt.mend else ()
    if unsearched:
        yield (
            f"  {counted(unsearched, 'later hand')} with debts had no search for slips. `primero "
            "audit --deep` searches them all."
        )


def where_it_went(pot: WronglyCarried) -> str:
    if pot.won_in is None:
        fate = "Nobody has won those coins since."
    else:
        fate = f"{listed(pot.won_by or ['Someone'])} won those coins in {pot.won_in}."
    return f"{pot.hand} had a winner, but {pot.amount} was carried. {fate}"


def lists_to_pay(
    payments: Sequence[str],
    corrections: Sequence[str],
    left_out: int,
    provisional: bool,
    money: Money | None,
) -> Iterator[tuple[str, Sequence[str]]]:
    """Yields the heading and the sentences of each list of payments that can apply."""
    if money != "coins":
        heading = (
            "To square the results:"
            if money
            else "If you played with counters, to square the results:"
        )
        yield heading, payments or [everyone_is_level(left_out, provisional)]
    if money != "counters":
        heading = (
            "To put mistakes right:"
            if money
            else "If real coins moved, only to put mistakes right:"
        )
        yield heading, corrections or [nothing_is_owed(left_out, provisional)]


def settling_lines(
    payments: Sequence[str],
    corrections: Sequence[str],
    left_out: int,
    provisional: bool,
    money: Money | None = None,
) -> Iterator[Line]:
    if provisional:
        yield [("yellow", PROVISIONAL)]
    for heading, sentences in lists_to_pay(payments, corrections, left_out, provisional, money):
        yield [("bold", heading)]
        yield from (f"  {one}" for one in sentences)
    if left_out and (corrections or money == "counters"):
        yield left_out_in_words(left_out)


def everyone_is_level(left_out: int, provisional: bool) -> str:
    return "No payment can be worked out yet." if left_out or provisional else "Everyone is level."


def nothing_is_owed(left_out: int, provisional: bool = False) -> str:
    nothing = "Nothing is firmly owed." if provisional else "Nothing is owed."
    return f"{nothing} {left_out_in_words(left_out)}" if left_out else nothing


def left_out_in_words(hands: int) -> str:
    verb = "is" if hands == 1 else "are"
    return f"But {counted(hands, 'hand')} whose money is not known {verb} left out."
