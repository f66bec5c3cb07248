"""A chart of the players' running results."""

from collections import Counter
from collections.abc import Iterable, Sequence

from primero_cli._page.markup import Markup, joined, tag

_WIDTH, _HEIGHT, _MARGIN = 600, 200, 4
_COLOURS, _MOST_LINES, _MOST_POINTS = 8, 16, 120


def balances_chart(changes: Sequence[Iterable[tuple[str, int]]], unit: str) -> Markup:
    """Draws the running totals. `changes` has the results of each `unit`: hand or evening."""
    totals, points = Counter[str](), [dict[str, int]()]
    every = -(-len(changes) // _MOST_POINTS)
    for number, results in enumerate(changes, 1):
        for name, result in results:
            totals[name] += result
        if number % every == 0 or number == len(changes):
            points.append(dict(totals))
    by_size = sorted(totals, key=lambda name: -abs(totals[name]))
    names = sorted(by_size[:_MOST_LINES], key=lambda name: -totals[name])
    values = [point.get(name, 0) for point in points for name in names] or [0]
    low, high = min(values), max(values)

    def y(value: int) -> int:
        return round(_MARGIN + (high - value) * (_HEIGHT - 2 * _MARGIN) / (high - low or 1))

    looks = {
        name: f"p{n % _COLOURS}.{'dashed' if n >= _COLOURS else ''}" for n, name in enumerate(names)
    }
    lines = (
        tag(
            f"polyline.{looks[name]}",
            points=" ".join(
                f"{n * _WIDTH // (len(points) - 1)},{y(point.get(name, 0))}"
                for n, point in enumerate(points)
            ),
        )
        for name in names
    )
    label = (
        f"Each player's running result, {unit} by {unit}, from {low:+} to {high:+}. The grey line "
        "is 0."
    )
    rest = f" It shows the {_MOST_LINES} largest results." if by_size[_MOST_LINES:] else ""
    zero = tag("line", x1=0, x2=_WIDTH, y1=y(0), y2=y(0))
    return joined(
        tag(
            "svg.chart",
            zero,
            lines,
            viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
            preserveAspectRatio="none",
            role="img",
            aria_label=label,
        ),
        tag("ul.legend", (tag(f"li.{looks[name]}", f"{name} {totals[name]:+}") for name in names)),
        tag("p.quiet", label + rest),
    )
