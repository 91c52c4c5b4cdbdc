"""JSON and JSON Lines: find the records, and see whether they are a tool's log."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ...data import ResultsError
from ..records import Records, dig
from ..sheets import Request, Sheet
from ..wording import WORDS
from . import inspect_ai, lm_eval, openai_batch, promptfoo
from .logs import sheet_of_log
from .text import TextFile

TOOLS = (lm_eval, inspect_ai, promptfoo, openai_batch)  # each has `recognises` and `read`
FEW_KEYS = 10  # so few may be the names of tables, and not the ids of rows
KEY_DEPTH = 3  # how deep in a document its rows are looked for


def open_file(file: Path, request: Request) -> Sheet:
    text = TextFile(file, request.encoding)
    if _an_object_a_line(text, file):
        sheet = from_records(_lines(text, file.name), file.name, request)
    else:
        sheet = from_document(_parse("".join(text), file.name), file.name, request)
    sheet.guessed_encoding = text.guessed_encoding
    return sheet


def _an_object_a_line(lines: Iterable[str], file: Path) -> bool:
    """Either form is saved under either suffix. The suffix decides only if there is one line."""
    top = list(islice(filter(None, map(str.strip, lines)), 2))
    one_document = len(top) == 1 and file.suffix.lower() == ".json"
    return not one_document and all(line.startswith("{") for line in top)


def _lines(lines: Iterable[str], name: str) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield number, _parse(line, name, number)


def _parse(text: str, name: str, row: int | None = None) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        place = WORDS("place", name=name, row=row) if row else name
        raise ResultsError(WORDS("not_json", place=place, error=error)) from None


def from_records(numbered: Iterator[tuple[int, Any]], name: str, request: Request) -> Sheet:
    top = list(islice(numbered, 1))
    numbered = chain(top, numbered)
    if top and (tool := _tool_of(top[0][1])):
        records = [record for _, record in numbered]
        try:
            log = tool.read(records)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise ResultsError(
                WORDS("broken_log", name=name, tool=tool.TOOL, error=error)
            ) from None
        return sheet_of_log(log, name, request)
    return Records(name, numbered, request.columns)


def _tool_of(record: Any) -> Any:
    if isinstance(record, Mapping):
        return next((tool for tool in TOOLS if tool.recognises(record)), None)
    return None


def from_document(document: Any, name: str, request: Request) -> Sheet:
    """The rows of a JSON document: itself, or what it holds under the key that fits best."""
    if isinstance(document, list) or _tool_of(document) or not isinstance(document, Mapping):
        records = document if isinstance(document, list) else [document]
        return from_records(enumerate(records, 1), name, request)
    found = dict(_tables(document))
    if request.sheet is not None:
        if request.sheet not in found:
            raise ResultsError(WORDS("no_key", name=name, key=request.sheet, keys=list(found)))
        found = {request.sheet: found[request.sheet]}
    columns = request.columns
    headers = {key: Records(name, enumerate(rows), columns).header for key, rows in found.items()}
    fitting = [key for key, header in headers.items() if columns.suffice(header)]
    if len(fitting) > 1:
        raise ResultsError(WORDS("several_keys", name=name, fitting=fitting, last=fitting[-1]))
    one_row = not fitting and (not found or columns.suffice(list(map(str, document))))
    lengths = {key: len(part) for key, part in document.items() if isinstance(part, list)}
    if one_row and columns.suffice(list(map(str, lengths))):
        raise ResultsError(WORDS("uneven_lists", name=name, lengths=lengths))
    rows = [document] if one_row else max((found[key] for key in fitting or found), key=len)
    return from_records(enumerate(rows, 1), name, request)


def _tables(value: Any, keys: tuple[str, ...] = ()) -> Iterator[tuple[str, list[Any]]]:
    """Every table inside a document, as the path to it and its records."""
    if isinstance(value, list) and value and isinstance(value[0], Mapping):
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
    if any(isinstance(dig(part, "0"), Mapping) for part in parts):
        return None  # it holds tables
    lists = {key: part for key, part in value.items() if isinstance(part, list)}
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
