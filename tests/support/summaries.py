"""An audit in a few words, for tables of cases whose players are A, B, C and perhaps D."""

import primero
from support.hands import findings, hand


def short_hand(lines, rules="default"):
    return hand(lines, rules, "A, B, C, D" if "D" in lines.split() else "A, B, C")


def audited(lines, rules="default"):
    return primero.audit(short_hand(lines, rules))


def found(audit):
    return ", ".join(f"{step} {code} {player}" for step, code, player in findings(audit))


def ledger(audit):
    """What each paid, with what was due after a slash where that differs."""
    return " ".join(f"{p.paid}" if p.paid == p.due else f"{p.paid}/{p.due}" for p in audit.players)


def column(audit, figure):
    return [getattr(one, figure) for one in audit.players]
