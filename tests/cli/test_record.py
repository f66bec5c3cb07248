import pytest

import primero
from primero._club.session import Session
from primero._game.forms import PLAYER_VERBS, form_of
from primero._game.rules import parse_rules
from primero._game.syntax import UnreadableError
from primero._store.duck.log import Log, LogStore
from support.hands import FIXTURES, SAMPLE, SHORT_STAKE

HEAD = "Game: G\nPlayers: Anna, Bruno, Carla\n"


def logged_lines(cli, hand="last", *options):
    return [
        frame["text"] for frame in cli("replay", hand, "--json", "--no-odds", *options).rows[1:]
    ]


@pytest.mark.slow
def test_a_piped_file_is_recorded_as_it_would_be_imported(cli, log):
    text = (
        "A title\n"
        + SAMPLE
        + (FIXTURES / "cases/rounds.primero").read_text()[:900].rpartition("\n")[0]
    )
    cli("record", stdin=text)
    assert not log.with_suffix(".duckdb.wal").exists()
    assert list(primero.open_history(log).hands()) == primero.parse(text.removeprefix("A title"))
    cli("verify")


def test_a_step_is_acknowledged_by_its_replay_line(cli):
    acks = cli("record", "--json", stdin=SHORT_STAKE).rows
    replayed = cli("replay", "last", "--json").rows[1:]
    assert acks[-1] == replayed[-1]
    for field in ("step", "text", "pot", "to_act", "prompt"):
        assert [ack[field] for ack in acks] == [frame[field] for frame in replayed]


@pytest.mark.parametrize(
    ("rules", "typed", "expected"),
    [
        (
            "default",
            "d QcAs7hAh | b 5 n 40 | s b 6 p50 | p 2d 5h / Ad Js | h 65 | p 2 | s | pr | b 3 | s 2 all"
            " | car f | sh Qc As 7h 4d | f | w",
            "Anna is dealt Qc As 7h Ah | Anna bids 5 on numerus 40 | Bruno stakes"
            " | Bruno bids 6 on primero 50 | Carla passes, discards 2d 5h, draws Ad Js"
            " | Carla has 65 points | Anna passes 2 | Anna is forced to stake | Bruno proves"
            " | Anna bids 3 | Bruno stakes 2, all in | Carla folds | Anna shows Qc As 7h 4d"
            " | Bruno folds | Anna collects",
        ),
        (
            "play=rounds",
            "k | b 2 | r 3 | rt 9 all | c | folds | x Ah / 4d | Bruno x 2 | note a b c | pot 23",
            "Anna checks | Bruno bets 2 | Carla raises 3 | Anna raises to 9, all in | Bruno calls"
            " | Carla folds | Anna discards Ah, draws 4d | Bruno exchanges 2 | Note: a b c | Pot: 23",
        ),
    ],
)
def test_short_forms(cli, rules, typed, expected):
    cli("record", stdin=f"{HEAD}Rules: {rules}\n" + typed.replace(" | ", "\n"))
    assert logged_lines(cli) == expected.split(" | ")


def test_an_illegal_action_is_warned_of_and_kept_until_undone(cli, query):
    out = cli("record", stdin=HEAD + "b 5 n 40\ns 4, bids 6 on numerus 50\nundo\ns\n").out
    assert "wrong-stake: Bruno staked 4" in out
    assert (
        logged_lines(cli)
        == logged_lines(cli, "last", "--original")
        == ["Anna bids 5 on numerus 40", "Bruno stakes"]
    )
    assert [kind for (kind,) in query("SELECT kind FROM events")] == [
        "opened",
        "bid",
        "stake",
        "bid",
        "undone",
        "stake",
    ]


def test_an_unreadable_line_is_explained_and_changes_nothing(cli):
    ran = cli("record", stdin=HEAD + "p\nBurno passes\nb 5 n 99\nDate: soon\np\n", status=2)
    assert all(
        part in ran.err
        for part in ("<stdin>:4:1: 'Burno' is not seated", "1 to 84", "Expected a date")
    )
    assert logged_lines(cli) == ["Anna passes", "Bruno passes"]


def test_each_hand_ends_with_its_verdict_and_the_balance(cli):
    out = cli("record", stdin=SHORT_STAKE + "next\nb 2 n 40\ns\nf\nf\n").out
    assert "Club/2026-01-05/1: disputed" in out
    assert "balance in scudi: Anna +4, Carla +0, Bruno -4" in out
    assert "Club/2026-01-05/2: clean" in out


