"""`--rules`: takes hands as if they had been played under other rules, and says so."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from primero._game.hands import Hand, carried_into
from primero._game.rules import dropped_settings, parse_rules
from primero._notation import with_other_rules
from primero_cli._terminal.output import show, warn
from primero_events import PrimeroError


class Trial:
    """Other rules for some hands. It speaks in the report, or beside it if that is JSON."""

    def __init__(self, rules: str, as_json: bool) -> None:
        self._written, self._rules, self._as_json = rules, parse_rules(rules), as_json
        self.title = f"As if under {self._rules.text()}"
        self.left_out: list[str] = []
        self._last: tuple[Hand, Hand] | None = None  # As it was played, and as it was tried.
        self._seen: set[str] = set()

    def _say(self, words: str) -> None:
        warn(words) if self._as_json else show([[("yellow", words)]])

    def of(self, hand: Hand) -> Hand | None:
        """Gives the hand under these rules, or names it as left out."""
        if not self._seen:
            self._say(f"{self.title}. This is only a trial: nothing is logged, and nobody pays.")
        if hand.header.rules not in self._seen:
            self._seen.add(hand.header.rules)
            if dropped := dropped_settings(hand.header.rules, self._written):
                self._say(f"These rules replace a hand's own, so they drop {dropped}.")
        try:
            tried = with_other_rules(hand, self._rules)
        except PrimeroError as why:
            self.left_out.append(hand.id)
            self._say(f"'{hand.id}' is left out: {why}")
            return None
        if self._last and hand.header.carried == carried_into(hand.header, self._last[0]):
            carried = carried_into(hand.header, self._last[1])  # What these rules leave instead.
            tried = replace(tried, header=replace(tried.header, carried=carried))
        self._last = hand, tried
        return tried

    def finish(self) -> None:
        if self.left_out and not self._last:
            raise PrimeroError(f"No hand can be judged under {self._rules.text()}.")

    def each(self, hands: Iterable[Hand]) -> Iterator[Hand]:
        yield from filter(None, map(self.of, hands))
        self.finish()
