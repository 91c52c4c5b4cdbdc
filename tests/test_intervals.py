"""Intervals: their values, their coverage and their cautions. Longer runs are in benchmarks/."""

from dataclasses import astuple
from functools import partial

import numpy as np
import pytest
from scipy import stats

from llmeval_lite import (
    accuracy_score,
    confidence_interval,
    f1_score,
    hamming_loss,
    jaccard_score,
    paired_difference,
    precision_score,
    recall_score,
)
from llmeval_lite.metrics.intervals import (
    mcnemar_p,
    paired_shares,
    share_interval,
    wilson,
)
from llmeval_lite.metrics.intervals.bootstrap import bootstrap_interval
from llmeval_lite.metrics.intervals.differences import share_gap
from llmeval_lite.metrics.intervals.distributions import critical_value, two_sided_p
from llmeval_lite.metrics.intervals.reported import class_intervals
from llmeval_lite.metrics.tally import tally

pytestmark = pytest.mark.filterwarnings("error")
macro_f1 = partial(f1_score, average="macro")


@pytest.fixture
def few_resamples(monkeypatch):
    monkeypatch.setattr("llmeval_lite.metrics.intervals.bootstrap.RESAMPLES", 100)
    monkeypatch.setattr("llmeval_lite.metrics.intervals.bootstrap.MOST_AT_LIMIT", 0.1)
    monkeypatch.setattr("llmeval_lite.metrics.intervals.bootstrap.MOST_SKEW", 1)


def same(a, b, slack=1e-9):
    return astuple(a) == pytest.approx(astuple(b), abs=slack)


def holds(interval, truth):
    return interval.low <= truth <= interval.high


def classified(items, classes, accuracy, seed=0):
    """Gold with classes of equal size, and predictions with exactly this accuracy."""
    rng, true = np.random.default_rng(seed), np.arange(items) % classes
    wrong = rng.permutation(items) >= round(accuracy * items)
    return true, (true + wrong * rng.integers(1, classes, items)) % classes


# One share


@pytest.mark.parametrize(
    ("right", "items", "low", "high"),
    [(30, 30, 0.8865, 1), (18, 20, 0.6990, 0.9721), (92, 100, 0.8500, 0.9589)],
)
def test_the_lessons_wilson_intervals(right, items, low, high):
    found = confidence_interval(accuracy_score, [1] * items, [1] * right + [0] * (items - right))
    assert astuple(found) == pytest.approx((right / items, low, high, None), abs=5e-5)


@pytest.mark.parametrize("level", [0.8, 0.95, 0.99])
def test_wilson_equals_scipys_but_for_one_or_two_rare_events(level):
    for right in {*range(51)} - {1, 2, 48, 49}:
        expected = stats.binomtest(right, 50).proportion_ci(level, "wilson")
        assert astuple(wilson(right, 50, level))[1:3] == pytest.approx(tuple(expected))


@pytest.mark.parametrize("items", [*range(20, 41), 50, 77, 100, 200, 500])
def test_a_share_is_held_90_percent_of_the_time_by_a_narrow_interval(items):
    right = np.arange(items + 1)
    low, high = np.array([astuple(wilson(count, items))[1:3] for count in right]).T
    truths = np.append(low[1:] - 1e-9, high[:-1] + 1e-9)  # coverage dips just outside each bound
    held = (low <= truths[:, None]) & (truths[:, None] <= high)
    coverage = np.sum(held * stats.binom.pmf(right, items, truths[:, None]), axis=1)
    if items == 20:  # Wilson's own 0.9721 for 18 of 20 leaves 89.4% from there up to 0.9731
        sliver = np.isclose(np.abs(truths - 0.5), 0.4721, atol=1e-4)
        assert coverage[sliver].min() > 0.8939
        coverage = coverage[~sliver]
    assert coverage.min() >= 0.9
    exact_low = np.nan_to_num(stats.beta.ppf(0.025, right, items - right + 1))
    assert np.all(high - low <= 1.25 * (1 - exact_low[::-1] - exact_low))


TRUE = ["spam"] * 12 + ["ok"] * 28
PRED = ["spam"] * 9 + ["ok"] * 2 + [None] + ["spam"] * 5 + ["ok"] * 23
PARSED = [label or "ok" for label in PRED]
TAGS, TAGGED = [{"a"}, {"a", "b"}] * 10, [{"a"}, {"a", "b"}] * 8 + [{"a"}] * 4


