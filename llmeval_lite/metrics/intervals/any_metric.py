"""An interval for any metric, by the best method that fits it."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import Any

import numpy as np

from ..averaging import UndefinedMetricWarning
from ..wording import WORDS
from .bootstrap import bootstrap_interval
from .differences import share_gap
from .evidence import count_evidence
from .groups import Groups, as_groups
from .interval import Interval, check_level, warn_if_untrusted
from .known_metrics import KnownScorer, is_known
from .runs import between_run_variances, run_effect_of_resamples, with_run_variance
from .scorer import Metric, Scorer
from .shares import share_interval

METHODS = ("auto", "bootstrap")


def confidence_interval(
    metric: Metric,
    y_true: Any,
    y_pred: Any,
    *,
    level: float = 0.95,
    seed: int = 0,
    method: str = "auto",
    groups: Any = None,
) -> Interval:
    """`metric(y_true, y_pred)`, and the range in which its true value plausibly lies.

    A share from this package, such as `accuracy_score` or `partial(recall_score, pos_label="spam")`,
    gets Wilson's interval. Any other function gets a bootstrap, which warns and sets `.caution`
    where it cannot be trusted. `method="bootstrap"` asks for the plain percentile bootstrap.

    `groups` has an id an item, for items that belong together, such as questions on one document.
    `y_pred` may be items x runs, and the interval then allows for the variance between runs. This
    package's metrics are averaged over the runs; a function of your own is handed the whole grid.
    """
    return warn_if_untrusted(_interval(metric, y_true, [y_pred], level, seed, method, groups))


def paired_difference(
    metric: Metric,
    y_true: Any,
    pred_a: Any,
    pred_b: Any,
    *,
    level: float = 0.95,
    seed: int = 0,
    method: str = "auto",
    groups: Any = None,
) -> Interval:
    """A's score minus B's on the same items, and the range in which the true gap plausibly lies.

    Shares get Bonett and Price's interval. The rest is as for `confidence_interval`.
    """
    predictions = [pred_a, pred_b]
    return warn_if_untrusted(_interval(metric, y_true, predictions, level, seed, method, groups))


def _interval(
    metric: Metric,
    y_true: Any,
    predictions: list[Any],
    level: float,
    seed: int,
    method: str,
    groups: Any,
) -> Interval:
    check_level(level)
    if method not in METHODS:
        raise ValueError(WORDS("bad_method", method=method))
    scorers = [Scorer(metric, y_true, y_pred) for y_pred in predictions]
    grouped = as_groups(groups, scorers[0].items)
    if method == "auto" and is_known(metric):
        known = [KnownScorer(metric, scorer.tallies) for scorer in scorers]
        found = interval_of(known, grouped, level, seed)
        # One score is the metric's own value, to the last digit.
        return replace(found, estimate=scorers[0].estimate) if len(scorers) == 1 else found
    return _by_bootstrap(scorers, grouped, level, seed, widen=method == "auto")


def interval_of(
    systems: Sequence[KnownScorer], groups: Groups | None, level: float, seed: int = 0
) -> Interval:
    """For one system's score on a known metric, or for the first system's minus the second's."""
    return _as_share(systems, groups, level) or _by_bootstrap(systems, groups, level, seed)


def _as_share(
    systems: Sequence[KnownScorer], groups: Groups | None, level: float
) -> Interval | None:
    """None unless every run is a mean over the same items, which two precisions seldom are."""
    grids = [system.item_scores for system in systems if system.item_scores is not None]
    if len(grids) < len(systems):
        return None
    counted = ~np.isnan(grids[0][:, 0])
    if not counted.any() or any((counted == np.isnan(grid).T).any() for grid in grids):
        return None
    if not counted.all():
        grids = [grid[counted] for grid in grids]
        groups = groups and as_groups(groups.of_item[counted], len(grids[0]))
    is_f1 = systems[0].is_f1_of_one_class
    if len(grids) == 2:
        return None if is_f1 else share_gap(grids[0], grids[1], groups, level).interval
    found = share_interval(grids[0], groups, level)
    if is_f1:
        estimate, low, high = (2 * j / (1 + j) for j in (found.estimate, found.low, found.high))
        return Interval(estimate, low, high, found.caution)
    return found


def _by_bootstrap(
    systems: Sequence[Scorer | KnownScorer],
    groups: Groups | None,
    level: float,
    seed: int,
    widen: bool = True,
) -> Interval:
    """Two systems are scored on the same resamples, so what they have in common cancels."""
    with warnings.catch_warnings(action="ignore", category=UndefinedMetricWarning):
        scores = [system.run_scores() for system in systems]
        resampled = [system.resampled(groups, seed) for system in systems]
    first, tallies = systems[0], [system.tallies for system in systems]
    evidence = count_evidence(first.items, tallies if all(tallies) else [], groups)
    if isinstance(first, KnownScorer) and first.average == "micro" and first.labels is None:
        del evidence["rare_classes"]  # pooled counts do not depend on them
    estimate = _first_minus_second([of_runs.mean() for of_runs in scores])
    spread = _first_minus_second([of_runs.mean(axis=1) for of_runs in resampled])
    found = bootstrap_interval(estimate, spread, evidence, level, widen=widen)
    if not widen:
        return found
    between_runs = between_run_variances(*map(run_effect_of_resamples, scores, resampled))
    is_rate = all(tallies) and all(0 <= each.min() <= each.max() <= 1 for each in resampled)
    limits = (0.0 if len(systems) == 1 else -1.0, 1.0) if is_rate else (-inf, inf)
    return with_run_variance(found, between_runs, level, limits)


def _first_minus_second(values: list[Any]) -> Any:
    return values[0] - values[1] if len(values) == 2 else values[0]
