"""Replaces players' names, in the play and in every text."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from primero._hands import Hand, renamed
from primero._syntax import name_key, unaccented
from primero_events import Note, Ruling

_SHORTEST_PART = 3
_UNSPACED_SCRIPTS = 0x0E00  # From Thai on, words may run together.


class Anonymiser:
    """Gives aliases in order of appearance. A text is searched for parts of names too."""

    def __init__(self, names: Iterable[str]) -> None:
        self._aliases = {name: f"Player {n}" for n, name in enumerate(dict.fromkeys(names), 1)}
        self._titles: dict[str, str] = {}
        whole = {
            form: alias
            for name, alias in self._aliases.items()
            for form in (name, unaccented(name))
        }
        parts = {
            part: alias
            for name, alias in reversed(whole.items())
            for part in re.findall(rf"[^\W\d]{{{_SHORTEST_PART},}}", name)
            if not part.islower()
        }
        self._by_key = {name_key(spelling): alias for spelling, alias in (parts | whole).items()}
        # A part is matched only with its capital, since 'Will' is a name and 'will' is not.
        patterns = [f"(?i:{_pattern(name)})" for name in sorted(whole, key=len, reverse=True)]
        patterns += [_pattern(form) for part in parts for form in (part, part.upper())]
        self._any_name = re.compile("|".join(patterns) or "$^")

    def _text(self, text: str) -> str:
        return self._any_name.sub(
            lambda found: self._by_key.get(name_key(found[0]), "Player"), text
        )

    def _title(self, title: str) -> str:
        """Different games or labels stay different, and so do the ids."""
        if title not in self._titles:
            hidden = self._text(title)
            taken = hidden != title and hidden in self._titles.values()
            self._titles[title] = f"{hidden} ({len(self._titles)})" if taken else hidden
        return self._titles[title]

    def hand(self, hand: Hand) -> Hand:
        hand, text = renamed(hand, self._aliases), self._text
        header = hand.header
        titles = {
            field: self._title(value)
            for field in ("game", "table", "label", "currency", "venue", "source")
            if (value := getattr(header, field))
        }
        extras = tuple((text(name).replace(" ", "-"), text(value)) for name, value in header.extras)
        header = replace(
            header, tags=tuple(dict.fromkeys(map(text, header.tags))), extras=extras, **titles
        )
        steps = [
            replace(s, text=text(s.text)) if isinstance(s, Note | Ruling) else s for s in hand.steps
        ]
        return replace(hand, header=header, steps=tuple(steps))


def _pattern(spelling: str) -> str:
    pattern = re.escape(spelling).replace("'", "['’‘]")
    return pattern if ord(spelling[0]) >= _UNSPACED_SCRIPTS else rf"(?<![^\W_]){pattern}(?![^\W_])"
