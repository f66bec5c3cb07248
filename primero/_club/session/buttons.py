"""The moves on offer as buttons: each is the start of a line, and the questions that finish it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import fields as struct_fields
from msgspec.structs import replace

from primero._club.session.edits import all_in, coins_left
from primero._club.session.notices import Table
from primero._game.cards import HAND_SIZE, Ranking
from primero._game.engine import Move, Pot, State
from primero._game.english import capitalised, counted, listed
from primero._game.forms import REMARKS, form_of
from primero._game.hands import Hand, has_play, next_state
from primero._game.knowledge import best_points
from primero._game.referee import Judgement, moves
from primero._game.rules import TYPES
from primero._game.syntax import UnreadableError
from primero._game.verbs import RULINGS, Coins, PlayerVerb, Steps, Verb, winners_as_shown
from primero._notation import read_typed_line
from primero_events import (
    Bet,
    Bid,
    BuyIn,
    Check,
    Collect,
    Count,
    Exchange,
    ForcedCall,
    ForcedStake,
    Knock,
    Pass,
    Prove,
    PurseCount,
    Raise,
    Show,
    Stake,
    Statement,
)
from primero_events._steps import MAX_POINTS

_USUAL_AMOUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50)
_MOST_WINNERS_AS_BUTTONS = 4
_USUAL_BUY_INS = (10, 20, 25, 30, 40, 50, 100, 200)


class Ask(Struct, frozen=True):
    """A question that a button asks. Its answer joins the line between `before` and `after`."""

    kind: Literal["amount", "claim", "cards", "choice", "text"]
    title: str
    before: str = ""
    after: str = ""
    optional: bool = False
    choices: tuple[int | str, ...] = ()
    all_in: bool = False
    types: dict[str, tuple[int, int]] = {}  # With the points that each may have.
    needs_points: bool = False
    count: int = HAND_SIZE
    given: int | None = None  # The amount by the lines so far.
    without: str = "Leave out"  # The words for giving no answer.
    ranks: str = ""  # Those of the pack.
    instead: "tuple[Button, ...]" = ()  # Other ways to go on, shown beside the answers.
    examples: dict[str, tuple[str, str]] = {}  # By type: what makes it, and four cards that do.


class Button(Struct, frozen=True):
    label: str
    line: str
    asks: tuple[Ask, ...] = ()
    main: bool = False
    hint: str = ""  # What it means.


_MATCHING = ("stake", "call")
# `any_line` offers the verbs in this order, so the commonest come first.
_HINTS = {
    "fold": "gives up the hand",
    "pass": "changes cards, and pays nothing",
    "check": "stays in for nothing",
    "stake": "matches the bid",
    "call": "matches the bet",
    "bid": "coins, and a claim",
    "bet": "for the others to match",
    "raise": "matches, and adds more",
    "exchange": "changes cards",
    "show": "lays the hand down at the end",
    "collect": "takes coins from the pot",
    "objection": "disputes this hand",
    "buy-in": "adds coins to the purse",
    "purse-count": "counts the purse",
    "cash-out": "leaves with the purse",
    "pay": "hands over coins, to put this hand right",
    "award": "is ruled by the table to owe coins",
    "settlement": "pays up real money, outside any hand",
    "deal": "was dealt these",
    "state": "is known to hold this",
    "prove": "shows a claim to be true",
    "forced-stake": "must match a bid that nobody covered",
    "forced-call": "must match a bet that nobody called",
    "total": "put in this much in the whole hand",
    "ante": "paid an ante other than the usual",
    "knock": "will change no more cards",
    "declare": "names a hand at the showdown",
    "refuse": "will not take up the bet",
    "withdraw": "takes back a bet that all refused",
    "call-showdown": "ends the turns",
}


def buttons_for(table: Table) -> tuple[list[Button], Button | None]:
    """Gives the buttons for the moves on offer, and any one that follows on from the last line."""
    hand, state = table.hand, table.state
    if table.over:
        return [Button("Next hand", "next", main=True)], None
    if state.gap and not state.showdown and len(state.still_in()) > 1:
        return _anyones_turn(hand, state), None
    offers, buttons, left = moves(state), list[Button](), coins_left(hand, table.purses)
    for move in (move for move in offers if _is_wanted(move, state, hand)):
        buttons += buttons_of(move, state, left.get(move.player), move.player != state.to_act)
    may_show = any(move.kind == Show.kind for move in offers) and len(state.still_in()) > 1
    if state.to_act is not None:
        return _with_one_main(buttons) + ([_showdown(state)] if may_show else []), None
    payouts = _payouts(hand, state, offers)
    if not may_show or state.collections:
        return payouts + buttons, None
    showing = _showing(state, *(one for one in payouts if one.main and state.shown))
    has_just_shown = isinstance(hand.steps[-1], Show)
    return [*payouts, showing, *buttons], showing if has_just_shown else None


def _with_one_main(buttons: list[Button]) -> list[Button]:
    """Makes sure that the likeliest move stands out, and no other."""
    first = next((button for button in buttons if button.main), buttons[0] if buttons else None)
    return [replace(button, main=button is first) for button in buttons]


def buy_ins_for(table: Table) -> list[Button]:
    """Offers a buy-in to each newcomer and each player with no coins, where purses are kept."""
    if has_play(table.hand) and not table.over:
        return []
    left, verb = coins_left(table.hand, table.purses), form_of(table.state.setup.rules).verbs[BuyIn]
    seen = {*table.purses, *left}
    return [
        Button(f"{name} buys in…", f"{name} buys in", (_amount(verb),))
        for name in (table.hand.header.players if left else ())
        if left.get(name, 1 if name in seen else 0) <= 0
    ]


def _all_in(state: State, coins: int | None) -> Button | None:
    """Offers one tap to bet or raise the whole purse; or asks for it, if it is not known."""
    if coins is None:
        ask = Ask("amount", "How many coins go in now, in all?", choices=tuple(range(1, 31)))
        return Button("All in…", "all in", (ask,))
    with suppress(UnreadableError):
        (step,) = all_in(coins, state)
        most = next(move.most for move in moves(state) if move.kind == step.kind)
        if isinstance(step, Bet | Raise) and 0 < step.amount <= (most or step.amount):
            return Button(f"All in {coins}", f"all in {coins}")
    return None


def _anyones_turn(hand: Hand, state: State) -> list[Button]:
    """Offers each verb once, after missed play, and asks whose it is."""
    players = tuple(map(state.name, state.still_in()))
    kinds = {move.kind for move in moves(state)} - {Collect.kind, ForcedStake.kind, Prove.kind}
    buttons = _payouts(hand, state, moves(state))
    for verb in form_of(state.setup.rules).player_verbs:
        if verb.event.kind in kinds:
            way = next(_ways_to_say(verb, state))
            who = Ask("choice", "who?", after=f" {way.line}", choices=players)
            buttons.append(Button(f"{capitalised(verb.words)}…", "", (who, *way.asks)))
    return buttons


def totals_button(state: State) -> Button:
    """Asks what each player has put in, beginning from the lines so far, and then who won."""
    usual = sorted({*range(13), *_USUAL_AMOUNTS, *state.paid})
    amounts = (
        Ask(
            "amount",
            f"What has {name} put in, in all{', with the ante' * bool(state.setup.rules.ante)}?",
            choices=tuple(usual),
            all_in=True,
            given=paid,
        )
        for name, paid in zip(state.setup.players, state.paid, strict=True)
    )
    without = "As written" if state.payout_step else "Nobody yet"
    winner = Ask(
        "choice",
        "Who took the pot?",
        "won by ",
        optional=True,
        choices=state.setup.players,
        without=without,
    )
    return Button("I missed some", "totals", (*amounts, winner))


def _is_wanted(move: Move, state: State, hand: Hand) -> bool:
    if move.kind in (Show.kind, Collect.kind):
        return False
    if move.kind in (Prove.kind, Bid.kind, ForcedStake.kind, ForcedCall.kind):
        return True
    if move.kind in (Exchange.kind, Knock.kind):
        verb = form_of(state.setup.rules).verbs[Exchange]
        seat = verb.default_seat(state, hand.steps) if isinstance(verb, PlayerVerb) else None
        return (
            seat is not None
            and move.player == state.name(seat)
            and state.play.standing(state) is None
        )
    return move.player == state.to_act


def buttons_of(move: Move, state: State, coins: int | None, named: bool) -> Iterator[Button]:
    """Yields the buttons of a move, `named` or not. `coins` are its player's, if known."""
    verb = next(
        one for one in form_of(state.setup.rules).player_verbs if one.event.kind == move.kind
    )
    line, hint = f"{move.player} {verb.words}", _HINTS[move.kind]

    def label(words: str) -> str:
        return f"{move.player} {words}" if named else capitalised(words)

    if move.kind == Pass.kind:
        for count in range(move.least, (move.most or 0) + 1):
            after = next_state(state, Pass(move.player, count=count))
            is_forced = after.play.forces(state.setup.seats[move.player], Stake(move.player))
            hint = "passes, and then must stake" if is_forced else "passes, and pays nothing"
            yield Button(label(f"changes {counted(count, 'card')}"), f"{line} {count}", hint=hint)
    elif move.kind == Exchange.kind:
        counts = tuple(range(max(1, move.least), (move.most or 0) + 1))
        none = () if move.least else (Button("None: keeps all four", f"{line} 0"),)
        title = f"How many cards does {move.player} change?"
        how_many = Ask("choice", title, choices=counts, instead=none)
        yield Button(label("changes cards…"), line, (how_many,), hint="and draws as many")
    elif verb.coins is Coins.WAGERED:
        ask = _amount(verb, move.most)
        if ask.all_in:
            due = max(state.due) - state.due[state.setup.seats[move.player]]
            within = (one for one in ask.choices if coins is None or int(one) + due <= coins)
            instead = tuple(filter(None, [_all_in(state, coins)]))
            ask = replace(ask, choices=tuple(within), all_in=False, instead=instead)
        title = "by how much?" if move.kind == Raise.kind else ask.title
        asks = replace(ask, title=title), *_claim_to_beat(move, state)
        yield Button(label(f"{verb.words}…"), line, asks, hint="no claim" if move.open else hint)
    elif verb.coins is Coins.MATCHED:
        is_short = coins is not None and 0 <= coins <= move.least
        amount = f"{coins}, all in" if is_short else move.least
        yield Button(label(f"{verb.words} {amount}"), line, main=not named, hint=hint)
    else:
        is_likely = move.kind in (Check.kind, Prove.kind)
        yield Button(label(verb.words), line, main=is_likely, hint=hint)


