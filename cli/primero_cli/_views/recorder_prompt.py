"""The recorder at a terminal: its opening questions, its prompt and its help."""

import datetime
import shutil
from collections.abc import Iterator

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from primero import Hand, PrimeroError
from primero._hands import CHOICES, PRESETS, Rules, rules_of
from primero._history import Recorder
from primero._notation import HEADERS, REMARKS, form_of, read_label, subject_of
from primero._study import Replay, ranking_for
from primero_cli._output import Line, rendered, safe, show
from primero_cli._views.board import board
from primero_cli._views.scorebook import Scorebook, paid_out

_COMMANDS = ("undo", "next", "join", "leave", "help", "quit")


class _Words(Completer):
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed, hand = document.get_word_before_cursor(WORD=True), self._recorder.hand()
        words = [*_COMMANDS, *(f"{label}:" for label in (*HEADERS, *REMARKS))]
        if document.text.lower().startswith("rules:"):
            words = [*PRESETS, *(f"{rule}={v}" for rule in CHOICES for v in CHOICES[rule])]
        elif hand:
            rules = rules_of(hand)
            words = [*hand.header.players, *form_of(rules).words, *ranking_for(rules).types, *words]
        for word in words:
            if word.casefold().startswith(typed.casefold()):
                yield Completion(word + " ", -len(typed), display=safe(word))


class RecorderPrompt:
    def __init__(self, scorebook: Scorebook, usual: Hand | None) -> None:
        """`usual` offers its game, players and rules as the answers."""
        self._scorebook, self._recorder = scorebook, scorebook.recorder
        self._usual = usual.header if usual else None
        self._session: PromptSession[str] = PromptSession(
            completer=_Words(self._recorder),
            complete_while_typing=False,
            erase_when_done=True,
            reserve_space_for_menu=0,
        )

    def run(self) -> None:
        show(
            [
                [
                    (
                        "dim",
                        "Each line is saved as you enter it. Type help, or quit to stop.",
                    )
                ]
            ]
        )
        try:
            if self._recorder.hand() is None:
                self._interview()
            elif not self._recorder.logged and not self._recorder.has("Date"):
                self._enter(f"Date: {datetime.date.today()}")
            while True:
                if self._recorder.hand() is None:
                    self._ask("Players", "in order of play, with commas", "")
                else:
                    self._enter(self._session.prompt(self._prompt()))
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
            hand = self._recorder.hand()
            if header == "Dealer" and hand:
                default = hand.dealer
            if not self._recorder.has(header) and not self._ask(header, hint, default or ""):
                return

    def _ask(self, header: str, hint: str, default: str) -> bool:
        question = (
            header + (f" ({hint})" if hint else "") + (f" [{safe(default)}]" if default else "")
        )
        while True:
            answer = self._session.prompt(f"{question}: ").strip() or default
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
                self._scorebook.enter(line)
            except PrimeroError as error:
                show([[("bold red", "Not recorded: "), ("", line[:200])], [("red", f"  {error}")]])
                return False
            if (label := read_label(line, None)) and label.name in HEADERS and label.value:
                show([[("dim", f"{label.name}: {label.value}")]])
        return True

    def _prompt(self) -> ANSI:
        hand = self._recorder.hand()
        assert hand
        replay = Replay(hand, odds=False)
        frame = replay.frame(len(hand.steps))
        advice = (
            frame.prompt if frame.to_act else f"{frame.prompt} Now: sh CARDS, f, or w to collect."
        )
        if paid_out(replay.judgement.audit):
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
        hand = self._recorder.hand()
        form = form_of(rules_of(hand) if hand else Rules())
        yield "Type any line of the notation. Shorten a name, or omit it for the player to act."
        yield "  " + ",  ".join(f"{short} {verb}" for short, verb in form.short_forms.items())
        yield "  Types: n numerus,  p primero,  m maximus,  f fluxus,  c chorus"
        yield f"  For example:  {'    '.join(form.examples)}"
        yield "  undo (u) takes back the last line. next (n) begins a hand and passes the deal."
        yield "  join NAME [after NAME], leave NAME, note TEXT, pot N, ruling TEXT, quit"
        yield "  Tab completes a word, and ↑ brings back a line."
