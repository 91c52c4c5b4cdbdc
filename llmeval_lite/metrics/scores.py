"""The classification metrics, with scikit-learn's names, arguments and values.

Two things go further. Multi-label input may be lists of sets. A prediction of None is a reply
that could not be parsed: a miss for its true class, never a class of its own.
"""

from functools import partial
from typing import Any

import numpy as np

from . import formulas
from .averaging import averaged
from .formulas import Array
from .tally import LabelSets, positions, tally


def confusion_matrix(y_true: Any, y_pred: Any, *, labels: Any = None) -> Array:
    """Rows are actual and columns predicted, in sorted order unless `labels` gives one.

    If any prediction is None, a last column counts those.
    """
    data = tally(y_true, y_pred)
    if isinstance(data, LabelSets):
        raise ValueError("A confusion matrix needs one label an item. Pass one tag at a time.")
    seen = len(data.labels)
    order = np.arange(seen) if labels is None else np.array(positions(labels, data.labels))
    if not np.isin(order, data.true).any():
        raise ValueError(f"None of labels={labels} occurs in y_true. Check their spelling.")
    size = len(order)
    place = np.full(seen + 1, -1)
    place[order] = np.arange(size)
    place[seen] = size
    rows, columns = place[data.true], place[data.pred]
    listed = (rows >= 0) & (columns >= 0)
    width = size + int((data.pred == seen).any())
    cells = np.bincount(rows[listed] * width + columns[listed], minlength=size * width)
    return cells.reshape(size, width)


def accuracy_score(y_true: Any, y_pred: Any) -> float:
    """Right items / all items. For label sets this is exact match: the whole set must be right."""
    return float(tally(y_true, y_pred).exact().mean())


def precision_score(
    y_true: Any,
    y_pred: Any,
    *,
    labels: Any = None,
    pos_label: Any = 1,
    average: str | None = "binary",
    zero_division: str | float = "warn",
) -> Any:
    """TP / (TP + FP): of everything predicted positive, the share that really was."""
    data = tally(y_true, y_pred)
    return averaged(formulas.precision, data, labels, pos_label, average, zero_division)


def recall_score(
    y_true: Any,
    y_pred: Any,
    *,
    labels: Any = None,
    pos_label: Any = 1,
    average: str | None = "binary",
    zero_division: str | float = "warn",
) -> Any:
    """TP / (TP + FN): of everything really positive, the share that was found."""
    data = tally(y_true, y_pred)
    return averaged(formulas.recall, data, labels, pos_label, average, zero_division)


def f1_score(
    y_true: Any,
    y_pred: Any,
    *,
    labels: Any = None,
    pos_label: Any = 1,
    average: str | None = "binary",
    zero_division: str | float = "warn",
) -> Any:
    """2 TP / (2 TP + FP + FN): the harmonic mean of precision and recall.

    `average` is "binary" (the class `pos_label` alone), "macro" (the mean over classes),
    "weighted" (by class size), "micro" (pool the counts first), "samples" (the mean over items,
    for label sets) or None (a score for each class). The other scores take the same arguments.
    """
    data = tally(y_true, y_pred)
    return averaged(formulas.f1, data, labels, pos_label, average, zero_division)


def fbeta_score(
    y_true: Any,
    y_pred: Any,
    *,
    beta: float,
    labels: Any = None,
    pos_label: Any = 1,
    average: str | None = "binary",
    zero_division: str | float = "warn",
) -> Any:
    """(1 + b^2) TP / ((1 + b^2) TP + FP + b^2 FN): beta above 1 favours recall."""
    if not beta >= 0:
        raise ValueError(f"beta={beta} must be 0 or more. Try 2 for recall or 0.5 for precision.")
    formula = partial(formulas.fbeta, beta=beta)
    data = tally(y_true, y_pred)
    return averaged(formula, data, labels, pos_label, average, zero_division)


def jaccard_score(
    y_true: Any,
    y_pred: Any,
    *,
    labels: Any = None,
    pos_label: Any = 1,
    average: str | None = "binary",
    zero_division: str | float = "warn",
) -> Any:
    """TP / (TP + FP + FN): intersection over union."""
    data = tally(y_true, y_pred)
    return averaged(formulas.jaccard, data, labels, pos_label, average, zero_division)


def hamming_loss(y_true: Any, y_pred: Any, *, labels: Any = None) -> float:
    """Wrong cells / (items x labels); 0 is best. With one label an item, the share that is wrong.

    For label sets, `labels` lists every label that could be given. Without it, those seen.
    """
    data = tally(y_true, y_pred)
    if not isinstance(data, LabelSets):
        return float(np.mean(~data.exact()))
    size = len(data.labels)
    if labels is not None:
        listed = positions(labels, data.labels)
        if missing := [data.labels[i] for i in sorted(set(range(size)) - set(listed))]:
            raise ValueError(f"labels lacks {missing}. List every label that could be given.")
        size = len(listed)
    wrong = len(data.cells.fp) + len(data.cells.fn)
    return wrong / (len(data.parsed) * size) if wrong else 0.0
