"""`read_results`: its arguments, and the four steps."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ..cells import ABSENT, NULL, as_id, as_label, as_typed_cell
from ..data import Results, ResultsError
from ..wording import file_errors_in_words
from .check import check
from .columns import guess, plain
from .load import load, path_of
from .questions import Question
from .score import as_results, check_stated_figures
from .select import choose_sheet, select
from .table import OUTPUTS, Request
from .wording import WORDS

PREVIEW_ROWS = 5


def read_results(
    source: Any,
    *,
    item: str | Literal[False] | None = None,
    run: str | None = None,
    gold: str | Sequence[str] | Mapping[Any, Any] | Literal[False] | None = None,
    reply: str | Sequence[str] | None = None,
    prediction: str | Sequence[str] | None = None,
    score: str | Callable[[Any, Any], Any] | None = None,
    lower_is_better: bool | None = None,
    text: str | None = None,
    group: str | None = None,
    slice: str | None = None,
    count: str | Literal[False] | None = None,
    names: Mapping[Any, Any] | None = None,
    label_sets: bool | str | None = None,
    where: Mapping[str, Any] | None = None,
    runs: Iterable[Any] | None = None,
    sheet: str | None = None,
    header: int | None = None,
    skip_rows: Sequence[int] | None = None,
    encoding: str | None = None,
) -> Results:
    """Read a table, a tool's log, a folder with a file a run, a DataFrame or a list of dicts.

    If the source can be read in two ways, a ValueError asks which, and shows the call for each.

    Usual column names are recognised. `item`, `run`, `gold`, `prediction` (labels), `reply` (raw
    text), `text`, `group`, `slice` and `count` name others, or paths such as "judge.0.decision".

    - `prediction=[...]` or `reply=[...]`: a column a run.
    - `gold=[...]` with `prediction=[...]`: a column a label, filled with 0 and 1.
    - `gold={item: label}`: gold that is kept elsewhere.
    - `gold=False`: there is no gold, so a report gives the agreement between the runs.
    - `score="cost"`: a column with a number, or pass and fail, for each row. It needs no gold.
    - `score=token_f1`: any `function(gold, output)` that gives such a number.
    - `lower_is_better=True`: for a score such as a cost, a latency or a loss.
    - `item=False`: each row is an item, whatever its id.
    - `names={0: "negative", ...}`: names for codes, in gold and predictions alike.
    - `label_sets=False`: each cell is one label. `True`, or a sign such as "/": each is a set.
    - `where={"model": "small"}` and `runs=[...]`: keep only those rows.
    - `header=3` and `skip_rows=[104]`: rows by their number in the file, counted from 1.
    """
    given = {name: value for name, value in locals().items() if value is not None}
    given.pop("source", None)
    request = _request(given)
    try:
        with file_errors_in_words():
            loaded = load(source, request)
        tables = [choose_sheet(file, request) for file in loaded.files]
        rows, places = check(select(tables, request), request, loaded.notes)
        results = as_results(rows, places, loaded, tables[0], request)
        if len(tables) == 1 and not given.keys() & {"sheet", "where", "runs", "skip_rows"}:
            check_stated_figures(results, tables[0])
        return results
    except Question as question:
        path = path_of(source)
        question.arose_in(repr(path.as_posix()) if path else "source", given)
        raise


def _request(arguments: Mapping[str, Any]) -> Request:
    gold, runs = arguments.get("gold"), arguments.get("runs")
    if runs is not None and not isinstance(runs, Iterable):
        raise TypeError(WORDS("runs_not_a_list", wanted=runs))
    function = arguments["score"] if callable(arguments.get("score")) else None
    request = Request(
        given=_columns(arguments),
        where=_by_id(arguments.get("where", {})),
        names=_by_id(arguments.get("names", {})),
        gold=_by_id(gold, as_typed_cell if function else as_label)
        if hasattr(gold, "items")
        else None,
        runs=None if runs is None else list(map(as_id, runs)),
        label_sets=arguments.get("label_sets"),
        sheet=arguments.get("sheet"),
        header=arguments.get("header"),
        skip_rows=arguments.get("skip_rows", ()),
        encoding=arguments.get("encoding"),
        function=function,
        lower_is_better=bool(arguments.get("lower_is_better")),
    )
    if request.lower_is_better and not request.has_score:
        raise ResultsError(WORDS("lower_without_score"))
    if request.runs == []:
        raise ResultsError(WORDS("no_runs_listed"))
    return request


def _by_id(mapping: Any, spell: Callable[[Any], str] = as_label) -> dict[str, str]:
    if not hasattr(mapping, "items"):
        raise TypeError(WORDS("not_a_dictionary", mapping=mapping))
    return {as_id(key): spell(value) for key, value in mapping.items()}


def _columns(arguments: Mapping[str, Any]) -> dict[str, list[str]]:
    """The columns that the caller named for each role. An empty list means that it has none."""
    given: dict[str, list[str]] = {}
    for role in ("item", "run", "gold", *OUTPUTS, "text", "group", "slice", "count", "score"):
        value = arguments.get(role)
        if role == "score" and (callable(value) or value is False):
            continue
        if value is False or (role == "gold" and hasattr(value, "items")):
            given[role] = []
        elif isinstance(value, str | int):
            given[role] = [str(value)]
        elif isinstance(value, Iterable) and role in ("gold", *OUTPUTS):
            given[role] = list(dict.fromkeys(map(str, value)))
        elif value is not None:
            raise TypeError(WORDS("one_column", role=role, value=value))
    gold = given.get("gold", [])
    widths = {len(given[role]) for role in OUTPUTS if role in given}
    if len(gold) > 1 and len(given.get("prediction", [])) != len(gold):
        raise ResultsError(WORDS("a_column_a_label"))
    if len(gold) <= 1 and (0 in widths or len(widths) > 1):
        raise ResultsError(WORDS("a_column_a_run"))
    if both := set(gold) & {*given.get("prediction", []), *given.get("reply", [])}:
        raise ResultsError(WORDS("gold_is_output", column=min(both)))
    if len(gold) <= 1 and widths - {1}:
        given["run"] = []
    return given


class Preview(NamedTuple):
    columns: list[str]  # names and paths, as the arguments of `read_results` take them
    rows: list[list[str]]
    roles: dict[str, str]  # role -> column, where exactly one fits
    tool: str | None  # whose log it is
    sheet: str


def preview(source: Any, **arguments: Any) -> Preview:
    """The top of a source, whether or not its columns are recognised."""
    request = _request({name: value for name, value in arguments.items() if value is not None})
    table = choose_sheet(load(source, request).files[0], request).top(PREVIEW_ROWS)
    columns = {name: table.column(name) for name in table.paths() if plain(name)}
    cells = [column.tolist() for column in columns.values() if column]
    rows = [["" if c in (NULL, ABSENT) else c for c in row] for row in zip(*cells, strict=True)]
    found = guess(list(table.columns), request.given)
    roles = {role: names[0] for role, names in found.items() if len(names) == 1}
    return Preview(
        [name for name in columns if columns[name]], rows, roles, table.tool, table.sheet
    )


def sheet_names(source: Any) -> list[str]:
    """The visible sheets of a workbook, or the tables in a JSON document."""
    return [table.sheet for table in load(source, Request()).files[0] if table.sheet]
