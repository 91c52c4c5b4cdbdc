"""Step 2: the sheet and the rows that are wanted, and a column for each role."""

import json
import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cells import ABSENT, NULL, Encoded, as_id, structure
from ..data import Coded, ResultsError
from .columns import SOLE_ROLES, guess, spelt, suffices
from .questions import Option, Question, only_rows_with
from .roles import ask_for_column, columns_by_role
from .table import OUTPUTS, Request, Table, combined, equal, same, share
from .wording import WORDS, quoted

IDS = ("item", "run", "group", "slice", "count")


@dataclass(frozen=True)
class Rows:
    """A row for each item and run, with gold and outputs as they stand."""

    cells: dict[str, Coded]  # by role
    names: dict[str, str]  # the column that each role came from
    others: dict[str, Coded]  # by name: the columns that could describe a run or a system
    files: Coded
    numbers: NDArray[np.int32]  # each row's number in its file

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def output(self) -> Coded:
        return self.cells.get("prediction") or self.cells.get("reply") or self.cells["score"]

    @property
    def is_log(self) -> bool:
        return "status" in self.cells

    def place(self, row: int) -> str:
        """Where a row came from, for a message."""
        return WORDS("place", name=self.files.at(row), row=self.numbers[row])

    def with_cells(self, **cells: Coded) -> "Rows":
        return replace(self, cells=self.cells | cells)

    def without(self, role: str) -> "Rows":
        cells = {key: column for key, column in self.cells.items() if key != role}
        return replace(self, cells=cells, names={k: n for k, n in self.names.items() if k != role})

    def keep(self, rows: NDArray[Any]) -> "Rows":
        cells = {role: column.take(rows) for role, column in self.cells.items()}
        others = {name: column.take(rows) for name, column in self.others.items()}
        return Rows(cells, self.names, others, self.files.take(rows), self.numbers[rows])


def select(tables: list[Table], request: Request) -> list[Rows]:
    """The rows come in parts: one for each file, or for each column that is a run."""
    wanted = (_wanted_rows(table, request) for table in tables)
    return [part for table in wanted for part in _parts(table, request, len(tables))]


def choose_sheet(tables: list[Table], request: Request) -> Table:
    """The one table of a file that could hold the results."""
    name, sheets = tables[0].name, [table.sheet for table in tables]
    if request.sheet in sheets:
        return tables[sheets.index(request.sheet)]
    if request.sheet is not None and any(sheets):
        asked = WORDS("no_sheet", name=name, wanted=request.sheet, sheets=quoted(sheets))
        raise Question(asked, map(_sheet_option, tables))
    if len(tables) == 1:
        return tables[0]
    named = [table for table in tables if suffices(list(table.columns), request.given)]
    rivals = [t for t in tables if any(t is n for n in named) or _holds_answers(t, named, request)]
    rivals = rivals or [table for table in tables if len(table) and len(table.columns) > 1]
    if len(rivals) > 1:
        asked = WORDS("several_sheets", name=name, sheets=quoted(t.sheet for t in rivals))
        raise Question(asked, map(_sheet_option, rivals))
    return (rivals or tables)[0]


def _sheet_option(table: Table) -> Option:
    label = WORDS["options"]("sheet", sheet=table.sheet, rows=len(table))
    return Option(label, {"sheet": table.sheet})


def _holds_answers(table: Table, named: list[Table], request: Request) -> bool:
    """Whether two of its columns often agree, or it has another table's gold for more items."""
    columns = list(table.top(200).columns.values())[:50]
    for first, second in combinations(columns, 2):
        agree = equal(first, second)
        labels = [x for x in first.take(agree).values if not re.fullmatch(r"\d*[.,]\d+|", x)]
        if agree.any() and agree.mean() >= 1 / 3 and len(set(labels) - {NULL, ABSENT}) > 1:
            return True
    for other in named:
        gold = other.column(guess(list(other.columns), request.given).get("gold", [""])[0])
        classes = [column for column in columns if len(column.values) <= len(column.codes) / 2]
        if gold and len(table) > len(other) and any({*gold.values} <= {*c.values} for c in classes):
            return True
    return False


