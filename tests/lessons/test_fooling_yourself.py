import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import accuracy_score as weighted_accuracy

from llmeval_lite import accuracy_score, confidence_interval, datasets, views
from llmeval_lite.exercises import check

from .taught import assert_taught

LESSON = "fooling_yourself"


def mean_of_the_best(prompts, items):
    """Exactly, for prompts that are each truly 0.70: the best beats k unless none of them does."""
    return np.mean(1 - stats.binom(items, 0.7).cdf(np.arange(items)) ** prompts)


@pytest.mark.parametrize(
    ("anchor", "value", "text"),
    [
        ("searches.max(axis=1)", round(mean_of_the_best(20, 100), 3), "0.783"),
        ("run 20 independent statistical tests", round(100 * stats.binom(20, 0.05).sf(0)), "64"),
        ("400 / (1 + 7 * 0.5)", round(400 / 4.5), "89"),
        ("(18 + 48) / 100", views.easy_and_hard.draw().facts["overall"][0], "0.66"),
        ("(18 + 48) / 100", views.easy_and_hard.draw().facts["overall"][1], "0.74"),
        ("Now test a perfect model", views.wrong_gold.draw().facts["perfect"], "0.95"),
        ("0.90 * 0.95 + 0.10", views.wrong_gold.draw().facts["good"], "0.86"),
        ("0.30 * 1 + 0.70", views.leaked_test.draw(memorised=30).facts["public"], "0.72"),
    ],
)
def test_value(anchor, value, text):
    assert_taught(LESSON, anchor, value, text)


@pytest.mark.parametrize(("tried", "items"), [(1, 100), (2, 100), (20, 100), (20, 20)])
def test_the_simulated_winner_scores_what_theory_says(tried, items):
    facts = views.best_of_many.draw(tried=tried, items=items).facts
    assert facts["tuning"] == pytest.approx(100 * mean_of_the_best(tried, items), abs=0.3)
    assert facts["fresh"] == pytest.approx(70, abs=0.3)


def test_the_real_winner_scores_as_in_a_plain_search():
    correct, rng, winners = datasets.prompt_trials().correct, np.random.default_rng(1), []
    for _ in range(1000):
        shuffled = correct[rng.permutation(20)][:, rng.permutation(240)]
        best = shuffled[shuffled[:, :40].sum(axis=1).argmax()]
        winners.append((100 * best[:40].mean(), 100 * best[40:].mean()))
    facts = views.best_of_many.draw(prompts="real", tried=20, items=40).facts
    assert [facts["tuning"], facts["fresh"]] == pytest.approx(np.mean(winners, axis=0), abs=0.7)


def test_the_grouped_view_agrees_with_the_library_and_an_analysis_of_variance():
    sums = datasets.sum_runs()
    answers = [answer for row in sums.answers for answer in row[:4]]
    facts = views.grouped_items.draw(size=4).facts
    theirs = confidence_interval(
        accuracy_score, np.repeat(sums.gold, 4), answers, groups=np.repeat(range(50), 4)
    )
    assert (facts["kept"].low, facts["kept"].high) == pytest.approx((theirs.low, theirs.high))
    ratio = stats.f_oneway(*sums.correct[:, :4].astype(float)).statistic
    assert facts["correlation"] == pytest.approx((ratio - 1) / (ratio + 3))
    assert facts["worth"] == pytest.approx(200 / (1 + 3 * facts["correlation"]), abs=1)


def test_passages_that_do_not_cluster_are_worth_their_questions_and_no_more():
    facts = views.grouped_items.draw(recording="passages").facts
    assert (round(facts["correlation"], 2), facts["worth"]) == (-0.07, 80)


@pytest.mark.parametrize("share", [10, 27, 80])
def test_a_new_mix_is_a_weighted_accuracy(share):
    theirs = []
    for routing in map(datasets.routing, ("large", "base")):
        billing = np.array(routing.gold) == "billing"
        weights = np.where(billing, share / billing.sum(), (100 - share) / np.sum(~billing))
        theirs.append(weighted_accuracy(routing.gold, routing.reply, sample_weight=weights))
    facts = views.billing_share.draw(billing=share).facts
    assert facts["overall"] == pytest.approx(theirs)
    assert facts["leader"] == ("first" if theirs[0] > theirs[1] else "second")


def test_the_winner_is_chosen_on_one_part_and_scored_on_the_other():
    trials = datasets.prompt_trials()
    tuning, held_out = (part.mean(axis=1) for part in np.split(trials.correct, [60], axis=1))
    best, peeked = tuning.argmax(), held_out.argmax()
    assert np.sum(tuning == tuning.max()) == 1 and held_out[peeked] > held_out[best]
    answers = {
        "right": (best, held_out[best]),
        "tuning_score": (best, tuning[best]),
        "all_tickets": (best, trials.correct[best].mean()),
        "best_held_out": (best, held_out.max()),
        "peeked": (peeked, held_out.max()),
    }
    for reason, (row, score) in answers.items():
        answer = [trials.names[row].upper(), round(score, 2)]
        assert check("honest_winner", lambda answer=answer: answer).reason == reason
