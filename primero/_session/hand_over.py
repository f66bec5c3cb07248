"""When a hand is over, and which hand a line belongs to around that time."""

from msgspec.structs import replace

from primero._forms import role_of
from primero._hands import Hand, carried_out, final_state, judge_hand
from primero._notation import read_typed_line, short_form_of
from primero._referee import Audit
from primero._syntax import UnreadableError
from primero._verbs import Role
from primero_events import Carry, CashOut, Count, Fold, PurseCount, Redeal, Ruling


def paid_out(audit: Audit) -> bool:
    collected = [account.collected for account in audit.players if account.collected is not None]
    return (bool(collected) or audit.winners == ()) and sum(collected) + (
        audit.carried_out or 0
    ) >= audit.pot


def is_paid_out(hand: Hand) -> bool:
    return paid_out(judge_hand(hand).audit)


def begins_next_hand(line: str, hand: Hand) -> bool:
    """A turn does after a redeal. Once the pot is paid out, a short one or a redeal does."""
    typed = short_form_of(line, hand)
    if typed is None:
        step = read_typed_line(line, hand, final_state(hand))[0]
        if isinstance(step, Redeal):
            return is_paid_out(hand)
        return role_of(step) is Role.TURN and any(isinstance(one, Redeal) for one in hand.steps)
    judgement = judge_hand(hand)
    if typed.verb.role is not Role.TURN or not paid_out(judgement.audit):
        return False
    if typed.verb.event is Fold and typed.player and not judgement.state.no_winner:
        # A loser who has not shown may still be throwing in the last hand.
        state, winners = judgement.state, judgement.audit.winners or ()
        return typed.player in winners or state.setup.seats[typed.player] not in state.yet_to_show()
    return True


def is_late_turn(hand: Hand, before: Hand) -> bool:
    return role_of(hand.steps[-1]) is Role.TURN and is_paid_out(before)


def belongs_to_last_hand(line: str, hand: Hand) -> bool:
    """After `next`: a purse that is counted or leaves, or the fate of a pot that was in doubt."""
    try:
        step = read_typed_line(line, hand, final_state(hand))[0]
    except UnreadableError:
        return False
    return isinstance(step, CashOut | PurseCount) or (
        type(step) is Carry and carried_out(hand) is None
    )


def without_asides(hand: Hand) -> Hand:
    """A note or a purse line is no reason to tell a hand's result again."""
    bearing = (
        s for s in hand.steps if role_of(s) is not Role.ASIDE or isinstance(s, Ruling | Count)
    )
    return replace(hand, steps=tuple(bearing))
