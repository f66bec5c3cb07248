"""The shared verbs on the pot: antes, collects, pays, and the lines that carry it."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import TypeVar

from msgspec.structs import replace

from primero._game.engine import (
    Collection,
    Finding,
    Pot,
    State,
    in_showdown,
    paying,
    put,
    with_finding,
)
from primero._game.english import listed, suggestion
from primero._game.referee import judge, outcome_of, shares
from primero._game.syntax import Cursor, UnreadableError, read_amount, require_amount, word
from primero._game.verbs.moment import Moment
from primero._game.verbs.verb import (
    Coins,
    Context,
    PlayerVerb,
    Role,
    Steps,
    TableLine,
    amount_text,
    read_all_in,
)
from primero_events import Ante, Award, Carry, Collect, Pay, Redeal, Settlement

THE_TABLE = word("the_table")
_THE_POT = word(r"(?:from_)?the_pot(?:_of)?")
_TO = word("to|with")
B = TypeVar("B", bound=Pay | Award | Settlement)


class Antes(PlayerVerb[Ante]):
    event, words, spellings = Ante, "antes", "ante[sd]?|anteed"
    role = Role.TURN

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        return (Ante(player, require_amount(cursor, context.coinage), read_all_in(cursor)),)

    def write(self, step: Ante) -> str:
        return f"{step.player} antes{amount_text(step.amount, step.all_in)}"

    def apply(self, state: State, step: Ante) -> State:
        seat = state.setup.seats[step.player]
        state = paying(state, seat, step.amount - state.antes[seat], 0)
        state = replace(state, antes=put(state.antes, seat, step.amount))
        if step.all_in and step.amount <= state.setup.rules.ante:
            return state.play.all_in_by_the_ante(state, seat, step.amount)
        return with_finding(state, wrong_ante(state, seat, step.amount))

    def tell(self, at: Moment, step: Ante) -> list[str]:
        return [f"The pot is {at.after.pot}."]


def wrong_ante(state: State, seat: int, amount: int) -> Finding | None:
    ante = state.setup.rules.ante
    if amount == ante:
        return None
    rule = f"the ante is {ante}" if ante else "there is no ante"
    return state.finding("wrong-ante", seat, f"{state.name(seat)} anted {amount}, but {rule}.")


class Collects(PlayerVerb[Collect]):
    event, words, spellings = (
        Collect,
        "collects",
        "collect(?:s|ed)?|wins?|won|(?:takes?|took)(?=_(?:.{1,30}_from_)?the_pot)",
    )
    short_forms, coins = {"w": words}, Coins.TAKEN

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        cursor.take(_THE_POT)
        amount = read_amount(cursor, context.coinage)
        cursor.take(_THE_POT)
        cursor.finish("an amount or the end of the line")
        return (Collect(player, amount),)

    def write(self, step: Collect) -> str:
        return f"{step.player} collects{amount_text(step.amount)}"

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        """Picks the next winner to collect, or else whoever has shown the best hand."""
        if winners := judge(state).audit.winners:
            collected = {collection.seat for collection in state.collections}
            seats = [state.setup.seats[name] for name in winners]
            return next((seat for seat in seats if seat not in collected), None)
        shown = [seat for seat in state.still_in() if seat in state.shown]
        return max(shown, key=lambda seat: state.possible_now(seat).worst(), default=None)

    def bare_short_form(self, state: State, player: str | None) -> Steps:
        """Gives each winner a line, where a bare `collects` would take another's share too."""
        return payout(state, [], player)

    def apply(self, state: State, step: Collect) -> State:
        seat, bare = state.setup.seats[step.player], step.amount is None
        state = in_showdown(state, seat)
        shared = bare and state.sharing_until == state.step
        collection = Collection(state.step, seat, step.amount, shared, state.paid)
        return replace(
            state,
            collections=(*state.collections, collection),
            sharing_until=state.step + 1 if bare else 0,
        )

    def tell(self, at: Moment, step: Collect) -> list[str]:
        judgement = judge(at.after)
        taken, pot = judgement.taken[-1], at.after.pot
        if not judgement.audit.money_is_known:
            return ["The record does not tell how much was in the pot."]
        part, gain = "" if taken == pot else f"{taken} of ", taken - at.after.paid[at.seat]
        return [f"That is {part}the pot of {pot}, and {gain:+} on what {at.name} put in."]


def winners_as_shown(state: State) -> list[tuple[Pot, tuple[int, ...] | None]]:
    """Pairs each contested pot with its winners, or with None if none of its players has shown.

    Unless the winners are proven, whoever has not shown is taken to lose.
    """
    judgement = judge(state)
    strengths = {seat: state.possible_now(seat).worst() for seat in state.shown}
    found: list[tuple[Pot, tuple[int, ...] | None]] = []
    for place, pot in enumerate(judgement.pots):
        seats = tuple(seat for seat in pot.seats if seat in state.shown or len(pot.seats) == 1)
        winners: tuple[int, ...] | None
        if judgement.audit.proven and judgement.outcome:
            winners = judgement.outcome[place]
        elif seats and state.shown:
            (winners,) = outcome_of([replace(pot, seats=seats)], strengths, state.setup.showdown)
        else:
            winners = next(
                ((one.seat,) for one in state.collections if one.seat in pot.seats and place), None
            )
        found += [(pot, winners)] if pot.contested else []
    return found


