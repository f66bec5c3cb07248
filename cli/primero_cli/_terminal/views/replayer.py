"""The full-screen replayer."""

import asyncio
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr

from prompt_toolkit import ANSI, Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from primero import NotationError
from primero._game.syntax import Seating
from primero._reports.audits import IN_A_TRIAL, headline
from primero._reports.text import Line
from primero._study import REVIEW_MODEL, Frame, Replay, Reviewed
from primero_cli._terminal.output import rendered
from primero_cli._terminal.sources import AsPaid, WithPurses
from primero_cli._terminal.views.board import board, closing_questions, remarks

_SECONDS_A_STEP = 1.5
_FOOTER = "←/→ step  t try  w weigh  f finding  n/p hand  v view  ? help  q quit"
_BRANCH_FOOTER = "←/→ step  t try another line  r back to the real hand  ? help  q quit"
_HELP = (
    "→  l  space     next step",
    "←  h            step back",
    "Home  g         first step",
    "End  G          last step",
    "f               next finding, in this hand or a later one",
    "n  p            next hand, previous hand",
    "v               see it as each player did, then as the record has it",
    "w               weigh each choice, or stop doing so",
    "t               try a line after this step: what if?",
    "r               return to the real hand",
    "a               autoplay on or off",
    "↓  ↑            scroll a long annotation",
    "?               this help",
    "q               quit",
    "",
    "Cards in brackets are inferred from later lines. 'best hand' is each player's chance of "
    "holding it now: exact, or marked (est.) if sampled.",
    "",
    f"In a review, {REVIEW_MODEL}",
)


