"""One page that needs no network, and shows the results even with scripts off."""

import re
import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from msgspec.structs import replace

from primero._books import Ledger, Season, Summary, TalliesByEvening, summary_of
from primero._game.english import counted
from primero._game.hands import EveningKey, Hand, evening_key_of, kind_of
from primero._mends import MOST_DISPUTES_TO_SEARCH, with_leftovers
from primero._pages.evening_view import evening_view
from primero._pages.hand_data import HandData, hand_data, viewpoints
from primero._pages.markup import ASSETS, Markup, document, joined, panel, tag
from primero._pages.season_view import player_address, player_view, season_view
from primero._pages.titles import evening_title, hand_title
from primero._pages.verdict_view import key_view, steps_view
from primero._reports.text import json_text, safe
from primero._study import (
    ChanceTable,
    Replay,
    hidden_cards_warning,
    only_what_was_seen,
    turns_on_hidden_cards,
)
from primero_events import PrimeroError

_SCRIPTS = (
    "dom",
    "cards",
    "felt",
    "chances",
    "hand",
    "lists",
    "frame",
    "file",
)  # Each before its users.
_MOST_HANDS_IN_FULL = 100
_ONLY_WHAT_WAS_SEEN = (
    "This goes by what could be seen. If hidden cards change it, the club's accounts are right."
)
_LEFT_OUT = (
    f"A page of more than {_MOST_HANDS_IN_FULL} hands leaves out the odds and the players' "
    "viewpoints."
)


class Viewpoint(NamedTuple):
    viewer: str | None  # None is the table.

    def in_words(self) -> str:
        return f"as {self.viewer or 'the table'} saw it"


def page(
    hands: Iterable[Hand],
    ledger: Ledger,
    warn: Callable[[str], None] = lambda _: None,
    review: bool = False,
    viewpoint: Viewpoint | None = None,
) -> Iterator[str]:
    """Writes the page of these hands. What it asks for comes from the `ledger` that they are in.

    A `viewpoint` narrows each hand. An evening's money is still that of the whole record.
    """
    rest = (hand for hand in hands if kind_of(hand) != "payments")
    first = list(islice(rest, _MOST_HANDS_IN_FULL + 1))
    if not first:
        raise PrimeroError("There are no hands to put on a page.")
    contents = _Contents(
        ledger, in_full=len(first) <= _MOST_HANDS_IN_FULL, review=review, viewpoint=viewpoint
    )
    if not contents.in_full:
        warn(_LEFT_OUT[0].lower() + _LEFT_OUT[1:])
    for hand in chain(first, rest):
        contents.add(hand)
    for name in contents.turning_on_hidden_cards:
        warn(hidden_cards_warning(name))
    body = (contents.views(), tag("div", id="hand", hidden=""))
    # With no `<`, nothing in a name or a note can end the script element.
    data = Markup(contents.data().replace("<", "\\u003c"))
    scripts = (
        tag("script", data, id="data", type="application/json"),
        tag("script", _one_script(), type="module"),
    )
    yield document(contents.title(), tag("style", Markup(_asset("page.css"))), body, scripts)


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _one_script() -> Markup:
    """Joins the modules into one script, so no two may use one name at their top level."""
    text = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    return Markup(re.sub(r"(?m)^import .*\n|^export ", "", text))


