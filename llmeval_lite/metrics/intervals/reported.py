"""The scores over classes that a report or a comparison shows, each with its interval."""

from functools import partial
from typing import Any

from ..scores import f1_score, hamming_loss, jaccard_score
from ..tally import LabelSets
from .any_metric import interval_of
from .evidence import Runs
from .groups import as_groups
from .interval import Interval
from .known_metrics import KnownScorer
from .means import LEVEL
from .scorer import Metric


def class_intervals(
    *systems: Runs, groups: Any = None, possible_labels: int = 0
) -> dict[str, Interval]:
    """Macro and micro F1 and, for label sets, Hamming loss and Jaccard, as means over runs.

    Given two systems, each interval is for the first one's score minus the second's.
    `possible_labels` is what Hamming loss divides by, if that is more than the labels seen.
    """
    metrics: dict[str, Metric] = {
        "macro_f1": partial(f1_score, average="macro"),
        "micro_f1": partial(f1_score, average="micro"),
    }
    if isinstance(systems[0][0], LabelSets):
        labels = max(possible_labels, *(len(run.labels) for runs in systems for run in runs))
        metrics["hamming_loss"] = partial(hamming_loss, labels=range(labels))
        metrics["jaccard"] = partial(jaccard_score, average="samples", zero_division=1)
    grouped = as_groups(groups, len(systems[0][0].parsed))
    return {
        name: interval_of([KnownScorer(metric, runs) for runs in systems], grouped, LEVEL)
        for name, metric in metrics.items()
    }
