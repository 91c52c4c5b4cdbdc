"""Lesson 05's views."""

import numpy as np

from ... import datasets
from ...datasets.support import shared_tickets
from ...metrics import formulas
from ...metrics.formulas import Array
from ...ui import touch
from ...ui.chart import Chart, legend
from ...ui.controls import Slider, TextField
from ...ui.marks import Picture, bar, formula, panel
from ...ui.outcomes import Outcomes, counts_along, score_formula
from ...ui.view import view
from . import WORDS
from .scores import tagging_scores
from .sets import MOST_TAGS, overlapping_sets, sliding_sets

VIEWS = WORDS["views"]
CUT = Slider(0, 1, 0.01)


def _tags_in(typed: str) -> set[str]:
    return {tag.strip() for tag in typed.split(",")} - {""}


@view(
    VIEWS,
    true=TextField(),
    pred=TextField(),
    presets={
        "delete_f": {"pred": "b, k"},
        "add_a": {"pred": "a, f, b, k"},
        "same": {"pred": "c, b, a"},
        "both_empty": {"true": "", "pred": ""},
    },
)
def two_sets(true: str = "a, b, c", pred: str = "f, b, k") -> Picture:
    """The overlap of two sets of tags, each written with commas."""
    words, true_tags, pred_tags = VIEWS["two_sets"], _tags_in(true), _tags_in(pred)
    shared, union = len(true_tags & pred_tags), len(true_tags | pred_tags)
    counts = Outcomes(shared, len(true_tags) - shared, len(pred_tags) - shared)
    jaccard = counts.score("jaccard")
    return Picture(
        words("says" if union else "empty", shared=shared, union=union, jaccard=jaccard),
        [panel(words("title"), overlapping_sets(true_tags, pred_tags, words))],
        [score_formula("jaccard", counts)],
        facts={"jaccard": jaccard},
    )


@view(
    VIEWS,
    tp=Slider(0, MOST_TAGS),
    fn=Slider(0, MOST_TAGS),
    fp=Slider(0, MOST_TAGS),
    presets={
        "ten_each": {"tp": 6, "fn": 4, "fp": 4},
        "no_mistakes": {"tp": 5, "fn": 0, "fp": 0},
        "nothing_shared": {"tp": 0},
    },
    showcase={"tp": 6, "fn": 4, "fp": 4},
)
def jaccard_against_f1(tp: int = 1, fn: int = 2, fp: int = 2) -> Picture:
    """Jaccard and F1 for one pair of sets, on the curve that joins the two scores."""
    words, counts = VIEWS["jaccard_against_f1"], Outcomes(tp, fn, fp)
    f1, jaccard = counts.score("f1"), counts.score("jaccard")

    chart = Chart(words("x_axis"), words("y_axis"), tall=0.9)
    # The curve reaches only as far as these sets, so as not to give the prediction away.
    f1s = np.linspace(0, f1, 25)
    chart.curve(f1s, f1s / (2 - f1s), "main")
    chart.curve([0, 1], [0, 1], "muted")
    chart.dots(f1, jaccard, "main")
    key = legend({"main": words("curve"), "muted": words("equal")}, lines=True)
    return Picture(
        words("says" if any(counts) else "empty", f1=f1, jaccard=jaccard, gap=f1 - jaccard),
        [
            panel(words("sets_title"), sliding_sets(counts, words)),
            panel(words("chart_title"), key, chart.html(words("alt"))),
        ],
        [score_formula("jaccard", counts), score_formula("f1", counts)],
        facts={"f1": f1, "jaccard": jaccard},
    )


def _mistakes_tip(true: Array, pred: Array) -> str:
    """A `touch` with the first few tickets on which one tag is wrong."""
    words, texts = VIEWS["tag_thresholds"], shared_tickets().text
    wrong = np.flatnonzero(true != pred)
    return touch.examples(words("missed" if true[i] else "added", text=texts[i]) for i in wrong)


@view(
    VIEWS,
    cancel=CUT,
    damaged=CUT,
    praise=CUT,
    refund=CUT,
    repeat=CUT,
    urgent=CUT,
    presets={
        "generous": dict.fromkeys(datasets.TAGS, 0.3),
        "strict": dict.fromkeys(datasets.TAGS, 0.7),
        "nothing": dict.fromkeys(datasets.TAGS, 1.0),
    },
)
def tag_thresholds(
    cancel: float = 0.5,
    damaged: float = 0.5,
    praise: float = 0.5,
    refund: float = 0.5,
    repeat: float = 0.5,
    urgent: float = 0.5,
) -> Picture:
    """A real model's tags, each from a threshold of its own, scored in every way."""
    words, true = VIEWS["tag_thresholds"], shared_tickets().tag_matrix
    pred = shared_tickets().tag_scores >= np.round(
        [cancel, damaged, praise, refund, repeat, urgent], 10
    )
    by_tag, scores = formulas.jaccard(counts_along(true, pred, axis=0)), tagging_scores(true, pred)

    tag_bars = [
        bar(tag, by_tag[column], "muted", touch=_mistakes_tip(true[:, column], pred[:, column]))
        for column, tag in enumerate(datasets.TAGS)
    ]
    score_bars = [
        bar(words["scores"](name), scores[name], "rival" if name == "hamming_loss" else "main")
        for name in words["scores"]
    ]
    counts, (tickets, labels) = Outcomes.of(true, pred), true.shape
    worked = [
        formula(words["micro_formula"], scores["micro_jaccard"], ems=19, **counts.by_kind()),
        score_formula("hamming_loss", counts, N=tickets, L=labels),
    ]
    return Picture(
        words("says", tag=datasets.TAGS[by_tag.argmin()], weakest=by_tag.min(), **scores),
        [panel(words("tags_title"), *tag_bars), panel(words("scores_title"), *score_bars)],
        worked,
        facts=scores,
    )
