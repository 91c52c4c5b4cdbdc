"""What the tools' logs share: samples that the tool marked, made into gold and predictions.

Each tool has its own rules for a right answer. They are not redone here. An answer that the tool
marked right becomes the gold label, and any other never does, so accuracy is the tool's figure and
F1 and the confusion matrix agree with it.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from statistics import fmean
from typing import Any

from ....parsing import parse_answer
from ...cells import as_id
from ...data import Note, ResultsError
from ..columns import OUTPUTS, Columns
from ..records import Records
from ..sheets import Request, Sheet
from ..wording import WORDS

PASS, FAIL = "pass", "fail"  # the labels of a check that names no right answer
MARKED_WRONG = "{} ✗"  # an answer that reads like gold, but which the tool did not accept
FEW_LABELS = 100  # with more, the task is free text, and wrong answers are left as they are


@dataclass
class Sample:
    item: Any
    run: Any
    targets: list[str]  # any of them is right
    answer: str  # what the tool made of the reply
    replies: list[str]  # several, if the tool gave one mark for all the repeats
    mark: float | None
    text: str
    fields: Mapping[str, Any]  # the rest, for `group=`, `slice=` and `where=`
    scoring: dict[str, str] = field(default_factory=dict)  # how it was marked: the filter, say


@dataclass
class Log:
    tool: str
    columns: dict[str, str]  # role -> what the tool calls it
    samples: list[Sample]
    options: list[str] | None = None
    figure: Callable[[dict[str, str]], float | None] = lambda scoring: None  # the tool's accuracy
    notes: list[Note] = field(default_factory=list)


def sheet_of_log(log: Log, name: str, request: Request) -> Sheet:
    """The tool's marks are used, unless the caller names the gold or the output."""
    if not log.samples:
        raise ResultsError(WORDS("no_samples", name=name, tool=log.tool))
    given = request.columns.given
    samples = _one_scoring(log, name, request.columns.where)
    marked = any(s.mark is not None for s in samples) and not {"gold", *OUTPUTS} & set(given)
    if marked:
        samples = _settled(_whole_marks(log, samples, name, request.names))
    samples = _a_run_a_repeat(samples, marked, log)

    roles = dict(log.columns)
    if not marked and any(sample.replies for sample in samples):
        roles.pop("prediction", None)  # the replies are ours to read
    if not any(sample.replies for sample in samples):
        roles.pop("reply")
    if not any(sample.targets for sample in samples):
        roles.pop("gold", None)
    records = [_record(sample, log.columns) for sample in samples]
    named = {*given, *OUTPUTS} if set(OUTPUTS) & set(given) else set(given)
    found = {role: [column] for role, column in roles.items() if role not in named}
    columns = Columns({"run": [], **found, **given}, request.columns.where)

    sheet = Records(name, enumerate(records, 1), columns)
    sheet.tool, sheet.marked, sheet.notes = log.tool, marked, log.notes
    if "gold" not in given and {_gold(sample) for sample in samples} <= set(log.options or []):
        sheet.options = [request.names.get(option, option) for option in log.options or []]
    return sheet


def _gold(sample: Sample) -> str:
    return " / ".join(filter(None, map(as_id, sample.targets)))


def _record(sample: Sample, columns: dict[str, str]) -> dict[str, Any]:
    cells = {"item": sample.item, "run": sample.run, "gold": _gold(sample), "text": sample.text}
    cells |= {"prediction": sample.answer, "reply": "".join(sample.replies[:1])}
    return {**sample.fields, **sample.scoring, **{columns[role]: cells[role] for role in columns}}


