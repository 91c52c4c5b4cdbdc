"""Widgets that take their whole look from style.css.

ipywidgets gives each widget two more, a Layout and a Style. Sending and building those would be
much of the wait for a card, so these do without.
"""

import ipywidgets
import traitlets


class Plain(traitlets.HasTraits):
    layout = traitlets.Any()  # None, and never sent
    style = traitlets.Any()


class Box(Plain, ipywidgets.Box):  # type: ignore[misc]
    pass


class VBox(Plain, ipywidgets.VBox):  # type: ignore[misc]
    pass


class HTML(Plain, ipywidgets.HTML):  # type: ignore[misc]
    pass


class Button(Plain, ipywidgets.Button):  # type: ignore[misc]
    pass


class ToggleButton(Plain, ipywidgets.ToggleButton):  # type: ignore[misc]
    pass


class FloatText(Plain, ipywidgets.FloatText):  # type: ignore[misc]
    pass
