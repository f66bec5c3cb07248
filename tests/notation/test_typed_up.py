"""Hands as people really type them up."""

import datetime
import re

import pytest
from msgspec.structs import replace

import primero
from primero._notation import read_string
from support.hands import FIXTURES, hand

TYPED = sorted(path for path in (FIXTURES / "typed").iterdir() if path.name != "README.md")
HEAD = ["Players: Anna, Bruno, Carla", "Rules: ante=1"]
PLAY = ["Anna passes 2", "Bruno bids 5 on numerus 40", "Carla stakes 5", "Anna stakes 5", "Anna shows Qc As 7h 4d", "Anna collects 18"]  # fmt: skip
LINES = HEAD + PLAY
(CLEAN,) = primero.parse("\n".join(LINES))


def read(text):
    warnings = []
    return list(read_string(text, "x", warnings.append)), " ".join(warnings)


def undated(hands):
    """Takes off the date that a chat gives."""
    assert {hand.header.date for hand in hands} <= {None, datetime.date(2026, 1, 5)}
    return [replace(hand, header=replace(hand.header, date=None, label=None)) for hand in hands]


def error(text):
    with pytest.raises(primero.NotationError) as caught:
        read(text)
    return str(caught.value)


@pytest.mark.parametrize("path", TYPED, ids=lambda path: path.name)
@pytest.mark.parametrize("change", [str, str.upper, str.lower])
@pytest.mark.parametrize(
    ("encoding", "line_end"), [(None, None), ("utf-16", "\r"), ("utf-8-sig", "\r\n")]
)
def test_a_typed_file_gives_its_answer(tmp_path, path, change, encoding, line_end):
    if encoding:
        text = path.read_text(encoding="cp1252" if "word" in path.name else "utf-8")
        path = tmp_path / path.name
        path.write_text(change(text), encoding=encoding, newline=line_end)
    audits = map(primero.audit, primero.read(path, warn=lambda _: None))
    expected = [("clean", 18, "anna")] + [("clean", 9, "bruno")] * (path.name == "two-hands.md")
    assert [(one.verdict, one.pot, one.winners[0].split()[0].lower()) for one in audits] == expected


@pytest.mark.parametrize(
    "prefix",
    [
        "1/5/26, 9:01\u202fPM - Dario: ", "05.01.26, 21:01 - Dario Neri: ", "[2026-01-05 21:01:05] Dario: ",
        "[21:01, 05/01/2026] +39 333 123 4567: ", "5/1/26 9:01 p. m. - Dario: ", "2026/01/05 下午9:01 - 李: ",
        "2026. 1. 5. 오후 9:01, Dario : ", "05/01/2026 à 21:01 - Dario: ", "5.1.2026 klo 21.01 - Dario: ",
        "٥/١/٢٠٢٦، ٩:٠١ م - Dario: ", "Jan 5, 2026, 9:01 PM - Anna: ", "[05.01.26, 21:01:05] ~ Dario: ",
        "21:01 ", "9:01 pm - ", "[21:01] ", "(21:01) ", "21h01 ", "9pm: ", "> > ", ">",
    ],
)  # fmt: skip
def test_what_stands_before_a_line(prefix):
    assert undated(read("\n".join(prefix + line for line in LINES))[0]) == [CLEAN]


