"""A shared file: it holds no more than was meant, and its money is the audit's."""

import json
import re

import pytest

import primero
from primero._reports.text import json_text
from support.hands import FIXTURES, SHORT_STAKE
from support.phones import Handset

SEEN = """Players: A, B, C
Dealer: C
A is dealt 7h 6s 2d Kd
{}
A passes, discards Kd, draws 7c
{}
C bids 5 on numerus 40
A stakes
B folds
A shows 7h 6s 2d 7c
A collects
"""
ALIKE = (
    SEEN.format("", "B passes 1"),
    SEEN.format(
        "B is dealt 2c 3c 4c Ks\nNote: B peeked", "B passes, discards Ks, draws Qh\nB has numerus"
    ),
)
CASES = sorted(FIXTURES.glob("*/*.primero"))


def hands_on(page):
    return json.loads(re.search('id="data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])["hands"]


@pytest.mark.parametrize("form", ["text", "html"])
@pytest.mark.parametrize("viewer", ["A", "the table"])
def test_hands_that_look_alike_give_the_same_bytes(cli, form, viewer):
    one, other = (
        cli("export", "-", "--format", form, "--as", viewer, stdin=text).out for text in ALIKE
    )
    assert one == other


@pytest.mark.parametrize(("viewer", "has_her_discard"), [("a", True), ("The Table", False)])
def test_only_a_player_sees_her_own_cards(cli, viewer, has_her_discard):
    assert ("Kd" in cli("export", "-", "--as", viewer, stdin=ALIKE[1]).out) is has_her_discard


def test_a_page_says_what_it_holds_beyond_what_everyone_saw(cli):
    told = cli("export", "-", "--format", "html", stdin=ALIKE[1]).err
    assert "1 note and the hidden cards of 1 hand" in told
    assert cli("export", "-", "--format", "html", stdin=SHORT_STAKE).err == ""


@pytest.mark.parametrize(
    ("flags", "why"),
    [(("--as", "Zed"), "not seated"), (("--as", "A", "--format", "csv"), "only as text")],
)
def test_a_viewpoint_that_cannot_be_given_is_refused(cli, flags, why):
    assert why in cli("export", "-", *flags, stdin=ALIKE[0], status=2).err


def test_the_sender_is_warned_if_hidden_cards_decide_the_money(cli):
    text = ALIKE[0].replace("A passes", "C is dealt 2h 3h 4h 5h\nA passes")
    assert "hidden cards decide" in cli("export", "-", "--as", "A", stdin=text).err


def test_the_app_names_the_secrets_and_can_leave_them_out():
    phone = Handset()
    phone.ask("import", ALIKE[1].encode())
    assert phone.ask("page-contents", hand=1)["secrets"].startswith("1 note")
    shared = (phone.ask("page", hand=1, seen_by=viewer)["text"] for viewer in ("", "the table"))
    assert ["peeked" in text for text in shared] == [True, False]


def figure(award, *words):
    found = re.search(f"(?:{'|'.join(words)}) ([0-9]+)", award)
    return int(found[1]) if found else 0


@pytest.mark.parametrize(
    "case",
    [one for one in CASES if one.parent.name in ("cases", "hands", "totals")],
    ids=lambda one: one.stem,
)
def test_each_seat_shows_what_the_audit_gives_that_player(cli, case):
    audits = {hand.id: json.loads(json_text(primero.audit(hand))) for hand in primero.read(case)}
    for shown in hands_on(cli("export", case, "--format", "html").out):
        audit = audits[shown["id"]]
        for award, account in zip(shown["awards"], audit["players"], strict=True):
            if account["net"] is None or not re.search("[0-9]", award):
                continue
            debts = audit["transfers"] or ()
            owed = sum(
                one["amount"] * ((one["to"] == account["name"]) - (one["from"] == account["name"]))
                for one in debts
            )
            handed = figure(award, "was paid") - figure(award, "paid back")
            assert figure(award, "wins", "takes") + handed - account["paid"] == account["net"]
            assert figure(award, "owed") - figure(award, "owes", "may owe") == owed


@pytest.mark.parametrize(
    ("lines", "awards"),
    [
        ("B stakes / A collects", ["wins 10", ""]),
        ("B stakes / B folds", ["wins 10", ""]),
        (
            "Play was missed / A shows primero / B shows numerus / B collects",
            ["has the best hand", "takes the pot"],
        ),
        ("B stakes 4 / A collects", ["takes 9, is owed 1", "owes 1"]),
        ("B stakes 4 / A collects / B pays A 1", ["takes 9, was paid 1", "paid back 1"]),
        ("B stakes / A collects / A owes B 5", ["takes 10, owes 5", "is owed 5"]),
        ("Play was missed / A collects", ["takes the pot", ""]),
    ],
)
def test_what_a_seat_says(cli, lines, awards):
    text = f"Players: A, B / A bids 5 on numerus 40 / {lines}".replace(" / ", "\n")
    assert hands_on(cli("export", "-", "--format", "html", stdin=text).out)[0]["awards"] == awards


def test_a_hand_whose_money_is_unknown_gives_no_gain():
    (hand,) = primero.parse("Players: A, B\nA bids 5 on numerus 40\nPlay was missed\nA collects")
    assert "on what" not in list(primero.replay(hand, odds=False))[-1].comment


def test_the_chart_of_a_counted_evening_ends_at_its_results(cli):
    hand = "A bids 5 on numerus 40\nB stakes\nA collects\n"
    text = f"Game: G\nPlayers: A, B\nA buys in 50\nB buys in 50\n{hand}Hand: 2\n{hand}"
    text += "Hand: 3\nPlay was missed\nB collects\nA cashes out 30\nB cashes out 70\n"
    assert ">A -20</text>" in cli("export", "-", "--format", "html", stdin=text).out


def test_a_player_who_sat_a_hand_out_sees_it_as_the_table_did(cli):
    text = f"{ALIKE[0]}Players: A, B\nA bids 5 on numerus 40\nB passes\nB stakes\nA proves primero"
    assert "primero" not in cli("export", "-", "--as", "C", stdin=text).out


def test_free_headers_are_as_private_as_notes(cli):
    text = f"Source: B told me\nTags: cheat\nX-Note: peeked\n{ALIKE[0]}"
    assert (
        cli("export", "-", "--as", "A", stdin=text).out
        == cli("export", "-", "--as", "A", stdin=ALIKE[0]).out
    )


def test_a_paid_debt_is_not_asked_for_again_on_a_narrower_page(cli):
    cli(
        "import",
        "-",
        stdin="Money: coins\n"
        + ALIKE[1].replace("A stakes", "A stakes 4").replace("A collects", "C collects"),
    )
    cli("accounts", "--paid")
    (shown,) = hands_on(cli("export", "last", "--format", "html", "--as", "the table").out)
    assert "owe" not in " ".join(shown["awards"])


def test_a_narrower_page_keeps_the_evenings_true_results(cli):
    text = "Game: G\n" + ALIKE[0].replace("A passes", "C is dealt 2h 3h 4h 5h\nA passes") + ALIKE[0]
    pages = (
        cli("export", "-", "--format", "html", *flags, stdin=text).out
        for flags in ((), ("--as", "A"))
    )
    assert (
        len(
            {
                re.search('"for-chat">(.*?)\n\n', page, re.DOTALL)[1].split("Ask")[0]
                for page in pages
            }
        )
        == 1
    )
