"""What this package's metrics are: a mean of one score an item, or a formula over class counts.

Knowing that gives a share its exact interval, and lets a bootstrap add up counts in place of
scoring every resample from the start.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np

from .. import formulas, scores
from ..averaging import chosen_classes
from ..formulas import Array, Counts, ratio
from ..inputs import is_missing
from ..tally import LabelSets, OneLabel
from .bootstrap import bundle_weights
from .evidence import Runs
from .groups import Groups
from .scorer import Metric

FORMULAS: dict[Metric, Callable[[Counts], Any]] = {
    scores.precision_score: formulas.precision,
    scores.recall_score: formulas.recall,
    scores.f1_score: formulas.f1,
    scores.jaccard_score: formulas.jaccard,
}
KNOWN = (scores.accuracy_score, scores.hamming_loss, *FORMULAS)


def is_known(metric: Metric) -> bool:
    """Whether this is a metric of this package, alone or with options from `functools.partial`."""
    function, options = _unwrapped(metric)
    skips_undefined = is_missing(options.get("zero_division", 0)) and "average" in options
    return function in KNOWN and not skips_undefined


def _unwrapped(metric: Metric) -> tuple[Metric, dict[str, Any]]:
    return (metric.func, metric.keywords) if isinstance(metric, partial) else (metric, {})


class KnownScorer:
    """A known metric, bound to a tally for each run."""

    def __init__(self, metric: Metric, tallies: Runs) -> None:
        self.function, options = _unwrapped(metric)
        self.tallies, self.items = tallies, len(tallies[0].parsed)
        self.average, self.labels = options.get("average", "binary"), options.get("labels")
        self.pos_label = options.get("pos_label", 1)
        self.zero_division = float(options.get("zero_division") == 1)

    @cached_property
    def item_scores(self) -> Array | None:
        """Items x runs, with NaN for an item that is not counted. None if it is no such mean."""
        by_run = []
        for run in self.tallies:
            if (found := self._item_scores(run)) is None:
                return None
            by_run.append(found)
        return np.array(by_run, dtype=float).T

    @property
    def is_f1_of_one_class(self) -> bool:
        """Its item scores are then those of Jaccard, J, and F1 is 2J / (1 + J)."""
        is_over_classes = self.function is scores.f1_score and self.average != "samples"
        return is_over_classes and len(self._classes(self.tallies[0]) or ()) == 1

    def run_scores(self) -> Array:
        return np.array([self._of_counts(run.by_label(), run) for run in self.tallies])

    def resampled(self, groups: Groups | None, seed: int) -> Array:
        """Resamples x runs. Only a formula over class counts is ever resampled."""
        bundle_of, weights = bundle_weights(self.items, groups, seed)
        bundles = weights.shape[1]

        def counted(items: Array, labels: Array, size: int) -> Array:
            by_bundle = np.bincount(bundle_of[items] * size + labels, minlength=bundles * size)
            return np.asarray(weights @ by_bundle.reshape(bundles, size))

        by_run = []
        for run in self.tallies:
            counts = Counts(*(counted(*place, len(run.labels)) for place in run.places()))
            by_run.append(self._of_counts(counts, run))
        return np.transpose(by_run)

    def _classes(self, run: OneLabel | LabelSets) -> list[int] | None:
        return chosen_classes(run, self.labels, self.pos_label, self.average)

    def _item_scores(self, run: OneLabel | LabelSets) -> Array | None:
        if self.function is scores.accuracy_score:
            return run.exact()
        if self.function is scores.hamming_loss:
            if isinstance(run, OneLabel):
                return ~run.exact()
            wrong, possible = run.by_item(), run.labels if self.labels is None else self.labels
            return np.asarray((wrong.fp + wrong.fn) / max(1, len(possible)))
        formula, classes = FORMULAS[self.function], self._classes(run)
        if self.average == "samples":
            return np.asarray(np.nan_to_num(formula(run.by_item(classes)), nan=self.zero_division))
        if classes is not None:  # recall is 0/0 on a negative item, which it does not count
            return formula(run.by_item(classes)) if len(classes) == 1 else None
        is_accuracy = self.average == "micro" and formula is not formulas.jaccard
        return (
            run.exact() if is_accuracy and isinstance(run, OneLabel) and run.parsed.all() else None
        )

    def _of_counts(self, counts: Counts, run: OneLabel | LabelSets) -> Any:
        """The metric for each row of counts. Unless classes were chosen, it is over those present."""
        classes = self._classes(run)
        counts = counts if classes is None else counts.of_classes(classes)
        if self.average == "micro":
            return np.nan_to_num(FORMULAS[self.function](counts.pooled()), nan=self.zero_division)
        by_class = np.nan_to_num(FORMULAS[self.function](counts), nan=self.zero_division)
        weights = (sum(counts) > 0) | (classes is not None)
        if self.average == "weighted":
            sizes = counts.tp + counts.fn
            weights = np.where(np.any(sizes, axis=-1, keepdims=True), sizes, weights)
        mean = ratio(np.sum(weights * by_class, axis=-1), np.sum(weights, axis=-1))
        return np.nan_to_num(mean, nan=self.zero_division)
