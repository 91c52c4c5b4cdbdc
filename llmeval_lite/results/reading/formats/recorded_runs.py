"""The file that `record_runs` writes. Its lines are of three kinds:

    {"record_runs_format": 1, "runs": 5, "prompts": {id: text}, "gold": {id: text}}
    {"id": ..., "run": 1, "reply": ...}
    {"id": ..., "run": 1, "error": "TimeoutError"}

The first kind is the plan. It says what a complete file holds, and the last plan counts.
"""

from collections.abc import Iterable
from itertools import product

from ...cells import as_cell
from ...data import FAILED, ResultsError
from ..questions import Option, Question
from ..table import Request
from .samples import WORDS, Log, Record, Sample

TOOL, SYSTEMS = "record_runs", ["text"]
COLUMNS = {"item": "id", "run": "run", "text": "text", "gold": "gold", "reply": "reply"}
FORMAT_KEY, FORMAT = "record_runs_format", 1


def recognises(record: Record) -> bool:
    return FORMAT_KEY in record


def last_plan(lines: Iterable[Record]) -> Record:
    *_, plan = filter(recognises, lines)
    if plan[FORMAT_KEY] != FORMAT:
        raise ResultsError(WORDS("newer_recording", format=plan[FORMAT_KEY]))
    return plan


def requests_of(plan: Record) -> list[tuple[int, str]]:
    """The run and the id of every request, one whole run after another."""
    return list(product(range(1, plan["runs"] + 1), plan["prompts"]))


def read(lines: list[Record], request: Request) -> list[Log]:
    """A request that failed and was answered later counts as answered."""
    plan = last_plan(lines)
    asked = {(line["run"], line["id"]) for line in lines if not recognises(line)}
    replies = {(line["run"], line["id"]): line["reply"] for line in lines if "reply" in line}
    _refuse_unfinished(plan, asked, request)
    samples = [
        Sample(
            item,
            run,
            [as_cell(replies.get((run, item), ""))],
            fields={},
            gold=as_cell(plan["gold"].get(item, "")),
            text=plan["prompts"][item],
            status="" if (run, item) in replies else FAILED,
        )
        for run, item in requests_of(plan)
        if (run, item) in asked
    ]
    return [Log(samples)]


def _refuse_unfinished(plan: Record, asked: set[tuple[int, str]], request: Request) -> None:
    """An unfinished file is read only if the caller chooses runs of it that are whole."""
    planned = requests_of(plan)
    missing = set(planned) - asked
    whole = sorted({run for run, _ in planned} - {run for run, _ in missing})
    if not missing or (request.runs and set(request.runs) <= set(map(str, whole))):
        return
    name = request.file.name if request.file else TOOL
    question = WORDS("unfinished", name=name, missing=len(missing), requests=len(planned))
    raise Question(question, [Option(WORDS("whole_runs"), {"runs": whole})] if whole else [])
