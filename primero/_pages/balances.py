"""A chart of the players' running results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from math import floor, log10

from primero._pages.markup import Markup, joined, tag
from primero._pages.titles import short_names
from primero._reports.text import isolated, safe

_WIDTH, _HEIGHT = 400, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 282, 12, 224  # The plot. The names stand to its right.
_LINE_OF_TEXT = 13
_COLOURS, _MOST_LINES, _MOST_POINTS, _MOST_DATES = 8, 16, 120, 4

Column = tuple[str, Iterable[tuple[str, int]]]  # A hand's or evening's name, and its results.


def balances_chart(columns: Sequence[Column], unit: str) -> Markup:
    """Draws the running totals. Each column is one `unit`: a hand or an evening."""
    totals, points, marks = Counter[str](), [dict[str, int]()], [""]
    every = -(-len(columns) // _MOST_POINTS)
    for number, (mark, results) in enumerate(columns, 1):
        totals.update(dict(results))
        if number % every == 0 or number == len(columns):
            points.append(dict(totals))
            marks.append(mark)
    by_size = sorted(totals, key=lambda name: -abs(totals[name]))
    names = sorted(by_size[:_MOST_LINES], key=lambda name: -totals[name])
    values = [point.get(name, 0) for point in points for name in names] or [0]
    plot = _Plot(min(values), max(values), len(points))
    ends = _apart({name: plot.y(totals[name]) for name in names})
    lines = (
        tag(
            f"g.line.p{place % _COLOURS}.{'dashed' * (place >= _COLOURS)}",
            tag("polyline", points=plot.through(point.get(name, 0) for point in points)),
            tag("path", d=f"M{_RIGHT} {plot.y(totals[name])}L{_RIGHT + 9} {ends[name]}"),
            _text(f"{short} {totals[name]:+}", _RIGHT + 12, ends[name] + 4, "start", short),
            data_name=name,
        )
        for place, (name, short) in enumerate(zip(names, short_names(names), strict=True))
    )
    label = f"The running result, {unit} by {unit}, from {min(values):+} to {max(values):+}."
    rest = f"It shows the {_MOST_LINES} largest results." if by_size[_MOST_LINES:] else None
    frame = {"viewBox": f"0 0 {_WIDTH} {_HEIGHT}", "role": "img", "aria_label": label}
    return joined(
        tag("svg.chart.balances", plot.axes(marks), lines, **frame), rest and tag("p.quiet", rest)
    )


class _Plot:
    def __init__(self, low: int, high: int, points: int) -> None:
        rough = max(1, (high - low) / 5)
        steps = (size * 10 ** floor(log10(rough)) for size in (1, 2, 5, 10))
        step = next(one for one in steps if one >= rough)
        self._levels = range(low // step * step, max(high, low + 1) + step, step)
        self._points = points

    def x(self, place: int) -> int:
        return _LEFT + place * (_RIGHT - _LEFT) // (self._points - 1)

    def y(self, value: int) -> int:
        low, high = self._levels[0], self._levels[-1]
        return round(_TOP + (high - value) * (_BOTTOM - _TOP) / (high - low))

    def through(self, values: Iterable[int]) -> str:
        return " ".join(f"{self.x(place)},{self.y(one)}" for place, one in enumerate(values))

    def axes(self, marks: Sequence[str]) -> Iterator[Markup]:
        for level in self._levels:
            y = self.y(level)
            yield tag("line" if level else "line.zero", x1=_LEFT, x2=_RIGHT, y1=y, y2=y)
            yield _text(f"{level:+}" if level else "0", _LEFT - 5, y + 4, "end")
        for place in range(len(marks) - 1, 0, -max(1, -(-(len(marks) - 1) // _MOST_DATES))):
            yield tag("line.zero", x1=self.x(place), x2=self.x(place), y1=_BOTTOM, y2=_BOTTOM + 5)
            yield _text(marks[place][:12], self.x(place), _BOTTOM + 18, "middle")


def _text(words: str, x: int, y: int, anchor: str, name: str = "") -> Markup:
    # A drawing has no <bdi>, so the isolating characters themselves are used.
    text = Markup(escape(isolated(safe(words), [name])))
    return tag("text", text, x=x, y=y, text_anchor=anchor)


def _apart(heights: Mapping[str, int]) -> dict[str, int]:
    """Moves labels, given from the top down, just far enough not to touch."""
    placed, lowest = {}, _TOP - _LINE_OF_TEXT
    for place, (name, height) in enumerate(heights.items(), 1):
        room_below = (len(heights) - place) * _LINE_OF_TEXT
        placed[name] = lowest = min(max(height, lowest + _LINE_OF_TEXT), _BOTTOM - room_below)
    return placed
