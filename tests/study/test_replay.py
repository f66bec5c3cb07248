from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

import primero
from primero_events import Note
from support import oracle
from support.effort import examples
from support.hands import SAMPLE, any_hiding, any_rules, dealt, hand, seeds

USUAL = "Anna bids 5 on numerus 40 / Bruno stakes / Carla passes 2 / Anna shows Qc As 7h 4d / Anna collects"


def test_the_json_of_a_step(cli):
    frames = cli("replay", "sample", "--json").rows
    assert [frame["step"] for frame in frames] == list(range(32))
    frame = cli("replay", "sample", "--json", "--step", 10).json
    assert frame == frames[10]
    assert (frame["text"], frame["pot"], frame["to_act"]) == (
        "Domenico bids 5 on numerus 29",
        5,
        "Alberto",
    )
    bernardo = {
        "name": "Bernardo",
        "cards": ["Qc", "As", "7h", "4d"],
        "type": "primero",
        "points": 61,
        "paid": 0,
    }
    assert bernardo.items() <= frame["players"][1].items()
    assert frame["players"][3]["type"] is None


@pytest.mark.parametrize(
    ("step", "says"),
    [
        (6, "from numerus 63 to primero 61"),
        (10, "understates it by one whole type"),
        (10, "Cinthio will be forced to stake"),
        (19, "Alberto is forced to stake 10"),
        (22, "open bid"),
        (7, "Cinthio now holds numerus."),
        (18, "breaks one of the lowest primeros"),
        (19, "a six and a seven in hope of a maximus"),
        (22, "It is a bluff: Alberto has seen Bernardo's primero 61"),
        (23, "between paying 10 and spoiling primero 61"),
        (30, "10 + 16 + 21 + 14 = 61) against Domenico's primero 58"),
    ],
)
def test_annotations(step, says):
    assert says in list(primero.replay(primero.parse(SAMPLE)[0], odds=False))[step].annotation


def test_the_winner_is_told_once():
    for text in (SAMPLE, primero.write([hand(USUAL)]), "Players: A, B\nA folds\nB collects"):
        assert (
            sum(
                " wins " in one.annotation
                for one in primero.replay(primero.parse(text)[0], odds=False)
            )
            == 1
        )


def test_hindsight_tells_of_a_bid_and_of_unwritten_holdings():
    record = hand(f"{USUAL} / Carla shows 2c 3c 4c 5c")
    assert "Later lines show that the hand is primero 61" in list(primero.replay(record))[1].comment
    anna, carla_before, carla = primero.deduce(record).holdings
    assert (anna.step, anna.lowest, carla.step, carla.highest) == (0, "primero 61", 3, "fluxus 54")
    assert carla_before.text == "?? ?? ?? ??, with two of 2c 3c 4c 5c"


def test_a_step_that_is_not_there(cli):
    assert "has 31 steps" in cli("replay", "sample", "--step", 32, status=2).err


def test_hindsight_has_a_field_of_its_own():
    anna = list(primero.replay(hand(USUAL)))[1].players[0]
    assert (anna.cards, anna.type) == (("??",) * 4, None)
    assert (anna.inferred, anna.holds) == (("Qc", "As", "7h", "4d"), "primero 61")


def test_hindsight_stops_at_cards_that_may_have_been_drawn():
    record = hand(
        "Anna passes, draws ?d / Bruno passes 1 / Anna proves Qc As 7h 4d / Bruno proves 2c 3c 4c 5c"
    )
    anna, bruno, _ = next(primero.replay(record, odds=False)).players
    assert (anna.inferred, bruno.inferred) == (("Qc", "As", "7h"), ())


@settings(max_examples=examples(60))
@given(seeds, any_rules, any_hiding)
@pytest.mark.slow
def test_what_is_known_or_inferred_was_truly_held(seed, rules, cards):
    full, seen = dealt(seed, rules), dealt(seed, rules, "random" if cards == "all" else cards)
    truths = list(primero.replay(full, odds=False))
    if len(full.steps) != len(seen.steps):
        kept = [n for n, step in enumerate(full.steps, 1) if step.kind not in ("deal", "state")]
        truths = [None, *(truths[number] for number in kept)]
    for frame, truth in zip(primero.replay(seen, odds=False), truths, strict=True):
        for seat, true_seat in zip(frame.players, truth.players if truth else (), strict=False):
            assert set(seat.inferred) <= set(true_seat.cards)
            assert "??" in true_seat.cards or oracle.among(seat.cards, true_seat.cards)


def scrambled(record, viewer, rng):
    """Changes everything that the viewer could not see, legally or not."""
    steps, forced = [], None
    for step in record.steps:
        forced = step.player if step.kind == "forced-stake" else forced
        if step.kind == "note":
            step = Note(str(rng.random()))
        elif getattr(step, "player", viewer) != viewer and (
            step.kind != "prove" or forced != viewer
        ):
            if step.kind in ("state", "prove"):
                step = type(step)(step.player, rng.choice(oracle.TYPES), rng.randint(1, 84))
            for field in {
                "deal": ["cards"],
                "pass": ["discards", "draws"],
                "exchange": ["discards", "draws"],
            }.get(step.kind, []):
                step = replace(
                    step, **{field: tuple(rng.sample(oracle.PACK, len(getattr(step, field) or ())))}
                )
        steps.append(step)
    return replace(record, steps=tuple(steps))


@settings(max_examples=examples(25))
@given(seeds, any_rules)
def test_changing_what_a_player_could_not_see_changes_nothing_in_that_replay(seed, rules):
    record, rng = dealt(seed, rules, players=3), Random(seed)
    nameless = replace(record.header, game=None, date=None, label=None)
    record = replace(record, header=nameless, steps=(Note("secret"), *record.steps))
    viewer = rng.choice(record.header.players)
    other = scrambled(record, viewer, rng)
    assert other != record
    assert list(primero.replay(other, viewer=viewer)) == list(primero.replay(record, viewer=viewer))


def test_a_proof_is_seen_only_by_the_player_it_is_made_to(cli):
    def proof(viewer):
        return cli("replay", "sample", "--as", viewer, "--step", 21, "--json").json

    assert proof("alberto")["text"] == "Bernardo proves primero 61"
    assert proof("Cinthio")["text"] == "Bernardo proves (hidden)"
    assert proof("Cinthio")["players"][1]["cards"] == ["??"] * 4
    assert "Did you mean 'Alberto'" in cli("replay", "sample", "--as", "Albreto", status=2).err


def test_a_viewer_learns_of_an_overstatement_at_the_showdown():
    record = hand(USUAL.replace("numerus 40", "primero 62"))
    assert [f.step for f in primero.replay(record, odds=False) if f.findings] == [1]
    assert [f.step for f in primero.replay(record, viewer="Bruno", odds=False) if f.findings] == [4]


@pytest.mark.parametrize(
    "between", ["Carla stakes / Carla folds", "Carla stakes / Bruno shows Kc", "Carla bids 3"]
)
def test_a_proof_that_comes_late_is_still_made_to_the_forced_staker(between):
    record = hand(
        f"Anna bids 5 on numerus 40 / Bruno passes / Carla passes / {between} / Anna proves Qc"
    )
    seen = {
        name: list(primero.replay(record, viewer=name, odds=False))[-1].text
        for name in ("Bruno", "Carla")
    }
    assert seen == {"Bruno": "Anna proves (hidden)", "Carla": "Anna proves Qc"}
