"""The course's colours, for live views and matplotlib alike."""

from pathlib import Path
from typing import Any

import numpy as np

from .. import font
from .stand_in import has_matplotlib

# From Okabe and Ito's palette for colour-blind readers. Each also has a shape and a name.
COLOURS = {"TP": "#2b8fd0", "FN": "#d55e00", "FP": "#e6b000", "TN": "#8d939c"}
# For everything that is not an outcome. Each also has its own shape and dashes.
SERIES = {"main": "#009e73", "rival": "#a06cd5", "muted": "#8d939c"}
# For the edge of a note.
TONES = {"good": "#009e73", "bad": "#d55e00", "notice": "#e6b000"}

FIGURE_STYLE: dict[str, Any] = {
    "figure.figsize": (6.4, 3.4),
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": f"cycler(color={list(SERIES.values())}, linestyle=['-', '--', ':'])",
    "lines.linewidth": 2.2,
    "legend.frameon": False,
}

# A mark's `kind` is one of these keys, or "ink". It picks a class of the style sheet.
KINDS = COLOURS | SERIES | TONES
CSS = "".join(f".ll-{kind}{{--c:{colour}}}" for kind, colour in KINDS.items())
CSS += Path(__file__).with_name("style.css").read_text(encoding="utf-8")


def use_course_style() -> None:
    """Give matplotlib the course's look, and show numbers to four digits. No value is changed."""
    from IPython.core.getipython import get_ipython

    if has_matplotlib():
        import matplotlib.style  # not pyplot, which is slow to load, and not every lesson needs it

        matplotlib.style.use(FIGURE_STYLE)
        font.add_to_matplotlib()
    np.set_printoptions(precision=4, legacy="1.25")  # 85 rather than np.int64(85)
    if shell := get_ipython():
        shell.run_line_magic("precision", "%.4g")
