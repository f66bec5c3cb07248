"""The house rules in a card player's words, and the changing of one rule at a time."""

from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from primero._game.english import capitalised, counted
from primero._game.rules.choices import ORDERS, PACKS, RULE_NAMES
from primero._game.rules.house_rules import Rules
from primero._game.rules.reading import parse_rules


class RuleSet(NamedTuple):
    title: str
    sentence: str


SETS = {
    "default": RuleSet("Pass, bid or stake", "Suzuki's game. Each bid comes with a claim."),
    "friendly": RuleSet("Friendly", "Suzuki's game, but ties are split and anyone may fold free."),
    "three-mountains": RuleSet(
        "Call the showdown", "From Three Mountains. Turns go on until someone calls it."
    ),
    "cardano": RuleSet("Betting rounds", "After Cardano. Check, bet, call and raise, as in poker."),
    "italian": RuleSet("Italian rounds", "Betting rounds, in which the 55 beats a flush."),
    "isenfir": RuleSet("Bets may be refused", "From Isenfir. A bet that all refuse is taken back."),
    "vada": RuleSet("Someone must call", "Betting rounds, in which a bet never goes uncalled."),
    "parlett": RuleSet("Ties carry the pot", "Parlett's betting rounds, with no four of a kind."),
    "naples": RuleSet("Neapolitan", "Betting rounds, in which one of each suit is the best hand."),
}
LABELS = {
    "ante": "Ante",
    "limit": "Limit",
    "play": "Kind of game",
    "pack": "Pack",
    "order": "Ranking",
    "chorus": "Four of a rank",
    "scoring": "Cards that score",
    "ties": "Equal hands",
    "numerus": "A numerus",
    "forced-draw": "A forced player draws",
    "overstating": "Claiming too much",
    "folding": "Folding last",
    "short": "Staking less, all in",
    "showdown": "The showdown",
    "first-draw": "A draw before the turns",
    "refusal": "Refusing a bet",
    "forced-call": "If all fold to a bet",
    "declaring": "Declaring a hand",
    "values": "Points of the cards",
}
_OPTIONS = {
    "play": {"suzuki": "Pass, bid or stake", "rounds": "Betting rounds"},
    "pack": {str(size): f"{size} cards" for size in sorted(PACKS)},
    "chorus": {"yes": "is the best hand", "no": "is only a primero"},
    "scoring": {"all-four": "All four", "suit": "Only the best suit"},
    "ties": {
        "eldest": "First after the dealer wins",
        "split": "Share the pot",
        "carry": "The pot stays",
        "card": "Highest card wins",
        "suit": "Best suit, then first to play",
        "suit/split": "Best suit, then share",
        "suit/carry": "Best suit, then the pot stays",
        "suit/card": "Best suit, then highest card",
    },
    "numerus": {"wins": "can win", "no": "cannot win"},
    "forced-draw": {"two": "two cards", "one-or-two": "one card or two"},
    "overstating": {"flag": "is an error", "forfeit": "loses the hand", "allow": "is a fair bluff"},
    "folding": {"not-last": "still costs the stake", "free": "costs nothing"},
    "short": {"owes": "owes the rest", "excused": "owes nothing"},
    "showdown": {"turns": "comes after the last bid", "called": "must be called"},
    "first-draw": {"no": "No", "any": "Up to four cards"},
    "refusal": {
        "no": "Not allowed",
        "all": "If all refuse",
        "veto": "If all do, or one on a raise",
    },
    "forced-call": {
        "no": "The bettor wins",
        "last": "The last to fold must call",
        "next": "The next player must call",
    },
    "declaring": {"talk": "Anything may be said", "at-least": "Never a lower type"},
}
_MIDDLE_TYPES = ("fluxus", "maximus", "primero")
_SHOWN_BY_THEMSELVES = ("ante", "limit", "pack")


def options_for(rule: str, rules: Rules) -> dict[str, str]:
    """Gives the values that a list offers for a rule, each with its words."""
    if rule == "order":
        orders = (*permutations(_MIDDLE_TYPES), *permutations(("fluxus", "primero")))
        return {"/".join(types): capitalised(", ".join(types)) for types in orders}
    return {rules.value(rule): rules.value(rule)} | _OPTIONS[rule]


def option_chosen(rule: str, rules: Rules) -> str:
    """Gives a rule's value as `options_for` has it. A ranking there leaves the chorus out."""
    if rule == "order":
        return "/".join(name for name in rules.types if name in _MIDDLE_TYPES)
    return rules.value(rule)


def with_rule(rules: Rules, rule: str, value: str) -> Rules:
    """Changes one rule, and whatever else would then contradict it."""
    settings = {name: rules.value(name) for name in RULE_NAMES} | {rule: value}
    if rule in ("order", "chorus"):
        middle = value if rule == "order" else option_chosen("order", rules)
        names = {"/".join(types[1:]): name for name, types in ORDERS.items()}
        settings["order"] = names.get(middle) or "chorus/" * (settings["chorus"] == "yes") + middle
    elif rule == "pack" and rules.values:
        ranks = parse_rules(f"pack={value}").rank_points
        kept = (points for points in rules.values.split("/") if points[0] in ranks)
        settings["values"] = "/".join(kept) or "none"
    return parse_rules(", ".join(f"{name}={setting}" for name, setting in settings.items()))


def _differences(rules: Rules, name: str) -> list[str]:
    usual = parse_rules(name)
    return [rule for rule in RULE_NAMES if rules.value(rule) != usual.value(rule)]


def nearest_set(rules: Rules) -> str:
    """Names the ready-made set of the same kind of game that the fewest changes make into these."""
    alike = (name for name in SETS if parse_rules(name).play == rules.play)
    return min(alike, key=lambda name: len(_differences(rules, name)))


@lru_cache(maxsize=64)
def rules_in_words(text: str, in_full: bool = False) -> str:
    """Names the rules in a line. Unless `in_full`, the less usual house rules are only counted."""
    rules = parse_rules(text)
    name = nearest_set(rules)
    others = [rule for rule in _differences(rules, name) if rule not in _SHOWN_BY_THEMSELVES]
    parts = (
        SETS[name].title,
        f"ante {rules.ante}" if rules.ante else "",
        f"limit {rules.limit}" if rules.limit else "",
        f"{rules.pack} cards" if rules.pack != Rules().pack else "",
        *(rules.meaning(rule).removesuffix(".") for rule in others if in_full),
        counted(len(others), "house rule") if others and not in_full else "",
    )
    return " · ".join(filter(None, parts))
