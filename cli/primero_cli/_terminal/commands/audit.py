"""`primero audit`."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import Annotated

import typer
from msgspec.structs import replace

from primero import Audit, Hand
from primero._game.english import counted
from primero._game.hands import audits_of, evening_and_currency, evening_key_of, judge_hand
from primero._game.referee import VERDICTS, Judgement, result
from primero._reports.audits import IN_A_TRIAL, Ways, audit_report, headline
from primero._reports.text import json_text
from primero_cli._terminal.options import (
    AsOf,
    Db,
    Hands,
    Ids,
    Json,
    LogChoice,
    OtherRules,
    chosen_log,
    open_club,
)
from primero_cli._terminal.output import at_terminal, show, write
from primero_cli._terminal.progress import count_hands
from primero_cli._terminal.sources import (
    AsPaid,
    PaidDebts,
    batches_of,
    files_among,
    hands_of,
    only_hands,
    with_ids,
)
from primero_cli._terminal.trials import Trial

_HANDS_AT_ONCE = 1_500


def audit(
    hands: Hands = None,
    as_json: Json = False,
    strict: Annotated[
        bool,
        typer.Option(
            "--strict",
            help="Also end with status 1 if a hand is unfinished, undetermined or has a debt.",
        ),
    ] = False,
    deep: Annotated[
        bool,
        typer.Option(
            "--deep", help="Also check that all the cards fit, and look for slips in every hand."
        ),
    ] = False,
    ids: Ids = None,
    as_of: AsOf = None,
    db: Db = None,
    rules: OtherRules = None,
) -> int:
    """With no HAND, it audits the whole log. It ends with status 1 if a hand is disputed.

    Example:
      primero audit sample-as-printed --deep
    """
    names = with_ids(hands, ids)
    log = chosen_log(db, as_of, files_among(names))
    every_hand = only_hands(hands_of(names, log), names)
    trial = None if rules is None else Trial(rules, as_json)
    every_hand = trial.each(every_hand) if trial else every_hand
    paid: AsPaid = (lambda _, audit: audit) if trial else PaidDebts(names, log)
    verdicts, owing = Counter[str](), False
    for report in (
        _as_json(every_hand, deep, paid)
        if as_json
        else _as_text(every_hand, deep, paid, log, IN_A_TRIAL if trial else None)
    ):
        verdicts[report.verdict] += 1
        owing |= bool(report.transfers)
    if not as_json and verdicts.total() != 1:
        counts = "".join(f", {verdicts[name]:,} {name}" for name in VERDICTS if verdicts[name])
        show([[("bold", f"{counted(verdicts.total(), 'hand')}{counts}.")]])
    unsettled = owing or bool(verdicts["unfinished"] or verdicts["undetermined"])
    unsettled |= bool(trial and trial.left_out)
    return int(bool(verdicts["disputed"]) or (strict and unsettled))


def _as_json(hands: Iterator[Hand], deep: bool, paid: AsPaid) -> Iterator[Audit]:
    for batch in batches_of(hands, 1 if deep or at_terminal() else _HANDS_AT_ONCE):
        reports = [_judgement(hand, deep).audit for hand in batch] if deep else audits_of(batch)
        reports = list(map(paid, batch, reports))
        write(["".join([json_text(report) + "\n" for report in reports])])
        count_hands(len(batch))
        yield from reports


def _as_text(
    hands: Iterator[Hand], deep: bool, paid: AsPaid, db: LogChoice, ways: Ways | None
) -> Iterator[Audit]:
    """Prints the audits. Among several hands, one with nothing to say takes a single line."""
    first, disputes, unsearched = list(islice(hands, 2)), 0, 0
    for previous, hand in pairwise(chain([None], first, hands)):
        assert hand
        judgement = _judgement(hand, deep)
        judgement = replace(judgement, audit=paid(hand, judgement.audit))
        if not deep and judgement.audit.verdict == "disputed":
            from primero._mends import MOST_DISPUTES_TO_SEARCH, with_mends

            disputes += 1
            if disputes <= MOST_DISPUTES_TO_SEARCH:
                judgement = with_mends(hand, judgement)
            else:
                unsearched += 1
        report = (
            judgement.audit
            if judgement.audit.firm
            else _in_its_evening(hand, judgement.audit, previous, db)
        )
        if len(first) > 1 and report.verdict == "clean" and not (report.findings or report.caveats):
            show([headline(report, hand.header.currency)])
        else:
            show(audit_report(hand, report, result(judgement), ways))
            if len(first) > 1:
                show([""])
        count_hands(1)
        yield report
    if unsearched:
        searched = counted(disputes - unsearched, "dispute")
        show([f"Only the first {searched} were searched for slips. --deep searches them all."])


def _in_its_evening(hand: Hand, audit: Audit, previous: Hand | None, db: LogChoice) -> Audit:
    """Looks whether coins that nobody paid in were left by the hand before."""
    from primero._mends import coins_beyond_the_pot, with_leftovers

    if previous and evening_and_currency(previous.header) == evening_and_currency(hand.header):
        return with_leftovers(audit, judge_hand(previous).audit)
    if hand.lines is not None or not coins_beyond_the_pot(audit):
        return audit
    evening = open_club(db).evening(evening_key_of(hand.header))
    key = next((one.key for one in evening.live() if one.hand.id == hand.id), None)
    return with_leftovers(audit, evening.tally_before(key, hand.header.currency).last)


def _judgement(hand: Hand, deep: bool) -> Judgement:
    if not deep:
        return judge_hand(hand)
    from primero._study import deep_judgement

    return deep_judgement(hand)
