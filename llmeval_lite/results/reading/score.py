"""Step 4: from the cells of items x runs to `Results`.

The cells reach this step as they stand. They are read as labels, unless `score=` says otherwise.
"""

from contextlib import suppress

from ...language import ENGLISH, speaking
from ..answers import read_answers
from ..cells import MISSING, NULL, as_id
from ..data import Coded, Note, Results, ResultsError
from .item_scores import scores_of
from .labels import Labels, as_labels
from .load import Loaded
from .questions import Question, answer
from .select import Rows
from .systems import Places
from .table import Request, Table, rows_with
from .wording import WORDS

HIDDEN_ROLES = ("mark", "status", "count")  # the report does not list their columns
ROUNDING = 0.0051  # a document may give its accuracy to two places, or in whole percent


def as_results(
    rows: Rows, places: Places, loaded: Loaded, table: Table, request: Request
) -> Results:
    """`table` is the first of those that were read."""

    def by_run(role: str) -> Coded | None:
        column = rows.cells.get(role)
        return column and column.take(places).map(lambda text: "" if text == NULL else str(text))

    def by_item(role: str) -> Coded | None:
        return rows.cells[role].take(places[:, 0]) if role in rows.cells else None

    has_gold = "gold" in rows.names or request.gold is not None
    columns = {role: name for role, name in rows.names.items() if role not in HIDDEN_ROLES}
    if request.function:
        function = getattr(request.function, "func", request.function)  # inside a partial
        columns["score"] = getattr(function, "__name__", type(function).__name__)
        if has_gold:
            _refuse_missing_gold(rows, rows.cells["gold"])
    if "score" in columns or not has_gold:
        scores = {"score": scores_of(rows, request)} if "score" in columns else {}
        labels = Labels(scores, False, None)
    elif "mark" in rows.cells:  # a tool has scored them, and codes only get their names
        names = {NULL: "", **request.names}
        cells = {
            role: rows.cells[role].map(as_id).map(lambda text: names.get(text, text))
            for role in rows.cells.keys() & {"gold", "prediction"}
        }
        labels = Labels(cells, False, None)
    else:
        labels = as_labels(rows, request, loaded.notes)
        _refuse_missing_gold(rows, labels.cells["gold"])
    rows = rows.with_cells(**labels.cells)
    if "score" in columns and not request.has_score:
        loaded.notes.append(Note("marks_column", {"column": columns["score"]}))
    with speaking(ENGLISH):
        name = _name(loaded, table.sheet, request)
    return Results(
        name=name,
        shown_name=_name(loaded, table.sheet, request),
        columns=columns,
        items=rows.cells["item"].values,
        runs=rows.cells["run"].values,
        coded_gold=rows.cells["gold"].take(places[:, 0]).map(str),
        coded_predictions=by_run("prediction"),
        coded_replies=by_run("reply"),
        coded_texts=by_item("text"),
        groups=by_item("group"),
        slices=by_item("slice"),
        label_sets=labels.are_sets,
        has_ids="item" in rows.names,
        notes=loaded.notes,
        options=labels.options or table.options,
        marks=by_run("mark"),
        statuses=by_run("status"),
        coded_scores=by_run("score"),
        lower_is_better=request.lower_is_better,
        has_gold=has_gold,
    )


def _name(loaded: Loaded, sheet: str, request: Request) -> str:
    """The source, and which part of it was read."""
    name = loaded.name or WORDS["sources"]("rows")
    one_of_several = sheet and (request.sheet or len(loaded.files[0]) > 1)
    parts = [*([sheet] if one_of_several else []), *request.where.values()]
    return f"{name} ({', '.join(parts)})" if parts else name


def check_stated_figures(results: Results, table: Table) -> None:
    """If a document's own figures differ from ours, its rows may be only a part, such as the errors."""
    items, stated = len(results.items), table.stated
    differing: dict[str, float] = {}
    if stated.get("items", items) not in (items, len(table)):
        differing["items"] = items
    if "accuracy" in stated:
        with suppress(ResultsError):  # the report explains these, and its arguments can settle them
            are_marks = any(note.id == "marks_column" for note in results.notes)
            ours = float((results.scores if are_marks else read_answers(results).correct).mean())
            if min(abs(stated["accuracy"] / scale - ours) for scale in (1, 100)) > ROUNDING:
                differing["accuracy"] = ours
    for what, figure in differing.items():
        asked = WORDS["stated"](what, name=table.name, theirs=stated[what], ours=figure)
        raise Question(asked, [answer("as_they_are", sheet=table.sheet)])


def _refuse_missing_gold(rows: Rows, gold: Coded) -> None:
    if blanks := {text for text in gold.values if not text.strip() or text in MISSING}:
        row = int(rows_with(gold, blanks).argmax())
        place, item = rows.place(row), rows.cells["item"].at(row)
        raise ResultsError(WORDS("no_gold", place=place, item=item, value=gold.at(row)))
