"""CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path

from ...data import ResultsError
from ..rows import Row, Rows, best_header
from ..sheets import HEADER_WITHIN, Request, Sheet
from ..wording import WORDS
from .text import TextFile

DELIMITERS = ",;\t|"
QUOTED = re.compile(r'"((?:[^"]|"")*)"')
LONGEST_CELL = 2**31 - 1


def open_file(file: Path, request: Request) -> Sheet:
    csv.field_size_limit(LONGEST_CELL)
    text = TextFile(file, request.encoding)
    top = list(islice(text, HEADER_WITHIN))
    tops = {mark: list(csv.reader(top, delimiter=mark)) for mark in DELIMITERS}
    headers = {mark: best_header(rows, request.columns) for mark, rows in tops.items()}
    delimiter = max(headers, key=headers.__getitem__)
    start = headers[delimiter].position
    if delimiter == "\t" and _a_row_a_line(islice(text, start, None)):
        rows: Iterator[list[str]] = map(_split_at_tabs, islice(text, start, None))
    else:
        lines = iter(text)
        list(islice(csv.reader(lines, delimiter=delimiter), start))  # pass over the title
        spaced = bool(top) and any(name.startswith(" ") for name in tops[delimiter][start][1:])
        rows = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=spaced)
    sheet = Rows(file.name, _numbered(rows, start, file.name), request.columns)
    sheet.guessed_encoding = text.guessed_encoding
    return sheet


def _a_row_a_line(lines: Iterable[str]) -> bool:
    """Many programs write TSV without quoting. A quotation mark there must not swallow rows."""
    return len({line.count("\t") for line in lines if line.strip()}) == 1


def _split_at_tabs(line: str) -> list[str]:
    cells = line.rstrip("\r\n").split("\t")
    return list(map(_unquoted, cells)) if '"' in line else cells


def _unquoted(cell: str) -> str:
    quoted = QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _numbered(rows: Iterator[list[str]], skipped: int, name: str) -> Iterator[Row]:
    numbers = count(skipped + 1)
    try:
        yield from zip(numbers, rows, strict=False)
    except csv.Error as error:
        raise ResultsError(
            WORDS("stray_quote", name=name, row=next(numbers) - 1, error=error)
        ) from None
