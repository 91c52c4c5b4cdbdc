"""Label sets ignore order. If the lists were steps or a ranking, the order is what matters."""

import numpy as np

from ..metrics.inputs import fold
from .cells import members
from .graded import Answers


def ordered_accuracy(answers: Answers) -> dict[str, float]:
    """Exact match if the order had to match as well. It is given only where that would be lower."""
    if not answers.results.label_sets:
        return {}
    gold, outputs = answers.results.coded_gold, answers.outputs
    pairs = gold.codes[:, None].astype(np.int64) * len(outputs.values) + outputs.codes
    reordered = []
    for pair in np.unique(pairs[answers.correct]).tolist():
        row, column = divmod(pair, len(outputs.values))
        expected, given = _in_order(gold.values[row]), _in_order(outputs.values[column])
        if expected != given and set(expected) == set(given):
            reordered.append(pair)
    if not reordered:
        return {}
    right = answers.correct & ~np.isin(pairs, reordered)
    return {"ordered_accuracy": float(np.mean(right.sum(axis=1) / (~answers.failed).sum(axis=1)))}


def _in_order(cell: str) -> list[str]:
    """The labels as they were written. A Python set, in braces, has no order to keep."""
    return [] if cell.lstrip().startswith("{") else list(map(fold, members(cell)))
