import html
import subprocess
import sys

import numpy as np
import pytest
from scipy.special import softmax

from llmeval_lite import datasets, views
from llmeval_lite.exercises import check
from llmeval_lite.lessons.temperature_zero.views import _rounded

from .taught import assert_taught

SUMS = datasets.sum_runs()
DRIFTED = [item for item, row in enumerate(SUMS.replies) if len(set(row)) > 1]


@pytest.mark.parametrize(
    ("anchor", "value", "text"),
    [
        ("float(big + (one + one))", 2048 + 2, "2050"),
        ('busy server": toy_kernel', 2048 + 3 * 2, "2054"),
        ("sum_runs(name).replies", 100, "100"),
    ],
)
def test_value(anchor, value, text):
    assert_taught("temperature_zero", anchor, value, text)


@pytest.mark.parametrize(("temperature", "second"), [(0.001, 3.99), (0.05, 3.99), (1, 3), (2, 5)])
def test_the_chances_are_scipys(temperature, second):
    facts = views.softmax_temperature.draw(temperature=temperature, second=second).facts
    assert facts["chances"] == pytest.approx(softmax(np.array([4, second, 1]) / temperature))


def test_rounding_to_a_formats_digits_is_what_numpy_does():
    numbers = np.random.default_rng(0).uniform(0.1, 3000, 500)
    assert np.array_equal(_rounded(numbers, 24), numbers.astype(np.float32))
    assert np.array_equal(_rounded(numbers, 11), numbers.astype(np.float16))


def test_the_slider_reaches_each_question_that_drifted():
    low, high = views.where_runs_split.controls["split"].extremes()
    shown = [views.where_runs_split.draw(split=n).facts for n in range(low, high + 1)]
    assert [facts["question"] for facts in shown] == DRIFTED
    assert max(max(facts["margins"]) for facts in shown) == 0.25


def test_a_token_tells_its_runner_up_and_margin():
    token, logit, runner_up, second = SUMS.top_two[25][0][1]
    tip = f"“{token}”: logit {logit}\nSecond best “{runner_up}”: logit {second}\nMargin {logit - second}"
    drawn = html.unescape(views.where_runs_split.draw(split=13).html())
    assert f'<span data-tip="{tip}">{token}</span>' in drawn


def test_importing_the_lesson_reads_no_recording():
    code = (
        "import sys; "
        "sys.addaudithook(lambda event, args: event == 'open' and print(args[0])); "
        "from llmeval_lite.lessons.temperature_zero import exercises, views"
    )
    opened = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "words.toml" in opened and ".jsonl" not in opened


@pytest.mark.parametrize(
    ("limit", "finding"), [(0.12, "too_low"), (0.125, "right"), (0.2, "right"), (9, "over_budget")]
)
def test_any_limit_that_repeats_the_same_questions_is_as_good(limit, finding):
    missed = sum(all(a - b > limit for _, a, _, b in SUMS.top_two[item][0]) for item in DRIFTED)
    assert check("margin_to_repeat", lambda: (limit, missed)).reason == finding
