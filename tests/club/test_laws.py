"""The ledger's six laws, over random histories on both stores, beside a model."""

import datetime
from collections import Counter
from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import astuple

import primero
from primero._books.filters import Filter
from primero._books.season import Season
from primero._books.tally import reckonings
from primero._club import Pay
from primero._club.club import Club
from primero._club.corrections import Amend, Rename, Void
from primero._club.edits import read_edit
from primero._club.importing import Import
from primero._club.paying import PayAll, PayListed, Settle, TakeBack
from primero._store.duck.log import scratch_log
from primero._store.memory import MemoryStore
from support.effort import examples
from support.ledger_model import Evening, Model, Played, without_zeros
from support.logs import merge_logs

pytestmark = pytest.mark.usefixtures("counted_marks")
SHOWN = "{w} shows Qc As 7h 4d / {l} shows Kd 6c 5s 7d"
WAGERS = {"default": ("bids {n} on numerus 40", "stakes"), "play=rounds": ("bets {n}", "calls")}
# Each kind of hand: its lines after the winner's wager of n, and what the model makes of it.
KINDS = {
    "clean": ("{l} {match} {n} / " + SHOWN + " / {w} collects", lambda n: {"net": n}),
    "short": ("{l} {match} 1 / " + SHOWN + " / {w} collects {short}", lambda n: {"net": 1, "debt": n - 1}),
    "wrong collector": ("{l} {match} {n} / " + SHOWN + " / {l} collects {pot}", lambda n: {"net": -n, "debt": 2 * n}),
    "lost line": ("{l} {match} {n} / " + SHOWN + " / {w} collects {more}", lambda n: {"net": n, "from_nowhere": 3, "in_question": True}),
    "gap": ("Play was missed", lambda n: {"net": 0, "is_unknown": True}),
}  # fmt: skip
GAMES = {"G": ("Ann", "Meg", "Tom", "Will"), "H": ("Xena", "Yves", "Zoe")}
TODAY = datetime.date.today()
picks, amounts = st.integers(0, 59), st.integers(2, 6)


def pick(choices, number):
    return list(choices)[number % len(choices)]


def squared_by(lines):
    total = Counter()
    for line in lines:
        total[line.payer, line.currency] -= line.amount
        total[line.payee, line.currency] += line.amount
    return without_zeros(total)


def answers(club):
    ledger = club.ledger()
    reports = reckonings(club.by_evening(()), ledger)
    by_evening = {(one.evening, one.currency): one.to_pay for one in reports}
    return (
        Season.whole(ledger).league(),
        ledger.balances(),
        ledger.to_pay(),
        by_evening,
        ledger.hand_debts,
    )


