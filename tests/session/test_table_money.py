"""The commands that move coins at the table, and what is asked before one changes a paid hand."""

import pytest

from primero._club import Change, Club, Pay, Voiding
from primero._club.session import Caution, HandEnded, Session
from primero._game.syntax import UnreadableError
from primero._store.memory import MemoryStore
from primero_events import ConflictError
from support.ledgers import words
from support.tables import ANNA_WINS_5, HEAD, feed, hands_in, lines_of

ROUNDS = "Rules: play=rounds"
SIDE_POT = f"{ROUNDS} / Anna bets 5 / Bruno calls 2, all in / Carla calls"
BRUNO_OWES_1 = "b 5 n 40 / s 4 / f / sh QcAs7h4d / w"


def at(lines=""):
    session = Session(MemoryStore())
    feed(session, f"{HEAD} / {lines}")
    return session


def added(lines, line):
    """What one more line adds to the hand."""
    session = at(lines)
    before = len(session.hand().steps)
    return " / ".join(lines_of(session.feed(line).table.hand).split(" / ")[before:])


@pytest.mark.parametrize(
    ("lines", "line", "recorded"),
    [
        (ROUNDS, "all in 7", "Anna bets 7, all in"),
        (f"{ROUNDS} / Anna bets 5", "all in 4", "Bruno calls 4, all in"),
        (f"{ROUNDS} / Anna bets 5", "all in 5", "Bruno calls 5, all in"),
        (f"{ROUNDS} / Anna bets 5", "all in 6", "Bruno raises 1, all in"),
        ("b 5 n 40", "all in 3", "Bruno stakes 3, all in"),
        (f"{ROUNDS} / Bruno buys in 8 / Anna bets 5", "Bruno raises 8, all in", "Bruno raises 3, all in"),
        (f"{ROUNDS} / Bruno buys in 8 / Anna bets 5", "Bruno raises 3, all in", "Bruno raises 3, all in"),
        (f"{ROUNDS} / Carla buys in 8 / Anna bets 5", "Carla raises 8, all in", "Carla raises 8, all in"),
        ("Bruno buys in 3 / b 5 n 40", "s", "Bruno stakes 3, all in"),
        ("Bruno buys in 3 / b 5 n 40", "s 5", "Bruno stakes 5"),
        ("Bruno buys in 6 / b 5 n 40", "s", "Bruno stakes"),
        (SIDE_POT, "payout B, Carla", "Bruno collects 6 / Carla collects 6"),
        (f"{SIDE_POT} / Bruno shows QcAs7h4d", "payout -, Anna,", "Bruno collects 6 / Anna collects 6"),
        (ANNA_WINS_5, "purses 25 15 20", "Anna counts 25 / Bruno counts 15 / Carla counts 20"),
    ],
)  # fmt: skip
def test_a_command_records_the_coins_that_moved(lines, line, recorded):
    assert added(lines, line) == recorded


@pytest.mark.parametrize(
    ("lines", "line", "why"),
    [
        ("b 5 n 40", "all in 6", "Bruno cannot go all in for 6 now."),
        ("f / f", "all in 6", "It is nobody's turn."),
        ("", "purses 1 2", "Give one amount for each player, in the order of seating."),
        (SIDE_POT, "payout Anna", "Name a seated player for each pot. There are 2."),
        (SIDE_POT, "payout Anna, Zoe", "Name a seated player for each pot. There are 2."),
        (f"{SIDE_POT} / payout Anna, Anna", "payout Anna, Anna", "There is nothing left to pay out to them."),
        ("", "decide dead", "This hand has no play to rule on. Open the earlier hand."),
        (ANNA_WINS_5, "amend 1 3 Carla passes", "That is what hand 1 has already."),
    ],
)  # fmt: skip
def test_a_command_that_does_not_fit_records_nothing(lines, line, why):
    session = at(lines)
    before = session.hand()
    with pytest.raises(UnreadableError) as raised:
        session.feed(line)
    assert (str(raised.value), session.hand()) == (why, before)


def test_paying_every_pot_ends_the_hand_with_its_balances():
    (ended,) = at(SIDE_POT).feed("payout Bruno, Carla").all_of(HandEnded)
    assert [one.net for one in ended.balances] == [-5, 4, 1]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("totals 5 5 0", Change),
        ("decide forgiven", Change),
        ("The hand is dead", Change),
        ("amend Rules: ante=1", Change),
        ("amend 1 2 s 5", Change),
        ("void 1", Voiding),
        ("amend Venue: Inn", type(None)),
        ("amend 1 Venue: Inn", type(None)),
        ("Rules: ante=1", type(None)),
        ("Bruno pays Anna 1", type(None)),
        ("b 5 n 40", type(None)),
    ],
)
def test_a_line_that_changes_a_paid_hands_money_is_foreseen_and_not_written(line, kind):
    store = MemoryStore()
    feed(session := Session(store), f"{HEAD} / {BRUNO_OWES_1}")
    before = list(store.rows)
    assert (type(session.foresee(line)), store.rows) == (kind, before)


