"""The house rules: their values, their meanings and the text that a hand stores."""

from primero._game.rules.choices import (
    CHOICES,
    PACKS,
    PRESETS,
    RANKS,
    RULE_NAMES,
    SOURCES,
    TYPE_NAMES,
    TYPES,
)
from primero._game.rules.house_rules import Rules, not_in_the_pack
from primero._game.rules.plain import (
    LABELS,
    SETS,
    nearest_set,
    option_chosen,
    options_for,
    rules_in_words,
    with_rule,
)
from primero._game.rules.reading import (
    RulesError,
    dropped_rules,
    dropped_settings,
    parse_rules,
    sets_named_in,
)
