"""Each player's chance of holding the best hand.

Every way to give the players possible hands with no card in common counts as equally likely, and
equal best hands share their case.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, cycle, filterfalse, islice
from math import comb, prod
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from primero._game.cards import ANY_CARD, ANY_STRENGTH, HAND_SIZE, at_least, each
from primero._game.engine import State
from primero._game.knowledge import Census, Holding, Possible, Shape, census_of

SAMPLES = 800
_MOST_TO_COUNT = 10_000
_MOST_TO_LIST = 6_000
_POOL_SIZE = 800
_WIDE, _FEW = 16, 0.05
_TRIES = 60
_SEED = 1526


class Chances(Struct, frozen=True):
    shares: tuple[float, ...]
    exact: bool


class _Player:
    """A player to whom possible hands are dealt, by counting or by sampling."""

    def __init__(self, possible: Possible) -> None:
        self.possible, self.sure, self.allowed = possible, ANY_CARD, 0
        for known, choices in possible.shapes:
            self.sure &= known
            for cards in (known, *choices):
                self.allowed |= cards
        self.allowed &= ~self.sure
        self.cards, self.missing = each(self.allowed), HAND_SIZE - self.sure.bit_count()
        known, choices = possible.shapes[0]
        # A free player's unknown cards can be any that are left, so no pool is needed.
        self.free = (
            len(possible.shapes) == 1
            and possible.strengths == ANY_STRENGTH
            and len(set(choices)) == 1
        )
        self.whole = not self.free or comb(len(self.cards), self.missing) <= _MOST_TO_LIST
        self.pool: list[int] = []  # Each hand less `sure`: all if `whole`, else a sample.
        if self.whole:
            hands = list(islice(_distinct(possible.hands()), _MOST_TO_LIST + 1))
            self.whole = len(hands) <= _MOST_TO_LIST
            self.pool = [hand ^ self.sure for hand in hands] if self.whole else self._sampled()

    @cached_property
    def in_random_order(self) -> list[int]:
        pack = each(self.possible.ranking.cards)
        own_seed = sum(1 << place for place, card in enumerate(pack) if card & self.sure)
        return Random(_SEED + own_seed).choices(self.pool, k=_MOST_TO_LIST)

    def strength(self, cards: int) -> int:
        return self.possible.ranking.strength(self.sure | cards)

    def _sampled(self) -> list[int]:
        rng, pool, possible = Random(_SEED), list[int](), self.possible
        slots = _slots(possible.shapes)
        while len(pool) < _POOL_SIZE:
            hand = self.sure | self.deal(rng, 0)
            if possible.ranking[hand] & possible.strengths and _fits(each(hand), slots):
                pool.append(hand ^ self.sure)
        return pool

    def deal(self, rng: Random, used: int) -> int:
        cards, size, random = self.cards, len(self.cards), rng.random
        taken, missing = used, self.missing
        while missing:
            card = cards[int(random() * size)]
            if not card & taken:
                taken, missing = taken | card, missing - 1
        return taken ^ used


def _distinct(hands: Iterator[int]) -> Iterator[int]:
    seen: set[int] = set()
    for hand in hands:
        if hand not in seen:
            seen.add(hand)
            yield hand


def _slots(shapes: Sequence[Shape]) -> list[dict[int, int]]:
    """Maps each place in a hand, and each card, to a bit mask of the shapes that allow it."""
    slots: list[dict[int, int]] = [defaultdict(int) for _ in range(HAND_SIZE)]
    for number, (known, choices) in enumerate(shapes):
        for slot, cards in zip(slots, (*each(known), *choices), strict=False):
            for card in each(cards):
                slot[card] |= 1 << number
    return slots


def _fits(cards: list[int], slots: list[dict[int, int]], shapes: int = ~0) -> bool:
    """Tells whether the cards fit a shape. It tries all at once, since a long hand has many."""
    if not cards:
        return True
    slot = slots[HAND_SIZE - len(cards)]
    for place, card in enumerate(cards):
        if (left := shapes & slot[card]) and _fits(cards[:place] + cards[place + 1 :], slots, left):
            return True
    return False


def with_claims(possible: Possible, holding: Holding, state: State) -> Possible:
    """Narrows the hands to the claims so far, where they must be true and the record allows."""
    for claim in holding.claims if state.setup.rules.overstating != "allow" else ():
        wanted = at_least(claim.strength)
        if (
            claim.step <= state.step
            and possible.find(~wanted)
            and (example := possible.find(wanted))
        ):
            possible = replace(possible, strengths=possible.strengths & wanted, example=example)
    return possible


class ChanceTable:
    """A calculator of chances. It remembers its work, since most steps change nobody's cards."""

    def __init__(self) -> None:
        self._players: dict[object, _Player] = {}
        self._spreads: dict[object, list[int] | None] = {}
        self._answers: dict[object, Chances | None] = {}

    def chances(self, hands: Sequence[Possible]) -> Chances | None:
        """Works out each hand's chance of being best; None if no deal is found that fits all."""
        keys = tuple((hand.shapes, hand.strengths, hand.ranking) for hand in hands)
        if keys not in self._answers:
            self._answers[keys] = (
                _obvious_chances(hands, keys)
                or self._estimate(hands, keys)
                or self._count_or_sample(hands, keys)
            )
        return self._answers[keys]

    def _estimate(self, hands: Sequence[Possible], keys: Sequence[object]) -> Chances | None:
        """Estimates with no sampling, if the hands' unknown cards hardly bear on each other."""
        if not all(map(_has_only_wide_blanks, hands)):
            return None
        census = census_of(hands[0].ranking)
        for key, hand in zip(keys, hands, strict=True):
            if key not in self._spreads:
                self._spreads[key] = _spread(census, hand)
        spreads = [spread for key in keys if (spread := self._spreads[key])]
        if len(spreads) < len(hands) or prod(map(sum, spreads)) <= _MOST_TO_COUNT:
            return None
        return Chances(_shares(census, spreads), exact=False)

    def _count_or_sample(self, hands: Sequence[Possible], keys: Sequence[object]) -> Chances | None:
        for key, hand in zip(keys, hands, strict=True):
            if key not in self._players:
                self._players[key] = _Player(hand)
        players = [self._players[key] for key in keys]
        exact = (
            all(p.whole for p in players) and prod(len(p.pool) for p in players) <= _MOST_TO_COUNT
        )
        sampled = (tuple(map(_Player.strength, players, deal)) for deal in _sampled_deals(players))
        outcomes, wins = Counter(_every_deal(players) if exact else sampled), [0.0] * len(hands)
        for strengths, count in outcomes.items():
            best = max(strengths)
            for place, strength in enumerate(strengths):
                if strength == best:
                    wins[place] += count / strengths.count(best)
        deals = outcomes.total()
        if not deals:
            return None
        # Players of whom the same is known have the same chance, whatever the sample says.
        alike = [
            [won for won, other in zip(wins, keys, strict=True) if other == key] for key in keys
        ]
        digits = 6 if exact else 3
        return Chances(tuple(round(sum(won) / len(won) / deals, digits) for won in alike), exact)


