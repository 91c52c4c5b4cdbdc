"""Gathers every file here. A lesson's quiz takes the name of its file."""

from importlib import import_module
from pkgutil import iter_modules

from ..checking import Exercise
from ..questions import Question

EXERCISES: dict[str, Exercise] = {}
PREDICTIONS: dict[str, Question] = {}
QUIZZES: dict[str, list[Question]] = {}

for _found in iter_modules(__path__):
    _lesson = import_module(f"{__name__}.{_found.name}")
    EXERCISES |= _lesson.EXERCISES
    PREDICTIONS |= getattr(_lesson, "PREDICTIONS", {})
    if hasattr(_lesson, "QUIZ"):
        QUIZZES[_found.name] = _lesson.QUIZ
