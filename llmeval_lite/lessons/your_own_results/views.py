"""Lesson 09's views."""

from typing import TYPE_CHECKING, Any

from ...language import cache_per_language
from ...ui import touch
from ...ui.chart import crowd, legend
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
    counts = {kind: len(counted[effect]) for effect, kind in KIND_OF.items()}
    key = {kind: words["effects"](effect, count=counts[kind]) for effect, kind in KIND_OF.items()}
    tips = [touch.tip(text) for effect in KIND_OF for text in counted[effect]]
    shapes = crowd(counts, COLUMNS, ROWS, words("alt"), tips)
    return panel(words("tickets_title"), legend(key), shapes, grow=3)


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