def test_nothing_is_foreseen_of_a_hand_in_play():
    assert at("b 5 n 40").foresee("totals 5 5 0") is None


@pytest.mark.parametrize(
    ("lines", "line", "would"),
    [
        (ANNA_WINS_5, "totals 5 5 0", True),
        (ANNA_WINS_5, "next", False),
        ("b 5 n 40", "totals 5 5 0", False),
    ],
)
def test_totals_for_a_paid_hand_are_known_for_what_they_are(lines, line, would):
    assert at(lines).would_total_a_paid_hand(line) is would


def test_an_error_after_a_ruling_is_said_to_be_wiped_out():
    (caution,) = at("b 5 n 40 / Ruling: fine").feed("s 4").all_of(Caution)
    assert (
        caution.text
        == "the earlier ruling covers the whole hand, so it wipes out any debt from this error too. If the table did not mean that, add an `owes` line."
    )


@pytest.mark.parametrize("line", ["s 5", "Bruno objects: no"])
def test_no_other_line_after_a_ruling_draws_a_caution(line):
    assert at("b 5 n 40 / Ruling: fine").feed(line).all_of(Caution) == []


def test_a_second_decision_takes_the_place_of_the_first():
    assert lines_of(at(f"{BRUNO_OWES_1} / decide forgiven / decide stands").hand()).endswith(
        "collects / The debt stands"
    )


def test_the_open_findings_are_those_of_this_hand():
    assert [len(at(lines).open_findings()) for lines in ("", "b 5 n 40 / s 4")] == [0, 1]


def test_the_table_is_not_asked_for_what_has_been_paid_elsewhere():
    store = MemoryStore()
    feed(session := Session(store), f"{HEAD} / Money: coins / Currency: scudi / {BRUNO_OWES_1}")
    assert words(session.reckoning()[0].to_pay) == ["Bruno Anna 1"]
    Club(store).do(Pay("Bruno", "Anna", 1))
    assert (session.reckoning()[0].to_pay, session.feed("balance").notices[0].to_pay) == ([], [])


@pytest.mark.parametrize(("word", "money"), [("Counters", "counters"), ("coins.", "coins")])
def test_one_word_says_how_the_evening_is_played(word, money):
    assert at(word).hand().header.money == money


def test_buy_ins_that_no_play_follows_give_their_number_back():
    store = MemoryStore()
    feed(session := Session(store), f"{HEAD} / buy-in 20")
    session.close()
    feed(Session(store), f"{HEAD} / f")
    assert [one.header.label.split()[0] for one in hands_in(store)] == ["purses", "1"]


def test_buy_ins_take_a_number_again_if_play_follows_after_all():
    session = at("buy-in 20")
    session.close()
    assert session.feed("f").table.hand.id == "G/1"


def test_a_header_with_no_step_can_be_logged():
    store = MemoryStore()
    feed(session := Session(store), HEAD)
    session.log_header()
    assert [one.id for one in hands_in(store)] == ["G/1"]


def test_a_table_takes_the_logs_spellings_so_that_no_account_is_split():
    store = MemoryStore()
    feed(Session(store), f"{HEAD} / Currency: scudi / f")
    header = feed(
        Session(store), "Game: g / Players: ANNA, bruno / Currency: Scudi"
    ).table.hand.header
    assert (header.game, header.players, header.currency) == ("G", ("Anna", "Bruno"), "scudi")


def test_a_line_is_not_written_under_the_id_of_a_logged_hand():
    store = MemoryStore()
    feed(Session(store), f"{HEAD} / f")
    with pytest.raises(ConflictError, match=r"^Conflict: the log already holds 'G/1'\..* --resume"):
        feed(Session(store), f"{HEAD} / Hand: 1 / f")


def test_buy_ins_that_gave_their_number_back_do_not_take_one_for_another_buy_in():
    session = at("buy-in 20")
    session.close()
    assert session.feed("Anna buys in 5").table.hand.id.startswith("G/purses ")


def test_a_hand_that_is_logged_is_not_logged_again_for_its_header():
    store = MemoryStore()
    feed(session := Session(store), f"{HEAD} / f")
    session.log_header()
    assert len(hands_in(store)) == 1
