"""What the script needs to show a hand. It is all words and figures: no rule is left to apply."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from primero import Audit
from primero._engine import Finding
from primero._english import capitalised, coins, percent
from primero._study import Frame, Replay, Seat, cards_with_hindsight
from primero_cli._output import safe
from primero_cli._page.markup import with_breaks
from primero_cli._page.verdict_view import money_view, verdict_view
from primero_cli._views.board import draw_text, pots_text, verdict_on

Data: TypeAlias = dict[str, object]
_NAME_WIDTH = 16


def table_data(ref: int, replay: Replay, first: int = 0) -> Data:
    """Gathers the players and the steps from `first` on, with nothing of the result."""
    hand, players = replay.hand, replay.hand.header.players
    about = (
        hand.header.venue,
        f"Dealt by {hand.dealer}",
        f"Rules: {hand.header.rules}",
        hand.header.source,
    )
    return {
        "ref": ref,
        "id": safe(replay.judgement.audit.hand),
        "about": safe(" · ".join(filter(None, about))),
        "players": [
            {"name": name, "short": safe(short)}
            for name, short in zip(players, short_names(players), strict=True)
        ],
        "steps": steps_data(replay, first),
        "resultStep": None,
    }


def hand_data(ref: int, replay: Replay, audit: Audit) -> Data:
    """Gathers a hand's steps and result. `audit` is the replay's own, perhaps with mends."""
    header = replay.hand.header
    return table_data(ref, replay) | {
        "resultStep": replay.result_step,
        "winners": [header.players.index(name) for name in audit.winners or ()],
        "verdict": str(verdict_view(ref, replay.judgement, audit, header.currency)),
        "money": str(money_view(audit, header.currency)),
    }


def flags_data(findings: Iterable[Finding]) -> list[Data]:
    return [
        {"severity": one.severity, "code": one.code, "message": safe(one.message)}
        for one in findings
    ]


def viewpoints(replay: Replay) -> dict[int, list[Data]]:
    """Gives, by seat from 1, the text and cards that the player saw in place of each step's."""
    return {
        seat: [
            {
                "text": safe(with_breaks(one.text)),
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
        "text": with_breaks(frame.text),
        "comment": frame.comment or (None if frame.result else frame.prompt),
        "hint": None if frame.step else _order_of_types(replay),
        "result": frame.result,
        "draw": draw_text(frame, reviewed),
        "review": reviewed and f"Review: {verdict_on(reviewed)}",
        "pot": coins(frame.pot, replay.hand.header.currency),
        "standing": " · ".join(
            filter(None, (pots_text(frame, with_players=False), frame.standing))
        ),
    }
    step: Data = {name: safe(text) for name, text in texts.items() if text}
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
    return [cards, "folded" if seat.folded else seat.holds, f"paid {seat.paid}{purse}", seat.folded]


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


def short_names(names: Sequence[str]) -> list[str]:
    shortened = [next(filter(_fits, _shortenings(name, names)), _squeezed(name)) for name in names]
    return [
        f"{short[: _NAME_WIDTH - 2]} {seat}" if shortened.count(short) > 1 else short
        for seat, short in enumerate(shortened, 1)
    ]


def _fits(name: str) -> bool:
    return 0 < len(name) <= _NAME_WIDTH


def _shortenings(name: str, names: Sequence[str]) -> Iterator[str]:
    """Yields ever shorter forms of a name, dropping first the words it shares with another."""
    words = name.split()
    shared = {word for other in names if other != name for word in other.split()}
    own = [word for word in words if word not in shared]
    yield name
    if own:
        yield " ".join(
            word if word in own or not place else f"{word[0]}." for place, word in enumerate(words)
        )
        yield " ".join(word if word in own else f"{word[0]}." for word in words)
        yield " ".join(own)
        yield own[0] if len(own) < len(words) else f"{words[0]} {words[-1][0]}."


def _squeezed(name: str) -> str:
    return f"{name[: _NAME_WIDTH // 2]}…{name[1 - _NAME_WIDTH // 2 :]}"
