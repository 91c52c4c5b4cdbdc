"""The views of a real judge's verdicts."""

from functools import cache

import numpy as np

from ... import datasets
from ...language import cache_per_language
from ...metrics.formulas import Array
from ...ui import touch
from ...ui.controls import Choice, Slider
from ...ui.marks import Picture, bar, panel, text_box
from ...ui.outcomes import KINDS, Outcomes, outcome_masks
from ...ui.tables import cell, grid
from ...ui.view import view
from . import WORDS
from .agreement import verdict_matrix

VIEWS = WORDS["views"]
PICK_KINDS = {"right": "main", "wrong": "rival", "flipped": "muted"}

free_text, judged_pairs = cache(datasets.free_text), cache(datasets.judged_pairs)


def _rows_of(cells: list[str], length: int) -> list[list[str]]:
    return [cells[start : start + length] for start in range(0, len(cells), length)]


def _passed_by(grader: str) -> Array:
    data = free_text()
    pairs = list(zip(data.answer, data.reference, strict=True))
    if grader == "exact":
        return np.array([answer == reference for answer, reference in pairs])
    if grader == "contains":
        return np.array([reference.lower() in answer.lower() for answer, reference in pairs])
    return data.verdict


@view(
    VIEWS,
    grader=Choice(("exact", "contains", "judge")),
    answer=Slider(1, 80),
    presets={"fooled": {"grader": "judge", "answer": 13}},
    showcase={"grader": "judge", "answer": 13},
)
def three_graders(grader: str = "exact", answer: int = 2) -> Picture:
    """Real free-text answers, graded by exact match, by a simple rule or by a real judge."""
    words, data, passed = VIEWS["three_graders"], free_text(), _passed_by(grader)
    masks, counts = outcome_masks(data.truth, passed), Outcomes.of(data.truth, passed)
    kinds = [next(kind for kind in KINDS if masks[kind][i]) for i in range(len(passed))]
    at = answer - 1

    def quoted(i: int, *parts: str) -> dict[str, str]:
        return {part: datasets.quote(getattr(data, part)[i]) for part in parts}

    def square(i: int) -> str:
        tip = touch.tip(words("tip", **quoted(i, "reference", "answer")))
        mark = words("passed" if passed[i] else "failed")
        kind = f"{kinds[i]} ll-lit" if i == at else kinds[i]
        return cell(mark, kind, touch=tip + touch.click(answer=i + 1))

    squares = grid(_rows_of([square(i) for i in range(len(passed))], 20))
    title = words("reading_title", number=answer)
    parts = quoted(at, "question", "reference", "answer")
    outcome = WORDS["verdicts"](kinds[at]), kinds[at]
    return Picture(
        words(
            "says",
            failed_good=counts.fn,
            good=counts.tp + counts.fn,
            passed_bad=counts.fp,
            bad=counts.fp + counts.tn,
            judged=passed.mean(),
            true=data.truth.mean(),
        ),
        [
            panel(words("title"), squares, wide=True),
            panel(title, text_box(title, 7, outcome, words("reading", **parts)), grow=8),
            panel(words("matrix_title"), verdict_matrix(counts)),
        ],
        facts={"counts": counts},
    )


@cache_per_language
def _pair_square(i: int, pick: str) -> str:
    words, pairs = VIEWS["swap_order"], judged_pairs()
    teams = {"right": pairs.right[i], "wrong": pairs.wrong[i]}
    said = {"said_first": pairs.reply[i][0], "said_second": pairs.reply[i][1]}
    tip = touch.tip(words("tip", text=pairs.text[i], **teams, **said))
    return cell(words(pick), PICK_KINDS[pick], touch=tip)


@view(
    VIEWS,
    order=Choice(("first", "second", "both")),
    presets={"swap": {"order": "second"}},
    showcase={"order": "both"},
)
def swap_order(order: str = "first") -> Picture:
    """A real judge choosing between a right and a wrong answer, in either order."""
    words, pairs = VIEWS["swap_order"], judged_pairs()
    asked = pairs.picked_right[:, {"first": [0], "second": [1], "both": [0, 1]}[order]]
    picks = np.select([asked.all(axis=1), asked.any(axis=1)], ["right", "flipped"], "wrong")
    counts = {pick: int(np.sum(picks == pick)) for pick in PICK_KINDS}

    def share(pick: str) -> str:
        shown = words("share", count=counts[pick], pairs=len(picks))
        return bar(words["bars"](pick), counts[pick] / len(picks), PICK_KINDS[pick], shown)

    squares = grid(_rows_of([_pair_square(i, pick) for i, pick in enumerate(picks.tolist())], 20))
    return Picture(
        words["says"](order, pairs=len(picks), share=counts["right"] / len(picks), **counts),
        [
            panel(words("title"), squares, wide=True),
            panel(words("bars_title"), *map(share, PICK_KINDS)),
        ],
        facts=counts,
    )
