"""Open a file as a header and numbered rows, however it was saved."""

import codecs
import csv
import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from pathlib import Path
from typing import Any

from charset_normalizer import from_path
from python_calamine import CalamineError, CalamineWorkbook

from .columns import Columns, ResultsError

MAX_BYTES = 500_000_000  # of all files together, with workbooks unpacked
MAX_SHEET_CELLS = 30_000_000  # a sheet is held as one rectangle, empty cells and all
HEADER_WITHIN = 30  # rows
# The library ranks by how natural text looks, which misleads on a table of short labels. So
# utf_8 and euc_kr (the everyday part of cp949), which rarely fit by chance, win whenever they fit.
ENCODINGS = ["utf_8", "utf_16", "euc_kr", "cp949", "cp1252"]
SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".xlsx")

Rows = Iterator[tuple[int, Sequence[Any]]]  # the header comes first


def files_at(path: Path) -> list[Path]:
    files = [path]
    if path.is_dir():
        visible = (file for file in path.iterdir() if not file.name.startswith((".", "~$")))
        files = [file for file in visible if file.suffix.lower() in SUFFIXES]
        if not files:
            raise ResultsError(f"{path} holds no file that ends in {', '.join(SUFFIXES)}.")
    elif not path.exists():
        raise FileNotFoundError(f"There is no {path}. Paths start from {Path.cwd()}.")
    elif path.suffix.lower() not in (*SUFFIXES, ".txt"):
        raise ResultsError(
            f"{path.name} is not CSV, TSV, JSON Lines (.jsonl) or .xlsx. Save it as one of those. "
            "Lesson 09 has recipes for the logs of evaluation tools."
        )
    if (size := sum(map(_unpacked_size, files))) > MAX_BYTES:
        raise ResultsError(
            f"{path.name} is {size / 1e6:,.0f} MB unpacked, and the limit is "
            f"{MAX_BYTES / 1e6:,.0f} MB. Drop the columns you don't need, or take fewer items."
        )
    return files


def _unpacked_size(file: Path) -> int:
    if file.suffix.lower() != ".xlsx":
        return file.stat().st_size
    if not zipfile.is_zipfile(file):
        raise ResultsError(f"{file.name} is not a workbook, or has a password. Save it again.")
    with zipfile.ZipFile(file) as archive:
        return sum(part.file_size for part in archive.infolist())


def rows_of(file: Path, columns: Columns, encoding: str, sheet: str | None) -> Rows:
    if file.suffix.lower() == ".xlsx":
        yield from _workbook(file, columns, sheet)
        return
    try:
        with file.open(
            encoding="utf_8_sig" if codecs.lookup(encoding).name == "utf-8" else encoding,
            newline="",
        ) as text:
            if file.suffix.lower() in (".jsonl", ".ndjson"):
                yield from records(_json_lines(text, file.name), columns, file.name)
            else:
                yield from _delimited(text, columns, file.name)
    except UnicodeError:
        raise ResultsError(f"{file.name} is not {encoding} text. Save it as UTF-8.") from None


def encoding_of(file: Path) -> str:
    if file.suffix.lower() == ".xlsx":
        return "utf_8"
    found = from_path(file, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    names = [name for match in found for name in match.could_be_from_charset]
    return min(names, key=lambda name: (name != "utf_8", name != "euc_kr"), default="utf_8")


def _header_in(top: list[Sequence[Any]], columns: Columns) -> tuple[int, int, int]:
    """The best of the top rows as (usual names, filled cells, minus its position)."""
    ranked = (
        (known := columns.known(row), 0 if known else sum(cell != "" for cell in row), -position)
        for position, row in enumerate(top)
    )
    return max(ranked, default=(0, 0, 0))


def _delimited(text: Any, columns: Columns, name: str) -> Rows:
    csv.field_size_limit(MAX_BYTES)
    lines = list(islice(text, HEADER_WITHIN))
    tops = {d: [next(csv.reader([line], delimiter=d), []) for line in lines] for d in ",;\t"}
    delimiter = max(tops, key=lambda d: _header_in(list(tops[d]), columns))
    number = -_header_in(list(tops[delimiter]), columns)[2]
    spaced = bool(lines) and f"{delimiter} " in lines[number]
    text.seek(0)
    body = islice(text, number, None)
    try:
        for row in csv.reader(body, delimiter=delimiter, strict=True, skipinitialspace=spaced):
            number += 1
            yield number, row
    except csv.Error as error:
        raise ResultsError(
            f"{name}, row {number + 1}: a quotation mark is unclosed or out of place ({error}). "
            "Put that cell in quotes, and double each quote inside it."
        ) from None


def _json_lines(text: Iterable[str], name: str) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(text, 1):
        if line.strip():
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError) as error:
                raise ResultsError(
                    f"{name}, row {number} is not JSON ({error}). Put one whole object on each line."
                ) from None


class Absent:
    """Stands for a key that a record lacks."""


def records(numbered: Iterable[tuple[int, Any]], columns: Columns, name: str) -> Rows:
    """Dictionaries as rows. The first one's keys are the columns."""
    header: list[str] = []
    for number, record in numbered:
        if not isinstance(record, dict | Mapping):
            raise ResultsError(f'{name}, row {number} should be like {{"gold": "A", "pred": "B"}}.')
        if not header:
            header = list(record)
            yield 0, header
        for key in record.keys() - header:
            if columns.known([key]):
                raise ResultsError(
                    f"{name}, row {number} has {key!r}. Give it to the first row too."
                )
        yield number, [record.get(key, Absent) for key in header]


def _workbook(file: Path, columns: Columns, sheet: str | None) -> Rows:
    _refuse_sprawl(file)
    try:
        with CalamineWorkbook.from_path(file) as book:
            if sheet is not None and sheet not in book.sheet_names:
                raise ResultsError(f"{file.name} has no {sheet!r}, only {book.sheet_names}.")
            names = book.sheet_names if sheet is None else [sheet]
            sheets = {n: book.get_sheet_by_name(n).to_python(skip_empty_area=False) for n in names}
    except CalamineError as error:
        raise ResultsError(f"{file.name} cannot be opened ({error}). Save it again.") from None
    ranks = {name: _header_in(list(rows[:HEADER_WITHIN]), columns) for name, rows in sheets.items()}
    if len(fitting := [name for name in ranks if ranks[name][0] >= 2]) > 1:
        raise ResultsError(
            f"{file.name} has results on the sheets {fitting}. Choose, as in sheet={fitting[0]!r}."
        )
    best = max(ranks, key=ranks.__getitem__)
    yield from islice(enumerate(sheets[best], 1), -ranks[best][2], None)


def _refuse_sprawl(file: Path) -> None:
    """One stray cell in a far corner would make the reader ask for gigabytes."""
    with zipfile.ZipFile(file) as archive, suppress(zipfile.BadZipFile):
        for part in filter(re.compile(r"xl/worksheets/[^/]+\.xml").match, archive.namelist()):
            xml = archive.read(part)
            last = re.search(rb' r="(\d+)"', xml[max(0, xml.rfind(b"<row ")) :][:500])
            far = set(re.findall(rb' r="([A-Z]{2,3})\d+"[^>/]{0,60}>', xml))
            width = max((reduce(lambda n, c: 26 * n + c - 64, name, 0) for name in far), default=0)
            if last and int(last[1]) * width > MAX_SHEET_CELLS:
                raise ResultsError(
                    f"A sheet of {file.name} spans over {MAX_SHEET_CELLS:,} cells, the limit. "
                    "Delete stray cells far from the table, or save it as CSV."
                )
