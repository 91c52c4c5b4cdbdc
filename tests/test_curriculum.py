"""Each exact value that the course teaches is what the code gives, and is in its lesson."""

import re

import nbformat
import pytest

from llmeval_lite import (
    accuracy_score,
    confusion_matrix,
    datasets,
    f1_score,
    hamming_loss,
    jaccard_score,
    precision_score,
    recall_score,
    views,
)
from llmeval_lite.paths import SOLUTIONS

COLOURS = ["red"] * 90 + ["green"] * 10, ["red"] * 85 + ["green"] * 5 + ["red"] * 3 + ["green"] * 7
ALWAYS_RED = COLOURS[0], ["red"] * 100
GRID = [{"A", "C"}, {"B", "D"}], [{"A", "D"}, {"A", "D"}]
LETTERS = [set("abc")], [set("fbk")]
FIVE = list("AAAAB"), list("ABBBB")
P, R = precision_score(*FIVE, average="macro"), recall_score(*FIVE, average="macro")
PAPER = datasets.published()
LLAMA, MIXTRAL = PAPER["navigate", "llama3-8b"], PAPER["navigate", "mixtral-8x7b"]
MATHS = PAPER["college_mathematics", "mixtral-8x7b"]


def f1_at(tp, fn, fp):
    return f1_score([1] * (tp + fn) + [0] * fp, [1] * tp + [0] * fn + [1] * fp)


VALUES = [
    ("01", accuracy_score(*COLOURS), "0.92"),
    ("01", precision_score(*COLOURS, pos_label="red"), "0.9659"),
    ("01", recall_score(*COLOURS, pos_label="red"), "0.9444"),
    ("01", accuracy_score(*ALWAYS_RED), "0.9"),
    ("02", f1_at(9, 1, 1), "0.9"),
    ("02", f1_at(9, 1, 36), "0.3273"),
    ("02", f1_at(9, 36, 1), "0.3273"),
    ("02", round(f1_at(9, 36, 1), 2), "0.33"),
    ("02", f1_at(1, 4, 4), "0.2"),
    ("02", f1_at(0, 1, 1), "0"),
    ("03", f1_score(*COLOURS, pos_label="red"), "0.9551"),
    ("03", f1_score(*COLOURS, pos_label="green"), "0.6364"),
    ("03", recall_score(*COLOURS, pos_label="green"), "0.7"),
    ("03", f1_score(*COLOURS, average="macro"), "0.7957"),
    ("03", f1_score(*COLOURS, average="micro"), "0.92"),
    ("03", f1_score(*COLOURS, average="weighted"), "0.9232"),
    ("03", f1_score(*ALWAYS_RED, average="macro"), "0.4737"),
    ("03", f1_score(*ALWAYS_RED, average="micro"), "0.9"),
    ("03", 2 * P * R / (P + R), "0.625"),
    ("03", f1_score(*FIVE, average="macro"), "0.4"),
    ("03", f1_score(list("AABBCC"), list("AABxCy"), average="macro"), "0.4667"),
    ("03", f1_score(list("AABBCC"), ["A", "A", "B", None, "C", None], average="macro"), "0.7778"),
    ("04", hamming_loss(*GRID), "0.5"),
    ("04", accuracy_score(*GRID), "0"),
    ("04", hamming_loss(list("abc"), list("fbk")), "0.6667"),
    ("04", hamming_loss(*LETTERS), "0.8"),
    ("04", hamming_loss(*LETTERS, labels=list("abcdefghijklmnopqrstuvwxyz")), "0.1538"),
    ("05", jaccard_score(*LETTERS, average="samples"), "0.2"),
    ("05", jaccard_score(*GRID, average="samples"), "0.3333"),
    ("05", jaccard_score(*GRID, average="micro"), "0.3333"),
    ("05", jaccard_score(*GRID, average="macro"), "0.25"),
    *(
        ("06", 100 * row[name], text)
        for row, texts in ((LLAMA, "80.2 96.0 86.0"), (MIXTRAL, "79.0 84.8 50.0"))
        for name, text in zip(("median", "tar_answer", "tar_raw"), texts.split(), strict=True)
    ),
    ("06", 100 * MATHS["best"], "75"),
    ("06", 100 * MATHS["worst"], "3"),
    ("06", 100 * MATHS["max_min"], "14"),
]


def shown_in(lesson):
    cells = nbformat.read(next(SOLUTIONS.glob(f"{lesson}_*")), as_version=4).cells
    outputs = [o for cell in cells for o in cell.get("outputs", [])]
    texts = [o.get("text") or o["data"]["text/plain"] for o in outputs]
    return "\n".join([cell.source for cell in cells if cell.cell_type == "markdown"] + texts)


@pytest.mark.parametrize(("lesson", "value", "text"), VALUES)
def test_value(lesson, value, text):
    assert round(value, 4) == float(text)
    assert text in re.findall(r"\d+(?:\.\d+)?", shown_in(lesson))


def test_matrices():
    assert confusion_matrix(*COLOURS, labels=["red", "green"]).tolist() == [[85, 5], [3, 7]]
    assert confusion_matrix([1, 1, 1, 0], [1, 0, 0, 0]).tolist() == [[1, 0], [2, 1]]
    assert "[[1, 0],\n       [2, 1]]" in shown_in("01")


def test_values_without_a_decimal_form():
    assert precision_score(*COLOURS, pos_label="green") == 7 / 12
    assert "7/12" in shown_in("03")
    assert "0.55" in shown_in("02")
    assert "0.55" in views.harmonic_mean.draw(precision=0.2).says
    assert jaccard_score([set(), {"a"}], [set(), {"a"}], average="samples", zero_division=0) == 0.5
    f1 = f1_score(*LETTERS, average="samples")
    assert jaccard_score(*LETTERS, average="samples") == pytest.approx(f1 / (2 - f1))
