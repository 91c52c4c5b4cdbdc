"""Lesson 11's checks, prediction and quiz."""

from itertools import product
from typing import Any

import numpy as np

from ... import datasets
from ...ui.checking import Case, Exercise
from ...ui.decisions import Decision, Finding, as_option, which_figure
from ...ui.questions import Question
from .groups import effective_size

VALIDATION_TICKETS = 60


def _many_tests(rng: np.random.Generator) -> Case:
    return {"tests": int(rng.integers(2, 40)), "level": float(rng.choice([0.01, 0.05, 0.1]))}


def _grouping(rng: np.random.Generator) -> Case:
    groups, size = rng.integers(2, 40, 2).tolist()
    correlation = round(float(rng.uniform(0.05, 0.95)), 2)
    return {"items": groups * size, "group_size": size, "correlation": correlation}


def _answer_ids(documents: int, questions: int) -> Case:
    numbers = product(range(1, documents + 1), range(1, questions + 1), (1, 2))
    return {"ids": [f"doc{document}-q{question}-run{run}" for document, question, run in numbers]}


def _different(ids: list[str], part: int) -> int:
    return len({answer_id.split("-")[part] for answer_id in ids})


def _weigh_prompt(answer: Any) -> Finding:
    trials, (given_name, given_score) = datasets.prompt_trials(), answer
    name = as_option(given_name, *trials.names)
    row = trials.names.index(name)
    tuning = trials.correct[:, :VALIDATION_TICKETS].mean(axis=1)
    held_out = trials.correct[:, VALIDATION_TICKETS:].mean(axis=1)
    scores = {  # the figures that might be reported for it
        "right": held_out[row],
        "tuning_score": tuning[row],
        "all_tickets": trials.correct[row].mean(),
        "best_held_out": held_out.max(),
    }
    if tuning[row] == tuning.max():
        finding = which_figure(given_score, scores, "other_score")
    else:
        finding = "peeked" if held_out[row] == held_out.max() else "other_prompt"
    return finding, {"name": name, "fresh": held_out[row], "tuned": tuning[row]}


EXERCISES = {
    "any_false_find": Exercise(
        right=lambda tests, level: 1 - (1 - level) ** tests,
        examples=[
            {"tests": 2, "level": 0.1},
            {"tests": 1, "level": 0.05},
            {"tests": 30, "level": 0.05},
        ],
        generate=_many_tests,
        buggy=lambda tests, level: tests * level,
        mistakes={
            "added": lambda tests, level: min(1, tests * level),
            "none": lambda tests, level: (1 - level) ** tests,
            "all": lambda tests, level: level**tests,
            "not_all": lambda tests, level: 1 - level**tests,
            "fixed_level": lambda tests: 1 - 0.95**tests,
        },
    ),
    "honest_winner": Decision(
        _weigh_prompt,
        examples={
            "right": ("p12", 0.678),
            "tuning_score": ("p12", 0.717),
            "all_tickets": ("p12", 0.688),
            "best_held_out": ("p12", 0.739),
            "other_score": ("p12", 0.5),
            "peeked": ("p01", 0.739),
            "other_prompt": ("p02", 0.15),
        },
    ),
    "effective_size": Exercise(
        right=effective_size,
        examples=[
            {"items": 100, "group_size": 5, "correlation": 0.25},
            {"items": 100, "group_size": 5, "correlation": 0.0},
            {"items": 100, "group_size": 5, "correlation": 1.0},
            {"items": 100, "group_size": 1, "correlation": 0.5},
        ],
        generate=_grouping,
        mistakes={
            "whole_group": lambda items, group_size, correlation: (
                items / (1 + group_size * correlation)
            ),
            "divisor": lambda group_size, correlation: 1 + (group_size - 1) * correlation,
            "no_brackets": lambda items, group_size, correlation: (
                items / 1 + (group_size - 1) * correlation
            ),
            "groups": lambda items, group_size: items / group_size,
        },
    ),
    "count_clusters": Exercise(
        right=lambda ids: _different(ids, 0),
        examples=[_answer_ids(1, 3)],
        generate=lambda rng: _answer_ids(int(rng.integers(3, 14)), int(rng.integers(2, 5))),
        buggy=lambda ids: len({answer_id.split("-run")[0] for answer_id in ids}),
        mistakes={
            "every_answer": lambda ids: len(ids),
            "question_number": lambda ids: _different(ids, 1),
            "run": lambda ids: _different(ids, 2),
            "one_digit": lambda ids: len({answer_id[:4] for answer_id in ids}),
        },
    ),
}

PREDICTIONS = {"best_of_twenty": Question(right="eight_up")}

QUIZ = {
    "forty_wordings": Question(right="new_tickets"),
    "ten_contracts": Question(right="wider"),
    "two_months": Question(right="harder_mix"),
    "old_benchmark": Question(right="new_questions"),
}