class Replayer:
    def __init__(
        self,
        first: Replay,
        hand: WithPurses,
        more: Iterator[WithPurses],
        odds: bool,
        trial: str,
        paid: AsPaid,
        is_reviewing: bool,
    ) -> None:
        self._hands, self._more, self._odds = [hand], more, odds
        self._paid, self._is_reviewing = paid, is_reviewing
        self._place, self._step, self._scroll = 0, 0, 0
        self._viewer, self._trial = first.viewer, trial
        self._replay, self._frames = first, dict[int, Frame]()
        self._decisions: dict[int, Reviewed | None] = {}
        self._helping, self._message = False, ""
        self._typed: str | None = None  # The line that is being tried.
        self._left_at: int | None = None  # In a branch, the last step that was real.
        self._autoplay: asyncio.Task[None] | None = None
        window = Window(FormattedTextControl(self._screen, show_cursor=False))
        self._app: Application[None] = Application(
            Layout(window), key_bindings=self._keys(), full_screen=True
        )

    def run(self) -> None:
        warnings = io.StringIO()  # Of later hands. They would be printed over the table.
        try:
            with redirect_stderr(warnings):
                self._app.run()
        finally:
            sys.stderr.write(warnings.getvalue())

    def _keys(self) -> KeyBindings:
        keys, typing = KeyBindings(), Condition(lambda: self._typed is not None)
        keys.add(Keys.Any, filter=typing)(self._type)

        def bind(action: Callable[[], object], *names: str) -> None:
            def handle(_: KeyPressEvent) -> None:
                self._message = ""
                self._helping &= action == self._toggle_help
                try:
                    action()
                except Exception as error:  # Such as a later hand that cannot be read.
                    self._app.exit(exception=error)

            for name in names:
                keys.add(name, filter=True if name == "c-c" else ~typing)(handle)

        bind(lambda: self._go(self._step + 1), "right", "l", " ", "enter")
        bind(lambda: self._go(self._step - 1), "left", "h", "backspace")
        bind(lambda: self._go(0), "home", "g")
        bind(lambda: self._go(len(self._replay) - 1), "end", "G")
        bind(self._next_finding, "f")
        bind(lambda: self._open(self._place + 1), "n", "pagedown")
        bind(lambda: self._open(self._place - 1), "p", "pageup")
        bind(self._next_viewer, "v")
        bind(self._toggle_autoplay, "a")
        bind(lambda: self._scroll_by(1), "down", "j")
        bind(lambda: self._scroll_by(-1), "up", "k")
        bind(self._begin_typing, "t")
        bind(self._return, "r")
        bind(self._toggle_review, "w")
        bind(self._toggle_help, "?")
        bind(self._app_exit, "q", "c-d")
        bind(lambda: self._app.exit(exception=KeyboardInterrupt), "c-c")
        return keys

    def _begin_typing(self) -> None:
        self._typed = ""

    def _type(self, event: KeyPressEvent) -> None:
        key, typed, self._message = event.key_sequence[0].key, self._typed or "", ""
        if key == Keys.Escape or (key in (Keys.Enter, Keys.ControlJ) and not typed.strip()):
            self._typed = None
        elif key in (Keys.Enter, Keys.ControlJ):
            self._try(typed)
        elif key == Keys.Backspace:
            self._typed = typed[:-1]
        elif event.data.isprintable():
            self._typed = typed + event.data

    def _try(self, line: str) -> None:
        try:
            branch = self._replay.branch(self._step, [line])
        except NotationError as error:
            self._message = error.problems[0].message
            return
        self._left_at = self._step if self._left_at is None else min(self._left_at, self._step)
        self._typed = None
        self._show(branch, len(branch) - 1)

    def _return(self) -> None:
        if self._left_at is not None:
            self._open(self._place, self._left_at)

    def _show(self, replay: Replay, step: int) -> None:
        self._replay, self._frames, self._decisions = replay, {}, {}
        self._go(step)

    def _app_exit(self) -> None:
        self._app.exit()

    def _toggle_help(self) -> None:
        self._helping = not self._helping

    def _toggle_review(self) -> None:
        self._is_reviewing = not self._is_reviewing
        self._message = f"The review is {'on' if self._is_reviewing else 'off'}."

    def _decision(self) -> Reviewed | None:
        if self._is_reviewing and self._step not in self._decisions:
            self._decisions[self._step] = self._replay.decision(self._step)
        return self._decisions[self._step] if self._is_reviewing else None

    def _scroll_by(self, rows: int) -> None:
        self._scroll = max(0, self._scroll + rows)

    def _go(self, step: int) -> None:
        self._step, self._scroll = max(0, min(step, len(self._replay) - 1)), 0

    def _replay_of(self, place: int) -> Replay | None:
        if place == len(self._hands) and (later := next(self._more, None)):
            self._hands.append(later)
        if not 0 <= place < len(self._hands):
            return None
        hand, purses = self._hands[place]
        replay = Replay(
            hand,
            self._viewer and Seating(hand.header.players).find(self._viewer),
            self._odds,
            purses,
        )
        return replay.with_audit(self._paid(hand, replay.judgement.audit))

    def _open(self, place: int, step: int = 0) -> None:
        replay = self._replay_of(place)
        if replay is None:
            self._message = "This is the first hand." if place < 0 else "This is the last hand."
            return
        self._place, self._left_at = place, None
        self._show(replay, step)

    def _next_finding(self) -> None:
        place, after = self._place, self._step
        while replay := self._replay_of(place):
            if step := next((s for s in range(after + 1, len(replay)) if replay.findings_at(s)), 0):
                self._open(place, step)
                return
            place, after = place + 1, 0
        self._message = "No more findings."

    def _next_viewer(self) -> None:
        viewers = [None, *self._replay.hand.header.players]
        self._viewer = viewers[(viewers.index(self._replay.viewer) + 1) % len(viewers)]
        self._open(self._place, self._step)

    def _toggle_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.cancel()
        self._autoplay = None if self._autoplay else self._app.create_background_task(self._play())

    async def _play(self) -> None:
        while self._step < len(self._replay) - 1:
            self._go(self._step + 1)
            self._app.invalidate()
            await asyncio.sleep(_SECONDS_A_STEP)
        self._autoplay = None
        self._app.invalidate()

    def _screen(self) -> ANSI:
        height, width = self._app.output.get_size()
        if self._step not in self._frames:
            self._frames[self._step] = self._replay.frame(self._step)
        frame, replay = self._frames[self._step], self._replay
        view = f", as {replay.viewer} saw it" if replay.viewer else ""
        playing = ", playing" if self._autoplay else ""
        status = f"Step {frame.step} of {len(replay) - 1}{view}{playing}"
        if self._left_at is not None:
            status = (
                f"What if, after step {self._left_at}: {replay.judgement.audit.verdict}. {status}"
            )
        top: list[Line] = [[("bold", status), ("", f"  {frame.hand}")], [("yellow", self._trial)]]
        if self._helping:
            body: list[Line] = list(_HELP)
        else:
            top += [*board(frame, replay.hand.header.currency), [("dim", "─" * width)]]
            body = [
                *remarks(frame, self._decision()),
                *([[("dim", f"   {frame.prompt}")]] if frame.to_act else []),
            ]
            if frame.verdict and self._left_at is None:
                body += [
                    headline(replay.judgement.audit, replay.hand.header.currency),
                    *closing_questions(replay, IN_A_TRIAL if self._trial else None),
                ]
        if self._typed is not None:
            body = [
                [("red", self._message)] if self._message else frame.prompt,
                [("dim", "Type a line or a short form. Esc gives up.")],
            ]
        # Each of these keeps to one row, so that the table never moves.
        rows = [next(rendered([line], width), "") for line in top]
        below, room = list(rendered(body, width)), max(1, height - len(rows) - 1)
        self._scroll = min(self._scroll, max(0, len(below) - room))
        more = "  ↓ more" if len(below) > self._scroll + room else ""
        rows += (below[self._scroll :] + [""] * room)[:room]
        return ANSI("\n".join([*rows, next(rendered([[self._footer(), ("bold", more)]], width))]))

    def _footer(self) -> tuple[str, str]:
        if self._typed is not None:
            return "bold", f"Try: {self._typed}▏"
        if self._message:
            return "bold", self._message
        return "dim", _FOOTER if self._left_at is None else _BRANCH_FOOTER
