"""What the script needs to show a hand. It is all words and figures: no rule is left to apply."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from primero._game.cards import HAND_SIZE
from primero._game.engine import Finding, State
from primero._game.english import capitalised, coins, listed, percent
from primero._game.hands import evening_key_of
from primero._game.referee import Account, Audit, Judgement
from primero._game.rules import rules_in_words
from primero._game.verbs import RULINGS
from primero._pages.markup import among, with_suits
from primero._pages.titles import evening_title, hand_title, short_names
from primero._pages.verdict_view import (
    audit_view,
    finding_in_words,
    line_in_words,
    money_view,
    result_view,
)
from primero._reports.study import draw_text
from primero._reports.text import safe
from primero._study import Frame, Replay, Reviewed, Seat, SidePot, cards_with_hindsight
from primero_events import Collect, Deal, Exchange, Missed, Objection, Pass, Show

_LABELS = {
    **{ruling.kind: "The table rules" for ruling in RULINGS},
    Objection.kind: "Objection",
    Missed.kind: "A gap in the record",
}


class Flag(Struct):
    severity: str
    code: str
    message: str


class SeatData(Struct, array_like=True):
    cards: str
    holds: str | None
    money: str
    folded: bool
    paid: int


class StepData(Struct, omit_defaults=True):
    """The table after a step. A seat is None if the step leaves it unchanged."""

    text: str
    pot: str
    seats: list[SeatData | None]
    comment: str | None = None
    hint: str | None = None
    draw: str | None = None
    review: str | None = None
    standing: str | None = None
    label: str | None = None  # For a step that is no ordinary play.
    coins: int | None = None
    actor: int | None = None  # A seat, from 1.
    left: str | None = None  # The cards that were discarded.
    drawn: str | None = None  # Those that came in their place.
    pays_out: bool = False
    came: int | None = None  # How many cards were dealt, drawn or shown.
    carried: int | None = None
    pots: list[tuple[int, str]] | None = None
    turn: int | None = None
    flags: list[Flag] | None = None
    costly: bool = False
    chances: list[str] | None = None
    shares: list[float] | None = None


class PlayerData(Struct):
    name: str
    short: str


class GlimpseData(Struct):
    """What one player saw in place of a step's text and cards."""

    text: str
    cards: dict[int, tuple[str, str | None]]


class HandData(Struct, omit_defaults=True):
    """A hand to step through. One that is still being played has nothing after `result_step`."""

    ref: int
    id: str
    title: str
    occasion: str | None
    about: str
    players: list[PlayerData]
    dealer: int
    steps: list[StepData]
    result_step: int | None = field(name="resultStep")
    winners: list[int] | None = None
    verdict: str | None = None
    money: str | None = None
    result: str | None = None
    awards: list[str] | None = None  # By seat, what the audit gives that player.
    pots: list[tuple[int, str]] | None = None
    evening: int | None = None
    previous: int | None = None
    next: int | None = None
    key: str | None = None
    reviewed: bool = False
    views: dict[int, list[GlimpseData]] | None = None


def table_data(ref: int, replay: Replay, review: bool = False) -> HandData:
    """Gathers the players and the steps, with nothing of the result."""
    hand, header, players = replay.hand, replay.hand.header, replay.hand.header.players
    about = (header.venue, f"Dealt by {hand.dealer}", rules_in_words(header.rules), header.source)
    with among(players):
        steps = _steps(replay, review)
    return HandData(
        ref=ref,
        id=safe(replay.judgement.audit.hand),
        title=safe(hand_title(header)),
        occasion=safe(evening_title(key)) if any(key := evening_key_of(header)) else None,
        about=safe(" · ".join(filter(None, about))),
        players=list(map(PlayerData, players, map(safe, short_names(players)))),
        dealer=players.index(hand.dealer),
        steps=steps,
        result_step=None,
    )


def hand_data(ref: int, replay: Replay, audit: Audit, review: bool = False) -> HandData:
    """Gathers a hand's steps and result. `audit` is the replay's own, perhaps with mends."""
    header, judgement = replay.hand.header, replay.judgement
    with among(header.players):
        result = result_view(judgement)
        return replace(
            table_data(ref, replay, review),
            reviewed=review,
            result_step=replay.result_step,
            winners=[header.players.index(name) for name in audit.winners or ()],
            verdict=audit_view(audit, header.currency, result, ref, header.money),
            money=money_view(audit, header.currency, ref, header.money),
            result=result,
            awards=[_award(account, audit, judgement.state) for account in audit.players],
            pots=_pots_won(judgement),
        )


def _award(account: Account, audit: Audit, state: State) -> str:
    """Says what a player took from the pot, and what has been or is to be put right."""
    seat, is_a_winner = state.setup.seats[account.name], account.name in (audit.winners or ())
    best = "has the best hand" if is_a_winner and state.still_in()[1:] else ""
    if account.net is None or not audit.money_is_known:
        return "takes the pot" if any(one.seat == seat for one in state.collections) else best
    by_lines = sum(
        amount * ((payee == seat) - (payer == seat)) for payer, payee, amount in state.payments
    )
    took = account.net + account.paid - by_lines
    debts = audit.transfers or ()
    owed = sum(
        one.amount * ((one.payee == account.name) - (one.payer == account.name)) for one in debts
    )
    handed = by_lines + (account.owed or 0) - owed  # Payments may have closed a debt.
    if is_a_winner and not (handed or owed) and (took or not audit.pot):
        return f"wins {took}" if took else "wins an empty pot"
    to_come = ("is owed", "owes") if audit.firm else ("may be owed", "may owe")
    parts = (
        took and f"takes {took}",
        handed and f"{'was paid' if handed > 0 else 'paid back'} {abs(handed)}",
        owed and f"{to_come[owed < 0]} {abs(owed)}",
    )
    return ", ".join(part for part in parts if part) or best


