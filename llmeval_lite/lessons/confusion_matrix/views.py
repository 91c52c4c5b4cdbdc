"""Lesson 01's views."""

import math

import numpy as np

from ... import datasets
from ...language import cache_per_language
from ...ui import touch
from ...ui.chart import Chart, crowd, legend
from ...ui.controls import Choice, Slider
from ...ui.marks import Picture, panel
from ...ui.outcomes import KINDS, Outcomes, outcome_legend, outcome_matrix, score_formula
from ...ui.view import view
from . import WORDS
from .scores import BASICS, ScoredItems, own_threshold, threshold_picture, tips_for

VIEWS = WORDS["views"]
# For each score, the cells on top of its fraction, and those underneath.
CELLS_OF = {
    "accuracy": (("TP", "TN"), KINDS),
    "precision": (("TP",), ("TP", "FP")),
    "recall": (("TP",), ("TP", "FN")),
}


@view(
    VIEWS,
    tp=Slider(0, 100),
    fn=Slider(0, 100),
    fp=Slider(0, 100),
    tn=Slider(0, 100),
    lit=Choice(("Accuracy", "Precision", "Recall")),
    presets={
        "always_urgent": {"tp": 90, "fn": 0, "fp": 10, "tn": 0},
        "never_urgent": {"tp": 0, "fn": 90, "fp": 0, "tn": 10},
        "perfect": {"tp": 90, "fn": 0, "fp": 0, "tn": 10},
    },
)
def four_counts(
    tp: int = 85, fn: int = 5, fp: int = 3, tn: int = 7, lit: str = "Precision"
) -> Picture:
    """Four counts as a matrix, with the cells of the score named `lit` outlined."""
    words, counts, name = VIEWS["four_counts"], Outcomes(tp, fn, fp, tn), lit.lower()
    by_kind = counts.by_kind()
    top, bottom = (sum(by_kind[kind] for kind in kinds) for kinds in CELLS_OF[name])
    says = words(name, top=top, count=bottom, score=counts.score(name))

    add_one = {kind: touch.click(**{kind.lower(): count + 1}) for kind, count in by_kind.items()}
    matrix = outcome_matrix(counts, words.each("classes"), CELLS_OF[name][1], add_one)
    rows = max(6, math.ceil(math.sqrt(sum(counts) / 3)))
    tickets = crowd(by_kind, 3 * rows, rows, words("crowd_alt", **by_kind))
    return Picture(
        says if bottom else words["undefined"](name),
        [
            panel(words("matrix_title"), matrix),
            panel(words("crowd_title"), outcome_legend(), tickets),
        ],
        [score_formula(score, counts) for score in BASICS],
        facts={score: counts.score(score) for score in BASICS},
    )


@view(
    VIEWS,
    share=Slider(0, 50),
    skill=Slider(50, 100, 10),
    presets={"half": {"share": 50}, "rare": {"share": 2}},
    showcase={"share": 2},
)
def rare_complaints(share: int = 40, skill: int = 90) -> Picture:
    """A working model against one that flags nothing, as complaints get rarer."""
    words = VIEWS["rare_complaints"]
    complaints, others = 10 * share, 1000 - 10 * share
    tp, tn = complaints * skill // 100, others * skill // 100
    counts = Outcomes(tp, complaints - tp, others - tn, tn)
    working, lazy = counts.score("accuracy"), others / 1000
    verdict = "ties" if lazy == working else "wins" if lazy > working else "loses"

    chart = Chart(words("x_axis"), words("y_axis"), range(0, 51, 10), (0.5, 0.75, 1), tall=0.85)
    # The lines reach only as far as the slider, so as not to give the prediction away.
    chart.curve([share, 50], working, "main")
    chart.curve([share, 50], [lazy, 0.5], "rival")
    chart.upright(share)
    chart.dots(share, working, "main")
    chart.dots(share, lazy, "rival")
    chart.drag(at=(share, 0.54), x="share")
    key = legend({"main": words("working"), "rival": words("lazy")}, lines=True)
    return Picture(
        words(verdict, lazy=lazy, working=working, complaints=complaints, found=tp),
        [
            panel(words("chart_title"), key, chart.html(words("alt")), grow=3),
            panel(words("matrix_title"), outcome_matrix(counts, words.each("classes"))),
        ],
        [score_formula(name, counts) for name in BASICS],
        facts={"lazy_model": verdict, "precision": counts.score("precision")},
    )


@cache_per_language
def _scored_tickets() -> ScoredItems:
    words, tickets = VIEWS["threshold"], datasets.tickets()
    return ScoredItems(
        words("chart_title"),
        actual=tickets.complaint,
        scores=tickets.complaint_score,
        drawn=np.arange(len(tickets.text)),
        tips=tips_for(words, tickets.complaint_score, tickets.text),
    )


@view(
    VIEWS,
    cut=Slider(0, 1, 0.01),
    presets={"everything": {"cut": 0.0}, "own_answer": {"cut": 0.5}},
    own=own_threshold,
)
def threshold(cut: float = 0.5) -> Picture:
    """A real model's score for each ticket, flagged from `cut` up.

    For your own scores: `views.threshold(read_results(path, prediction="score"), positive="spam")`.
    """
    return threshold_picture(_scored_tickets(), VIEWS["threshold"], cut)
