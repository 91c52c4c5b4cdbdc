"""Sliders on a learner's own function, and matplotlib figures with a text alternative."""

import base64
import inspect
import io
from collections.abc import Callable
from html import escape
from typing import Any

from IPython.display import display

from .binder import LiveView, View
from .controls import Choice, Control, Slider
from .marks import Picture
from .style import number


def live(function: Callable[..., Any], /, **ranges: Any) -> LiveView:
    """Put controls on a function that returns text, a number or a matplotlib figure.

    A tuple, (low, high) or (low, high, step), makes a slider. A list makes a row of buttons.
    Each starts at the argument's default, if it has one.
    """
    parameters = inspect.signature(function).parameters
    defaults = {n: p.default for n, p in parameters.items() if p.default is not p.empty}
    controls = {name: _control(name, given, defaults.get(name)) for name, given in ranges.items()}

    def draw(**values: Any) -> Picture:
        result = function(**values)
        if result is None or result is ...:
            return Picture("Your function returned nothing. End it with `return` and what to show.")
        if hasattr(result, "savefig"):
            alt = f"Your figure at {values}"
            return Picture(alt, [_image(result, alt)])
        return Picture(number(result) if isinstance(result, float) else str(result))

    own = View(draw, "", controls, {}, {})
    return LiveView(own, own.settings())


def show_figure(description: str) -> None:
    """Like `plt.show()`, with a description for readers who cannot see the figure."""
    import matplotlib.pyplot as plt

    display({"text/plain": description, "text/html": _image(plt.gcf(), description)}, raw=True)


def _control(name: str, given: Any, start: Any) -> Control:
    if isinstance(given, list) and given:
        return Choice(name, given, given[0] if start is None else start)
    if not isinstance(given, tuple) or len(given) not in (2, 3) or not given[0] < given[1]:
        raise ValueError(f"Write {name}=(low, high) for a slider, or {name}=[...] for buttons.")
    low, high = given[:2]
    whole = isinstance(low, int) and isinstance(high, int)
    step = given[2] if len(given) == 3 else 1 if whole else (high - low) / 100
    middle = low + round((high - low) / 2 / step) * step
    middle = int(middle) if whole and isinstance(step, int) else round(middle, 10)
    return Slider(name, low, high, middle if start is None else start, step)


def _image(figure: Any, alt: str) -> str:
    import matplotlib.pyplot as plt

    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=100, facecolor="white")
    plt.close(figure)
    data = base64.b64encode(png.getvalue()).decode()
    return f'<img src="data:image/png;base64,{data}" alt="{escape(alt)}" style="max-width:100%">'
