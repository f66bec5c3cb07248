"""What the script needs to show a hand. It is all words and figures: no rule is left to apply."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from primero._game.cards import HAND_SIZE
from primero._game.engine import Finding
from primero._game.english import capitalised, coins, listed, percent
from primero._game.hands import evening_key_of
from primero._game.referee import Audit, Judgement
from primero._pages.markup import among, with_suits
from primero._pages.titles import evening_title, hand_title, short_names
from primero._pages.verdict_view import (
    finding_in_words,
    line_in_words,
    money_view,
    result_view,
    verdict_view,
)
from primero._reports.study import draw_text, verdict_on
from primero._reports.text import safe
from primero._study import Frame, Replay, Seat, SidePot, cards_with_hindsight
from primero_events import Award, DeadHand, Deal, Exchange, Missed, Objection, Pass, Ruling, Show

Data: TypeAlias = dict[str, object]
_LABELS = {
    Ruling.kind: "The table rules",
    Objection.kind: "Objection",
    Award.kind: "The table rules",
    DeadHand.kind: "The table rules",
    Missed.kind: "A gap in the record",
}


def table_data(ref: int, replay: Replay, first: int = 0) -> Data:
    """Gathers the players and the steps from `first` on, with nothing of the result."""
    hand, header, players = replay.hand, replay.hand.header, replay.hand.header.players
    rules = "the usual rules" if header.rules == "default" else f"rules: {header.rules}"
    about = (header.venue, f"Dealt by {hand.dealer}", rules, header.source)
    with among(players):
        steps = steps_data(replay, first)
    return {
        "ref": ref,
        "id": safe(replay.judgement.audit.hand),
        "about": safe(" · ".join(filter(None, about))),
        "players": [
            {"name": name, "short": safe(short)}
            for name, short in zip(players, short_names(players), strict=True)
        ],
        "steps": steps,
        "resultStep": None,
        "title": safe(hand_title(header)),
        "occasion": safe(evening_title(key)) if any(key := evening_key_of(header)) else None,
        "dealer": players.index(hand.dealer),
    }


def hand_data(ref: int, replay: Replay, audit: Audit) -> Data:
    """Gathers a hand's steps and result. `audit` is the replay's own, perhaps with mends."""
    header, judgement = replay.hand.header, replay.judgement
    with among(header.players):
        return table_data(ref, replay) | {
            "resultStep": replay.result_step,
            "winners": [header.players.index(name) for name in audit.winners or ()],
            "verdict": str(verdict_view(ref, judgement, audit, header.currency)),
            "money": str(money_view(audit, header.currency)),
            "result": str(result_view(judgement)),
            "shares": [one.entitled for one in audit.players],
            "pots": _pots_won(judgement),
        }


def flags_data(findings: Iterable[Finding]) -> list[Data]:
    return [
        {"severity": one.severity, "code": one.code, "message": safe(finding_in_words(one))}
        for one in findings
    ]


def _pots_won(judgement: Judgement) -> list[tuple[int, str]]:
    pots = zip(judgement.pots, judgement.outcome or (), strict=False)
    rows = [
        (pot.amount, safe(f"to {listed(map(judgement.state.name, winners)) or 'nobody'}"))
        for pot, winners in pots
        if pot.contested
    ]
    return rows if rows[1:] else []


def viewpoints(replay: Replay) -> dict[int, list[Data]]:
    """Gives, by seat from 1, the text and cards that the player saw in place of each step's."""
    return {
        seat: [
            {
                "text": safe(line_in_words(one.text)),
                "cards": {
                    place: [" ".join(cards), holds] for place, (cards, holds) in one.cards.items()
                },
            }
            for one in replay.glimpses(name)
        ]
        for seat, name in enumerate(replay.hand.header.players, 1)
    }


def steps_data(replay: Replay, first: int = 0) -> list[Data]:
    """Gathers the steps from `first` on. A seat is None if the step leaves it unchanged."""
    steps, before = [], None
    for number in range(first, len(replay)):
        frame = replay.frame(number, with_moves=False)
        changed = [
            _seat(seat) if not before or _shown(seat) != _shown(before[place]) else None
            for place, seat in enumerate(frame.players)
        ]
        steps.append(_step(frame, replay) | {"seats": changed})
        before = frame.players
    return steps


