import datetime
import re
import unicodedata

import pytest
from hypothesis import given

import primero
from primero._notation.headers import context_of
from primero._notation.lines import read_clean_action, read_steps
from primero._notation.writer import step_text
from support.hands import SAMPLE, any_hiding, any_rules, dealt, hand, seeds

ACCENTED = SAMPLE.replace("Cinthio", "Niccolò d'Este")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    path = tmp_path / "hand.txt"
    path.write_bytes(ACCENTED.replace("\n", line_end).rstrip().encode(encoding))
    (read,), (clean,) = primero.read(path, warn=lambda _: None), primero.parse(ACCENTED)
    assert (read, read.lines) == (clean, clean.lines)


def on_actions(change):
    return re.sub(
        r"(?m)^(Alberto|Bernardo|Domenico|Niccolò d'Este) .*",
        lambda found: change(found[0]),
        ACCENTED,
    )


@pytest.mark.parametrize(
    "text",
    [
        unicodedata.normalize("NFD", ACCENTED),
        on_actions(lambda line: line.replace("'", "’")),
        ACCENTED.replace(" ", " \t\u00a0"),
        re.sub(r"(?m)^(\w+):", lambda found: found[0].upper(), ACCENTED),
        re.sub(r"(?m)^((?!Note).+)$", r"\1.", ACCENTED),
        on_actions(str.upper),
        on_actions(str.lower),
        on_actions(lambda line: f"12) {line}"),
        on_actions(lambda line: f"  • {line} # a comment"),
        on_actions(lambda line: f"\u200e{line}\u200b"),
        on_actions(lambda line: line.replace(",", " and")),
        on_actions(lambda line: line.replace(",", ";").replace("Alberto", "Alberto:")),
        ACCENTED.replace("Hand: 1", "Hand #1").replace(", Domenico", " and Domenico"),
    ],
)
def test_the_sample_as_people_type_it(text):
    assert primero.parse(text) == primero.parse(ACCENTED)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Anna was dealt [Q♣, A♠\ufe0f, 7♥, 4♦]", "Anna is dealt Qc As 7h 4d"),
        ("Anna is dealt (QcAs7h4d)", "Anna is dealt Qc As 7h 4d"),
        ("Anna is dealt ????K??h", "Anna is dealt ?? ?? K? ?h"),
        ("Anna shows the queen of clubs, ace of spades and 7 of hearts", "Anna shows Qc As 7h"),
        (
            "Anna passed, discarded 2d, 5h and drew AD and JS",
            "Anna passes, discards 2d 5h, draws Ad Js",
        ),
        ("Anna passes two cards", "Anna passes 2"),
        ("Anna bid $1,000 on a prime 47", "Anna bids 1000 on primero 47"),
        ("Anna bids 1 000 scudi on a flush of 42 points", "Anna bids 1000 on fluxus 42"),
        (
            "Anna staked 5.00 and bid 1 scudo on fifty-five 55",
            "Anna stakes 5, bids 1 on maximus 55",
        ),
        ("Anna was forced to stake 3 all-in", "Anna is forced to stake 3, all in"),
        ("Anna had a supremus", "Anna has maximus"),
        ("\uf0b7\tAnna folds", "Anna folds"),
        ("a) Anna folds", "Anna folds"),
        ("1 - Anna folds", "Anna folds"),
        ("Currency: €\nAnna stakes 5 euros", "Currency: €\nAnna stakes 5"),
        ("Anna conceded!", "Anna folds"),
        ("Anna won the pot", "Anna collects"),
        ("Anna wins ５", "Anna collects 5"),
        ("Anna paid 3 to bruno", "Anna pays Bruno 3"),
        ("pot : 12 scudi # counted twice", "Pot: 12"),
    ],
)
def test_other_spellings(typed, clean):
    assert hand(typed) == hand(clean)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Anna vied 5", "Anna bets 5"),
        ("Anna sees", "Anna calls"),
        ("Anna holds 3 and is all in", "Anna calls 3, all in"),
        ("Anna revies 2", "Anna raises 2"),
        ("Anna raised by 2", "Anna raises 2"),
        ("Anna exchanges, discards Ah and draws 4d", "Anna discards Ah, draws 4d"),
    ],
)
def test_other_spellings_in_rounds(typed, clean):
    assert hand(typed, "play=rounds") == hand(clean, "play=rounds")


