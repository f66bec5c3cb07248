"""The house rules: their values, their meanings and the text that a hand stores."""

from primero._rules.house_rules import CHOICES, PRESETS, RULE_NAMES, Rules, RulesError, parse_rules

__all__ = ["CHOICES", "PRESETS", "RULE_NAMES", "Rules", "RulesError", "parse_rules"]
