"""The shared verbs on cards: is dealt, proves, has, shows and folds."""

from msgspec.structs import replace

from primero._game.cards import HAND_SIZE, at_least, named, ranking_for
from primero._game.engine import State, deal_cards, in_showdown, reveal, with_holding
from primero._game.english import described, so_many_cards
from primero._game.knowledge import Assertion
from primero._game.referee import settled_hand
from primero._game.syntax import (
    Cursor,
    read_cards,
    read_points,
    read_type,
    require_cards,
    require_type,
    token,
    word,
)
from primero._game.verbs.moment import Moment
from primero._game.verbs.verb import BareVerb, Context, PlayerVerb, Role, Steps
from primero_events import Deal, Fold, Prove, Show, Statement
from primero_events._steps import Action, HandType

_AT_LEAST = word("at_least")
_BESIDE = token(r"[,:=–—-]? *(?:(?:for|with|making|of)_)?")


class IsDealt(PlayerVerb[Deal]):
    event, words, spellings = Deal, "is dealt", "(?:(?:is|was|gets|got)_)?dealt"
    short_forms, role = {"d": words}, Role.TURN

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        return (Deal(player, require_cards(cursor)),)

    def write(self, step: Deal) -> str:
        return f"{step.player} is dealt {' '.join(step.cards)}"

    def flaw(self, step: Deal) -> str | None:
        return None if step.cards else "it has no cards"

    def expand_details(self, details: str) -> str:
        return details

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        dealt = {seat: state.whereabouts.holdings[seat].dealt for seat in state.still_in()}
        neediest = min(dealt, key=dealt.__getitem__)
        return neediest if dealt[neediest] < HAND_SIZE else None

    def apply(self, state: State, step: Deal) -> State:
        return deal_cards(state, state.setup.seats[step.player], step.cards)

    def tell(self, at: Moment, step: Deal) -> list[str]:
        if at.after.whereabouts.holdings[at.seat].dealt < HAND_SIZE:
            return [f"{at.name} has {so_many_cards(len(step.cards))}, with more to come."]
        return [at.holds() or f"{at.name}'s cards are not known."]


class Proves(PlayerVerb[Prove]):
    event, words, spellings = Prove, "proves", "prove[sd]?"
    short_forms = {"pr": words}

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        if cursor.at_end():
            return (Prove(player),)
        cursor.take(_AT_LEAST)
        return (Prove(player, *_cards_or_type(cursor, context)),)

    def write(self, step: Prove) -> str:
        return f"{step.player} proves{_held_text(step)}"

    def flaw(self, step: Prove) -> str | None:
        return _fields_flaw(step)

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        owing = self.first_offered_to(state)
        return state.play.last_bidder() if owing is None else owing

    def apply(self, state: State, step: Prove) -> State:
        seat = state.setup.seats[step.player]
        state = state.play.after_proof(state, seat)
        ranking, claims = state.setup.ranking, state.whereabouts.holdings[seat].claims
        if step.cards:
            return reveal(state, seat, step.cards, "proved")
        if step.type is not None:
            least = ranking.strength_of(step.type, step.points or 0)
        elif claims:
            least = claims[-1].strength
        else:
            return state
        wording = f"at least {ranking.name(least)}"
        return _asserting(state, seat, at_least(least), wording, of_claim=step.type is None)

    def tell(self, at: Moment, step: Prove) -> list[str]:
        witness = at.before.play.proof_seen_by(at.before, at.seat)
        return ["" if witness is None else f"Only {at.after.name(witness)} sees it.", at.holds()]


class Has(PlayerVerb[Statement]):
    event, words, spellings = Statement, "has", "has|had"
    short_forms = {"h": words}

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        if read_cards(Cursor(cursor.text, cursor.at)):
            if cursor.text[: cursor.at].lower().endswith("had"):
                return Shows().read(cursor, player, context)
            raise cursor.error(
                "'has' takes a type or points. For cards, write 'proves' or 'shows'."
            )
        hand_type, points = read_type(cursor), read_points(cursor)
        if points is None and hand_type is None:
            require_type(cursor, " or points")
        return (Statement(player, hand_type, points),)

    def write(self, step: Statement) -> str:
        return f"{step.player} has {described(step.type, step.points)}"

    def flaw(self, step: Statement) -> str | None:
        return None if step.type or step.points else "it has no type and no points"

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        actions = (step for step in reversed(earlier) if isinstance(step, Action))
        return next((state.setup.seats[step.player] for step in actions), None)

    def apply(self, state: State, step: Statement) -> State:
        return _stating_exactly(state, step)

    def tell(self, at: Moment, step: Statement) -> list[str]:
        said, known = described(step.type, step.points), settled_hand(at.has.possible)
        more = f"With the named cards, that makes {at.hand()}." if known and known != said else ""
        missed = at.has.holding.counts and step.type == "numerus"
        return [f"So {at.name}'s last draw made nothing." if missed else "", more]


