"""Curves and dots on a pair of axes, as inline SVG.

Everything is placed in percent of the plot. A chart therefore fills whatever width it is given,
while its text and its dots keep their size.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import repeat
from typing import Any

import numpy as np

from .touch import drag as drag_attribute

# Each shape is a path that starts at its centre, so that colour is never the only cue.
DISC = "m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0"
SHAPES = {
    "TP": DISC,
    "FN": "m-3-3l6 6m0-6l-6 6",
    "FP": "m0-4.4l4.4 7.6h-8.8z",
    "TN": "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "main": DISC,
    "rival": "m-3.3-3.3h6.6v6.6h-6.6z",
    "muted": "m0-4l4 4l-4 4l-4-4z",
    "ink": "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
}
RADII = {"TP": 3.6, "TN": 3, "main": 3.6, "ink": 6}  # these are quicker to draw as circles
OUTLINED = {"FN": "ll-stroke", "TN": "ll-stroke ll-thin", "ink": "ll-stroke"}
UNIT = (0, 0.25, 0.5, 0.75, 1)
PERCENT = {tick: f"{tick:.0%}" for tick in UNIT}

Ticks = Sequence[float] | Mapping[Any, str]  # a tick labelled "" only stretches the axis
Stop = tuple[float, float, Mapping[str, Any]]  # x, y, and the settings that a mark has there


def _paint(kind: str) -> str:
    return f"{OUTLINED.get(kind, 'll-fill')} ll-{kind}"


def _shapes(points: Iterable[tuple[float, float]], kind: str) -> str:
    path = "".join(f"M{x} {y}{SHAPES[kind]}" for x, y in points)
    return f'<path class="{_paint(kind)}" d="{path}"/>'


def _line(start: tuple[float, float], end: tuple[float, float], look: str, touch: str = "") -> str:
    ends = f'x1="{start[0]}%" y1="{start[1]}%" x2="{end[0]}%" y2="{end[1]}%"'
    return f'<line class="{look}" {ends}{touch}/>'


def _stretched(mark: str) -> str:
    """A mark whose plain numbers are to be read as percent of the plot."""
    return f'<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">{mark}</svg>'


@lru_cache(maxsize=2000)  # a move leaves most dots as they were
def _dot(x: float, y: float, kind: str, touch: str) -> str:
    if kind in RADII:
        return f'<circle class="{_paint(kind)}" cx="{x}%" cy="{y}%" r="{RADII[kind]}"{touch}/>'
    if kind == "rival":  # a line of no length, with square ends
        return _line((x, y), (x, y), "ll-square ll-rival", touch)
    # A nested svg is slow to draw, but nothing else can place a path by percent.
    shape = f'<path class="{_paint(kind)}" d="{SHAPES[kind]}"/>'
    return f'<svg x="{x}%" y="{y}%" aria-hidden="true"{touch}>{shape}</svg>'


def legend(names: Mapping[str, str], lines: bool = False) -> str:
    """What each kind stands for, shown by its shape or by its line."""

    def sample(kind: str) -> str:
        line = f'<path class="ll-stroke ll-dashed ll-{kind}" d="M0 6h22"/>'
        return line if lines and kind != "ink" else _shapes([(11, 6)], kind)

    entries = (
        f'<span><svg viewBox="0 -1 22 14" aria-hidden="true">{sample(kind)}</svg>{escape(name)}</span>'
        for kind, name in names.items()
    )
    return f'<div class="ll-legend">{"".join(entries)}</div>'


def crowd(
    counts: Mapping[str, int], columns: int, rows: int, alt: str, touches: Sequence[str] = ()
) -> str:
    """One shape an item, kind after kind, in reading order. `touches` may have one for each."""
    places = (divmod(position, columns) for position in range(sum(counts.values())))
    centres = [(5 + 10 * column, 5 + 10 * row) for row, column in places]
    parts, start = [], 0
    for kind, count in counts.items():
        parts.append(_shapes(centres[start : start + count], kind))
        start += count
    # The pointer meets an unseen disc over each shape, which no move has to redraw.
    for (x, y), touch in zip(centres, touches, strict=False):
        parts.append(f'<circle cx="{x}" cy="{y}" r="5" fill="none"{touch}/>')
    return (
        f'<svg class="ll-crowd" viewBox="0 0 {10 * columns} {10 * rows}" role="img" '
        f'aria-label="{escape(alt)}">{"".join(parts)}</svg>'
    )


class Chart:
    """Axes that run from the lowest tick to the highest. `tall` scales the usual height.

    Marks take single numbers or arrays. What is undefined is left out, and what lies beyond an
    axis is drawn at its end.
    """

    def __init__(
        self, x_name: str, y_name: str, x: Ticks = UNIT, y: Ticks = UNIT, tall: float = 1
    ) -> None:
        self.x_name, self.y_name, self.tall = x_name, y_name, tall
        self.x_ticks, self.y_ticks = _labelled(x), _labelled(y)
        self.x_range, self.y_range = (min(x), max(x)), (min(y), max(y))
        self.parts = [_line((0, y), (100, y), "ll-axis") for y in self._down([*self.y_ticks])]
        self._drag = ""

    def curve(self, xs: Any, ys: Any, kind: str, thin: bool = False) -> None:
        points = " ".join(f"{x},{y}" for x, y, _ in self._points(xs, ys))
        look = f"ll-stroke ll-dashed ll-{kind} {'ll-thin' if thin else ''}"
        self.parts.append(_stretched(f'<polyline class="{look}" points="{points}"/>'))

    def segments(self, x0: Any, y0: Any, x1: Any, y1: Any, kind: str) -> None:
        """Solid straight lines, such as intervals, from each (x0, y0) to its (x1, y1)."""
        x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
        ends = zip(self._points(x0, y0), self._points(x1, y1), strict=True)
        path = "".join(f"M{start[0]} {start[1]}L{end[0]} {end[1]}" for start, end in ends)
        self.parts.append(_stretched(f'<path class="ll-stroke ll-segments ll-{kind}" d="{path}"/>'))

    def upright(self, x: float) -> None:
        self.curve(x, self.y_range, "ink", thin=True)

    def dots(
        self, xs: Any, ys: Any, kinds: str | Iterable[str] = "ink", touches: Iterable[str] = ()
    ) -> None:
        """A shape at each point, of one kind or of a kind each; "ink" is a ring."""
        self.parts += self.loose_dots(xs, ys, kinds, touches)

    def loose_dots(
        self, xs: Any, ys: Any, kinds: str | Iterable[str], touches: Iterable[str]
    ) -> list[str]:
        """The same, to keep and add to the `parts` of any chart that has these axes."""
        each_kind = repeat(kinds) if isinstance(kinds, str) else kinds
        looks = zip(each_kind, list(touches) or repeat(""), strict=False)
        return [_dot(x, y, kind, touch) for x, y, (kind, touch) in self._points(xs, ys, looks)]

    def box(
        self,
        xs: tuple[float, float],
        ys: tuple[float, float],
        kind: str,
        strength: float = 0.15,
        *,
        corner: float = 0,
        outline: float = 0,
        touch: str = "",
    ) -> None:
        """A tinted rectangle. The radius of a `corner` and the `outline` are in pixels."""
        left, right = sorted(self._across(xs))
        top, bottom = sorted(self._down(ys))
        self.parts.append(
            f'<rect class="ll-area ll-{kind}" x="{left}%" y="{top}%" width="{right - left:.2f}%" '
            f'height="{bottom - top:.2f}%" rx="{corner}" fill-opacity="{strength:.2f}" '
            f'stroke-width="{outline}"{touch}/>'
        )

    def label(
        self, x: float, y: float, text: str, anchor: str = "middle", dx: int = 0, touch: str = ""
    ) -> None:
        """Text at a point, moved `dx` pixels along. `anchor` is "start", "middle" or "end"."""
        for across, down, _ in self._points(x, y):
            self.parts.append(
                f'<text x="{across}%" y="{down}%" dx="{dx}" dy=".35em" text-anchor="{anchor}"{touch}>'
                f"{escape(text)}</text>"
            )

    def drag(self, at: tuple[float, float], x: str | None = None, y: str | None = None) -> None:
        """Draw a handle `at` a point. Dragging in the plot moves the sliders named `x` and `y`."""
        rule = {}
        if x:
            rule["x"] = [x, *self.x_range]
        if y:
            rule["y"] = [y, *reversed(self.y_range)]  # the screen counts from the top
        self._drag = drag_attribute(rule)
        for across, down, _ in self._points(*at):
            self.parts.append(f'<circle class="ll-handle" cx="{across}%" cy="{down}%" r="7"/>')

    def carry(self, home: tuple[float, float], stops: Iterable[Stop]) -> str:
        """A `touch` for the mark at `home`. Dragged, it takes the settings of the nearest stop."""
        xs, ys, settings = zip((*home, {}), *stops, strict=True)
        start, *places = ([x / 100, y / 100, at] for x, y, at in self._points(xs, ys, settings))
        return drag_attribute({"home": start[:2], "stops": places})

    def html(self, alt: str) -> str:
        """The finished chart. `alt` says what it shows, for readers who cannot see it."""
        y_ticks = "".join(
            f'<span style="top:{y}%">{escape(name)}</span>'
            for y, name in zip(self._down([*self.y_ticks]), self.y_ticks.values(), strict=True)
        )
        x_ticks = "".join(
            f'<text x="{x}%" y="1.25em" text-anchor="middle">{escape(name)}</text>'
            for x, name in zip(self._across([*self.x_ticks]), self.x_ticks.values(), strict=True)
        )
        x_axis = f'<svg class="ll-x-ticks" aria-hidden="true">{x_ticks}</svg>' if x_ticks else ""
        return (
            f'<div class="ll-chart" style="--tall:{self.tall}">'
            f'<div class="ll-y-name">{escape(self.y_name)}</div>'
            f'<div class="ll-y-ticks" aria-hidden="true">{y_ticks}</div>'
            f'<svg class="ll-plot" role="img" aria-label="{escape(alt)}"{self._drag}>'
            f"{''.join(self.parts)}</svg>"
            f'{x_axis}<div class="ll-x-name">{escape(self.x_name)}</div></div>'
        )

    def _across(self, xs: Any) -> list[float]:
        return list(np.interp(xs, self.x_range, (0, 100)).round(2).tolist())

    def _down(self, ys: Any) -> list[float]:
        return list(np.interp(ys, self.y_range, (100, 0)).round(2).tolist())

    def _points(
        self, xs: Any, ys: Any, extras: Iterable[Any] = repeat(None)
    ) -> list[tuple[float, float, Any]]:
        """Each defined point in percent of the plot, with its entry of `extras`."""
        xs, ys = np.broadcast_arrays(np.atleast_1d(xs), ys)
        points = zip(self._across(xs), self._down(ys), extras, strict=False)
        return [point for point in points if not math.isnan(point[0] + point[1])]


def _labelled(ticks: Ticks) -> dict[float, str]:
    if isinstance(ticks, Mapping):
        return {tick: name for tick, name in ticks.items() if name}
    return {tick: f"{tick:g}" for tick in ticks}
