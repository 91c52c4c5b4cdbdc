"""The widget that holds a view's picture."""

import re
from html import unescape

import ipywidgets
import traitlets

TIP = re.compile(r' data-tip="([^"]*)"')


class Screen(ipywidgets.HTML):  # type: ignore[misc]
    """Tips can be most of a picture's bytes, and a move seldom changes them. So they travel apart.

    A mark keeps only its tip's place in `tips`, which is sent again only when it lacks one.
    """

    tips = traitlets.List().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(_dom_classes=["ll-screen"])
        self._places: dict[str, int] = {}

    def show(self, html: str) -> None:
        pieces = TIP.split(html)  # markup, a tip, markup, a tip, and so on
        tips = pieces[1::2]
        with self.hold_sync():  # one message, so that no picture has another's tips
            if not self._places.keys() >= set(tips):
                self._places = {tip: place for place, tip in enumerate(dict.fromkeys(tips))}
                self.tips = [unescape(tip) for tip in self._places]
            pieces[1::2] = [f' data-tip="{self._places[tip]}"' for tip in tips]
            self.value = "".join(pieces)
