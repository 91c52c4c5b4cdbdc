"""Lesson 02's views."""

import numpy as np

from ...datasets.support import shared_tickets
from ...metrics import formulas
from ...ui.chart import Chart, legend
from ...ui.controls import Slider
from ...ui.marks import Picture, bar, formula, panel
from ...ui.outcomes import Outcomes, counts_along, outcome_examples, outcome_matrix, score_formula
from ...ui.view import view
from . import WORDS

VIEWS = WORDS["views"]
CONTOURS = (0.2, 0.4, 0.6, 0.8)
CUTS = np.arange(101) / 100


def _contours(precision: float, recall: float) -> str:
    """Curves of equal F1, and the line of pairs that have this pair's plain mean."""
    words = VIEWS["harmonic_mean"]
    chart = Chart(words("x_axis"), words("y_axis"))
    for f1 in CONTOURS:
        least = f1 / (2 - f1)  # the weaker score, where the other is 1
        precisions = least + (1 - least) * np.linspace(0, 1, 24) ** 2
        chart.curve(precisions, f1 * precisions / (2 * precisions - f1), "main", thin=True)
        chart.label(1, least - 0.045, words("contour", f1=f1), "end")
    total = precision + recall
    ends = np.array([max(0, total - 1), min(1, total)])
    chart.curve(ends, total - ends, "rival")
    chart.drag(at=(precision, recall), x="precision", y="recall")
    key = legend({"main": words("same_f1"), "rival": words("same_mean")}, lines=True)
    return key + chart.html(words("alt", precision=precision, recall=recall))


@view(
    VIEWS,
    precision=Slider(0, 1, 0.01),
    recall=Slider(0, 1, 0.01),
    presets={
        "both_good": {"precision": 0.9, "recall": 0.9},
        "cries_wolf": {"precision": 0.2, "recall": 0.9},
        "too_timid": {"precision": 0.9, "recall": 0.2},
        "both_poor": {"precision": 0.2, "recall": 0.2},
        "no_hits": {"precision": 0.0, "recall": 0.0},
    },
    showcase={"precision": 0.2},
)
def harmonic_mean(precision: float = 0.9, recall: float = 0.9) -> Picture:
    """F1 beside the plain mean, for any precision and recall."""
    words = VIEWS["harmonic_mean"]
    precision, recall = round(precision, 10), round(recall, 10)
    mean = (precision + recall) / 2
    if mean == 0:  # 2PR / (P + R) cannot be worked out here, but F1 from the counts can
        f1, verdict = 0.0, "no_hits"
        f1_formula = formula(words["from_counts"], f1, ems=20, TP=0, mistakes=words("mistakes"))
    else:
        f1 = 2 * precision * recall / (precision + recall)
        weaker = "weak_precision" if precision < recall else "weak_recall"
        verdict = "equal" if precision == recall else weaker
        f1_formula = formula(words["f1_formula"], f1, ems=20, P=precision, R=recall)

    bars = [
        bar(words("precision"), precision, "muted"),
        bar(words("recall"), recall, "muted"),
        bar(words("mean"), mean, "rival"),
        bar(words("f1"), f1),
    ]
    return Picture(
        words(verdict, f1=f1, mean=mean),
        [
            panel(words("chart_title"), _contours(precision, recall), grow=4),
            panel(words("bars_title"), *bars),
        ],
        [f1_formula, formula(words["mean_formula"], mean, P=precision, R=recall)],
        facts={"f1": f1, "mean": mean},
    )


@view(
    VIEWS,
    tn=Slider(0, 2000, 10),
    tp=Slider(0, 50),
    fn=Slider(0, 50),
    fp=Slider(0, 50),
    presets={"none": {"tn": 0}, "flood": {"tn": 2000}},
    showcase={"tn": 2000},
)
def true_negatives(tn: int = 20, tp: int = 8, fn: int = 12, fp: int = 2) -> Picture:
    """Accuracy and F1 as true negatives are added."""
    words, counts = VIEWS["true_negatives"], Outcomes(tp, fn, fp, tn)
    accuracy, f1 = counts.score("accuracy"), counts.score("f1")

    chart = Chart(words("x_axis"), "", range(0, 2001, 500), (0, 0.5, 1), tall=0.85)
    # The lines reach only as far as the slider, so as not to give the prediction away.
    negatives = np.linspace(0, 1, 40) ** 3 * tn
    chart.curve(negatives, formulas.ratio(tp + negatives, tp + fn + fp + negatives), "rival")
    chart.curve([0, tn], f1, "main")
    chart.upright(tn)
    chart.dots(tn, accuracy, "rival")
    chart.dots(tn, f1, "main")
    chart.drag(at=(tn, 0.1), x="tn")
    key = legend({"main": words("f1"), "rival": words("accuracy")}, lines=True)
    return Picture(
        words("says", count=tn, accuracy=accuracy, f1=f1, caught=tp, complaints=tp + fn),
        [
            panel(words("chart_title"), key, chart.html(words("alt")), grow=3),
            panel(words("matrix_title"), outcome_matrix(counts, words.each("classes"))),
        ],
        [score_formula("accuracy", counts), score_formula("f1", counts)],
        facts={"accuracy": accuracy, "f1": f1},
    )


@view(
    VIEWS,
    beta=Slider(0.1, 4, 0.1),
    presets={"spam": {"beta": 0.5}, "screening": {"beta": 2.0}},
)
def best_threshold(beta: float = 1.0) -> Picture:
    """A real model's F-beta at every threshold, and its mistakes at the best one."""
    words, tickets = VIEWS["best_threshold"], shared_tickets()
    at_each_cut = counts_along(tickets.complaint, tickets.complaint_score >= CUTS[:, None], axis=1)
    fbetas = formulas.fbeta(at_each_cut, beta)
    cut, fbeta = CUTS[fbetas.argmax()], fbetas.max()
    flagged = tickets.complaint_score >= cut
    counts = Outcomes.of(tickets.complaint, flagged)

    chart = Chart(words("x_axis"), "")
    chart.curve(CUTS, formulas.precision(at_each_cut), "rival", thin=True)
    chart.curve(CUTS, formulas.recall(at_each_cut), "muted")
    chart.curve(CUTS, fbetas, "main")
    chart.segments(cut, 0, cut, fbeta, "main")
    chart.dots(cut, fbeta, "main")
    chart.label(cut, 0.12, words("best"), "start", dx=6)
    key = legend({kind: words["legend"](kind) for kind in words["legend"]}, lines=True)
    examples = outcome_examples(tickets.complaint, flagged, np.array(tickets.text))
    matrix = outcome_matrix(counts, words.each("classes"), touches=examples)
    weight = beta**2
    terms = {"hit_weight": 1 + weight, "w": weight, **counts.by_kind()}
    return Picture(
        words("says", beta=beta, weight=weight, cut=cut, misses=counts.fn, alarms=counts.fp),
        [
            panel(words("chart_title"), key, chart.html(words("alt", cut=cut)), grow=3),
            panel(words("matrix_title"), matrix),
        ],
        [formula(words["formula"], fbeta, ems=26, **terms), score_formula("recall", counts)],
        facts={"cut": cut, "fbeta": fbeta, "counts": counts},
    )
