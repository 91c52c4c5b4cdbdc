"""What step 1 is asked for, and what it gives: a table of cells as they stand."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, count, islice, repeat
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..cells import ABSENT, NULL, as_cell, as_typed_cell, dig, structure
from ..data import Coded, Note, ResultsError
from .wording import WORDS

MAX_ROWS, MAX_CELLS, MAX_TEXTS = 2_000_000, 50_000_000, 4_000_000  # texts are different cells
PATH_DEPTH, PATH_ELEMENTS = 4, 2  # how far into a cell its paths are listed
CHUNK = 200  # rows. Work on a chunk stays inside Python's built-ins, which is fast
OUTPUTS = ("prediction", "reply")

T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    """The arguments of `read_results`, checked and in one form."""

    given: Mapping[str, list[str]] = field(default_factory=dict)  # role -> columns; [] for none
    where: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    gold: Mapping[str, str] | None = None  # by item id
    runs: list[str] | None = None
    label_sets: bool | str | None = None
    sheet: str | None = None
    header: int | None = None
    skip_rows: Sequence[int] = ()
    encoding: str | None = None
    file: Path | None = None  # the one that is being loaded
    function: Callable[[Any, Any], Any] | None = None  # `score=`, unless that names a column
    lower_is_better: bool = False

    @property
    def has_score(self) -> bool:
        return self.function is not None or "score" in self.given

    @property
    def has_no_gold(self) -> bool:
        """Whether the caller said so, with `gold=False`."""
        return self.given.get("gold") == [] and self.gold is None


@dataclass(frozen=True)
class Table:
    """Named columns of text. A list or an object is held as JSON, which `structure` reads back."""

    name: str
    columns: dict[str, Coded]
    numbers: NDArray[np.int32]  # each row's number in its file
    notes: list[Note] = field(default_factory=list)
    sheet: str = ""  # the worksheet, or the key in a JSON document
    stated: Mapping[str, float] = field(default_factory=dict)  # a JSON document's own figures
    only_text: bool = False  # as in CSV, which cannot tell a list from text that looks like one
    # The rest is set for a tool's log.
    tool: str | None = None
    roles: Mapping[str, str] = field(default_factory=dict)  # role -> column
    systems: Sequence[str] = ()  # the columns that say which model, prompt or task was tested
    options: list[str] | None = None

    @classmethod
    def of_records(
        cls, name: str, records: Iterable[tuple[int, Any]], request: Request, **log: Any
    ) -> "Table":
        """From numbered dictionaries, whose keys may differ."""
        cell = as_typed_cell if request.function else as_cell
        numbers, columns = array("i"), dict[Any, Coder]()
        for chunk in chunks_of(iter(records)):
            for number, record in chunk:
                if not isinstance(record, dict | Mapping):
                    raise ResultsError(WORDS("not_a_record", name=name, row=number))
            rows = [record for _, record in chunk]
            keys = dict.fromkeys([*columns, *chain.from_iterable(rows)])
            refuse_large(len(numbers) + len(rows), len(keys), sum(map(len, columns.values())))
            for key in keys:
                if key not in columns:
                    columns[key] = Coder(repeat(ABSENT, len(numbers)))
                columns[key].add([cell(row.get(key, ABSENT)) for row in rows])
            numbers.extend(number for number, _ in chunk)
        coded = {str(key): column.coded() for key, column in columns.items()}
        return cls(name, coded, np.asarray(numbers), **log)

    def __len__(self) -> int:
        return len(self.numbers)

    def column(self, path: str) -> Coded | None:
        """The column of this name, or what lies at a path such as "judge.0.decision"."""
        if path in self.columns:
            return self.columns[path]
        for name, column in self.columns.items():
            if path.startswith(f"{name}."):
                steps = path.removeprefix(f"{name}.")
                inside = column.map(partial(_inside, path=steps))
                if inside.values != [NULL]:
                    return inside
        return None

    def keep(self, rows: NDArray[Any]) -> "Table":
        """These rows, without the columns that only other rows have."""
        taken = {name: column.take(rows) for name, column in self.columns.items()}
        columns = {name: column for name, column in taken.items() if column.values != [ABSENT]}
        return replace(self, columns=columns, numbers=self.numbers[rows])

    def top(self, rows: int = 30) -> "Table":
        return self.keep(np.arange(min(rows, len(self))))

    def paths(self) -> list[str]:
        """The columns' names, and the paths to the plain values inside their first cells."""
        cells = [(name, text) for name, c in self.columns.items() for text in c.values[:30]]
        inside = [path for name, text in cells for path in _paths(structure(text), [name])]
        return list(dict.fromkeys([*self.columns, *inside]))