def payout(state: State, takers: Sequence[int | None], player: str | None = None) -> Steps:
    """Gives the lines that pay each pot: to its taker, or else as the cards were shown.

    With a `player`, only that player's. It gives none where one bare `collects` would do.
    """
    judgement, shown = judge(state), winners_as_shown(state)
    if not shown or state.carried_at or state.dead_at:
        return ()
    pots = [pot for pot, _ in shown]
    won = [own if seat is None else (seat,) for (_, own), seat in zip_longest(shown, takers)]
    seat = state.setup.seats[player] if player else None
    if None in won and not pots[1:]:
        return ()
    if None in won and seat is None:
        place = won.index(None)
        raise UnreadableError(
            f"Say who takes the {'side' if place else 'main'} pot of {pots[place].amount}: "
            f"{listed(map(state.name, pots[place].seats), 'or')}. Show the cards, or begin the "
            "line with the name."
        )
    is_a_taker = seat is not None and not any(seat in own for own in won if own)
    outcome = tuple(
        (seat,)
        if own is None and is_a_taker and seat in pot.seats and seat is not None
        else own or ()
        for pot, own in zip(pots, won, strict=True)
    )
    if not state.collections and len(set(chain(*outcome))) == 1 and all(outcome) and not takers:
        return ()
    left = shares(pots, outcome, len(state.paid))
    for collection, amount in zip(state.collections, judgement.taken, strict=True):
        left[collection.seat] -= amount
    steps: Steps = tuple(
        Collect(state.name(one), left[one])
        for one in dict.fromkeys(chain(*outcome))
        if left[one] > 0 and seat in (None, one)
    )
    return steps if all(outcome) or player else (*steps, Carry())


class PotIsCarried(TableLine[Carry]):
    event, words = Carry, "The pot is carried"
    spellings = "(?:the_)?pot_(?:(?:is|was)_)?carried(?:_(?:over|forward))?|carry"

    def apply(self, state: State, step: Carry) -> State:
        if state.carried_at:
            return state
        open_to_all = len(state.still_in()) > 1 and not state.shown
        may_be_unplayed = isinstance(step, Redeal) or state.gap or state.play.last_bidder() is None
        if open_to_all and may_be_unplayed:
            state = replace(state.play.thrown_in(state), showdown=True, no_winner=True)
        return replace(in_showdown(state, None), carried_at=state.step)

    def tell(self, at: Moment, step: Carry) -> list[str]:
        judgement = judge(at.after)
        thrown_in = "The hand is thrown in." if isinstance(step, Redeal) else ""
        coins = "The pot" if judgement.audit.carried_out is None else judgement.audit.carried_out
        left = f"{coins} stays on the table for the next hand."
        return [thrown_in, left]


class Redealt(PotIsCarried):
    event, words, spellings = Redeal, "Redeal", "re-?deal|misdeal"


class BetweenVerb(PlayerVerb[B]):
    """A line that names a payee and an amount. Either party may be the table."""

    role = Role.PAYMENT

    def read(self, cursor: Cursor, player: str | None, context: Context) -> Steps:
        start = len(cursor.text) - len(cursor.text[cursor.at :].lstrip())
        for payee, end in context.seating.names_at(cursor.text, start):
            if not Cursor(cursor.text, end).at_end():
                cursor.at = end
                return self._step(player, payee, require_amount(cursor, context.coinage))
        if cursor.take(THE_TABLE):
            return self._step(player, None, require_amount(cursor, context.coinage))
        amount = read_amount(cursor, context.coinage)
        if amount is not None and cursor.take(_TO):
            if not any(context.seating.names_at(cursor.text, cursor.at)) and cursor.take(THE_TABLE):
                return self._step(player, None, amount)
            for payee, end in context.seating.names_at(cursor.text, cursor.at):
                cursor.at = end
                return self._step(player, payee, amount)
        if named := next(context.seating.names_at(cursor.text, start), None):
            raise Cursor(cursor.text, named[1]).expected("an amount after the name")
        hint = suggestion(cursor.next_word(), context.seating.players)
        if amount is not None and player and self.event is Pay and cursor.at_end():
            hint = f" For all that went into the pot, write '{player} put in {amount}'."
        raise cursor.expected("a seated player's name and an amount", hint)

    def _step(self, payer: str | None, payee: str | None, amount: int) -> Steps:
        return (self.event(payer, payee, amount),)

    def write(self, step: B) -> str:
        return (
            f"{step.player or 'The table'} {self.words} {step.payee or 'the table'} {step.amount}"
        )

    def expand_details(self, details: str) -> str:
        return details

    def in_seats(self, state: State, step: B) -> tuple[int | None, int | None, int]:
        payer, payee = (
            None if name is None else state.setup.seats[name] for name in (step.player, step.payee)
        )
        return payer, payee, step.amount


class Pays(BetweenVerb[Pay]):
    event, words, spellings = Pay, "pays", "pays?|paid"

    def apply(self, state: State, step: Pay) -> State:
        return replace(state, payments=(*state.payments, self.in_seats(state, step)))

    def tell(self, at: Moment, step: Pay) -> list[str]:
        return [f"{step.amount} changes hands outside the play, to put the hand right."]
