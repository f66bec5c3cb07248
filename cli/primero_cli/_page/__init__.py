"""One self-contained web page for a hand or an evening. The script only shows what is here."""

import html
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import chain, islice

from primero import Hand, PrimeroError
from primero._english import counted, percent
from primero._evening import Evenings, Tally, payments_by_currency
from primero._referee import result
from primero._study import Frame, Replay, cards_with_hindsight
from primero_cli._output import json_text, plain, safe, warn
from primero_cli._views.audit_report import coins, payment
from primero_cli._views.board import draw_text, pots_text
from primero_cli._views.reckoning import settling_lines

_MOST_HANDS_WITH_ODDS = 100


def page(hands: Iterable[Hand]) -> Iterator[str]:
    rest = iter(hands)
    first = list(islice(rest, _MOST_HANDS_WITH_ODDS + 1))
    if not first:
        raise PrimeroError("There are no hands to put on a page.")
    odds = len(first) <= _MOST_HANDS_WITH_ODDS
    if not odds:
        warn(f"a page of more than {_MOST_HANDS_WITH_ODDS} hands leaves out the odds.")
    folder = files(__name__)
    template, style, script = (
        folder.joinpath(f"page.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", "js")
    )
    top, bottom = (
        template.replace("/*STYLE*/", style).replace("/*SCRIPT*/", script).split("/*DATA*/")
    )
    yield top.replace("/*TITLE*/", html.escape(safe(_title(first)))) + '{"hands":['
    evenings = Evenings()
    for number, hand in enumerate(chain(first, rest)):
        replay = Replay(hand, odds=odds, purses=evenings.before(hand).purses)
        evenings.add(hand)
        yield ("," if number else "") + _as_data(_hand(replay))
    evening = _totals(evenings.tallies())
    yield f'],"evening":{_as_data(evening)}}}{bottom}'


def _totals(evenings: list[Tally]) -> dict[str, object]:
    standings = [(one, tally.currency) for tally in evenings for one in tally.standings()]
    nets = Counter[tuple[str, str | None]]()
    for one, currency in standings:
        nets[one.name, currency] += one.net
    balance = sorted(nets.items(), key=lambda item: (item[0][1] or "", -item[1]))
    squaring = payments_by_currency((one.name, coin, one.result) for one, coin in standings)
    debts = payments_by_currency((one.name, coin, one.owed) for one, coin in standings)
    settling = settling_lines(
        [payment(one, one.currency) for one in squaring],
        [payment(one, one.currency) for one in debts],
        sum(len(tally.left_out) for tally in evenings),
    )
    return {
        "balance": [[name, f"{net:+} {coin or ''}".strip()] for (name, coin), net in balance],
        "payments": [plain(line).strip() for line in settling],
    }


def _as_data(value: object) -> str:
    """With no `<`, nothing in a name or a note can end the script element."""
    return json_text(value).replace("<", "\\u003c")


def _title(hands: list[Hand]) -> str:
    if len(hands) == 1:
        return hands[0].id
    games, dates = {hand.header.game for hand in hands}, {hand.header.date for hand in hands}
    shared = [
        str(value) for values in (games, dates) if len(values) == 1 for value in values if value
    ]
    return ", ".join(shared) or counted(len(hands), "hand")


def _hand(replay: Replay) -> dict[str, object]:
    audit, header = replay.judgement.audit, replay.hand.header
    about = (
        header.venue,
        f"Dealt by {replay.hand.dealer}",
        f"Rules: {header.rules}",
        header.source,
    )
    return {
        "id": audit.hand,
        "about": " · ".join(filter(None, about)),
        "verdict": audit.verdict,
        "result": result(replay.judgement),
        "ledger": audit.players,
        "findings": audit.findings,
        "payments": [payment(t, header.currency) for t in audit.transfers or ()],
        "steps": [_step(frame, header.currency) for frame in replay],
    }


def _step(frame: Frame, currency: str | None) -> dict[str, object]:
    return {
        "text": frame.text,
        "comment": " ".join(filter(None, (frame.comment, frame.result))),
        "draw": draw_text(frame),
        "pot": coins(frame.pot, currency),
        "standing": "; ".join(filter(None, (pots_text(frame), frame.standing))),
        "estimated": frame.estimated,
        "seats": [
            {
                "cards": cards_with_hindsight(seat),
                "holds": "folded" if seat.folded else seat.holds,
                "paid": seat.paid,
                "purse": seat.purse,
                "allIn": seat.all_in,
                "folded": seat.folded,
                "turn": seat.name == frame.to_act,
                "chance": seat.chance,
                "percent": None
                if seat.chance is None
                else ("≈" if frame.estimated else "") + percent(seat.chance),
            }
            for seat in frame.players
        ],
    }
