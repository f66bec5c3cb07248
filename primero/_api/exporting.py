"""Writes hands, or a log, as text, a page, a backup or a table."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from primero._api.destination import whole_or_nothing, write_texts
from primero._books import Ledger, each_once, reckon
from primero._club import Club, Import
from primero._game.hands import Hand
from primero._notation import Anonymiser, Spooled, hand_texts
from primero._reports.tables import FORMATS
from primero._store import Progress, no_progress
from primero_events import PrimeroError

if TYPE_CHECKING:
    from primero._store.duck import Log

Format = Literal["text", "jsonl", "csv", "parquet", "html"]
ViewName = Literal[
    "actions",
    "hands",
    "seats",
    "findings",
    "transfers",
    "players",
    "events",
    "evenings",
    "results",
    "ledger",
    "league",
    "settlements",
    "balances",
    "to_pay",
    "questions",
    "states",
    "corrections",
]
_BY_SUFFIX: dict[str, Format] = {
    ".jsonl": "jsonl", ".csv": "csv", ".parquet": "parquet", ".html": "html", ".htm": "html",
}  # fmt: skip


class Export(Struct, frozen=True):
    """An export to `target`, or with None to standard output."""

    target: Path | None
    form: Format
    view: ViewName | None
    anonymous: bool
    warn: Callable[[str], None]
    progress: Progress = no_progress
    review: bool = False
    seen_by: str | None = None  # A player, or "the table".
    tell: Callable[[str], None] = lambda _: None

    def __post_init__(self) -> None:
        if self.view and self.form not in ("csv", "parquet"):
            raise PrimeroError("A view can be chosen only for the formats csv and parquet.")
        if self.review and self.form != "html":
            raise PrimeroError("A review can be put only on a web page.")
        if self.seen_by is not None and self.form not in ("text", "html"):
            raise PrimeroError("One viewpoint can be given only as text or as a web page.")

    def hands_in(self, club: Club, ids: Sequence[str]) -> Iterator[Hand]:
        """Gives these hands of a log, or all, in the order that this format needs."""
        self._refuse_damage(club)
        return club.by_evening(ids) if self.form == "html" else club.for_a_file(ids)

    def of_log(self, log: "Log", ids: Sequence[str]) -> None:
        club = Club(log)
        if self.anonymous or self.form in ("text", "html"):
            self.of_hands(self.hands_in(club, ids), club)
        elif ids:
            from primero._store.duck import scratch_log

            self._refuse_damage(club)
            with scratch_log() as copy:
                club.copy_hands(ids, copy)
                self._write_tables(copy)
        else:
            self._write_tables(log)

    def of_hands(
        self, hands: Iterable[Hand], club: Club | None = None, only_logged: bool = True
    ) -> None:
        """Exports hands. Some or, if `only_logged`, all of them may be from a `club`'s log."""
        hide: Callable[[Hand], Hand] | None = None
        viewer = None
        if self.seen_by is not None:
            from primero._study import viewer_among

            hands = Spooled(hands)
            viewer = viewer_among(self.seen_by, hands)
        if self.anonymous:
            hands = Spooled(hands)
            players = [name for hand in hands for name in hand.header.players]
            # A note may name anyone in the club.
            anonymiser = Anonymiser([*players, *(club.names_ever() if club else ())])
            hide, viewer = anonymiser.hand, viewer and anonymiser.alias(viewer)
            hands = map(hide, hands)
        if self.form == "text":
            write_texts(hand_texts(self._counted(self._as_shared(hands, viewer))), self.target)
        elif self.form == "html":
            hands = each_once(hands, self.warn)
            if club and only_logged:
                ledger = Ledger(reckon(map(hide, club.by_evening(())))) if hide else club.ledger()
            else:
                hands = Spooled(hands)
                ledger = Ledger(reckon(hands))
            self._write_a_page(hands, ledger, viewer)
        else:
            from primero._store.duck import scratch_log

            with scratch_log() as log:
                Club(log).do(Import([hands], progress=self.progress))
                self._write_tables(log)

    def _as_shared(self, hands: Iterable[Hand], viewer: str | None) -> Iterable[Hand]:
        if self.seen_by is None:
            return hands
        from primero._study import as_shared

        return as_shared(hands, viewer, self.warn)

    def _write_a_page(self, hands: Iterable[Hand], ledger: Ledger, viewer: str | None) -> None:
        from primero._pages import Viewpoint, page
        from primero._study import Secrets

        secrets = Secrets()
        shared = secrets.noting(self._counted(hands))
        viewpoint = None if self.seen_by is None else Viewpoint(viewer)
        write_texts(page(shared, ledger, self.warn, self.review, viewpoint), self.target)
        if self.seen_by is None and (held := secrets.in_words()):
            self.tell(
                f'The page holds {held}. With --as "the table" it has only what everyone saw.'
            )

    def _refuse_damage(self, club: Club) -> None:
        """Checks the log before a backup of a part, whose new hashes would hide any damage."""
        if self.form == "jsonl":
            deque(club.store.runs(), maxlen=0)

    def _counted(self, hands: Iterable[Hand]) -> Iterator[Hand]:
        for hand in hands:
            yield hand
            self.progress(1)

    def _write_tables(self, log: "Log") -> None:
        from primero._store.duck import run_query, view_query, write_parquet

        if self.form == "jsonl":
            write_texts(Club(log).backup(self.progress), self.target)
        elif self.form == "csv":
            with run_query(log, view_query(self.view or "actions"), {}) as result:
                lines = (line + "\n" for line in FORMATS["csv"](result.columns, result.rows))
                # Without the mark, Excel takes it for the local code page.
                write_texts(lines, self.target, "utf-8-sig")
        else:
            with whole_or_nothing(self.target) as file:
                write_parquet(log, self.view or "actions", file)


def format_for(target: Path | None, warn: Callable[[str], None]) -> Format:
    suffix = target.suffix.lower() if target else ""
    if suffix not in (*_BY_SUFFIX, ".primero", ".txt", ""):
        warn(f"writing the notation to {target}. --format chooses another form.")
    return _BY_SUFFIX.get(suffix, "text")
