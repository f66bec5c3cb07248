"""The first screen, and the list of evenings."""

import datetime
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from primero._books import Filter, Ledger, Placing, Season
from primero._game.english import coins, counted, listed
from primero._pages import evening_title
from primero._reports.audits import payment
from primero._reports.text import safe
from primero._store import Records
from primero_cli._web.desk import Desk, Nothing

_FEW, _MOST_EVENINGS = 3, 400


class EveningListed(Struct):
    title: str
    about: str
    ref: int
    only_here: bool


class Evenings(Struct):
    """Evenings, the newest first. `only_here` counts in words what has no other copy, if any."""

    evenings: list[EveningListed]
    only_here: str | None


class Leader(Struct):
    place: int
    name: str
    result: str


class Home(Evenings):
    period: str
    leaders: list[Leader]
    to_pay: list[str]
    more_to_pay: int
    questions: int  # With the evenings that do not say how they were played.


def _newest_first(records: Records, ledger: Ledger, unsent: set[int]) -> Iterator[EveningListed]:
    keys = records.evenings_with(records.all_keys(with_voided=True))
    for key, evening in {one.evening: one for one in reversed(ledger.evenings)}.items():
        if evening.players and key in keys:
            winners, best = evening.winners()
            won = f"{listed(winners)} {coins(best, evening.currency, '+')}" if winners else ""
            about = " · ".join(filter(None, (counted(len(evening.players), "player"), won)))
            is_unsent = not unsent.isdisjoint(keys[key])
            yield EveningListed(safe(evening_title(key)), safe(about), keys[key][0], is_unsent)


def _unsent_in_words(records: Records, keys: set[int]) -> str | None:
    unsent = records.listed(keys) if keys else []
    played = {record.evening for record in unsent if record.kind != "payments"}
    payments = sum(record.kind == "payments" for record in unsent)
    parts = [
        counted(number, what)
        for number, what in ((len(played), "evening"), (payments, "payment"))
        if number
    ]
    return listed(parts) or None


def _last_evenings(desk: Desk, records: Records, ledger: Ledger, most: int) -> Evenings:
    unsent = desk.only_here()
    latest = list(islice(_newest_first(records, ledger, unsent), most))
    return Evenings(latest, _unsent_in_words(records, unsent))


def _leader(row: Placing) -> Leader:
    result = coins(row.result, row.currency, "+" if row.result else "")
    return Leader(row.place, safe(row.player), safe(result))


def evenings(desk: Desk, _: Nothing) -> Evenings:
    with desk.club.store.reading() as records:
        return _last_evenings(desk, records, records.ledger(), _MOST_EVENINGS)


def home(desk: Desk, _: Nothing) -> Home:
    with desk.club.store.reading() as records:
        ledger = records.ledger()
        latest = _last_evenings(desk, records, ledger, _FEW)
    whole, year = Season.whole(ledger), datetime.date.today().year
    this_year = Season.chosen(ledger, Filter(since=datetime.date(year, 1, 1)), list).league()
    league = this_year or whole.league()
    coin = next((one.currency for one in reversed(ledger.evenings) if one.players), None)
    rows = [row for row in league if row.currency == coin] or league
    to_pay = [safe(payment(debt, debt.currency)) for debt in whole.to_pay()]
    return Home(
        evenings=latest.evenings,
        only_here=latest.only_here,
        period=f"in {year}" if this_year else "over all years",
        leaders=[_leader(row) for row in rows[:_FEW]],
        to_pay=to_pay[:_FEW],
        more_to_pay=len(to_pay[_FEW:]),
        questions=len(whole.questions()) + len(whole.undeclared()),
    )
