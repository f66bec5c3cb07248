"""The recorder at a terminal: its opening questions, its prompt and its help."""

import datetime
import shutil
from collections.abc import Iterator

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from primero import Hand, PrimeroError
from primero._club.session import (
    DealPassed,
    PotInDoubt,
    Session,
    Table,
    advice,
    completions_for,
    short_forms_explained,
)
from primero._game.hands import has_play
from primero._notation import HEADERS, read_label, subject_of
from primero._reports.changes import foreseen_lines
from primero._reports.text import Line, safe
from primero._study import Replay
from primero_cli._terminal.output import rendered, show
from primero_cli._terminal.views.answers import AnswerPrinter
from primero_cli._terminal.views.board import board
from primero_events._errors import LogReplacedError


class _Words(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.get_word_before_cursor(WORD=True)
        for word in (*completions_for(self._session.hand(), document.text), "help", "quit"):
            if word.casefold().startswith(typed.casefold()):
                yield Completion(word + " ", -len(typed), display=safe(word))


def _may_buy_in(table: Table | None) -> bool:
    """Says whether the evening has yet to begin."""
    return table is not None and not table.hand.steps and not table.balances


class RecorderPrompt:
    def __init__(self, session: Session, printer: AnswerPrinter, usual: Hand | None) -> None:
        """Sets up the prompt. `usual` offers its game, players and rules as the answers."""
        self._session, self._printer = session, printer
        self._usual = usual.header if usual else None
        self._input: PromptSession[str] = PromptSession(
            completer=_Words(self._session),
            complete_while_typing=False,
            erase_when_done=True,
            reserve_space_for_menu=0,
        )

    def run(self) -> None:
        show([[("dim", "Each line is saved as you enter it. Type help, or quit to stop.")]])
        try:
            if self._session.hand() is None:
                self._interview()
            elif not self._session.logged and not self._session.has("date"):
                self._enter(f"Date: {datetime.date.today()}")
            self._remember_the_money()
            while True:
                if self._session.hand() is None:
                    self._ask("Players", "in order of play, with commas", "")
                else:
                    self._take_line()
        except EOFError:
            return

    def _remember_the_money(self) -> None:
        hand, usual = self._session.hand(), self._usual
        if (
            hand
            and usual
            and usual.money
            and not self._session.logged
            and not hand.header.money
            and usual.game == hand.header.game
        ):
            self._enter(f"Money: {usual.money}")

    def _interview(self) -> None:
        """Ends early if the scorekeeper types lines of the notation instead of answers."""
        usual = self._usual
        questions = [
            ("Game", "the club or occasion", usual.game if usual else None),
            ("Date", "", datetime.date.today().isoformat()),
            (
                "Players",
                "in order of play, with commas",
                ", ".join(usual.players) if usual else None,
            ),
            ("Dealer", "", None),
            ("Rules", "", usual.rules if usual else "default"),
            ("Currency", "", usual.currency if usual else None),
        ]
        for header, hint, default in questions:
            hand = self._session.hand()
            if header == "Dealer" and hand:
                default = hand.dealer
            if not self._session.has(header.lower()) and not self._ask(header, hint, default or ""):
                return

    def _ask(self, header: str, hint: str, default: str) -> bool:
        question = (
            header + (f" ({hint})" if hint else "") + (f" [{safe(default)}]" if default else "")
        )
        while True:
            answer = self._input.prompt(f"{question}: ").strip() or default
            is_line = read_label(answer, None) or (header == "Dealer" and subject_of(answer))
            if is_line or answer.startswith("#") or answer.lower() in ("quit", "help", "?"):
                self._enter(answer)
                if answer.lower() in ("help", "?"):
                    continue
                return False
            if self._enter(f"{header}: {answer}"):
                return True

    def _enter(self, text: str) -> bool:
        if text.strip().lower() in ("quit", "exit", "q"):
            raise EOFError
        if text.strip().lower() in ("help", "?"):
            show(self._help())
            return True
        for line in text.splitlines():
            try:
                if not self._is_agreed(line):
                    show(["Nothing was changed."])
                    return False
                answer = self._session.feed(line)
            except LogReplacedError:
                raise
            except PrimeroError as error:
                show([[("bold red", "Not recorded: "), ("", line[:200])], [("red", f"  {error}")]])
                return False
            self._printer.print(answer)
            self._session.rest()
            if {PotInDoubt, DealPassed} <= set(map(type, answer.notices)):
                self._ask_about_the_pot()
            if (
                (label := read_label(line, None))
                and label.name in (*HEADERS, "Money")
                and label.value
            ):
                show([[("dim", f"{label.name}: {label.value}")]])
        return True

    def _prompt(self) -> ANSI:
        now = self._session.table()
        assert now
        hand = now.hand
        frame = Replay(hand, odds=False, purses=now.purses).frame(len(hand.steps))
        words, width = advice(now), shutil.get_terminal_size().columns
        lines: list[Line] = [
            [("dim", "─" * width)],
            *board(frame, hand.header.currency),
            [("bold yellow" if "forced" in words or "must prove" in words else "bold", words)],
        ]
        if not (hand.header.money or has_play(hand) or any(one.hands for one in now.balances)):
            lines.append("Counters or coins? Type the word once, and it is remembered.")
        if _may_buy_in(now):
            lines.append("Buy-in for everyone? Type the amount to keep purses, or just begin.")
        return ANSI("\n".join([*rendered(lines, width), f"{safe(frame.to_act or '')}> "]))

    def _take_line(self) -> None:
        line = self._input.prompt(self._prompt())
        is_buy_in = line.strip().isdecimal() and _may_buy_in(self._session.table())
        self._enter(f"buy-in {line}" if is_buy_in else line)

    def _choice(self, question: str, letters: str) -> str:
        answer = ""
        while not answer or answer not in letters:
            answer = self._input.prompt(f"{question} ({' or '.join(letters)}) ").strip().lower()[:1]
        return answer

    def _is_agreed(self, line: str) -> bool:
        """Shows what a line would do to a finished hand's money, and asks."""
        which = "This hand is paid out. Are those the totals of this hand, or the next?"
        if self._session.would_total_a_paid_hand(line) and self._choice(which, "tn") == "n":
            return self._enter("next")
        foreseen, hand = self._session.foresee(line), self._session.hand()
        if not (foreseen and hand):
            return True
        show(foreseen_lines(foreseen, hand.header.currency))
        return self._choice("Make this change?", "yn") == "y"

    def _ask_about_the_pot(self) -> None:
        question = "That pot may have had no winner. Did it stay on the table?"
        if self._choice(question, "yn") == "y":
            self._enter("The pot is carried")

    def _help(self) -> Iterator[Line]:
        yield "Type any line of the notation. Shorten a name, or omit it for the player to act."
        yield from (f"  {line}" for line in short_forms_explained(self._session.hand()))
        yield "  undo (u) takes back the last line. next (n) begins a hand and passes the deal."
        yield "  join NAME [after NAME], leave NAME, note TEXT, pot N, carry, redeal"
        yield (
            "  buy-in N for everyone, balance, list, show 3, amend 3 STEP LINE, void 3, mend, quit"
        )
        yield "  Fallen behind? missed, then ann in 10 for each; or totals 10 10 4 won by bru"
        yield "  A dispute? decide stands, forgiven, dead or bru owes ann 9; a reason after a colon"
        yield "  Tab completes a word, and ↑ brings back a line."
