"""Step 1: a file, a folder or data in memory, as tables of cells."""

import os
import re
import zipfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ..data import Note, ResultsError
from .columns import suffices
from .formats import delimited, inspect_ai, json_data, openai_batch, workbook
from .questions import Question, answer
from .table import Request, Table, refuse_large
from .wording import WORDS

MAX_BYTES = 200_000_000  # of all files together, with archives unpacked


def _open_eval(file: Path, request: Request) -> list[Table]:
    return json_data.from_document(inspect_ai.unpack(file), file.name, request)


FORMATS: dict[str, Callable[[Path, Request], list[Table]]] = {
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


class Loaded(NamedTuple):
    name: str | None  # None for data in memory
    files: list[list[Table]]  # each file has a table for each of its sheets
    notes: list[Note]


def load(source: Any, request: Request) -> Loaded:
    path, notes = path_of(source), list[Note]()
    if path is None:
        files = [_in_memory(source, request)]
    elif path.is_dir():
        files = _folder(path, request, notes)
    elif not path.exists():
        raise FileNotFoundError(WORDS("no_file", path=path, folder=Path.cwd()))
    elif path.suffix.lower() not in FORMATS:
        raise ResultsError(WORDS("unknown_suffix", name=path.name, suffixes=", ".join(SUFFIXES)))
    else:
        _refuse_large([path], path.name)
        files = [_open(path, request)]
    for file in files:
        notes += [note for note in file[0].notes if note not in notes]
    return Loaded(path.resolve().name if path else None, files, notes)


def path_of(source: Any) -> Path | None:
    return Path(source).expanduser() if isinstance(source, str | os.PathLike) else None


def natural(name: str) -> list[Any]:
    """Sorts run2 before run10."""
    return [int(p) if i % 2 else p for i, p in enumerate(re.split(r"(\d{1,18})", name))]


def _open(file: Path, request: Request) -> list[Table]:
    return FORMATS[file.suffix.lower()](file, replace(request, file=file))


def _in_memory(source: Any, request: Request) -> list[Table]:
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


def _folder(folder: Path, request: Request, notes: list[Note]) -> list[list[Table]]:
    visible = _visible(folder, "*") or _visible(folder, "*/*")  # a run may have its own folder
    files = {name: file for name, file in visible.items() if file.suffix.lower() in FORMATS}
    if request.runs and files.keys() >= set(request.runs):
        visible = files = {name: file for name, file in files.items() if name in request.runs}
    _refuse_large(list(files.values()), folder.name)
    opened: dict[str, list[Table]] = {}
    for name, file in files.items():
        if tables := _if_results(file, request):
            opened[name] = [replace(table, name=name) for table in tables]
            _refuse_large_together([table for file in opened.values() for table in file])
    if not files:
        raise ResultsError(WORDS("empty_folder", folder=folder, suffixes=", ".join(SUFFIXES)))
    opened = opened or {name: _open(file, request) for name, file in files.items()}
    skipped = [name for name in visible if name not in opened]
    patterns = {re.sub(r"\d+", "0", name) for name in opened}
    if lost := [name for name in skipped if re.sub(r"\d+", "0", name) in patterns]:
        raise Question(WORDS("unread_run", name=lost[0]), [answer("other_files", runs=[*opened])])
    notes += [Note("skipped_files", {"files": skipped})] if skipped else []
    if all(file[0].tool == openai_batch.TOOL for file in opened.values()):
        return [[table] for table in openai_batch.merged([file[0] for file in opened.values()])]
    return list(opened.values())


def _visible(folder: Path, pattern: str) -> dict[str, Path]:
    files = {f.relative_to(folder).as_posix(): f for f in folder.glob(pattern) if f.is_file()}
    names = sorted(files, key=natural)
    return {name: files[name] for name in names if not re.search(r"(^|/)(\.|~\$)", name)}


def _if_results(file: Path, request: Request) -> list[Table]:
    """A file's tables, or none if it holds notes or settings."""
    if file.suffix.lower() not in OFTEN_NOT_RESULTS:
        return _open(file, request)
    try:
        tables = _open(file, request)
    except Question:
        raise
    except ResultsError:
        return []
    return tables if any(t.tool or suffices(list(t.columns), request.given) for t in tables) else []


def _refuse_large_together(tables: list[Table]) -> None:
    texts = sum(len(column.values) for table in tables for column in table.columns.values())
    refuse_large(sum(map(len, tables)), max(len(table.columns) for table in tables), texts)


def _refuse_large(files: list[Path], name: str) -> None:
    if (size := sum(map(_unpacked_size, files))) > MAX_BYTES:
        raise ResultsError(WORDS("too_large", name=name, size=size / 1e6, limit=MAX_BYTES / 1e6))


def _unpacked_size(file: Path) -> int:
    suffix = file.suffix.lower()
    if suffix not in ARCHIVES:
        return file.stat().st_size
    try:
        with zipfile.ZipFile(file) as archive:
            return sum(part.file_size for part in archive.infolist())
    except workbook.BAD_ARCHIVE:
        raise ResultsError(WORDS(ARCHIVES[suffix], name=file.name)) from None