def _one_scoring(log: Log, name: str, where: Mapping[str, str]) -> list[Sample]:
    """A log may mark each sample in several ways. Keep the one asked for, or else the first."""
    samples = log.samples
    for column in samples[0].scoring:
        values = list(dict.fromkeys(sample.scoring[column] for sample in samples))
        chosen = where.get(column, values[0])
        if chosen not in values:
            raise ResultsError(
                WORDS("no_scoring", name=name, column=column, chosen=chosen, values=values)
            )
        samples = [sample for sample in samples if sample.scoring[column] == chosen]
        if others := [value for value in values if value != chosen]:
            log.notes.append(
                Note("log_choice", {"column": column, "chosen": chosen, "others": others})
            )
    return samples


def _whole_marks(
    log: Log, samples: list[Sample], name: str, names: Mapping[str, str]
) -> list[Sample]:
    """The samples that count towards the tool's figure, each marked 1 or 0."""
    scored = [sample for sample in samples if sample.mark is not None]
    marks = [sample.mark for sample in scored]
    rounded = {mark: float(names[str(mark)]) for mark in set(marks) - {0, 1} if str(mark) in names}
    marks = [rounded.get(mark, mark) for mark in marks]
    if partial := [mark for mark in marks if mark not in (0, 1)]:
        others = [{n["column"]: n["others"][0]} for id, n in log.notes if id == "log_choice"]
        said = [
            WORDS(
                "partial_marks",
                tool=log.tool,
                mark=partial[0],
                name=name,
                column=log.columns["reply"],
            )
        ]
        if others:
            said.append(WORDS("other_marks", where=others[-1]))
        raise ResultsError(" ".join(said))
    scoring = scored[0].scoring
    score = ", ".join(scoring.values()) or PASS
    log.notes.insert(0, Note("tool_marks", {"tool": log.tool, "score": score}))
    if unscored := len(samples) - len(scored):
        log.notes.append(Note("unscored", {"tool": log.tool, "count": unscored}))
    figure = log.figure(scoring)
    if figure is not None and abs(figure - fmean(map(bool, marks))) > 1e-6:
        log.notes.append(Note("tool_figure", {"tool": log.tool, "figure": figure}))
    return [replace(sample, mark=mark) for sample, mark in zip(scored, marks, strict=True)]


def _loosely(answer: str) -> str:
    return as_id(answer).casefold().rstrip(".")


def _settled(samples: list[Sample]) -> list[Sample]:
    """Each sample's answer as a label that equals its gold exactly when it was marked right."""
    if not all(map(_gold, samples)):
        return [replace(s, targets=[PASS], answer=PASS if s.mark else FAIL) for s in samples]
    labels = sorted(set(map(_gold, samples)))
    spelt: dict[str, set[str]] = defaultdict(set)  # the ways in which each label was written
    for sample in samples:
        for spelling in [*sample.targets, *([sample.answer] if sample.mark else [])]:
            spelt[_loosely(spelling)].add(_gold(sample))

    @cache
    def label_of(answer: str) -> str:
        if answer and len(meant := spelt.get(_loosely(answer), set())) == 1:
            return min(meant)
        read = parse_answer(answer, labels) if 1 < len(labels) <= FEW_LABELS else None
        return read or as_id(answer)

    def settle(sample: Sample) -> str:
        gold = _gold(sample)
        if sample.mark:
            return gold
        label = label_of(sample.answer)
        return MARKED_WRONG.format(gold) if label == gold else label

    return [replace(sample, answer=settle(sample)) for sample in samples]


def _a_run_a_repeat(samples: list[Sample], marked: bool, log: Log) -> list[Sample]:
    """One mark for several repeats holds for each only if they are the same reply."""
    repeats = max(len(sample.replies) for sample in samples)
    if repeats <= 1:
        return samples
    if marked and any(len(set(sample.replies)) > 1 for sample in samples):
        blanks = {"tool": log.tool, "repeats": repeats, "column": log.columns["reply"]}
        log.notes.append(Note("marked_once", blanks))
        return samples
    return [
        replace(sample, run=run, replies=[reply])
        for sample in samples
        for run, reply in enumerate(sample.replies, 1)
    ]
