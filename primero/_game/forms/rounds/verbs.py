"""The verbs of betting in rounds."""

from typing import Any, TypeVar

from primero._game.engine import State
from primero._game.english import described, listed
from primero._game.forms.rounds.betting import BettingLine, betting_of
from primero._game.forms.rounds.effects import declare, exchange_cards, knock, wager
from primero._game.forms.rounds.refusing import refuse
from primero._game.syntax import (
    Cursor,
    read_amount,
    read_points,
    require_amount,
    require_type,
    word,
)
from primero._game.verbs import (
    THE_BID,
    BareVerb,
    Coins,
    Context,
    ExchangeVerb,
    Moment,
    PlayerVerb,
    Role,
    Steps,
    TableLine,
    amount_flaw,
    amount_text,
    read_all_in,
)
from primero_events import (
    AllRefuse,
    Bet,
    Call,
    Check,
    Declare,
    ForcedCall,
    Knock,
    Raise,
    Refuse,
    Withdraw,
)

B = TypeVar("B", bound=BettingLine)
W = TypeVar("W", bound=Bet | Call | Raise)
_TO, _BY = word("to"), word("by")


class _BettingVerb(PlayerVerb[B]):
    role = Role.TURN

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        """Picks the next player with coins, as the one to act may be all in and exchanging."""
        seat = state.play.to_act(state)
        if seat is None or seat not in state.play.all_in_seats():
            return seat
        with_coins = (s for s in state.still_in_after(seat) if s not in state.play.all_in_seats())
        return next(with_coins, seat)

    def apply(self, state: State, step: B) -> State:
        return wager(state, step)


class Checks(_BettingVerb[Check], BareVerb[Check]):
    event, words, spellings = Check, "checks", "check(?:s|ed)?"
    short_forms, elsewhere = {"k": words}, "'passes'"

    def tell(self, at: Moment, step: Check) -> list[str]:
        return [f"{at.name} stays in and pays nothing."]


class _PutsIn(_BettingVerb[W]):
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
            "" if at.coins == step.amount else f"That costs {at.coins}.",
            f"{at.name} has put in {state.paid[at.seat]} in all.",
            f"All in, {at.name} can win no more than that from each player." if step.all_in else "",
            at.in_truth() if self.coins is Coins.WAGERED else "",
            f"To stay in it costs {listed(behind)}." if behind else "Nobody is behind.",
        ]


class Bets(_PutsIn[Bet]):
    event, words, spellings = Bet, "bets", "bet(?:s|ted)?|vie[sd]?|invite[sd]?"
    short_forms, coins = {"b": words}, Coins.WAGERED
    elsewhere = "'bids'"

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        amount = require_amount(cursor, context.coinage)
        return (Bet(player, amount, read_all_in(cursor)) if amount else Check(player),)

    def flaw(self, step: Bet) -> str | None:
        return amount_flaw(step.amount)


class Calls(_PutsIn[Call]):
    event, words, spellings = (
        Call,
        "calls",
        f"(?:call(?:s|ed)?|sees?|saw)(?:_{THE_BID})?|holds?|held",
    )
    elsewhere = "'stakes'"
    short_forms, coins = {"c": words}, Coins.MATCHED

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        return (self.event(player, read_amount(cursor, context.coinage), read_all_in(cursor)),)

    def stands_for(self, state: State, player: str) -> PlayerVerb[Any]:
        recalled = state.setup.seats[player] in betting_of(state).recalled
        return IsForcedToCall() if recalled else self


class IsForcedToCall(Calls):
    event, words, spellings = ForcedCall, "is forced to call", "(?:(?:is|was)_)?forced_to_call"
    short_forms = {"fc": words}


class Raises(_PutsIn[Raise]):
    event, words, spellings = Raise, "raises", "raise[sd]?|re-?vie[sd]?"
    short_forms, coins = {"r": words, "rt": "raises to"}, Coins.WAGERED

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        to = not cursor.take(_BY) and bool(cursor.take(_TO))
        amount = require_amount(cursor, context.coinage, least=1)
        return (Raise(player, amount, to, read_all_in(cursor)),)

    def write(self, step: Raise) -> str:
        words = "raises to" if step.to else "raises"
        return f"{step.player} {words}{amount_text(step.amount, step.all_in)}"

    def flaw(self, step: Raise) -> str | None:
        return amount_flaw(step.amount)


class Exchanges(ExchangeVerb):
    def default_seat(self, state: State, earlier: Steps) -> int | None:
        return _next_to_exchange(state)

    apply = staticmethod(exchange_cards)


class Knocks(BareVerb[Knock]):
    event, words, spellings = Knock, "knocks", "knock(?:s|ed)?|(?:says?|said)_[\"“'‘]?vada[\"”'’]?"
    short_forms, role = {"kn": words}, Role.TURN

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        return _next_to_exchange(state)

    apply = staticmethod(knock)

    def tell(self, at: Moment, step: Knock) -> list[str]:
        return [f"{at.name} will change no more cards."]


def _next_to_exchange(state: State) -> int | None:
    to_act = state.play.to_act(state)
    return None if to_act is None else next(iter(betting_of(state).yet_to_exchange(state)), to_act)


class Declares(PlayerVerb[Declare]):
    event, words, spellings = Declare, "declares", "declare[sd]?"
    short_forms = {"de": words}

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        return (Declare(player, require_type(cursor), read_points(cursor)),)

    def write(self, step: Declare) -> str:
        return f"{step.player} declares {described(step.type, step.points)}"

    apply = staticmethod(declare)

    def tell(self, at: Moment, step: Declare) -> list[str]:
        said = f"{at.name} says {described(step.type, step.points)}"
        if at.after.setup.rules.declaring == "at-least":
            return [f"{said}, which may be above the hand, but not below it."]
        return [f"{said}, which is no evidence."]


class Refuses(BareVerb[Refuse]):
    event, words, spellings = Refuse, "refuses", "refuse[sd]?"
    short_forms, role = {"rf": words}, Role.TURN

    apply = staticmethod(refuse)

    def tell(self, at: Moment, step: Refuse) -> list[str]:
        return [_after_a_refusal(at)]


class AllRefuseLine(TableLine[AllRefuse]):
    event, words = AllRefuse, "All refuse"
    spellings, role = "(?:(?:they_)?all|every(?:one|body))_refuse[sd]?", Role.TURN

    apply = staticmethod(refuse)

    def tell(self, at: Moment, step: AllRefuse) -> list[str]:
        return [_after_a_refusal(at) or "That changes nothing."]


def _after_a_refusal(at: Moment) -> str:
    wager = betting_of(at.before).wager
    if wager and not betting_of(at.after).wager:
        return f"{at.after.name(wager.seat)}'s bet is withdrawn, and {-at.coins} goes back."
    return (
        "" if at.after.findings != at.before.findings else "It goes back if the others refuse too."
    )


class Withdraws(BareVerb[Withdraw]):
    event, words, spellings = (
        Withdraw,
        "withdraws",
        "(?:withdraws?|withdrew)(?:_(?:it|(?:the|her|his|their)_(?:bet|raise)))?",
    )

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        bets = (step for step in reversed(earlier) if isinstance(step, Bet | Raise))
        return next((state.setup.seats[step.player] for step in bets), None)

    def apply(self, state: State, step: Withdraw) -> State:
        state.setup.seats.check(step.player)
        return state

    def tell(self, at: Moment, step: Withdraw) -> list[str]:
        return ["This line moves no coin: only refusals withdraw a bet."]
