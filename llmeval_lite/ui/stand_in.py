"""A stand-in for matplotlib, where that cannot be had, as on the static site.

It takes every call and draws nothing. So a figure's cell runs unchanged, and computes all that
later cells need. figures.py shows a stored picture in place of the figure.
"""

import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any

MODULES = ("matplotlib", "matplotlib.pyplot")


class StandIn:
    """Whatever is asked of it, the answer is itself: `plt.gca().set(...)`."""

    def __init__(self, stored_picture: Callable[[str], str]) -> None:
        self.stored_picture = stored_picture
        self._was_called = False

    def __getattr__(self, name: str) -> "StandIn":
        if name.startswith("_"):  # Python and IPython are asking what kind of thing this is
            raise AttributeError(name)
        return self

    def __call__(self, *_: Any, **__: Any) -> "StandIn":
        self._was_called = True
        return self

    def __getitem__(self, _: Any) -> "StandIn":
        return self

    def __setitem__(self, *_: Any) -> None:
        """For `plt.rcParams[name] = value`."""

    def __iter__(self) -> Iterator["StandIn"]:
        """For `figure, axes = plt.subplots()`."""
        return iter((self, self))

    def _ipython_display_(self) -> None:
        """As a cell's last value, it shows nothing."""

    def take_drawing(self) -> bool:
        """Has anything been drawn since this was last asked?"""
        was_called, self._was_called = self._was_called, False
        return was_called


def install(stand_in: StandIn) -> None:
    modules: dict[str, Any] = sys.modules
    modules |= dict.fromkeys(MODULES, stand_in)


def installed() -> StandIn | None:
    found: object = sys.modules.get("matplotlib")
    return found if isinstance(found, StandIn) else None


def has_matplotlib() -> bool:
    """The real one. Pyodide's full distribution has it only once a cell has imported it."""
    return installed() is None and find_spec("matplotlib") is not None
