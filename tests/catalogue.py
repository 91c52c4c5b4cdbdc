"""Every lesson and view, and the settings at which to try a view."""

from functools import cache
from itertools import product

import nbformat
import pytest

from llmeval_lite.language import current
from llmeval_lite.lessons import all_lessons
from llmeval_lite.paths import edition
from llmeval_lite.ui.decisions import Decision
from llmeval_lite.ui.view import View

LESSONS = {lesson.name: lesson for lesson in all_lessons()}
each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
each_language = pytest.mark.usefixtures("language")


def views_of(lesson):
    """Its views that are pictures with controls, by name."""
    found = {name: lesson.view(name) for name in lesson.names("views")}
    return {name: view for name, view in found.items() if isinstance(view, View)}


def extremes(view):
    """The start, every combination of the controls' ends, and the presets."""
    ends = product(*(control.extremes() for control in view.controls.values()))
    at_ends = [dict(zip(view.controls, end, strict=True)) for end in ends]
    return [{}, *at_ends, *view.presets.values()]


def usual_answers(exercise):
    """The right answer and each usual mistake, as functions, by the reason that each should get."""
    if isinstance(exercise, Decision):
        return {reason: lambda a=answer: a for reason, answer in exercise.examples.items()}
    return {"right": exercise.right, **exercise.mistakes}


def notebook_of(lesson, solved=False):
    """The path of its notebook in the current language."""
    files = edition(current())
    return (files.solutions if solved else files.notebooks) / lesson.notebook


@cache
def _cells_in(path):
    return nbformat.read(path, as_version=4).cells


def cells_of(lesson, solved=False):
    return _cells_in(notebook_of(lesson, solved))


def code_of(lesson, solved=False):
    return [cell.source for cell in cells_of(lesson, solved) if cell.cell_type == "code"]
