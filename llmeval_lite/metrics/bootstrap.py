"""How far a score could be from the truth: percentile bootstrap intervals over items."""

import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .averaging import UndefinedMetricWarning
from .formulas import Array
from .inputs import as_column, as_grid, check_lengths, is_row
from .tally import RunsGivenError

Metric = Callable[[Any, Any], Any]
RESAMPLES = 1000


@dataclass(frozen=True)
class Interval:
    estimate: float
    low: float
    high: float

    def __repr__(self) -> str:
        return f"Interval(estimate={self.estimate:.4f}, low={self.low:.4f}, high={self.high:.4f})"


def confidence_interval(
    metric: Metric, y_true: Any, y_pred: Any, *, level: float = 0.95, seed: int = 0
) -> Interval:
    """`metric(y_true, y_pred)`, and the range it covers when the items are redrawn.

    `y_pred` may be items x runs, and an item's runs then stay together. This package's metrics
    are averaged over the runs; a function of your own is handed the whole grid.
    """
    score, items = _scorer(metric, y_true, y_pred)
    return _bootstrap(score, items, level, seed)


def paired_difference(
    metric: Metric, y_true: Any, pred_a: Any, pred_b: Any, *, level: float = 0.95, seed: int = 0
) -> Interval:
    """A's score minus B's, with both scored on the same redrawn items every time."""
    (a, items), (b, _) = _scorer(metric, y_true, pred_a), _scorer(metric, y_true, pred_b)
    return _bootstrap(lambda picked: a(picked) - b(picked), items, level, seed)


def _bootstrap(score: Callable[[Array], float], items: int, level: float, seed: int) -> Interval:
    if not 0 < level < 1:
        raise ValueError(f"level={level} must lie between 0 and 1. For 95%, write 0.95.")
    estimate = score(np.arange(items))
    rng = np.random.default_rng(seed)
    with warnings.catch_warnings(action="ignore", category=UndefinedMetricWarning):
        scores = [score(rng.integers(items, size=items)) for _ in range(RESAMPLES)]
    low, high = np.quantile(scores, [(1 - level) / 2, (1 + level) / 2])
    return Interval(estimate, float(low), float(high))


def _scorer(metric: Metric, y_true: Any, y_pred: Any) -> tuple[Callable[[Array], float], int]:
    """A function from picked items to their score, and the number of items."""
    if not callable(metric):
        raise TypeError("metric must be a function, such as accuracy_score, with no brackets.")
    true, pred = _indexable(y_true, "y_true"), _indexable(y_pred, "y_pred")
    check_lengths(y_true=true, y_pred=pred)
    try:
        runs, first = [pred], metric(true, pred)
    except RunsGivenError:
        runs, first = list(pred.T), metric(true, pred[:, 0])
    if np.ndim(first):
        raise ValueError("metric must return one number. Choose an average, such as 'macro'.")

    def score(picked: Array) -> float:
        return sum(float(metric(true[picked], run[picked])) for run in runs) / len(runs)

    return score, len(true)


def _indexable(values: Any, name: str) -> Array:
    column = as_column(values, name)
    if is_row(column[0]):
        column = as_grid(column, name)
    elif isinstance(column[0], str):  # equal labels become one object, which compares faster
        column = [sys.intern(x) if type(x) is str else x for x in column]
    array = np.array(column)
    return array if array.dtype.kind in "biuf" else np.array(column, dtype=object)
