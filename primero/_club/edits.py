"""The corrections that can be typed for one hand: how each is read, and what it makes of it."""

import re
from itertools import takewhile
from typing import Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from primero._books import Purse, Purses, PursesInHand
from primero._game.forms import REMARKS, role_of
from primero._game.hands import Hand, judge_hand, states
from primero._game.syntax import MAX_LINE, UnreadableError, doubt_about_the_year, normalised
from primero._game.verbs import RULINGS, Role, Steps
from primero._mends import Totals, mended, with_totals
from primero._notation import (
    HeaderLine,
    Setting,
    check_step,
    inserted,
    note_step,
    read_label,
    read_typed_line,
    replaced,
    setting_of,
    short_form_of,
    too_long,
    with_carried,
    with_header,
    without_comment,
)
from primero_events import Award, DeadHand, DebtStands, Ruling, Step
from primero_events._errors import Hinted
from primero_events._steps import Action

MEND = re.compile(r"mend(?: +([0-9]{1,9}))?", re.IGNORECASE)
_CARRIED = re.compile(r"carried:? +([0-9]{1,9})", re.IGNORECASE)
_ONE_TOTAL = r"([0-9]{1,9})\b(,? *all(?:[ -]in)?\b)?"
_TOTALS = re.compile(
    rf"totals:?((?:,? +{_ONE_TOTAL}){{0,8}})(?:,? +won +by +(?P<winner>.+))?", re.IGNORECASE
)
_DECISION = re.compile(r"decide +([^:]+)(?::(.*))?", re.IGNORECASE | re.DOTALL)
_STEP_CHANGE = re.compile(r"(after +)?([0-9]{1,9}) +(.+)", re.IGNORECASE | re.DOTALL)
HOW_TO_AMEND = Hinted(
    "That is no correction.",
    "Give the hand's number, then STEP LINE, STEP drop, after STEP LINE, mend K, carried N, a "
    "header, totals N N… or decide OUTCOME, as in `amend 3 5 s 4`. `show 3` numbers the steps.",
)


class ReplaceStep(Struct, frozen=True):
    step: int
    line: str


class AddStep(Struct, frozen=True):
    after: int
    line: str


class DropStep(Struct, frozen=True):
    step: int


class SetCarried(Struct, frozen=True):
    coins: int


class AcceptMend(Struct, frozen=True):
    number: int


class Decide(Struct, frozen=True):
    """The table's `outcome`: stands, forgiven, dead, or an `owes` line. Words only say why."""

    outcome: str
    reason: str = ""


class SetHeader(Struct, frozen=True):
    setting: Setting
    written: str = ""
    correcting: bool = False  # Whether it is for the hand in play, however far that has gone.

    @classmethod
    def of(cls, label: HeaderLine) -> Self:
        label = without_comment(label, ()) if label.name == "Players" else label
        setting = setting_of(label)
        if setting.field == "date" and (doubt := doubt_about_the_year(setting.value)):
            raise UnreadableError(doubt, label.offset)
        return cls(setting, label.value)

    @classmethod
    def named(cls, name: str, value: str) -> Self:
        """Reads the value of an option or a form's field as that header's."""
        if len(value) > MAX_LINE:
            raise too_long()
        return cls.of(HeaderLine(name, normalised(value).strip(), 0))


Edit: TypeAlias = (
    ReplaceStep | AddStep | DropStep | SetCarried | AcceptMend | Totals | Decide | SetHeader
)


def _totals(words: str) -> Totals | None:
    if not (found := _TOTALS.fullmatch(words)):
        return None
    amounts = re.findall(_ONE_TOTAL, found[1], re.IGNORECASE)
    return Totals(tuple((int(amount), bool(all_in)) for amount, all_in in amounts), found["winner"])


def read_totals(amounts: str) -> Totals:
    if totals := _totals(f"totals {normalised(amounts).strip()}"):
        return totals
    raise UnreadableError("Give an amount for each player in turn, as in `10 10 4 won by Bruno`.")


