"""The course's colours and number formats, for live views and matplotlib alike."""

from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython

# From Okabe and Ito's palette for colour-blind readers. Each also has a shape and a name.
COLOURS = {"TP": "#2b8fd0", "FN": "#d55e00", "FP": "#e6b000", "TN": "#8d939c"}
# For everything that is not an outcome. Each also has its own dashes.
SERIES = ("#009e73", "#a06cd5", "#8d939c")

STYLE: dict[str, Any] = {
    "figure.figsize": (6.4, 3.4),
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": f"cycler(color={list(SERIES)}, linestyle=['-', '--', ':'])",
    "lines.linewidth": 2.2,
    "legend.frameon": False,
}

_VARIABLES = COLOURS | {f"S{i}": colour for i, colour in enumerate(SERIES)}
CSS = "".join(f".ll-{name}{{--c:{colour}}}" for name, colour in _VARIABLES.items())
CSS += Path(__file__).with_name("style.css").read_text(encoding="utf-8")


def use_course_style() -> None:
    """Give matplotlib the course's look, and show numbers to four digits. No value is changed."""
    import matplotlib.pyplot as plt

    plt.style.use(STYLE)
    np.set_printoptions(precision=4, legacy="1.25")  # 85 rather than np.int64(85)
    if shell := get_ipython():
        shell.run_line_magic("precision", "%.4g")


def number(value: float) -> str:
    return "undefined" if value != value else f"{value:.4g}"


def percent(value: float) -> str:
    return "undefined" if value != value else f"{value:.1%}"


def count(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"
