"""The bootstrap: redraw the items, score them again, and see how far the score moves."""

from collections.abc import Iterator

import numpy as np

from ..formulas import Array
from .distributions import critical_value, two_sided_p
from .evidence import ENOUGH, Evidence
from .interval import Interval

REDRAWS = 1000
MOST_BIAS = 0.5  # how far the redrawn scores may centre from the score, in standard errors
MOST_SKEW = 0.6
MOST_SKEW_WITHOUT_LABELS = 0.2  # in costs or times, mild skew may be all that shows of a long tail
MOST_AT_LIMIT = 0.01  # the share of redrawn scores that may tie for the highest or the lowest


def redraws(units: int, seed: int) -> Iterator[Array]:
    """Each redraw picks as many units (items or groups) as there are, with replacement."""
    rng = np.random.default_rng(seed)
    return (rng.integers(units, size=units, dtype=np.intp) for _ in range(REDRAWS))


def bootstrap_interval(
    estimate: float, redrawn: Array, evidence: Evidence, level: float, *, widen: bool = True
) -> Interval:
    """The range that holds the middle `level` of the redrawn scores, with a caution if it is due.

    That range is too narrow on small samples. `widen` stretches it as Student's t stretches the
    normal curve, going by the scarcest evidence, and allows for bias.
    """
    bias = 0.0
    if widen:
        scarcest = max(min(evidence.values()), min(ENOUGH.values()))
        level = 1 - two_sided_p(critical_value(level, freedom=scarcest - 1))
        bias = redrawn.mean() - estimate
    low, high = np.quantile(redrawn, [(1 - level) / 2, (1 + level) / 2])
    # Redraws stray from the sample as the sample strays from the truth, so the bias counts twice.
    low = max(min(low, low - 2 * bias), redrawn.min())
    high = min(max(high, high - 2 * bias), redrawn.max())
    return Interval(float(estimate), float(low), float(high), _caution(estimate, redrawn, evidence))


def _caution(estimate: float, redrawn: Array, evidence: Evidence) -> str | None:
    """The first sign that the bootstrap fails here: in the sample, or else in the redrawn scores."""
    for caution, count in evidence.items():
        if count < ENOUGH[caution]:
            return caution
    if not np.isfinite(redrawn).all():
        return "lopsided"
    if max(np.mean(redrawn == redrawn.min()), np.mean(redrawn == redrawn.max())) > MOST_AT_LIMIT:
        return "few_differences" if "few_differences" in evidence else "near_limit"
    standard_error = redrawn.std()
    bias = (redrawn.mean() - estimate) / standard_error
    skew = np.mean(((redrawn - redrawn.mean()) / standard_error) ** 3)
    of_labels = "near_limit" in evidence or "few_differences" in evidence
    most_skew = MOST_SKEW if of_labels else MOST_SKEW_WITHOUT_LABELS
    return "lopsided" if abs(bias) > MOST_BIAS or abs(skew) > most_skew else None
