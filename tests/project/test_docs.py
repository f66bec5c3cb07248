"""The manual's examples run, and it leaves nothing out."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import primero
from primero._game.engine.findings import GROUPS
from primero._game.rules import PRESETS, RULE_NAMES
from primero._study.simulator.season import simulate
from primero_cli.__main__ import _run
from primero_cli._terminal.app import COMMANDS
from support import mistakes
from support.hands import ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]}
GUIDES = [page for page, path in PAGES.items() if path.parent.name == "guides"]
WITH_HANDS_LOGGED = ("backups.md", "sharing.md")


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


def pages_with(language):
    return [page for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("console"))
def test_terminal_examples(page, cli, capsys):
    """A page's first typed-up hands are its `hand.txt`."""
    Path("hand.txt").write_text("".join(blocks(page, "(?:text|primero)")[:1]), encoding="utf-8")
    if page in WITH_HANDS_LOGGED:
        cli("import", "sample")
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, expected = example.partition("\n")
        status = _run(shlex.split(command)[1:])
        printed = "".join(capsys.readouterr())
        assert status == (1 if ": disputed" in expected.partition("\n")[0] else 0), printed
        assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed


def test_python_examples():
    failed, tried = doctest.testfile(str(PAGES["python.md"]), module_relative=False)
    assert (failed, tried > 10) == (0, True)


@pytest.mark.parametrize("page", pages_with("primero"))
def test_example_hands_are_clean(page):
    assert {
        primero.audit(hand).verdict
        for text in blocks(page, "primero")
        for hand in primero.parse(text)
    } == {"clean"}


def test_every_query_of_the_club_has_an_answer(cli):
    hands = list(simulate(60, 1))
    hands[-10:] = [next(mistakes.planted(hand, mistakes.wrong_stake), hand) for hand in hands[-10:]]
    cli("import", "-", stdin=primero.write(hands))
    cli("note", "last", "a correction")
    queries = (ROOT / "schemas/questions.sql").read_text(encoding="utf-8").split(";\n")[:-1]
    assert len(queries) >= 12
    for sql in queries:
        parameters = ["--param", "who=Anna"] * ("$who" in sql)
        assert cli("sql", "-", "--format", "json", *parameters, stdin=sql).json, sql


@pytest.mark.parametrize(
    ("pages", "names"),
    [
        (["commands.md"], COMMANDS),
        (
            ["audit.md", "rounds.md", "tables.md"],
            [code for codes in GROUPS.values() for code in codes],
        ),
        (["rules.md", "tables.md"], [*RULE_NAMES, *PRESETS]),
        (["python.md"], [name for name in primero.__all__ if name != "Audit"]),
    ],
)
def test_everything_is_documented(pages, names):
    text = "".join(map(text_of, pages))
    assert [name for name in names if not re.search(f"`{name}[` (=]", text)] == []


@pytest.mark.parametrize("page", GUIDES)
def test_a_guide_has_a_picture_and_needs_nothing_from_the_reference(page):
    assert ".png)" in text_of(page)
    assert "](../" not in text_of(page)


def test_every_page_is_listed_and_every_picture_is_shown():
    manual = "".join(map(text_of, PAGES))
    assert [page for page in PAGES if f"/{page})" not in text_of("README.md")] == ["README.md"]
    assert [path for path in (ROOT / "docs").rglob("*.png") if f"{path.name})" not in manual] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
