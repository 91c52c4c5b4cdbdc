"""A look at a source before its columns are chosen."""

from itertools import chain, islice
from typing import Any, NamedTuple

from ..data import ResultsError
from .sheets import Request
from .sources import open_sheets
from .wording import WORDS

PREVIEW_ROWS = 5


class Preview(NamedTuple):
    columns: list[str]  # names and paths, as the arguments of `read_results` take them
    rows: list[list[str]]
    roles: dict[str, str]  # role -> column, where exactly one fits
    tool: str | None  # whose log it is


def preview(source: Any, *, sheet: str | None = None, encoding: str | None = None) -> Preview:
    """The top of a source, whether or not its columns are recognised."""
    opened = next(open_sheets(source, Request(sheet=sheet, encoding=encoding), []))
    header = opened.header
    places = [place for place, name in enumerate(header) if name.strip()]
    if not places:
        raise ResultsError(WORDS("empty", name=opened.name))
    guessed = opened.columns.guess(header)
    roles = {role: header[at[0]] for role, at in guessed.items() if len(at) == 1}
    cells = (zip(*columns, strict=True) for _, columns in opened.take(places))
    rows = list(map(list, islice(chain.from_iterable(cells), PREVIEW_ROWS)))
    return Preview([header[place] for place in places], rows, roles, opened.tool)