def _step(frame: Frame, replay: Replay) -> Data:
    reviewed, names = replay.decision(frame.step), [seat.name for seat in frame.players]
    texts = {
        "comment": frame.comment or (None if frame.result else frame.prompt),
        "hint": None if frame.step else _order_of_types(replay),
        "draw": draw_text(frame, reviewed),
        "review": reviewed and f"Review: {verdict_on(reviewed)}",
        "standing": frame.standing,
    }
    step: Data = {name: safe(with_suits(text)) for name, text in texts.items() if text}
    step |= {
        "text": safe(line_in_words(frame.text)),
        "pot": safe(coins(frame.pot, replay.hand.header.currency)),
        **(_what_moved(replay, frame.step) if frame.step else {}),
    }
    if frame.carried:
        step["carried"] = frame.carried
    if frame.pots:
        still_in = [seat.name for seat in frame.players if not seat.folded]
        step["pots"] = [(pot.amount, safe(_played_for(pot, still_in, names))) for pot in frame.pots]
    if frame.to_act:
        step["turn"] = names.index(frame.to_act)
    if frame.findings:
        step["flags"] = flags_data(frame.findings)
    if reviewed and reviewed.costly:
        step["costly"] = True
    if frame.players[0].chance is not None:
        step["chances"] = [_chance(seat, frame) for seat in frame.players]
        step["shares"] = [round(seat.chance or 0, 3) for seat in frame.players]
    return step


def _what_moved(replay: Replay, number: int) -> Data:
    """Says whose step it was, which coins and cards it moved, and if it is no ordinary one."""
    event, players = replay.hand.steps[number - 1], replay.hand.header.players
    moved: Data = {"label": _LABELS.get(event.kind), "coins": replay.coins_moved(number)}
    if (player := getattr(event, "player", None)) is not None:
        moved["actor"] = players.index(player) + 1
    if isinstance(event, Pass | Exchange) and (written := event.spelled_out()):
        moved |= {"left": " ".join(written[0][:HAND_SIZE]), "came": len(written[1])}
    elif isinstance(event, Deal | Show):
        moved["came"] = len(event.cards)
    return {name: value for name, value in moved.items() if value}


def _played_for(pot: SidePot, still_in: Sequence[str], names: Sequence[str]) -> str:
    short = dict(zip(names, short_names(names), strict=True))
    out = [short[name] for name in still_in if name not in pot.players]
    if len(out) < len(pot.players) - 1:
        return f"for all but {listed(out)}" if out else "for all"
    return f"for {listed(short[name] for name in pot.players)}"


def _order_of_types(replay: Replay) -> str:
    types = " beats ".join(replay.judgement.state.setup.rules.types)
    return f"{capitalised(types)}, whatever the points. The key below says more."


def _shown(seat: Seat) -> tuple[object, ...]:
    return seat.cards, seat.inferred, seat.holds, seat.paid, seat.purse, seat.all_in, seat.folded


def _seat(seat: Seat) -> list[object]:
    cards = " ".join(
        f"({card})" if inferred else card for card, inferred in cards_with_hindsight(seat)
    )
    purse = ", all in" if seat.all_in else "" if seat.purse is None else f", has {seat.purse}"
    return [
        cards,
        "folded" if seat.folded else seat.holds,
        f"paid {seat.paid}{purse}",
        seat.folded,
        seat.paid,
    ]


def _chance(seat: Seat, frame: Frame) -> str:
    """Writes a player's chance for the main pot, then for the side pot where it is highest."""
    if seat.folded or seat.chance is None:
        return ""
    main = ("≈" if frame.estimated else "") + percent(seat.chance)
    sides = [
        pot.chances[pot.players.index(seat.name)]
        for pot in frame.pots[1:]
        if pot.chances and seat.name in pot.players
    ]
    return f"{main}\nside {percent(max(sides))}" if sides else main
