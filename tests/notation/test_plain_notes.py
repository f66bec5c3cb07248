"""Notes in ordinary sentences, and chats that date their own hands."""

import datetime
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import primero
from primero._notation import read_string
from primero._notation.writer import step_text
from support.hands import any_hiding, any_rules, dealt, seeds

HEAD = "Players: Anna, Bruno\n"
PLAY = ["Anna bids 5 on numerus 40", "Bruno stakes", "Anna shows Qc As 7h 4d", "Anna collects"]
(CLEAN,) = primero.parse(HEAD + "\n".join(PLAY))
DECORATIONS = [
    (r" (pass|fold|show|collect|check|call|knock|discard)e?s\b", r" \1ed"),
    (r" (stake|raise|prove|exchange|refuse|declare)s\b", r" \1d"),
    (r" (bid|bet)s\b", r" \1"),
    (r" (passed|folded|staked|called|raised)", r" has \1"),
    (r" (pass|fold|stake|bid|check)", r" just \1"),
    (r"\b(stake[sd]|call(?:s|ed)|collect(?:s|ed)) (?=\d)", r"\1 the "),
    (r"\b(raise[sd]) (?=\d)", r"\1 another "),
    (r"\b(collect(?:s|ed)) (\d+)$", r"took the pot (\2)"),
    (r"\b(pass(?:es|ed)) (\d)$", r"\1, took \2"),
    (r"\b(pass(?:es|ed)) (\d)$", r"\1 (\2 cards)"),
    (r" on (\w+) (\d+)", r" on a \1 of \2"),
    (r" on (\w+ \d+)", r" (\1)"),
    (r"\b(fold(?:s|ed))$", r"\1 her hand"),
    (r"\b(stake[sd]|bids?|bets?|call(?:s|ed)) (\d+)", r"\1 (\2)"),
    (r"(?<=[a-z])$", " again"),
]


def read(text):
    warnings = []
    return list(read_string(text, "x", warnings.append)), " ".join(warnings)


def steps(line):
    return read(HEAD + line)[0][0].steps


def error(text):
    with pytest.raises(primero.NotationError) as caught:
        read(text)
    return str(caught.value)


@given(seeds, any_rules, any_hiding, st.lists(st.sampled_from(DECORATIONS), unique=True))
def test_decoration_changes_no_line(seed, rules, hiding, decorations):
    hand = dealt(seed, rules, hiding)
    text = primero.write([hand])
    for line in {step_text(step) for step in hand.steps if hasattr(step, "player")}:
        decorated = line
        for pattern, wordier in decorations:
            decorated = re.sub(pattern, wordier, decorated)
        text = text.replace(f"\n{line}\n", f"\n{decorated}\n")
    assert read(text)[0] == [hand]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Anna passed and took a card", "Anna passes 1"),
        ("Anna passed, threw away 7h, took 2c", "Anna passes, discards 7h, draws 2c"),
        ("Anna showed a flush, Kh Qh Jh 2h", "Anna shows Kh Qh Jh 2h"),
        ("Anna showed Kh Qh Jh 2h (fluxus 42)", "Anna shows Kh Qh Jh 2h"),
        ("Anna has shown a primero 7h 6c As 2d", "Anna shows 7h 6c As 2d"),
        ("Anna shows primero, 7 of hearts 6c As 2d", "Anna shows 7h 6c As 2d"),
        ("Anna won the hand", "Anna collects"),
        ("(Anna folds)", "Anna folds"),
        ("Anna didn’t show", "Note: Anna did not show"),
    ],
)
def test_a_sentence_reads_as_its_line(written, plain):
    assert steps(written) == steps(plain)