@pytest.mark.parametrize(
    "text",
    [
        "From: Dario\nDate: Tue, 6 Jan 2026 09:00:00 +0100\nSubject: the hand\n\nHello all,\nDate:\n" + "\n".join(LINES) + "\n\nBest regards,\nAnna\nTreasurer",
        "\n".join(LINES) + "\n-- \nDario Neri\nwww.example.org",
        "\n".join(f"> {line}" for line in LINES) + "\n\nIs that right?",
        "\n".join(["**Players**: Anna, Bruno, Carla", "*Rules:* `ante=1`", "---", "```", *PLAY, "```", "* * *"]),
        "\n".join(HEAD + [f"1. _{line}_" for line in PLAY]).replace("shows Qc", "**shows** Qc"),
        "\n".join([*HEAD, "Anna passes 2; then Bruno bids 5, numerus 40, and Carla stakes 5. Then Anna - stakes 5", "Anna shows Qc, As, 7h and 4d. Finally, A took the pot of 18!"]),
        "\n".join(["Players: Anna, Bruno, Carla # Dario was late, again", "Ante: 1", *PLAY]),
        "\n".join(["Players: Anna, Bruno, Carla", "Rules: ante=1 # as last week", *PLAY]),
        "\n".join([*HEAD, *(f"[21:01] {line}" for line in ("p 2", "b 5 n 40", "s 5", "s 5", "sh QcAs7h4d", "w 18"))]),
        "\n".join([*HEAD, *(f"[21:01] <{line.replace(' ', '> ', 1)}" for line in PLAY)]),
        "\n".join([*HEAD, *(line.replace(" ", ", [05.01.2026 21:03]\n", 1) for line in PLAY)]),
        "\n".join([*HEAD, *(line.replace(" ", "  9:03 PM\n", 1) for line in PLAY)]),
        "\n".join([*HEAD, *PLAY[:3], "[1/5/26, 21:03] Anna: I stake 5", "shows Qc As 7h 4d", "1/5/26, 21:04 - Bruno left", PLAY[5]]),
        "\n".join([*LINES, "Cheers,", "P"]),
        "\n".join(f"> {line}" for line in [*LINES, "Dario"]),
        "\n".join([*HEAD, "# seat, player, action", *PLAY[:4], "# hand 1: Anna", PLAY[4], "# hand 2: the rest", PLAY[5]]),
        "\n".join([*HEAD, "p 2", "bru b 5 n 40", "s 5; s 5", "sh QcAs7h4d", "w 18"]),
        "\n".join([*HEAD, *PLAY[:4], "## The showdown", "# Hand 2", *PLAY[4:]]),
    ],
)  # fmt: skip
def test_other_dress(text):
    assert undated(read(text)[0]) == [CLEAN]


ROWS = [
    ["Cards", "Step", "Who", "Amount (scudi)", "Move", "Claim"],
    ["", "1", "Anna", "2", "passes", ""],
    ["", "2", "Bruno", "5", "bid", "numerus 40"],
    ["", "3", "Carla", "5", "stake", ""],
    ["", "4", "Anna", "5", "stakes", ""],
    ["Qc As 7h 4d", "5", "Anna", "", "shows", ""],
    ["", "6", "Anna", "18", "wins", ""],
]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_columns_are_known_by_their_headings(separator):
    rows = [["Players", "Anna", "Bruno", "Carla"], ["Ante:", "1", "", ""], *ROWS]
    assert read("\n".join(separator.join(row) for row in rows))[0] == [CLEAN]


def test_a_column_of_hands_and_one_of_notes():
    text = 'Players: A, B\nHand,Player,Action,Note,Mood\n1,A,folds,"two\nlines, here",sad\n2,B,folds,,\n'
    hands, warnings = read(text)
    assert [(one.id, len(one.steps)) for one in hands] == [("1", 2), ("2", 1)]
    assert (hands[0].steps[1].text, "'Mood' is not known" in warnings) == ("two\nlines, here", True)


def test_a_folder_names_the_files_that_it_leaves_unread(cli, tmp_path):
    for name in ("a.primero", *(f"{n}.jpg" for n in range(6)), "z.docx", "y.csv"):
        (tmp_path / name).write_text("\n".join(LINES))
    assert "left y.csv and z.docx unread" in cli("audit", tmp_path).err


@pytest.mark.parametrize(
    ("between", "ids"),
    [("## Hand 7\nNote: late", ["G/1", "G/7"]), ("# Hand 2: the big one", ["G/1", "G/2"]), ("### Second", ["G/1", "G/2"]), ("## Hand two\nCarla folds", ["G/1", "G/2"]), ("# Hand II", ["G/1", "G/2"]), ("---", ["G/1", "G/2"]), ("# he staked late", ["G/1"]), ("## Hand 7\nDealer: Carla", ["G/1", "G/2"])],
)  # fmt: skip
def test_a_heading_begins_a_hand_and_a_comment_does_not(between, ids):
    hands = read("\n".join(["Game: G", *LINES, between, *PLAY]))[0]
    assert [one.id for one in hands] == ids
    assert len(ids) == 1 or hands[0].steps == CLEAN.steps


def test_a_short_turn_after_the_payout_begins_the_next_hand():
    hands = read("Players: A, B\nb 2 n 40\ns\nsh 2c\nw\nb 3 n 40\nnext\np")[0]
    assert [one.steps[0].player for one in hands] == ["A", "B", "A"]


