"""The view of items that come in groups."""

import numpy as np

from ... import datasets
from ...language import cache_per_language
from ...metrics.formulas import Array
from ...metrics.intervals import share_interval
from ...ui import touch
from ...ui.chart import PERCENT, Chart
from ...ui.controls import Choice, Slider
from ...ui.marks import Picture, formula, panel
from ...ui.view import view
from . import WORDS

VIEWS = WORDS["views"]


def effective_size(items: float, group_size: float, correlation: float) -> float:
    """How many separate items would tell us as much as these grouped ones."""
    return items / (1 + (group_size - 1) * correlation)


def correlation_within(correct: Array) -> float:
    """The intraclass correlation of a groups x items grid, by one-way analysis of variance."""
    size = correct.shape[1]
    between = size * correct.mean(axis=1).var(ddof=1)
    within = correct.var(axis=1, ddof=1).mean()
    return float((between - within) / (between + (size - 1) * within))


@cache_per_language
def _recording(name: str) -> tuple[Array, list[str]]:
    """Right and wrong as groups x items, and a tip for each group with what its items share."""
    if name == "passages":
        answers = datasets.free_text()
        texts = list(dict.fromkeys(answers.passage))
        correct = np.array([answers.truth[np.array(answers.passage) == text] for text in texts])
    else:
        runs = datasets.sum_runs()
        correct, texts = runs.correct, runs.questions
    return correct, [touch.tip(datasets.quote(text)) for text in texts]


def _group_columns(correct: Array, tips: list[str], x_name: str) -> str:
    """A column for each group, from the worst to the best, filled by its share of right answers."""
    words, shares = VIEWS["grouped_items"], correct.mean(axis=1)
    chart = Chart(x_name, words("y_axis"), {0: "", len(shares): ""}, PERCENT, tall=0.85)
    for place, group in enumerate(np.argsort(shares, kind="stable")):
        height = max(shares[group], 0.02)  # a group with none right still has a stub to point at
        chart.box((place + 0.08, place + 0.92), (0, height), "muted", 0.7, touch=tips[group])
    return chart.html(words("groups_alt"))


@view(
    VIEWS,
    recording=Choice(("sums", "passages")),
    size=Slider(2, 10),
    presets={"two_each": {"size": 2}},
)
def grouped_items(recording: str = "sums", size: int = 10) -> Picture:
    """A real score's interval with its groups ignored, and with them kept together."""
    words = VIEWS["grouped_items"]
    whole, tips = _recording(recording)
    correct = whole[:, :size]
    groups, size = correct.shape
    intervals = {
        "ignored": share_interval(correct.ravel()),
        "kept": share_interval(correct.ravel(), groups=np.repeat(np.arange(groups), size)),
    }
    correlation = correlation_within(correct)
    counted = round(max(correlation, 0), 2)  # groups never make a test worth more than its items
    worth = round(effective_size(correct.size, size, counted))

    chart = Chart(words("x_axis"), "", range(30, 81, 10), {0: "", 2: ""}, tall=0.95)
    for name, kind, height in (("ignored", "rival", 1.3), ("kept", "main", 0.3)):
        low, high = 100 * intervals[name].low, 100 * intervals[name].high
        chart.box((low, high), (height - 0.1, height + 0.1), kind, 0.6, corner=3)
        chart.dots(100 * intervals[name].estimate, height)
        chart.label(55, height + 0.38, words["intervals"](name, low=low, high=high))
    columns = _group_columns(correct, tips, words["columns"](recording))
    terms = {"items": correct.size, "others": size - 1, "correlation": counted}
    return Picture(
        words["says"](recording, groups=groups, size=size, correlation=correlation, worth=worth),
        [
            panel(words("groups_title"), columns),
            panel(words("chart_title"), chart.html(words("alt"))),
        ],
        [formula(words["worth"], worth, **terms)],
        facts={**intervals, "correlation": correlation, "worth": worth},
    )
