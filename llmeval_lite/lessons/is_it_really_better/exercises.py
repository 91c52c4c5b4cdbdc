"""Lesson 08's checks, predictions and quiz."""

from statistics import NormalDist
from typing import Any

import numpy as np

from ... import accuracy_score, confidence_interval, datasets, paired_difference
from ...metrics.formulas import Array
from ...metrics.intervals import mcnemar_p
from ...ui.checking import Case, Exercise
from ...ui.decisions import Decision, Finding, as_number, as_option
from ...ui.questions import Question

NEW_PROMPT = 13  # its position among the twenty recorded prompts
SMALLEST_GAIN = 0.06
TOLERANCE = 0.008  # other paired methods, such as the bootstrap, give slightly different ends


def _marks(rng: np.random.Generator) -> Case:
    items = int(rng.integers(300, 500))
    return {"marks": (rng.random(items) < rng.uniform(0.35, 0.65)).astype(int)}


def _percentiles(scores: Array, ends: list[float], size: int = 0) -> Array:
    """Percentiles of the resamples' means. For hundreds of items, their distribution is normal."""
    means = NormalDist(scores.mean(), scores.std() / np.sqrt(size or len(scores)))
    return np.array([means.inv_cdf(end / 100) for end in ends])


def _routed(rng: np.random.Generator) -> Case:
    teams = ["billing", "delivery", "safety"]
    gold, pred_a, pred_b = rng.choice(teams, (3, rng.integers(12, 25)))
    pred_a = np.where(rng.random(len(gold)) < 0.5, gold, pred_a)
    return {"gold": gold, "pred_a": pred_a, "pred_b": pred_b}


def _p_value(wins: Array, losses: Array) -> float:
    """McNemar's exact test, given which tickets count as wins and which as losses."""
    return mcnemar_p(int(wins.sum()), int(losses.sum()))


def _weigh_new_prompt(answer: Any) -> Finding:
    decision, given = answer
    decision, given = as_option(decision, "switch", "keep"), as_number(given, -1, 1)
    plain, new_pred = datasets.routing("base", "plain"), datasets.prompt_trials().preds[NEW_PROMPT]
    gain = paired_difference(accuracy_score, plain.gold, new_pred, plain.pred)
    if abs(given - gain.low) <= TOLERANCE:
        is_right = (decision == "switch") == (gain.low >= SMALLEST_GAIN)
        return "right" if is_right else "too_small", {"low": gain.low, "high": gain.high}
    new, old = (
        confidence_interval(accuracy_score, plain.gold, pred) for pred in (new_pred, plain.pred)
    )
    mistakes = [
        ("separate_intervals", new.low - old.high),
        ("unpaired", gain.estimate - np.hypot(new.estimate - new.low, old.high - old.estimate)),
        ("estimate", gain.estimate),
        ("reversed", -gain.high),
        ("reversed", -gain.low),
        ("upper_end", gain.high),
    ]
    name, figure = min(mistakes, key=lambda mistake: abs(given - mistake[1]))
    return name if abs(given - figure) <= TOLERANCE else "wrong_number", {}


EXERCISES = {
    "bootstrap": Exercise(
        right=lambda marks: _percentiles(marks, [2.5, 97.5]),
        examples=[],
        generate=_marks,
        noise=0.0045,
        mistakes={
            "no_width": lambda marks: (marks.mean(), marks.mean()),
            "single_scores": lambda marks: np.percentile(marks, [2.5, 97.5]),
            "redraw_size": lambda marks: _percentiles(marks, [2.5, 97.5], size=1000),
            "ninety": lambda marks: _percentiles(marks, [5, 95]),
            "fractions": lambda marks: _percentiles(
                marks, [0.1, 0.975]
            ),  # 0.1 is the lowest of 1,000
        },
    ),
    "paired_test": Exercise(
        right=lambda gold, pred_a, pred_b: _p_value(
            (pred_a == gold) & (pred_b != gold), (pred_b == gold) & (pred_a != gold)
        ),
        examples=[
            {
                "gold": np.array(["billing", "billing", "safety", "safety"]),
                "pred_a": np.array(["billing", "billing", "safety", "billing"]),
                "pred_b": np.array(["safety", "safety", "billing", "delivery"]),
            }
        ],
        generate=_routed,
        buggy=lambda gold, pred_a, pred_b: _p_value(
            (pred_a != pred_b) & (pred_a == gold), (pred_a != pred_b) & (pred_a != gold)
        ),
        mistakes={
            "totals": lambda gold, pred_a, pred_b: _p_value(pred_a == gold, pred_b == gold),
            "ties_as_wins": lambda gold, pred_a, pred_b: _p_value(
                (pred_a != pred_b) & (pred_b != gold), (pred_a != pred_b) & (pred_b == gold)
            ),
            "every_error": lambda gold, pred_a, pred_b: _p_value(
                (pred_a != pred_b) & (pred_a == gold), pred_a != gold
            ),
        },
    ),
    "new_prompt": Decision(
        _weigh_new_prompt,
        examples={
            "right": ("keep", 0.027),
            "too_small": ("switch", 0.027),
            "separate_intervals": ("keep", -0.038),
            "unpaired": ("keep", -0.001),
            "estimate": ("switch", 0.088),
            "reversed": ("keep", -0.147),
            "upper_end": ("switch", 0.147),
            "wrong_number": ("keep", -0.3),
        },
    ),
}

PREDICTIONS = {
    "overlapping_intervals": Question(right="yes"),
}

QUIZ = {
    "halve_the_width": Question(right="four_hundred"),
    "gap_includes_zero": Question(right="cannot_tell"),
    "meaning_of_p": Question(right="if_equal"),
}
