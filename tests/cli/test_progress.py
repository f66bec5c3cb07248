"""The line of progress, on a stand-in for the terminal."""

import io
import os
import sys
import time
from itertools import count
from threading import Event

import pytest

from primero_cli.__main__ import _Output
from primero_cli._terminal import progress
from primero_cli._terminal.output import tell
from primero_cli._terminal.progress import count_hands, showing_progress

ERASE = "\r\x1b[K"


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def use_a_screen(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "_SECONDS_A_TICK", 0.01)
    monkeypatch.setattr(progress, "_SECONDS_OF_SILENCE", 0)

    def use():
        monkeypatch.setattr(sys, "stderr", Screen())
        return sys.stderr

    return use


def work_until(screen, words):
    deadline = time.monotonic() + 60
    while words not in screen.getvalue():
        assert time.monotonic() < deadline, screen.getvalue()


def test_it_counts_the_hands_and_is_erased_at_the_end(use_a_screen):
    screen = use_a_screen()
    with showing_progress("Importing"):
        count_hands(1_200)
        work_until(screen, "Importing: 1,200 hands in ")
    assert screen.getvalue().endswith(ERASE)


def test_it_makes_way_for_a_warning(use_a_screen):
    screen = use_a_screen()
    with showing_progress("Importing"):
        work_until(screen, "Importing: ")
        tell("warning")
    assert f" s{ERASE}warning\n" in screen.getvalue()


def test_it_is_erased_before_anything_goes_down_a_pipe(use_a_screen, monkeypatch):
    monkeypatch.setattr(progress._LINE, "is_wanted", True)
    screen, (reading, writing) = use_a_screen(), os.pipe()
    with showing_progress("Adding up"), _Output(writing, "w") as pipe, io.FileIO(reading):
        work_until(screen, "Adding up: ")
        pipe.write(b"a row")
        assert (screen.getvalue().endswith(ERASE), progress._LINE.is_wanted) == (True, False)


def test_it_is_not_drawn_while_the_command_only_waits(use_a_screen, monkeypatch):
    screen, ticked = use_a_screen(), Event()
    readings = count()

    def no_work_done():
        if next(readings) > 3:
            ticked.set()
        return 0

    monkeypatch.setattr(time, "process_time", no_work_done)
    with showing_progress("Listing"):
        assert ticked.wait(60)
    assert screen.getvalue() == ""
