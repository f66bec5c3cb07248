"""Practice in the app. The page keeps the sitting, and sends it with each request."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

import primero
from primero._club import USUAL_RULES, Practice, Sitting, live_stream
from primero._club.session import Ask, Button, buttons_of
from primero._game.engine import Move
from primero._game.english import capitalised
from primero._game.hands import judge_hand
from primero._pages import HandData, hand_data, key_view, result_view, viewpoints, with_suits
from primero._reports.lessons import comment_on_the_last_step, lessons, score_in_words
from primero._reports.text import json_text, safe
from primero._study import Replay, Strength
from primero_cli._web.desk import Desk, Nothing, Ref
from primero_cli._web.screens.rules import RulesForm, RulesWanted, rules_form
from primero_cli._web.screens.seats import TableData, table_as_it_stands
from primero_events import Bid, CallShowdown, Exchange, Pass, PrimeroError
from primero_events._steps import Draw


class PracticeBegun(Struct):
    rivals: int
    rules: str
    strength: Strength
    seed: int


class PracticeWanted(Struct):
    """What to do next in a `sitting`.

    A logged hand's `ref` is 0 for the sample. `taught` has the topics that need no lesson.
    """

    do: Literal[
        "show",
        "begin",
        "computer",
        "line",
        "let go",
        "hint",
        "next hand",
        "try again",
        "try a logged hand",
    ]
    sitting: str | None = None
    begin: PracticeBegun | None = None
    line: Annotated[str, Meta(max_length=200)] = ""
    ref: Ref = 0
    step: int = 0
    taught: list[str] = []


class Changing(Struct):
    """An offer to change from `least` to `most` cards. Their names are added to this `line`."""

    line: str
    least: int
    most: int
    hint: str


class PracticeScreen(Struct):
    """The practice table as its player sees it. `picked` has the cards that a hint would change."""

    sitting: str
    waits_for: Literal["you", "computer", "nobody"]
    table: TableData
    cards: list[str]
    holds: str | None
    comment: str
    lessons: dict[str, str]
    score: str
    buttons: list[Button]
    changing: Changing | None = None
    may_let_go: bool = False
    hint: str | None = None
    picked: list[str] = []
    result: str | None = None


class PracticeEnded(Struct):
    sitting: str
    review: bool = False


class PracticeReplay(Struct):
    """A finished practice hand: as a replay, as `text`, and with the player's `own` steps."""

    hand: HandData
    text: str
    own: list[int]


def usual_rules(desk: Desk, _: Nothing) -> RulesForm:
    """Gives the rules with which the form for a new practice is filled in."""
    return rules_form(desk, RulesWanted(USUAL_RULES))


def _resumed(sitting: str | None) -> Practice:
    try:
        practice = Practice(msgspec.json.decode(sitting or "", type=Sitting))
        practice.check_the_cards()
    except (msgspec.DecodeError, StopIteration, PrimeroError):
        raise PrimeroError("This practice cannot go on. Begin a new one.") from None
    return practice


def _carried_out(desk: Desk, wanted: PracticeWanted) -> Practice:
    if begin := wanted.begin:
        return Practice.begin(begin.rivals, begin.rules, begin.strength, begin.seed)
    if wanted.do == "try a logged hand":
        hand = live_stream(desk.club.store, wanted.ref).hand if wanted.ref else primero.sample()
        set_aside = None
        with suppress(PrimeroError):  # There may be no practice to go back to.
            set_aside = _resumed(wanted.sitting).sitting
        return Practice.trying_again(hand, wanted.step, set_aside)
    practice = _resumed(wanted.sitting)
    match wanted.do:
        case "computer":
            return practice.after_the_computers_turn()
        case "line":
            return practice.playing(wanted.line)
        case "let go":
            return practice.letting_go()
        case "next hand":
            return practice.next_hand()
        case "try again":
            return practice.again_from(wanted.step)
    return practice


