"""A column of passes and fails is scored without a question, unless it could be something else."""

import pytest

from llmeval_lite import read_results, report
from llmeval_lite.results.reading import Question

IDS = {"id": [1, 2, 3, 4]}
MARKS = [1, 0, 1, 1]


@pytest.mark.parametrize(
    ("columns", "name"),
    [
        (IDS | {"correct": MARKS}, "correct"),
        (IDS | {"Exact Match": [True, False, True, True], "temperature": [0] * 4}, "Exact Match"),
        (IDS | {"score": [1.0, 0.0, 1.0, 1.0], "output": ["12", "7", "1", "40"]}, "score"),
        (IDS | {"gold": list("ABCD"), "is_correct": MARKS, "score": MARKS}, "is_correct"),
        (
            {"prompt": list("pqrs"), "verdict": ["Correct", "incorrect", *["correct"] * 2]},
            "verdict",
        ),
        (
            {"task": list("pqrs"), "result": ["passed", "failed: x", "passed", "passed"]}
            | {"passed": MARKS},
            "passed",
        ),
    ],
)
def test_the_only_marks_are_scored_and_named(columns, name):
    made = report(read_results(columns))
    assert made.to_dict()["score"] == 0.75
    assert f"“{name}” was scored" in str(made) and f"“{name}” was scored" in made._repr_html_()


def test_gold_and_a_prediction_come_before_marks():
    columns = {"gold": list("abab"), "pred": list("abba"), "correct": MARKS}
    assert report(read_results(IDS | columns)).to_dict()["accuracy"] == 0.5


@pytest.mark.parametrize(
    "columns",
    [
        {"correct": ["yes", "no", "yes", "yes"], "prediction": ["yes", "no", "yes", "yes"]},
        {"correct": MARKS, "prediction": ["spam", "ham", "ham", "spam"]},
        {"correct": MARKS, "prediction": [3, 0, 2, 1]},
        {"correct": MARKS, "prediction": ["yes"] * 4},
        {"correct": MARKS, "said": ["Yes, it is.", "No, never.", "No, it is not.", "Hmm"]},
        {"correct": MARKS, "override": [None, 1, None, None]},
        {"correct": MARKS, "passed": [1, 1, 0, 0]},
        {"score": MARKS, "label": ["spam", "ham", "ham", "spam"]},
        {"verdict": [True, False, True, True]},
        {"score": [1, 0, 0.5, 1]},
        {"correct": [1, 0, None, 1]},
        {"is_wrong": MARKS},
    ],
)
def test_marks_that_could_be_something_else_are_a_question(columns):
    with pytest.raises(Question):
        read_results(IDS | columns)


def test_samples_of_one_task_are_not_taken_for_items():
    with pytest.raises(Question):
        read_results({"task": list("ppqq"), "completion": list("abcd"), "passed": MARKS})


def test_marks_are_checked_against_a_documents_own_accuracy():
    rows = [{"id": item, "correct": mark} for item, mark in enumerate(MARKS)]
    assert read_results({"accuracy": 0.75, "rows": rows}).scores.mean() == 0.75
    with pytest.raises(Question, match="states an accuracy of 0.9"):
        read_results({"accuracy": 0.9, "rows": rows})