@pytest.mark.parametrize(
    ("metric", "true", "pred", "right", "items"),
    [
        (hamming_loss, TRUE, PRED, 8, 40),
        (partial(f1_score, average="micro"), TRUE, PARSED, 32, 40),
        (partial(recall_score, pos_label="spam"), TRUE, PRED, 9, 12),
        (partial(recall_score, labels=["ok"], average="macro"), TRUE, PRED, 23, 28),
        (partial(precision_score, pos_label="spam", zero_division=np.nan), TRUE, PRED, 9, 14),
        (partial(precision_score, pos_label="spam", zero_division=1), TRUE, TRUE, 12, 12),
        (partial(recall_score, pos_label="spam"), TRUE, ["ok"] * 40, 0, 12),
        (partial(jaccard_score, pos_label="spam"), TRUE, PRED, 9, 17),
        (hamming_loss, [0] * 30, [0] * 30, 0, 30),
        (accuracy_score, TAGS, TAGGED, 18, 20),
        (accuracy_score, [[1, 0]] * 20, [[1, 0]] * 19 + [[1, 1]], 19, 20),
        (accuracy_score, ["a"] * 30, [["a"] * 5] * 30, 30, 30),
        (accuracy_score, TRUE, [[label] * 4 for label in PRED], 32, 40),
        (partial(precision_score, pos_label="spam"), TRUE, [[x, x] for x in PRED], 9, 14),
    ],
)
def test_a_share_gets_wilsons_interval_however_it_is_asked_for(metric, true, pred, right, items):
    assert same(confidence_interval(metric, true, pred), wilson(right, items))


@pytest.mark.parametrize(
    "metric", [lambda t, p: accuracy_score(t, p), lambda t, p: np.mean(t == p), macro_f1]
)
@pytest.mark.parametrize("items", [30, 300])
def test_a_perfect_score_is_never_one_to_one(metric, items, few_resamples):
    with pytest.warns(UserWarning, match="cannot be trusted"):
        found = confidence_interval(metric, ["a"] * items, ["a"] * items)
    assert (found.low, found.high) == astuple(wilson(items, items))[1:3]


@pytest.mark.parametrize(
    "metric",
    [
        macro_f1,
        partial(precision_score, average="weighted"),
        partial(jaccard_score, average="micro"),
        partial(recall_score, average="macro", labels=[0, 2, 7], zero_division=1),
        partial(f1_score, average="macro", labels=[1]),
    ],
)
def test_adding_up_counts_gives_what_calling_the_metric_does(metric, few_resamples):
    true, a, b = (classified(150, 3, 1 - seed / 6, seed)[1].tolist() for seed in range(3))
    runs = list(zip(a, [None, *true[1:]], strict=True))
    called = paired_difference(lambda t, p: metric(t, p), true, runs, b)
    assert same(paired_difference(metric, true, runs, b), called)


def test_one_classs_f1_gets_jaccards_interval_rescaled():
    found, jaccard = (
        confidence_interval(partial(f1_score, pos_label="spam"), TRUE, PRED),
        wilson(9, 17),
    )
    assert astuple(found)[:3] == pytest.approx([2 * j / (1 + j) for j in astuple(jaccard)[:3]])


@pytest.mark.parametrize("metric", [macro_f1, partial(recall_score, average="macro")])
def test_a_mean_over_classes_is_no_share_even_when_perfect(metric, few_resamples):
    true = [0] * 97 + [1] * 3
    with pytest.warns(UserWarning, match="cannot be trusted"):
        assert confidence_interval(metric, true, true).caution == "rare_classes"


@pytest.mark.parametrize("ease", [(0.7, 0.3), (0.19, 0.01), (19, 1), (3, 3)])
def test_means_over_runs_are_held(ease):
    rng, truth = np.random.default_rng(0), ease[0] / sum(ease)
    samples = rng.binomial(5, rng.beta(*ease, (500, 25))) / 5
    assert np.mean([holds(share_interval(scores), truth) for scores in samples]) >= 0.92


def test_runs_that_vary_narrow_the_interval_but_count_for_less_than_items():
    scores = np.random.default_rng(0).binomial(10, 0.7, 100) / 10
    found, total = share_interval(scores), scores.sum()
    assert wilson(total, 100).low < found.low < wilson(10 * total, 1000).low


# Paired shares


@pytest.mark.parametrize(("a", "b"), [(4, 0), (15, 5), (0, 0), (3, 4), (0, 60), (500_000, 498_000)])
def test_mcnemar_equals_scipys_binomial_test(a, b):
    expected = stats.binomtest(a, a + b).pvalue if a + b else 1
    assert mcnemar_p(a, b) == pytest.approx(expected, rel=1e-6, abs=0)


