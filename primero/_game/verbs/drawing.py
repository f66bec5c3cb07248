"""What the verbs that change cards have in common."""

from string import ascii_letters
from typing import TypeVar

from primero._game.referee import settled_hand
from primero._game.syntax import Cursor, read_cards, read_number, require_cards, word
from primero._game.verbs.moment import Moment
from primero._game.verbs.verb import AND, Context, PlayerVerb, Role, Steps, amount_text
from primero_events import Exchange, Pass
from primero_events._steps import MAX_CARDS

D = TypeVar("D", bound=Pass | Exchange)
_DISCARDS = word(rf"{AND}discard(?:s|ed|ing)?")
_DRAWS = word(rf"{AND}(?:draw(?:s|ing)?|drew)")
_CARDS_WORD = word("cards?")
_STANDS = "(?:stands?|stood)(?:_pat)?|(?:keeps?|kept)_(?:her|his|their|the)_(?:hand|cards)"
_ENDS_IN_STANDS = word(f"(?:{_STANDS})$")


class DrawVerb(PlayerVerb[D]):
    role = Role.TURN

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        start = Cursor(cursor.text, cursor.at)
        discards = read_cards(cursor) or None
        count = None if discards else _count(cursor)
        if discards is None and cursor.take(_DISCARDS):
            discards = _cards_or_count(cursor)
        draws = _cards_or_count(cursor) if cursor.take(_DRAWS) else None
        if discards is None and draws is not None and cursor.take(_DISCARDS):
            discards = _cards_or_count(cursor)
        cursor.finish("a number, 'discards CARDS', 'draws CARDS' or the end of the line")
        if discards is None and draws is None:
            return (self.event(player, count=count),)
        if count is not None and count != len(discards or draws or ()):
            raise start.error(f"The number {count} does not agree with the cards that follow it.")
        return (self.event(player, discards, draws),)

    def halves(self, step: D) -> str:
        """Writes 'discards Ah, draws 4d', or nothing if the step names neither."""
        discards = "" if step.discards is None else f"discards {' '.join(step.discards) or 0}"
        draws = "" if step.draws is None else f"draws {' '.join(step.draws) or 0}"
        return f"{discards}, {draws}" if discards and draws else discards or draws

    def flaw(self, step: D) -> str | None:
        written = step.spelled_out()
        agrees = written is None or step.count in (None, len(written[0]))
        return None if agrees else "its number does not agree with its cards"

    def expand_details(self, details: str) -> str:
        if "/" not in details:
            return details
        halves = zip(("discards", "draws"), details.split("/", 1), strict=True)
        return "".join(f", {half} {cards.strip()}" for half, cards in halves if cards.strip())

    def tell(self, at: Moment, step: D) -> list[str]:
        written = step.spelled_out()
        sentences = [""]  # The commentary's insight comes next.
        if at.after.whereabouts.shuffle > at.before.whereabouts.shuffle:
            sure = written and len(at.before.whereabouts.stock_sizes) == 1
            sentences.append(
                f"The stock {'runs' if sure else 'may run'} out, and the discards go back in."
            )
        return [*sentences, _change_in_the_hand(at), at.what_follows()]


class ExchangeVerb(DrawVerb[Exchange]):
    event, words = Exchange, "exchanges"
    spellings = f"exchange[sd]?|discard(?:s|ed)?|draws?|drew|{_STANDS}"
    short_forms, other_words = {"x": words, "st": "stands"}, ("discards", "stands")

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        if _ENDS_IN_STANDS.search(cursor.text, 0, cursor.at):
            return (Exchange(player, count=0),)
        before_verb = cursor.text[: cursor.at].rstrip(ascii_letters)
        if not cursor.text[len(before_verb) :].lower().startswith("exchange"):
            cursor.at = len(before_verb)  # The verb is the first half, as in `discards Ah`.
        return super().read(cursor, player, context)

    def write(self, step: Exchange) -> str:
        if step.count == 0 and not self.halves(step):
            return f"{step.player} stands"
        return f"{step.player} {self.halves(step) or 'exchanges' + amount_text(step.count)}"

    def tell(self, at: Moment, step: Exchange) -> list[str]:
        return [f"{at.name} changes no card."] if stands_pat(step) else super().tell(at, step)


def stands_pat(step: Exchange) -> bool:
    return step.spelled_out() == ((), ())


def _change_in_the_hand(at: Moment) -> str:
    old, new = at.had.possible, at.has.possible
    if not (old.is_settled() and new.is_settled()):
        return at.holds("now ")
    way = (
        "goes"
        if settled_hand(new) == settled_hand(old)
        else "rises"
        if new.example > old.example
        else "falls"
    )
    return f"The hand {way} from {settled_hand(old)} to {at.hand()}."


def _count(cursor: Cursor) -> int | None:
    start = Cursor(cursor.text, cursor.at)
    count = read_number(cursor)
    if count is not None and count > MAX_CARDS:
        raise start.error(f"A line may have at most {MAX_CARDS} cards.")
    if count is not None:
        cursor.take(_CARDS_WORD)
    return count


def _cards_or_count(cursor: Cursor) -> tuple[str, ...]:
    cards = read_cards(cursor)
    count = None if cards else _count(cursor)
    return cards or (require_cards(cursor) if count is None else ("??",) * count)
