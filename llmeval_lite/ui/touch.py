"""What a mark does under the pointer. Each function gives attributes for a mark's `touch`.

A mark only names the controls that it moves. pointer.js does the rest, so a view stays a pure
function, and everything that a pointer can set, a slider or a key can set too.
"""

import json
from collections.abc import Iterable
from html import escape
from itertools import islice
from typing import Any

from ..glosses import quote_tickets, ticket_glosses

LONGEST_TIP = 400
EXAMPLES, LONGEST_EXAMPLE = 3, 105
GLOSSED_EXAMPLES = 2  # any more, and the tip would not fit on the card


def tip(text: str) -> str:
    """Pointing at the mark shows `text`. In a translated lesson, a ticket in it gains its gloss."""
    return _tip(quote_tickets(shortened(text, LONGEST_TIP)))


def examples(texts: Iterable[str], heading: str = "") -> str:
    """Pointing at the mark shows the first few of the `texts` behind it, if there are any."""
    shown = list(islice(texts, EXAMPLES))
    if any(map(ticket_glosses, shown)):
        shown = shown[:GLOSSED_EXAMPLES]
    lines = [f"• {shortened(text, LONGEST_EXAMPLE)}{ticket_glosses(text)}" for text in shown]
    return _tip("\n".join([shortened(heading, LONGEST_TIP), *lines]).strip()) if lines else ""


def _tip(text: str) -> str:
    return f' data-tip="{escape(text)}"'


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "…"


def click(**settings: Any) -> str:
    """Clicking the mark gives these controls these values."""
    return f' data-click="{escape(json.dumps(settings))}"'


def drag(rule: dict[str, Any]) -> str:
    """Dragging the mark follows `rule`. Views use `Chart.drag` and `Chart.carry` to make one."""
    return f' data-drag="{escape(json.dumps(rule))}"'