def test_four_wins_to_none_could_be_luck():
    found = paired_difference(accuracy_score, [1] * 100, [1] * 100, [0] * 4 + [1] * 96)
    assert astuple(found) == pytest.approx((0.04, -0.0072, 0.0857, None), abs=5e-5)


@pytest.mark.parametrize("items", [20, 30, 50, 100])
def test_a_paired_difference_is_held_90_percent_of_the_time_and_agrees_with_mcnemar(items):
    splits = [(a, b) for a in range(items + 1) for b in range(items + 1 - a)]
    low, high = np.array([astuple(paired_shares(a, b, items))[1:3] for a, b in splits]).T
    assert np.array_equal((low > 0) | (high < 0), [mcnemar_p(a, b) < 0.05 for a, b in splits])
    outcomes = [(a, b, items - a - b) for a, b in splits]
    for wins in (0.005, 0.02, 0.05, 0.1, 0.2, 0.3, 0.45):
        for losses in (0, 0.01, 0.05, 0.15, 0.3, 0.5):
            chances = stats.multinomial.pmf(outcomes, items, [wins, losses, 1 - wins - losses])
            assert chances[(low <= wins - losses) & (wins - losses <= high)].sum() >= 0.9


def test_paired_recall_counts_the_positive_items_and_copies_of_a_run_change_nothing():
    recall = partial(recall_score, pos_label="spam")
    found = paired_difference(recall, TRUE, [[label] * 3 for label in PRED], TRUE)
    assert same(found, paired_shares(0, 3, 12))


