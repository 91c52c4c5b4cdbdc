"""The confusion matrix, and Cohen's kappa, which is read from it."""

import warnings
from typing import Any

import numpy as np

from .averaging import UndefinedMetricWarning
from .formulas import Array, ratio
from .tally import LabelSets, OneLabel, positions, tally
from .wording import WORDS

DISTANCE_POWERS = {"linear": 1, "quadratic": 2}
HIGHEST_RATING = 10


def confusion_matrix(y_true: Any, y_pred: Any, *, labels: Any = None) -> Array:
    """Rows are actual and columns predicted, in sorted order unless `labels` gives one.

    If any prediction is None, a last column counts those.
    """
    matrix = _count_pairs(y_true, y_pred, labels)
    if labels is None and len(matrix) == 1:
        warnings.warn(
            WORDS("one_class", columns=matrix.shape[1]),
            stacklevel=2,
        )
    return matrix


def cohen_kappa_score(y1: Any, y2: Any, *, labels: Any = None, weights: str | None = None) -> float:
    """(agreement - chance) / (1 - chance): 1 is full agreement, and 0 is no better than chance.

    For grades in order, `weights` ("linear" or "quadratic") makes a near miss cost less than a far
    one. The order is that of `labels`, or else sorted. None in `y2` agrees with nothing.
    """
    if weights is not None and weights not in DISTANCE_POWERS:
        raise ValueError(WORDS("bad_weights", weights=weights))
    matrix = _count_pairs(y1, y2, labels)
    if weights and matrix.shape[1] > len(matrix):
        raise ValueError(WORDS("unparsed_grade"))
    distance = np.abs(np.subtract(*np.indices(matrix.shape)))
    kappa = _weighted_kappa(
        matrix, distance ** DISTANCE_POWERS[weights] if weights else distance > 0
    )
    if np.isnan(kappa):
        message = WORDS("kappa_undefined")
        warnings.warn(message, UndefinedMetricWarning, stacklevel=2)
    return float(kappa)


def rating_kappa(run: OneLabel) -> float | None:
    """Quadratic weighted kappa if the gold labels could be ratings, such as 1 to 5, or else None.

    An answer that is unparsed, or is no rating, costs as much as the farthest miss on the scale.
    """
    ratings = np.array([*map(_as_rating, run.labels), np.nan])  # the last is for unparsed
    in_gold = np.flatnonzero(np.bincount(run.true))
    if np.isnan(ratings[in_gold]).any() or len(in_gold) < 2 or np.sum(~np.isnan(ratings)) < 3:
        return None
    ratings, place = np.unique(ratings, return_inverse=True)  # all that are no rating become one
    size = len(ratings)
    pairs = place[run.true] * size + place[run.pred]
    matrix = np.bincount(pairs, minlength=size * size).reshape(size, size)
    cost = (ratings[:, None] - ratings) ** 2
    return float(_weighted_kappa(matrix, np.nan_to_num(cost, nan=np.nanmax(cost))))


def _as_rating(label: Any) -> float:
    try:
        return float(label) if abs(float(label)) <= HIGHEST_RATING else np.nan
    except ValueError:
        return np.nan


def _weighted_kappa(matrix: Array, cost: Array) -> Any:
    """1 - the cost of the disagreements seen / the cost of those that chance would give."""
    matrix = matrix.astype(float)  # a product of counts can overflow a browser's 32-bit integers
    by_chance = ratio(np.outer(matrix.sum(axis=1), matrix.sum(axis=0)), matrix.sum())
    return 1 - ratio(np.sum(cost * matrix), np.sum(cost * by_chance))


def _count_pairs(y_true: Any, y_pred: Any, labels: Any) -> Array:
    """How many items have each pair of labels, with a warning if `labels` leaves any out."""
    data = tally(y_true, y_pred)
    if isinstance(data, LabelSets):
        raise ValueError(WORDS("matrix_of_sets"))
    unparsed = len(data.labels)
    order = np.arange(unparsed) if labels is None else np.array(positions(labels, data.labels))
    if not np.isin(order, data.true).any():
        raise ValueError(WORDS("no_label_occurs", labels=labels))
    size = len(order)
    place = np.full(unparsed + 1, -1)
    place[order] = np.arange(size)
    place[unparsed] = size
    rows, columns = place[data.true], place[data.pred]
    listed = (rows >= 0) & (columns >= 0)
    if not listed.all():
        unlisted = [data.labels[i] for i in np.flatnonzero(place < 0)]
        warnings.warn(
            WORDS(
                "items_left_out", left_out=np.sum(~listed), items=len(listed), examples=unlisted[:5]
            ),
            stacklevel=3,
        )
    width = size + int(not data.parsed.all())
    cells = np.bincount(rows[listed] * width + columns[listed], minlength=size * width)
    return cells.reshape(size, width)
