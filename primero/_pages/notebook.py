"""What a notebook shows of a hand, and of a report's rows."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict, astuple

from primero._game.hands import Hand, judge_hand
from primero._pages.markup import Markup, among, table, tag
from primero._pages.verdict_view import audit_view, result_view, steps_view
from primero._reports.tables import cell_text


def hand_in_a_notebook(hand: Hand) -> Markup:
    judgement = judge_hand(hand)
    with among(hand.header.players):
        result = audit_view(judgement.audit, hand.header.currency, result_view(judgement))
        return tag("div", tag("h3", hand.id), steps_view(hand), result)


def report_tables(report: Struct) -> Markup:
    """Shows each list of rows in a report as a table, under the name of its field."""
    lists = {name: rows for name, rows in asdict(report).items() if rows and isinstance(rows, list)}
    tables = ((tag("h3", name), _rows_table(rows)) for name, rows in lists.items())
    return tag("div", tables) if lists else tag("p", "There is nothing to show.")


def _rows_table(rows: Sequence[Struct]) -> Markup:
    cells = ([cell_text(value) for value in astuple(row)] for row in rows)
    return table("rows", rows[0].__struct_fields__, cells)