@pytest.mark.parametrize("groups", [None, np.arange(60) // 3])
def test_with_repeats_the_p_value_matches_the_interval(groups):
    a, b = np.random.default_rng(1).binomial(4, [[0.7], [0.6]], (2, 60)) / 4
    found = share_gap(a, b, groups, level=1 - share_gap(a, b, groups).p_value).interval
    assert found.estimate > 0.05 and found.low == pytest.approx(0, abs=1e-6)


# Whole runs that shift


def shifting(rng, runs, deviation, accuracy=0.7, items=1000):
    """Items x runs of right and wrong. Each run has an accuracy of its own."""
    return rng.random((items, runs)) < rng.normal(accuracy, deviation, runs)


@pytest.mark.parametrize(
    ("runs_a", "runs_b", "groups"),
    [(3, 3, None), (2, 2, None), (2, 5, None), (1, 3, None), (3, 3, np.arange(1000) // 20)],
)
def test_equal_systems_whose_runs_shift_seldom_get_a_winner(runs_a, runs_b, groups):
    rng, winners = np.random.default_rng(0), []
    for _ in range(200):
        a, b = shifting(rng, runs_a, 0.03), shifting(rng, runs_b, 0.03)
        winners.append(not holds(share_gap(a, b, groups).interval, 0))
        assert winners[-1] == (share_gap(a, b, groups).p_value < 0.05)
    assert 0.01 <= np.mean(winners) <= 0.1


def test_a_real_gap_over_steady_runs_is_still_found():
    rng = np.random.default_rng(0)
    gaps = [share_gap(shifting(rng, 5, 0, 0.74), shifting(rng, 5, 0)).interval for _ in range(200)]
    assert np.mean([gap.low > 0 for gap in gaps]) >= 0.9


@pytest.mark.parametrize(
    "metric",
    [accuracy_score, f1_score, macro_f1, lambda t, grid: np.mean(grid == t[:, None])],
)
def test_runs_far_apart_give_students_t_on_the_runs(metric, few_resamples):
    true = classified(4000, 2, 1)[0]
    grid = np.transpose([classified(4000, 2, accuracy)[1] for accuracy in (0.66, 0.7, 0.74, 0.7)])
    margin = stats.t.ppf(0.975, 3) * stats.sem([0.66, 0.7, 0.74, 0.7])
    for found in (
        confidence_interval(metric, true, grid),
        paired_difference(metric, true, grid, np.transpose([true, true])),
    ):
        assert (found.high - found.low) / 2 == pytest.approx(margin, rel=0.15)


def test_a_function_that_is_no_mean_over_runs_is_only_resampled_by_item(few_resamples):
    true = classified(400, 3, 1)[0]
    grid = np.transpose([classified(400, 3, accuracy)[1] for accuracy in (0.2, 0.7)])
    found = confidence_interval(lambda t, p: np.mean((p == t[:, None]).any(axis=1)), true, grid)
    assert found.high - found.low < 0.12


# Groups


@pytest.mark.parametrize("freedom", [1, 2.5, 9, 40, 900])
def test_students_t_equals_scipys(freedom):
    assert critical_value(0.95, freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-3)
    assert two_sided_p(-2.5, freedom) == pytest.approx(2 * stats.t.sf(2.5, freedom), rel=2e-3)


@pytest.mark.parametrize(
    ("sizes", "ease"),
    [
        ([10] * 12, (2, 2)),
        ([30] * 20, (0.95, 0.05)),
        ([2, 5, 30] * 15, (3, 1)),
        ([5] * 40, (80, 20)),
    ],
)
def test_grouped_intervals_hold_90_to_99_percent(sizes, ease):
    rng, truth = np.random.default_rng(0), ease[0] / sum(ease)
    groups, held = np.repeat(np.arange(len(sizes)), sizes), []
    for _ in range(250):
        a, b = rng.random((2, len(groups))) < rng.beta(*ease, (2, len(sizes)))[:, groups]
        b &= rng.random(len(groups)) < 0.9
        gap = share_gap(a, b, groups).interval
        held.append([holds(share_interval(a, groups), truth), holds(gap, 0.1 * truth)])
    assert 0.9 <= np.mean(held, axis=0).min() <= np.mean(held, axis=0).max() <= 0.99


@pytest.mark.parametrize(
    ("metric", "method"),
    [
        (accuracy_score, "auto"),
        (accuracy_score, "bootstrap"),
        (macro_f1, "auto"),
        (recall_score, "auto"),
    ],
)
def test_copies_of_an_item_in_one_group_add_nothing(metric, method, few_resamples):
    (true, a), (_, b) = classified(160, 2, 0.7), classified(160, 2, 0.6, seed=1)
    groups = [f"doc {i // 5}" for i in range(800)]
    for function, data in ((confidence_interval, [true, a]), (paired_difference, [true, a, b])):
        once = function(metric, *data, method=method)
        copied = function(metric, *np.repeat(data, 5, axis=1), groups=groups, method=method)
        assert copied.high - copied.low == pytest.approx(once.high - once.low, rel=0.06)


def test_groups_that_happen_to_score_alike_do_not_narrow_the_interval():
    found = share_interval([1, 1, 1, 0] * 50, np.arange(200) // 4)
    assert same(found, wilson(150, 200))
    assert same(share_interval([1] * 200, np.arange(200) // 10), wilson(20, 20))


@pytest.mark.parametrize("groups", [np.arange(200) % 4, [0] * 160 + list(range(1, 41))])
@pytest.mark.parametrize("metric", [accuracy_score, macro_f1])
def test_too_few_groups_get_a_warning(metric, groups, few_resamples):
    true, pred = classified(200, 3, 0.7)
    for function, data in ((confidence_interval, [pred]), (paired_difference, [pred, true])):
        with pytest.warns(UserWarning, match="too few groups"):
            assert function(metric, true, *data, groups=groups).caution == "few_groups"


# The bootstrap


def test_the_bootstrap_method_is_the_plain_percentile_bootstrap():
    (true, pred), rng = classified(100, 3, 0.7), np.random.default_rng(5)
    resampled = [np.mean((true == pred)[rng.integers(100, size=100)]) for _ in range(1000)]
    found = confidence_interval(accuracy_score, true, pred, method="bootstrap", seed=5, level=0.9)
    assert [found.low, found.high] == pytest.approx(np.quantile(resampled, [0.05, 0.95]))


def test_the_default_bootstrap_is_wider_and_copies_of_a_run_do_not_narrow_it():
    true, pred = classified(60, 3, 0.7)
    once, plain = (
        confidence_interval(macro_f1, true, pred, method=m) for m in ("auto", "bootstrap")
    )
    assert once.low < plain.low < macro_f1(true, pred) == once.estimate < plain.high < once.high
    assert confidence_interval(macro_f1, true, np.stack([pred, pred], axis=1)) == once


@pytest.mark.parametrize(
    ("metric", "data", "caution"),
    [
        (partial(recall_score, zero_division=0), ([0] * 60, [0] * 60), "near_limit"),
        (macro_f1, classified(30, 2, 0.6), "few_items"),
        (macro_f1, classified(200, 77, 0.7), "rare_classes"),
        (macro_f1, classified(200, 3, 0.97), "near_limit"),
        (lambda t, p: np.max(p), (np.zeros(99), np.linspace(0, 9, 99)), "near_limit"),
        (
            lambda t, p: np.mean(p),
            (np.zeros(99), np.append(np.linspace(0, 9, 98), 900)),
            "lopsided",
        ),
        (lambda t, p: len(set(p)), (np.zeros(999), np.linspace(0, 9, 999)), "lopsided"),
    ],
)
def test_a_bootstrap_that_cannot_be_trusted_says_so(metric, data, caution):
    with pytest.warns(UserWarning, match="cannot be trusted") as caught:
        found = confidence_interval(metric, *data)
    assert found.caution == caution and caution in repr(found)
    assert caught[0].filename == __file__


def test_the_default_bootstrap_allows_for_a_score_that_resamples_pull_down():
    resampled = np.random.default_rng(0).normal(-0.4, 1, 100_000)
    found = bootstrap_interval(0, resampled, {"few_items": 5000}, 0.95)
    assert astuple(found) == pytest.approx((0, -0.4 - 1.96, 0.4 + 1.96, None), abs=0.03)


def test_systems_that_hardly_differ_get_a_caution():
    true, a = classified(300, 3, 0.7)
    b = np.where(np.arange(300) < 20, true, a)
    with pytest.warns(UserWarning, match="too few items to show"):
        assert paired_difference(macro_f1, true, a, b).caution == "few_differences"


def test_a_class_found_in_few_groups_is_rare():
    true, pred = classified(400, 2, 0.7)
    true[:40] = pred[:40] = 2
    assert class_intervals([tally(true, pred)])["macro_f1"].caution is None
    found = class_intervals([tally(true, pred)], groups=np.arange(400) // 10)
    assert (found["macro_f1"].caution, found["micro_f1"].caution) == ("rare_classes", None)


# A report's scores


@pytest.mark.parametrize("groups", [None, np.arange(120) // 2])
@pytest.mark.parametrize("sets", [False, True])
def test_a_report_and_the_functions_give_the_same_intervals(sets, groups, few_resamples):
    true, a, b = (classified(120, 3, 1 - seed / 5, seed)[1].tolist() for seed in range(3))
    metrics = {"macro_f1": macro_f1, "micro_f1": partial(f1_score, average="micro")}
    if sets:
        true, a, b = ([{label, i % 2} for i, label in enumerate(y)] for y in (true, a, b))
        metrics["jaccard"] = partial(jaccard_score, average="samples")
        metrics["hamming_loss"] = partial(hamming_loss, labels=range(5))
    a[0] = None
    one = class_intervals([tally(true, a)], groups=groups, possible_labels=5)
    gap = class_intervals([tally(true, a)], [tally(true, b)] * 2, groups=groups, possible_labels=5)
    assert one.keys() == gap.keys() == metrics.keys()
    for name, metric in metrics.items():
        assert same(one[name], confidence_interval(metric, true, a, groups=groups))
        assert same(gap[name], paired_difference(metric, true, a, b, groups=groups))


@pytest.mark.parametrize("copies", [1, 4])
def test_bundles_keep_the_width_and_never_split_a_group(copies):
    true, pred = np.repeat(classified(3000, 3, 0.7), copies, axis=1)
    found = class_intervals([tally(true, pred)], groups=np.arange(len(true)) // copies)["macro_f1"]
    assert found.estimate == pytest.approx(macro_f1(true, pred))
    assert found.high - found.low == pytest.approx(2 * 1.96 * np.sqrt(0.21 / 3000), rel=0.12)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"level": 95}, "write 0.95"),
        ({"method": "exact"}, "'bootstrap'"),
        ({"groups": [1, 2]}, "one id for each item"),
        ({"groups": [1, 1, np.nan]}, "missing id"),
        ({"groups": ["a", "a", "a"]}, "one group"),
        ({"y_true": [1, "1", 0]}, "one type"),
        ({"y_pred": [1]}, "lengths differ"),
        ({"y_pred": [[1, 1], [1, np.nan], [0, 0]]}, "write None"),
        ({"metric": 0.9}, "no brackets"),
        ({"metric": partial(f1_score, average=None)}, "one number"),
    ],
)
def test_bad_input_says_what_to_change(options, advice):
    usual = {"metric": accuracy_score, "y_true": [1, 1, 0], "y_pred": [1, 0, 0]}
    with pytest.raises((TypeError, ValueError), match=advice):
        confidence_interval(**usual | options)
