"""The kinds of control that a view can have. Each builds a widget with a `value`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import traitlets


@dataclass(frozen=True)
class Slider:
    label: str
    low: float
    high: float
    start: float
    step: float = 1

    def extremes(self) -> list[Any]:
        return [self.low, self.high]

    def check(self, value: Any) -> None:
        if not self.low <= value <= self.high:
            raise ValueError(f"“{self.label}” runs from {self.low} to {self.high}, not {value}.")

    def widget(self, value: Any) -> Any:
        whole = all(isinstance(n, int) for n in (self.low, self.high, self.step))
        decimals = len(f"{self.step:f}".rstrip("0").partition(".")[2])
        return (widgets.IntSlider if whole else widgets.FloatSlider)(
            value,
            min=self.low,
            max=self.high,
            step=self.step,
            description=self.label,
            readout_format=f".{decimals}f",
        )


@dataclass(frozen=True)
class Choice:
    label: str
    options: Sequence[Any]
    start: Any

    def extremes(self) -> list[Any]:
        return list(self.options)

    def check(self, value: Any) -> None:
        if value not in self.options:
            raise ValueError(f"“{self.label}” is one of {list(self.options)}, not {value!r}.")

    def widget(self, value: Any) -> Any:
        # Not a drop-down menu: JupyterLab takes the arrow keys from one to move between cells.
        return widgets.ToggleButtons(options=self.options, value=value, description=self.label)


@dataclass(frozen=True)
class Words:
    label: str
    start: str
    LONGEST = 300

    def extremes(self) -> list[Any]:
        return ["", self.start]

    def check(self, value: Any) -> None:
        if len(value) > self.LONGEST:
            raise ValueError(f"“{self.label}” takes up to {self.LONGEST} characters.")

    def widget(self, value: Any) -> Any:
        return widgets.Text(value, description=self.label)


@dataclass(frozen=True)
class Cells:
    """A row of cells to click. Its value is the names of those that are on, as one string."""

    label: str
    names: str
    start: str

    def extremes(self) -> list[Any]:
        return ["", self.names]

    def check(self, value: Any) -> None:
        if not set(value) <= set(self.names):
            raise ValueError(f"“{self.label}” takes letters from {self.names}, not {value!r}.")

    def widget(self, value: Any) -> Any:
        cells = [
            widgets.ToggleButton(description=n, tooltip=f"{self.label}: {n}") for n in self.names
        ]
        return _Row(
            self.label,
            cells,
            value,
            split=lambda on: [name in on for name in self.names],
            join=lambda ons: "".join(n for n, on in zip(self.names, ons, strict=True) if on),
        )


@dataclass(frozen=True)
class Numbers:
    """A row of counts to type. Its value is a tuple."""

    label: str
    start: tuple[int, ...]
    HIGH = 999

    def extremes(self) -> list[Any]:
        return [(n,) * len(self.start) for n in (0, self.HIGH)]

    def check(self, value: Any) -> None:
        if len(value) != len(self.start) or not all(0 <= n <= self.HIGH for n in value):
            raise ValueError(f"“{self.label}” takes {len(self.start)} counts, 0 to {self.HIGH}.")

    def widget(self, value: Any) -> Any:
        cells = [
            widgets.BoundedIntText(
                max=self.HIGH, continuous_update=True, tooltip=f"{self.label}, column {i + 1}"
            )
            for i in range(len(self.start))
        ]
        return _Row(self.label, cells, value, split=list, join=tuple)


Control = Slider | Choice | Words | Cells | Numbers


class _Row(widgets.HBox):  # type: ignore[misc]
    """Several small widgets that act as one control."""

    value = traitlets.Any()

    def __init__(self, label: str, cells: list[Any], value: Any, split: Any, join: Any) -> None:
        super().__init__([widgets.Label(label), *cells], _dom_classes=["ll-row"])
        self._spreading = False

        def spread(change: Any) -> None:
            self._spreading = True
            for cell, part in zip(cells, split(change.new), strict=True):
                cell.value = part
            self._spreading = False

        def gather(_: Any) -> None:
            if not self._spreading:
                self.value = join([cell.value for cell in cells])

        self.observe(spread, "value")
        self.value = value
        for cell in cells:
            cell.observe(gather, "value")