class _Contents:
    """The hands of a page. A long page's are compressed as they come, to spare the memory."""

    def __init__(
        self, ledger: Ledger, in_full: bool, review: bool, viewpoint: Viewpoint | None
    ) -> None:
        self._viewpoint, self.turning_on_hidden_cards = viewpoint, list[str]()
        self._ledger, self.in_full, self._review = ledger, in_full, review
        self._evenings, self._chances = TalliesByEvening(), ChanceTable()
        self._by_evening: dict[EveningKey, list[Summary]] = {}
        self._refs: dict[EveningKey, int] = {}
        self._keys: dict[str, str] = {}
        self._packer, self._pieces = zlib.compressobj(), list[bytes]()
        self._count = self._disputes = 0
        self._has_purses_apart = False
        self._held: tuple[Hand, HandData] | None = None
        self._write("[")

    def add(self, hand: Hand) -> None:
        tally, key = self._evenings.before(hand), evening_key_of(hand.header)
        self._by_evening.setdefault(key, [])
        self._refs.setdefault(key, len(self._refs) + 1)
        if kind_of(hand) != "hand":
            self._evenings.add(hand)
            self._has_purses_apart = True
            return
        self._count = ref = self._count + 1
        hand, rules = replace(hand, lines=None), hand.header.rules  # Its reader sees no file.
        whole, logged_as, viewer = hand, hand.id, self._viewpoint and self._viewpoint.viewer
        if self._viewpoint:
            hand = only_what_was_seen(hand, viewer)
            self.turning_on_hidden_cards += [logged_as] * turns_on_hidden_cards(whole, hand)
        viewer = viewer if viewer in hand.header.players else None
        replay = Replay(hand, viewer, self._chances if self.in_full else False, tally.purses)
        own = replay.judgement.audit  # With no label, its id follows from what is on show.
        self._evenings.add(whole, None if self._viewpoint else own)
        replay.with_audit(
            replace(self._ledger.as_paid(replace(own, hand=logged_as)), hand=own.hand)
        )
        self._disputes += replay.judgement.audit.verdict == "disputed"
        audit = (
            replay.searched if self._disputes <= MOST_DISPUTES_TO_SEARCH else replay.judgement.audit
        )
        self._by_evening[key].append(summary_of(ref, hand, replay.judgement))
        self._keys[rules] = self._keys.get(rules) or str(key_view(rules))
        self._pack(is_last=False)
        data = hand_data(ref, replay, with_leftovers(audit, tally.last), self._review)
        data.evening, data.previous, data.key = self._refs[key], ref - 1 or None, rules
        data.views = (
            viewpoints(replay)
            if self.in_full and not (self._viewpoint and self._viewpoint.viewer)
            else None
        )
        if self._viewpoint:
            data.occasion = ", ".join(
                filter(None, (data.occasion, safe(self._viewpoint.in_words())))
            )
            data.verdict = joined(Markup(data.verdict or ""), tag("p.quiet", _ONLY_WHAT_WAS_SEEN))
        self._held = hand, data

    def _pack(self, is_last: bool) -> None:
        """Adds the hand that was held back until it was known whether another follows."""
        if self._held:
            data = self._held[1]
            data.next = None if is_last else self._count
            data.evening = None if is_last and self._is_one_hand() else data.evening
            self._write(f"{',' if data.previous else ''}{json_text(data)}")

    def _write(self, text: str) -> None:
        self._pieces.append(text.encode() if self.in_full else self._packer.compress(text.encode()))

    def _is_one_hand(self) -> bool:
        return (
            self._count == len(self._refs) == 1
            and not self._has_purses_apart
            and not self._evenings.tallies()[0].result().by_counts
        )

    def data(self) -> str:
        self._pack(is_last=True)
        self._write("]")
        if self.in_full:
            hands = f'"hands":{b"".join(self._pieces).decode()}'
        else:
            hands = (
                f'"packed":"{b64encode(b"".join([*self._pieces, self._packer.flush()])).decode()}"'
            )
        return f'{{{hands},"keys":{json_text(self._keys)}}}'

    def title(self) -> str:
        if not self._refs:
            raise PrimeroError("There are no hands to put on a page.")
        first, *others = self._refs
        if not others:
            is_one = self._held and self._is_one_hand()
            own = hand_title(self._held[0].header) if self._held and is_one else None
            return ", ".join(
                filter(None, [evening_title(first) if any(first) or not own else None, own])
            )
        one_game = all(other.game == first.game for other in others)
        return (one_game and first.game) or counted(self._count, "hand")

    def _season(self) -> Season:
        shown = Ledger(self._evenings.results())
        dates = [one.evening.date for one in shown.evenings]
        is_all = len(shown.evenings) == len(self._ledger.evenings)
        since, until = (None, None) if is_all else (dates[0], dates[-1])
        names = sorted({player.name for one in shown.evenings for player in one.players})
        return Season(self._ledger, shown.evenings, names, since, until)

    def views(self) -> Iterator[Markup]:
        if self._held and self._is_one_hand():
            hand, data = self._held
            steps = steps_view(hand)
            yield tag(
                "div.view",
                panel("The result", Markup(data.verdict or "")),
                panel("The steps", steps),
            )
            return
        notes = [] if self.in_full else [_LEFT_OUT]
        if turning := len(self.turning_on_hidden_cards):
            notes.append(
                f"Hidden cards decide {counted(turning, 'hand')}. The results and the payments "
                "allow for them, though the replays cannot."
            )
        if self._disputes > MOST_DISPUTES_TO_SEARCH:
            notes.append(
                f"Only the first {MOST_DISPUTES_TO_SEARCH} disputed hands were searched for slips."
            )
        footer = joined(tag("p.quiet.wide.technical", note) for note in notes)
        if len(self._refs) > 1:
            hands, season = list(chain(*self._by_evening.values())), self._season()
            view = season_view(self._refs, hands, season)
            yield tag("div.view", view, footer, id="the-season", data_title=self.title())
            for name in dict.fromkeys(row.player for row in season.league()):
                own = tag("h2.view-title", name), player_view(name, self._refs, hands, season)
                yield tag("div.view.player", own, id=player_address(name), data_title=name)
        reckonings = defaultdict(list)
        for tally in self._evenings.tallies():
            reckonings[tally.evening_key].append(tally.reckoning(self._ledger))
        for evening_key, hands in self._by_evening.items():
            title = evening_title(evening_key)
            heading = tag("h2.view-title", title) if len(self._refs) > 1 else None
            yield tag(
                "div.view",
                heading,
                evening_view(evening_key, reckonings[evening_key], hands),
                footer,
                id=f"evening={self._refs[evening_key]}",  # So that links work with scripts off.
                data_title=title,
            )
