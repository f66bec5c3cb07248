"""The season, a player's part in it, the list of hands, and the files to download."""

from msgspec import Struct

from primero._books import Filter, Season, Summary
from primero._club import season_in, summaries_in
from primero._game.english import counted
from primero._game.hands import EveningKey
from primero._game.syntax import read_date
from primero._pages import (
    Markup,
    evening_title,
    hands_table,
    page,
    panel,
    player_view,
    season_view,
    tag,
)
from primero._store import FollowedEvening, Records, Stream, as_counted
from primero_cli._web.desk import Desk, Download, Nothing, Ref, View
from primero_cli._web.screens.hands import evening_around
from primero_events import PrimeroError

_MOST_HANDS_IN_A_LIST, _MOST_HANDS_ON_A_PAGE = 300, 3_000


class Choice(Struct):
    """The hands that a form has chosen."""

    game: str | None = None
    player: str | None = None
    since: str | None = None
    until: str | None = None
    verdict: str | None = None

    def as_filter(self) -> Filter:
        since, until = (
            read_date(day.strip(), 0) if day else None for day in (self.since, self.until)
        )
        return Filter(self.game, self.player, since, until, verdict=self.verdict)


class PageWanted(Choice):
    evening: Ref = 0  # Any hand of one evening, in place of a choice.


class PlayerWanted(Choice):
    name: str = ""


class Known(Struct):
    """The log's games and players, to choose from."""

    games: list[str]
    players: list[str]


class ChosenView(Known):
    html: str


def known(desk: Desk, _: Nothing) -> Known:
    return Known(desk.club.names("game"), desk.club.names("player"))


def _beside_the_choices(desk: Desk, view: Markup) -> ChosenView:
    return ChosenView(desk.club.names("game"), desk.club.names("player"), view)


def _season(desk: Desk, chosen: Filter) -> tuple[dict[EveningKey, int], list[Summary], Season]:
    with desk.reader().store.reading() as records:
        ledger = records.ledger()
        hands = summaries_in(records, ledger, chosen)
        part = Season.chosen(ledger, chosen, lambda: hands)
        refs = {hand.evening_key: hand.ref for hand in reversed(hands)}
        for key in {one.evening for one in part.evenings} - set(refs):  # It has only counts.
            refs[key] = records.keys_of(key)[0]
    return refs, hands, part


def season(desk: Desk, choice: Choice) -> ChosenView:
    refs, hands, part = _season(desk, choice.as_filter())
    view = season_view(refs, hands, part) if part.evenings else tag("p.panel", "No hands match.")
    return _beside_the_choices(desk, view)


def player(desk: Desk, wanted: PlayerWanted) -> View:
    refs, hands, part = _season(desk, wanted.as_filter())
    if wanted.name not in part.ledger.players():
        raise PrimeroError(f"Nobody in the log is called '{wanted.name[:100]}'.")
    return View(player_view(wanted.name, refs, hands, part))


def hand_list(desk: Desk, choice: Choice) -> ChosenView:
    hands = desk.reader().summaries(choice.as_filter(), _MOST_HANDS_IN_A_LIST)
    is_cut = len(hands) == _MOST_HANDS_IN_A_LIST
    heading = f"The last {len(hands)} hands" if is_cut else counted(len(hands), "hand")
    return _beside_the_choices(
        desk, panel(heading, hands_table(hands[::-1], whole_ids=True), looks="wide")
    )


def page_file(desk: Desk, wanted: PageWanted) -> Download:
    club, name = desk.reader(), "primero"
    if wanted.evening:
        evening = evening_around(club.store, wanted.evening, None)
        name, streams = evening_title(evening.evening_key), evening.streams
    else:
        with club.store.reading() as records:
            streams = _for_a_page(records, wanted.as_filter())
    return Download(f"{name}.html", page(as_counted(streams), club.ledger()))


def _for_a_page(records: Records, chosen: Filter) -> list[Stream]:
    """Loads whole evenings, with their counts, unless only some hands are chosen."""
    hands = summaries_in(records, records.ledger(), chosen, _MOST_HANDS_ON_A_PAGE + 1)
    if len(hands) > _MOST_HANDS_ON_A_PAGE:
        raise PrimeroError(f"A page holds {_MOST_HANDS_ON_A_PAGE:,} hands. Choose fewer dates.")
    if chosen.player or chosen.verdict or not hands:
        return records.load([hand.ref for hand in hands])
    keys = dict.fromkeys(one.evening for one in season_in(records, chosen).evenings)
    return [one for key in keys for one in FollowedEvening(key).catch_up(records).streams]


def backup_file(desk: Desk, _: Nothing) -> Download:
    if not desk.reader().store.size():
        raise PrimeroError("There is nothing to back up yet.")
    return desk.backup()
