"""Plants one mistake in a legal hand. Each gives the steps to put in place of one, or None.

A mistake is named after its finding, and what follows a double underscore tells variants apart.
"""

from msgspec.structs import replace

from primero_events import (
    Bid,
    Call,
    Check,
    Collect,
    Count,
    ForcedStake,
    Knock,
    Refuse,
    Stake,
    Statement,
)
from support.oracle import PACK, TYPES, worth


def _named(steps):
    fields = ("cards", "discards", "draws")
    return {card for step in steps for field in fields for card in getattr(step, field, None) or ()}


def _held(player, steps):
    cards = []
    for step in steps:
        if getattr(step, "player", None) == player:
            cards = [card for card in cards if card not in (getattr(step, "discards", None) or ())]
            cards += step.cards if step.kind == "deal" else getattr(step, "draws", None) or ()
    return cards


def _claims(steps):
    return [step for step in steps if isinstance(step, Bid) and step.type]


def _pot(steps):
    """For Suzuki's game with an ante of 1."""
    antes = len({step.player for step in steps if step.kind == "deal"})
    return antes + sum(step.amount for step in steps if isinstance(step, Bid | Stake))


def wrong_stake(step, before, after):
    return isinstance(step, Stake) and [replace(step, amount=step.amount + 1)]


def wrong_stake__one_under(step, before, after):
    return isinstance(step, Stake) and not step.all_in and [replace(step, amount=step.amount - 1)]


def forced_stake_missing(step, before, after):
    return [] if isinstance(step, ForcedStake) else None


def forced_stake_not_due(step, before, after):
    return type(step) is Stake and [ForcedStake(step.player, step.amount)]


def bid_without_stake(step, before, after):
    goes_on = isinstance(after[0], Bid) and after[0].player == step.player if after else False
    return [] if type(step) is Stake and goes_on else None


def claim_missing(step, before, after):
    return isinstance(step, Bid) and step.type and [Bid(step.player, step.amount)]


def claim_too_low(step, before, after):
    earlier = any(isinstance(other, Bid) and other.type for other in before)
    return isinstance(step, Bid) and earlier and [replace(step, type="numerus", points=1)]


def claim_too_low__equal(step, before, after):
    if not (_claims([step]) and (earlier := _claims(before))):
        return None
    return [replace(step, type=earlier[-1].type, points=earlier[-1].points)]


def overstated(step, before, after):
    last = not any(isinstance(other, Bid) and other.type for other in after)
    return isinstance(step, Bid) and last and [replace(step, type="chorus", points=84)]


def overstated__by_one_point(step, before, after):
    if not _claims([step]) or _claims(after):
        return None
    place, points = worth(_held(step.player, before))
    return points < 84 and [replace(step, type=TYPES[place], points=points + 1)]


def out_of_turn(step, before, after):
    bidder = next((other.player for other in reversed(before) if isinstance(other, Bid)), None)
    covered = type(step) is Stake and after and type(after[0]) is Stake
    return [] if covered and bidder else None


def action_after_end(step, before, after):
    in_rounds = any(other.kind in ("bet", "check") for other in before)
    return step.kind == "show" and [
        step,
        Check(step.player) if in_rounds else Stake(step.player, 0),
    ]


def pot_mismatch(step, before, after):
    return isinstance(step, Collect) and not after and [step, Count(10**6)]


def pot_mismatch__one_over(step, before, after):
    return isinstance(step, Collect) and [Count(_pot(before) + 1), step]


def wrong_payout(step, before, after):
    return isinstance(step, Collect) and not after and [Collect(step.player, 10**6)]


def wrong_payout__one_over(step, before, after):
    return isinstance(step, Collect) and [Collect(step.player, _pot(before) + 1)]


def bad_deal(step, before, after):
    return step.kind == "deal" and [replace(step, cards=step.cards[:-1])]


def draw_mismatch(step, before, after):
    return len(getattr(step, "draws", None) or ()) > 1 and [replace(step, draws=step.draws[1:])]


def card_not_held(step, before, after):
    spare = [card for card in PACK if card not in _named([*before, step, *after])]
    discards = getattr(step, "discards", None)
    return discards and spare and [replace(step, discards=(spare[0], *discards[1:]))]


def duplicate_card(step, before, after):
    if step.kind != "deal" or not before or step.cards[0] in _named(after):
        return None
    judged = ("state", "prove", "bid", "show", "collect")
    unseen = not any(other.kind in judged and other.player == step.player for other in after)
    folds = any(other.kind == "fold" and other.player == step.player for other in after)
    stolen = before[0].cards[0]
    if unseen and folds and stolen not in _named(after) and before[0].player != step.player:
        return [replace(step, cards=(stolen, *step.cards[1:]))]
    return None


def false_statement(step, before, after):
    return isinstance(step, Statement) and step.points and [replace(step, points=step.points - 1)]


def wrong_call(step, before, after):
    return isinstance(step, Call) and not step.all_in and [replace(step, amount=step.amount - 1)]


def nothing_to_call(step, before, after):
    return isinstance(step, Check) and [Call(step.player)]


def call_missing(step, before, after):
    return isinstance(step, Call) and not step.all_in and [Check(step.player)]


EITHER = [
    action_after_end, pot_mismatch, wrong_payout, bad_deal, draw_mismatch, card_not_held,
    duplicate_card, false_statement,
]  # fmt: skip
SUZUKI = [
    wrong_stake, forced_stake_missing, forced_stake_not_due, bid_without_stake, claim_missing,
    claim_too_low, overstated, out_of_turn, wrong_stake__one_under, claim_too_low__equal,
    overstated__by_one_point, pot_mismatch__one_over, wrong_payout__one_over,
]  # fmt: skip
ROUNDS = [wrong_call, nothing_to_call, call_missing]


def false_call(step, before, after):
    if step.kind != "call-showdown":
        return None
    dealt = {other.player for other in before if other.kind == "deal"}
    still_in = sorted(dealt - {other.player for other in before if other.kind == "fold"})
    low = [player for player in still_in if worth(_held(player, before))[0] == 0]
    return (low and [replace(step, player=low[0])]) or None


def bad_refusal(step, before, after):
    return isinstance(step, Check) and [Refuse(step.player), step]


def under_declared(step, before, after):
    above = step.kind == "declare" and worth(_held(step.player, before))[0] > 0
    return above and [replace(step, type="numerus")]


def exchange_after_knock(step, before, after):
    return step.kind == "exchange" and step.discards and [Knock(step.player), step]


AT_OTHER_TABLES = [
    ("three-mountains", false_call),
    ("three-mountains", wrong_stake), ("isenfir", bad_refusal), ("isenfir", under_declared),
    ("vada", exchange_after_knock), ("vada", wrong_call), ("parlett", wrong_call),
    ("naples", nothing_to_call),
]  # fmt: skip


def code_of(mistake):
    return mistake.__name__.partition("__")[0].replace("_", "-")


def planted(hand, mistake):
    """Each way to plant it. The winners take what is there, so that the payout stays right."""
    steps = [Collect(s.player) if isinstance(s, Collect) else s for s in hand.steps]
    for place, step in enumerate(steps):
        new = mistake(step, steps[:place], steps[place + 1 :])
        if isinstance(new, list) and (new or mistake in _DROPPING):
            yield replace(hand, steps=(*steps[:place], *new, *steps[place + 1 :]))


_DROPPING = (forced_stake_missing, bid_without_stake, out_of_turn)
