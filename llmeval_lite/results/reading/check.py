"""Step 3: are these rows one system's answers to one set of items?"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cells import MISSING, as_label, label_set
from ..data import Coded, Note, ResultsError
from . import systems
from .columns import USUAL_NAMES, among
from .load import natural
from .plain_items import counted_out, refuse_summaries
from .questions import Option, Question, answer, only_rows_with
from .select import Rows
from .systems import Places
from .table import Request, all_differ, combined, joined, refuse_large, rows_with, same
from .wording import WORDS, quoted

MOST_COPIES = 200  # rows whose numbers a suggested call may list


def check(parts: list[Rows], request: Request, notes: list[Note]) -> tuple[Rows, Places]:
    """All the rows together, and the place of each item and run among them."""
    if not parts[0].is_log:
        for part in parts:
            refuse_summaries(part, request)
        parts = [counted_out(part, request) for part in parts]
    if len({part.files.at(0) for part in parts}) > 1:
        parts = list(map(_a_file_a_run, parts))
    rows = _chosen_runs(_with_runs(_stacked(parts), request), request)
    _refuse_empty_ids(rows)
    if request.runs is None:
        systems.check_file_names(rows)
    if "item" not in rows.cells:
        rows = _numbered(rows, request, notes)
    if request.gold is not None:
        rows = _with_gold(rows, request.gold, notes)
    places = _arranged(rows, request)
    if request.runs is None and places.shape[1] > 1:
        systems.check_repeats(rows, places)
    if places.size < len(rows):
        raise _missing_runs(rows.cells["item"], rows.cells["run"])
    if not rows.is_log and places.shape[1] == 1:
        systems.check_one_pass(rows, request)
    for role in ("gold", "group", "slice"):
        _refuse_variation(rows, role, places)
    return rows, places


def _a_file_a_run(rows: Rows) -> Rows:
    """In a folder, the file's name is the run, or goes before the names of the runs in it."""
    runs, items, file = rows.cells.get("run"), rows.cells.get("item"), rows.files.at(0)
    is_column = runs and "run" not in rows.names
    if runs and (is_column or (len(runs.values) > 1 and items and len(items.values) < len(rows))):
        return rows.with_cells(run=runs.map(lambda run: f"{file} {run}"))
    return rows.without("run").with_cells(run=rows.files)


def _stacked(parts: list[Rows]) -> Rows:
    """One part below another, with the columns that all of them have."""
    first = parts[0]
    refuse_large(sum(map(len, parts)))
    for part in parts:
        if (part.cells.keys() ^ first.cells.keys()) - {"text", "run"}:
            columns = quoted(first.names.values())
            raise ResultsError(WORDS("other_columns", name=part.files.at(0), columns=columns))
    cells = _shared([part.cells for part in parts])
    return Rows(
        cells,
        {role: name for role, name in first.names.items() if role in cells},
        _shared([part.others for part in parts]),
        joined([part.files for part in parts]),
        np.concatenate([part.numbers for part in parts]),
    )


def _shared(parts: list[dict[str, Coded]]) -> dict[str, Coded]:
    keys = [key for key in parts[0] if all(key in part for part in parts)]
    return {key: joined([part[key] for part in parts]) for key in keys}


def _with_runs(rows: Rows, request: Request) -> Rows:
    """Make sure of a run column. One such as `seed` or `trial` counts only if the items repeat."""
    if "run" in rows.names:
        key = rows.cells.get("item") or rows.cells.get("text")
        sure = "run" in request.given or among(USUAL_NAMES["run"][0], [rows.names["run"]])
        no_repeats = key is None or len(key.values) == len(rows)
        one_a_row = 1 < len(rows.cells["run"].values) == len(rows)
        if no_repeats and (not sure or (key and one_a_row)):
            rows = rows.without("run")
        elif key and one_a_row and len(key.values) > 1:  # each request has its own seed or time
            rows = rows.with_cells(run=_counting(_occurrence(key.codes)))
    return rows if "run" in rows.cells else rows.with_cells(run=same("1", len(rows)))


def _chosen_runs(rows: Rows, request: Request) -> Rows:
    """The runs that are wanted, in their natural order."""
    if request.runs is not None:
        if absent := sorted(set(request.runs) - {*rows.cells["run"].values, *rows.files.values}):
            raise ResultsError(WORDS("no_such_run", run=absent[0]))
        wanted = set(request.runs)
        rows = rows.keep(rows_with(rows.cells["run"], wanted) | rows_with(rows.files, wanted))
    runs = rows.cells["run"]
    order = sorted(range(len(runs.values)), key=lambda code: natural(runs.values[code]))
    rank = np.argsort(order).astype(np.int32)
    return rows.with_cells(run=Coded([runs.values[code] for code in order], rank[runs.codes]))


def _refuse_empty_ids(rows: Rows) -> None:
    for role in ("item", "run", "group"):
        column = rows.cells.get(role)
        if column and (empty := {"", *MISSING}.intersection(column.values)):
            row = int(rows_with(column, empty).argmax())
            place, name = rows.place(row), rows.names[role]
            raise ResultsError(WORDS("empty_id", place=place, column=name, value=column.at(row)))


def _occurrence(codes: NDArray[Any]) -> Places:
    """For each row, how many rows before it have the same code."""
    order = np.argsort(codes, kind="stable")
    counts = np.empty(len(codes), np.intp)
    counts[order] = np.arange(len(codes)) - np.searchsorted(codes[order], codes[order])
    return counts


def _counting(codes: NDArray[Any]) -> Coded:
    """A column in which code 0 is "1", code 1 is "2", and so on."""
    return Coded(list(map(str, range(1, int(codes.max()) + 2))), codes.astype(np.int32))


