"""Who won, given what each player can have held."""

from collections.abc import Iterator, Mapping, Sequence

from primero._game.cards import ShowdownPolicy, at_least, below, just, lowest_in
from primero._game.engine import Pot
from primero._game.knowledge import Possible
from primero._game.referee.payout import Outcome, Payout


def outcome_of(
    pots: Sequence[Pot], strengths: Mapping[int, int], policy: ShowdownPolicy
) -> Outcome:
    winners: list[tuple[int, ...]] = []
    for pot in pots:
        if len(pot.seats) == 1:
            winners.append(pot.seats)
            continue
        best = max(map(strengths.__getitem__, pot.seats))
        leaders = tuple([seat for seat in pot.seats if strengths[seat] == best])
        winners.append(policy.winners(leaders) if best >= policy.least else ())
    return tuple(winners)


def proven_outcome(
    pots: Sequence[Pot], hands: Mapping[int, Possible], policy: ShowdownPolicy
) -> Outcome | None:
    """Returns the winners, if they are the same whichever possible hand each player holds."""
    outcome = outcome_of(pots, {seat: hand.example for seat, hand in hands.items()}, policy)
    for pot, winners in zip(pots, outcome, strict=True):
        if len(pot.seats) > 1 and not _certain(pot, winners, hands, policy):
            return None
    return outcome


def _certain(
    pot: Pot, winners: tuple[int, ...], hands: Mapping[int, Possible], policy: ShowdownPolicy
) -> bool:
    for seat in pot.seats:
        if not hands[seat].only_one:
            break
    else:
        return True
    if not winners:
        return not any(_can_win(seat, pot, hands, policy) for seat in pot.seats)
    leader = hands[winners[0]]
    if policy.least and leader.find(below(policy.least)):
        return False
    if len(winners) > 1 and any(hands[seat].find(~just(leader.example)) for seat in winners):
        return False
    rivals = [seat for seat in pot.seats if seat not in winners]
    if rivals and leader.find(below(max([hands[seat].example for seat in rivals]))):
        return False
    floor = leader.worst()
    for seat in rivals:
        if_level = policy.winners(tuple([s for s in pot.seats if s == seat or s in winners]))
        if hands[seat].find(at_least(floor + 1 if if_level == winners else floor)):
            return False
    return True


def _can_win(seat: int, pot: Pot, hands: Mapping[int, Possible], policy: ShowdownPolicy) -> bool:
    """Tells whether this seat can win a pot that some choice of hands leaves with no winner."""
    least = policy.least
    if policy.ties == "carry":
        least = max(least, *(hands[other].worst() + 1 for other in pot.seats if other != seat))
    return bool(hands[seat].find(at_least(least)))


def favoured_outcome(
    payout: Payout, hands: Mapping[int, Possible], policy: ShowdownPolicy
) -> Outcome:
    """Picks winners that make the payout right, or else come closest: doubt favours it."""
    pots = payout.pots
    if not pots[-1].contested:  # Its owner's line may take back that part, and no more.
        others = {one.seat for one in payout.state.collections} - {pots[-1].seats[0]}
        modest = [] if others.isdisjoint(hands) else [_best_for(pots, others, hands, policy)]
        if payout.state.carried_at and policy.may_find_no_winner:
            ranges = {seat: hand.range() for seat, hand in hands.items()}
            modest += [one for one in every_outcome(pots, ranges, policy) if not all(one)]
        if right := next(filter(payout.correct_for, modest), None):
            return right
    kindest = _best_for(pots, payout.favoured, hands, policy)
    if payout.correct_for(kindest) or not (policy.may_find_no_winner or payout.may_add_up):
        return kindest
    return next(filter(payout.correct_for, _likely_first(payout, hands, policy)), kindest)


def _best_for(
    pots: Sequence[Pot], favoured: set[int], hands: Mapping[int, Possible], policy: ShowdownPolicy
) -> Outcome:
    """Gives the winners if the favoured hold their best hands, and the others their worst."""
    strengths = {seat: hand.best() for seat, hand in hands.items() if seat in favoured}
    # The worst hand takes long to prove. Against a favoured player, any that loses will do.
    all_face_one = all(pot.seats[1:] == () or not favoured.isdisjoint(pot.seats) for pot in pots)
    beaten = below(min(strengths.values())) if all_face_one else 0
    previous, low = None, 0
    for seat, hand in hands.items():
        if seat not in strengths:
            if hand is not previous:
                previous, low = hand, hand.find(beaten) or hand.worst()
            strengths[seat] = low
    return outcome_of(pots, strengths, policy)


def _likely_first(
    payout: Payout, hands: Mapping[int, Possible], policy: ShowdownPolicy
) -> Iterator[Outcome]:
    ranges = {
        seat: hand.range() if seat in payout.favoured else just(hand.worst())
        for seat, hand in hands.items()
    }
    yield from every_outcome(payout.pots, ranges, policy)
    if len(payout.pots) > 1:  # The others' hands can decide a pot that was left, or taken later.
        ranges = {seat: hand.range() for seat, hand in hands.items()}
        outcomes = every_outcome(payout.pots, ranges, policy)
        yield from sorted(outcomes, key=lambda outcome: max(map(len, outcome)))


def every_outcome(
    pots: Sequence[Pot], ranges: Mapping[int, int], policy: ShowdownPolicy
) -> list[Outcome]:
    """Lists the possible outcomes by adding players one by one, from the last side pot in."""
    branches: set[tuple[Outcome, frozenset[int], int]] = {((), frozenset(), just(0))}
    seated: set[int] = set()
    enough = at_least(policy.least)
    for pot in reversed(pots):
        if len(pot.seats) == 1:
            branches = {((pot.seats, *done), leaders, tops) for done, leaders, tops in branches}
            continue
        for seat in set(pot.seats) - seated:
            seated.add(seat)
            branches = {
                (done, *after)
                for done, leaders, tops in branches
                for after in _with_player(leaders, tops, seat, ranges[seat])
            }
        branches = {
            ((winners, *done), leaders, part)
            for done, leaders, tops in branches
            for winners, part in (
                (policy.winners(tuple(s for s in pot.seats if s in leaders)), tops & enough),
                ((), tops & ~enough),
            )
            if part
        }
    return sorted({done for done, _, _ in branches})


def _with_player(
    leaders: frozenset[int], tops: int, seat: int, strengths: int
) -> Iterator[tuple[frozenset[int], int]]:
    """Adds a player below, level with or above the leaders. `tops` is what the best can be."""
    if still := tops & _above_lowest(strengths):
        yield leaders, still
    if level := tops & strengths:
        yield leaders | {seat}, level
    if higher := strengths & _above_lowest(tops):
        yield frozenset({seat}), higher


def _above_lowest(strengths: int) -> int:
    return at_least(lowest_in(strengths) + 1)


def deciders(
    pots: Sequence[Pot], hands: Mapping[int, Possible], policy: ShowdownPolicy
) -> list[int]:
    """Lists the seats whose cards are in doubt and could yet take a pot."""
    found = set()
    for pot in (pot for pot in pots if len(pot.seats) > 1):
        floor = policy.least  # What the best hand is sure to reach. Known hands raise it cheaply.
        for hand in sorted(map(hands.__getitem__, pot.seats), key=lambda hand: not hand.only_one):
            if not hand.find(below(floor + 1)):
                floor = hand.worst()
        doubtful = (seat for seat in pot.seats if not hands[seat].is_settled())
        found |= {seat for seat in doubtful if hands[seat].find(at_least(floor))}
    return sorted(found)
