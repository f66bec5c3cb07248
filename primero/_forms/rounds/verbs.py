"""The verbs of betting in rounds: checks, bets, calls, raises, exchanges and declares."""

from string import ascii_letters
from typing import TypeVar

from primero._engine import State
from primero._english import described, listed
from primero._forms.rounds.betting import BettingLine, betting_of
from primero._forms.rounds.effects import exchange_cards, wager
from primero._syntax import Cursor, read_amount, read_points, require_amount, require_type, word
from primero._verbs import (
    Coins,
    Context,
    DrawVerb,
    Moment,
    PlayerVerb,
    Role,
    Steps,
    amount_text,
    below_one,
    read_all_in,
)
from primero_events import Bet, Call, Check, Declare, Exchange, Raise

B = TypeVar("B", bound=BettingLine)
W = TypeVar("W", bound=Bet | Call | Raise)
_TO, _BY = word("to"), word("by")


class _BettingVerb(PlayerVerb[B]):
    role = Role.TURN

    def meant_for(self, state: State, earlier: Steps) -> int | None:
        """One who is all in may be next to exchange, but has nothing to bet."""
        seat = state.play.to_act(state)
        if seat is None or seat not in state.play.all_in_seats():
            return seat
        with_coins = (s for s in state.still_in_after(seat) if s not in state.play.all_in_seats())
        return next(with_coins, seat)

    def apply(self, state: State, step: B) -> State:
        return wager(state, step)


class Checks(_BettingVerb[Check]):
    event, words, spellings = Check, "checks", "check(?:s|ed)?"
    short_forms = {"k": words}

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        return (Check(player),)

    def write(self, step: Check) -> str:
        return f"{step.player} checks"

    def tell(self, at: Moment, step: Check) -> list[str]:
        return [f"{at.name} stays in and pays nothing."]


class _PutsIn(_BettingVerb[W]):
    purpose: str

    def write(self, step: W) -> str:
        return f"{step.player} {self.words}{amount_text(step.amount, step.all_in)}"

    def tell(self, at: Moment, step: W) -> list[str]:
        play, state = betting_of(at.after), at.after
        behind = [
            f"{state.name(seat)} {play.behind(state, seat)}"
            for seat in state.setup.order
            if play.behind(state, seat)
        ]
        return [
            f"{at.name} puts in {at.coins} {self.purpose}, for a total of {state.paid[at.seat]}.",
            f"All in, {at.name} can win no more than that from each player." if step.all_in else "",
            f"To stay in it costs {listed(behind)}." if behind else "Nobody is behind.",
        ]


class Bets(_PutsIn[Bet]):
    event, words, spellings = Bet, "bets", "bet(?:s|ted)?|vie[sd]?"
    short_forms, coins, purpose = {"b": words}, Coins.WAGERED, "to open a round of betting"

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        amount = require_amount(cursor, context.coinage, least=1)
        return (Bet(player, amount, read_all_in(cursor)),)

    def flaw(self, step: Bet) -> str | None:
        return below_one(step.amount)


class Calls(_PutsIn[Call]):
    event, words, spellings = Call, "calls", "call(?:s|ed)?|sees?|saw|holds?|held"
    short_forms, coins, purpose = {"c": words}, Coins.MATCHED, "to call"

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        return (Call(player, read_amount(cursor, context.coinage), read_all_in(cursor)),)


class Raises(_PutsIn[Raise]):
    event, words, spellings = Raise, "raises", "raise[sd]?|re-?vie[sd]?"
    short_forms, coins, purpose = {"r": words, "rt": "raises to"}, Coins.WAGERED, "to raise"

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        to = not cursor.take(_BY) and bool(cursor.take(_TO))
        amount = require_amount(cursor, context.coinage, least=1)
        return (Raise(player, amount, to, read_all_in(cursor)),)

    def write(self, step: Raise) -> str:
        words = "raises to" if step.to else "raises"
        return f"{step.player} {words}{amount_text(step.amount, step.all_in)}"

    def flaw(self, step: Raise) -> str | None:
        return below_one(step.amount)


class Exchanges(DrawVerb[Exchange]):
    event, words, spellings = Exchange, "exchanges", "exchange[sd]?|discard(?:s|ed)?|draws?|drew"
    short_forms, other_words = {"x": words}, ("discards",)

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        before_verb = cursor.text[: cursor.at].rstrip(ascii_letters)
        if not cursor.text[len(before_verb) :].lower().startswith("exchange"):
            cursor.at = len(before_verb)  # The verb is the first half, as in `discards Ah`.
        return super().read(cursor, player, context)

    def write(self, step: Exchange) -> str:
        return f"{step.player} {self.halves(step) or 'exchanges' + amount_text(step.count)}"

    def meant_for(self, state: State, earlier: Steps) -> int | None:
        to_act = state.play.to_act(state)
        return (
            to_act
            if to_act is None
            else next(iter(betting_of(state).yet_to_exchange(state)), to_act)
        )

    def apply(self, state: State, step: Exchange) -> State:
        return exchange_cards(state, step)


class Declares(PlayerVerb[Declare]):
    event, words, spellings = Declare, "declares", "declare[sd]?"
    short_forms = {"de": words}

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        return (Declare(player, require_type(cursor), read_points(cursor)),)

    def write(self, step: Declare) -> str:
        return f"{step.player} declares {described(step.type, step.points)}"

    def tell(self, at: Moment, step: Declare) -> list[str]:
        return [f"{at.name} says {described(step.type, step.points)}, which is no evidence."]
