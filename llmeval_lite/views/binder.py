"""Ties controls to a picture. A view is a pure function from numbers to a Picture."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from .controls import Control
from .marks import Picture, note
from .style import CSS

Presets = Mapping[str, Mapping[str, Any]]


class Card(widgets.VBox):  # type: ignore[misc]
    """A widget with a still version, for wherever widgets cannot run."""

    def __init__(self, heading: str, *children: Any) -> None:
        head = widgets.HTML(f'<style>{CSS}</style><div class="ll-ask">{heading}</div>')
        super().__init__([head, *children], _dom_classes=["ll", "ll-card"])

    def still(self) -> tuple[str, str]:
        """As plain text, and as HTML."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        plain, html = self.still()
        return {**super()._repr_mimebundle_(**options), "text/plain": plain, "text/html": html}


@dataclass(frozen=True)
class View:
    """Call a view to show it. Keyword arguments choose where its controls start."""

    function: Callable[..., Picture]
    question: str
    controls: Mapping[str, Control]
    presets: Presets
    showcase: Mapping[str, Any]  # the settings for its still, where the start shows too little

    def settings(self, **values: Any) -> dict[str, Any]:
        for name, value in values.items():
            if name not in self.controls:
                raise TypeError(f"This view has no {name!r}. It has {', '.join(self.controls)}.")
            self.controls[name].check(value)
        return {name: control.start for name, control in self.controls.items()} | values

    def draw(self, **values: Any) -> Picture:
        return self.function(**self.settings(**values))

    def __call__(self, **values: Any) -> "LiveView":
        return LiveView(self, self.settings(**values))


def view(
    question: str,
    presets: Presets,
    showcase: Mapping[str, Any] | None = None,
    /,
    **controls: Control,
) -> Callable[[Callable[..., Picture]], View]:
    return lambda function: View(function, question, controls, presets, showcase or {})


class LiveView(Card):
    def __init__(self, view: View, start: dict[str, Any]) -> None:
        self.view, self.start, self._paused = view, start, False
        self.inputs = {name: view.controls[name].widget(value) for name, value in start.items()}
        self.screen = widgets.HTML(_dom_classes=["ll-screen"])
        self.buttons = {}
        for name, values in {**view.presets, "Reset": start}.items():
            self.buttons[name] = widgets.Button(description=name)
            self.buttons[name].on_click(partial(self._jump_to, values))
        for widget in self.inputs.values():
            widget.add_class("ll-control").observe(self.redraw, "value")
            # Sending each move back to the browser would only delay the picture.
            widget._value_metadata = widget._index_metadata = {"echo_update": False}
        side = [
            widgets.Box(list(self.inputs.values()), _dom_classes=["ll-controls"]),
            widgets.Box(list(self.buttons.values()), _dom_classes=["ll-buttons"]),
        ]
        body = [widgets.VBox(side, _dom_classes=["ll-side"]), self.screen]
        self.heading = f"<b>Try it.</b> {escape(view.question)}" if view.question else ""
        super().__init__(self.heading, widgets.Box(body, _dom_classes=["ll-body"]))
        self.redraw()

    def _drawn(self, values: Mapping[str, Any]) -> tuple[str, str]:
        try:
            picture = self.view.draw(**values)
            return picture.says, picture.html()
        except Exception as error:  # ipywidgets would hide it and leave a stale picture
            says = f"{type(error).__name__}: {error}"
            return says, note(says, "FN ll-error", "This could not be drawn.")

    def _values(self) -> dict[str, Any]:
        return {name: widget.value for name, widget in self.inputs.items()}

    def redraw(self, _: Any = None) -> None:
        if not self._paused:
            self.says, self.screen.value = self._drawn(self._values())

    def _jump_to(self, values: Mapping[str, Any], _: Any) -> None:
        self._paused = True
        for name, value in self.view.settings(**values).items():
            self.inputs[name].value = value
        self._paused = False
        self.redraw()

    def still(self) -> tuple[str, str]:
        values, (says, html) = self._values(), (self.says, self.screen.value)
        if self.view.showcase and values == self.view.settings():
            values |= self.view.showcase
            says, html = self._drawn(values)
        at = "; ".join(f"{self.view.controls[name].label} = {v}" for name, v in values.items())
        return says, (
            f'<style>{CSS}</style><div class="ll ll-card ll-still">'
            f'<div class="ll-ask">{self.heading}</div>{html}'
            f'<div class="ll-soft">A still of a live view, at: {escape(at)}</div></div>'
        )
