"""Open a file, a folder or data in memory as sheets."""

import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..data import Note, ResultsError
from .formats import delimited, inspect_ai, json_data, workbook
from .sheets import BAD_ARCHIVE, Request, Sheet
from .wording import WORDS

MAX_BYTES = 500_000_000  # of all files together, with archives unpacked


def _open_eval(file: Path, request: Request) -> Sheet:
    return json_data.from_document(inspect_ai.unpack(file), file.name, request)


FORMATS: dict[str, Callable[[Path, Request], Sheet]] = {
    ".csv": delimited.open_file,
    ".tsv": delimited.open_file,
    ".txt": delimited.open_file,
    ".json": json_data.open_file,
    ".jsonl": json_data.open_file,
    ".ndjson": json_data.open_file,
    ".xlsx": workbook.open_file,
    ".eval": _open_eval,
}
SUFFIXES = tuple(FORMATS)
ARCHIVES = {".xlsx": "not_a_workbook", ".eval": "not_an_inspect_log"}  # what is said of a bad one
OFTEN_NOT_RESULTS = (".txt", ".json")  # in a folder, these may be notes or settings


def natural(name: str) -> list[Any]:
    """Sorts run2 before run10."""
    return [int(p) if i % 2 else p for i, p in enumerate(re.split(r"(\d{1,18})", name))]


def path_of(source: Any) -> Path | None:
    return Path(source).expanduser() if isinstance(source, str | os.PathLike) else None


def open_sheets(source: Any, request: Request, notes: list[Note]) -> Iterator[Sheet]:
    """A sheet for each file of a folder, or else just one."""
    path = path_of(source)
    if path is None:
        yield _in_memory(source, request)
    elif path.is_dir():
        yield from _folder(path, request, notes)
    elif not path.exists():
        raise FileNotFoundError(WORDS("no_file", path=path, folder=Path.cwd()))
    elif path.suffix.lower() not in FORMATS:
        raise ResultsError(WORDS("unknown_suffix", name=path.name, suffixes=", ".join(SUFFIXES)))
    else:
        _refuse_large([path], path.name)
        yield FORMATS[path.suffix.lower()](path, request)


def _in_memory(source: Any, request: Request) -> Sheet:
    if isinstance(source, Mapping):
        return json_data.from_document(_with_lists(source), WORDS["sources"]("dictionary"), request)
    if hasattr(source, "itertuples"):  # a DataFrame, whose index is a column if it has a name
        unnamed = any(name is None or name in source.columns for name in source.index.names)
        frame = source if unnamed else source.reset_index()
        header = list(frame.columns)
        if twice := [name for name in header if header.count(name) > 1]:
            raise ResultsError(WORDS("column_twice", column=twice[0]))
        rows = frame.itertuples(index=False, name=None)
        records = (dict(zip(header, row, strict=True)) for row in rows)
        return json_data.from_records(enumerate(records, 1), WORDS["sources"]("frame"), request)
    if not isinstance(source, Iterable):
        raise TypeError(WORDS("not_a_source", source=source))
    return json_data.from_records(enumerate(source, 1), WORDS["sources"]("list"), request)


def _with_lists(columns: Mapping[Any, Any]) -> dict[Any, Any]:
    """A dictionary whose arrays, Series and tuples are lists."""
    if len({tuple(part.index) for part in columns.values() if hasattr(part, "iloc")}) > 1:
        raise ResultsError(WORDS("different_indexes"))
    return {key: list(part) if _is_array(part) else part for key, part in columns.items()}


def _is_array(part: Any) -> bool:
    return isinstance(part, tuple | range) or (hasattr(part, "ndim") and part.ndim > 0)


def _folder(folder: Path, request: Request, notes: list[Note]) -> Iterator[Sheet]:
    visible = [f for f in folder.iterdir() if f.is_file() and not f.name.startswith((".", "~$"))]
    files = [file for file in visible if file.suffix.lower() in FORMATS]
    _refuse_large(files, folder.name)
    read = set()
    failure = ResultsError(WORDS("empty_folder", folder=folder, suffixes=", ".join(SUFFIXES)))
    for file in sorted(files, key=lambda file: natural(file.name)):
        try:
            sheet = FORMATS[file.suffix.lower()](file, request)
            sheet.columns.locate(sheet.header, sheet.name)
        except ResultsError as error:
            if file.suffix.lower() not in OFTEN_NOT_RESULTS:
                raise
            failure = error
        else:
            read.add(file)
            yield sheet
    if not read:
        raise failure
    if skipped := sorted(file.name for file in visible if file not in read):
        notes.append(Note("skipped_files", {"files": skipped}))


def _refuse_large(files: list[Path], name: str) -> None:
    if (size := sum(map(_unpacked_size, files))) > MAX_BYTES:
        raise ResultsError(
            WORDS("too_large", name=name, size=size / 1000000.0, limit=MAX_BYTES / 1000000.0)
        )


def _unpacked_size(file: Path) -> int:
    suffix = file.suffix.lower()
    if suffix not in ARCHIVES:
        return file.stat().st_size
    try:
        with zipfile.ZipFile(file) as archive:
            return sum(part.file_size for part in archive.infolist())
    except BAD_ARCHIVE:
        raise ResultsError(WORDS(ARCHIVES[suffix], name=file.name)) from None
