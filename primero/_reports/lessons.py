"""What a practice says: each step in a sentence, and the lessons of a first hand."""

from collections.abc import Collection, Iterator

from primero._club import Practice
from primero._game.cards import HAND_SIZE
from primero._game.english import listed
from primero._game.rules import TYPES
from primero._study import Replay
from primero_events import Deal

_ABOUT_A_MOVE = {
    "pass": "To pass is to throw one card or two, and draw as many. It costs nothing, and you "
    "stay in. Most players throw a card whose suit they hold twice, and hope for a primero. "
    "If nobody bids, each player has just one turn.",
    "bid": "To bid is to put in coins, keep your cards, and claim a hand. The claim must beat any "
    "earlier one. You may claim less than you hold, and so hide a good hand. A bid is "
    "uncovered until a rival matches it, which is called staking.",
    "stake": "A bid is waiting. To stake is to match it, and keep your cards. You may pass for "
    "nothing instead. But if nobody stakes, the last to answer is forced to.",
    "forced-stake": "Nobody staked the bid, and you answered it last. So you are forced to stake. "
    "In return, the bidder must prove the claim to you.",
    "prove": "Your bid forced a rival to stake. So you must prove your claim to that rival.",
    "check": "To check is to stay in for nothing. To bet is to put in coins, which the others must "
    "match or give up.",
    "call": "A bet is waiting. You may call it by matching it, raise it, or fold and lose what you "
    "have put in.",
    "exchange": "You may now change any of your cards. Most players keep the best card of each "
    "suit, and hope for a primero.",
    "call-showdown": "With more than a numerus, you may end the turns by calling the showdown.",
}
_FORCED_RIVAL = (
    "Nobody staked the bid, so the last to answer it was forced to. That is why a bid is always "
    "matched at least once."
)
_ROUNDS = (
    "You have two cards for now. After a round of betting you get two more, and bet again. Then "
    "you may change cards, before the last bets."
)
_SHOWDOWN = (
    "At the showdown, those still in show their cards. The higher type wins the pot, whatever the "
    "points. Within a type, more points win."
)


def lessons(practice: Practice, known: Collection[str]) -> dict[str, str]:
    """Gives, by topic, what a learner needs at this moment and has not been told."""
    return {topic: words for topic, words in _lessons(practice) if topic not in known}


def _lessons(practice: Practice) -> Iterator[tuple[str, str]]:
    setup, turn = practice.state.setup, practice.turn
    ranks = sorted(setup.pack.rank_points, key=lambda pair: -pair[1])
    best = listed(
        f"the {'ace' if rank == 'A' else rank} counts {worth}" for rank, worth in ranks[:3]
    )
    yield (
        "pack",
        f"The pack has {setup.pack.size} cards. Each has points, and the best are these: {best}.",
    )
    if len(practice.cards) < HAND_SIZE:
        yield "rounds", _ROUNDS
    else:
        types = "; ".join(f"{name}, {TYPES[name][0]}" for name in setup.rules.types)
        held = setup.ranking.name(practice.strength_held)
        yield "types", f"Four cards make one of these types, best first: {types}. You hold {held}."
    if setup.rules.scoring == "suit" and len(practice.cards) == HAND_SIZE:
        yield "scoring", "By these rules, a numerus counts only the points of its best suit."
    if turn and practice.is_yours:
        yield from ((kind, _ABOUT_A_MOVE[kind]) for kind in turn.moves if kind in _ABOUT_A_MOVE)
    last = practice.hand.steps[-1]
    if last.kind == "forced-stake" and getattr(last, "player", None) != practice.sitting.player:
        yield "forced-stake", _FORCED_RIVAL
    if turn is None and practice.state.shown:
        yield "showdown", _SHOWDOWN


def comment_on_the_last_step(practice: Practice) -> str:
    """Says what the last step means, from what the player can see."""
    hand = practice.hand
    if practice.turn is None or isinstance(hand.steps[-1], Deal):
        return ""
    replay = Replay(hand, practice.sitting.player, odds=False)
    return replay.frame(len(hand.steps), with_moves=False).comment


def score_in_words(practice: Practice) -> str:
    if practice.sitting.tried_again and practice.turn:
        return "a second try is not scored"
    score = sorted(practice.score().items(), key=lambda pair: -pair[1])
    score = [("You" if name == practice.sitting.player else name, gain) for name, gain in score]
    return ", ".join(f"{name} {gain:{'+' if gain else ''}}" for name, gain in score)
