"""The recorder at a terminal: its opening questions, its prompt and its help."""

import datetime
import shutil
from collections.abc import Iterator

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from primero import Hand, PrimeroError
from primero._history import LogReplacedError
from primero._notation import HEADERS, read_label, subject_of
from primero._session import Session, completions_for, short_forms_explained
from primero._study import Replay
from primero_cli._output import Line, rendered, safe, show
from primero_cli._views.answers import AnswerPrinter
from primero_cli._views.board import board


class _Words(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.get_word_before_cursor(WORD=True)
        for word in (*completions_for(self._session.hand(), document.text), "help", "quit"):
            if word.casefold().startswith(typed.casefold()):
                yield Completion(word + " ", -len(typed), display=safe(word))


class RecorderPrompt:
    def __init__(self, session: Session, printer: AnswerPrinter, usual: Hand | None) -> None:
        """`usual` offers its game, players and rules as the answers."""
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
            elif not self._session.logged and not self._session.has("Date"):
                self._enter(f"Date: {datetime.date.today()}")
            while True:
                if self._session.hand() is None:
                    self._ask("Players", "in order of play, with commas", "")
                else:
                    self._enter(self._input.prompt(self._prompt()))
        except EOFError:
            return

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
            if not self._session.has(header) and not self._ask(header, hint, default or ""):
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
                self._printer.print(self._session.feed(line))
            except LogReplacedError:
                raise
            except PrimeroError as error:
                show([[("bold red", "Not recorded: "), ("", line[:200])], [("red", f"  {error}")]])
                return False
            if (label := read_label(line, None)) and label.name in HEADERS and label.value:
                show([[("dim", f"{label.name}: {label.value}")]])
        return True

    def _prompt(self) -> ANSI:
        now = self._session.answer()
        hand = now.hand
        assert hand
        frame = Replay(hand, odds=False).frame(len(hand.steps))
        advice = (
            frame.prompt if frame.to_act else f"{frame.prompt} Now: sh CARDS, f, or w to collect."
        )
        if now.over:
            advice = "The hand is over. Type next for another, join or leave NAME, or quit."
        elif not hand.steps:
            advice = f"{hand.dealer} deals. {advice}"
        width = shutil.get_terminal_size().columns
        style = "bold yellow" if "forced" in advice else "bold"
        lines: list[Line] = [
            [("dim", "─" * width)],
            *board(frame, hand.header.currency),
            [(style, advice)],
        ]
        return ANSI("\n".join([*rendered(lines, width), f"{safe(frame.to_act or '')}> "]))

    def _help(self) -> Iterator[Line]:
        yield "Type any line of the notation. Shorten a name, or omit it for the player to act."
        yield from (f"  {line}" for line in short_forms_explained(self._session.hand()))
        yield "  undo (u) takes back the last line. next (n) begins a hand and passes the deal."
        yield "  join NAME [after NAME], leave NAME, note TEXT, pot N, ruling TEXT, quit"
        yield "  Tab completes a word, and ↑ brings back a line."
