"""A hand step by step: the table after each step, with its annotation and its odds."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from primero._cards import HAND_SIZE, MASKS, UNKNOWN, named, names
from primero._engine import Finding, Move, State
from primero._evening import Purse, Purses, PursesInHand
from primero._hands import Hand, judge_hand, next_state, states
from primero._knowledge import Holding, Possible, during, in_all, visible_cards, visible_hand
from primero._mends import questioned
from primero._notation import step_text
from primero._referee import Audit, moves, result, settled_hand
from primero._study import commentary
from primero._study.chances import ChanceTable
from primero._study.hindsight import Hindsight
from primero._study.odds import DiscardOdds, draw_odds, every_discard
from primero._study.viewpoint import as_seen_by, seated_name
from primero_events._steps import Draw

_WORTH_MENTIONING = 0.005


class Seat(Struct, frozen=True):
    """A player after a step.

    `cards`, `type` and `points` follow from the lines so far. `inferred` adds the cards that later
    lines show to have been held, and `holds` and `chance` take those into account.
    """

    name: str
    cards: tuple[str, ...]
    type: str | None
    points: int | None
    paid: int
    folded: bool
    inferred: tuple[str, ...]
    holds: str | None
    chance: float | None
    all_in: bool
    purse: int | None


class SidePot(Struct, frozen=True):
    amount: int
    players: tuple[str, ...]


class DrawOdds(Struct, frozen=True):
    """What the draw could have made, and the best discard if that was another."""

    made: DiscardOdds
    better: DiscardOdds | None


class Frame(Struct, frozen=True):
    """The table after one step. `annotation` is `comment`, then the findings, then `result`."""

    hand: str
    step: int
    text: str
    annotation: str
    pot: int
    to_act: str | None
    players: tuple[Seat, ...]
    comment: str
    standing: str | None
    prompt: str
    findings: tuple[Finding, ...]
    draw: DrawOdds | None
    estimated: bool  # Whether the chances were sampled.
    result: str | None  # On the last step, if that does not say it already.
    moves: tuple[Move, ...]
    carried: int
    pots: tuple[SidePot, ...]  # Only where there are several.


class Replay:
    """The frames of a hand, each worked out when it is asked for."""

    def __init__(
        self,
        hand: Hand,
        viewer: str | None = None,
        odds: bool | ChanceTable = True,
        purses: Purses | None = None,
    ) -> None:
        """`odds` may be the table of an earlier replay of the same hand, to go on with its work.

        `purses` are those that the earlier hands of the evening have left.
        """
        self.viewer = viewer and seated_name(hand, viewer)
        self.hand, self._hidden = as_seen_by(hand, self.viewer) if self.viewer else (hand, {})
        self._states = states(self.hand)
        self.judgement = judge_hand(self.hand, self._states[-1])
        whole = judge_hand(hand) if self.viewer else self.judgement
        self._purses = PursesInHand(purses or {}, hand, whole.audit).at_step
        self._hindsight = Hindsight(self.hand, self._states[-1])
        self._chances = ChanceTable() if odds is True else odds or None

    def __len__(self) -> int:
        return len(self._states)

    def __iter__(self) -> Iterator[Frame]:
        return map(self.frame, range(len(self)))

    @cached_property
    def searched(self) -> Audit:
        """The audit, with any mends. A viewer gets none, since they would tell of hidden cards."""
        disputed = self.judgement.audit.verdict == "disputed" and not self.viewer
        return (questioned(self.hand, self.judgement) if disputed else self.judgement).audit

    def findings_at(self, step: int) -> tuple[Finding, ...]:
        """A viewer learns of a finding only at the step that makes it evident."""
        if not self.viewer:
            return tuple(one for one in self.judgement.audit.findings if one.step == step)
        if not step or not self.judgement.audit.findings:
            return ()
        before = {(one.code, one.step) for one in self._evident(step - 1)}
        return tuple(one for one in self._evident(step) if (one.code, one.step) not in before)

    def _evident(self, step: int) -> list[Finding]:
        final = {(one.code, one.step) for one in self.judgement.audit.findings}
        findings = judge_hand(self.hand, self._states[step]).audit.findings
        return [one for one in findings if (one.code, one.step) in final]

    def frame(self, step: int) -> Frame:
        state = self._states[step]
        text, comment = self._words(step)
        findings = self.findings_at(step)
        closing = result(self.judgement) if step == len(self) - 1 else None
        if closing and (closing in comment or state.play.unfinished(state)):
            closing = None
        seats, estimated = self._seats(state)
        return Frame(
            self.judgement.audit.hand,
            step,
            text,
            " ".join([comment, *(one.message for one in findings), *filter(None, [closing])]),
            state.pot,
            state.to_act,
            seats,
            comment,
            None if state.showdown else state.play.standing(state),
            state.play.prompt(state),
            findings,
            self._draw_odds(step) if self._chances else None,
            estimated,
            closing,
            moves(state),
            state.setup.carried,
            _side_pots(state),
        )

    def _words(self, step: int) -> tuple[str, str]:
        if step == 0:
            return "The hand begins", commentary.opening(self.hand, self._states[0])
        if step in self._hidden:
            return self._hidden[step], f"{self.viewer} could not see this."
        event = self.hand.steps[step - 1]
        before, after = self._states[step - 1 : step + 1]
        return step_text(event), commentary.comment(before, event, after)

    def _best_known(self, state: State, seat: int) -> tuple[Holding, Possible]:
        """With hindsight; but a viewer's is of that player's own cards only."""
        holding, later = state.whereabouts.holdings[seat], self._hindsight.holding(state, seat)
        if later and not self.viewer:
            return later, self._states[-1].possible(later)
        if later and self.viewer == state.name(seat):
            holding = replace(holding, layouts=later.layouts, written=later.written)
        return holding, state.possible(holding)

    def _seats(self, state: State) -> tuple[tuple[Seat, ...], bool]:
        known = [self._best_known(state, seat) for seat in range(len(state.paid))]
        still_in = state.still_in()
        chances = self._chances and self._chances.chances([known[seat][1] for seat in still_in])
        shares = dict(zip(still_in, chances.shares, strict=True)) if chances else {}
        seats = []
        for seat, (holding, possible) in enumerate(known):
            now = state.whereabouts.holdings[seat]
            hand_type, points = visible_hand(now, state.setup.ranking)
            inferred = names(in_all(holding.layouts) & ~in_all(now.layouts))
            seats.append(
                Seat(
                    state.name(seat),
                    tuple(visible_cards(now)),
                    hand_type,
                    points,
                    state.paid[seat],
                    seat in state.folds,
                    tuple(card for card in visible_cards(holding) if card in inferred),
                    settled_hand(possible),
                    shares.get(seat, 0.0) if chances else None,
                    seat in state.play.all_in_seats(),
                    self._purses[state.step].get(state.name(seat), Purse()).coins,
                )
            )
        return tuple(seats), bool(chances and not chances.exact)

    def _draw_odds(self, step: int) -> DrawOdds | None:
        """As the player could reckon them: any card not seen by that player may come."""
        event = self.hand.steps[step - 1] if step else None
        if not isinstance(event, Draw) or not (written := event.spelled_out()):
            return None
        before, after = self._states[step - 1 : step + 1]
        seat, rules = before.setup.seats[event.player], before.setup.rules
        old, new = self._best_known(before, seat)[0], self._best_known(after, seat)[0]
        held, count = in_all(old.layouts), len(written[0])
        kept = held & in_all(new.layouts) & ~named(written[0])
        if (
            after.whereabouts.holdings[seat].counts != (count,)
            or kept.bit_count() != HAND_SIZE - count
        ):
            return None
        ever_held = during(
            before.whereabouts.holdings[seat].ever_held,
            after.whereabouts.shuffle,
            after.whereabouts.shuffle,
        )
        unseen = before.setup.pack.cards & ~(ever_held | held)
        cards = tuple(visible_cards(old))
        discard, rivals = tuple(c for c in cards if MASKS[c] & ~kept), len(after.still_in()) - 1
        made = draw_odds(rules, discard, kept, unseen, rivals)
        if held.bit_count() < HAND_SIZE:
            return DrawOdds(made, None)
        # With no number written, the reducer takes every number that the rules allowed here.
        untold = next_state(before, replace(event, discards=None, draws=None, count=None))
        best = every_discard(
            rules, cards, unseen, untold.whereabouts.holdings[seat].counts, rivals
        )[0]
        return DrawOdds(made, best if best.wins > made.wins + _WORTH_MENTIONING else None)


def _side_pots(state: State) -> tuple[SidePot, ...]:
    pots = [pot for pot in state.play.pots(state, state.paid) if pot.contested]
    return tuple(SidePot(pot.amount, tuple(map(state.name, pot.seats))) for pot in pots if pots[1:])


def cards_with_hindsight(seat: Seat) -> list[tuple[str, bool]]:
    """Four cards to draw, each with whether it is inferred."""
    cards = [(card, False) for card in seat.cards]
    for card in seat.inferred:
        open_places = [
            place
            for place, (written, _) in enumerate(cards)
            if "?" in written and MASKS[written] & MASKS[card]
        ]
        if open_places:
            cards[min(open_places, key=lambda place: cards[place][0] == UNKNOWN)] = card, True
    return cards