def _numbered(rows: Rows, request: Request, notes: list[Note]) -> Rows:
    """Give ids to rows that have none: by place in their run, or by text if that disagrees."""
    runs, texts = rows.cells["run"], rows.cells.get("text")
    items = _counting(_occurrence(runs.codes))
    if "item" in request.given or len(runs.values) == 1:
        return rows.with_cells(item=items)
    if texts is None:
        # Gold that agrees row by row bears out the order of files. Nothing else does.
        if "run" in rows.names or ("gold" not in rows.names and len(rows.files.values) > 1):
            ids = [answer("item", item=n) for n, c in rows.others.items() if all_differ(c, runs)]
            asked = WORDS("runs_without_items", name=rows.files.at(0))
            raise Question(asked, [*ids, answer("same_order", item=False)])
        notes.append(Note("matched_by_order", {}))
    elif combined(items, texts).max() >= len(items.values):
        copy = _counting(_occurrence(combined(runs, texts)))  # a text may come twice in each run
        items = _counting(combined(texts, copy))
        sizes, name = np.bincount(items.codes), rows.names["text"]
        if (sizes != len(runs.values)).any():
            row = int(np.argmin(sizes[items.codes]))
            asked = WORDS("lone_text", place=rows.place(row), column=name, text=texts.at(row)[:60])
            raise Question(asked, [answer("same_order", item=False)])
        notes.append(Note("matched_by_text", {"column": name}))
    return rows.with_cells(item=items)


def _with_gold(rows: Rows, gold: Mapping[str, str], notes: list[Note]) -> Rows:
    """Join gold that is kept elsewhere."""
    if "item" not in rows.names:
        raise ResultsError(WORDS("gold_needs_ids"))
    items, name = rows.cells["item"], rows.names["item"]
    if lacking := [item for item in items.values if item not in gold]:
        counts = {"lacking": len(lacking), "items": len(items.values)}
        raise ResultsError(
            WORDS("gold_lacks", examples=lacking[:3], keys=list(gold)[:3], column=name, **counts)
        )
    if unused := len(gold) - len(items.values):
        notes.append(Note("unused_gold", {"count": unused}))
    return rows.with_cells(gold=items.map(gold.__getitem__))


def _arranged(rows: Rows, request: Request) -> Places:
    """The row of each item and run, for the items that have every run. There may be only one."""
    items, runs = rows.cells["item"], rows.cells["run"]
    pairs = items.codes.astype(np.int64) * len(runs.values) + runs.codes
    order = np.argsort(pairs, kind="stable")
    again = order[1:][np.diff(pairs[order]) == 0]
    if len(again):
        raise _twice(rows, np.sort(again), request)
    is_whole = np.bincount(items.codes) == len(runs.values)
    return np.reshape(order[is_whole[items.codes[order]]], (-1, len(runs.values)))


def _twice(rows: Rows, again: Places, request: Request) -> Question:
    """The columns that tell an item's rows apart may name systems, or number runs."""
    items, runs = rows.cells["item"], rows.cells["run"]
    options: list[Option] = []
    for name, column in rows.others.items():
        comes_again = len(column.values) <= len(rows) / 2 or len(items.values) == 1
        # A log may have several prompts and several providers, so one column need not be enough.
        is_one_of_two = rows.is_log and combined(items, column).max() >= len(items.values)
        if comes_again and (is_one_of_two or all_differ(items, runs, column)):
            options += only_rows_with(name, column.values[:4])
            if len(runs.values) == 1 and systems.are_counters(column.values[:50], name):
                options.append(answer("run", run=name))
    advice = WORDS("then_compare") if options else ""
    are_copies = combined(items, runs, rows.output).max() == combined(items, runs).max()
    if are_copies and not options and len(rows.files.values) == 1 and len(again) <= MOST_COPIES:
        copies = rows.numbers[again].tolist()
        options.append(answer("copies", skip_rows=[*request.skip_rows, *copies]))
    asked = WORDS("twice", place=rows.place(again[0]), item=items.at(again[0]))
    return Question(asked, [*options[:5], answer("each_row", item=False)], advice)


def _missing_runs(items: Coded, runs: Coded) -> Question:
    total, sizes = len(items.values), np.bincount(runs.codes)
    short = int(np.argmax(sizes < total))
    whole = [runs.values[run] for run in np.flatnonzero(sizes == total)] or runs.values[:1]
    item = items.values[np.setdiff1d(items.codes, items.codes[runs.codes == short])[0]]
    run, size = runs.values[short], sizes[short]
    asked = WORDS("missing_runs", total=total, run=run, size=size, item=item)
    return Question(asked, [answer("whole_runs", runs=whole)])


def _refuse_variation(rows: Rows, role: str, places: Places) -> None:
    """Every run must agree on what belongs to the item, such as its gold."""
    column = meaning = rows.cells.get(role)
    if column is None or meaning is None or places.shape[1] == 1:
        return
    if role == "gold" and (column.codes[places] != column.codes[places[:, :1]]).any():
        meaning = column.map(lambda text: repr(sorted(label_set(as_label(text)))))  # a|b is b|a
    differing = np.argwhere(meaning.codes[places] != meaning.codes[places[:, :1]])
    if len(differing):
        item, run = differing[0]
        row, first = places[item, run], places[item, 0]
        raise ResultsError(
            WORDS(
                "varies",
                place=rows.place(row),
                item=rows.cells["item"].at(row),
                role=WORDS["roles"](role),
                value=column.at(row),
                first_value=column.at(first),
                first_place=rows.place(first),
            )
        )
