import re

import pytest

import primero
from support.hands import FIXTURES


def worked_cases():
    for path in sorted((FIXTURES / "cases").glob("*.primero")):
        lines = path.read_text(encoding="utf-8").splitlines()
        answers = [line.removeprefix("# expect ") for line in lines if line.startswith("# expect ")]
        for hand, answer in zip(primero.read(path), answers, strict=True):
            marked = [
                (number, *found.groups())
                for number in dict.fromkeys(hand.lines)
                if (found := re.search(r" # finding (\S+) (\S+)", lines[number - 1]))
            ]
            yield pytest.param(hand, answer, marked, id=hand.id)


@pytest.mark.parametrize(("hand", "answer", "marked"), list(worked_cases()))
def test_a_worked_case_gives_its_answer(hand, answer, marked):
    audit, expected = primero.audit(hand), dict(part.split("=") for part in answer.split())
    figures = {
        "verdict": audit.verdict,
        "pot": str(audit.pot),
        "winners": ",".join(audit.winners or "-"),
        "proven": "yes" if audit.proven else "no",
        "carried": str(audit.carried_out),
        "owed": ",".join(str(one.owed) for one in audit.players) if audit.money_is_known else "-",
        "net": ",".join(str(one.net) for one in audit.players) if audit.money_is_known else "-",
        "partial": "yes" if audit.partial else "no",
        "firm": "yes" if audit.firm else "no",
    }
    assert {name: figures[name] for name in expected} == expected
    assert [(one.line, one.code, one.player or "-") for one in audit.findings] == marked


def test_the_sample_is_clean(cli):
    audit = cli("audit", "sample", "--json").json
    assert (audit["verdict"], audit["pot"], audit["winners"]) == ("clean", 50, ["Bernardo"])
    assert audit["proven"]
    assert re.search(
        r"10 \+ 16 \+ 21 \+ 14 = 61\) against Domenico's primero 58", cli("audit", "sample").out
    )


def test_the_sample_as_printed_has_one_slip(cli):
    (finding,) = cli("audit", "sample-as-printed", "--json", status=1).json["findings"]
    assert (finding["code"], finding["line"], finding["player"]) == ("card-not-held", 26, "Alberto")
