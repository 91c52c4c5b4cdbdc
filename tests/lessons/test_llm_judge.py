import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score as their_kappa
from sklearn.metrics import roc_auc_score

from llmeval_lite import cohen_kappa_score, corrected_pass_rate, datasets, views
from llmeval_lite.exercises import check

from .taught import assert_taught

TRUTH = np.repeat([True, True, False, False], [85, 5, 3, 7])
JUDGED = np.repeat([True, False, True, False], [85, 5, 3, 7])
START = views.chance_agreement.draw().facts


@pytest.mark.parametrize(
    ("anchor", "value", "text"),
    [
        ("agreement = (tp + tn) / 100", np.mean(TRUTH == JUDGED), "0.92"),
        ("chance = both_pass + both_reject", START["chance"], "0.804"),
        ("careful_mistakes) / broken_mistakes", cohen_kappa_score(TRUTH, JUDGED), "0.5918"),
        ("report all three numbers", JUDGED[TRUTH].mean(), "0.9444"),
        ("report all three numbers", 1 - JUDGED[~TRUTH].mean(), "0.7"),
        ("report all three numbers", TRUTH.mean(), "0.9"),
        ("report all three numbers", cohen_kappa_score(TRUTH, [True] * 100), "0"),
    ],
)
def test_value(anchor, value, text):
    assert_taught("llm_judge", anchor, value, text)


def test_the_correction_finds_the_true_rate():
    estimate = corrected_pass_rate(JUDGED, TRUTH, JUDGED).estimate
    assert_taught("llm_judge", "(judged - false_positive_rate) /", estimate, "0.9")
    for true_rate in (20, 50, 84):
        facts = views.judged_and_true.draw(true_rate=true_rate).facts
        assert facts["judged"] == pytest.approx(0.3 + 0.65 * true_rate / 100)
        assert facts["low"] < facts["estimate"] == pytest.approx(true_rate / 100)


def test_the_views_kappa_is_scikit_learns():
    assert START["kappa"] == pytest.approx(their_kappa(TRUTH, JUDGED))


def test_the_views_of_recordings_count_what_was_recorded():
    graded, pairs = datasets.free_text(), datasets.judged_pairs()
    counts = views.three_graders.draw(grader="judge").facts["counts"]
    assert counts.fp == np.sum(graded.verdict & ~graded.truth)
    first, second = np.array(pairs.reply).T
    assert views.swap_order.draw(order="first").facts["right"] == np.sum(first == "A")
    assert views.swap_order.draw(order="second").facts["right"] == np.sum(second == "B")
    assert views.swap_order.draw(order="both").facts["flipped"] == np.sum(first == second)


def test_weighting_the_two_groups_finds_the_true_rate():
    more_verdicts = [True] * 900 + [False] * 100
    estimate = corrected_pass_rate(more_verdicts, TRUTH, JUDGED, sampled="by_verdict").estimate
    assert_taught("llm_judge", "weight_passed * good_if_passed", estimate, "0.911")
    assert_taught("llm_judge", "We apply our two shares", round(1000 * estimate), "911")


@pytest.mark.parametrize(("rubric", "text"), [("bare", "0.77"), ("described", "0.82")])
def test_the_auc_is_scikit_learns(rubric, text):
    graded = datasets.judged_routing(rubric)
    theirs = round(roc_auc_score(graded.truth, graded.p_yes), 2)
    assert_taught("llm_judge", "round(auc(graded", theirs, text)


@pytest.mark.parametrize("estimate", [29 / 52, 62 / 80 * 29 / 38, 24 / 28 * 29 / 38, 0.765])
def test_going_live_is_told_what_the_labels_show(estimate):
    feedback = check("go_live", lambda: ("no", estimate))
    assert feedback.status == "passed" and "42% to 68%" in feedback.message