class AClub(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack, self.model, self.numbers = ExitStack(), Model(), count(1)
        self.paid_in_two_copies = set()
        self.club = Club(self.new_store())
        self.names = {game: list(players) for game, players in GAMES.items()}

    def new_store(self):
        return MemoryStore()

    def add(self, lines):
        self.club.do(Import([primero.parse(lines.replace(" / ", "\n"))]))

    def note(self, payments):
        self.model.payments |= {one.id: astuple(one)[:4] for one in payments}

    def two_of(self, game, first, second):
        one = pick(self.names[game], first)
        return one, pick([name for name in self.names[game] if name != one], second)

    @initialize(
        kinds=st.lists(
            st.tuples(
                st.sampled_from(["counters", "coins"]), st.sampled_from(["scudi"] * 3 + ["ducats"])
            ),
            min_size=4,
            max_size=4,
        )
    )
    def plan_the_evenings(self, kinds):
        ids = ("G/2026-01-05", "G/2026-01-12", "G/2026-01-19", "H/2026-01-12")
        self.model.evenings = {name: Evening(*kind) for name, kind in zip(ids, kinds, strict=True)}
        for evening in range(4):
            self.play(evening, "wrong collector", "default", evening, 0, 2 + evening)

    @rule(
        evening=picks,
        kind=st.sampled_from([*KINDS]),
        rules=st.sampled_from([*WAGERS]),
        first=picks,
        second=picks,
        n=amounts,
    )
    def play(self, evening, kind, rules, first, second, n):
        name = pick([name for name, one in self.model.evenings.items() if not one.counts], evening)
        (game, date), number, own = name.split("/"), next(self.numbers), self.model.evenings[name]
        (winner, loser), (wager, match) = self.two_of(game, first, second), WAGERS[rules]
        lines = f"{{w}} {wager} / {KINDS[kind][0]}".format(
            w=winner, l=loser, match=match, n=n, short=n + 1, pot=2 * n, more=2 * n + 3
        )
        self.add(
            f"Game: {game} / Date: {date} / Hand: {number} / Players: {winner}, {loser} / Dealer: {loser} / "
            f"Rules: {rules} / Money: {own.money} / Currency: {own.coin} / {lines}"
        )
        own.hands[f"{name}/{number}"] = Played(winner, loser, **KINDS[kind][1](n))

    @rule(first=picks, second=picks, n=amounts, lost=st.booleans())
    def count_an_evening(self, first, second, n, lost):
        date = datetime.date(2026, 2, 1) + datetime.timedelta(next(self.numbers))
        winner, loser = self.two_of("G", first, second)
        self.add(
            f"Game: G / Date: {date} / Players: {winner}, {loser} / Money: counters / Currency: scudi / {winner} buys in 20 / "
            f"{loser} buys in 20 / {winner} cashes out {20 + n} / {loser} cashes out {20 - n - lost}"
        )
        self.model.evenings[f"G/{date}"] = Evening(
            "counters", "scudi", counts={winner: n, loser: -n - lost}
        )

    def plain_hands(self):
        return {
            name: one
            for name, one in self.model.hands().items()
            if not (one.in_question or one.is_unknown)
        }

    def append(self, hand, line):
        seen = self.club.one(hand)
        self.club.do(Amend(seen, [read_edit(f"after {len(seen.hand.steps)} {line}")]))

    @precondition(lambda self: self.plain_hands())
    @rule(which=picks, n=amounts, objects=st.booleans())
    def award_or_object(self, which, n, objects):
        name, hand = pick(self.plain_hands().items(), which)
        if objects:
            self.append(name, f"{hand.loser} objects: no")
            hand.objected = True
        elif not hand.put_right and not hand.is_awarded:
            self.append(name, f"{hand.loser} owes {hand.winner} {n}")
            hand.debt, hand.objected, hand.is_awarded = n, False, True

    @precondition(lambda self: len(self.model.hands()) > 1)
    @rule(which=picks)
    def void(self, which):
        name = pick(self.model.hands(), which)
        self.club.do(Void(self.club.one(name)))
        del self.model.evenings[name.rpartition("/")[0]].hands[name]

    @precondition(lambda self: self.model.payments)
    @rule(which=picks)
    def take_back(self, which):
        name = pick(self.model.payments, which)
        self.club.do(TakeBack([name]))
        del self.model.payments[name]

    @rule(which=picks)
    def rename(self, which):
        old, new = pick(self.club.names("player"), which), f"Player{'x' * next(self.numbers)}"
        self.club.do(Rename(old, new))
        self.model.rename(old, new)
        self.paid_in_two_copies |= {new} if old in self.paid_in_two_copies else set()
        for names in self.names.values():
            names[:] = [new if name == old else name for name in names]

    @rule(which=picks, n=amounts, for_it=st.booleans(), early=st.booleans())
    def pay_any_sum(self, which, n, for_it, early):
        name, hand = pick(self.model.hands().items(), which)
        coin = self.model.evenings[name.rpartition("/")[0]].coin
        date = datetime.date(2026, 1, 13) if early else None
        self.note(
            [
                self.club.do(
                    Pay(
                        hand.loser,
                        hand.winner,
                        n,
                        coin,
                        date=date,
                        pays_for=name if for_it else None,
                    )
                ).payment
            ]
        )

    @rule(which=picks)
    def write_a_payment_beside_a_hand(self, which):
        (name, hand), amount = pick(self.model.hands().items(), which), 1
        lines = self.club.one(name).hand.steps
        is_owed = any(
            (one.payer, one.payee) == (hand.loser, hand.winner)
            for one in self.club.ledger().to_pay()
        )
        if (
            is_owed
            and not self.model.payments
            and not any(step.kind in ("pay", "settlement") for step in lines)
        ):
            self.append(name, f"{hand.loser} settles {amount} with {hand.winner}")
            self.note(self.club.ledger().payments)

    @precondition(lambda self: self.club.ledger().to_pay())
    @rule(which=picks)
    def pay_one_line_of_the_accounts(self, which):
        lines = self.club.ledger().to_pay()
        paid = lines.pop(which % len(lines))
        self.note(self.club.do(PayListed([paid])))
        assert self.club.ledger().to_pay() == lines

    @rule(game=st.sampled_from([*GAMES]))
    def pay_all_of_a_game(self, game):
        self.club.do(PayAll(Filter(game)))
        self.note(self.club.ledger().payments)
        season = self.club.season(Filter(game))
        assert season.to_pay() == []
        if not self.club.ledger().to_pay() and any(
            one.date == TODAY for one in season.ledger.payments
        ):
            assert not any(
                season.ledger.open_of(one).to_pay for one in season.evenings if self.has_paid(one)
            )

    def take_back_what_is_no_longer_borne(self):
        """A void or an award can lessen a debt that two copies had each paid a part of."""
        while doubles := [
            one.hand for one in self.club.ledger().questions() if one.kind == "paid-twice"
        ]:
            assert self.model.payments.pop(doubles[0])[0] in self.paid_in_two_copies
            self.club.do(TakeBack(doubles[:1]))

    def has_paid(self, evening):
        """Says whether any of an evening's players has made a payment today in its coin."""
        names = {player.name for player in evening.players}
        made = self.club.ledger().payments
        return any(
            one.payer in names and (one.currency, one.date) == (evening.currency, TODAY)
            for one in made
        )

    @rule(which=picks)
    def pay_what_an_evening_asks(self, which):
        evening = pick(self.club.ledger().evenings, which)
        if lines := self.club.ledger().open_of(evening).to_pay:
            self.note(self.club.do(PayListed(lines, evening.evening.id)))
        assert self.club.ledger().open_of(evening).to_pay == []

    @rule(which=picks)
    def settle(self, which):
        name, hand = pick(self.model.hands().items(), which)
        done = self.club.do(Settle([name]))
        self.note(done.logged)
        if done.corrected:
            hand.put_right += sum(
                line.amount * (1 if line.payer == hand.loser else -1) for line in done.payments
            )
        assert not (hand.is_a_question() and done.settled)
        assert self.club.do(Settle([name])).settled == []

    @precondition(lambda self: self.club.ledger().to_pay())
    @rule(in_full=st.booleans())
    def pay_in_two_copies_and_merge(self, in_full):
        other, line = Club(MemoryStore()), self.club.ledger().to_pay()[0]
        self.paid_in_two_copies.add(line.payer)
        merge_logs(other.store, self.club.store)
        for club in (self.club, other):
            if in_full:
                club.do(PayAll(Filter()))
            elif line.amount > 1:
                club.do(Pay(line.payer, line.payee, line.amount // 2, line.currency))
        merge_logs(self.club.store, other.store)
        merge_logs(other.store, self.club.store)
        assert answers(other) == answers(self.club)
        doubles = [one.hand for one in self.club.ledger().questions() if one.kind == "paid-twice"]
        assert bool(doubles) == in_full
        assert not (in_full and self.club.ledger().to_pay())
        self.club.do(TakeBack(doubles))
        self.note(self.club.ledger().payments)

    @invariant()
    def the_books_are_the_models(self):
        if not self.model.evenings:
            return
        self.take_back_what_is_no_longer_borne()
        ledger = self.club.ledger()
        assert (
            without_zeros(
                {(row.player, row.currency): row.result for row in Season.whole(ledger).league()}
            )
            == self.model.results()
        )
        assert (
            without_zeros({(row.name, row.currency): row.balance for row in ledger.balances()})
            == self.model.balances()
        )
        asked, balances = squared_by(ledger.to_pay()), self.model.balances()
        if self.model.payments and self.model.questions():  # Some may be held for the answer.
            assert all(0 < amount / balances[who] <= 1 for who, amount in asked.items())
        else:
            assert asked == balances
        assert {question.hand for question in ledger.questions()} == self.model.questions()
        assert {payment.id for payment in ledger.payments} == set(self.model.payments)

    @invariant()
    def nobody_pays_a_stranger(self):
        for line in self.club.ledger().to_pay():
            assert any({line.payer, line.payee} <= {None, *names} for names in self.names.values())

    @invariant()
    def a_filter_chooses_no_debts(self):
        season = self.club.season(Filter(until=datetime.date(2026, 1, 5)))
        whole = self.club.ledger().to_pay()
        assert season.to_pay() == [
            one for one in whole if {one.payer, one.payee} & set(season.players)
        ]

    def teardown(self):
        with self.stack:
            if self.model.evenings:
                self.check_every_way_of_asking()

    def check_every_way_of_asking(self):
        records, copy = primero.parse(primero.write(self.club.for_a_file(()))), Club(MemoryStore())
        copy.do(Import([records[::-1]]))
        assert answers(copy) == answers(self.club)


class AClubOnDuckDB(AClub):
    def new_store(self):
        self.log = self.stack.enter_context(scratch_log())
        return self.log

    def check_every_way_of_asking(self):
        super().check_every_way_of_asking()
        history = primero.open_history(self.log.file.path)
        lines = list(map(astuple, history.accounts().payments))
        assert [tuple(row.values()) for row in history.query("FROM to_pay")] == lines
        assert list(map(astuple, history.stats().to_pay)) == lines
        for view, figure, due in (
            ("balances", "balance", self.model.balances()),
            ("league", "result", self.model.results()),
        ):
            rows = history.query(f"SELECT player, currency, {figure} AS amount FROM {view}")
            assert (
                without_zeros({(row["player"], row["currency"]): row["amount"] for row in rows})
                == due
            )
        assert {row["hand"] for row in history.query("FROM questions")} == self.model.questions()
        assert history.verify().ok


TestInMemory, TestOnDuckDB = AClub.TestCase, AClubOnDuckDB.TestCase
TestInMemory.settings = settings(max_examples=examples(25), stateful_step_count=20)
TestOnDuckDB.settings = settings(max_examples=examples(2), stateful_step_count=12)
