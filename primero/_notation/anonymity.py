"""Replaces players' names, in the play and in every text."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from primero._game.hand import Hand, renamed
from primero._notation.text import name_key
from primero_events import Note, Ruling

_SHORTEST_PART = 3
_UNSPACED_SCRIPTS = 0x0E00  # From Thai on, words may run together.


class Anonymiser:
    """Gives aliases in order of appearance. A text is searched for parts of names too."""

    def __init__(self, names: Iterable[str]) -> None:
        self._aliases = {name: f"Player {n}" for n, name in enumerate(dict.fromkeys(names), 1)}
        self._by_key: dict[str, str] = {}
        spellings = dict(self._aliases)
        for name, alias in self._aliases.items():
            for part in re.findall(rf"[^\W\d]{{{_SHORTEST_PART},}}", name):
                spellings.setdefault(part, alias)
        for spelling, alias in spellings.items():
            self._by_key.setdefault(name_key(spelling), alias)
        patterns = [_pattern(spelling) for spelling in sorted(spellings, key=len, reverse=True)]
        self._any_name = re.compile("|".join(patterns) or "$^", re.IGNORECASE)

    def _text(self, text: str) -> str:
        return self._any_name.sub(
            lambda found: self._by_key.get(name_key(found[0]), "Player"), text
        )

    def hand(self, hand: Hand) -> Hand:
        hand, text = renamed(hand, self._aliases), self._text
        header = hand.header
        texts = {
            field: text(value)
            for field in ("game", "label", "venue", "source")
            if (value := getattr(header, field))
        }
        header = replace(
            header,
            tags=tuple(dict.fromkeys(map(text, header.tags))),
            extras=tuple(
                (text(name).replace(" ", "-"), text(value)) for name, value in header.extras
            ),
            **texts,
        )
        steps = [
            replace(s, text=text(s.text)) if isinstance(s, Note | Ruling) else s for s in hand.steps
        ]
        return replace(hand, header=header, steps=tuple(steps))


def _pattern(spelling: str) -> str:
    pattern = re.escape(spelling).replace("'", "['’‘]")
    return pattern if ord(spelling[0]) >= _UNSPACED_SCRIPTS else rf"(?<![^\W_]){pattern}(?![^\W_])"
