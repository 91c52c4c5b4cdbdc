"""From a formula and a tally to one number: the `average` and `zero_division` arguments."""

import warnings
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

import numpy as np

from .formulas import Counts
from .tally import LabelSets, OneLabel, positions

AVERAGES = ("binary", "micro", "macro", "weighted", "samples")


class UndefinedMetricWarning(UserWarning):
    """A score was 0/0."""


def averaged(
    formula: Callable[[Counts], Any],
    data: OneLabel | LabelSets,
    labels: Any,
    pos_label: Any,
    average: str | None,
    zero_division: str | float,
) -> Any:
    _check_average(average, data)
    if average == "binary":
        labels = _positive_class(data.labels, pos_label)
    only = None if labels is None else positions(labels, data.labels)
    if average == "samples" and isinstance(data, LabelSets):
        counts = data.by_item(only)
    elif only is None:
        counts = data.by_label()
    else:
        counts = Counts(*(np.append(count, 0)[only] for count in data.by_label()))
    if average == "micro":
        counts = counts.pooled()

    scores = _fill_undefined(np.atleast_1d(formula(counts)), zero_division)
    if average is None:
        return scores
    defined = ~np.isnan(scores)
    scores = scores[defined]
    if len(scores) == 0:
        return float(_fill_undefined(np.array([np.nan]), zero_division)[0])
    if average == "weighted" and (sizes := (counts.tp + counts.fn)[defined]).any():
        return float(np.average(scores, weights=sizes))
    return float(scores.sum()) / len(scores)


def _check_average(average: str | None, data: OneLabel | LabelSets) -> None:
    if average is not None and average not in AVERAGES:
        close = get_close_matches(str(average).lower(), AVERAGES, n=1)
        guess = f" Did you mean {close[0]!r}?" if close else ""
        raise ValueError(f"average={average!r} is not one of {AVERAGES} or None.{guess}")
    sets = isinstance(data, LabelSets)
    if average == "binary" and (sets or len(data.labels) > 2):
        raise ValueError(
            f"These are {'label sets' if sets else f'{len(data.labels)} classes'}, and the default "
            "average='binary' is for two classes. Choose average='macro', 'micro', 'weighted'"
            + (", 'samples' or None." if sets else " or None.")
        )
    if average == "samples" and not sets:
        raise ValueError("average='samples' is for label sets. Choose 'macro' or 'micro'.")


def _positive_class(seen: list[Any], pos_label: Any) -> list[Any]:
    other_type = isinstance(pos_label, str) != isinstance(seen[0], str)
    if pos_label not in seen and (len(seen) == 2 or other_type):
        raise ValueError(
            f"pos_label={pos_label!r} is not one of the labels {seen}. "
            f"Say which class is the positive one, such as pos_label={seen[-1]!r}."
        )
    return [pos_label]


def _fill_undefined(scores: Any, zero_division: str | float) -> Any:
    if zero_division not in ("warn", 0, 1) and zero_division == zero_division:
        raise ValueError(f"zero_division={zero_division!r} must be 'warn', 0, 1 or np.nan.")
    undefined = np.isnan(scores)
    if not np.count_nonzero(undefined):
        return scores
    if zero_division == "warn":
        message = "A score is 0/0, so it is undefined. It counts as 0: set zero_division to choose."
        warnings.warn(message, UndefinedMetricWarning, stacklevel=4)
    scores[undefined] = 0.0 if zero_division == "warn" else zero_division
    return scores
