"""Lesson 09's views."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ...language import cache_per_language
from ...ui import touch
from ...ui.chart import Chart, legend
from ...ui.controls import Choice
from ...ui.marks import Picture, bar, panel
from ...ui.view import view
from . import WORDS
from .needs import NEEDS, measures

if TYPE_CHECKING:
    from .upload_card import Upload

VIEWS = WORDS["views"]
# How a ticket counts towards a score -> its look. Tickets are drawn in this order.
KIND_OF = {"for": "main", "against": "rival", "ignored": "muted"}
ROWS, COLUMNS = 12, 20


@cache_per_language
def _tickets_panel(score: str) -> str:
    """A shape for each ticket, in rows, by what it does to the score."""
    words, counted = VIEWS["metric_chooser"], measures()[score].tickets
    chart = Chart("", "", {-0.5: "", COLUMNS - 1: ""}, {1 - ROWS: "", 0: ""}, tall=1.2)
    key, start = {}, 0
    for effect, kind in KIND_OF.items():
        texts = counted[effect]
        rows, columns = np.divmod(start + np.arange(len(texts)), COLUMNS)
        chart.dots(columns, -rows, kind, map(touch.tip, texts))
        key[kind] = words["effects"](effect, count=len(texts))
        start += len(texts)
    return panel(words("tickets_title"), legend(key), chart.html(words("alt")), grow=3)


@view(
    VIEWS,
    need=Choice(tuple(NEEDS)),
    presets={"safety_team": {"need": "Every team served"}},
)
def metric_chooser(need: str = "Miss no complaint") -> Picture:
    """Seven scores of one model, with the one that measures `need` picked out."""
    words, chosen = VIEWS["metric_chooser"], NEEDS[need]
    scores = {score: measure.value for score, measure in measures().items()}
    bars = [
        bar(
            words["scores"](score),
            scores[score],
            "ink" if score == chosen else "muted",
            touch=touch.click(need=its_need),
        )
        for its_need, score in sorted(NEEDS.items(), key=lambda pair: -scores[pair[1]])
    ]
    return Picture(
        words["says"](chosen, score=scores[chosen]),
        [panel(words("scores_title"), *bars), _tickets_panel(chosen)],
        facts={"chosen": chosen, "scores": scores},
    )


def upload(**options: Any) -> "Upload":
    """Report on a file, or compare two. Takes the arguments of `read_results`, and `choices`."""
    from .upload_card import Upload

    return Upload(options)
