"""Finds the rules under which a disputed hand would be clean."""

from collections.abc import Iterator

from msgspec.structs import replace

from primero._game.engine import State
from primero._game.forms import first_misfit
from primero._game.hands import Hand, final_state, judge_hand, rules_of, under_rules, written_lines
from primero._game.referee import Audit, Judgement, has_error, settled_hand
from primero._game.rules import CHOICES, PRESETS, Rules, RulesError, parse_rules
from primero._mends.search import coins_overpaid
from primero_events._steps import MAX_AMOUNT

_MOST_TO_NAME = 4
_TIES = ("suit/split", "suit/carry", "suit/card")
# These reorder hands, which takes long to work out and clears only some errors.
_RANKING_RULES = ("order", "scoring", "chorus")
_HANGS_ON_RANKING = {
    "wrong-payout", "overstated", "claim-too-low", "false-statement", "under-declared",
    "false-call",
}  # fmt: skip


def clean_under(hand: Hand, judgement: Judgement) -> tuple[str, ...]:
    """Names up to four rules that make the hand clean: single ones, then ready-made sets."""
    errors = {one.code for one in judgement.audit.findings if one.severity == "error"}
    if not errors:
        return ()
    own, found = rules_of(hand), dict[str, str]()
    for rule, value in _single_changes(judgement, errors):
        if rule not in found and _is_clean(hand, _changed(own, rule, value)):
            found[rule] = f"{rule}={value}"
    pack = [f"{rule}={own.value(rule)}" for rule in own.changed() if rule in ("pack", "values")]
    names = [", ".join([name, *pack]) for name in PRESETS]
    sets = {parse_rules(name): name for name in reversed(names)}
    fitting = (name for rules, name in reversed(sets.items()) if _is_clean(hand, rules))
    return (*found.values(), *fitting)[:_MOST_TO_NAME]


def _single_changes(judgement: Judgement, errors: set[str]) -> Iterator[tuple[str, str]]:
    rules = judgement.state.setup.rules
    more = {
        "ties": _TIES,
        "order": tuple(dict.fromkeys(parse_rules(name).order for name in PRESETS)),
    }
    ties_matter = errors == {"wrong-payout"} and _has_equal_hands(judgement.state)
    for rule, values in CHOICES.items():
        if rule == "overstating" and "overstated" not in errors:
            continue
        if (rule == "ties" and errors != {"wrong-payout"}) or (
            rule in _RANKING_RULES and not errors <= _HANGS_ON_RANKING
        ):
            continue
        for value in (*values, *more.get(rule, ())):
            breaks_ties = rule == "ties" and value.startswith(("suit", "card"))
            if value != rules.value(rule) and (ties_matter or not breaks_ties):
                yield rule, value
    if rules.limit:
        yield "limit", "none"
    yield from (("ante", str(ante)) for ante in _likely_antes(judgement) if ante != rules.ante)


def _has_equal_hands(state: State) -> bool:
    """Says whether two hands are known to be equal, so that a way to break ties could matter."""
    hands = [state.possible_now(seat) for seat in state.still_in()]
    known = [name for name in map(settled_hand, hands) if name]
    return len(set(known)) < len(known)


def _likely_antes(judgement: Judgement) -> list[int]:
    """Lists the antes to try: those written, and one that accounts for what was collected."""
    state = judgement.state
    more, spare = divmod(sum(judgement.taken) - state.pot, len(state.paid))
    by_payout = [state.setup.rules.ante + more] if judgement.taken and not spare else []
    return [ante for ante in dict.fromkeys([*by_payout, *state.antes]) if 0 <= ante <= MAX_AMOUNT]


def _changed(rules: Rules, rule: str, value: str) -> Rules | None:
    replaced = {rule, "chorus"} if rule == "order" and "/" in value + rules.order else {rule}
    kept = [f"{name}={rules.value(name)}" for name in rules.changed() if name not in replaced]
    try:
        return parse_rules(", ".join([*kept, f"{rule}={value}"]))
    except RulesError:  # A chorus against the list of types.
        return None


def _is_clean(hand: Hand, rules: Rules | None) -> bool:
    if rules is None or first_misfit(rules, hand.steps):
        return False
    hand = under_rules(hand, rules)
    state = final_state(hand)
    # Judging may have to rank every hand by these rules, so plain errors are looked for first.
    if coins_overpaid(state) or (not state.gap and has_error(state.findings)):
        return False
    audit = judge_hand(hand, state).audit
    # Under another ante the totals no longer agree, and that alone would put errors out of sight.
    hides_errors = audit.partial and has_error(written_lines(hand).state.findings)
    return audit.verdict == "clean" and not hides_errors


def with_leftovers(audit: Audit, before: Audit | None) -> Audit:
    """Explains a payout that is too large by just the coins that the hand `before` left."""
    beyond = coins_beyond_the_pot(audit)
    if not beyond or before is None:
        return audit
    left = before.pot - sum(one.collected or 0 for one in before.players)
    if audit.carried_in + beyond != left:
        return audit
    doubt = (
        f"{beyond} more was collected than is written as paid in, and '{before.hand}' left just "
        f"that on the table. If those coins stayed in the pot, this hand needs `Carried: {left}`."
    )
    return replace(audit, doubt=doubt, clean_under=())


def coins_beyond_the_pot(audit: Audit) -> int:
    return 0 if audit.firm else max(0, sum(one.collected or 0 for one in audit.players) - audit.pot)
