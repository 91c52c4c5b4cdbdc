"""Part of step 4: a number for each row, from the column or the function that `score=` gives."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..cells import as_id, as_text, as_value
from ..data import FAILED, Coded, ResultsError
from .marks import as_numbers, as_score
from .plain_items import refuse_total
from .select import Rows
from .table import Request
from .wording import WORDS


def scores_of(rows: Rows, request: Request) -> Coded:
    """Each row's score as text that `float` reads. A failed request has none, and holds "nan"."""
    status = rows.cells.get("status")
    answered = np.flatnonzero(~status.equals(FAILED)) if status else np.arange(len(rows))
    if request.function:
        values = [_call(request.function, rows, row, request) for row in answered.tolist()]
        column = Coded.of(as_text(value) or str(value) for value in values)
        found = np.array([as_score(x) for x in column.values])
    else:
        column = rows.cells["score"].take(answered)
        names = {name.lower(): score for name, score in request.names.items()}
        found = as_numbers([names.get(as_id(x).lower(), x) for x in column.values])
    numbers = found[column.codes]
    if len(bad := np.flatnonzero(~np.isfinite(numbers))):
        value, where = column.at(bad[0])[:60], _where(rows, answered[bad[0]])
        key = "function_gave" if request.function else "not_a_score"
        raise ResultsError(WORDS(key, value=value, count=len(bad), **where))
    if "score" in rows.cells and "item" not in request.given and not status:
        refuse_total(rows, numbers, request)
    scores = np.full(len(rows), np.nan)
    scores[answered] = numbers
    different, codes = np.unique(scores, return_inverse=True)
    return Coded(list(map(repr, different.tolist())), codes.astype(np.int32))


def _call(function: Callable[[Any, Any], Any], rows: Rows, row: int, request: Request) -> Any:
    gold = None if request.has_no_gold else as_value(rows.cells["gold"].at(row))
    try:
        return function(gold, as_value(rows.output.at(row)))
    except Exception as error:
        raise ResultsError(WORDS("score_failed", error=error, **_where(rows, row))) from error


def _where(rows: Rows, row: int) -> dict[str, str]:
    return {"place": rows.place(row), "item": rows.cells["item"].at(row)}
