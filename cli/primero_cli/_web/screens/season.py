"""The season, a player's part in it, the list of hands, and the files to download."""

from msgspec import Struct

from primero._books import Filter, Season, Summary
from primero._club import Club, live_stream, season_in, summaries_in
from primero._game.english import counted
from primero._game.hands import EveningKey, Hand
from primero._game.syntax import read_date
from primero._notation import hand_texts
from primero._pages import (
    Markup,
    Viewpoint,
    evening_title,
    hand_title,
    hands_table,
    page,
    panel,
    player_view,
    season_view,
    tag,
)
from primero._store import FollowedEvening, Records, Stream, as_counted
from primero._study import Secrets, only_what_was_seen, turns_on_hidden_cards, viewer_among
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
    hand: Ref = 0  # Or just one hand.
    seen_by: str | None = None  # A player, or "the table".
    as_text: bool = False


class PageContents(Struct):
    """What a page would give away. `secrets` names anything beyond what everyone saw."""

    secrets: str
    players: list[str]
    decide_a_verdict: bool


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


def _to_share(club: Club, wanted: PageWanted) -> tuple[str, list[Hand]]:
    if wanted.hand:
        hand = live_stream(club.store, wanted.hand).hand
        return hand_title(hand.header), [hand]
    if wanted.evening:
        evening = evening_around(club.store, wanted.evening, None)
        return evening_title(evening.evening_key), list(as_counted(evening.streams))
    with club.store.reading() as records:
        return "primero", list(as_counted(_for_a_page(records, wanted.as_filter())))


def page_contents(desk: Desk, wanted: PageWanted) -> PageContents:
    secrets = Secrets()
    hands = list(secrets.noting(_to_share(desk.reader(), wanted)[1]))
    players = {name for hand in hands for name in hand.header.players}
    matter = any(turns_on_hidden_cards(hand, only_what_was_seen(hand, None)) for hand in hands)
    return PageContents(secrets.in_words(), sorted(players), matter)


def page_file(desk: Desk, wanted: PageWanted) -> Download:
    club = desk.reader()
    name, hands = _to_share(club, wanted)
    viewpoint = Viewpoint(viewer_among(wanted.seen_by, hands)) if wanted.seen_by else None
    name += f", {viewpoint.in_words()}" if viewpoint else ""
    if not wanted.as_text:
        return Download(f"{name}.html", page(hands, club.ledger(), viewpoint=viewpoint))
    seen = (only_what_was_seen(hand, viewpoint.viewer) if viewpoint else hand for hand in hands)
    return Download(f"{name}.txt", hand_texts(seen))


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
