"""The widget that holds a view's picture."""

import re
from html import unescape

import traitlets

from . import plain

TIP = re.compile(r' data-tip="([^"]*)"')


class Screen(plain.HTML):
    """Tips can be most of a picture's bytes, and a move seldom changes them. So they travel apart.

    Each mark keeps a bare `data-tip`. The nth such mark has the tip `tips[places[n]]`.
    """

    tips = traitlets.Any(()).tag(sync=True)  # sent again only when a picture needs another
    places = traitlets.Any(()).tag(sync=True)

    def __init__(self) -> None:
        super().__init__(_dom_classes=["ll-screen"])
        self._shown: list[str] = []
        self._place_of: dict[str, int] = {}

    def show(self, html: str) -> None:
        pieces = TIP.split(html)  # markup, a tip, markup, a tip, and so on
        markup, tips = pieces[::2], pieces[1::2]
        with self.hold_sync():  # one message, so that no picture has another's tips
            if tips != self._shown:
                self._show_tips(tips)
            self.value = " data-tip".join(markup)

    def _show_tips(self, tips: list[str]) -> None:
        self._shown = tips
        if any(tip not in self._place_of for tip in tips):
            self._place_of = {tip: place for place, tip in enumerate(dict.fromkeys(tips))}
            self.tips = [unescape(tip) for tip in self._place_of]
        self.places = [self._place_of[tip] for tip in tips]
