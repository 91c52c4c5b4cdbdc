"""Lesson 06 on a learner's own file: the grid of runs, and accuracy with its interval."""

from ...results.wording import WORDS as REPORT_WORDS
from ...ui.view import View
from ..mine import Mine
from . import WORDS
from .own import own_runs_grid

SAY = WORDS["my_results"]


def scores_and_view(mine: Mine) -> tuple[str, View]:
    if len(mine.results.runs) < 2:
        raise ValueError(SAY("needs_runs"))
    view, figures = own_runs_grid(mine.results, mine.choices, mine.parse), mine.figures
    low, high = figures["intervals"]["accuracy"]
    scores = SAY(
        "scores",
        runs=figures["runs"],
        agreement=figures["tar_answer"],
        accuracy=figures["accuracy"],
        low=low,
        high=high,
    )
    if caution := figures["interval_cautions"].get("accuracy"):
        scores += " " + REPORT_WORDS("untrusted", caution=REPORT_WORDS["intervals"](caution))
    return scores, view
