"""Replaces players' names, in the play and in every text."""

from collections.abc import Iterable

from msgspec.structs import replace

from primero._game.hands import Hand, renamed
from primero._game.syntax import MAX_LINE, lazy
from primero._notation.name_finder import NameFinder
from primero_events import Note, Objection, Ruling

_EMAIL = lazy(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_LONGEST_TEXT = MAX_LINE - 200  # An alias can be longer than the name.


class Anonymiser:
    """Gives aliases in order of appearance. A text is searched for parts of names too."""

    def __init__(self, names: Iterable[str]) -> None:
        self._aliases = {name: f"Player {n}" for n, name in enumerate(dict.fromkeys(names), 1)}
        self._finder = NameFinder(self._aliases)
        self._titles: dict[str, str] = {}
        self._titles_taken: set[str] = set()

    def alias(self, name: str) -> str:
        return self._aliases[name]

    def _text(self, text: str, in_sentences: bool = True) -> str:
        hidden = self._finder.replaced(_EMAIL.sub("(address)", text), in_sentences)
        return (
            hidden if len(hidden) <= max(_LONGEST_TEXT, len(text)) else hidden[:_LONGEST_TEXT] + "…"
        )

    def _title(self, title: str) -> str:
        """Hides the names in a title, so that different titles stay different."""
        if title not in self._titles:
            hidden = self._text(title)
            taken = hidden != title and hidden in self._titles_taken
            self._titles[title] = f"{hidden} ({len(self._titles)})" if taken else hidden
            self._titles_taken.add(self._titles[title])
        return self._titles[title]

    def hand(self, hand: Hand) -> Hand:
        hand, text = renamed(hand, self._aliases), self._text
        header = hand.header
        titles = {
            field: self._title(value)
            for field in ("game", "table", "label", "currency", "venue", "source")
            if (value := getattr(header, field))
        }
        tags = dict.fromkeys(text(tag, in_sentences=False) for tag in header.tags)
        extras = tuple((text(name).replace(" ", "-"), text(value)) for name, value in header.extras)
        header = replace(header, tags=tuple(tags), extras=extras, **titles)
        if header.payment and (purpose := header.payment.pays_for):
            hidden = "/".join(map(self._title, purpose.split("/")))
            header = replace(header, payment=replace(header.payment, pays_for=hidden))
        steps = [
            replace(s, text=text(s.text)) if isinstance(s, Note | Ruling | Objection) else s
            for s in hand.steps
        ]
        return replace(hand, header=header, steps=tuple(steps))
