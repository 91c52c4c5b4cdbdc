"""Part of step 3: a row that sums up the others, or that stands for many, is no plain item."""

import math
import re
from itertools import filterfalse

import numpy as np

from ...metrics.formulas import Array
from ..cells import MISSING, NULL, as_label
from ..data import Coded, ResultsError
from .columns import among, is_measure, plain
from .questions import Question, answer
from .select import Rows
from .table import Request, all_differ, equal, refuse_large, rows_with, same
from .wording import WORDS

SUMMARY_WITHIN, TOTAL_WITHIN, SAMPLE = 8, 3, 100  # rows from an end of the table
ENOUGH_ROWS = 5  # with fewer, a sum could be a coincidence
DIGIT = re.compile(r"\d")
FIGURE = re.compile(r"-?\d+([.,/]\d+)? ?%?")
COUNT_NAMES = "count counts n freq frequency 건수 개수"


def refuse_summaries(rows: Rows, request: Request) -> None:
    """Ask about rows that are unlike the rest, as a total or a mean is."""
    if "gold" not in rows.cells or request.given.get("item") == []:
        return
    places = np.arange(len(rows))
    ends = (places[::-1][:SAMPLE], places[:SAMPLE])
    odd = [row for end in ends for row in end[: _rows_of_figures(rows.keep(end))].tolist()]
    odd = sorted({*odd, *_unnumbered(_ids(rows))})
    have_labels = all(_kind(rows.cells["gold"].at(row)) == "text" for row in odd)
    if odd and not (have_labels and "item" in request.given):
        raise _summary(rows, odd, request, have_labels and rows.names.get("item", False))


def refuse_total(rows: Rows, scores: Array, request: Request) -> None:
    """Ask about subtotals, and about a score near the end that may be the total of those above."""
    if subtotals := _subtotals(scores):
        raise _summary(rows, subtotals, request, rows.names.get("item", False))
    for row in range(len(scores))[-TOTAL_WITHIN:]:
        item = rows.cells["item"].at(row) if "item" in rows.names else ""
        if _may_be_total(scores[row], scores[:row], item):
            raise _summary(rows, [*range(row, len(rows))], request, rows.names.get("item", False))


def _subtotals(scores: Array) -> list[int]:
    """Among passes and fails, the few rows that each count the passes since the one before."""
    is_mark = np.isin(scores, (0, 1))
    others = np.flatnonzero(~is_mark)
    if len(others) > len(scores) / ENOUGH_ROWS:
        return []
    so_far = np.cumsum(scores * is_mark)[others]
    are_totals = (scores[others] == np.diff(so_far, prepend=0)) | (scores[others] == so_far)
    return list(map(int, others)) if len(others) > 1 and are_totals.all() else []


def _may_be_total(score: float, above: Array, item: str) -> bool:
    is_sum = math.isclose(score, above.sum(), rel_tol=0.001)
    if len(above) >= ENOUGH_ROWS and np.isin(above, (0, 1)).all():
        # A total of 1 looks like one more pass, so only a numbered id shows that it is an item.
        return score > 1 or (is_sum and score == 1 and not DIGIT.search(item))
    return bool(is_sum and np.count_nonzero(above) >= ENOUGH_ROWS and score > above.max())


def _summary(rows: Rows, odd: list[int], request: Request, item: str | bool) -> Question:
    """`item` is the argument with which the odd rows are let through."""
    by_name = {name: rows.cells[role] for role, name in rows.names.items() if role in rows.cells}
    columns = [*(by_name | rows.others).values()][:6]
    cells = ", ".join(filter(None, (column.at(odd[0])[:30] for column in columns)))
    skip = answer("skip", skip_rows=[*request.skip_rows, *rows.numbers[odd].tolist()])
    asked = WORDS("summary_row", place=rows.place(odd[0]), cells=cells)
    return Question(asked, [skip, answer("keep", item=item)])


def _pattern(text: str) -> str:
    """The ids q17 and q4 both have the pattern q0."""
    return re.sub(r"\d+", "0", text)


def _ids(rows: Rows) -> Coded:
    """The items' ids, or a first column that numbers the rows. Without either, they are empty."""
    first = next(iter(rows.others.values()), same("", len(rows)))
    are_numbers = np.mean(list(map(str.isdecimal, first.values[:SAMPLE]))) > 0.5
    numbers_rows = are_numbers and len(first.values) >= 0.9 * len(rows)
    return rows.cells.get("item") or (first if numbers_rows else same("", len(rows)))


