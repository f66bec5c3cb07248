"""The shared verbs on money: collects and pays."""

from msgspec.structs import replace

from primero._engine import Collection, State, in_showdown
from primero._english import suggestion
from primero._referee import judge, result
from primero._syntax import Cursor, read_amount, require_amount, word
from primero._verbs.moment import Moment
from primero._verbs.phrases import amount_text
from primero._verbs.verb import Coins, Context, PlayerVerb, Steps
from primero_events import Collect, Pay

THE_TABLE = word("the_table")
_THE_POT = word(r"(?:from_)?the_pot(?:_of)?")
_TO = word("to")


class Collects(PlayerVerb[Collect]):
    event, words, spellings = Collect, "collects", "collect(?:s|ed)?|wins?|won"
    short_forms, coins = {"w": words}, Coins.TAKEN

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        cursor.take(_THE_POT)
        amount = read_amount(cursor, context.coinage)
        cursor.take(_THE_POT)
        cursor.finish("an amount or the end of the line")
        return (Collect(player, amount),)

    def write(self, step: Collect) -> str:
        return f"{step.player} collects{amount_text(step.amount)}"

    def meant_for(self, state: State, earlier: Steps) -> int | None:
        """The next winner to collect; or else whoever has shown the best hand."""
        if winners := judge(state).audit.winners:
            collected = {collection.seat for collection in state.collections}
            seats = [state.setup.seats[name] for name in winners]
            return next((seat for seat in seats if seat not in collected), None)
        shown = [seat for seat in state.still_in() if seat in state.shown]
        return max(shown, key=lambda seat: state.possible_now(seat).worst(), default=None)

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
        part = "" if taken == pot else f"{taken} from "
        return [f"{at.name} takes {part}the pot of {pot}.", result(judgement)]


class Pays(PlayerVerb[Pay]):
    event, words, spellings = Pay, "pays", "pays?|paid"

    def read(self, cursor: Cursor, player: str | None, context: Context) -> Steps:
        start = len(cursor.text) - len(cursor.text[cursor.at :].lstrip())
        for payee, end in context.seating.names_at(cursor.text, start):
            if not Cursor(cursor.text, end).at_end():
                cursor.at = end
                return (Pay(player, payee, require_amount(cursor, context.coinage)),)
        if cursor.take(THE_TABLE):
            return (Pay(player, None, require_amount(cursor, context.coinage)),)
        amount = read_amount(cursor, context.coinage)
        if amount is not None and cursor.take(_TO):
            for payee, end in context.seating.names_at(cursor.text, cursor.at):
                cursor.at = end
                return (Pay(player, payee, amount),)
        hint = suggestion(cursor.next_word(), context.seating.players)
        raise cursor.expected("a seated player's name and an amount", hint)

    def write(self, step: Pay) -> str:
        return f"{step.player or 'The table'} pays {step.payee or 'the table'} {step.amount}"

    def lengthen(self, details: str) -> str:
        return details

    def apply(self, state: State, step: Pay) -> State:
        payer, payee = (
            None if name is None else state.setup.seats[name] for name in (step.player, step.payee)
        )
        return replace(state, payments=(*state.payments, (payer, payee, step.amount)))

    def tell(self, at: Moment, step: Pay) -> list[str]:
        return [f"{step.amount} changes hands outside the play, to put the hand right."]
