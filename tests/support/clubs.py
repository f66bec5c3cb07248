"""A club in memory, and short hands for it. Slashes part the lines."""

import pytest

import primero
from primero._club.club import Club
from primero._club.corrections import Amend
from primero._club.edits import read_edit
from primero._club.importing import Import
from primero._club.other_logs import OtherLog
from primero._notation import step_text
from primero._store.memory import MemoryStore
from primero_events import PrimeroError
from support.ledgers import words

EVENING = "G/2026-01-05"
ONE, TWO = f"{EVENING}/1", f"{EVENING}/2"
SHOWN = "Meg shows Qc As 7h 4d / Tom shows Kd 6c 5s 7d"
MEG_WINS_5 = f"Meg bids 5 on numerus 40 / Tom stakes 5 / {SHOWN} / Meg collects 10"
# Tom has the pot, so he is 5 up, and owes Meg 10.
TOM_OWES_10 = f"Meg bids 5 on numerus 40 / Tom stakes 5 / {SHOWN} / Tom collects 10"
OBJECTED = f"{TOM_OWES_10} / Tom objects: no"
# Ann's stake is not written down.
LOST_STAKE = (
    f"Meg bids 5 on numerus 40 / Tom stakes 5 / {SHOWN} / Ann shows 2c 3c Jd Js / Meg collects 15"
)
BUY_INS = "Meg buys in 20 / Tom buys in 20"


def counts(meg, tom):
    return f"Meg cashes out {meg} / Tom cashes out {tom}"


def hands(*texts, first=1, **headers):
    """The hands of one evening. A header that is None is left out."""
    usual = {
        "game": "G",
        "date": "2026-01-05",
        "players": "Meg, Tom",
        "money": "coins",
        "currency": "scudi",
    }
    head = [f"{name.title()}: {value}" for name, value in (usual | headers).items() if value]
    numbered = [f"Hand: {number} / {text}" for number, text in enumerate(texts, first)]
    return list(primero.parse(" / ".join([*head, *numbered]).replace(" / ", "\n")))


def club_of(*texts, **headers):
    club = Club(MemoryStore())
    add(club, *texts, **headers)
    return club


def add(club, *texts, **headers):
    return club.do(Import([hands(*texts, **headers)]))


def amend(club, name, *edits, reason=None):
    return club.do(Amend(club.one(name), list(map(read_edit, edits)), reason))


def copy_of(club):
    return Club(MemoryStore(club.store.rows))


def as_other(club):
    return OtherLog("theirs", club.store.runs())


def asked(club):
    return words(club.ledger().to_pay())


def ids(club):
    return [stream.hand.id for stream in club.find()]


def steps(club, name=ONE):
    return list(map(step_text, club.one(name).hand.steps))


def last_reason(club, name=ONE):
    return club.one(name, even_voided=True).versions[-1].correction.reason


def refusal(club, request):
    """Gives the words in which a request is refused. It must leave the log as it was."""
    before = list(club.store.rows)
    with pytest.raises(PrimeroError) as raised:
        club.do(request)
    assert club.store.rows == before
    return str(raised.value)
