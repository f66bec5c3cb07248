"""Each button says what it does, and its answers make that line and no other."""

import pytest

from primero._club.session import (
    Session,
    any_line,
    between_hands,
    buttons_for,
    buy_ins_for,
    rulings_for,
    side_pot_button,
    table_lines,
    totals_button,
)
from primero._game.hands import judge_hand
from primero._store.memory import MemoryStore
from support.tables import HEAD, feed

SEATS = ("Anna", "Bruno", "Carla")
PARTIES = (*SEATS, "the table")
AMOUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50)
BUY_INS = (10, 20, 25, 30, 40, 50, 100, 200)
ROUNDS = "Rules: play=rounds"
STAKED = "b 5 n 40 / s / f"
SIDE_POT = f"{ROUNDS} / Anna bets 5 / Bruno calls 2, all in / Carla calls"


def table(lines=""):
    return feed(Session(MemoryStore()), f"{HEAD} / {lines}").table


def pattern(button):
    """The line that a button makes, with each question in its place. `[…]` may be left out."""
    parts = (
        ("[{}]" if ask.optional else "{}").format(
            f"{ask.before}<{ask.kind} {ask.title}>{ask.after}"
        )
        for ask in button.asks
    )
    return " ".join(filter(len, [button.line, *parts]))


def offered(buttons):
    """The main button has a star."""
    return {"*" * one.main + one.label: pattern(one) for one in buttons}


def labelled(buttons, label):
    (button,) = (one for one in buttons if one.label == label)
    return button


def choices(button):
    return [ask.choices for ask in button.asks]


def on_offer(lines):
    return buttons_for(table(lines))[0]


WHO_TAKES = "<choice Who takes the pot?> collects"
ANNA_SHOWS = "Anna shows <cards which cards?>"


@pytest.mark.parametrize(
    ("lines", "buttons"),
    [
        (STAKED, {"*Anna wins": "Anna collects", "*Bruno wins": "Bruno collects", "Enter cards shown…": ANNA_SHOWS}),
        ("f / f", {"*Carla takes the pot": "w"}),
        ("f / f / w", {"*Next hand": "next"}),
        (f"{STAKED} / sh QcAs7h4d / sh Kd6c5s7d", {"*Anna takes the pot": "w", "Someone else took it…": WHO_TAKES}),
        (f"{SIDE_POT} / Bruno shows QcAs7h4d", {"*Pay the pots…": "payout -, <choice Who takes the side pot of 6?>, ", "Someone else took it…": "payout <choice Who takes the main pot of 6?>, <choice Who takes the side pot of 6?>, ", "Enter cards shown…": ANNA_SHOWS}),
    ],
)  # fmt: skip
def test_the_pot_is_offered_to_whoever_may_take_it(lines, buttons):
    paying = {label: line for label, line in offered(on_offer(lines)).items() if "bids" not in line}
    assert paying == buttons


@pytest.mark.parametrize(
    ("lines", "label", "takers"),
    [
        (SIDE_POT, "Showdown…", [SEATS, ("Anna", "Carla")]),
        (f"{STAKED} / sh QcAs7h4d", "Someone else took it…", [("Anna", "Bruno")]),
    ],
)
def test_a_pot_is_offered_only_to_those_who_are_in_it(lines, label, takers):
    assert choices(labelled(on_offer(lines), label)) == takers


def test_another_player_may_show_first():
    (other,) = labelled(on_offer(STAKED), "Enter cards shown…").asks[0].instead
    assert (other.label, pattern(other), choices(other)[0]) == (
        "Someone else shows…",
        "<choice Who shows?> shows <cards which cards?>",
        ("Bruno",),
    )


def test_a_side_pot_that_was_forgotten_is_paid_by_a_correction():
    button = side_pot_button(judge_hand(table(f"{SIDE_POT} / Bruno collects 6").hand))
    assert (offered([button]), choices(button)) == (
        {"*Pay the side pot…": "after 4 <choice Who took the side pot of 6?> collects"},
        [("Anna", "Carla")],
    )


@pytest.mark.parametrize("more", ["", "Anna collects 6", "Bruno collects 6 / Anna collects 6"])
def test_no_other_side_pot_needs_a_correction(more):
    assert side_pot_button(judge_hand(table(f"{SIDE_POT} / {more}").hand)) is None


