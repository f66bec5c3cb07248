"""The house rules: their values, their meanings and the text that a hand stores."""

from primero._rules.choices import CHOICES, PRESETS, RULE_NAMES, TYPE_NAMES
from primero._rules.house_rules import Rules
from primero._rules.reading import RulesError, dropped_rules, parse_rules