def _amount(verb: Verb[Any], most: int | None = None, optional: bool = False) -> Ask:
    usual = _USUAL_BUY_INS if verb.event is BuyIn else _USUAL_AMOUNTS
    choices = tuple(amount for amount in usual if amount <= (most or amount))
    return Ask(
        "amount",
        "how much?",
        optional=optional,
        choices=choices,
        all_in="all_in" in verb.event.__struct_fields__,
    )


@lru_cache(maxsize=64)
def _points_by_type(ranking: Ranking, above: int = 0) -> dict[str, tuple[int, int]]:
    """Gives each type's points, from a claim that beats `above` up to its best hand."""
    best, found = best_points(ranking), {}
    for hand_type in ranking.in_play:
        claims = range(_lowest_points(ranking), best.get(hand_type, 0) + 1)
        if beating := [
            points for points in claims if ranking.strength_of(hand_type, points) > above
        ]:
            found[str(hand_type)] = beating[0], beating[-1]
    return found


def _lowest_points(ranking: Ranking) -> int:
    """Gives the least that is worth claiming: two of the lowest card."""
    return 2 * min(points for _, points in ranking.pack.rank_points)


def _claim_to_beat(move: Move, state: State) -> tuple[Ask, ...]:
    if move.kind != Bid.kind or move.open:
        return ()
    last = state.setup.ranking.strength_of(move.claim.type, move.claim.points) if move.claim else 0
    types = _points_by_type(state.setup.ranking, last)
    return (Ask("claim", "on what?", "on ", types=types, needs_points=True, examples=TYPES),)


