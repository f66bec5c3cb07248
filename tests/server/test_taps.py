"""Whatever happens between taps, each is logged once and no watcher is sent a hidden card."""

import json
import time
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import primero
from primero._club.club import Club
from primero._club.corrections import Void
from primero._club.finding import NoSuchHandError
from primero._club.importing import Import
from primero._club.session import Scoreboard, Session, Tap, buttons_for, buy_ins_for
from primero._reports.text import json_text
from primero._store.memory import MemoryStore
from primero_cli._web.desk import Desk
from primero_cli._web.screens.corrections import Correction, correct
from primero_cli._web.screens.hands import EveningWanted, HandWanted, evening_screen, hand_screen
from primero_cli._web.screens.table import tap_answer, watched_at, watcher_screen
from support.effort import examples
from support.tables import hands_in

FORM = {"game": "G", "players": "Anna, Bruno, Carla"}
SECRET = "Anna is dealt 7h 6h Ah 5h"
UNPAID = "Game: G\nHand: {}\nPlayers: Anna, Bruno, Carla\nAnna passes\nBruno passes"


def as_sent(reply):
    return json.loads(json_text(reply))


class Died(BaseException):
    pass


class Table:
    """A scoreboard whose process can die just after a write, before it has saved anything else."""

    def __init__(self, **form):
        self.store, self.place, self.notes, self.dying = MemoryStore(), None, None, False
        self.ids = map(str, count())
        self.restart()
        self.send(self.tap(begin=FORM | form))

    def restart(self):
        self.dying = False
        self.board = Scoreboard(
            lambda: self.store, self.place, self.keep("place"), self.notes, self.keep("notes")
        )

    def keep(self, name):
        def save(value):
            if self.dying and not getattr(value, "trying", None):
                raise Died
            setattr(self, name, value)

        return save

    def tap(self, line=None, **more):
        self.board.follow()
        return Tap(next(self.ids), self.board.version(), line, **more)

    def send(self, tap):
        return as_sent(tap_answer(self.board, tap))

    def play(self, lines):
        return [self.send(self.tap(line)) for line in lines.split(" / ")][-1]

    def send_through_a_death(self, tap):
        self.dying = True
        with suppress(Died):
            self.send(tap)
        self.restart()
        return self.send(tap)

    def import_unpaid(self, number):
        Club(self.store).do(Import([primero.parse(UNPAID.format(number))]))
        self.board.follow()

    def labels(self):
        return [one.label for one in buttons_for(self.board.session.table())[0]]

    def sent_to_watchers(self):
        watched, sent = watched_at(self.board), [watcher_screen(self.board)]
        for key in self.store.keys_of(watched.evening_key):
            sent.append(evening_screen(Desk(self.store, watched), EveningWanted(key)))
            with suppress(NoSuchHandError):
                sent.append(hand_screen(Desk(self.store, watched), HandWanted(key)))
        return json_text(sent)


@pytest.mark.parametrize("line", ["Note: once", "amend 1 after 1 Note: once"])
def test_a_tap_that_was_written_as_the_server_died_is_saved_once(line):
    table = Table()
    table.play("f / f / w / next / p")
    assert "error" not in table.send_through_a_death(table.tap(line))
    assert primero.write(hands_in(table.store)).count("once") == 1


def test_a_tap_that_was_answered_is_known_after_a_restart():
    table = Table()
    table.send(tap := table.tap("p"))
    table.restart()
    assert table.send(tap)["screen"]["last"] == "1. Anna passes"
    assert "error" not in table.send(tap)


@pytest.mark.parametrize("at_a_terminal", [False, True])
def test_an_import_in_mid_hand_moves_no_table_and_shows_no_card(at_a_terminal):
    table = Table()
    if at_a_terminal:
        table.send(table.tap(end=True))
        session = Session(table.store)
        for line in ("Game: G", "Players: Anna, Bruno, Carla", SECRET, "p"):
            time.sleep(0.02)
            session.feed(line)
        table.board.follow()
    else:
        table.play(f"{SECRET} / p")
    table.import_unpaid(2)
    assert (table.board.session.hand().id, "6h" in table.sent_to_watchers()) == ("G/1", False)


@pytest.mark.parametrize(
    "lines",
    [
        "p / void 1",
        "p / undo",
        "f / f / leave Carla / p / undo",
        "f / f / leave Carla / p / void 2",
    ],
)
def test_a_hand_that_is_taken_away_leaves_the_same_table_after_a_restart(lines):
    table = Table()
    table.play(lines)
    before = table.board.session.hand()
    table.restart()
    assert table.board.session.hand() == before


def rounds(lines):
    table = Table(rules="cardano, ante=0")
    table.answer = table.play(lines)
    return table