@pytest.mark.parametrize(
    "line",
    [
        "Anna collects 1 (200)",
        "Anna stakes 5 of 100",
        "Anna collects (half)",
        "Anna folds (not really)",
        "Anna did not fold",
        "Anna took 2",
        "Anna won with 55",
        "Anna bid a 55",
        "Anna passed, discarded a 2",
        "Anna passed and took the 4",
        "Anna shows A 7h 6c 5d",
        "Anna showed a flush, Kh Qh Jh 2c",
        "Anna showed a flush, Kh Qh",
        "Anna folds\nBruno dealt",
    ],
)
def test_words_that_may_matter_are_refused(line):
    assert error(f"{HEAD}Anna passes\n{line}").startswith("x:")


def test_who_dealt_is_the_dealer_of_each_hand():
    hands, _ = read(HEAD + "\n".join(["Bruno dealt", *PLAY, "Anna deals", "Bruno folds"]))
    assert [(hand.header.dealer, len(hand.steps)) for hand in hands] == [("Bruno", 4), ("Anna", 1)]


def test_two_dealers_are_refused():
    assert "another dealer" in error(f"{HEAD}Dealer: Anna\nBruno dealt\nAnna folds")


def test_cash_is_coins():
    assert read(f"Money: cash\n{HEAD}Anna folds")[0][0].header.money == "coins"


@pytest.mark.parametrize("above", ["", "Game: G\n", HEAD])
def test_an_unknown_kind_of_money_is_named(above):
    assert "must be `counters` or `coins`, not 'beans'" in error(f"{above}Money: beans\n{HEAD}")


def test_an_unknown_header_above_the_players_is_named():
    assert "no header 'Stakes:'" in error(f"Game: G\nStakes: high\n{HEAD}Anna folds")


@pytest.mark.parametrize(("year", "is_questioned"), [(26, True), (1299, True), (1300, False)])
def test_a_year_before_playing_cards_is_questioned(year, is_questioned):
    assert ("in the year" in read(f"Date: {year:04}-01-05\n{HEAD}Anna folds")[1]) is is_questioned


def test_such_a_year_is_refused_at_the_table(cli):
    assert "Did you mean 2026?" in cli("record", "--date", "0026-01-05", status=2).err


def chat(heading, lines=PLAY):
    return "".join(
        heading.format(line.split()[0]) + line.partition(" ")[2] + "\n" for line in lines
    )


@pytest.mark.parametrize(
    "heading",
    [
        "[14.03.26, 20:14:05] {}: ",
        "3/14/26, 8:14 PM - {}: ",
        "14/03/2026, 20:14 - {}: ",
        "[20:14, 14/03/2026] {}: ",
        "2026/03/14 下午8:14 - {}: ",
        "Mar 14, 2026, 8:14 PM - {}: ",
        "{}, [14.03.2026 20:14]\n",
        "{} — 3/14/2026 8:14 PM\n",
        "[3/14/2026 8:14 PM] {}\n",
    ],
)
def test_a_chat_dates_its_hand(heading):
    (hand,), warnings = read(HEAD + chat(heading))
    assert (hand.id, hand.steps, warnings) == ("2026-03-14/1", CLEAN.steps, "")


def test_a_date_line_outweighs_the_chat():
    hands, _ = read(f"Date: 2026-01-05\n{HEAD}" + chat("14/03/2026, 20:14 - {}: ") * 2)
    assert {hand.header.date for hand in hands} == {datetime.date(2026, 1, 5)}


@pytest.mark.parametrize(
    ("later", "second"),
    [
        ("3/15/26, 12:20 AM", "2026-03-14/2"),
        ("3/15/26, 5:59 AM", "2026-03-14/2"),
        ("3/15/26, 6:00 AM", "2026-03-15/1"),
        ("3/15/26, 1:00 PM", "2026-03-15/1"),
    ],
)
def test_a_chats_evening_may_run_past_midnight(later, second):
    text = HEAD + chat("3/14/26, 11:50 PM - {}: ") + "next\n" + chat(later + " - {}: ")
    assert [hand.id for hand in read(text)[0]] == ["2026-03-14/1", second]


