"""Agreement, pass@k and the bootstrap."""

from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from llmeval_lite import (
    accuracy_score,
    confidence_interval,
    f1_score,
    paired_difference,
    pass_at_k,
    pass_hat_k,
    stability,
    total_agreement_rate,
)
from llmeval_lite.views.uncertainty import _interval


@pytest.mark.parametrize("k", range(1, 7))
def test_closed_forms_equal_enumeration(k):
    grid = np.random.default_rng(k).choice(["A", "B", None], (30, 6), p=[0.7, 0.2, 0.1])
    picks = [pick for row in grid for pick in combinations(row, k)]
    agree = np.mean([len(set(pick)) == 1 and None not in pick for pick in picks])
    assert total_agreement_rate(grid, k) == pytest.approx(agree)
    assert pass_at_k(grid == "A", k) == pytest.approx(np.mean(["A" in pick for pick in picks]))
    assert pass_hat_k(grid == "A", k) == pytest.approx(np.mean([set(p) == {"A"} for p in picks]))


def test_agreement_takes_tables_and_sets():
    assert total_agreement_rate(pd.DataFrame([["a", "a"], ["a", "b"]])) == 0.5
    assert total_agreement_rate([[{1, 2}, {2, 1}], [None, None]]) == 0.5


def test_stability():
    replies = [["A", "The answer is a)"], ["B", "C"], ["Hmm", "Hmm"], ["D", "D"]]
    found = stability(replies, ["(A)", "B", "A", "A"], ["A", "B", "C", "D"])
    assert (found.tar_raw, found.tar_answer, found.unparsed) == (0.5, 0.5, 2)
    assert found.accuracy_per_run == [0.5, 0.25]
    assert (found.best_accuracy, found.worst_accuracy) == (0.5, 0.25)
    assert (found.median_accuracy, found.max_min) == (0.375, 0.25)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: total_agreement_rate([["a", "a"], ["a"]]), "ragged"),
        (lambda: total_agreement_rate(["a", "a"]), "items x runs"),
        (lambda: total_agreement_rate([[]]), "no runs"),
        (lambda: total_agreement_rate([[1.0, np.nan]]), "NaN"),
        (lambda: total_agreement_rate([["a", "a"]], k=3), "from 1 to 2"),
        (lambda: pass_at_k([["A", "B"]], 1), "True or False"),
        (lambda: pass_hat_k([[1, 0]], 0), "from 1 to 2"),
        (lambda: stability([["A"]], ["E"], ["A", "B"]), "not among the choices"),
        (lambda: stability([["A"]], ["A", "B"], ["A", "B"]), "lengths differ"),
        (lambda: confidence_interval(accuracy_score, [1], [1], level=95), "write 0.95"),
        (lambda: confidence_interval(accuracy_score, [1, "1"], [1, 1]), "one type"),
        (
            lambda: confidence_interval(partial(f1_score, average=None), [1, 0], [1, 0]),
            "one number",
        ),
        (lambda: paired_difference(accuracy_score, [1, 0], [1, 0], [1]), "lengths differ"),
    ],
)
def test_bad_input_says_what_to_change(call, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        call()


def share_right(true, pred):
    return np.count_nonzero(pred) / pred.size


@pytest.mark.parametrize("design", ["one run", "five runs", "paired"])
def test_95_percent_intervals_cover_92_to_98_percent(design):
    rng, held, trials, gold = np.random.default_rng(0), 0, 300, np.ones(150, dtype=int)
    for _ in range(trials):
        ease = rng.beta(0.7, 0.3, (150, 1))  # items differ widely, around a mean of 0.7
        a = rng.random((150, 5 if design == "five runs" else 1)) < ease
        if design == "paired":
            b = rng.random((150, 1)) < 0.9 * ease
            found, truth = paired_difference(share_right, gold, a, b), 0.07
        else:
            found, truth = confidence_interval(share_right, gold, a), 0.7
        held += found.low <= truth <= found.high
    assert 0.92 <= held / trials <= 0.98


def test_copies_of_a_run_do_not_narrow_the_interval():
    true, pred = np.random.default_rng(0).choice(list("abc"), (2, 60))
    metric = partial(f1_score, average="macro")
    once = confidence_interval(metric, true, pred)
    copied = confidence_interval(metric, true, np.stack([pred, pred], axis=1))
    assert copied == once != confidence_interval(metric, true, pred, seed=1)
    assert once.low < once.estimate == metric(true, pred) < once.high


def test_paired_difference_is_a_minus_b_and_takes_label_sets():
    true, worse = [{"a"}, {"a", "b"}] * 10, [{"a"}, {"b"}] * 10
    assert paired_difference(accuracy_score, true, true, worse).estimate == 0.5
    same = paired_difference(accuracy_score, true, worse, worse)
    assert same.low == same.high == 0


def test_the_views_exact_interval_is_the_bootstraps():
    found = confidence_interval(accuracy_score, [1] * 200, [1] * 150 + [0] * 50)
    assert _interval(150, 200) == pytest.approx((found.low, found.high), abs=0.011)