def _which_cards(state: State) -> Ask:
    return Ask("cards", "which cards?", ranks=state.setup.pack.ranks)


def _showing(state: State, *instead: Button) -> Button:
    """Asks for the cards of the next player to show. Nobody has to enter any."""
    first, *others = map(state.name, state.yet_to_show())
    who = Ask("choice", "Who shows?", choices=tuple(others), after=" shows")
    another = [Button("Someone else shows…", "", (who, _which_cards(state)))] if others else []
    ask = replace(_which_cards(state), instead=(*instead, *another))
    return Button("Enter cards shown…", f"{first} shows", (ask,), hint="optional: checks who won")


def _showdown(state: State) -> Button:
    """Gives the button that ends the turns, under rules by which they could go on."""
    paying = _paying_anyone(state, "Showdown…")
    first, *others = paying.asks
    return replace(
        paying,
        asks=(replace(first, instead=(_showing(state),)), *others),
        hint="the turns are over",
    )


def _paying_anyone(state: State, label: str = "Pay the pot to…") -> Button:
    pots = winners_as_shown(state)
    if pots[1:] and not state.collections:
        return _pot_by_pot(label, state, [(pot, None) for pot, _ in pots])
    players = tuple(map(state.name, state.still_in()))
    who = Ask("choice", "Who takes the pot?", choices=players, after=" collects")
    return Button(label, "", (who,))


