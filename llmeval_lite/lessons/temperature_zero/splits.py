"""The view of where two recorded runs part."""

from functools import cache
from typing import NamedTuple

from ... import datasets
from ...language import cache_per_language
from ...ui import touch
from ...ui.chart import Chart
from ...ui.controls import Slider
from ...ui.marks import Picture, panel, text_box
from ...ui.view import view
from . import WORDS

SPLIT_WORDS = WORDS["views"]["where_runs_split"]
DRIFTED = 26  # questions in the recording whose runs differ. A test holds this to the data
END_TOKEN = "<|im_end|>"

recorded_sums = cache(datasets.sum_runs)


class Split(NamedTuple):
    """The first run of a question to differ from run 1, and the token at which it does."""

    item: int
    run: int
    position: int


@cache
def splits() -> list[Split]:
    """One for each question that drifted."""
    found = []
    for item, (first, *later) in enumerate(recorded_sums().tokens):
        for run, tokens in enumerate(later, 1):
            if tokens != first:
                same = [a == b for a, b in zip(first, tokens, strict=False)]
                found.append(Split(item, run, same.index(False)))
                break
    return found


def margins(item: int, run: int) -> list[float]:
    """The top token's lead over the runner-up, at each token of one reply."""
    return [top - second for _, top, _, second in recorded_sums().top_two[item][run]]


@view(WORDS["views"], split=Slider(1, DRIFTED), presets={"opening_sum": {"split": 13}})
def where_runs_split(split: int = 1) -> Picture:
    """Two real replies to one question, and the margin at each of their tokens."""
    words, sums, (item, other, position) = SPLIT_WORDS, recorded_sums(), splits()[split - 1]
    at_split = [margins(item, run)[position] for run in (0, other)]
    answers = [sums.answers[item][run] for run in (0, other)]
    says = words(
        "says",
        token=position + 1,
        first_margin=at_split[0],
        other_margin=at_split[1],
        first_answer=answers[0] or words("unparsed"),
        other_answer=answers[1] or words("unparsed"),
        gold=sums.gold[item],
    )
    question = text_box(words("asked"), 2, datasets.quote(sums.questions[item]))
    return Picture(
        says,
        [
            panel(words("title"), question, wide=True),
            _run_panel(item, 0, position, "main"),
            _run_panel(item, other, position, "rival"),
        ],
        facts={"question": item, "margins": at_split, "answers": answers},
    )


@cache_per_language
def _run_panel(item: int, run: int, position: int, kind: str) -> str:
    """One reply, with the token at `position` marked, over a chart of its margins."""
    words, steps, leads = SPLIT_WORDS, recorded_sums().top_two[item][run], margins(item, run)
    tips = [_tip(*step) for step in steps]
    tokens = [
        (_visible(token), kind, tip) if at == position else (_readable(token), "", tip)
        for at, ((token, *_), tip) in enumerate(zip(steps, tips, strict=True))
    ]
    x_ticks = {0: "", 1: "1", len(steps): str(len(steps))}
    chart = Chart(words("x_axis"), words("y_axis"), x_ticks, {0: "0", 5: "5", 10: "10+"}, tall=0.5)
    chart.upright(position + 1)
    chart.dots(range(1, len(steps) + 1), leads, kind, tips)
    chosen, _, runner_up, _ = steps[position]
    title = words("run_title", run=run + 1, token=_visible(chosen), runner_up=_visible(runner_up))
    return panel(title, text_box(title, 6, *tokens), chart.html(words("alt")))


def _tip(token: str, logit: float, runner_up: str, second_logit: float) -> str:
    names = {"token": _visible(token), "runner_up": _visible(runner_up)}
    logits = {"logit": logit, "second_logit": second_logit, "margin": logit - second_logit}
    return touch.tip(SPLIT_WORDS("tip", **names, **logits))


def _readable(token: str) -> str:
    return SPLIT_WORDS("end") if token == END_TOKEN else token


def _visible(token: str) -> str:
    """A token with signs for its spaces and line breaks."""
    return _readable(token).replace("\n", "↵").replace(" ", "␣")