def test_a_bid_is_answered_by_a_stake_a_pass_or_a_fold():
    assert [("*" * one.main + one.label, pattern(one), one.hint) for one in on_offer("b 5 n 40")] == [
        ("Changes 1 card", "Bruno passes 1", "passes, and pays nothing"),
        ("Changes 2 cards", "Bruno passes 2", "passes, and pays nothing"),
        ("*Stakes 5", "Bruno stakes", "matches the bid"),
        ("Folds", "Bruno folds", "gives up the hand"),
    ]  # fmt: skip


def test_the_last_to_pass_is_told_that_he_must_then_stake():
    assert on_offer("b 5 n 40 / p")[0].hint == "passes, and then must stake"


def test_a_bet_is_answered_by_a_call_a_raise_or_a_fold():
    assert offered(on_offer(f"{ROUNDS} / Anna bets 5")) == {
        "*Calls 5": "Bruno calls",
        "Raises…": "Bruno raises <amount by how much?>",
        "Folds": "Bruno folds",
    }


def test_an_exchange_asks_how_many_cards():
    button = labelled(
        on_offer(f"{ROUNDS} / Anna bets 5 / Bruno calls / Carla calls"), "Changes cards…"
    )
    assert (pattern(button), offered(button.asks[0].instead)) == (
        "Anna exchanges <choice How many cards does Anna change?>",
        {"None: keeps all four": "Anna exchanges 0"},
    )


@pytest.mark.parametrize(
    ("purse", "amounts", "all_in"),
    [(8, (1, 2, 3), {"All in 8": "all in 8"}), (6, (1,), {"All in 6": "all in 6"}), (5, (), {})],
)
def test_a_raise_is_offered_only_within_the_purse(purse, amounts, all_in):
    (ask,) = labelled(on_offer(f"{ROUNDS} / Bruno buys in {purse} / Anna bets 5"), "Raises…").asks
    assert (ask.choices, ask.all_in, offered(ask.instead)) == (amounts, False, all_in)


@pytest.mark.parametrize(("limit", "labels"), [(8, ["All in 8"]), (7, [])])
def test_all_in_is_offered_only_within_the_limit(limit, labels):
    (ask,) = labelled(on_offer(f"{ROUNDS}, limit={limit} / Anna buys in 8"), "Bets…").asks
    assert [one.label for one in ask.instead] == labels


def test_all_in_asks_for_a_purse_that_is_not_known():
    (button,) = labelled(on_offer(ROUNDS), "Bets…").asks[0].instead
    assert (offered([button]), choices(button)) == (
        {"All in…": "all in <amount How many coins go in now, in all?>"},
        [tuple(range(1, 31))],
    )


@pytest.mark.parametrize(
    ("purse", "label"), [(6, "Stakes 5"), (5, "Stakes 5, all in"), (4, "Stakes 4, all in")]
)
def test_a_stake_is_offered_for_what_the_purse_holds(purse, label):
    assert label in [one.label for one in on_offer(f"Bruno buys in {purse} / b 5 n 40")]


def test_after_missed_play_each_move_asks_whose_it_is():
    buttons = on_offer("f / missed")
    assert (offered(buttons)["Folds…"], choices(labelled(buttons, "Folds…"))) == (
        "<choice who?> folds",
        [("Bruno", "Carla")],
    )


def test_a_showdown_that_may_be_called_asks_who_takes_the_pot():
    button = labelled(on_offer("Rules: showdown=called / b 5 n 40 / s / s"), "Showdown…")
    assert (pattern(button), button.hint, offered(button.asks[0].instead)) == (
        WHO_TAKES,
        "the turns are over",
        {"Enter cards shown…": ANNA_SHOWS},
    )


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("", []),
        ("Anna buys in 1 / Bruno buys in 5", ["Carla"]),
        ("buy-in 5 / b 5 n 40", []),
        (f"buy-in 5 / {STAKED} / Anna collects", ["Bruno"]),
    ],
)
def test_a_buy_in_is_offered_between_hands_to_whoever_has_no_coins(lines, names):
    assert offered(buy_ins_for(table(lines))) == {
        f"{name} buys in…": f"{name} buys in <amount how much?>" for name in names
    }


@pytest.mark.parametrize(("rules", "ante"), [("", ""), ("Rules: ante=1", ", with the ante")])
def test_totals_ask_each_player_in_turn_and_then_for_the_winner(rules, ante):
    each = " ".join(f"<amount What has {name} put in, in all{ante}?>" for name in SEATS)
    assert offered([totals_button(table(rules).state)]) == {
        "I missed some": f"totals {each} [won by <choice Who took the pot?>]"
    }


