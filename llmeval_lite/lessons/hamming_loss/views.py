"""Lesson 04's views."""

from functools import cache

import numpy as np

from ... import datasets
from ...datasets.support import shared_tickets
from ...language import cache_per_language
from ...metrics.formulas import Array
from ...ui import touch
from ...ui.chart import Chart, legend
from ...ui.controls import Slider, Toggles
from ...ui.marks import Picture, bar, formula, panel
from ...ui.outcomes import Outcomes, outcome_examples, outcome_masks, outcome_matrix, score_formula
from ...ui.tables import cell, scrolling, table
from ...ui.view import view
from . import WORDS

VIEWS, GRIDS = WORDS["views"], WORDS["grids"]
LETTERS = "ABCD"
MISTAKES = ("FN", "FP")
CUTS = np.arange(101) / 100
HIGHEST_LOSS = 0.3  # that the chart shows; any higher, and the gap that matters is too thin to see
PAGE = 8  # tickets


def _kinds(true: Array, pred: Array) -> Array:
    """The grid with "TP", "FN", "FP" or "TN" in each cell."""
    masks = outcome_masks(true, pred)
    return np.select(list(masks.values()), list(masks), default="")


def _grid_picture(true: Array, pred: Array, panels: list[str]) -> Picture:
    """The panels, above Hamming loss and exact match worked out for the two grids."""
    counts, (tickets, labels) = Outcomes.of(true, pred), true.shape
    perfect = int(np.all(true == pred, axis=1).sum())
    says = GRIDS("says", cells=true.size, perfect=perfect, tickets=tickets, **counts.by_kind())
    worked = [
        score_formula("hamming_loss", counts, N=tickets, L=labels),
        formula(GRIDS["exact_match"], perfect / tickets, perfect=perfect, N=tickets),
    ]
    facts = {"counts": counts, "loss": counts.score("hamming_loss"), "exact": perfect / tickets}
    return Picture(says, panels, worked, facts)


def _as_grid(tickets: dict[str, str]) -> Array:
    return np.array([[letter in tags for letter in LETTERS] for tags in tickets.values()])


def _clickable_grid(tickets: dict[str, str], kinds: Array | None = None) -> str:
    """A row for each control in `tickets`. A click on a cell adds that tag, or takes it away."""
    rows = []
    for row, (control, tags) in enumerate(tickets.items()):
        cells = []
        for column, letter in enumerate(LETTERS):
            flip = touch.click(**{control: "".join(sorted(set(tags) ^ {letter}))})
            given = int(letter in tags)
            if kinds is None:
                cells.append(cell(given, "ink", 0.1 + 0.3 * given, flip))
            else:
                cells.append(cell(f"{given}\n{kinds[row, column]}", kinds[row, column], touch=flip))
        rows.append((GRIDS("ticket", number=row + 1), cells))
    return table(LETTERS, rows, side=4.5)


@view(
    VIEWS,
    true_1=Toggles(LETTERS),
    pred_1=Toggles(LETTERS),
    true_2=Toggles(LETTERS),
    pred_2=Toggles(LETTERS),
    presets={
        "perfect": {"pred_1": "AC", "pred_2": "BD"},
        "nothing": {"pred_1": "", "pred_2": ""},
        "all_wrong": {"pred_1": "BD", "pred_2": "AC"},
    },
)
def label_grid(
    true_1: str = "AC", pred_1: str = "AD", true_2: str = "BD", pred_2: str = "AD"
) -> Picture:
    """Two tickets' true and predicted tags, a letter a tag, as two grids."""
    words = VIEWS["label_grid"]
    true_tags = {"true_1": true_1, "true_2": true_2}
    pred_tags = {"pred_1": pred_1, "pred_2": pred_2}
    true, pred = _as_grid(true_tags), _as_grid(pred_tags)
    bars = [
        bar(words("loss"), np.mean(true != pred), "rival"),
        bar(words("exact"), np.all(true == pred, axis=1).mean()),
    ]
    panels = [
        panel(words("true_title"), _clickable_grid(true_tags)),
        panel(words("pred_title"), _clickable_grid(pred_tags, _kinds(true, pred))),
        panel(words("bars_title"), *bars, wide=True),
    ]
    return _grid_picture(true, pred, panels)


