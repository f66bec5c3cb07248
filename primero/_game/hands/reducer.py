"""The one reducer. It follows the record, legal or not, and never changes a state."""

from functools import lru_cache, reduce
from itertools import accumulate

from msgspec.structs import replace

from primero._game.engine import (
    WRONG_AMOUNT,
    Contradiction,
    Gap,
    State,
    before_the_deal,
    follow_unrefereed,
    miss_play,
    set_up,
)
from primero._game.forms import FORMS, form_of, role_of
from primero._game.hands.hand import Hand
from primero._game.hands.totals import WrittenLines
from primero._game.rules import parse_rules
from primero._game.verbs import Role
from primero_events import Missed, PrimeroError, Step, Total


def first_state(hand: Hand) -> State:
    """The state at step 0, with the antes paid. It looks ahead, for the dealer and for totals."""
    first = _before_any_step(hand)
    return _in_the_light_of_totals(first, hand) if Total in map(type, hand.steps) else first


def _before_any_step(hand: Hand) -> State:
    header = hand.header
    return _start(header.players, hand.dealer, header.dealer is None, header.rules, header.carried)


def written_lines(hand: Hand) -> WrittenLines:
    return WrittenLines(_before_any_step(hand), hand.steps, next_state)


def _in_the_light_of_totals(first: State, hand: Hand) -> State:
    """Takes play as missed from the start, unless a line says where, or the totals agree."""
    lines = written_lines(hand)
    first = replace(first, kept_pace=lines.seats_that_kept_pace())
    if words := lines.contradiction():
        by_the_lines = final_state(replace(hand, steps=lines.with_no_total_below()))
        first = replace(first, contradiction=Contradiction(words, by_the_lines))
    has_turns = any(role_of(step) is Role.TURN for step in hand.steps)
    if Missed() in hand.steps or (has_turns and not any(lines.more.values())):
        return first
    standing = lines.errors_that_stand()
    wrong = (one for one in lines.state.findings if one.code in WRONG_AMOUNT)
    set_aside = tuple(one for one in wrong if one not in dict(standing))
    return replace(miss_play(first), gap=Gap(0, set_aside=set_aside, to_come=tuple(standing)))


@lru_cache(maxsize=64)
def _start(
    players: tuple[str, ...], dealer: str, inferred: bool, rules: str, carried: int
) -> State:
    setup = set_up(players, dealer, parse_rules(rules), carried, inferred)
    antes, cards = (
        (setup.rules.ante,) * len(players),
        before_the_deal(len(players), setup.pack.size),
    )
    return State(setup, form_of(setup.rules).play.begin(setup), cards, antes, antes, antes)


def next_state(state: State, step: Step) -> State:
    """The state after one more step, which must be one that a line can give."""
    rules = state.setup.rules
    verb = FORMS[rules.play].verbs.get(type(step))
    if verb is None:
        raise PrimeroError(f"There is no '{step.kind}' under play={rules.play}.")
    if verb.needs and type(step) not in form_of(rules).verbs:
        raise PrimeroError(f"There is no '{step.kind}' without {'='.join(verb.needs)}.")
    state = replace(state, step=state.step + 1)
    return follow_unrefereed(state, step, verb.apply) if state.gap else verb.apply(state, step)


def final_state(hand: Hand) -> State:
    """The state after the last step."""
    return reduce(next_state, hand.steps, first_state(hand))


def states(hand: Hand) -> list[State]:
    """The state at each step, from step 0."""
    return list(accumulate(hand.steps, next_state, initial=first_state(hand)))
