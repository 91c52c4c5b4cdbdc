"""A sheet of rows and cells, as people leave one: with a title, blank rows and a total."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from ..data import Note, ResultsError
from .columns import Columns
from .sheets import Chunk, Sheet, chunks_of
from .wording import WORDS

TOTALS_WITHIN = 8  # rows from the end
TOTAL = re.compile(  # one or more of these words
    r"(?:(?:grand|totals?|sum|average|avg|mean|overall|accuracy|acc|count|n|correct|wrong|score"
    r"|macro|micro|f1|precision|recall|합계|총계|총합|계|전체|평균|정확도|정답률)\b[-:=(%) ]*)+",
    re.I,
)
FIGURE = re.compile(r"[-\d.,/% ]+")

Row = tuple[int, Sequence[str]]  # a row's number, and its cells


class Header(NamedTuple):
    """How well a row would do as the header. The greatest is the best."""

    roles: int  # that its cells name
    rows_alike: int  # that have as many cells; this and the next decide if no row names roles
    width: int  # up to its last filled cell
    height: int  # minus its position, so that the higher row wins

    @property
    def position(self) -> int:
        return -self.height


def best_header(top: Sequence[Sequence[str]], columns: Columns) -> Header:
    """The header among the top rows, some of which may be a title."""
    lengths = Counter(len(row) for row in top if len(row) > 1)
    ranked = []
    for position, row in enumerate(top):
        roles = columns.known(row)
        width = max((place for place, cell in enumerate(row, 1) if cell), default=0)
        if roles > 1:  # one usual word can be a label, or a title
            ranked.append(Header(roles, 0, 0, -position))
        else:
            ranked.append(Header(0, lengths[len(row)], width, -position))
    return max(ranked, default=Header(0, 0, 0, 0))


class Rows(Sheet):
    """Rows of cells, the first of which is the header."""

    def __init__(self, name: str, rows: Iterator[Row], columns: Columns) -> None:
        _, header = next(rows, (0, []))
        super().__init__(name, list(header), columns)
        self.rows = rows

    def take(self, places: list[int]) -> Iterator[Chunk]:
        rows: list[Row] = []
        last: list[Row] = []  # held back until it is known whether they end the sheet
        for chunk in chunks_of(self.rows):
            rows = last + self._filled(chunk)
            last = rows[-TOTALS_WITHIN:]
            yield _columns(rows[:-TOTALS_WITHIN], places)
        openings = Counter(_total_word(cells) for _, cells in rows)  # one that recurs is a label
        while last and (word := _total_word(last[-1][1])) and openings[word] == 1:
            self.notes.append(Note("total_row", {"row": last.pop()[0], "text": word}))
        yield _columns(last, places)

    def _filled(self, rows: list[Row]) -> list[Row]:
        """All rows but blank ones and repeats of the header."""
        header, width = self.header, len(self.header)
        rows = [row for row in rows if "".join(row[1]).strip() and row[1] != header]
        for number, cells in [row for row in rows if len(row[1]) != width]:
            if len(cells) < width or any(cells[width:]):
                raise ResultsError(
                    WORDS("uneven_row", name=self.name, row=number, cells=len(cells), width=width)
                )
        return rows


def _columns(rows: list[Row], places: list[int]) -> Chunk:
    numbers, cells = list(map(itemgetter(0), rows)), list(map(itemgetter(1), rows))
    return numbers, [map(itemgetter(place), cells) for place in places]


def _total_word(cells: Sequence[str]) -> str | None:
    """The word that opens a row such as "Total, 3, 2"."""
    word, *figures = filter(None, map(str.strip, cells))
    if not (figures and all(map(FIGURE.fullmatch, figures))):
        return None
    return word if TOTAL.fullmatch(word) else None