def _payouts(hand: Hand, state: State, offers: Sequence[Move]) -> list[Button]:
    """Offers to pay every pot as far as the cards tell how, or else to whoever is named."""
    takers = {move.player for move in offers if move.kind == Collect.kind}
    pots, players = winners_as_shown(state), list(map(state.name, state.still_in()))
    another = [_paying_anyone(state, "Someone else took it…")] if players[1:] else []
    if state.shown or len(takers) <= 1:
        try:
            return [_paying_as_shown(read_typed_line("w", hand, state)), *another]
        except UnreadableError:
            if pots[1:]:
                return [_pot_by_pot("Pay the pots…", state, pots, main=True), *another]
    if pots[1:] or players[_MOST_WINNERS_AS_BUTTONS:] or state.gap:
        return [replace(_paying_anyone(state), main=True)]
    return [Button(f"{name} wins", f"{name} collects", main=True) for name in players]


def _paying_as_shown(steps: Steps) -> Button:
    said = (
        f"{step.player} takes {'the pot' if step.amount is None else step.amount}"
        if isinstance(step, Collect)
        else "the pot stays on the table"
        for step in steps
    )
    return Button(capitalised(listed(said)), "w", main=True)


def _pot_by_pot(
    label: str, state: State, pots: Sequence[tuple[Pot, object]], main: bool = False
) -> Button:
    """Asks who takes each pot that has no winner yet."""
    asks, decided = [], ""
    for place, (pot, winners) in enumerate(pots):
        if winners is not None:
            decided += "-, "
            continue
        title = f"Who takes the {'side' if place else 'main'} pot of {pot.amount}?"
        asks.append(Ask("choice", title, decided, ",", choices=tuple(map(state.name, pot.seats))))
        decided = ""
    asks[-1:] = [replace(ask, after=f", {decided}") for ask in asks[-1:]]
    return Button(label, "payout", tuple(asks), main)


def any_line(state: State) -> list[Button]:
    """Gives a button for every verb, with a question for each field of its event."""
    verbs = {verb.event.kind: verb for verb in form_of(state.setup.rules).player_verbs}
    return [
        replace(button, hint="any amount, even a wrong one" if kind in _MATCHING else _HINTS[kind])
        for kind in sorted(verbs, key=list(_HINTS).index)
        for button in _ways_to_say(verbs[kind], state)
    ]


@cache
def _fields_of(verb: Verb[Any]) -> dict[str, bool]:
    """Says of each field of a verb's event whether it is required."""
    return {one.name: one.required for one in struct_fields(verb.event)}


def _any_claim(verb: PlayerVerb[Any], ranking: Ranking) -> Ask:
    types = _points_by_type(ranking)
    if verb.event is Statement:  # It may give points with no type.
        types = types | {"": (_lowest_points(ranking), MAX_POINTS)}
    return Ask(
        "claim",
        "what?",
        optional=verb.event in (Bid, Prove),
        types=types,
        examples=TYPES,
        needs_points=verb.event is Bid,
    )


def _ways_to_say(verb: PlayerVerb[Any], state: State) -> Iterator[Button]:
    fields, words = _fields_of(verb), verb.words
    asks = []
    if "payee" in fields:
        asks.append(Ask("choice", "whom?", choices=(*state.setup.players, "the table")))
    if "amount" in fields:
        asks.append(_amount(verb, optional=not fields["amount"]))
    if "text" in fields:
        asks.append(Ask("text", "in what words?", ": "))
    if "discards" in fields:
        how_many = Ask("choice", "how many?", optional=True, choices=(1, 2, 3, 4))
        yield Button(f"{words} so many", words, (how_many,))
        halves = (
            replace(_which_cards(state), title=f"{half}?", before=f"{half} ", optional=True)
            for half in ("discards", "draws")
        )
        yield Button(f"{words} these cards", words, tuple(halves))
        return
    if "cards" in fields:
        yield Button(f"{words} cards", words, (_which_cards(state),))
    if "type" in fields:
        asks.append(_any_claim(verb, state.setup.ranking))
    if asks or "cards" not in fields:
        yield Button(f"{words} a hand" if "cards" in fields else words, words, tuple(asks))