ALL_IN = "Anna bets 40, all in / Bruno calls 40, all in / Carla calls 20, all in / Carla shows 7c 7d 7h 7s"


def test_w_asks_who_takes_a_side_pot_that_nobody_has_shown_for():
    assert "side pot of 40: Anna or Bruno" in rounds(f"{ALL_IN} / w").answer["error"]


@pytest.mark.parametrize("lines", ["Carla w / Bruno w", "Bruno w / w", "payout -, Bruno"])
def test_a_short_stack_takes_only_the_main_pot(lines):
    audit = primero.audit(rounds(f"{ALL_IN} / {lines}").board.session.hand())
    assert (audit.verdict, [one.collected for one in audit.players]) == ("clean", [0, 40, 60])


@pytest.mark.parametrize("line", ["all in 19", "Bruno raises 19, all in"])
def test_all_in_pays_the_purse_and_no_more(line):
    table = rounds("Bruno buys in 19 / Anna bets 5")
    (raising,) = (one for one in buttons_for(table.board.session.table())[0] if one.asks)
    assert raising.asks[0].instead[0].label == "All in 19"
    assert table.play(line)["screen"]["last"] == "3. Bruno raises 14, all in"


def test_a_call_is_offered_for_what_the_purse_holds():
    assert "Calls 8, all in" in rounds("Bruno buys in 8 / Anna bets 22").labels()


def test_a_newcomer_and_a_player_with_no_coins_are_offered_a_buy_in():
    table = Table(buy_in="5")
    table.play("b 5 n 40 / s / f / Anna w / join Dario")
    assert [one.line for one in buy_ins_for(table.board.session.table())] == [
        "Bruno buys in",
        "Dario buys in",
    ]


def test_correcting_a_carried_pot_offers_to_correct_the_next_hand():
    table = Table(rules="ante=1")
    table.play("Redeal / next / p")
    revision = table.store.load([1])[0].revision
    answer = correct(Desk(table.store), Correction(1, revision, "Rules: ante=2"))
    assert (answer.offers[1].change, "primero" in answer.said) == ("carried 6", False)


def test_a_preview_writes_nothing():
    table = Table()
    table.play("b 5 n 40 / s 4 / f / w")
    before = table.store.head()
    answer = correct(Desk(table.store), Correction(1, before[0], "2 Bruno stakes 5", preview=True))
    assert ("Pot: 9 → 10" in answer.said, table.store.head()) == (True, before)


def test_advice_for_a_terminal_is_left_out():
    assert Table().play("show 9")["error"] == "This evening has no hand 9."


def test_a_note_that_looks_like_advice_is_shown_whole():
    table, note = Table(), "Ask Bruno --soon. He has `primero list`."
    table.play("f / f / w")
    answer = correct(
        Desk(table.store), Correction(1, table.store.head()[0], f"after 1 Note: {note}")
    )
    assert note in answer.said


class AnEvening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.table, self.saved, self.sent, self.numbers = Table(), [], [], count(100)
        self.table.play(SECRET)

    @rule(dies=st.booleans())
    def tap(self, dies):
        tap = self.table.tap(f"Note: tap {len(self.sent)} secret")
        answer = (self.table.send_through_a_death if dies else self.table.send)(tap)
        self.sent.append(tap)
        assert "error" not in answer
        self.saved.append(tap.line)

    @precondition(lambda self: self.sent)
    @rule(data=st.data())
    def send_again(self, data):
        assert "error" not in self.table.send(data.draw(st.sampled_from(self.sent[-5:])))

    @rule()
    def restart(self):
        self.table.restart()

    @rule()
    def import_a_hand(self):
        self.table.import_unpaid(next(self.numbers))

    @rule(void=st.booleans())
    def correct_an_imported_hand(self, void):
        store = self.table.store
        for stream in store.load(store.holders_of("G/100")):
            if void:
                Club(store).do(Void(stream))
            else:
                correct(Desk(store), Correction(stream.key, stream.revision, "after 0 Note: late"))

    @invariant()
    def each_tap_is_logged_once_in_the_hand_in_play(self):
        written = primero.write(hands_in(self.table.store)[:1]).splitlines()
        assert [line for line in written if line.startswith("Note:")] == self.saved

    @invariant()
    def no_watcher_is_sent_a_secret(self):
        self.table.board.follow()
        sent = json.dumps(json.loads(self.table.sent_to_watchers()), ensure_ascii=False)
        assert not any(secret in sent for secret in ("6h", "6♥", "secret"))


TestAnEvening = AnEvening.TestCase
TestAnEvening.settings = settings(max_examples=examples(15), stateful_step_count=12)
