"""Check what a learner passed in, and say what to change."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import reduce
from typing import Any

import numpy as np

from .formulas import Array
from .wording import WORDS

Column = list[Any] | Array
NOT_ROWS = (str, bytes, int, np.generic)
INVISIBLE = re.compile("[\u200b\ufeff]")  # spaces of no width


def as_column(values: Any, name: str) -> Column:
    """A list, or a numeric array, with one entry an item."""
    usual = isinstance(values, (list, np.ndarray))  # far quicker to test than what follows
    if not usual and (
        isinstance(values, str | bytes | Set | Mapping) or not isinstance(values, Iterable)
    ):
        raise TypeError(WORDS("single_value", name=name, kind=type(values).__name__))
    column: Column
    if hasattr(values, "__array__"):
        array = np.asarray(values)
        column = array if array.dtype.kind in "biuf" else array.tolist()
    else:
        column = values if isinstance(values, list) else list(values)
    if len(column) == 0:
        raise ValueError(WORDS("empty", name=name))
    return column


def check_lengths(**columns: Column) -> None:
    if len(set(map(len, columns.values()))) > 1:
        sizes = [WORDS("has_size", name=name, size=len(column)) for name, column in columns.items()]
        lengths = reduce(lambda first, second: WORDS("both", first=first, second=second), sizes)
        raise ValueError(WORDS("lengths_differ", lengths=lengths))


def is_missing(value: Any) -> bool:
    """None, NaN, or one of pandas's marks for an empty cell."""
    if isinstance(value, float | np.floating):
        return bool(np.isnan(value))
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def fold(text: str) -> str:
    """The same for all texts that differ only in case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text).casefold()).split())


def sorted_labels(**named: Iterable[Any]) -> list[Any]:
    """The distinct labels of every argument, in order. They are all text or all whole numbers."""
    of_kind = {}
    for name, labels in named.items():
        for label in labels:
            if not isinstance(label, (str, int, np.integer, np.bool_)):
                _check_unusual_label(label, name)
            of_kind[isinstance(label, str)] = label
    if len(of_kind) > 1:
        raise TypeError(WORDS("text_and_numbers", text=of_kind[True], number=of_kind[False]))
    return sorted(set().union(*named.values()))


def _check_unusual_label(label: Any, name: str) -> None:
    """A float such as 1.0 will do. Anything else is refused, with its likely cause."""
    if is_missing(label):
        raise ValueError(WORDS("missing_label", name=name, label=label))
    if not isinstance(label, float | np.floating):
        raise TypeError(WORDS("bad_label", name=name, label=label))
    if not float(label).is_integer():
        raise ValueError(WORDS("score_as_label", name=name, label=label))


def is_row(value: Any) -> bool:
    """A list, tuple or array, as opposed to one label or a set of labels."""
    return not isinstance(value, NOT_ROWS) and isinstance(value, (np.ndarray, Sequence))


def is_yes_or_no(values: Array) -> bool:
    """Whether every value is True or False, or 1 or 0."""
    return values.dtype.kind in "biuf" and bool(np.isin(values, (0, 1)).all())


def as_grid(outputs: Any, name: str) -> list[list[Any]]:
    """Items x runs, with the same number of runs for every item."""
    column = as_column(outputs, name)
    if not all(map(is_row, column)):
        raise TypeError(WORDS("not_a_grid", name=name))
    grid = [row.tolist() if isinstance(row, np.ndarray) else list(row) for row in column]
    for item, row in enumerate(grid):
        if len(row) != len(grid[0]):
            raise ValueError(WORDS("ragged_runs", first=len(grid[0]), item=item, runs=len(row)))
    if not grid[0]:
        raise ValueError(WORDS("no_runs", name=name))
    return grid
