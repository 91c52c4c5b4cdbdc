"""A figure and its interval within each slice: a part of the items, such as one language."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from ..metrics.formulas import Array
from ..metrics.intervals import Interval
from .data import Results

MAX_SLICES = 200


def by_slice(
    results: Results, interval: Callable[..., Interval], **scores: Array
) -> dict[str, dict[str, Any]]:
    """For each slice, largest first: the mean of each named score, and `interval` of them all."""
    if not results.slices or len(results.slices.values) > MAX_SLICES:
        return {}
    found = {}
    sizes = np.bincount(results.slices.codes)
    for code in np.argsort(-sizes, kind="stable"):
        inside = results.slices.codes == code
        within = [score[inside] for score in scores.values()]
        groups = results.groups.codes[inside] if results.groups else None
        if groups is not None and len(groups) > 1 and np.ptp(groups) == 0:
            # One group shows nothing of how groups differ.
            estimated = replace(interval(*within), caution="few_groups")
        else:
            estimated = interval(*within, groups)
        means = {name: float(score.mean()) for name, score in zip(scores, within, strict=True)}
        found[results.slices.values[code]] = {"items": int(sizes[code])} | means | asdict(estimated)
    return found
