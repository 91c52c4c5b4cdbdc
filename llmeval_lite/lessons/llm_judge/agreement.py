"""A judge's verdicts as four counts. Good is the positive class."""

import numpy as np

from ...metrics import formulas
from ...ui.outcomes import Outcomes
from ...ui.tables import cell, table
from . import WORDS


def expected_verdicts(good: int, bad: int, passes_good: float, fails_bad: float) -> Outcomes:
    """What a judge with these two rates makes of so many good and bad answers."""
    tp, tn = round(good * passes_good), round(bad * fails_bad)
    return Outcomes(tp, good - tp, bad - tn, tn)


def by_chance(counts: Outcomes) -> float:
    """The agreement of a judge that passed as many answers, but picked them blindly."""
    good, passed = (counts.tp + counts.fn) / sum(counts), (counts.tp + counts.fp) / sum(counts)
    return good * passed + (1 - good) * (1 - passed)


def kappa(counts: Outcomes) -> float:
    """Cohen's kappa over both classes. A miss for one is a false alarm for the other."""
    tp, fn, fp, tn = counts
    good_and_bad = formulas.Counts(np.array([tp, tn]), np.array([fp, fn]), np.array([fn, fp]))
    return float(formulas.kappa(good_and_bad))


def verdict_matrix(counts: Outcomes) -> str:
    words = WORDS["verdicts"]
    cells = [cell(f"{kind}\n{count}", kind) for kind, count in counts.by_kind().items()]
    rows = [(words["rows"]("good"), cells[:2]), (words["rows"]("bad"), cells[2:])]
    return table(words.each("columns"), rows, side=5)
