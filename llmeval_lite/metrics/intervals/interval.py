"""An interval, and the reasons why one may not be trusted."""

import warnings
from dataclasses import dataclass

from ..wording import N_, _

# The ids are lasting: a report puts its own words on them.
CAUTIONS = {
    "few_groups": N_("There are too few groups, or a few large ones hold most of the items."),
    "few_items": N_("There are too few items for the bootstrap."),
    "rare_classes": N_("Some classes have too few items for the bootstrap to tell how they vary."),
    "near_limit": N_("The score is too near its limit: too few items are wrong, or too few right."),
    "few_differences": N_(
        "The two sets of predictions differ in too few places to show the spread."
    ),
    "lopsided": N_("The redrawn scores do not spread evenly around the score itself."),
    "weak_judge": N_(
        "The checked answers do not show that the judge is clearly better than chance."
    ),
    "judge_mismatch": N_(
        "The judge's pass rate does not fit the errors that it made when checked."
    ),
}


class UntrustedIntervalWarning(UserWarning):
    """An interval may hold the truth less often than its level says."""


@dataclass(frozen=True)
class Interval:
    """A score and its range. `caution` is None if the range is sound, or else a key of CAUTIONS."""

    estimate: float
    low: float
    high: float
    caution: str | None = None

    def __repr__(self) -> str:
        if self.caution:
            shown = _(
                "Interval(estimate={estimate:.4f}, low={low:.4f}, high={high:.4f}, "
                "caution={caution!r})"
            )
        else:
            shown = _("Interval(estimate={estimate:.4f}, low={low:.4f}, high={high:.4f})")
        return shown.format(**vars(self))


def check_level(level: float) -> None:
    if not 0 < level < 1:
        raise ValueError(
            _("level={level} must lie between 0 and 1. For 95%, write 0.95.").format(level=level)
        )


def warn_if_untrusted(interval: Interval) -> Interval:
    """Pass the interval on, with a warning at the learner's own line if it has a caution."""
    if interval.caution:
        message = _("This interval cannot be trusted. {reason}").format(
            reason=_(CAUTIONS[interval.caution])
        )
        warnings.warn(message, UntrustedIntervalWarning, stacklevel=3)
    return interval
