"""JSON and JSON Lines: find the records, and see whether they are a tool's log."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ...cells import dig
from ...data import ResultsError
from ..columns import among, suffices
from ..table import Request, Table
from ..wording import WORDS
from . import logs
from .text import TextFile

MAX_DOCUMENT = 50_000_000  # bytes of one document or line, which takes many times that in memory
FEW_KEYS = 10  # so few may be the names of tables, and not the ids of rows
KEY_DEPTH = 3  # how deep in a document its rows are looked for
STATED = {
    "accuracy": "accuracy acc overall_accuracy exact_match 정확도",
    "items": "total total_items total_samples num_samples n_samples num_examples n_items",
}


def open_file(file: Path, request: Request) -> list[Table]:
    text = TextFile(file, request.encoding)
    if _an_object_a_line(text, file):
        lines = ((n, _parse(line, file.name, n)) for n, line in enumerate(text, 1) if line.strip())
        return from_records(lines, file.name, request)
    _refuse_large(file.stat().st_size, file.name)
    return from_document(_parse("".join(text), file.name), file.name, request)


def _an_object_a_line(lines: Iterable[str], file: Path) -> bool:
    """Either form is saved under either suffix. The suffix decides only if there is one line."""
    top = list(islice(filter(None, map(str.strip, lines)), 2))
    one_document = len(top) == 1 and file.suffix.lower() == ".json"
    return not one_document and all(line.startswith("{") for line in top)


def _refuse_large(size: int, name: str) -> None:
    if size > MAX_DOCUMENT:
        limit = MAX_DOCUMENT / 1e6
        raise ResultsError(WORDS("large_document", name=name, size=size / 1e6, limit=limit))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of two values under one key, `json` would keep the last without a word."""
    found = dict(pairs)
    if len(found) < len(pairs) and (twice := [k for k, value in pairs if found[k] != value]):
        raise KeyError(twice[0])
    return found


DECODER = json.JSONDecoder(object_pairs_hook=_object)


def _parse(text: str, name: str, row: int | None = None) -> Any:
    _refuse_large(len(text), name)
    try:
        return DECODER.decode(text)
    except (KeyError, ValueError, RecursionError) as error:
        place = WORDS("place", name=name, row=row) if row else name
        key = "key_twice" if isinstance(error, KeyError) else "not_json"
        if row and row > 1 and key == "not_json" and not text.rstrip(" ").endswith(("\n", "}")):
            key = "cut_short"
        raise ResultsError(WORDS(key, place=place, error=error)) from None


def from_records(numbered: Iterator[tuple[int, Any]], name: str, request: Request) -> list[Table]:
    top = list(islice(numbered, 1))
    numbered = chain(top, numbered)
    if top and logs.is_log(top[0][1]):
        if request.file and request.file.suffix.lower() != ".eval":  # a log is held whole
            _refuse_large(request.file.stat().st_size, name)
        return [logs.table_of_log((record for _, record in numbered), name, request)]
    return [Table.of_records(name, numbered, request)]


def from_document(document: Any, name: str, request: Request) -> list[Table]:
    """The tables in a JSON document. If it has none, the document is one row."""
    if not isinstance(document, Mapping) or logs.is_log(document):
        records = document if isinstance(document, list) else [document]
        return from_records(enumerate(records, 1), name, request)
    stated = _stated(document)
    tables = [
        Table.of_records(name, enumerate(rows, 1), request, sheet=key, stated=stated)
        for key, rows in _tables(document)
    ]
    if any(suffices(list(table.columns), request.given) for table in tables[1:]):
        return [table for table in tables if table.sheet]  # so the whole document is no table
    if tables and suffices(list(tables[0].columns), request.given):
        return tables
    lengths = {str(key): len(part) for key, part in document.items() if isinstance(part, list)}
    if suffices(list(lengths), request.given):
        raise ResultsError(WORDS("uneven_lists", name=name, lengths=lengths))
    return tables or [Table.of_records(name, [(1, document)], request)]


def _stated(document: Mapping[Any, Any]) -> dict[str, float]:
    """The accuracy and the number of items that a document states, at its top or in one summary."""
    parts = [part for part in document.values() if isinstance(part, Mapping)]
    summaries = [part for part in parts if among(STATED["accuracy"], list(map(str, part)))]
    beside = {**summaries[0], **document} if len(summaries) == 1 else document
    numbers = {str(key): value for key, value in beside.items() if type(value) in (int, float)}
    return {what: numbers[key] for what in STATED for key in among(STATED[what], list(numbers))}


def _tables(value: Any, keys: tuple[str, ...] = ()) -> Iterator[tuple[str, list[Any]]]:
    """Every table inside a document, as the path to it and its records."""
    if isinstance(value, list) and value and all(isinstance(row, Mapping) for row in value):
        yield ".".join(keys), value
    elif isinstance(value, Mapping) and value:
        records = _keyed_records(value)
        if records and (len(records) > 1 or not keys):  # lists of one are the cells of a row
            yield ".".join(keys), records
        inside = sum(isinstance(inner, Mapping) for inner in value.values())
        if len(keys) < KEY_DEPTH and (not records or inside <= FEW_KEYS):
            for key, inner in value.items():
                yield from _tables(inner, (*keys, str(key)))


def _keyed_records(value: Mapping[Any, Any]) -> list[Any] | None:
    """The records of a table that is written as a dictionary, in any of the ways that pandas has."""
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    lists = {key: part for key, part in value.items() if isinstance(part, list)}
    lengths = {len(part) for part in lists.values() if not isinstance(dig(part, "0"), Mapping)}
    if any(isinstance(dig(part, "0"), Mapping) and len(part) not in lengths for part in parts):
        return None  # it holds tables, and no column of objects
    if lists:  # {column: cells}, perhaps beside settings and shorter lists
        items = max(map(len, lists.values()))
        table = {key: cells for key, cells in lists.items() if len(cells) == items}
        return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]
    if len(parts) < 2 or not all(isinstance(part, Mapping) for part in parts):
        return None
    if all(str(key).isdecimal() for key in parts[0]):  # {column: {row number: cell}}
        return [{name: part.get(row) for name, part in value.items()} for row in parts[0]]
    if all(part.keys() & parts[0].keys() for part in parts):  # {id: record}
        return [{"id": key, **part} for key, part in value.items()]
    return None
