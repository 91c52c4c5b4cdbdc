"""Checks, predictions and quizzes. Their content is in `lessons`, one file a lesson."""

from collections.abc import Mapping
from typing import Any, TypeVar

from IPython.display import display

from .checking import Feedback, Function, judge
from .lessons import EXERCISES, PREDICTIONS, QUIZZES
from .questions import Asked

__all__ = ["check", "predict", "quiz"]
T = TypeVar("T")


def check(exercise: str, function: Function) -> Feedback:
    """Run your function on generated inputs, and say how it did."""
    return judge(_named(exercise, EXERCISES), function)


def predict(prediction: str) -> Any:
    """Ask for a prediction, and explain only once one is chosen."""
    return Asked("Predict.", _named(prediction, PREDICTIONS))


def quiz(lesson: str) -> None:
    """Show a lesson's quiz."""
    for number, question in enumerate(_named(lesson, QUIZZES), 1):
        display(Asked(f"Question {number}.", question))


def _named(name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise ValueError(f"There is no {name!r}. Choose one of: {', '.join(known)}.")
    return known[name]
