"""What a mark does under the pointer. Each function gives attributes for a mark's `touch`.

A mark only names the controls that it moves. pointer.js does the rest, so a view stays a pure
function, and everything that a pointer can set, a slider or a key can set too.
"""

import json
import unicodedata
from collections.abc import Iterable
from html import escape
from itertools import islice
from typing import Any

from ..glosses import quote_tickets, ticket_glosses

LONGEST_TIP = 400  # characters, and not a width: a tip wraps, and must have room for a gloss
EXAMPLES, LONGEST_EXAMPLE = 3, 105
GLOSSED_EXAMPLES = 2  # any more, and the tip would not fit on the card


def tip(text: str) -> str:
    """Pointing at the mark shows `text`. In a translated lesson, a ticket in it gains its gloss."""
    if text[LONGEST_TIP:]:
        text = text[:LONGEST_TIP] + "…"
    return _tip(quote_tickets(text))


def examples(texts: Iterable[str], heading: str = "") -> str:
    """Pointing at the mark shows the first few of the `texts` behind it, if there are any."""
    shown = [(text, ticket_glosses(text)) for text in islice(texts, EXAMPLES)]
    if any(gloss for _, gloss in shown):
        shown = shown[:GLOSSED_EXAMPLES]
    lines = [f"• {shortened(text, LONGEST_EXAMPLE)}{gloss}" for text, gloss in shown]
    return _tip("\n".join([shortened(heading, LONGEST_TIP), *lines]).strip()) if lines else ""


def _tip(text: str) -> str:
    return f' data-tip="{escape(text)}"'


def shortened(text: str, most: int) -> str:
    """Cut to the width of `most` Latin letters. A Hangul syllable, like an emoji, takes two."""
    if text.isascii():
        return text[:most] + "…" if text[most:] else text
    composed, width = unicodedata.normalize("NFC", text), 0
    for place, character in enumerate(composed):
        width += 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
        if width > most:
            return composed[:place] + "…"
    return composed


def click(**settings: Any) -> str:
    """Clicking the mark gives these controls these values."""
    return f' data-click="{escape(json.dumps(settings))}"'


def drag(rule: dict[str, Any]) -> str:
    """Dragging the mark follows `rule`. Views use `Chart.drag` and `Chart.carry` to make one."""
    return f' data-drag="{escape(json.dumps(rule))}"'