def table_lines(state: State) -> list[Button]:
    verbs = [one for one in form_of(state.setup.rules).table_lines if one.event not in RULINGS]
    lines = [Button(verb.words, verb.words.lower()) for verb in verbs]
    for words, verb in REMARKS.items():
        if verb.event not in RULINGS:
            ask = _amount(verb) if verb.event is Count else Ask("text", "in what words?")
            lines.append(Button(f"{words}…", f"{words}:", (ask,)))
    return [*lines, *_outcomes(state), Button("Next hand", "next")]


def between_hands(state: State, known: Sequence[str] = ()) -> list[Button]:
    """Gives the buttons for seats and purses. Any of the `known` players is offered a seat."""
    players, verbs = state.setup.players, form_of(state.setup.rules).verbs
    who, purse = Ask("choice", "who?", choices=players), _amount(verbs[BuyIn])
    newcomer = Ask(
        "text", "Who joins?", choices=tuple(name for name in known if name not in players)
    )
    seat = replace(
        who, title="after whom?", before="after ", optional=True, without="In the last seat"
    )
    counts = tuple(replace(purse, title=f"How many coins has {name}?") for name in players)
    return [
        Button("A player joins…", "join", (newcomer, seat)),
        Button("A player leaves…", "leave", (who,)),
        Button("A player buys in…", "", (who, replace(purse, before="buys in "))),
        Button("Count every purse…", "purses", counts),
        Button("Count a purse…", "", (who, replace(_amount(verbs[PurseCount]), before="counts "))),
        Button("A player cashes out…", "", (who, replace(purse, before="cashes out "))),
    ]


def _who_and_how_much(state: State, verb: str) -> tuple[Ask, ...]:
    parties = (*state.setup.players, "the table")
    return (
        Ask("choice", f"Who {verb}?", after=f" {verb}", choices=parties),
        Ask("choice", "To whom?", choices=parties),
        Ask("amount", "How much?", choices=_USUAL_AMOUNTS),
    )


def _outcomes(state: State) -> list[Button]:
    why = Ask("text", "For what reason?", before=": ", optional=True, without="No reason")
    award = (*_who_and_how_much(state, "owes"), why)
    return [
        Button("The debt stands…", "decide stands", (why,), hint="the record is right"),
        Button("The debt is forgiven…", "decide forgiven", (why,), hint="all keep what they took"),
        Button("Another sum is owed…", "decide", award, hint="say who owes whom"),
        Button("The hand is dead…", "decide dead", (why,), hint="all stakes go back"),
    ]


def rulings_for(state: State) -> list[Button]:
    """Gives the corrections by which a table disputes a hand, rules on it, and puts it right."""
    at_the_end, words = f"after {state.step}", Ask("text", "In what words?")
    objector = Ask("choice", "Who objects?", after=" objects:", choices=state.setup.players)
    return [
        Button("A player objects…", at_the_end, (objector, words)),
        *_outcomes(state),
        Button("A debt is paid…", at_the_end, _who_and_how_much(state, "pays")),
        Button("Note…", f"{at_the_end} Note:", (words,)),
    ]


def side_pot_button(judgement: Judgement) -> Button | None:
    """Gives the correction that pays a side pot, if the main pot has gone and that has not."""
    state, takers = judgement.state, {one.seat for one in judgement.state.collections}
    unpaid = (pot for pot in judgement.pots[1:] if pot.contested and takers.isdisjoint(pot.seats))
    if judgement.paid_out or not takers or not (pot := next(unpaid, None)):
        return None
    names, title = tuple(map(state.name, pot.seats)), f"Who took the side pot of {pot.amount}?"
    who = Ask("choice", title, after=" collects", choices=names)
    return Button("Pay the side pot…", f"after {state.collections[-1].step}", (who,), main=True)