def flags_data(findings: Iterable[Finding]) -> list[Flag]:
    return [Flag(one.severity, one.code, safe(finding_in_words(one))) for one in findings]


def _pots_won(judgement: Judgement) -> list[tuple[int, str]]:
    short = short_names(judgement.state.setup.players)
    pots = zip(judgement.pots, judgement.outcome or (), strict=False)
    rows = [
        (pot.amount, safe(f"to {listed(short[seat] for seat in winners) or 'nobody'}"))
        for pot, winners in pots
        if pot.contested
    ]
    return rows if rows[1:] else []


def viewpoints(replay: Replay) -> dict[int, list[GlimpseData]]:
    """Gives, by seat from 1, what the player saw of each step."""
    return {
        seat: [
            GlimpseData(
                safe(line_in_words(one.text)),
                {place: (" ".join(cards), holds) for place, (cards, holds) in one.cards.items()},
            )
            for one in replay.glimpses(name)
        ]
        for seat, name in enumerate(replay.hand.header.players, 1)
    }


def _steps(replay: Replay, review: bool) -> list[StepData]:
    steps, before, players = [], None, replay.hand.header.players
    short = dict(zip(players, short_names(players), strict=True))
    for number in range(len(replay)):
        frame = replay.frame(number, with_moves=False)
        changed: list[SeatData | None] = [
            _seat(seat) if not before or _shown(seat) != _shown(before[place]) else None
            for place, seat in enumerate(frame.players)
        ]
        reviewed = replay.decision(number) if review else None
        steps.append(_step(frame, replay, changed, reviewed, short))
        before = frame.players
    return steps


def _step(
    frame: Frame,
    replay: Replay,
    seats: list[SeatData | None],
    reviewed: Reviewed | None,
    short: Mapping[str, str],
) -> StepData:
    def shown(text: str | None) -> str | None:
        return safe(with_suits(text)) if text else None

    still_in = [seat.name for seat in frame.players if not seat.folded]
    step = StepData(
        text=safe(line_in_words(frame.text)),
        pot=safe(coins(frame.pot, replay.hand.header.currency)),
        seats=seats,
        comment=shown(frame.comment or (None if frame.result else frame.prompt)),
        hint=None if frame.step else shown(_order_of_types(replay)),
        draw=shown(draw_text(frame, reviewed)),
        review=shown(f"Review: {reviewed.reason}") if reviewed else None,
        standing=shown(frame.standing),
        carried=frame.carried or None,
        pots=[(pot.amount, safe(_played_for(pot, still_in, short))) for pot in frame.pots] or None,
        turn=replay.hand.header.players.index(frame.to_act) if frame.to_act else None,
        flags=flags_data(frame.findings) or None,
        costly=bool(reviewed and reviewed.costly),
    )
    if frame.step:
        _add_what_moved(step, replay, frame.step)
    if frame.players[0].chance is not None:
        step.chances = [_chance(seat, frame) for seat in frame.players]
        step.shares = [round(seat.chance or 0, 3) for seat in frame.players]
    return step


def _add_what_moved(step: StepData, replay: Replay, number: int) -> None:
    """Says whose step it was, which coins and cards it moved, and if it is no ordinary one."""
    event, players = replay.hand.steps[number - 1], replay.hand.header.players
    step.label, step.coins = _LABELS.get(event.kind), replay.coins_moved(number) or None
    if (player := getattr(event, "player", None)) is not None:
        step.actor = players.index(player) + 1
    if isinstance(event, Pass | Exchange) and (written := event.spelled_out()):
        step.left, step.came = " ".join(written[0][:HAND_SIZE]) or None, len(written[1]) or None
        step.drawn = " ".join(card for card in written[1] if "?" not in card) or None
    elif isinstance(event, Deal | Show):
        step.came = len(event.cards) or None
    step.pays_out = isinstance(event, Collect)


def _played_for(pot: SidePot, still_in: Sequence[str], short: Mapping[str, str]) -> str:
    out = [short[name] for name in still_in if name not in pot.players]
    if len(out) < len(pot.players) - 1:
        return f"for all but {listed(out)}" if out else "for all"
    return f"for {listed(short[name] for name in pot.players)}"


def _order_of_types(replay: Replay) -> str:
    types = " beats ".join(replay.judgement.state.setup.rules.types)
    return f"{capitalised(types)}, whatever the points. The key below says more."


def _shown(seat: Seat) -> tuple[object, ...]:
    return seat.cards, seat.inferred, seat.holds, seat.paid, seat.purse, seat.all_in, seat.folded


def purse_in_words(seat: Seat) -> str:
    if seat.all_in or seat.purse is None:
        return "all in" if seat.all_in else ""
    return f"has {seat.purse}" if seat.purse >= 0 else f"{-seat.purse} short"


def _seat(seat: Seat) -> SeatData:
    cards = " ".join(
        f"({card})" if inferred else card for card, inferred in cards_with_hindsight(seat)
    )
    purse = f", {words}" if (words := purse_in_words(seat)) else ""
    holds = "folded" if seat.folded else seat.holds
    return SeatData(cards, holds, f"paid {seat.paid}{purse}", seat.folded, seat.paid)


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
