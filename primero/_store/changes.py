"""Says what a write would change, and warns of what it may get wrong: a lost payment, a name."""

import datetime
import re
from collections import Counter
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from primero._game.engine import WRONG_AMOUNT
from primero._game.english import nearest, suggestion
from primero._game.hands import Hand, judge_hand, renamed
from primero._game.referee import Audit
from primero._game.syntax import name_key, unaccented
from primero._notation import header_lines, step_text
from primero._store.store import Records
from primero._store.streams import Stream
from primero_events import Pay, PrimeroError, Settlement
from primero_events._stream import Voided


class Change(Struct, frozen=True):
    """What a correction did. `lines` are those removed (`- …`) and added (`+ …`)."""

    lines: list[str]
    before: Audit
    after: Audit
    warnings: tuple[str, ...] = ()
    ruled: bool = False  # Whether the hand now has a ruling.


class MoneyChange(Struct, frozen=True):
    """What a correction added to a player's `net` and `owed`. Unknown money counts as 0."""

    player: str
    net: int
    owed: int


class Revision(Struct, frozen=True):
    """A change to a hand that had been logged, and the players whose money it changed."""

    hand: str
    position: int
    recorded_at: datetime.datetime
    kind: str
    reason: str | None
    money: tuple[MoneyChange, ...]


def revisions_of(stream: Stream, then: Stream | None = None) -> Iterator[Revision]:
    """Yields a hand's corrections; or, since it stood as `then`, all that changed it."""
    versions = stream.versions
    if then:
        versions = (then.versions[-1], *(one for one in versions if one.position > then.revision))
    counts = not (then and then.voided)
    for before, version in pairwise(versions):
        event = version.correction
        old, new = (
            _money_of(before.hand, counts),
            _money_of(version.hand, counts := counts and not isinstance(event, Voided)),
        )
        changes = {
            name: [b - a for a, b in zip(old.get(name, (0, 0)), new.get(name, (0, 0)), strict=True)]
            for name in old | new
        }
        money = tuple(MoneyChange(name, *own) for name, own in changes.items() if any(own))
        kept = version.hand.steps[: len(before.hand.steps)] == before.hand.steps
        if event or (then and (not kept or (money and old))):
            kind, reason = (
                (event.kind, event.reason) if event else ("recorded" if kept else "undone", None)
            )
            yield Revision(stream.hand.id, version.position, version.time, kind, reason, money)


def _money_of(hand: Hand, counts: bool) -> dict[str, tuple[int, int]]:
    players = judge_hand(hand).audit.players if counts else ()
    return {one.name: (one.net, one.owed or 0) for one in players if one.net is not None}


def changed_lines(old: Hand, new: Hand) -> list[str]:
    old_header, new_header = header_lines(old.header), header_lines(new.header)
    lines = [f"- {line}" for line in old_header if line not in new_header]
    lines += [f"+ {line}" for line in new_header if line not in old_header]
    matcher = SequenceMatcher(None, old.steps, new.steps, autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            lines += [f"- {i + 1}. {step_text(old.steps[i])}" for i in range(old_start, old_end)]
            lines += [f"+ {i + 1}. {step_text(new.steps[i])}" for i in range(new_start, new_end)]
    return lines


def change_between(old: Hand, new: Hand) -> Change:
    before, after = judge_hand(old), judge_hand(new)
    return Change(changed_lines(old, new), before.audit, after.audit, ruled=after.state.ruled)


def set_aside(old: Hand, new: Hand) -> Iterator[str]:
    """Warns of each wrong amount that is no longer refereed, since it may be a real debt."""
    before, after = judge_hand(old).audit, judge_hand(new).audit
    left = {one.message for one in after.findings}
    for finding in before.findings if after.partial else ():
        if finding.code in WRONG_AMOUNT and finding.message not in left:
            yield f"this sets aside what may be a real debt. {finding.message}"


def lost_payments(old: Hand, new: Hand) -> Iterator[str]:
    """Warns of each payment that is gone or changed, since that debt would be asked for again."""
    before, after = old.header.players, new.header.players
    gone, come = ([one for one in a if one not in b] for a, b in ((before, after), (after, before)))
    old = renamed(old, dict(zip(gone, come, strict=True))) if len(gone) == len(come) else old
    had, has = (
        Counter(step for step in hand.steps if isinstance(step, Pay | Settlement))
        for hand in (old, new)
    )
    added = list((has - had).elements())
    for step in (had - has).elements():
        lost = f"'{new.id}' no longer has the payment '{step_text(step)}'."
        if changed := next(
            (one for one in added if replace(one, amount=step.amount) == step), None
        ):
            added.remove(changed)
            yield f"{lost} It has '{step_text(changed)}' instead."
        else:
            way_back = f'primero amend "{new.id}" --add "{step_text(step)}"'
            yield f"{lost} If it was made, put it back: {way_back}"


def struck_payments(hand: Hand) -> Iterator[str]:
    for step in hand.steps:
        if isinstance(step, Pay | Settlement):
            payer, payee = step.player or "the table", step.payee or "the table"
            yield (
                f"this strikes out the payment '{step_text(step)}'. If it was made, {payer} is "
                f"{step.amount} out of pocket, and {payee} should give that back."
            )


_MOST_COMPARISONS = 200_000


def _bare(name: str) -> str:
    return unaccented(name_key(name))


def near_misses(
    records: Records, kind: str, old: Collection[str], names: Collection[str]
) -> Iterator[str]:
    """Warns of each new player, game or currency that is like another, unless two sat together."""
    new, by_letters = set(names) - set(old), {_bare(name): name for name in old}
    fuzzy = kind == "player" and len(new) * len(names) <= _MOST_COMPARISONS
    known = list(by_letters) if fuzzy else []
    now_called = present_names(records) if kind == "player" and new else {}
    for name in sorted(new):
        if (successor := now_called.get(name_key(name), name)) in old and not records.sat_together(
            name, successor
        ):
            yield (
                f"'{name}' was renamed to '{successor}', and is counted apart. If they are one, "
                f"use '{successor}'."
            )
            continue
        twin = by_letters.get(_bare(name)) or by_letters.get(
            nearest(_bare(name), known, 0.75) or ""
        )
        by_letters.setdefault(_bare(name), name)
        if twin is None or re.findall(r"\d+", twin) != re.findall(r"\d+", name):
            continue
        warning = f"'{name}' is a new {kind}, and the log has '{twin}'. They are counted apart."
        if kind != "player":
            yield warning
        elif not records.sat_together(name, twin):
            yield f"{warning} If they are one, rename one of them. `primero rename` does that."


def present_names(records: Records) -> dict[str, str]:
    """Maps the key of each name that was given up to the name that its player has now."""
    names: dict[str, str] = {}
    for one in records.renamings():
        names = {old: one.new if new == one.old else new for old, new in names.items()}
        names[name_key(one.old)] = one.new
    return names


def known_player(records: Records, written: str) -> str:
    known = records.players()
    alike = [name for name in known if name_key(name) == name_key(written)]
    if written in known or len(alike) == 1:
        return written if written in known else alike[0]
    successor = present_names(records).get(name_key(written))
    hint = f" That player is now '{successor}'." if successor else suggestion(written, known)
    raise PrimeroError(f"Nobody in the log is called '{written[:100]}'.{hint}")
