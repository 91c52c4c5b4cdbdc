from typing import Any

import numpy as np

from ..checking import Case, Exercise
from ..questions import Question


def _counts(rng: np.random.Generator) -> Case:
    return dict(zip(("tp", "fn", "fp", "tn"), rng.integers(1, 60, 4).tolist(), strict=True))


def _labels(rng: np.random.Generator) -> Case:
    return dict(zip(("actual", "predicted"), rng.integers(0, 2, (2, 10)), strict=True))


def _four(a: Any, p: Any) -> tuple[Any, ...]:
    return tuple(np.sum((a == i) & (p == j)) for i, j in ((1, 1), (1, 0), (0, 1), (0, 0)))


EXAMPLE = [{"tp": 8, "fn": 12, "fp": 2, "tn": 78}]
EXERCISES = {
    "precision": Exercise(
        right=lambda tp, fn, fp, tn: tp / (tp + fp),
        examples=EXAMPLE,
        generate=_counts,
        mistakes={
            "That is recall: you divided by everything that really was a complaint. Precision "
            "divides by everything the model flagged.": lambda tp, fn, fp, tn: tp / (tp + fn),
            "You divided by all predictions. Precision divides by the positive ones only.": (
                lambda tp, fn, fp, tn: tp / (tp + fn + fp + tn)
            ),
            "That is accuracy. Precision ignores the tickets that the model left alone.": (
                lambda tp, fn, fp, tn: (tp + tn) / (tp + fn + fp + tn)
            ),
            "Python divides before it adds. Put brackets round the bottom of the fraction.": (
                lambda tp, fn, fp, tn: tp / tp + fp
            ),
        },
        hints=[
            "Precision looks only at flagged tickets. Which two counts were flagged?",
            "Flagged tickets are the two kinds that end in P. Of those, TP were right.",
            "Divide tp by (tp + fp).",
        ],
    ),
    "count_outcomes": Exercise(
        right=_four,
        examples=[{"actual": np.array([1, 1, 1, 0]), "predicted": np.array([1, 0, 0, 0])}],
        generate=_labels,
        mistakes={
            "FN and FP have changed places. A false negative was predicted 0 and was really 1.": (
                lambda a, p: _four(p, a)
            ),
            "Nothing matched. The labels here are the numbers 1 and 0.": lambda a, p: (0, 0, 0, 0),
            "That is scikit-learn's order, with TN first. Return tp, fn, fp, tn.": (
                lambda a, p: _four(1 - a, 1 - p)
            ),
        },
        hints=[
            "`actual == 1` is an array of True and False, and `np.sum` counts the Trues.",
            "Join two conditions with `&`, each in its own brackets.",
            "tp is `np.sum((actual == 1) & (predicted == 1))`. The others change a 1 to a 0.",
        ],
    ),
}

PREDICTIONS = {
    "flag_nothing": Question(
        "Two tickets in 100 are complaints. One model never flags anything. Another gets 90% of "
        "complaints and 90% of other tickets right. Which has the higher accuracy?",
        {
            "The one that works": "It is right on 90 tickets in 100. Count the other one's.",
            "The one that never flags": "It is right on all 98 ordinary tickets: 98 in 100 against "
            "90. It wins on accuracy without catching one complaint.",
            "They tie": "They would tie if 10 tickets in 100 were complaints.",
        },
        right=1,
    )
}

QUIZ = [
    Question(
        "A customer is furious, and the model says “not a complaint”. What is that?",
        {
            "A false positive": "Positive would mean that the model said “complaint”.",
            "A true negative": "True would mean that the model was right.",
            "A false negative": "The model said no (negative) and was wrong (false). It is a miss.",
        },
        right=2,
    ),
    Question(
        "Staff say that most flagged tickets turn out to be harmless. Which score is low?",
        {
            "Precision": "Staff see the flagged tickets, and precision is the share of those that "
            "are real.",
            "Recall": "Recall is about complaints that were never flagged. Staff don't see those.",
            "Accuracy": "If few tickets are flagged, accuracy can be high all the same.",
        },
        right=0,
    ),
    Question(
        "You lower the threshold, so more tickets are flagged. What is certain?",
        {
            "Precision falls": "It usually does, but it rises if the new flags are all complaints.",
            "Recall does not fall": "Every complaint caught before is still caught, and the number "
            "of complaints has not changed.",
            "Accuracy rises": "That depends on whether the new flags are mostly right.",
        },
        right=1,
    ),
]
