"""The scorekeeper's short forms, such as `p 2` and `b 5 n 40`, spelled out as lines."""

import re

from primero._cards import HAND_SIZE
from primero._engine import State
from primero._hands import Hand, judge_hand
from primero._notation.verbs import VERBS, Context, Verb
from primero._syntax import UnreadableError, name_key
from primero_events import Collect, Deal, Fold, ForcedStake, Prove, Show, Stake, Statement
from primero_events._steps import Action

_EITHER_FORM = {
    "d": "is dealt",
    "f": "folds",
    "h": "has",
    "pr": "proves",
    "sh": "shows",
    "w": "collects",
}
SHORT_VERBS = {
    "suzuki": {"p": "passes", "b": "bids", "s": "stakes", "fs": "is forced to stake"}
    | _EITHER_FORM,
    "rounds": {"k": "checks", "b": "bets", "c": "calls", "r": "raises", "rt": "raises to"}
    | {"x": "exchanges", "de": "declares"}
    | _EITHER_FORM,
}
_SHORT_TYPES = {"n": "numerus", "p": "primero", "m": "maximus", "f": "fluxus", "c": "chorus"}
_SHORT_TYPE = re.compile(r"(?<![^ ])([npmfc])(?![^ 0-9]) ?", re.IGNORECASE)
_FIRST_WORD = re.compile(r"[^\W\d]+")


def spelled_out(line: str, hand: Hand, state: State, context: Context) -> str | None:
    """None if the line is no short form."""
    line = " ".join(line.split())
    if remark := re.fullmatch(r"(note|pot|ruling) (.+)", line, re.IGNORECASE):
        return f"{remark[1].capitalize()}: {remark[2]}"
    player, rest = _named_player(line, context)
    word = _FIRST_WORD.match(rest)
    if word and (long := SHORT_VERBS[context.play].get(word[0].lower())):
        rest = f"{long} {rest[word.end() :].strip()}".strip()
    verb = _verb(rest)
    if verb is None:
        return None
    player = player or _likely_player(verb, hand, state)
    spelled = verb.spellings.match(rest)
    assert spelled
    words, details = spelled[0], _details(verb, rest[spelled.end() :])
    if verb.kind is Stake and state.play.forces(state.setup.seats[player], Stake(player)):
        words = next(other.usual for other in VERBS if other.kind is ForcedStake)
    return f"{player} {words}{details}"


def _verb(text: str) -> Verb | None:
    return next((verb for verb in VERBS if verb.spellings.match(text)), None)


def _named_player(line: str, context: Context) -> tuple[str | None, str]:
    """A whole name, or the start of just one, if a verb follows it."""

    def begins_with_verb(text: str) -> bool:
        word = _FIRST_WORD.match(text)
        return bool(_verb(text) or (word and word[0].lower() in SHORT_VERBS[context.play]))

    for player, end in context.seating.names_at(line, 0):
        if begins_with_verb(line[end:].lstrip(" :")):
            return player, line[end:].lstrip(" :")
    first, _, rest = line.partition(" ")
    if begins_with_verb(line) or not begins_with_verb(rest):
        return None, line
    players = [
        name for name in context.seating.players if name_key(name).startswith(name_key(first))
    ]
    if len(players) > 1:
        raise UnreadableError(f"'{first}' could be {' or '.join(players)}.")
    return (players[0], rest) if players else (None, line)


def _details(verb: Verb, text: str) -> str:
    if verb.usual in ("passes", "exchanges") and "/" in text:
        halves = zip(("discards", "draws"), text.split("/", 1), strict=True)
        return "".join(f", {half} {cards.strip()}" for half, cards in halves if cards.strip())
    text = re.sub(r",? (?:all|ai)(?![ -]*in)\b", ", all in", text, flags=re.IGNORECASE)
    if issubclass(verb.kind, Stake):
        text = re.sub(r",? b(?![^ 0-9]) ?", ", bids ", text, flags=re.IGNORECASE)
    if verb.kind not in (Deal, Fold):
        text = _SHORT_TYPE.sub(lambda found: _SHORT_TYPES[found[1].lower()] + " ", text)
    if verb.usual == "bids" or ", bids " in text:
        text = re.sub(rf"(?<=[0-9]) (?={'|'.join(_SHORT_TYPES.values())})", " on ", text)
    return text.rstrip()


def _likely_player(verb: Verb, hand: Hand, state: State) -> str:
    seats, actions = state.setup.seats, [step for step in hand.steps if isinstance(step, Action)]
    seat: int | None = None
    if verb.kind is Deal:
        short = [
            seat for seat in state.still_in() if state.whereabouts.holdings[seat].dealt < HAND_SIZE
        ]
        seat = min(short, key=lambda seat: state.whereabouts.holdings[seat].dealt, default=None)
    elif verb.kind is Statement:
        seat = seats[actions[-1].player] if actions else None
    elif verb.kind is Collect:
        seat = _likely_winner(hand, state)
    elif verb.kind is Show or (verb.kind is Fold and state.to_act is None):
        shown = {seats[step.player] for step in actions if isinstance(step, Show)}
        seat = next((seat for seat in state.still_in() if seat not in shown), None)
    elif issubclass(verb.kind, Action):
        seat = state.play.likely_actor(state, verb.kind)
    if seat is None and state.collections:
        raise UnreadableError("This hand is over. Type next to begin another.")
    if seat is None:
        why = (
            ""
            if verb.kind in (Deal, Statement, Collect, Prove)
            else f" {state.play.choices(state)}"
        )
        raise UnreadableError(f"Say who {verb.usual}: begin the line with a name.{why}")
    return state.name(seat)


def _likely_winner(hand: Hand, state: State) -> int | None:
    """The next winner to collect; or else whoever has shown the best hand."""
    collected = {collection.seat for collection in state.collections}
    if winners := judge_hand(hand, state).audit.winners:
        seats = [state.setup.seats[name] for name in winners]
        return next((seat for seat in seats if seat not in collected), None)
    shown = {state.setup.seats[step.player] for step in hand.steps if isinstance(step, Show)}
    return max(
        (seat for seat in state.still_in() if seat in shown),
        key=lambda seat: state.possible_now(seat).worst(),
        default=None,
    )