def _wanted_rows(table: Table, request: Request) -> Table:
    """This comes before the roles, so the rows that are left out may have any shape."""
    if not table.columns:
        raise ResultsError(WORDS("empty", name=table.name))
    if "score" in request.given and len(table.columns) == 1:  # a blank row is then an empty score
        for row in table.numbers[:-1][np.diff(table.numbers) > 1] + 1:
            if table.only_text and row not in request.skip_rows:
                raise ResultsError(WORDS("blank_score", name=table.name, row=row))
    if request.skip_rows:
        table = table.keep(~np.isin(table.numbers, request.skip_rows))
    if not len(table):
        raise ResultsError(WORDS("no_rows", name=table.name))
    for name, value in request.where.items():
        column = table.column(spelt(name, list(table.columns)))
        if column is None:
            raise ask_for_column(table, WORDS("no_column", column=name), [])
        column = column.map(_as_id)
        if value not in column.values:
            some = quoted(text[:60] for text in column.values[:10])
            asked = WORDS("no_such_rows", name=table.name, column=name, value=value, some=some)
            raise Question(asked, only_rows_with(name, column.values))
        table = table.keep(column.equals(value))
    return table


def _as_id(text: str) -> str:
    return str(text) if text.isdecimal() else "" if text in (NULL, ABSENT) else as_id(text)


def _mark_json(table: Table, columns: dict[str, list[Coded]]) -> None:
    """Where cells are only text, JSON counts as such if most of its column, or of gold, is JSON."""

    def is_json(text: str) -> bool:
        return structure(text) is not None

    in_gold = any(share(column, is_json) > 0.5 for column in columns.get("gold", []))
    roles = ("gold", *OUTPUTS) if table.only_text else ("gold",) if table.tool else ()
    for role in columns.keys() & roles:
        if in_gold or share(columns[role][0], is_json) > 0.5:
            columns[role] = [
                Coded([Encoded(x) if is_json(x) else x for x in column.values], column.codes)
                for column in columns[role]
            ]


def _parts(table: Table, request: Request, files: int) -> list[Rows]:
    found = columns_by_role(table, request, files)
    columns = {role: [_cells(table, role, name) for name in found[role]] for role in found}
    if len(found.get("gold", [])) > 1:
        columns |= {role: [_side_by_side(columns[role])] for role in ("gold", "prediction")}
    if request.function:
        _mark_json(table, columns)
    if "gold" not in columns and request.gold is None:
        columns["gold"] = [same("", len(table))]
    used = {name for role in SOLE_ROLES for name in found.get(role, [])}
    used |= {name.partition(".")[0] for name in used}
    names = table.systems if table.tool else [name for name in table.columns if name not in used]
    others = {name: table.columns[name].map(str) for name in names if name in table.columns}
    if "run" in found and "run" not in request.given and not table.tool:  # it may name systems
        others[found["run"][0]] = columns["run"][0]
    rows = Rows(
        {role: first for role, (first, *_) in columns.items()},
        {role: ", ".join(names) for role, names in found.items()},
        others,
        same(table.name, len(table)),
        table.numbers,
    )
    wide = [role for role in OUTPUTS if len(columns.get(role, [])) > 1]
    if not wide:
        return [rows]
    return [
        rows.with_cells(run=same(name, len(rows)), **{role: columns[role][run] for role in wide})
        for run, name in enumerate(found[wide[0]])
    ]


def _cells(table: Table, role: str, name: str) -> Coded:
    column = table.column(name)
    assert column is not None
    if role == "text":
        return column.map(str).map(
            lambda x: "" if x in (NULL, ABSENT) else unicodedata.normalize("NFC", x)
        )
    if ABSENT in column.values and role not in ("slice", "group"):
        row = table.numbers[column.equals(ABSENT).argmax()]
        raise ResultsError(WORDS("no_value", name=table.name, row=row, key=name))
    if role not in IDS:
        return column
    return column.map(str if all(map(str.isdecimal, column.values)) else _as_id)


def _side_by_side(columns: list[Coded]) -> Coded:
    """A column for each label, as one column of vectors. A row with an empty cell has none."""

    def as_vector(row: int) -> str:
        cells = [column.at(row).strip() for column in columns]
        return json.dumps(cells) if {"", NULL}.isdisjoint(cells) else NULL

    _, rows, codes = np.unique(combined(*columns), return_index=True, return_inverse=True)
    return Coded.of(map(as_vector, rows)).take(codes)