def test_a_total_begins_from_what_was_recorded():
    ask = totals_button(table("b 17 n 40").state).asks[0]
    assert (ask.given, ask.all_in, ask.choices) == (
        17,
        True,
        (*range(13), 15, 17, 20, 25, 30, 40, 50),
    )


@pytest.mark.parametrize(("lines", "without"), [("", "Nobody yet"), ("f / f / w", "As written")])
def test_totals_may_leave_the_winner_out(lines, without):
    ask = totals_button(table(lines).state).asks[-1]
    assert (ask.choices, ask.without) == (SEATS, without)


WHY = "[: <text For what reason?>]"
OUTCOMES = {
    "The debt stands…": f"decide stands {WHY}",
    "The debt is forgiven…": f"decide forgiven {WHY}",
    "Another sum is owed…": f"decide <choice Who owes?> owes <choice To whom?> <amount How much?> {WHY}",
    "The hand is dead…": f"decide dead {WHY}",
}


def test_a_dispute_is_raised_ruled_on_and_paid_at_the_end_of_its_hand():
    assert offered(rulings_for(table(STAKED).state)) == {
        "A player objects…": "after 3 <choice Who objects?> objects: <text In what words?>",
        **OUTCOMES,
        "A debt is paid…": "after 3 <choice Who pays?> pays <choice To whom?> <amount How much?>",
        "Note…": "after 3 Note: <text In what words?>",
    }


def test_each_ruling_says_what_it_does_to_the_money():
    assert [one.hint for one in rulings_for(table().state)[1:5]] == [
        "the record is right",
        "all keep what they took",
        "say who owes whom",
        "all stakes go back",
    ]


@pytest.mark.parametrize(
    ("label", "answers"),
    [("A debt is paid…", [PARTIES, PARTIES, AMOUNTS]), ("A player objects…", [SEATS, ()])],
)
def test_the_table_may_pay_but_not_object(label, answers):
    assert choices(labelled(rulings_for(table().state), label)) == answers


def test_the_tables_own_lines_end_with_the_rulings_and_the_next_hand():
    buttons = offered(table_lines(table().state))
    assert list(buttons.items())[-5:] == [*OUTCOMES.items(), ("Next hand", "next")]


@pytest.mark.parametrize(
    ("label", "line"),
    [
        ("Note…", "Note: <text in what words?>"),
        ("Pot…", "Pot: <amount how much?>"),
        ("Play was missed", "play was missed"),
    ],
)
def test_a_line_of_the_tables_own_has_a_button(label, line):
    assert offered(table_lines(table().state))[label] == line


def test_between_hands_players_come_and_go_and_purses_are_counted():
    assert offered(between_hands(table().state)) == {
        "A player joins…": "join <text Who joins?> [after <choice after whom?>]",
        "A player leaves…": "leave <choice who?>",
        "A player buys in…": "<choice who?> buys in <amount how much?>",
        "Count every purse…": "purses " + " ".join(f"<amount How many coins has {name}?>" for name in SEATS),
        "Count a purse…": "<choice who?> counts <amount how much?>",
        "A player cashes out…": "<choice who?> cashes out <amount how much?>",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("label", "answers"),
    [("A player joins…", [("Dario",), SEATS]), ("A player buys in…", [SEATS, BUY_INS])],
)
def test_between_hands_the_usual_answers_are_offered(label, answers):
    assert choices(labelled(between_hands(table().state, ["Anna", "Dario"]), label)) == answers


@pytest.mark.parametrize(
    ("label", "line"),
    [
        ("folds", "folds"),
        ("stakes", "stakes [<amount how much?>]"),
        ("bids", "bids <amount how much?> [<claim what?>]"),
        ("pays", "pays <choice whom?> <amount how much?>"),
        ("objects", "objects : <text in what words?>"),
        ("passes so many", "passes [<choice how many?>]"),
        ("passes these cards", "passes [discards <cards discards?>] [draws <cards draws?>]"),
        ("shows cards", "shows <cards which cards?>"),
        ("shows a hand", "shows <claim what?>"),
    ],
)
def test_any_line_asks_for_its_parts(label, line):
    assert offered(any_line(table().state))[label] == line


@pytest.mark.parametrize(
    ("label", "answers"), [("pays", [PARTIES, AMOUNTS]), ("passes so many", [(1, 2, 3, 4)])]
)
def test_any_line_offers_its_usual_answers(label, answers):
    assert choices(labelled(any_line(table().state), label)) == answers


def test_any_line_says_that_a_stake_may_be_wrong():
    assert labelled(any_line(table().state), "stakes").hint == "any amount, even a wrong one"