def test_a_later_message_shows_which_figure_is_the_month():
    text = HEAD + chat("3/7/26, 20:14 - {}: ") + "next\n" + chat("3/14/26, 20:14 - {}: ")
    hands, warnings = read(text)
    assert (hands[0].id, warnings) == ("2026-03-07/1", "")


def test_a_date_that_could_be_read_two_ways_is_told():
    assert "taken as 3 July 2026" in read(HEAD + chat("03/07/2026, 20:14 - {}: "))[1]


def test_the_same_play_in_another_week_is_another_hand(cli):
    for day in (14, 21):
        text = HEAD + chat(f"{day}/03/2026, 20:14 - {{}}: ")
        assert cli("import", "-", "--json", stdin=text).json["imported"] == 1


@pytest.mark.parametrize("game", ["", "Game: G\n"])
def test_a_chat_that_was_logged_without_its_date_is_not_logged_again(cli, game):
    cli("import", "-", stdin=game + HEAD + "\n".join(PLAY))
    again = cli("import", "-", "--json", stdin=game + HEAD + chat("14/03/2026, 20:14 - {}: "))
    assert (again.json["imported"], "same play with no date" in again.err) == (0, True)


@pytest.mark.parametrize(("word", "meaning"), [("missed", "Play was missed"), ("dead", "is dead")])
def test_a_word_that_may_be_talk_is_not_taken_in_silence(word, meaning):
    lines = [PLAY[0], f"Bruno {word}", *PLAY[1:]]
    assert meaning in read(HEAD + chat("[20:14] {}: ", lines))[1]


def test_a_sender_may_have_a_figure_in_the_name():
    lines = [line.replace("Anna", "Kit2") for line in PLAY]
    (hand,), _ = read("Players: Kit2, Bruno\n" + chat("{}  [8:14 PM]\n", lines))
    assert list(map(step_text, hand.steps)) == lines


@pytest.mark.parametrize("line", ["sh QcAs7h4d 20:14", "[3/14/2026 8:14 PM] Anna fodls"])
def test_a_slip_is_not_taken_for_a_sender(line):
    assert error(f"{HEAD}Anna passes\n{line}\nBruno passes").startswith("x:3:")


def test_a_type_in_brackets_that_is_not_the_cards_says_so():
    assert "are numerus 53" in error(f"{HEAD}Anna showed Kh Qh 7h 2c (numerus 41)")


def test_the_apps_notice_does_not_date_the_first_hand():
    notice = (
        "13/01/2025, 09:00 - Messages and calls are end-to-end encrypted. No one else can read\n"
    )
    assert read(HEAD + notice + chat("14/03/2026, 20:14 - {}: "))[0][0].id == "2026-03-14/1"


def test_another_day_begins_another_hand():
    text = HEAD + chat("14/03/2026, 20:14 - {}: ") + chat("21/03/2026, 20:14 - {}: ")
    assert [hand.id for hand in read(text)[0]] == ["2026-03-14/1", "2026-03-21/1"]


@pytest.mark.parametrize("later", ["{} — Today at 20:00\n", "[3/21 8:14 PM] {}\n"])
def test_a_day_with_no_year_is_not_given_the_last_hands_date(later):
    hands, warnings = read(HEAD + chat("{} — 14/03/2026 20:14\n") + "next\n" + chat(later))
    assert (hands[1].header.date, "no full date" in warnings) == (None, True)


@pytest.mark.parametrize(
    "divider", ["Saturday, March 14th, 2026", "March 14, 2026", "14 March 2026"]
)
def test_the_line_between_two_days_dates_the_hands_below_it(divider):
    assert read(f"{HEAD}{divider}\n" + chat("{}  [8:14 PM]\n"))[0][0].id == "2026-03-14/1"


@pytest.mark.parametrize("name", ["Money", "Table", "Ante", "Carried"])
def test_a_player_who_is_named_like_a_header_takes_a_turn(name):
    (hand,) = primero.parse(f"Players: {name}, Bruno\nMoney: coins\n{name}: folds")
    assert (hand.header.money, hand.steps[0].player) == ("coins", name)
