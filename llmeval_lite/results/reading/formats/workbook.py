"""Excel workbooks."""

import re
import zipfile
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

from ...cells import as_text
from ...data import ResultsError
from ..rows import Rows, best_header
from ..sheets import BAD_ARCHIVE, HEADER_WITHIN, Request, Sheet
from ..wording import WORDS

MAX_SHEET_CELLS = 30_000_000  # a sheet is held as one rectangle, empty cells and all
FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^<>/]*>')  # an empty one ends in />


def open_file(file: Path, request: Request) -> Sheet:
    sheets = _sheets(file, request.sheet)
    headers = {
        name: best_header(
            [list(map(as_text, row)) for row in rows[:HEADER_WITHIN]], request.columns
        )
        for name, rows in sheets.items()
    }
    if len(fitting := [name for name, header in headers.items() if header.roles]) > 1:
        raise ResultsError(
            WORDS("several_sheets", name=file.name, fitting=fitting, first=fitting[0])
        )
    best = max(headers, key=headers.__getitem__)
    rows = enumerate((list(map(as_text, row)) for row in sheets[best]), 1)
    return Rows(file.name, islice(rows, headers[best].position, None), request.columns)


def _sheets(file: Path, wanted: str | None) -> dict[str, list[list[Any]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_filelike(_prepared(file)) as book:
            if wanted is not None and wanted not in book.sheet_names:
                raise ResultsError(
                    WORDS("no_sheet", name=file.name, wanted=wanted, sheets=book.sheet_names)
                )
            names = book.sheet_names if wanted is None else [wanted]
            return {
                name: list(book.get_sheet_by_name(name).to_python(skip_empty_area=False))
                for name in names
            }
    except (CalamineError, *BAD_ARCHIVE) as error:
        raise ResultsError(WORDS("bad_workbook", name=file.name, error=error)) from None


def _prepared(file: Path) -> BytesIO:
    """A copy with errors as text. The library reads #N/A as empty, so a row of them would vanish."""
    copy = BytesIO()
    with zipfile.ZipFile(file) as original, zipfile.ZipFile(copy, "w") as changed:
        for name in original.namelist():
            part = original.read(name)
            if "worksheets/" in name:
                _refuse_sprawl(part, file)
            changed.writestr(name, part.replace(b' t="e"', b' t="str"'))
    copy.seek(0)
    return copy


def _refuse_sprawl(sheet: bytes, file: Path) -> None:
    """The library tells a sheet's extent only once it has filled the memory with it."""
    last_rows = {cell[1]: cell[2] for cell in FILLED_CELL.finditer(sheet)}  # by column
    height = max(map(int, last_rows.values()), default=0)
    width = max(map(_column_number, last_rows), default=0)
    if height * width > MAX_SHEET_CELLS:
        raise ResultsError(
            WORDS("sprawl", name=file.name, height=height, width=width, limit=MAX_SHEET_CELLS)
        )


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
