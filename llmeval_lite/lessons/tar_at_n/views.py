"""Lesson 06's views. Those of the paper's figures are in paper.py."""

import numpy as np

from ... import datasets
from ...language import cache_per_language
from ...results.data import Coded
from ...ui.chart import PERCENT, Chart, legend
from ...ui.controls import Choice, Slider
from ...ui.marks import Picture, panel
from ...ui.view import view
from . import WORDS
from .grid import MARKS, PARSED, RAW, Outputs, RunGrid, grid_picture, how_many, tar_formula
from .own import own_runs_grid
from .paper import published_models, published_table

__all__ = ["noise_simulator", "published_models", "published_table", "runs_grid"]

VIEWS = WORDS["views"]
GRID_WORDS = VIEWS["runs_grid"]
RUNS, SUMS, SIMULATED = 10, 50, 1000


def _coded(rows: list[list[str]]) -> Coded:
    flat = Coded.of(text for row in rows for text in row)
    return Coded(flat.values, flat.codes.reshape(len(rows), -1))


@cache_per_language
def _recorded_sums() -> RunGrid:
    sums = datasets.sum_runs()
    replies = _coded(sums.replies)
    answers = _coded([[answer or MARKS("unparsed") for answer in row] for row in sums.answers])
    unparsed = np.array([[answer is None for answer in row] for row in sums.answers])
    outputs = {RAW: Outputs(replies, np.zeros_like(unparsed)), PARSED: Outputs(answers, unparsed)}
    numbers = [str(number) for number in range(1, SUMS + 1)]
    return RunGrid(outputs, replies, numbers, [*map(datasets.quote, sums.questions)], sums.gold)


@view(
    VIEWS,
    runs=Slider(1, RUNS),
    question=Slider(1, SUMS),
    compare=Choice((RAW, PARSED)),
    presets={
        "new_words": {"runs": RUNS, "question": 41},
        "new_answer": {"runs": RUNS, "question": 26, "compare": PARSED},
    },
    showcase={"runs": RUNS},
    own=own_runs_grid,
)
def runs_grid(runs: int = 3, question: int = 26, compare: str = RAW) -> Picture:
    """A real model's replies, a column a question and a row a run.

    For your own runs: `views.runs_grid(read_results(path))`, with `choices=` or `parse=` if needed.
    """
    return grid_picture(_recorded_sums(), GRID_WORDS, runs, compare, question)


@view(
    VIEWS,
    wording=Slider(0, 50),
    answer=Slider(0, 50),
    runs=Slider(1, RUNS),
    presets={"chatty": {"wording": 30}, "one_slip": {"answer": 5}},
    showcase={"wording": 10, "answer": 5},
)
def noise_simulator(wording: int = 0, answer: int = 0, runs: int = RUNS) -> Picture:
    """Each reply is the usual one, or by chance has one other wording, or one other answer."""
    words = VIEWS["noise_simulator"]
    draws = np.random.default_rng(0).random((2, RUNS, SIMULATED))
    reworded, changed = draws[0] < wording / 100, draws[1] < answer / 100
    same_answer = np.logical_and.accumulate(changed == changed[0])
    same_text = same_answer & np.logical_and.accumulate(reworded == reworded[0])

    every_n = range(1, RUNS + 1)
    chart = Chart(words("x_axis"), words("y_axis"), every_n, PERCENT, tall=0.8)
    for same, kind in ((same_answer, "main"), (same_text, "rival")):
        chart.curve(every_n, same.mean(axis=1), kind)
        chart.dots(runs, same[runs - 1].mean(), kind)
    chart.upright(runs)
    chart.drag(at=(runs, 0.12), x="runs")
    key = legend({"main": words("same_answer"), "rival": words("same_text")}, lines=True)

    agreed = {"tar_raw": same_text[runs - 1].sum(), "tar_answer": same_answer[runs - 1].sum()}
    rates = {rate: count / SIMULATED for rate, count in agreed.items()}
    return Picture(
        words["says"](how_many(runs), count=runs, **rates),
        [panel(words("title"), key, chart.html(words("alt")))],
        [tar_formula(rate, runs, count, SIMULATED) for rate, count in agreed.items()],
        facts=rates,
    )
