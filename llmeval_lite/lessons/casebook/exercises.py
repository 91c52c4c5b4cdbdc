"""Lesson 12's checks, prediction and quiz. Each case is a decision."""

from ... import datasets
from ...ui.cases import Casebook
from ...ui.questions import Question
from . import WORDS
from .cases import FLAWS, REPORTS, SYNONYMS

EXERCISES = Casebook(REPORTS, datasets.case, FLAWS, SYNONYMS, WORDS["numbers"]).exercises()

PREDICTIONS = {"arithmetic_is_right": Question(right="what_it_is_of")}

QUIZ = {
    "first_request": Question(right="rows"),
    "flaw_found": Question(right="not_shown"),
    "no_flaw_found": Question(right="ship_and_watch"),
}