class Shows(PlayerVerb[Show]):
    event, words, spellings = Show, "shows", "show(?:s|ed)?"
    short_forms = {"sh": words}

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        return (Show(player, *_cards_or_type(cursor, context)),)

    def write(self, step: Show) -> str:
        return f"{step.player} shows{_held_text(step)}"

    def flaw(self, step: Show) -> str | None:
        return _fields_flaw(step) if step.cards or step.type else "it has no cards and no type"

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        return next(iter(state.yet_to_show()), None)

    def apply(self, state: State, step: Show) -> State:
        seat = state.setup.seats[step.player]
        state = replace(in_showdown(state, seat), shown=(*state.shown, seat))
        if seat in state.folds:
            state = replace(state, shown_after_folding=(*state.shown_after_folding, seat))
        if step.cards:
            return reveal(state, seat, step.cards, "showed")
        return _stating_exactly(state, step)

    def tell(self, at: Moment, step: Show) -> list[str]:
        return [f"That is {at.hand() or 'only part of the hand'}."]


class Folds(BareVerb[Fold]):
    event, words, spellings = Fold, "folds", "fold(?:s|ed)?|concede[sd]?"
    short_forms, role = {"f": words}, Role.TURN

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        to_act = state.play.to_act(state)
        return next(iter(state.yet_to_show()), None) if to_act is None else to_act

    def apply(self, state: State, step: Fold) -> State:
        seat = state.setup.seats[step.player]
        if seat in state.folds or len(state.folds) == len(state.paid) - 1:
            return state  # The last player left has won already.
        return state.play.after_fold(replace(state, folds=(*state.folds, seat)), seat)

    def tell(self, at: Moment, step: Fold) -> list[str]:
        if at.after.folds == at.before.folds:
            return [f"{at.name} throws in the cards, which changes nothing now."]
        hand, play = settled_hand(at.has.possible) or "the cards", at.after.play
        sequel = at.what_follows() if len(at.after.still_in()) > 1 else play.outlook(at.after)
        return [f"{at.name} throws in {hand} and cannot win.", sequel]


def _fields_flaw(step: Prove | Show) -> str | None:
    if step.points and not step.type:
        return "it has points but no type"
    return "it has both cards and a type" if step.cards and step.type else None


def _stating_exactly(state: State, step: Statement | Show) -> State:
    if step.type is None and step.points is None:  # Hidden from the viewer of a replay.
        return state
    seat, wording = state.setup.seats[step.player], described(step.type, step.points)
    strengths = state.setup.ranking.exactly(step.type, step.points)
    return _asserting(state, seat, strengths, wording, of_claim=False)


def _asserting(state: State, seat: int, strengths: int, wording: str, of_claim: bool) -> State:
    holding = state.whereabouts.holdings[seat]
    assertions = (*holding.assertions, Assertion(state.step, strengths, wording, of_claim))
    return with_holding(state, replace(holding, assertions=assertions))


def _cards_or_type(
    cursor: Cursor, context: Context
) -> tuple[HandType | None, int | None, tuple[str, ...]]:
    """Reads cards, or a type. A type beside the cards must be theirs, and so adds nothing."""
    start = Cursor(cursor.text, cursor.at)
    cards = read_cards(cursor)
    hand_type = _type_beside(cursor) if cards else require_type(cursor, " or cards")
    points = None if _cards_beside(cursor, peek=True) or not hand_type else read_points(cursor)
    cards = cards or _cards_beside(cursor)
    if not cards:
        return hand_type, points, ()
    if len(cards) > HAND_SIZE:
        raise start.error(f"A hand has four cards, but here are {len(cards)}.")
    if hand_type:
        if named(cards).bit_count() != HAND_SIZE:
            raise start.error("Give a type or cards. Both will do only if all four are named.")
        ranking = ranking_for(context.rules)
        made = ranking.type_and_points(ranking.strength(named(cards)))
        if made != (hand_type, points or made[1]):
            raise start.error(
                f"These cards are {described(*made)}, and not {described(hand_type, points)}."
            )
    return None, None, cards


def _type_beside(cursor: Cursor) -> HandType | None:
    ahead = cursor.after(_BESIDE)
    if hand_type := read_type(ahead):
        cursor.at = ahead.at
    return hand_type


def _cards_beside(cursor: Cursor, peek: bool = False) -> tuple[str, ...]:
    ahead = cursor.after(_BESIDE)
    if (cards := read_cards(ahead)) and not peek:
        cursor.at = ahead.at
    return cards


def _held_text(step: Prove | Show) -> str:
    if step.cards:
        return " " + " ".join(step.cards)
    return " " + described(step.type, step.points) if step.type else ""
