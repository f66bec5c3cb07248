"""The jobs that read a season, or make a file to download."""

from pathlib import Path

from primero._books import Books, Summary
from primero._game.english import counted
from primero._game.hands import EveningKey
from primero._pages import Data, hands_table, page, panel, player_view, season_view, tag
from primero._store import FollowedEvening, Stream, as_counted
from primero._store.duck import Filter, LogStore, backup, books_of, spellings, summaries
from primero_cli._web.screens.hands import evening_around
from primero_cli._web.server.workers import JobContext
from primero_events import PrimeroError

_MOST_HANDS_IN_A_LIST, _MOST_HANDS_ON_A_PAGE = 300, 3_000


def _chosen(context: JobContext, chosen: Filter, latest: int | None = None) -> list[Summary]:
    return summaries(context.copy(), chosen, latest) if context.log.file.exists() else []


def season(chosen: Filter, context: JobContext) -> Data:
    refs, found, books = _season(chosen, context)
    view = season_view(refs, found, books) if books.shares else tag("p.panel", "No hands match.")
    return {"html": str(view), **known(context)}


def player(name: str, context: JobContext) -> Data:
    refs, found, books = _season(Filter(), context)
    if all(one.player != name for one in books.shares):
        raise PrimeroError(f"Nobody in the log is called '{name[:100]}'.")
    return {"html": str(player_view(name, refs, found, books))}


def _season(
    chosen: Filter, context: JobContext
) -> tuple[dict[EveningKey, int], list[Summary], Books]:
    if not context.log.file.exists():
        return {}, [], Books(())
    found, books = _chosen(context, chosen), books_of(context.copy(), chosen)
    refs = {summary.evening_key: summary.ref for summary in reversed(found)}
    with LogStore(context.copy()).reading() as records:
        for key in {one.evening for one in books.shares} - set(refs):  # It has only counts.
            refs[key] = records.keys_of(key)[0]
    return refs, found, books


def known(context: JobContext) -> Data:
    """Lists the log's games and players, to choose from."""
    if not context.log.file.exists():
        return {"games": [], "players": []}
    names = spellings(context.copy())
    return {"games": sorted(names["game"]), "players": names["player"]}


def hands(chosen: Filter, context: JobContext) -> Data:
    found = _chosen(context, chosen, _MOST_HANDS_IN_A_LIST)
    heading = (
        f"The last {len(found)} hands"
        if len(found) == _MOST_HANDS_IN_A_LIST
        else counted(len(found), "hand")
    )
    return {
        "html": str(panel(heading, hands_table(found[::-1], whole_ids=True), looks="wide")),
        **known(context),
    }


def page_file(chosen: Filter, evening_ref: int | None, path: Path, context: JobContext) -> None:
    if evening_ref:
        streams = evening_around(context.store, evening_ref, None).streams
    else:
        found = _chosen(context, chosen, _MOST_HANDS_ON_A_PAGE + 1)
        if len(found) > _MOST_HANDS_ON_A_PAGE:
            raise PrimeroError(f"A page holds {_MOST_HANDS_ON_A_PAGE:,} hands. Choose fewer dates.")
        streams = _with_the_books(chosen, found, context) if found else []
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(page(as_counted(streams)))


def _with_the_books(chosen: Filter, found: list[Summary], context: JobContext) -> list[Stream]:
    """Loads whole evenings, with their counts and payments, unless only some hands are chosen."""
    if chosen.player or chosen.verdict:
        return context.copy().each_at([summary.ref for summary in found])
    books = books_of(context.copy(), chosen)
    keys = dict.fromkeys(
        [*(one.evening for one in books.shares), *(one.evening for one in books.paid)]
    )
    with LogStore(context.copy()).reading() as records:
        return [one for key in keys for one in FollowedEvening(key).catch_up(records).streams]


def backup_file(path: Path, context: JobContext) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(backup(context.copy(), lambda _: None))
