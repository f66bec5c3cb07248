"""Changes a hand by lines of the notation, as `amend` and `note` do."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import chain

from msgspec.structs import replace

from primero._game.english import counted
from primero._game.forms import first_misfit
from primero._game.hands import Hand, final_state, under_rules
from primero._game.rules import Rules, parse_rules
from primero._game.syntax import (
    MAX_LINE,
    NotationError,
    Problem,
    UnreadableError,
    normalised,
    remark_text,
    short_text,
)
from primero._notation.files import read_string
from primero._notation.headers import HeaderBuilder, Setting, check_player, context_of, settings_of
from primero._notation.lines import read_steps
from primero._notation.shorthand import read_typed_line
from primero._notation.sources.text import split_lines, too_long
from primero._notation.writer import hand_texts, step_text
from primero_events import Note, PrimeroError, Redeal, Step


@contextmanager
def _located(line: str, source: str, number: int = 1) -> Iterator[None]:
    """Turns an error in a line that was given by itself into a located one."""
    try:
        if len(line) > MAX_LINE:
            raise too_long()
        if len(split_lines(line.strip())) > 1:
            raise UnreadableError("Give one line at a time.")
        yield
    except UnreadableError as error:
        quote = split_lines(line.strip())[0]
        raise NotationError(
            [Problem(source, number, error.offset + 1, error.message, quote)]
        ) from None


def steps_of_line(hand: Hand, line: str, source: str) -> Sequence[Step]:
    with _located(line, source):
        return read_steps(line.strip(), context_of(hand.header))


def check_step(hand: Hand, step: int, lowest: int) -> None:
    if not lowest <= step <= len(hand.steps):
        raise PrimeroError(
            f"There is no step {step}: '{hand.id}' has {counted(len(hand.steps), 'step')}."
        )


def replaced(hand: Hand, step: int, steps: Sequence[Step]) -> Hand:
    check_step(hand, step, 1)
    return replace(hand, steps=(*hand.steps[: step - 1], *steps, *hand.steps[step:]))


def inserted(hand: Hand, steps: Sequence[Step], after: int | None) -> Hand:
    after = len(hand.steps) if after is None else after
    check_step(hand, after, 0)
    return replace(hand, steps=(*hand.steps[:after], *steps, *hand.steps[after:]))


def with_carried(hand: Hand, coins: int) -> Hand:
    return replace(hand, header=replace(hand.header, carried=coins))


def with_header(hand: Hand, setting: Setting) -> Hand:
    """Corrects one header. The steps must still be ones that these players and rules have."""
    headers = HeaderBuilder()
    headers.given = dict(settings_of(hand.header))
    if setting.field == "players" and hand.header.dealer not in setting.value:
        headers.given.pop("dealer", None)
    headers.given[setting.field] = setting.value
    header = headers.build()
    for step in hand.steps:
        named = {getattr(step, "player", None), getattr(step, "payee", None)} - {None}
        if not named <= set(header.players):
            raise UnreadableError(
                f"This hand has the line '{step_text(step)}'. Correct that first."
            )
    if misfit := first_misfit(parse_rules(header.rules), hand.steps):
        raise UnreadableError(f"Those rules have no line such as '{step_text(misfit)}'.")
    return replace(hand, header=header)


def with_changes(
    hand: Hand,
    settings: Sequence[Setting],
    replacing: Mapping[int, str | None],
    adding: Sequence[tuple[int | None, str]],
) -> Hand:
    """Makes several changes at once. Steps are numbered as before any of them, and None drops."""
    bare = reduce(with_header, settings, replace(hand, steps=()))
    slots: list[list[Step]] = [[], *([step] for step in hand.steps)]
    for number, line in replacing.items():
        check_step(hand, number, 1)
        slots[number] = [] if line is None else list(steps_of_line(bare, line, "--with"))
    for after, line in adding:
        check_step(hand, after or 0, 0)
        slots[-1 if after is None else after] += steps_of_line(bare, line, "--add")
    changed = replace(bare, steps=tuple(chain(*slots)))
    return with_header(changed, settings[-1]) if settings else changed


def note_step(text: str) -> Note:
    if not text.strip():
        raise PrimeroError("The note is empty.")
    return Note(remark_text(normalised(text)))


def clean_name(written: str) -> str:
    name = short_text(normalised(written))
    try:
        check_player(name)
    except UnreadableError as error:
        raise PrimeroError(f"'{name[:120]}' cannot be a name. {error.message}") from None
    return name


def check_writable(hand: Hand) -> None:
    """Refuses a hand that an export could not give back, such as one past the limits."""
    try:
        (back,) = read_string("".join(hand_texts([hand])), hand.id, lambda _: None)
    except NotationError as error:
        raise PrimeroError(f"'{hand.id}': {error.problems[0].message}") from None
    except ValueError:
        back = None
    if hand.header.payment and back != hand:
        raise PrimeroError(
            f"'{hand.id}' is a payment. To change that, take it back and log it again."
        )
    if back is None or back.steps != hand.steps or back.header.players != hand.header.players:
        if any(isinstance(step, Redeal) for step in hand.steps):
            raise PrimeroError(f"'{hand.id}' cannot have a deal or a turn after its Redeal.")
        raise PrimeroError(f"'{hand.id}' holds text that the notation cannot write.")


def branch_of(hand: Hand, step: int, lines: Iterable[str]) -> Hand:
    """The hand up to `step`, and then these lines or short forms."""
    check_step(hand, step, 0)
    branch = Hand(replace(hand.header, dealer=hand.dealer), hand.steps[:step], hand.id)
    for number, line in enumerate(lines, 1):
        with _located(line, "--try", number):
            steps = read_typed_line(normalised(line.strip()), branch, final_state(branch))
        branch = replace(branch, steps=(*branch.steps, *steps))
    return branch


def with_other_rules(hand: Hand, rules: Rules) -> Hand:
    """Gives a hand as if it had been played under these rules, if it could have been."""
    why = rules.too_many(len(hand.header.players))
    if misfit := first_misfit(rules, hand.steps):
        why = f"these rules have no line such as '{step_text(misfit)}'."
    if why:
        raise PrimeroError(why)
    return under_rules(hand, rules)