def test_cards_that_were_had_are_shown_only_if_no_turn_follows():
    record = hand("Anna had Qc As 7h 4d / Anna passes / Bruno folds / Carla passes / Carla had 2c")
    assert [step.kind for step in record.steps] == ["prove", "pass", "fold", "pass", "show"]


def test_a_hash_stays_in_a_name_that_a_step_uses():
    (record,), warnings = read(
        "Game: Cup # final\nPlayers: Anna, Team # 2\nDealer: Anna # again\nTeam # 2 folds"
    )
    assert (record.header.players, record.header.game) == (("Anna", "Team # 2"), "Cup # final")
    assert "kept as part of Game" in warnings
    unplayed = primero.Hand(record.header)
    assert read(primero.write([unplayed]))[0] == [unplayed]


def test_what_read_before_still_reads():
    (dated,), _ = read(
        "Subject: a night\nDate: 2026-01-05\nPlayers: *Star*, _x_\n1. *Star* folds\n- _x_ collects"
    )
    assert (dated.id, [step.player for step in dated.steps]) == ("2026-01-05/1", ["*Star*", "_x_"])


def test_an_ante_adds_to_the_rules_in_force():
    hands = read("Players: A, B\nRules: ties=split\nA folds\nAnte: 2\nA folds\nHand: 9\nA folds")[0]
    assert [one.header.rules for one in hands] == ["ties=split", *["ties=split, ante=2"] * 2]


@pytest.mark.parametrize(("amount", "warned"), [(55, True), (5, False)])
def test_holds_is_a_call(amount, warned):
    (record,), warnings = read(f"Players: A, B\nRules: play=rounds\nA bets 5\nB holds {amount}")
    assert (record.steps[1].kind, "'B has 55 points'" in warnings) == ("call", warned)


@pytest.mark.parametrize(
    ("text", "says", "not_said"),
    [
        ("Players: Anna Rossi, Anna Neri\nAnna folds", "Anna Rossi or Anna Neri", "seated"),
        ("Players: Nerio Rossi, Anna Nerini\nNeri folds", "Nerio Rossi or Anna Nerini", "seated"),
        ("Players: Anna, Bruno\nAnna has forty-five", "in digits", "fifty-five"),
        ("Players: Anna, Bruno\nBruno pays Anna", "an amount", "Did you mean"),
        ("Players: Anna, Bruno\nRules: cardano\nAnna passes", "'checks'", "suzuki"),
        ("Players: Anna, Bruno\nAnna passes. Dario stakes.", "2:14: 'Dario' is not seated", "end of"),
        ("Players: Anna, Bruno\nAnna passes. Stakes 5.", "2:", "seated"),
        ("Players: Anna, Bruno\n[21:00] Dario: passes 2", "'Dario' sent this", "Expected"),
        ("Players: Anna, Bruno\nAnna passes\nThanks\nBruno bids lots", "an amount", "skipped"),
        ("Players: Anna, Bruno\n[21:01] Anna bdis 5", "Did you mean 'bids'", "skipped"),
        ("Players: Anna, Bruno\n> Anna passes\nBrunno passes\nAnna shows 2c", "'Brunno' is not seated", "skipped"),
        ("Players: Anna, Bruno\n[21:00] Anna: pases 2", "Did you mean 'passes'", "seated"),
        ("Players: Anna, Bruno\n[21:00] Bruno: p 2", "Bruno's line or Anna's", "seated"),
        ("Players: Anna, Sheila\nAnna folds. She won the pot.", "'She' is not seated", "Expected the"),
        ("Players: Anna, Ida\nAnna passes\nI fold", "'I' is not seated", "Expected the"),
        ("Players: A, B\nPlayer,Action,Hand\nA,collects,primero 66", "found 'primero'", "seated"),
        ("Anna passes. Then Bruno folds.\nThen Anna wins", "Perhaps 'Players: Anna, Bruno'", "Then Anna'"),
        ("Anna passes 2\nBruno Neri folds\nanna folds", "Perhaps 'Players: Anna, Bruno Neri'", "anna,"),
        ("Anna passes\nBruno passes discards ??, ?? draws ??, ??", "Perhaps 'Players: Anna, Bruno'", "Bruno, ??"),
    ],
)  # fmt: skip
def test_nothing_doubtful_is_guessed_and_no_hint_misleads(text, says, not_said):
    assert says in error(text)
    assert not_said not in error(text)


