"""Checks, predictions and quizzes. Their content is in each lesson's folder, or a teacher's file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .lessons import Lesson, all_lessons, owners
from .lessons.in_folder import course_folder, own_in
from .lessons.own import OwnFileError, OwnLesson
from .lessons.review import review_questions
from .ui import TOOLKIT
from .ui.checking import Function
from .ui.feedback import Feedback
from .ui.progress import Progress
from .ui.python_errors import explain_in_notebook
from .ui.questions import WORDS

__all__ = ["check", "predict", "quiz", "review", "workshop_quiz"]

explain_in_notebook()  # every lesson imports this module in its first cell


def check(exercise: str, function: Function) -> Feedback:
    """Try your function, say how it did, and remember that."""
    lesson = _lesson_of(exercise, owners("exercise"), "exercises")
    feedback = lesson.exercise(exercise).judge(function, lesson.words["exercises"][exercise])
    if feedback.status in ("blank", "unfinished"):
        return feedback
    progress = Progress.read()
    if feedback.status == "passed":
        progress.remember("check", exercise, "passed")
    elif not progress.get("check", exercise) and not progress.get("first_slip", exercise):
        if feedback.reason:
            progress.remember("first_slip", exercise, feedback.reason)
        else:  # a mistake with no name, which still tells a teacher that this exercise was tried
            progress.remember("tried", exercise, "failed")
    return replace(feedback, notice=progress.notice())


def predict(prediction: str) -> Any:
    """Ask for a prediction, and explain only once one is chosen."""
    from .ui.question_card import QuestionCard

    question = _lesson_of(prediction, owners("question"), "predictions", "quiz").question(
        prediction
    )
    return QuestionCard(WORDS("predict"), question)


def quiz(lesson: str) -> None:
    """Show a lesson's quiz, or one quiz question from a teacher's exercises.toml."""
    from IPython.display import display

    from .ui.question_card import QuestionCard

    with_a_quiz = {each.name: each for each in all_lessons() if each.names("quiz")}
    found = _lesson_of(lesson, with_a_quiz, "quiz")
    if isinstance(found, OwnLesson):
        display(QuestionCard(WORDS("own"), found.question(lesson)))
        return
    for number, name in enumerate(found.names("quiz"), 1):
        display(QuestionCard(WORDS("numbered", number=number), found.question(name)))


def review(lesson: str) -> None:
    """Ask two questions from the lessons before this one, preferring those that were missed."""
    from IPython.display import display

    from .ui.question_card import QuestionCard

    found = _lesson_of(lesson, {each.name: each for each in all_lessons()})
    questions = review_questions(found, Progress.read())
    if not questions:
        print(WORDS("nothing_to_review"))
    for earlier, name in questions:
        lead = WORDS("from_lesson", number=earlier.number)
        display(QuestionCard(lead, earlier.question(name), afresh=True))


def workshop_quiz(form: str) -> Any:
    """The "entry" or the "exit" quiz, with the questions on the lessons in this folder."""
    from .workshop_quiz import FORMS, WORDS
    from .workshop_quiz.card import QuizCard

    if form not in FORMS:
        raise ValueError(WORDS["errors"]("no_form", form=form))
    return QuizCard(form)


def _lesson_of(name: str, known: Mapping[str, Lesson], *tables: str) -> Lesson:
    """`tables` are those of a teacher's file that may have the name. It is read afresh each time."""
    try:
        own = own_in(course_folder())
    except OwnFileError:
        if name in known:  # a mistake in that file does not stop the course's own exercises
            return known[name]
        raise
    if name in own.names(*tables) and name in known:
        raise OwnFileError("taken", name=name)
    known = {**dict.fromkeys(own.names(*tables), own), **known}
    if name not in known:
        raise ValueError(TOOLKIT["errors"]("no_such_name", name=name, known=", ".join(known)))
    return known[name]
