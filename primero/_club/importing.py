"""The request that adds hands, backups and other logs to a log: all or none, and each only once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Literal, TypeAlias, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from primero._books import Ledger
from primero._club.changes import Change, change_between, lost_payments
from primero._club.combining import BY_IMPORT, with_what_the_log_added
from primero._club.conflicts import clash
from primero._club.merging import MergeChoices, MergeReport, merge
from primero._club.names import Spellings, near_misses
from primero._club.other_logs import OtherLog
from primero._game.hands import Hand, at_table, copy_number, evening_key_of, fingerprint, has_own_id
from primero._game.syntax import name_key
from primero._notation import all_errors_together, number_of, step_text
from primero._store import (
    FollowedEvening,
    NameKind,
    NewHand,
    Progress,
    Records,
    amendment,
    no_progress,
    opening,
)
from primero_events._errors import Hinted
from primero_events._log.chain import ChainWriter

_STEPS_AT_ONCE = 25_000
_HANDS_TO_SHOW = 20
_KEPT = "what had been added in the log"
_OTHER_ID = "give it another Hand:, Table:, Date: or Game: (or --table NAME, --game NAME)."
# What to make of a hand whose id the log holds with other content. `force` corrects the logged
# hand even if the two share no player, and `number on` takes it for a later hand of the evening.
OnClash: TypeAlias = Literal["refuse", "amend", "force", "number on"]


def on_clash_for(amend: bool, force: bool) -> OnClash:
    return "refuse" if not amend else "force" if force else "amend"


class Intake(Struct):
    """What an import did, with the first few hands that it `corrected`, before and after."""

    imported: int = 0
    amended: int = 0
    skipped: int = 0
    events: int = 0
    merged: MergeReport = field(default_factory=MergeReport)
    corrected: list[tuple[Hand, Hand]] = []
    kept: list[str] = []  # A sentence for each line that a corrected file lacked.
    moves_money: bool = False  # Whether it changed or voided the money of any hand in the log.
    ledger: Ledger | None = None  # As it is afterwards, if any hand was corrected.
    warnings: list[str] = []
    first_hands: list[Hand] = []  # The first few typed-up ones, numbered as in the log.

    def show(self, old: Hand, new: Hand) -> None:
        """Keeps a corrected hand to be shown: one of the first few, or the first to move money."""
        moves_money = not self.moves_money and change_between(old, new).moves_money
        self.moves_money |= moves_money
        if moves_money or len(self.corrected) < _HANDS_TO_SHOW:
            self.corrected.append((old, new))

    def changes(self) -> Iterator[tuple[Hand, Change]]:
        """Yields each corrected hand, and what changed in it."""
        for old, new in self.corrected:
            change = change_between(old, new)
            after = self.ledger.as_paid(change.after) if self.ledger else change.after
            yield new, replace(change, after=after)


class Import(Struct, frozen=True):
    """Takes in typed-up hands, and merges other logs. It makes the log if there is none."""

    sources: Sequence[Iterable[Hand] | OtherLog]
    on_clash: OnClash = "refuse"
    reason: str | None = None
    choices: MergeChoices = MergeChoices()
    progress: Progress = no_progress

    def carry_out(self, records: Records) -> Intake:
        before, intake = records.head()[0], Intake()
        known = {kind: records.names(kind) for kind in get_args(NameKind)}
        merged = intake.merged
        for source in self.sources:
            if isinstance(source, OtherLog):
                merge(records, source, self.choices, merged, self.progress)
        intake.imported, intake.skipped = len(merged.added) + merged.came_voided, merged.skipped
        intake.amended = len(merged.changed + merged.voided) - merged.came_voided
        intake.warnings += dict.fromkeys(merged.warnings)
        intake.corrected, intake.moves_money = (
            [*merged.moved],
            bool(merged.moved or merged.struck or merged.restored),
        )
        importer = _Importer(records, self, intake)
        for batch in _in_batches(self._typed_up(records, intake)):
            importer.add(batch)
            intake.first_hands += batch[: _HANDS_TO_SHOW - len(intake.first_hands)]
            self.progress(len(batch))
        intake.ledger = records.ledger() if intake.corrected else None
        intake.events = records.head()[0] - before
        for kind, names in known.items():
            intake.warnings += near_misses(records, kind, names, records.names(kind))
        if self.on_clash in ("amend", "force") and intake.imported and not intake.amended:
            intake.warnings.append(
                "No hand under a logged id had changed, so it only added new ones."
            )
        return intake

    def _typed_up(self, records: Records, intake: Intake) -> Iterable[Hand]:
        hands: Iterable[Hand] = all_errors_together(
            one for one in self.sources if not isinstance(one, OtherLog)
        )
        hands = map(Spellings.of(records).hand, hands)
        if table := self.choices.table:
            hands = (_at_a_table(hand, table) for hand in hands)
        if self.on_clash != "number on":
            return hands
        given = list(hands)
        numbered = list(_numbered_on(records, given))
        intake.skipped += len(given) - len(numbered)
        return numbered


def _at_a_table(hand: Hand, table: str) -> Hand:
    """Gives a hand its table. One that is known by its content alone needs none."""
    header = hand.header
    return (
        at_table(hand, table)
        if has_own_id(header) and not (header.table or header.payment)
        else hand
    )


def _numbered_on(records: Records, hands: list[Hand]) -> Iterator[Hand]:
    """Numbers hands after the last of their evening, and leaves out those that it has."""
    known = records.keys_by_version(list(map(fingerprint, hands)))
    taken = records.holders([hand.id for hand in hands])
    clashing = {hand for hand in hands if hand.id in taken and fingerprint(hand) not in known}
    keys = {evening_key_of(hand.header) for hand in clashing}
    evenings = {key: FollowedEvening(key).catch_up(records) for key in keys}
    numbers = {key: count(evening.next_number()) for key, evening in evenings.items()}
    for hand in hands:
        key = evening_key_of(hand.header)
        if key not in evenings or not (number_of(hand.header.label) or hand in clashing):
            yield hand
        elif all(stream.hand.steps != hand.steps for stream in evenings[key].live()):
            yield replace(hand, header=replace(hand.header, label=str(next(numbers[key]))))


def _in_batches(hands: Iterable[Hand]) -> Iterator[list[Hand]]:
    batch, steps = [], 0
    for hand in hands:
        batch.append(hand)
        steps += len(hand.steps) + 5
        if steps >= _STEPS_AT_ONCE:
            yield batch
            batch, steps = [], 0
    if batch:
        yield batch


class _Importer:
    """Adds typed-up hands a batch at a time, and counts them in `intake`."""

    def __init__(self, records: Records, request: Import, intake: Intake) -> None:
        self._records, self._request, self._intake = records, request, intake
        self._amends = request.on_clash in ("amend", "force")
        self._start = records.head()[0]
        self._amended: set[int] = set()

    def _without_those_held_undated(self, hands: list[Hand]) -> list[Hand]:
        """Leaves out a chat's hands that the log took in without their dates, as 1.2 did."""
        undated = [
            [
                fingerprint(replace(hand, header=replace(hand.header, date=None, label=label)))
                for label in ((None, hand.header.label) if hand.dated_by_a_chat else ())
            ]
            for hand in hands
        ]
        held = self._records.keys_by_version(list(chain(*undated))) if any(undated) else {}
        new = []
        for hand, forms in zip(hands, undated, strict=True):
            keys = [key for form in forms for key in held.get(form, ())]
            if (
                twins := [one for one in self._records.listed(keys) if not one.evening.date]
                if keys
                else ()
            ):
                self._intake.skipped += 1
                self._intake.warnings.append(
                    f"'{hand.id}' was skipped: the log has the same play with no date, as "
                    f"'{twins[0].id}'. If they are two hands, give that one its date first."
                )
            else:
                new.append(hand)
        return new

    def add(self, hands: list[Hand]) -> None:
        hands = self._without_those_held_undated(hands)
        prints, ids = [fingerprint(hand) for hand in hands], [hand.id for hand in hands]
        held, live = self._records.keys_by_version(prints), self._records.holders(ids)
        writer = ChainWriter(*self._records.head())
        added, changed, skipped = [], [], {}
        for hand, content, hand_id in zip(hands, prints, ids, strict=True):
            holders = held.setdefault(content, [])
            if len(holders) >= copy_number(hand):
                self._intake.skipped += 1
                skipped[holders[copy_number(hand) - 1]] = content
                continue
            if hand_id in live:
                changed.append((live[hand_id][0], hand))
            else:
                key = writer.append(None, (opening(hand), *hand.steps))
                live[hand_id] = [key]
                added.append(NewHand(key, hand, content))
            holders.append(live[hand_id][0])
        self._records.extend(writer.rows, added)
        self._intake.imported += len(added)
        if changed:
            self._correct(changed)
        if self._amends:
            self._warn_of_earlier_versions(skipped)

    def _warn_of_earlier_versions(self, skipped: dict[int, str]) -> None:
        for stream in self._records.load(sorted(skipped)):
            if stream.voided or not stream.versions[1:]:
                continue
            prints, hand = (
                [fingerprint(version.hand) for version in stream.versions],
                stream.hand.id,
            )
            last = stream.versions[-1].correction
            is_current = (
                skipped[stream.key] in prints[-2 if last and last.reason == _KEPT else -1 :]
            )
            if not is_current:
                number = prints.index(skipped[stream.key]) + 1
                sentence = (
                    f"'{hand}' was skipped: the file has its version {number}, which has been "
                    "corrected since."
                )
                hint = f'To return to that: primero amend "{hand}" --revert {number}'
                self._intake.warnings.append(Hinted(sentence, hint))

    def _correct(self, changed: list[tuple[int, Hand]]) -> None:
        logged = {stream.key: stream for stream in self._records.load([key for key, _ in changed])}
        reason = self._request.reason or BY_IMPORT
        with self._records.appending() as writer:
            for key, typed_up in changed:
                held, hand = logged[key].hand, with_what_the_log_added(logged[key], typed_up)
                self._check_allowed(key, held, hand)
                # The file's own form stays as a version, by which the file is known next time.
                kept = [amendment(typed_up, hand, _KEPT)] if hand != typed_up else []
                writer.append(key, [amendment(held, typed_up, reason), *kept])
                self._amended.add(key)
                self._intake.warnings += lost_payments(held, hand)
                self._intake.show(held, hand)
                self._intake.kept += (
                    f"'{hand.id}' keeps '{step_text(step)}' from the log."
                    for step in Counter(hand.steps) - Counter(typed_up.steps)
                    if hand.header == typed_up.header
                )
        self._intake.amended += len(changed)

    def _check_allowed(self, key: int, held: Hand, hand: Hand) -> None:
        if key > self._start or key in self._amended:
            summary = f"two different hands in this import have the id '{hand.id}'."
            raise clash(held, hand, summary, f"Remove one, or {_OTHER_ID}")
        summary = f"the log already holds '{hand.id}' with other content (- log, + file)."
        if not share_a_player(held, hand) and self._request.on_clash != "force":
            advice = (
                f"They share no player, so this is probably another table's hand: {_OTHER_ID} "
                "To replace the logged hand all the same, import with --amend --force."
            )
            raise clash(held, hand, summary, advice)
        if not self._amends:
            advice = (
                f"If this corrects it, import with --amend. If it is another hand, {_OTHER_ID}\n"
                f"If it is a second account, see the two side by side: primero compare "
                f'"{hand.id}" FILE'
            )
            raise clash(held, hand, summary, advice)


def share_a_player(one: Hand, other: Hand) -> bool:
    return not set(map(name_key, one.header.players)).isdisjoint(
        map(name_key, other.header.players)
    )