@pytest.mark.parametrize("words", ["covers 5", "covered it", "covers the bid"])
def test_to_cover_is_to_stake(words):
    (read,) = primero.parse(f"Players: Anna, Bruno\nAnna bids 5 on numerus 40\nBruno {words}")
    assert (read.steps[1].kind, read.steps[1].player) == ("stake", "Bruno")


SHEET = "Players: Anna, Bruno\nPlayer,Action,Amount,Claim,{}\nAnna,bids,5,numerus 40,{}\nBruno,stakes,5,,{}\n"


@pytest.mark.parametrize("column", ["Chips", "Points"])
def test_two_cells_never_make_one_number(column):
    assert "x:4:" in error(SHEET.format(column, "", 145))


def test_two_columns_can_share_the_amounts():
    (found,), warnings = read(SHEET.format("Stake", "", 5).replace("stakes,5", "stakes,"))
    assert (found.steps[1].amount, "each give the amount" in warnings) == (5, True)


@pytest.mark.parametrize(
    ("cell", "all_in"), [("-", False), ("FALSO", False), ("x", True), ("TRUE", True)]
)
def test_the_all_in_column(cell, all_in):
    assert read(SHEET.format("All in", "", cell))[0][0].steps[1].all_in is all_in


def test_a_doubtful_all_in_is_refused():
    assert "maybe" in error(SHEET.format("All in", "", "maybe"))


def test_the_time_in_a_date_column_begins_no_hand():
    hands, _ = read(SHEET.format("Date", "2026-01-05 20:14", "2026-01-05 20:15"))
    assert [len(one.steps) for one in hands] == [2]


def test_a_row_that_the_table_pays_is_no_header():
    assert "'Table' is not seated" in error(SHEET.format("Note", "", "") + "Table,pays Anna,2")


def test_i_pass_is_the_senders_line():
    (found,), _ = read("Players: Bruno, Ivo\n[05/01/2026, 20:14] Bruno: I pass 2")
    assert found.steps[0].player == "Bruno"


@pytest.mark.parametrize(
    ("opening", "line", "is_refused"),
    [
        ("", "20:15 Carla chips in five too", True),
        ("", "20:15 Carla changed the group icon", False),
        ("", "20:15 Messages and calls are end-to-end encrypted", False),
        ("From: Anna\n", "Carla fodls her hand", True),
        ("From: Anna\n", "Carla was very quiet then", False),
    ],
)
def test_a_mistyped_turn_is_not_skipped_as_talk(opening, line, is_refused):
    text = opening + "\n".join([*LINES[:4], line, *LINES[4:]])
    if is_refused:
        assert line[-12:] in error(text)
    else:
        assert read(text)[0] == [CLEAN]


@pytest.mark.parametrize(
    ("players", "second", "is_warned"),
    [
        ("Bruno & Carla", "Carla", True),
        ("Bruno Carla", "Carla", True),
        ("Bruno Neri", "B", False),
        ("Bruno Neri", "Bruno Neri", False),
    ],
)
def test_a_lost_comma_between_players_is_noticed(players, second, is_warned):
    _, warnings = read(f"Players: Anna, {players}\nAnna passes\nBruno passes\n{second} folds")
    assert ("put a comma between them" in warnings) is is_warned


@pytest.mark.parametrize(
    "lines",
    [
        "Currency: pence\nAnte: £1",
        "Carried: 2 florins\nCurrency: scudi",
        "Ante: 1 pound\nA bids 5 pence on numerus 40",
    ],
)
def test_a_header_is_counted_in_its_hands_coin(lines):
    assert re.search("is counted in|in one coin", error(f"Players: A, B\n{lines}"))


@pytest.mark.parametrize(
    ("more", "ids", "dealers"),
    [
        ("", ["G/1"], ["B"]),
        ("Hand: 2\nB passes", ["G/1", "G/2"], ["B", "A"]),
        ("Dealer: B\nA passes", ["G/1", "G/2"], ["B", "B"]),
        ("Hand: 5\nPlayers: C, D\nC passes", ["G/1", "G/5"], ["B", "D"]),
        ("next\nB passes", ["G/1", "G/2"], ["B", "A"]),
    ],
)
def test_next_leaves_no_empty_hand(more, ids, dealers):
    hands, _ = read(f"Game: G\nPlayers: A, B\nA passes\nB passes\nnext\n{more}")
    assert ([one.id for one in hands], [one.dealer for one in hands]) == (ids, dealers)
