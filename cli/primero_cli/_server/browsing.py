"""The jobs that read a season, or make a file to download."""

from pathlib import Path

from primero._english import counted
from primero._evening import Books, Summary
from primero._history import Filter, LogStore, backup, books_of, summaries
from primero_cli._page import Data, hands_table, page, panel, season_view, tag
from primero_cli._screens import evening_around
from primero_cli._server.workers import JobContext
from primero_events import PrimeroError

_MOST_HANDS_IN_A_LIST, _MOST_HANDS_ON_A_PAGE = 300, 3_000


def _chosen(context: JobContext, chosen: Filter, latest: int | None = None) -> list[Summary]:
    return summaries(context.copy(), chosen, latest) if context.log.file.exists() else []


def season(chosen: Filter, context: JobContext) -> Data:
    found = _chosen(context, chosen)
    books = books_of(context.copy(), chosen) if context.log.file.exists() else Books(())
    if not books.shares:
        return {"html": str(tag("p.panel", "No hands match."))}
    refs = {summary.evening_key: summary.ref for summary in reversed(found)}
    with LogStore(context.copy()).reading() as records:
        for key in {one.evening for one in books.shares} - set(refs):  # It has only counts.
            live = [one.key for one in records.load(records.keys_of(key)) if not one.voided]
            refs[key] = live[0]
    return {"html": str(season_view(refs, found, books))}


def hands(chosen: Filter, context: JobContext) -> Data:
    found = _chosen(context, chosen, _MOST_HANDS_IN_A_LIST)
    heading = (
        f"The last {len(found)} hands"
        if len(found) == _MOST_HANDS_IN_A_LIST
        else counted(len(found), "hand")
    )
    return {"html": str(panel(heading, hands_table(found[::-1], whole_ids=True), looks="wide"))}


def page_file(chosen: Filter, evening_ref: int | None, path: Path, context: JobContext) -> None:
    if evening_ref:
        streams = evening_around(context.store, evening_ref, None).live()
    else:
        found = _chosen(context, chosen, _MOST_HANDS_ON_A_PAGE + 1)
        if len(found) > _MOST_HANDS_ON_A_PAGE:
            raise PrimeroError(
                f"Choose at most {_MOST_HANDS_ON_A_PAGE:,} hands, or use `primero export`."
            )
        streams = context.copy().each_at([summary.ref for summary in found]) if found else []
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(page(stream.hand for stream in streams))


def backup_file(path: Path, context: JobContext) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(backup(context.copy(), lambda _: None))
