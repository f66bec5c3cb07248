"""An evening's results, and who pays whom."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from primero._books import Debt, Question, Reckoning, WronglyCarried, would_owe
from primero._game.english import coins, counted, listed
from primero._mends import Doubt
from primero._reports.audits import payment, payment_made
from primero._reports.tables import table
from primero._reports.text import Line
from primero_events._stream import Money

_HANDS_TO_NAME, _QUESTIONS_TO_SHOW = 10, 4
_NOT_YET = "No payment can be worked out yet."
_NO_RESULTS = (
    "There are no results yet. With no hands recorded, each purse needs what it began with, and a "
    "count at the end."
)
PROVISIONAL = "The results are provisional. The payments below leave out the debts in question."


def reckoning_lines(evening: Reckoning) -> Iterator[Line]:
    currency = evening.currency
    coin = f", in {currency}" if currency else ""
    name = evening.evening or "The hands with no game or date"
    yield [("bold", f"{name}: {counted(evening.hands, 'hand')}{coin}")]
    columns = ["player", "hands", "net", "owed", "result"]
    if evening.by_counts:
        columns.insert(-1, "unrecorded")
    if any(one.questioned for one in evening.players):
        columns.append("questioned")
    if any(one.bought or one.cashed or one.purse is not None for one in evening.players):
        columns += ["bought", "cashed", "purse"]
    firm = (replace(one, owed=one.owed - one.questioned) for one in evening.players)
    rows = [[one.name, *(getattr(one, name) for name in columns[1:])] for one in firm]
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
    yield from question_lines(other_questions(evening))
    yield from asking_lines(asked_of(evening))
    if evening.paid:
        yield [("bold", "Paid so far:")]
        yield from (f"  {payment_made(made)}" for made in evening.paid)


def other_questions(evening: Reckoning) -> list[Question]:
    """Gives the questions that are not told already, as doubtful debts or hands left out."""
    return [one for one in evening.questions if one.kind in ("counts", "mixed-money", "paid-twice")]


class ListToPay(NamedTuple):
    """A list of payments. `money` is how it takes an evening that does not say."""

    heading: str
    lines: Sequence[Debt]
    if_empty: str
    money: Money | None = None


class Asking(NamedTuple):
    """What a report asks for, with what to say `before` that and `after` it."""

    before: list[str]
    lists: list[ListToPay]
    after: list[str]


def asked_of(evening: Reckoning) -> Asking:
    unknown = sum(question.kind == "unknown-money" for question in evening.questions)
    in_question = len(evening.questions) > unknown
    if any(question.kind == "mixed-money" for question in evening.questions):
        return Asking([], [ListToPay("To square the results:", [], _NOT_YET)], [])
    level = everyone_is_level(unknown, in_question)
    nothing = nothing_is_owed(unknown, in_question)
    if evening.players and not (evening.hands or evening.by_counts or evening.questions):
        level = _NO_RESULTS
    if evening.paid and not evening.questions:
        level = nothing = "Nothing is left to pay."
    lists = {
        "counters": [ListToPay("To square the results:", evening.to_pay, level)],
        "coins": [ListToPay("To put mistakes right:", evening.to_pay, nothing)],
        None: _either_way(evening.to_pay_if_counters, evening.to_pay, level, nothing),
    }[evening.money]
    asks = any(one.lines for one in lists)
    after = {
        left_out_in_words(unknown): unknown and (evening.to_pay or evening.money == "counters"),
        "That is for the whole evening, and not only for these hands.": asks and evening.is_part,
        "Earlier payments were netted, so that is all that these players have open.": asks
        and evening.is_netted,
        "These players have other debts open too. The accounts combine them.": evening.others_open
        and not evening.is_netted,
    }
    provisional = any(question.kind in ("not-firm", "objection") for question in evening.questions)
    return Asking(
        [PROVISIONAL] * provisional, lists, [said for said, holds in after.items() if holds]
    )


def asked_of_a_season(
    to_pay: Sequence[Debt],
    if_counters: Sequence[Debt] | None,
    questions: Sequence[Question],
    some_say: bool,
) -> Asking:
    """Words the ledger's lines. They differ `if_counters`, where some evening does not say.

    If `some_say` how they were played, both lists hold their debts too.
    """
    unknown = sum(question.kind == "unknown-money" for question in questions)
    in_question = len(questions) > unknown
    nothing = nothing_is_owed(unknown, in_question)
    if if_counters is None:
        lists = [ListToPay("Still to pay:", to_pay, nothing)]
    elif some_say:
        heading = "If the evenings that do not say were played with counters:"
        lists = [
            ListToPay(heading, if_counters, nothing, "counters"),
            ListToPay("Until that is known:", to_pay, _NOT_YET),
        ]
    else:
        lists = _either_way(if_counters, to_pay, everyone_is_level(unknown, in_question), nothing)
    return Asking(
        [PROVISIONAL] * in_question, lists, [left_out_in_words(unknown)] * bool(unknown and to_pay)
    )


def _either_way(
    if_counters: Sequence[Debt], if_coins: Sequence[Debt], level: str, nothing: str
) -> list[ListToPay]:
    return [
        ListToPay(
            "If you played with counters, to square the results:", if_counters, level, "counters"
        ),
        ListToPay("If real coins moved, only to put mistakes right:", if_coins, nothing),
    ]


def asking_lines(asking: Asking) -> Iterator[Line]:
    yield from ([("yellow", said)] for said in asking.before)
    for heading, lines, if_empty, _ in asking.lists:
        yield [("bold", heading)]
        yield from [f"  {payment(line, line.currency)}" for line in lines] or [f"  {if_empty}"]
    yield from asking.after


def question_in_words(question: Question) -> str:
    return f"{question.hand or 'The evening'}: {question.doubt} {question.answer}"


def question_lines(questions: Sequence[Question]) -> Iterator[Line]:
    if questions:
        yield [
            ("bold yellow", "Ask the table first. This money is not firm, and nobody pays it yet:")
        ]
    yield from (f"  {question_in_words(one)}" for one in questions[-_QUESTIONS_TO_SHOW:])
    if earlier := len(questions[:-_QUESTIONS_TO_SHOW]):
        yield (
            f"  That leaves out {counted(earlier, 'earlier question')}. To list them all: "
            'primero sql "FROM questions"'
        )


def about_the_counts(evening: Reckoning) -> Iterator[str]:
    if evening.by_counts and evening.hands:
        yield (
            "The counts of the purses add up, and differ from the hands. The results follow the "
            "counts."
        )
    if evening.hands and (off := evening.counts_are_off_by):
        yield (
            f"The counts come to {coins(abs(off), evening.currency)} "
            f"{'more' if off > 0 else 'less'} than the "
            "buy-ins, so the results follow the hands."
        )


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


def everyone_is_level(left_out: int, provisional: bool) -> str:
    return _NOT_YET if left_out or provisional else "Everyone is level."


def nothing_is_owed(left_out: int, provisional: bool = False) -> str:
    nothing = "Nothing is firmly owed." if provisional else "Nothing is owed."
    return f"{nothing} {left_out_in_words(left_out)}" if left_out else nothing


def left_out_in_words(hands: int, opening: str = "But ") -> str:
    verb = "is" if hands == 1 else "are"
    return f"{opening}{counted(hands, 'hand')} whose money is not known {verb} left out."
