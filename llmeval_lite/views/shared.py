"""What several lessons' views have in common: cached recordings, and the basic formulas drawn."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from .. import datasets
from ..metrics import formulas
from ..metrics.formulas import Array, Counts, ratio
from .marks import formula

tickets = cache(datasets.tickets)
sum_runs = cache(datasets.sum_runs)
routing_runs = cache(datasets.routing_runs)
published = cache(datasets.published)

FRACTIONS = {
    "Accuracy": ("TP + TN / all", "no tickets"),
    "Precision": ("TP / TP + FP", "none flagged"),
    "Recall": ("TP / TP + FN", "none to find"),
    "F1": ("2·TP / 2·TP + FP + FN", "no positives"),
    "Jaccard": ("TP / TP + FP + FN", "both empty"),
}


def four(tp: int, fn: int, fp: int, tn: int = 0) -> dict[str, int]:
    return {"TP": tp, "FN": fn, "FP": fp, "TN": tn}


def outcome_masks(actual: Array, predicted: Array) -> dict[str, Array]:
    a, p = actual == 1, predicted == 1
    return {"TP": a & p, "FN": a & ~p, "FP": ~a & p, "TN": ~a & ~p}


def counted(actual: Array, predicted: Array) -> dict[str, int]:
    return {kind: int(mask.sum()) for kind, mask in outcome_masks(actual, predicted).items()}


def counts_along(actual: Array, predicted: Array, axis: int) -> Counts:
    masks = outcome_masks(actual, predicted)
    return Counts(*(np.sum(masks[kind], axis=axis) for kind in ("TP", "FP", "FN")))


def score(name: str, n: Mapping[str, int]) -> float:
    """One of FRACTIONS, from the four counts. NaN if it is undefined."""
    if name == "Accuracy":
        return float(ratio(n["TP"] + n["TN"], sum(n.values())))
    return float(getattr(formulas, name.lower())(Counts(n["TP"], n["FP"], n["FN"])))


def worked(name: str, n: Mapping[str, int], prefix: str = "") -> str:
    """One of FRACTIONS, drawn with the counts inside it."""
    fraction, why = FRACTIONS[name]
    return formula(prefix + name, fraction, {**n, "all": sum(n.values())}, score(name, n), why)