def _has_only_wide_blanks(hand: Possible) -> bool:
    return all(
        len(set(choices)) <= 1 and all(cards.bit_count() >= _WIDE for cards in choices)
        for _, choices in hand.shapes
    )


def _spread(census: Census, hand: Possible) -> list[int] | None:
    """Counts the possible hands by level; None if what was said leaves few of those that fit."""
    hands = census.set_of(hand)
    if hand.strengths != ANY_STRENGTH:
        fitting = census.set_of(replace(hand, strengths=ANY_STRENGTH))
        if hands.bit_count() < _FEW * fitting.bit_count():
            return None
    return census.by_level(hands)


def _shares(census: Census, spreads: list[list[int]]) -> tuple[float, ...]:
    beaten = []  # For each player, by level: the chance of losing to it, with half of a tie.
    for sizes in spreads:
        total = sum(sizes)
        beaten.append(
            [
                1 - (above - size / 2) / total
                for above, size in zip(accumulate(sizes), sizes, strict=True)
            ]
        )
    unknown, wins = [sum(sizes) > 1 for sizes in spreads], []
    for place, sizes in enumerate(spreads):
        pairs = comb(sum(unknown) - unknown[place], 2)
        by_level = zip(sizes, census.crowding, *beaten[:place], *beaten[place + 1 :], strict=True)
        wins.append(
            sum(
                size * crowding**pairs * prod(rivals)
                for size, crowding, *rivals in by_level
                if size
            )
            / sum(sizes)
        )
    return tuple(round(won / sum(wins), 3) for won in wins)


def _obvious_chances(hands: Sequence[Possible], keys: Sequence[object]) -> Chances | None:
    if len(set(keys)) == 1:
        return Chances((round(1 / len(hands), 6),) * len(hands), exact=True)
    leader = max(hands, key=lambda hand: hand.example)
    floor = at_least(leader.worst())
    if any(hand.find(floor) for hand in hands if hand is not leader):
        return None
    return Chances(tuple(float(hand is leader) for hand in hands), exact=True)


def _every_deal(players: Sequence[_Player]) -> list[tuple[int, ...]]:
    """Lists the players' strengths in every deal that gives no card twice."""
    deals: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for player in players:
        hands = [(cards, player.strength(cards)) for cards in player.pool]
        deals = [
            (used | cards, (*so_far, one))
            for used, so_far in deals
            for cards, one in hands
            if not cards & used
        ]
    return [strengths for _, strengths in deals]


def _sampled_deals(players: Sequence[_Player]) -> Iterator[list[int]]:
    """Redraws each bound player's cards in turn (Gibbs sampling), then deals to the free ones."""
    rng = Random(_SEED)
    bound = [(place, player.pool) for place, player in enumerate(players) if not player.free]
    free = [(place, player) for place, player in enumerate(players) if player.free]
    deal = _first_deal(rng, sorted(bound, key=lambda pair: len(pair[1])), len(players))
    if deal is None:
        return
    held = sum(deal)
    proposals = [(place, cycle(players[place].in_random_order)) for place, _ in bound]
    for _, stream in proposals:  # Or two players of whom the same is known would move in step.
        next(islice(stream, rng.randrange(_MOST_TO_LIST), None))
    for _ in range(SAMPLES):
        for place, stream in proposals:
            held ^= deal[place]
            deal[place] = next(filterfalse(held.__and__, islice(stream, _TRIES)), deal[place])
            held |= deal[place]
        used = held
        for place, player in free:
            if (player.allowed & ~used).bit_count() < player.missing:
                break
            deal[place] = player.deal(rng, used)
            used |= deal[place]
        else:
            yield deal


def _first_deal(rng: Random, bound: list[tuple[int, list[int]]], size: int) -> list[int] | None:
    for _ in range(_TRIES):
        deal, used = [0] * size, 0
        for place, pool in bound:
            fitting = [cards for cards in pool if not cards & used]
            if not fitting:
                break
            deal[place] = rng.choice(fitting)
            used |= deal[place]
        else:
            return deal
    return None
