"""An exercise that asks for a decision on real data, and weighs the reasoning behind it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..words import Words
from .checking import attempt, with_explanation
from .feedback import WORDS, Feedback

Finding = tuple[str, Mapping[str, Any]]  # its id, and the blanks of its sentence
ROUNDING = 0.51  # in units of an answer's last decimal, as it is rounded from the four shown
NEARLY = 0.001  # how far a figure moves if it is chopped, or worked out from rounded ones


class _SeveralFitError(ValueError):
    """The learner's number could be any of several scores."""


class UnfinishedError(Exception):
    """The answer is right so far. The message says what to add, and this is not an attempt."""


@dataclass(frozen=True)
class Decision:
    """The learner's function takes nothing, and returns their decision.

    `weigh` says what that answer shows; the finding "right" passes. It raises ValueError or
    TypeError for an answer of the wrong shape. The words have `hints`, a sentence for each of the
    `findings`, and `expects`, which says what shape is wanted.
    """

    weigh: Callable[[Any], Finding]
    examples: Mapping[str, Any]  # each finding -> an answer that earns it, for the tests

    def judge(self, function: Any, words: Words) -> Feedback:
        answer, printed = attempt(function, {}) if callable(function) else (function, "")
        print(printed, end="")
        hints = words.each("hints")
        if answer is ...:
            return Feedback("blank", WORDS("blank"), hints)
        if answer is None:
            return Feedback("failed", WORDS("decision_nothing"), hints)
        if isinstance(answer, Exception):
            message = WORDS("decision_raised", kind=type(answer).__name__, error=answer)
            return Feedback("failed", with_explanation(message, answer), hints)
        try:
            finding, blanks = self.weigh(answer)
        except UnfinishedError as next_step:
            return Feedback("unfinished", str(next_step), hints)
        except _SeveralFitError:
            return Feedback("failed", WORDS("decision_several_fit"), hints)
        except (TypeError, ValueError):
            return Feedback("failed", words("expects"), hints)
        message = words["findings"](finding, **blanks)
        if finding == "right":
            return Feedback("passed", message, reason=finding)
        return Feedback("failed", message, hints, finding)


def as_number(answer: Any, low: float = -np.inf, high: float = np.inf) -> float:
    """The part of an answer that must be one number from `low` to `high`."""
    if not isinstance(answer, Real) or not np.isfinite(number := float(answer)):
        raise TypeError(f"{answer!r} is not a number.")
    if not low <= number <= high:
        raise ValueError(f"{number} is not from {low} to {high}.")
    return number


def which_figure(answer: Any, figures: Mapping[str, float], otherwise: str) -> str:
    """The id of the one score that the answer is, to the two or more decimals that it gives.

    If it could be several, none is named, and the learner is asked for more digits.
    """
    number = as_number(answer, 0, 1)
    decimals = next((places for places in (2, 3) if np.isclose(number, round(number, places))), 4)

    def within(gap: float) -> list[str]:
        return [name for name, figure in figures.items() if abs(figure - number) <= gap]

    fitting = within(ROUNDING / 10**decimals) or within(NEARLY)
    if len(fitting) > 1:
        raise _SeveralFitError(fitting)
    return fitting[0] if fitting else otherwise


def as_option(answer: Any, *options: str) -> str:
    """The part of an answer that must be one of `options`, in any letter case."""
    for option in options:
        if str(answer).strip().casefold() == option.casefold():
            return option
    raise ValueError(f"{answer!r} is not one of {options}.")
