"""Part of step 4: a number for each row, from the column or the function that `score=` gives."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...metrics.formulas import Array
from ..cells import as_id, as_text, as_value
from ..data import FAILED, Coded, ResultsError
from .columns import is_measure, words_in
from .marks import MARKS
from .questions import Option, Question
from .table import Request
from .wording import WORDS

if TYPE_CHECKING:
    from .select import Rows

DECIMAL_COMMA = re.compile(r"-?(0,\d+|\d+,(?!\d{3}$)\d+)")  # but 1,234 could be a thousand
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")  # and so could 1.234, beside decimal commas
MOST_OFFERED = 3  # columns
SUMMARY_ROWS = 3  # at the end of a table
SAY = WORDS["options"]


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
    numbers: Array = np.array(list(map(_as_score, texts))) / (100 if is_percent else 1)
    if not np.isin(numbers[np.isfinite(numbers)], (0, 1)).all():
        numbers[[text.isalpha() for text in texts]] = np.nan
    return numbers


def _as_score(text: str) -> float:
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
            options.append(Option(SAY("score", column=name), {"score": name}))
            options.append(
                Option(SAY("loss", column=name), {"score": name, "lower_is_better": True})
            )
    return options[: 2 * MOST_OFFERED]


def scores_of(rows: "Rows", request: Request) -> Coded:
    """Each row's score as text that `float` reads. A failed request has none, and holds "nan"."""
    status = rows.cells.get("status")
    answered = np.flatnonzero(~status.equals(FAILED)) if status else np.arange(len(rows))
    if request.function:
        values = [_call(request.function, rows, row, request) for row in answered.tolist()]
        column = Coded.of(as_text(value) or str(value) for value in values)
        found = np.array([_as_score(x) for x in column.values])
    else:
        column = rows.cells["score"].take(answered)
        found = _with_names(column.values, request.names)
    numbers = found[column.codes]
    if len(bad := np.flatnonzero(~np.isfinite(numbers))):
        value, where = column.at(bad[0])[:60], _where(rows, answered[bad[0]])
        key = "function_gave" if request.function else "not_a_score"
        raise ResultsError(WORDS(key, value=value, count=len(bad), **where))
    if "score" in rows.cells and "item" not in request.given and not status:
        _refuse_total(rows, numbers, request)
    scores = np.full(len(rows), np.nan)
    scores[answered] = numbers
    different, codes = np.unique(scores, return_inverse=True)
    return Coded(list(map(repr, different.tolist())), codes.astype(np.int32))


def _with_names(texts: list[str], names: Mapping[str, str]) -> Array:
    """The scores that `names=` gives, in any letter case, and the numbers in the other cells."""
    named = {name.lower(): _as_score(x) for name, x in names.items()}
    keys = [as_id(text).lower() for text in texts] if names else texts
    rest = as_numbers(["" if key in named else text for key, text in zip(keys, texts, strict=True)])
    return np.array([named.get(key, number) for key, number in zip(keys, rest, strict=True)])


def _call(function: Callable[[Any, Any], Any], rows: "Rows", row: int, request: Request) -> Any:
    gold = None if request.has_no_gold else as_value(rows.cells["gold"].at(row))
    try:
        return function(gold, as_value(rows.output.at(row)))
    except Exception as error:
        raise ResultsError(WORDS("score_failed", error=error, **_where(rows, row))) from error


def _where(rows: "Rows", row: int) -> dict[str, str]:
    return {"place": rows.place(row), "item": rows.cells["item"].at(row)}


def _refuse_total(rows: "Rows", numbers: Array, request: Request) -> None:
    """Whatever its id is, a row near the end that is the sum of those above it may be a total."""
    for row in range(len(numbers))[-SUMMARY_ROWS:]:
        above = numbers[:row]
        is_sum = math.isclose(numbers[row], above.sum(), rel_tol=0.001)
        if is_sum and np.count_nonzero(above) >= 5 and numbers[row] > above.max():
            skip = {"skip_rows": [*request.skip_rows, *rows.numbers[row:].tolist()]}
            keep = {"item": rows.names.get("item", False)}
            asked = WORDS("summary_row", place=rows.place(row), cells=rows.cells["score"].at(row))
            raise Question(asked, [Option(SAY("skip"), skip), Option(SAY("keep"), keep)])
