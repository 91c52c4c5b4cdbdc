"""What one cell means: text, a label or a set of labels."""

import ast
import json
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import Any

WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]00?")


def as_text(cell: Any) -> str:
    if type(cell) is str:
        return cell
    if isinstance(cell, set | frozenset):
        cell = sorted(cell)
    if isinstance(cell, list | tuple | dict):
        return json.dumps(cell, ensure_ascii=False)
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None or cell != cell else str(cell)


def as_label(cell: Any) -> str:
    """1 and 1.0 are one label, and so are two ways of encoding the same letters."""
    return _label(cell if type(cell) is str else as_text(cell))


@lru_cache(maxsize=4096)  # a table repeats a few labels very many times
def _label(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    whole = text.endswith("0") and WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text


def _listed(text: str) -> list[Any] | None:
    """A JSON list, or a list as Python and pandas print one."""
    if text.lstrip().startswith("["):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
                return list(parse(text.strip()))
    return None


def is_label_set(text: str) -> bool:
    return "|" in text or _listed(text) is not None


def label_set(text: str) -> frozenset[str]:
    listed = _listed(text)
    parts = [part.strip() for part in text.split("|")] if listed is None else listed
    return frozenset(map(as_label, parts)) - {""}