def _inside(text: str, path: str) -> str:
    return as_typed_cell(dig(structure(text), path))


def _paths(value: Any, steps: list[str]) -> Iterator[str]:
    if isinstance(value, list):
        value = dict(enumerate(value[:PATH_ELEMENTS]))
    if not isinstance(value, dict):
        yield ".".join(steps)
    elif len(steps) <= PATH_DEPTH:
        for key, inner in value.items():
            yield from _paths(inner, [*steps, str(key)])


class Coder:
    """Builds a column a chunk at a time, keeping each different text once."""

    def __init__(self, cells: Iterable[str] = ()) -> None:
        self._book: dict[str, int] = defaultdict(count().__next__)  # a new text gets the next code
        self._codes = array("i")
        self.add(cells)

    def __len__(self) -> int:
        return len(self._book)

    def add(self, cells: Iterable[str]) -> None:
        self._codes.fromlist(list(map(self._book.__getitem__, cells)))

    def coded(self) -> Coded:
        return Coded(list(self._book), np.asarray(self._codes))


def chunks_of(rows: Iterator[T]) -> Iterator[list[T]]:
    while chunk := list(islice(rows, CHUNK)):
        yield chunk


def refuse_large(rows: int, columns: int = 1, texts: int = 0) -> None:
    if rows > MAX_ROWS:
        raise ResultsError(WORDS("too_many_rows", limit=MAX_ROWS))
    if rows * columns > MAX_CELLS or texts > MAX_TEXTS:
        raise ResultsError(WORDS("too_many_cells", cells=MAX_CELLS, texts=MAX_TEXTS))


def same(text: str, rows: int) -> Coded:
    """A column with one text in every row."""
    return Coded([text], np.zeros(rows, np.int32))


def rows_with(column: Coded, texts: Container[str]) -> NDArray[np.bool_]:
    """Which rows hold one of these texts."""
    return np.array([value in texts for value in column.values], dtype=bool)[column.codes]


def joined(columns: Sequence[Coded]) -> Coded:
    """One column below another."""
    if len(columns) == 1:
        return columns[0]
    merged = Coded.of(chain.from_iterable(column.values for column in columns))
    starts = np.cumsum([0, *(len(column.values) for column in columns[:-1])])
    codes = [start + column.codes for start, column in zip(starts, columns, strict=True)]
    return Coded(merged.values, merged.codes[np.concatenate(codes)])


def combined(*columns: Coded) -> NDArray[np.intp]:
    """A code for each row, the same for two rows only if they agree in all these columns."""
    codes = columns[0].codes.astype(np.intp)
    for column in columns[1:]:
        codes = np.unique(codes * len(column.values) + column.codes, return_inverse=True)[1]
    return codes


def all_differ(*columns: Coded) -> bool:
    """Whether no two rows agree in all these columns."""
    return bool(np.bincount(combined(*columns)).max() == 1)


def equal(first: Coded, second: Coded) -> NDArray[np.bool_]:
    """Which rows have the same text in both columns."""
    top, bottom = np.split(joined([first, second]).codes, 2)
    return np.asarray(top == bottom)


def share(column: Coded, test: Callable[[str], Any]) -> float:
    """The share of the rows whose text passes a test."""
    return float(np.array([bool(test(text)) for text in column.values])[column.codes].mean())
