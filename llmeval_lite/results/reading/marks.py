"""Columns that hold a score for each row: numbers, or marks such as pass and fail."""

import math
import re
from collections.abc import Mapping, Sequence

import numpy as np

from ...metrics.formulas import Array
from ...parsing import parse_answer
from ..cells import ABSENT, NULL, TICKS, as_id
from ..data import Coded
from .columns import MARK_NAMES, VERDICT_NAMES, Found, among, is_measure, words_in
from .questions import Option, answer
from .table import OUTPUTS, Table, all_differ, equal

VERDICTS = {"pass": True, "passed": True, "correct": True}
VERDICTS |= {"fail": False, "failed": False, "incorrect": False}
MARKS = TICKS | VERDICTS
DECIMAL_COMMA = re.compile(r"-?(0,\d+|\d+,(?!\d{3}$)\d+)")  # but 1,234 could be a thousand
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")  # and so could 1.234, beside decimal commas
MOST_OFFERED = 3  # columns
SAMPLE = 50  # different cells


def as_numbers(texts: Sequence[str]) -> Array:
    """The number in each cell of a column, with 1 for pass and 0 for fail, or else NaN.

    A cell that does not fit the rest is NaN too: "fail" among costs is no cost of 0, and 75 among
    percentages could be 0.75 or 75.
    """
    texts = [text.strip().lower().replace("−", "-") for text in texts]
    if is_percent := any(text.endswith("%") for text in texts):
        texts = [text[:-1].strip() if text.endswith("%") else "" for text in texts]
    if any(map(DECIMAL_COMMA.fullmatch, texts)):
        texts = ["" if THOUSANDS.fullmatch(text) else text.replace(",", ".") for text in texts]
    numbers: Array = np.array(list(map(as_score, texts))) / (100 if is_percent else 1)
    if not np.isin(numbers[np.isfinite(numbers)], (0, 1)).all():
        numbers[[text.isalpha() for text in texts]] = np.nan
    return numbers


def as_score(text: str) -> float:
    try:
        return float(MARKS.get(text.lower(), text))
    except ValueError:
        return math.nan


def score_options(columns: Mapping[str, Coded]) -> list[Option]:
    """Two options for each column that looks like scores: higher is better, and lower is."""
    options = []
    for name, column in columns.items():
        are_numbers = np.isfinite(as_numbers(column.values[:200])).mean() >= 0.5
        could_be_labels = all(as_id(text).isdecimal() for text in column.values[:200])
        is_named = "score" in words_in(name) or is_measure(name) or len(columns) == 1
        if are_numbers and (is_named or not could_be_labels or len(column.values) == 2):
            options += [
                answer("score", score=name),
                answer("loss", score=name, lower_is_better=True),
            ]
    return options[: 2 * MOST_OFFERED]


def column_of_marks(table: Table, found: Found) -> str | None:
    """The column of passes and fails that has a usual name, if the file fits no other reading."""
    columns = table.columns
    if not (found.keys() & {"item", "text"} or all_differ(next(iter(columns.values())))):
        return None  # several rows may be samples of one item
    named = among(f"{MARK_NAMES} {VERDICT_NAMES}", list(columns))
    name = next((name for name in named if _has_only_marks(name, columns[name])), None)
    if name is None:
        return None
    copies = [x for x in named if equal(_passes(columns[x]), _passes(columns[name])).all()]
    others = columns.keys() - {*copies, *found.get("item", []), *found.get("run", [])}
    sides = {side for role in ("gold", *OUTPUTS) for side in found.get(role, [])}
    return None if any(_is_yes_or_no(columns[x], x in sides) for x in others) else name


def _has_only_marks(name: str, column: Coded) -> bool:
    words = VERDICTS if among(VERDICT_NAMES, [name]) else MARKS
    return all(as_id(text).lower() in words for text in column.values)


def _passes(column: Coded) -> Coded:
    return column.map(lambda text: "1" if MARKS.get(as_id(text).lower()) else "0")


def _is_yes_or_no(column: Coded, is_gold_or_output: bool) -> bool:
    """Beside such a column, marks may be gold, or the model's answers, or one of two gradings."""
    if len(column.values) == 1 and not is_gold_or_output:
        return False  # a setting, such as a temperature of 0
    cells = [as_id(x).lower() for x in column.values[:SAMPLE] if x not in ("", NULL, ABSENT)]
    marks = [x for x in cells if x in MARKS or parse_answer(x, ["yes", "no", "true", "false"])]
    return len(marks) >= max(1, len(cells) / 2) or (is_gold_or_output and len(cells) == 2)
