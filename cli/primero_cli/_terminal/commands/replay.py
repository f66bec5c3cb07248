"""`primero replay`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from primero import PrimeroError
from primero._game.syntax import Seating
from primero._notation import check_step
from primero._reports.audits import IN_A_TRIAL, Ways, headline
from primero._reports.text import Line
from primero._study import REVIEW_MODEL, Replay
from primero_cli._terminal.options import AsOf, Db, Hands, Ids, Json, OtherRules, chosen_log
from primero_cli._terminal.output import interactive, show, show_json
from primero_cli._terminal.progress import counting, without_progress
from primero_cli._terminal.sources import (
    AsPaid,
    PaidDebts,
    WithPurses,
    files_among,
    with_ids,
    with_purses,
)
from primero_cli._terminal.trials import Trial
from primero_cli._terminal.views.board import board, closing_questions, remarks


def replay(
    hands: Hands = None,
    step: Annotated[
        int | None, typer.Option(help="Show only how things stood after this step.")
    ] = None,
    viewer: Annotated[
        str | None,
        typer.Option("--as", metavar="PLAYER", help="Show only what this player could see."),
    ] = None,
    tries: Annotated[
        list[str] | None,
        typer.Option(
            "--try",
            metavar="LINE",
            help="What if this line had followed --step? Give it again for more lines.",
        ),
    ] = None,
    original: Annotated[
        bool,
        typer.Option("--original", help="Show the hand as first recorded, before any correction."),
    ] = False,
    as_json: Json = False,
    printed: Annotated[
        bool, typer.Option("--print", help="Print every step, even at a terminal.")
    ] = False,
    odds: Annotated[
        bool, typer.Option(help="Work out the odds. Leaving them out is quicker.")
    ] = True,
    review: Annotated[
        bool,
        typer.Option("--review", help="Also say how well each turn was played. That is slower."),
    ] = False,
    ids: Ids = None,
    as_of: AsOf = None,
    db: Db = None,
    rules: OtherRules = None,
) -> None:
    """The arrow keys move from step to step, and ? lists the other keys.

    Example:
      primero replay sample --as Domenico
    """
    names = with_ids(hands, ids)
    if not names:
        raise PrimeroError("Say which hand to replay: a file, an id, last or sample.")
    log = chosen_log(db, as_of, files_among(names))
    every_hand = with_purses(names, log, original)
    paid: AsPaid = (lambda _, audit: audit) if rules or original else PaidDebts(names, log)
    trial = None if rules is None else Trial(rules, as_json)
    every_hand = _played_by(viewer, _tried(trial, every_hand) if trial else every_hand)
    for hand, purses in counting(every_hand):
        steps = Replay(hand, viewer, odds, purses)
        steps.with_audit(paid(hand, steps.judgement.audit))
        if step is not None:
            check_step(steps.hand, step, 0)
        if tries:
            start = len(hand.steps) if step is None else step
            _show_branch(steps.branch(start, tries), start, as_json)
        elif as_json:
            for frame in steps if step is None else [steps.frame(step)]:
                show_json(frame)
        elif step is not None:
            frame = steps.frame(step)
            show(
                [
                    [("bold", frame.hand)],
                    *board(frame, hand.header.currency),
                    "",
                    *remarks(frame, steps.decision(step) if odds or review else None),
                ]
            )
        elif interactive() and not printed:
            from primero_cli._terminal.views.replayer import Replayer

            title = trial.title if trial else ""
            with without_progress():
                Replayer(steps, (hand, purses), every_hand, odds, title, paid, review).run()
            return
        else:
            show(printed_replay(steps, ways=IN_A_TRIAL if trial else None, review=review))


def _tried(trial: Trial, hands: Iterator[WithPurses]) -> Iterator[WithPurses]:
    yield from ((tried, purses) for hand, purses in hands if (tried := trial.of(hand)))
    trial.finish()


def _show_branch(branch: Replay, start: int, as_json: bool) -> None:
    if as_json:
        for step in range(start + 1, len(branch)):
            show_json(branch.frame(step))
    else:
        show(printed_replay(branch, start + 1))


def _played_by(viewer: str | None, hands: Iterator[WithPurses]) -> Iterator[WithPurses]:
    """Keeps this player's hands. With none, it keeps the last, whose error says who sat."""
    skipped, found = None, False
    for hand, purses in hands:
        if viewer is None or Seating(hand.header.players).find(viewer):
            found = True
            yield hand, purses
        else:
            skipped = hand, purses
    if skipped and not found:
        yield skipped


def printed_replay(
    steps: Replay, first: int = 0, ways: Ways | None = None, review: bool = False
) -> Iterator[Line]:
    """The table is drawn where the play has changed it, but not after every card dealt."""
    currency, drawn = steps.hand.header.currency, None
    view = f", as {steps.viewer} saw it" if steps.viewer else ""
    view += f", if it had gone otherwise after step {first - 1}" if first else ""
    yield [("bold", f"{steps.judgement.audit.hand}{view}")]
    kinds = [step.kind for step in steps.hand.steps]
    reviewed = None
    for frame in map(steps.frame, range(first, len(steps))):
        decision = steps.decision(frame.step) if review else None
        reviewed = reviewed or decision
        yield from remarks(frame, decision)
        cards = [(seat.cards, seat.folded) for seat in frame.players]
        still_dealing = kinds[frame.step : frame.step + 1] == ["deal"]
        if (cards != drawn and not still_dealing) or frame.step == len(kinds):
            yield from ["", *board(frame, currency), ""]
            drawn = cards
    yield headline(steps.judgement.audit, currency)
    yield from () if first else closing_questions(steps, ways)
    if reviewed:
        yield [("dim", f"In a review, {REVIEW_MODEL}")]
    yield ""
