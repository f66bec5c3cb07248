"""What each unknown card can have been, in the light of the whole record."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from primero._game.cards import HAND_SIZE, MASKS, NAMES, each, names
from primero._game.engine import State
from primero._game.english import listed
from primero._game.hands import Hand, final_state, judge_hand
from primero._game.knowledge import during, in_all, in_any, what_is_known
from primero._game.referee import Slip
from primero._study.deep_audit import cards_conflict, judge_whole_record, slips
from primero._study.fitting_deals import FittingDeals
from primero._study.formula import Budget, OutOfBudgetError
from primero._study.hindsight import Hindsight
from primero_events import Deal
from primero_events._steps import Draw

_FEW = 6


class Unknown(Struct, frozen=True):
    """An unknown card of a deal or a draw. `reason` is given where it is short."""

    step: int
    player: str
    written: str
    candidates: tuple[str, ...]
    reason: str | None


class Narrowed(Struct, frozen=True):
    """What later lines tell of a holding that no line gives. `step` began it; 0 is the deal."""

    step: int
    player: str
    certain: tuple[str, ...]
    perhaps: tuple[str, ...]
    lowest: str
    highest: str
    text: str


class Deduction(Struct, frozen=True):
    """What the whole record shows of a hand's unknown cards."""

    hand: str
    consistent: bool
    complete: bool  # If not, there may be too many candidates.
    unknowns: tuple[Unknown, ...]
    conflict: str | None  # Why no deal fits.
    slips: tuple[Slip, ...]
    holdings: tuple[Narrowed, ...]


def deduce_cards(hand: Hand) -> Deduction:
    budget, state = Budget(), final_state(hand)
    findings = judge_hand(hand, state).audit.findings
    conflict = cards_conflict(hand, findings)
    refuted: dict[tuple[int, str], int] = {}
    found_slips: list[Slip] = []
    with suppress(OutOfBudgetError):
        if conflict is None:
            deals, judgement = judge_whole_record(hand, budget)
            findings = judgement.audit.findings
            conflict = next((one for one in findings if one.code == "impossible-record"), None)
            if conflict is None:
                _refute(deals, refuted)
        found_slips.extend(slips(hand, findings, budget))
    unknowns = []
    for number, step in enumerate(hand.steps, 1):
        if isinstance(step, Deal | Draw):
            for written in step.cards if isinstance(step, Deal) else step.draws or ():
                if "?" in written:
                    fitting = 0 if conflict else MASKS[written] & state.setup.pack.cards
                    cards = fitting & ~refuted.get((number, written), 0)
                    reason = reason_for(state, number, step.player, written, cards)
                    candidates = tuple(sorted(NAMES[card] for card in each(cards)))
                    unknowns.append(Unknown(number, step.player, written, candidates, reason))
    why = f"Step {conflict.step}: {conflict.message}" if conflict else None
    return Deduction(
        hand.id,
        not conflict,
        not budget.met,
        tuple(unknowns),
        why,
        tuple(found_slips),
        () if conflict else tuple(_narrowed(hand, state)),
    )


def _narrowed(hand: Hand, final: State) -> Iterator[Narrowed]:
    name = final.setup.ranking.name
    for holding in Hindsight(hand, final).every_holding():
        began = hand.steps[holding.since - 1] if holding.since else None
        unwritten = (
            isinstance(began, Draw) and not began.draws if began else holding.dealt < HAND_SIZE
        )
        certain, possible = in_all(holding.layouts), final.possible(holding)
        if unwritten and (in_any(holding.layouts) or holding.assertions):
            perhaps = names(in_any(holding.layouts) & ~certain)
            yield Narrowed(
                holding.since,
                final.name(holding.seat),
                tuple(names(certain)),
                tuple(perhaps),
                name(possible.worst()),
                name(possible.best()),
                what_is_known(replace(holding, ever_held=0), 0),
            )


def _refute(deals: FittingDeals, refuted: dict[tuple[int, str], int]) -> None:
    """Rules out candidates. It tries one for every unknown at once, then fewer if that fails."""
    untried = [dict(unknown.cards) for unknown in deals.unknowns]
    while any(untried):
        asked: dict[int, tuple[int, int]] = {}
        for place, cards in enumerate(untried):
            taken = {card for _, card in asked.values()}
            if card := next((card for card in cards if card not in taken), 0):
                asked[cards[card]] = place, card
        while asked:
            # Asking for several at once is only a short cut, and not worth a struggle.
            answer = deals.solve(list(asked), patient=len(asked) == 1)
            if isinstance(answer, set):
                untried = [
                    {c: lit for c, lit in cards.items() if lit not in answer} for cards in untried
                ]
                break
            if answer is None and len(asked) > 1:
                asked = dict(list(asked.items())[: len(asked) // 2])
                continue
            culprits = deals.formula.culprits() if answer is False else list(asked)
            if not culprits:  # No deal at all, which was too hard to show before.
                deals.formula.budget.met = True
                return
            place, card = asked.pop(next(lit for lit in reversed(asked) if lit in culprits))
            if len(culprits) == 1:
                del untried[place][card]
                key = deals.unknowns[place].step, deals.unknowns[place].written
                refuted[key] = refuted.get(key, 0) | (card if answer is False else 0)
                deals.formula.budget.met |= answer is None


def reason_for(state: State, step: int, player: str, written: str, candidates: int) -> str | None:
    ruled_out = MASKS[written] & ~candidates
    if not candidates or not ruled_out:
        return None
    seat = state.setup.seats[player]
    own = [one for one in state.whereabouts.past + state.whereabouts.holdings if one.seat == seat]
    first = max(place for place, holding in enumerate(own) if holding.since <= step)
    said = [one for holding in own[first:] for one in holding.assertions]
    named = ruled_out & during(state.whereabouts.named, 0, state.whereabouts.shuffle)
    parts = []
    if ruled_out != named:
        grounds = [f"{one.wording} at step {one.step}" for one in said]
        if len(grounds) > 2 or (not grounds and candidates.bit_count() > _FEW):
            return None
        parts.append(
            f"{player} has {listed(grounds)}" if grounds else "nothing else fits the later lines"
        )
    if named:
        few = named.bit_count() <= _FEW
        cards = " ".join(names(named)) if few else f"{named.bit_count()} cards"
        parts.append(f"{cards} {'is' if named.bit_count() == 1 else 'are'} named elsewhere")
    return "; ".join(parts)