def practise(desk: Desk, wanted: PracticeWanted) -> PracticeScreen:
    practice = _carried_out(desk, wanted)
    turn, held = practice.turn, practice.strength_held
    own = turn.moves.values() if turn and practice.is_yours else ()
    screen = PracticeScreen(
        sitting=json_text(practice.sitting),
        waits_for="you" if own else "computer" if turn else "nobody",
        table=_table(practice),
        cards=practice.cards,
        holds=practice.state.setup.ranking.name(held) if held else None,
        comment=safe(with_suits(comment_on_the_last_step(practice))),
        lessons=lessons(practice, wanted.taught),
        score=safe(score_in_words(practice)),
        buttons=[button for move in own for button in _buttons(practice, move)],
        changing=next(filter(None, (_changing(practice, move) for move in own)), None),
        may_let_go=bool(own and turn and turn.optional),
        result=None if turn else result_view(judge_hand(practice.hand)),
    )
    if wanted.do == "hint":
        step, reason = practice.hint()
        screen.hint = with_suits(reason)
        screen.picked = list(step.discards or ()) if isinstance(step, Draw) else []
    return screen


def _table(practice: Practice) -> TableData:
    table, turn = table_as_it_stands(0, practice.table()), practice.turn
    for place, seat in enumerate(table.seats):
        seat.to_act = turn is not None and turn.seat == place
        held = practice.sitting.dealer.held[place]
        seat.cards = (held if turn is None else seat.cards[: len(held)]) or seat.cards
        if place == practice.seat:  # While they are in play, the cards are shown apart.
            seat.short = "You"
            seat.cards, seat.holds = ([], None) if turn else (seat.cards, seat.holds)
    table.lines = [line for line in table.lines if " is dealt " not in line]
    return table


def _changing(practice: Practice, move: Move) -> Changing | None:
    if move.kind not in (Pass.kind, Exchange.kind) or not move.most:
        return None
    hint = next(buttons_of(move, practice.state, None, named=False)).hint
    line = "passes, discards" if move.kind == Pass.kind else "discards"
    return Changing(line, least=max(1, move.least), most=move.most, hint=hint)


def _buttons(practice: Practice, move: Move) -> Iterator[Button]:
    """Yields the scorer's buttons for a move, less what these cards do not allow."""
    ranking, held = practice.state.setup.ranking, practice.strength_held
    if move.kind in (Pass.kind, Exchange.kind):  # The player taps the cards themselves.
        if not move.least:
            yield Button("Keep all four", "exchanges 0")
        return
    if move.kind == CallShowdown.kind and ranking.type_and_points(held)[0] == "numerus":
        return
    for button in buttons_of(move, practice.state, None, named=False):
        asks = tuple(_narrowed(ask, practice) for ask in button.asks)
        if move.kind != Bid.kind or all(ask.types for ask in asks if ask.kind == "claim"):
            yield replace(button, label=_as_an_order(button.label), asks=asks, main=False)


def _as_an_order(label: str) -> str:
    """Turns a scorer's "Stakes 5" or "Is forced to stake 5" into a player's "Stake 5"."""
    return capitalised(re.sub(r"^(?:Is forced to )?(\w+?)s?\b", r"\1", label))


def _narrowed(ask: Ask, practice: Practice) -> Ask:
    """Leaves out going all in, and any claim that the player's cards do not bear out."""
    ranking, held = practice.state.setup.ranking, practice.strength_held
    if ask.kind != "claim" or practice.state.setup.rules.overstating == "allow":
        return replace(ask, instead=())
    own_type, points = ranking.type_and_points(held)
    types = {
        str(name): (ask.types[name][0], points if name == own_type else ask.types[name][1])
        for name in ranking.in_play[: ranking.in_play.index(own_type) + 1]
        if name in ask.types and (name != own_type or ask.types[name][0] <= points)
    }
    examples = {name: (what, "") for name, (what, _) in ask.examples.items()}  # Not your cards.
    return replace(
        ask, types=types, examples=examples, title=f"on what? You hold {ranking.name(held)}."
    )


def practice_replay(_: Desk, ended: PracticeEnded) -> PracticeReplay:
    practice = _resumed(ended.sitting)
    if practice.turn:
        raise PrimeroError("This hand is not over yet.")
    hand, replay = practice.hand, Replay(practice.hand)
    data = hand_data(0, replay, replay.judgement.audit, ended.review)
    data.key, data.views = key_view(hand.header.rules), viewpoints(replay)
    players = (getattr(step, "player", None) for step in hand.steps)
    own = [number for number, name in enumerate(players, 1) if name == practice.sitting.player]
    return PracticeReplay(data, practice.sitting.hand, own)