@pytest.mark.parametrize(
    "written",
    [
        "5 January 2026", "Jan 5, 2026", "2026/01/05", "05.01.2026", "Monday, 5th Jan. 2026",
        "2026-01-05T23:30:00-08:00", "5 January 2026 at 8pm", "2026-01-05 00:15 (CET)",
        "5 Jan 2026 - 19:30",
    ],
)  # fmt: skip
def test_dates(written):
    (one,) = primero.parse(f"Date: {written}\nPlayers: A, B")
    assert one.header.date == datetime.date(2026, 1, 5)


def test_awkward_names_come_back():
    names = [
        "Anna",
        "Anna Maria",
        "Mr. Passes",
        "[bold]2",
        "李明",
        "Player 1",
        "1",
        "Tom and Jo Jr.",
    ]
    lines = [
        f"{name} passes\n{name} pays {other} 100"
        for name, other in zip(names, names[::-1], strict=True)
    ]
    (one,) = primero.parse(f"Players: {', '.join(names)},\n" + "\n".join(lines))
    assert [step.player for step in one.steps[::2]] == names
    assert [(step.payee, step.amount) for step in one.steps[1::2]] == [
        (n, 100) for n in names[::-1]
    ]
    assert primero.parse(primero.write([one])) == [one]


def test_a_title_is_skipped_with_a_warning(cli):
    ran = cli("audit", "-", stdin="Primero night: the big hand\n" + SAMPLE)
    assert "skipped the title 'Primero night: the big hand'" in ran.err


def test_headers_are_inherited_and_hands_numbered():
    hands = primero.parse(
        "Game: A\nDate: 2026-01-05\nPlayers: X, Y\nRules: ante=1\nTags: t\nX passes\n"
        "Hand: 7\nX passes\nDealer: x\nNote: early\nVenue: V\nX passes\nDate:\nRules: default\nX passes\n"
        "Game: B\nPlayers: X, Y\nX passes\nGame:\nPlayers: X, Y\nX passes\nPlayers: X, Y\nX passes"
    )
    ids = [one.id for one in hands]
    assert ids[:5] == ["A/2026-01-05/1", "A/2026-01-05/7", "A/2026-01-05/8", "A/1", "B/1"]
    assert ids[6] == ids[5] + "-2"
    assert [one.header.rules for one in hands[:4]] == ["ante=1"] * 3 + ["default"]
    assert [one.header.venue for one in hands[:5]] == [None, None, "V", "V", None]
    assert [one.header.tags for one in hands[:2]] == [("t",), ()]
    assert primero.parse(primero.write(hands)) == hands


@given(seeds, any_rules, any_hiding)
def test_the_short_cut_reads_a_line_as_the_grammar_does(seed, rules, cards):
    one = dealt(seed, rules, cards)
    context = context_of(one.header)
    for step in one.steps:
        assert read_steps(step_text(step), context) == (step,)
        if hasattr(step, "player"):
            assert read_clean_action(step_text(step), context) == (step,)


@pytest.mark.parametrize(
    "name", ["x'); DROP TABLE events;--", ":smile:", "Bob :x:", "Tom & Jerry", "`a`", "-2+3", "=A1"]
)
def test_a_name_may_look_like_code(name):
    (one,) = primero.parse(
        f"Players: Anna, {name}\n{name} passes\n{name}: folds\nAnna pays {name} 2"
    )
    assert (one.steps[0].player, one.steps[1].player, one.steps[2].payee) == (name,) * 3
    assert primero.parse(primero.write([one])) == [one]


def test_semicolons_part_the_players_where_there_is_no_comma():
    assert primero.parse("Players: Anna; Bruno")[0].header.players == ("Anna", "Bruno")