def _unnumbered(ids: Coded) -> list[int]:
    """The few rows whose id has no number, where all the other ids are numbered alike."""
    words = set(filterfalse(DIGIT.search, filterfalse(str.isdecimal, ids.values)))
    numbered = [_pattern(text) for text in ids.values[:SAMPLE] if text not in words]
    are_alike = len(numbered) > 1 and len(set(numbered)) ** 2 <= len(numbered)
    if not (words and are_alike and len(words) <= max(SUMMARY_WITHIN, len(ids.values) / 5)):
        return []
    return [int(row) for row in np.flatnonzero(rows_with(ids, words - (MISSING - {NULL})))]


def _rows_of_figures(rows: Rows) -> int:
    """How many of the first rows hold figures of a kind that the other rows lack."""
    gold, outputs = rows.cells["gold"].tolist(), rows.output.tolist()
    ids = list(map(_pattern, _ids(rows).tolist()))
    for size in range(min(SUMMARY_WITHIN, len(rows) - 2), 0, -1):
        labels, usual = set(gold[size:]), set(ids[size:])
        kinds = {"text", "blank", *map(_kind, gold[size:] + outputs[size:])}
        are_numbered = len(usual) == 1 and "0" in min(usual)
        if are_numbered:  # then a row with such an id is an item, whatever it holds
            stand_out = usual.isdisjoint(ids[:size])
        else:
            stand_out = len(labels) < len(rows) - size and labels.isdisjoint(gold[:size])
        pairs = zip(gold[:size], outputs, strict=False)
        if stand_out and all(_are_figures(*pair, labels, kinds) for pair in pairs):
            return size
    return 0


def _are_figures(gold: str, output: str, labels: set[str], kinds: set[str]) -> bool:
    """`labels` and `kinds` are what the other rows hold."""
    is_sum = labels <= {"0", "1"} and gold.isdecimal() and int(gold) > 2
    among_numbers = all(map(FIGURE.fullmatch, [output, *labels])) and output not in labels
    is_caption = _kind(gold) == "text" and among_numbers
    return is_sum or is_caption or not kinds >= {_kind(gold), _kind(output)}


def _kind(text: str) -> str:
    text = as_label(text.strip())
    if not FIGURE.fullmatch(text):
        return "text" if text else "blank"
    return "whole" if text.lstrip("-").isdecimal() else "fraction"


def counted_out(rows: Rows, request: Request) -> Rows:
    """Repeat each row as often as `count=` says. Without it, ask if a column looks like counts."""
    if "count" not in request.given and (name := _count_column(rows)):
        options = [answer("count", count=name), answer("each_row", count=False)]
        raise Question(WORDS("counts", name=rows.files.at(0), column=name), options)
    if "count" not in rows.cells:
        return rows
    counts = rows.cells["count"]
    if odd := [text for text in counts.values if not text.isdecimal()]:
        raise ResultsError(WORDS("not_a_count", column=rows.names["count"], text=odd[0][:60]))
    times = list(map(int, counts.tolist()))
    refuse_large(sum(times), len(rows.cells) + len(rows.others))
    if not any(times):
        raise ResultsError(WORDS("no_rows", name=rows.files.at(0)))
    rows = rows.keep(np.repeat(np.arange(len(rows)), times))
    return rows.without("item")


def _count_column(rows: Rows) -> str | None:
    """A tally has each score, or each pair of gold and prediction, once, beside a number."""
    bare = not rows.cells.keys() & {"item", "text"}
    said = rows.cells.get("prediction") or (rows.cells.get("score") if bare else None)
    if "gold" not in rows.cells or said is None or not 1 < len(rows) <= 100_000:
        return None
    gold = rows.cells["gold"]
    slices = [column for column in rows.others.values() if len(column.values) <= len(rows) / 2]
    right, is_matrix = equal(gold, said), bare and "prediction" in rows.cells
    for name, column in rows.others.items():
        column = column.map(lambda text: re.sub(r"[,. ](?=\d{3}\b)", "", as_label(text.strip())))
        if not plain(name) or is_measure(name) or not all(map(str.isdecimal, column.values)):
            continue
        counts = np.array(column.tolist(), dtype=float)
        if counts.max() < 2 or not all_differ(gold, said, *slices):
            continue
        pairs = len(rows) / len(gold.values) ** 2 if all_differ(gold, said) else 0
        mostly_right = 0 < right.mean() < 1 and counts[right].mean() >= 3 * counts[~right].mean()
        uneven = len(set(np.diff(counts))) > 1  # unlike the rows' own numbers
        most_pairs = pairs >= 1 or (pairs >= 0.75 and counts.max() >= 3 * counts.min())
        if among(COUNT_NAMES, [name]) or (is_matrix and (mostly_right or (most_pairs and uneven))):
            return name
    return None
