"""The mean of a score that has no known limits, such as a cost, and the difference of two means.

The interval is Student's t, made longer on the side where the scores have a long tail.
"""

from math import inf, sqrt
from typing import Any, NamedTuple

import numpy as np

from ..formulas import Array
from .distributions import critical_value, two_sided_p
from .groups import Groups, as_groups
from .interval import Interval
from .runs import Variance, between_run_variances, run_effect_of_mean, satterthwaite

LEVEL = 0.95
ENOUGH_ITEMS = 20
ENOUGH_VARYING = 10  # items, or groups, that differ from the usual value
# These were chosen by simulation. The skew is that of the mean, and not of the single scores.
MOST_SKEW, SOME_SKEW = 0.4, 0.15
MOST_ERROR = 0.12  # the standard error of a skewed cost, as a share of its mean


class Gap(NamedTuple):
    """A minus B. The p-value is below 1 - level just when the interval does not reach zero."""

    interval: Interval
    p_value: float


class Mean(NamedTuple):
    """A mean, and what both its interval and its p-value are worked out from."""

    estimate: float
    centre: float  # of the interval
    variance: Variance
    caution: str | None = None
    skew: float = 0.0

    def _extra(self, side: float) -> float:
        """The standard errors that a long tail adds on this side (Cornish and Fisher's term)."""
        return abs(self.skew) * (2 * critical_value(LEVEL) ** 2 + 1) / 6 * (side * self.skew > 0)

    def interval(self, level: float, lowest: float = -inf, highest: float = inf) -> Interval:
        t = critical_value(level, self.variance.degrees_of_freedom)
        error = sqrt(self.variance.value)
        low = min(self.estimate, self.centre - (t + self._extra(-1)) * error)
        high = max(self.estimate, self.centre + (t + self._extra(1)) * error)
        return Interval(self.estimate, max(low, lowest), min(high, highest), self.caution)

    def p_value(self) -> float:
        if not self.variance.value:
            return float(self.estimate == 0 or self.caution not in (None, "near_limit"))
        statistic = abs(self.centre) / sqrt(self.variance.value) - self._extra(-self.centre)
        return two_sided_p(max(0, statistic), self.variance.degrees_of_freedom)


def mean_interval(scores: Array, groups: Any = None) -> Interval:
    """For items x runs. It stops at 0 if no score is negative, and at 1 if the highest score is 1."""
    means = scores.mean(axis=1)
    mean = _mean(means, [scores], groups, means != np.median(means), "near_limit")
    # A small sample of costs often lacks the tail. Their wide spread is then the only sign of it.
    is_cost = scores.min() >= 0 and scores.max() != 1 and mean.skew > SOME_SKEW
    if is_cost and sqrt(mean.variance.value) > MOST_ERROR * mean.estimate:
        mean = mean._replace(caution=mean.caution or "long_tail")
    return mean.interval(
        LEVEL, 0.0 if scores.min() >= 0 else -inf, 1.0 if scores.max() == 1 else inf
    )


def mean_gap(scores_a: Array, scores_b: Array, groups: Any = None) -> Gap:
    """A minus B, for two grids of the same items x any number of runs."""
    gaps = item_gaps(scores_a.mean(axis=1), scores_b.mean(axis=1))
    mean = _mean(gaps, [scores_a, scores_b], groups, gaps != 0, "few_differences")
    if np.allclose(gaps, mean.estimate, rtol=1e-9, atol=0):
        mean = mean._replace(caution=mean.caution or "near_limit")
    return Gap(mean.interval(LEVEL), mean.p_value())


def item_gaps(a: Array, b: Array) -> Array:
    """Each item's score in A minus its score in B. A rounding error is no difference."""
    return np.where(np.isclose(a, b, rtol=1e-12, atol=0), 0.0, a - b)


def _mean(values: Array, systems: list[Array], ids: Any, varying: Array, too_even: str) -> Mean:
    """`too_even` is the caution to give if only a few of the items are `varying`."""
    items, mean = len(values), float(values.mean())
    if items == 1:
        return Mean(mean, mean, Variance(0.0), "few_items")
    grouped = as_groups(ids, items)
    units = grouped or Groups(np.arange(items))  # with no groups, each item stands alone
    variance = satterthwaite(
        Variance(units.variance_of_mean(values), units.degrees_of_freedom),
        *between_run_variances(*(run_effect_of_mean(scores, grouped) for scores in systems)),
    )
    residuals = units.totals(values - mean)
    is_constant = np.allclose(values, mean, rtol=1e-9, atol=0) or not residuals.any()
    skew = 0.0 if is_constant else float(np.sum(residuals**3) / np.sum(residuals**2) ** 1.5)
    cautions = {
        "few_groups": grouped and grouped.effective < ENOUGH_ITEMS,
        "few_items": items < ENOUGH_ITEMS,
        too_even: np.count_nonzero(units.totals(varying)) < ENOUGH_VARYING,
        "long_tail": abs(skew) > MOST_SKEW,
    }
    return Mean(mean, mean, variance, next(filter(cautions.get, cautions), None), skew)
