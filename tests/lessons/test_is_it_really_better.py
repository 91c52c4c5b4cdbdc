import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from llmeval_lite import accuracy_score, datasets, paired_difference, views
from llmeval_lite.exercises import check

from .taught import assert_taught, shown_by

LESSON = "is_it_really_better"
WILSON = "for right, items in"


@pytest.mark.parametrize(
    ("anchor", "value", "text"),
    [
        (WILSON, proportion_confint(30, 30, method="wilson")[0], "0.8865"),
        (WILSON, proportion_confint(18, 20, method="wilson")[0], "0.6990"),
        (WILSON, proportion_confint(18, 20, method="wilson")[1], "0.9721"),
        (WILSON, proportion_confint(92, 100, method="wilson")[0], "0.8500"),
        (WILSON, proportion_confint(92, 100, method="wilson")[1], "0.9589"),
        ("for won, lost in", stats.binomtest(4, 4).pvalue, "0.125"),
        ("for won, lost in", stats.binomtest(15, 20).pvalue, "0.0414"),
        ("for won, lost in", stats.binomtest(25, 36).pvalue, "0.0288"),
    ],
)
def test_value(anchor, value, text):
    assert_taught(LESSON, anchor, value, text)


def test_the_standard_error_is_the_spread_of_many_tests():
    formula = float(shown_by(LESSON, "standard_error = np.sqrt("))
    assert formula == pytest.approx(stats.binom(100, 0.92).std() / 100, abs=1e-5)


def test_both_prompts_are_printed_and_the_bootstrap_collapses():
    printed = shown_by(LESSON, "results.template")
    assert all(datasets.routing("base", name).template in printed for name in datasets.PROMPTS)
    assert shown_by(LESSON, "[1] * 30, 30)") == "array([1., 1.])"


@pytest.mark.parametrize(("items", "truth"), [(50, 80), (10, 95), (400, 60)])
def test_the_simple_rule_holds_the_truth_as_often_as_the_view_says(items, truth):
    rights = np.arange(items + 1)
    low, high = proportion_confint(rights, items, method="normal")
    chances = stats.binom(items, truth / 100).pmf(rights)
    exact = chances[(low <= truth / 100) & (truth / 100 <= high)].sum()
    facts = views.interval_width.draw(items=items, truth=truth).facts
    assert facts["textbook_holds"] == pytest.approx(exact, abs=0.02)


@pytest.mark.parametrize("items", [20, 130, 240])
def test_the_paired_view_agrees_with_the_library_and_statsmodels(items):
    plain, options = (datasets.routing("base", name) for name in datasets.PROMPTS)
    a, b = plain.correct[:items], options.correct[:items]
    facts = views.paired_or_not.draw(items=items).facts
    library = paired_difference(
        accuracy_score, plain.gold[:items], plain.pred[:items], options.pred[:items]
    )
    for part in ("estimate", "low", "high"):
        assert getattr(facts["paired"], part) == pytest.approx(getattr(library, part))
    theirs = confint_proportions_2indep(a.sum(), items, b.sum(), items, method="newcomb")
    assert (facts["unpaired"].low, facts["unpaired"].high) == pytest.approx(theirs)
    assert facts["p_value"] == pytest.approx(stats.binomtest(sum(a & ~b), sum(a != b)).pvalue)


def test_more_runs_shows_the_librarys_paired_interval():
    cool, warm = datasets.routing_runs(0.7), datasets.routing_runs(1.0)
    first_three = ([row[:3] for row in runs.answers] for runs in (cool, warm))
    theirs = paired_difference(accuracy_score, cool.gold, *first_three)
    ours = views.more_runs.draw(runs=3).facts["gap"]
    assert (ours.low, ours.high) == pytest.approx((theirs.low, theirs.high))


def test_every_usual_paired_interval_keeps_the_plain_prompt():
    gains = datasets.prompt_trials().correct[13].astype(int) - datasets.routing().correct
    assert (sum(gains == 1), sum(gains == -1)) == (38, 17)
    by_t = stats.ttest_1samp(gains, 0).confidence_interval()
    means = np.random.default_rng(0).choice(gains, (5000, len(gains))).mean(axis=1)
    for low, high in (by_t, np.percentile(means, [2.5, 97.5])):
        assert 0 < low < 0.06 < gains.mean() < high
        feedback = check("new_prompt", ("keep", low))
        assert feedback.status == "passed" and "+0.027 to +0.147" in feedback.message
        assert check("new_prompt", ("switch", low)).reason == "too_small"
