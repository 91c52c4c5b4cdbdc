"""Curves and dots on a pair of axes, as inline SVG."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

import numpy as np

from .marks import MEANINGS

# Each shape is a path that starts at its centre; colour is never the only cue.
DISC = "m-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0"
SHAPES = {
    "TP": DISC,
    "FN": "m-3-3l6 6m0-6l-6 6",
    "FP": "m0-4l4 7h-8z",
    "TN": "m-2.6 0a2.6 2.6 0 1 0 5.2 0a2.6 2.6 0 1 0-5.2 0",
    "S0": DISC,
    "S1": "m-3.2-3.2h6.4v6.4h-6.4z",
    "S2": "m0-4l4 4l-4 4l-4-4z",
    "ink": "m-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
}
PAINT = {"FN": "ll-stroke", "TN": "ll-stroke ll-thin", "ink": "ll-stroke"}
OUTCOME_NAMES = {kind: f"{kind} {meaning}" for kind, meaning in MEANINGS.items()}
UNIT = (0, 0.25, 0.5, 0.75, 1)
PERCENT = {tick: f"{tick:.0%}" for tick in UNIT}

Ticks = Sequence[float] | Mapping[Any, str]


def shapes(points: Iterable[tuple[float, float]], kind: str) -> str:
    path = "".join(f"M{x:.1f} {y:.1f}{SHAPES[kind]}" for x, y in points)
    return f'<path class="{PAINT.get(kind, "ll-fill")} ll-{kind}" d="{path}"/>'


def svg(width: float, height: float, alt: str, *parts: str) -> str:
    return (
        f'<svg class="ll-chart" viewBox="0 0 {width} {height}" role="img" '
        f'aria-label="{escape(alt)}">{"".join(parts)}</svg>'
    )


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'


def legend(names: Mapping[str, str], lines: bool = False) -> str:
    def sample(kind: str) -> str:
        line = f'<path class="ll-stroke ll-{kind}" d="M0 6h22"/>'
        return line if lines and kind != "ink" else shapes([(11, 6)], kind)

    entries = (
        f'<span><svg viewBox="0 0 22 12" aria-hidden="true">{sample(k)}</svg>{escape(name)}</span>'
        for k, name in names.items()
    )
    return f'<div class="ll-legend">{"".join(entries)}</div>'


def crowd(counts: Mapping[str, int], columns: int, rows: int) -> str:
    """One shape a ticket, in reading order."""
    parts, start, step = [], 0, 10
    for kind, n in counts.items():
        places = range(start, start + n)
        parts.append(
            shapes(((5 + i % columns * step, 5 + i // columns * step) for i in places), kind)
        )
        start += n
    alt = ", ".join(f"{n} {kind}" for kind, n in counts.items())
    return svg(columns * step, rows * step, f"One shape a ticket: {alt}", *parts)


class Chart:
    """Axes that run from the first tick to the last. A tick may be given its own label."""

    def __init__(
        self, x_name: str, y_name: str, x: Ticks = UNIT, y: Ticks = UNIT, left: int = 46
    ) -> None:
        self.x_range, self.y_range = (min(x), max(x)), (min(y), max(y))
        self.left, self.right, self.top, self.bottom = left, 312, 24, 178
        rules = "".join(
            f"M{left} {self.y(tick):.1f}H{self.right}" for tick, name in _labelled(y) if name
        )
        self.parts = [
            f'<path class="ll-axis" opacity=".5" d="{rules}"/>',
            *(text(self.x(tick), 196, name) for tick, name in _labelled(x)),
            *(text(left - 8, self.y(tick) + 4, name, "end") for tick, name in _labelled(y)),
            text((left + self.right) / 2, 214, x_name),
            text(0, 12, y_name, "start"),
        ]

    def x(self, value: Any) -> Any:
        return np.interp(value, self.x_range, (self.left, self.right))

    def y(self, value: Any) -> Any:
        return np.interp(value, self.y_range, (self.bottom, self.top))

    def _points(self, xs: Any, ys: Any) -> list[tuple[float, float]]:
        xs, ys = np.broadcast_arrays(np.atleast_1d(xs), ys)
        defined = ~np.isnan(xs + ys)
        return list(zip(self.x(xs[defined]).tolist(), self.y(ys[defined]).tolist(), strict=True))

    def curve(self, xs: Any, ys: Any, kind: str, thin: bool = False) -> None:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in self._points(xs, ys))
        look = f"ll-stroke ll-{kind}{' ll-thin' * thin}"
        self.parts.append(f'<polyline class="{look}" points="{points}"/>')

    def spans(self, xs: Any, low: Any, high: Any, kind: str) -> None:
        ends = zip(self._points(xs, low), self._points(xs, high), strict=True)
        path = "".join(f"M{x:.1f} {a:.1f}V{b:.1f}" for (x, a), (_, b) in ends)
        self.parts.append(f'<path class="ll-stroke ll-{kind}" d="{path}"/>')

    def upright(self, x: float) -> None:
        self.curve(x, self.y_range, "ink", thin=True)

    def dots(self, xs: Any, ys: Any, kind: str = "ink") -> None:
        self.parts.append(shapes(self._points(xs, ys), kind))

    def label(self, x: float, y: float, words: str, anchor: str = "middle") -> None:
        self.parts.append(text(self.x(x), self.y(y) + 4, words, anchor))

    def svg(self, alt: str) -> str:
        return svg(340, 220, alt, *self.parts)


def _labelled(ticks: Ticks) -> Iterable[tuple[float, str]]:
    return ticks.items() if isinstance(ticks, Mapping) else ((t, f"{t:g}") for t in ticks)