def read_decision(words: str) -> Decide | None:
    found = _DECISION.fullmatch(words)
    return Decide(found[1].strip(" ."), (found[2] or "").strip()) if found else None


def read_edit(words: str) -> Edit:
    """Reads what follows the hand's number in `amend 3 5 s 4`."""
    if edit := _totals(words) or read_decision(words):
        return edit
    if carried := _CARRIED.fullmatch(words):
        return SetCarried(int(carried[1]))
    if (label := read_label(words, None)) and label.name not in REMARKS:
        return SetHeader.of(label)
    if mend := MEND.fullmatch(words):
        return AcceptMend(int(mend[1] or 1))
    change = _STEP_CHANGE.fullmatch(words)
    if not change:
        raise UnreadableError(HOW_TO_AMEND)
    step, line = int(change[2]), change[3]
    if change[1]:
        return AddStep(step, line)
    return DropStep(step) if line.lower() == "drop" else ReplaceStep(step, line)


def edited(hand: Hand, edit: Edit, purses: Purses) -> Hand:
    """Gives the hand as corrected. `purses` are as it began, and tell who was all in."""
    match edit:
        case SetHeader(setting):
            return with_header(hand, setting)
        case Totals():
            return with_totals(hand, _all_in_by_purses(edit, hand, purses))
        case Decide():
            return _decided(hand, edit)
        case SetCarried(coins):
            return with_carried(hand, coins)
        case AcceptMend(number):
            return mended(hand, number)
        case DropStep(step):
            return replaced(hand, step, ())
        case AddStep(after, line):
            check_step(hand, after, 0)
            return inserted(hand, _read_after(hand, after, line), after)
        case ReplaceStep(step, line):
            check_step(hand, step, 1)
            old, typed = hand.steps[step - 1], short_form_of(line, hand)
            same_verb = typed and typed.player is None and isinstance(old, typed.verb.event)
            if same_verb and isinstance(old, Action):
                line = f"{old.player} {line}"  # The same verb stays the same player's.
            return replaced(hand, step, _read_after(hand, step - 1, line))


def _decided(hand: Hand, decision: Decide) -> Hand:
    """Puts an outcome in the place of the earlier ones. An award leaves those of other payers."""
    reason = [note_step(decision.reason)] if decision.reason else []
    named: dict[str, list[Step]] = {
        "stands": [DebtStands(), *reason],
        "dead": [DeadHand(), *reason],
        "forgiven": [Ruling(reason[0].text if reason else "the debt is forgiven")],
    }
    payers = None
    if not (steps := named.get(decision.outcome.lower())):
        is_a_line = " " in decision.outcome
        line = _read_after(hand, len(hand.steps), decision.outcome) if is_a_line else ()
        payers = {step.player for step in line if isinstance(step, Award)}
        if not payers:
            raise UnreadableError(
                "The outcome is stands, forgiven, dead, or a sum such as `Bruno owes Anna 9`."
            )
        steps = [*line, *reason]
    kept = (
        step
        for step in hand.steps
        if not isinstance(step, RULINGS)
        or (payers and isinstance(step, Award) and step.player not in payers)
    )
    return replace(hand, steps=(*kept, *steps), lines=None)


def _all_in_by_purses(totals: Totals, hand: Hand, purses: Purses) -> Totals:
    """Marks each total that is all of a known purse."""
    opening = replace(hand, steps=tuple(takewhile(lambda s: role_of(s) is Role.ASIDE, hand.steps)))
    held = PursesInHand(purses, opening, judge_hand(opening).audit, states(opening)).follow().after
    amounts = (
        (amount, all_in or 0 < amount == held.get(name, Purse()).coins)
        for name, (amount, all_in) in zip(hand.header.players, totals.amounts, strict=False)
    )
    return replace(totals, amounts=(*amounts, *totals.amounts[len(hand.header.players) :]))


def _read_after(hand: Hand, step: int, line: str) -> Steps:
    return read_typed_line(line, replace(hand, steps=hand.steps[:step]), states(hand)[step])