@view(VIEWS, unused=Slider(0, 60), presets={"alphabet": {"unused": 22}}, showcase={"unused": 36})
def unused_labels(unused: int = 0) -> Picture:
    """The same four mistakes, as tags that nobody uses join the list."""
    words = VIEWS["unused_labels"]
    counts = Outcomes(tp=2, fn=2, fp=2, tn=2 + 2 * unused)
    loss = counts.score("hamming_loss")

    chart = Chart(words("x_axis"), words("y_axis"), range(0, 61, 20), (0, 0.25, 0.5, 0.75))
    # The curve reaches only as far as the slider, so as not to give the prediction away.
    so_far = np.arange(unused + 1)
    chart.curve(so_far, 4 / (2 * (4 + so_far)), "main")
    chart.upright(unused)
    chart.dots(unused, loss, "main")
    chart.drag(at=(unused, 0.68), x="unused")
    return Picture(
        words("says", cells=sum(counts), loss=loss, negatives=counts.tn),
        [
            panel(words("chart_title"), chart.html(words("alt")), grow=3),
            panel(words("matrix_title"), outcome_matrix(counts, GRIDS.each("classes"), MISTAKES)),
        ],
        [score_formula("hamming_loss", counts, N=2, L=4 + unused)],
        facts={"loss": loss},
    )


@view(
    VIEWS,
    first=Slider(0, 240 - PAGE, PAGE),
    cut=Slider(0, 1, 0.01),
    presets={"generous": {"cut": 0.2}, "nothing": {"cut": 1.0}},
)
def ticket_grid(first: int = 16, cut: float = 0.5) -> Picture:
    """A real model's tags for eight tickets, starting at number `first`."""
    words, tickets, page = VIEWS["ticket_grid"], shared_tickets(), slice(first, first + PAGE)
    true, scores = tickets.tag_matrix[page], tickets.tag_scores[page]
    pred = scores >= round(cut, 10)

    rows = []
    for row, kinds in enumerate(_kinds(true, pred)):
        text, cells = tickets.text[first + row], []
        for tag, kind, score in zip(datasets.TAGS, kinds, scores[row], strict=True):
            tip = touch.tip(words["tips"](kind, tag=tag, score=score, text=text))
            cells.append(cell(kind, kind, 0.2 if kind == "TN" else None, tip))
        rows.append((GRIDS("ticket", number=first + row), cells))
    drawn = scrolling(table(datasets.TAGS, rows, side=6.5), least_ems=38)
    return _grid_picture(true, pred, [panel(words("title"), drawn)])


@cache
def _losses() -> Array:
    """The real model's Hamming loss at each of CUTS."""
    tickets = shared_tickets()
    return np.array([np.mean((tickets.tag_scores >= cut) != tickets.tag_matrix) for cut in CUTS])


@cache_per_language
def _cell_texts() -> Array:
    """For each cell of the real grid, its tag and its ticket."""
    words, texts = VIEWS["empty_predictions"], shared_tickets().text
    grid = [[words("cell", tag=tag, text=text) for tag in datasets.TAGS] for text in texts]
    return np.array(grid, dtype=object)


@view(
    VIEWS,
    cut=Slider(0, 1, 0.01),
    presets={"everything": {"cut": 0.0}, "nothing": {"cut": 1.0}},
    showcase={"cut": 0.4},
)
def empty_predictions(cut: float = 0.2) -> Picture:
    """A real model's Hamming loss at every threshold, against giving no tags at all."""
    words, true = VIEWS["empty_predictions"], shared_tickets().tag_matrix
    pred = shared_tickets().tag_scores >= round(cut, 10)
    counts = Outcomes.of(true, pred)
    loss, baseline = counts.score("hamming_loss"), true.mean()
    verdict = "same" if loss == baseline else "better" if loss < baseline else "worse"

    chart = Chart(words("x_axis"), words("y_axis"), y=(0, 0.1, 0.2, HIGHEST_LOSS))
    chart.curve(CUTS, np.where(_losses() <= HIGHEST_LOSS, _losses(), np.nan), "main")
    chart.curve([0, 1], baseline, "rival")
    chart.upright(cut)
    if loss <= HIGHEST_LOSS:
        chart.dots(cut, loss, "main")
    chart.drag(at=(cut, 0.03), x="cut")
    key = legend({"main": words("model"), "rival": words("baseline")}, lines=True)
    examples = outcome_examples(true, pred, _cell_texts())
    matrix = outcome_matrix(counts, GRIDS.each("classes"), MISTAKES, examples)
    tickets, labels = true.shape
    worked = score_formula("hamming_loss", counts, N=tickets, L=labels)
    return Picture(
        words(verdict, loss=loss, baseline=baseline, found=counts.tp, tags=true.sum()),
        [
            panel(words("chart_title"), key, chart.html(words("alt")), grow=3),
            panel(words("matrix_title", cells=true.size), matrix),
        ],
        [worked, score_formula("recall", counts)],
        facts={"loss": loss, "against_no_tags": verdict, "counts": counts},
    )
