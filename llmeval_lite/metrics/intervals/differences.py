"""Two sets of scores on the same items: an interval for A minus B, and its p-value."""

from math import exp, lgamma, log
from typing import Any

import numpy as np

from ..inputs import check_lengths
from ..wording import WORDS
from .groups import as_groups
from .interval import Interval
from .means import Gap, Mean
from .runs import Variance, between_run_variances, run_effect_of_mean, satterthwaite
from .shares import as_item_scores


def mcnemar_p(only_a: int, only_b: int) -> float:
    """Exact McNemar: how often fair coin tosses would split the disagreements this unevenly."""
    fewer, tosses = min(only_a, only_b), only_a + only_b
    if fewer < 0:
        raise ValueError(WORDS("negative_count"))
    if tosses - 2 * fewer <= 1:
        return 1.0
    log_ways = lgamma(tosses + 1) - lgamma(fewer + 1) - lgamma(tosses - fewer + 1)
    chance_of_this_split = exp(log_ways - tosses * log(2))
    heads = np.arange(fewer, 0, -1)
    more_uneven = np.cumprod(heads / (tosses - heads + 1))  # each as a multiple of this split
    return 2 * chance_of_this_split * (1 + float(more_uneven.sum()))


def paired_shares(only_a: int, only_b: int, items: int, level: float = 0.95) -> Interval:
    """A's share minus B's, from the items that only one of them gets right (Bonett and Price).

    The interval reaches zero whenever McNemar's exact test cannot rule zero out.
    """
    if items < max(1, only_a + only_b):
        raise ValueError(WORDS("too_many_disagreements", only_a=only_a, only_b=only_b, items=items))
    undecided = mcnemar_p(only_a, only_b) >= 1 - level
    found = _bonett_price(only_a - only_b, only_a + only_b, items).interval(level, -1.0, 1.0)
    if undecided:
        return Interval(found.estimate, min(found.low, 0.0), max(found.high, 0.0))
    return found


def share_gap(scores_a: Any, scores_b: Any, groups: Any = None, level: float = 0.95) -> Gap:
    """The mean of A minus B, given each one's score an item (or items x runs), from 0 to 1.

    If separate items are each won outright or tied, the test is McNemar's exact one.
    """
    a, b = as_item_scores(scores_a), as_item_scores(scores_b)
    check_lengths(scores_a=a, scores_b=b)
    gaps, grouped = a.mean(axis=1) - b.mean(axis=1), as_groups(groups, len(a))
    between_runs = between_run_variances(*(run_effect_of_mean(side, grouped) for side in (a, b)))
    only_a, only_b = int(np.sum(gaps == 1)), int(np.sum(gaps == -1))
    if not grouped and not between_runs and only_a + only_b == np.count_nonzero(gaps):
        return Gap(paired_shares(only_a, only_b, len(gaps), level), mcnemar_p(only_a, only_b))
    if grouped:
        unseen = grouped.variance_unseen(np.abs(grouped.totals(gaps)))
        variance = Variance(grouped.variance_of_mean(gaps) + unseen, grouped.degrees_of_freedom)
        mean = Mean(float(gaps.mean()), float(gaps.mean()), variance, grouped.caution)
    else:
        mean = _bonett_price(gaps.sum(), np.sum(gaps**2), len(gaps))
    mean = mean._replace(variance=satterthwaite(mean.variance, *between_runs))
    return Gap(mean.interval(level, -1.0, 1.0), mean.p_value())


def _bonett_price(total: float, squares: float, items: int) -> Mean:
    """The usual mean and standard error, after adding one made-up win for A and one for B."""
    centre = total / (items + 2)
    variance = (squares + 2) / (items + 2) - centre**2
    return Mean(float(total / items), float(centre), Variance(variance / (items + 2)))