def test_a_shared_pot_and_a_proof_to_come_raise_no_alarm(cli):
    lines = "Rules: ties=split\nb 5 n 40\np\np\ns\npr\nAnna collects 5\nBruno collects 5\n"
    assert "wrong-payout" not in (out := cli("record", stdin=HEAD + lines).out)
    assert "proof-missing" not in out


def test_the_deal_passes_on_as_players_come_and_go(cli, query):
    one = "f\nf\nf\n"
    cli(
        "record",
        stdin=f"{HEAD}f\nf\nnext\nnext\nf\nf\njoin Dario after Anna\n{one}leave Dario\nf\nf\nnext\n",
    )
    assert query("SELECT hand, dealer, players FROM hands ORDER BY ordinal") == [
        ("G/1", "Carla", ["Anna", "Bruno", "Carla"]),
        ("G/2", "Anna", ["Anna", "Bruno", "Carla"]),
        ("G/3", "Dario", ["Anna", "Dario", "Bruno", "Carla"]),
        ("G/4", "Bruno", ["Anna", "Bruno", "Carla"]),
    ]


def test_undo_takes_back_next_and_a_header(cli):
    cli("record", stdin=HEAD + "p\nnext\nRules: ante=3\nundo\nundo\np\n")
    assert logged_lines(cli, "G") == ["Anna passes", "Bruno passes"]


def test_a_header_after_an_opening_note_belongs_to_the_same_hand(cli, log):
    text = HEAD + "Note: cut for deal\nDealer: Anna\nBruno passes\n"
    cli("record", stdin=text)
    assert list(primero.open_history(log).hands(original=True)) == primero.parse(text)


def test_hands_are_numbered_on_from_the_log(cli):
    cli("import", "-", stdin=SHORT_STAKE)
    assert "Hand Club/2026-01-05/2" in cli("record", stdin=SHORT_STAKE).out
    assert "already holds" in cli("record", stdin="Hand: 1\n" + SHORT_STAKE, status=2).err
    cli("record", "--resume", "Club/2026-01-05/1", stdin="Bruno pays Anna 1\nnext\np\n")
    assert [row["verdict"] for row in cli("list", "--json").rows] == [
        "settled",
        "disputed",
        "unfinished",
    ]


def test_play_after_a_bad_header_stays_out_of_the_hand_before(cli):
    lines = "Date: 03/04/2026\nAnna folds\nDate: 2026-04-03\nBruno folds\n"
    assert "until the Date: of line 10" in cli("record", stdin=SHORT_STAKE + lines, status=2).err
    assert (len(logged_lines(cli, "Club/2026-01-05")), logged_lines(cli)) == (5, ["Bruno folds"])


def test_the_dealer_may_be_named_before_the_players(cli, log):
    text = HEAD + "Anna passes\nDealer: Dan\nPlayers: Anna, Dan\nAnna passes\n"
    cli("record", stdin=text)
    assert list(primero.open_history(log).hands()) == primero.parse(text)


def test_undo_after_resuming_takes_back_a_whole_line_but_no_correction(cli):
    cli("record", stdin=HEAD + "b 5 n 40\ns\nb 6 n 50\ns b 7 n 60\n")
    cli("record", "--resume", stdin="undo\nundo\n")
    assert logged_lines(cli) == ["Anna bids 5 on numerus 40", "Bruno stakes"]
    cli("note", "last", "by another hand")
    assert "no recorded line" in cli("record", "--resume", stdin="undo\n", status=2).err


@pytest.mark.parametrize("rules", ["default", "play=rounds"])
@pytest.mark.parametrize("name", ["", "Bo "])
def test_a_verb_of_other_rules_is_refused_with_the_rule_it_needs(log, rules, name):
    session = Session(LogStore(Log(log), brief=True))
    for line in ("Players: Al, Bo", f"Rules: {rules}"):
        session.feed(line)
    own = {verb.words for verb in form_of(parse_rules(rules)).player_verbs}
    foreign = {verb.words for verb in PLAYER_VERBS} - own - {"calls the showdown"}
    assert len(foreign) > 3
    for words in foreign:
        with pytest.raises(UnreadableError, match=r"needs 'Rules:|under play="):
            session.feed(name + words)


def test_void_takes_the_hand_with_that_number_whatever_its_label(cli, query):
    play = "Al passes\nBo passes\n"
    cli("record", stdin=f"Players: Al, Bo\nHand: last\n{play}Hand: 7\n{play}void 1\n")
    assert query("SELECT hand FROM hands") == [("7",)]
