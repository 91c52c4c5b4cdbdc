"""Part of step 2: a file that has no gold and output to compare, but says which rows passed."""

from ...parsing import parse_answer
from ..cells import ABSENT, NULL, TICKS, as_id
from ..data import Coded
from .columns import MARK_NAMES, VERDICT_NAMES, Found, among
from .table import OUTPUTS, Table, all_differ, equal

VERDICTS = {"pass": True, "passed": True, "correct": True}
VERDICTS |= {"fail": False, "failed": False, "incorrect": False}
MARKS = TICKS | VERDICTS
SAMPLE = 50  # different cells


def column_of_marks(table: Table, found: Found) -> str | None:
    """The column of passes and fails that has a usual name, if the file fits no other reading."""
    columns = table.columns
    if not (found.keys() & {"item", "text"} or all_differ(next(iter(columns.values())))):
        return None  # several rows may be samples of one item
    named = among(f"{MARK_NAMES} {VERDICT_NAMES}", list(columns))
    name = next((name for name in named if _has_only_marks(name, columns[name])), None)
    if name is None:
        return None
    copies = [x for x in named if equal(_passes(columns[x]), _passes(columns[name])).all()]
    others = columns.keys() - {*copies, *found.get("item", []), *found.get("run", [])}
    sides = {side for role in ("gold", *OUTPUTS) for side in found.get(role, [])}
    return None if any(_is_yes_or_no(columns[x], x in sides) for x in others) else name


def _has_only_marks(name: str, column: Coded) -> bool:
    words = VERDICTS if among(VERDICT_NAMES, [name]) else MARKS
    return all(as_id(text).lower() in words for text in column.values)


def _passes(column: Coded) -> Coded:
    return column.map(lambda text: "1" if MARKS.get(as_id(text).lower()) else "0")


def _is_yes_or_no(column: Coded, is_gold_or_output: bool) -> bool:
    """Beside such a column, marks may be gold, or the model's answers, or one of two gradings."""
    if len(column.values) == 1 and not is_gold_or_output:
        return False  # a setting, such as a temperature of 0
    cells = [as_id(x).lower() for x in column.values[:SAMPLE] if x not in ("", NULL, ABSENT)]
    marks = [x for x in cells if x in MARKS or parse_answer(x, ["yes", "no", "true", "false"])]
    return len(marks) >= max(1, len(cells) / 2) or (is_gold_or_output and len(cells) == 2)
