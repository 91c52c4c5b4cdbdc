"""A tool's log as a table. Its marks are kept as they are, and checked against its own figure."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import isclose
from statistics import fmean
from typing import Any

from ...cells import as_text
from ...data import FAILED, Note, ResultsError
from ..questions import Option, Question
from ..table import Request, Table
from . import inspect_ai, lm_eval, openai_batch, promptfoo, recorded_runs
from .samples import STATUS, WORDS, Log, Sample, Scoring, wants_marks

# Each has TOOL, COLUMNS, SYSTEMS, `recognises` and `read`.
TOOLS = {tool.TOOL: tool for tool in (lm_eval, inspect_ai, promptfoo, openai_batch, recorded_runs)}
FLAGS = {"mark": "tool_mark", "status": STATUS}  # role -> a column that no tool has
SCORE = "tool_score"  # a column with the tool's score as it stands, for `score=`


def is_log(record: Any) -> bool:
    return isinstance(record, Mapping) and any(tool.recognises(record) for tool in TOOLS.values())


def table_of_log(records: Iterable[Any], name: str, request: Request) -> Table:
    records = list(records)
    tool = next(tool for tool in TOOLS.values() if tool.recognises(records[0]))
    try:
        log, others = _chosen(tool.read(records, request), name, request)
    except ResultsError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise ResultsError(WORDS("broken_log", name=name, tool=tool.TOOL, error=error)) from None
    if not log.samples:
        raise ResultsError(WORDS("no_samples", name=name, tool=tool.TOOL))

    marked = wants_marks(request) and any(sample.mark is not None for sample in log.samples)
    samples = _checked_marks(log, others, tool, name, request.names) if marked else log.samples
    samples = _a_run_a_repeat(samples, marked or "score" in request.given, tool, log.notes)
    options = [request.names.get(option, option) for option in log.options or []]
    fits = "gold" not in request.given and {s.gold for s in samples} <= set(log.options or [])
    return Table.of_records(
        name,
        enumerate((_record(sample, tool.COLUMNS) | log.scoring for sample in samples), 1),
        request,
        notes=log.notes,
        tool=tool.TOOL,
        roles=_roles(samples, tool.COLUMNS, marked),
        systems=tool.SYSTEMS,
        options=options if fits else None,
    )


def _chosen(logs: Iterable[Log], name: str, request: Request) -> tuple[Log, list[Scoring]]:
    """The score that `where` and the tool's headline leave, and the names of the other scores.

    If several are left, they must agree. To save memory, only the best one's samples are kept.
    """
    best, rivals, scorings, differ = None, [], [], False
    for log in logs:
        scorings.append(log.scoring)
        if any(request.where.get(key, value) != value for key, value in log.scoring.items()):
            continue
        if best is None or log.rank < best.rank:
            best, rivals, differ = log, [log.scoring], False
        elif log.rank == best.rank:
            rivals.append(log.scoring)
            differ |= _what_is_scored(log, request) != _what_is_scored(best, request)
    if best is None:
        raise Question(WORDS("no_scoring", wanted=_name_of(request.where)), map(_option, scorings))
    if differ:
        raise Question(WORDS("several_scorings", name=name), map(_option, rivals))
    return best, [scoring for scoring in scorings if scoring != best.scoring]


def _what_is_scored(log: Log, request: Request) -> list[Any]:
    """The marks, or else the tool's answers, or else the replies, which every score shares."""
    if wants_marks(request) or request.given.get("score") == [SCORE]:
        return [sample.mark for sample in log.samples]
    return [s.answer for s in log.samples if "prediction" in request.given or not s.replies]


def _option(scoring: Scoring) -> Option:
    return Option(WORDS("use_scoring", score=_name_of(scoring)), {"where": dict(scoring)})


def _name_of(scoring: Mapping[str, str]) -> str:
    return ", ".join(f"{key}={value}" for key, value in scoring.items() if value)


def _roles(samples: list[Sample], columns: dict[str, str], marked: bool) -> dict[str, str]:
    roles = columns | FLAGS
    has_replies = any(sample.replies for sample in samples)
    needed = {
        "mark": marked,
        "gold": marked or any(sample.gold for sample in samples),
        "reply": has_replies,
        "prediction": marked or not has_replies,
    }
    return {role: column for role, column in roles.items() if needed.get(role, True)}


def _record(sample: Sample, columns: dict[str, str]) -> dict[str, Any]:
    cells = {"item": sample.item, "run": sample.run, "gold": sample.gold, "text": sample.text}
    cells |= {"prediction": sample.answer, "reply": next(iter(sample.replies), "")}
    cells |= {"mark": int(sample.mark == 1), "status": sample.status}
    named = {column: cells[role] for role, column in (columns | FLAGS).items()}
    return {**sample.fields, **named, SCORE: sample.mark}


def _checked_marks(
    log: Log, others: list[Scoring], tool: Any, name: str, names: Mapping[str, str]
) -> list[Sample]:
    """The samples to score. Every mark must be 1 or 0, and they must give the tool's figure."""
    score = _name_of(log.scoring) or "pass"
    about = {"tool": tool.TOOL, "name": name, "score": score}
    parse_here = Option(WORDS("score_here"), {"reply": tool.COLUMNS["reply"]})
    ways_on = [parse_here, *map(_option, others)]

    scored = [sample for sample in log.samples if sample.mark is not None]
    means = _means(scored) if all(isinstance(sample.mark, float) for sample in scored) else ()
    agrees = any(log.figure is None or isclose(log.figure, mean, abs_tol=1e-6) for mean in means)
    for mark in (sample.mark for sample in scored if sample.mark not in (0, 1)):
        if names.get(as_text(mark)) not in ("0", "1"):
            if isinstance(mark, float) and 0 < mark < 1:
                ways_on.insert(0, Option(WORDS("count_as_wrong"), {"names": {**names, mark: 0}}))
            if agrees:
                chosen_score = {"where": dict(log.scoring)} if others else {}
                ways_on.append(Option(WORDS("take_the_mean"), {"score": SCORE, **chosen_score}))
            raise Question(WORDS("not_right_or_wrong", mark=as_text(mark)[:60], **about), ways_on)
    if means and not agrees:
        raise Question(WORDS("other_figure", figure=log.figure, ours=means[0], **about), ways_on)

    kept = [sample for sample in log.samples if sample.mark is not None or sample.status == FAILED]
    log.notes.insert(0, Note("tool_marks", {"tool": tool.TOOL, "score": score}))
    if unscored := len(log.samples) - len(kept):
        log.notes.append(Note("unscored", {"tool": tool.TOOL, "count": unscored}))
    return [
        s if s.mark in (0, 1, None) else replace(s, mark=float(names[as_text(s.mark)]))
        for s in kept
    ]


def _means(samples: list[Sample]) -> tuple[float, float]:
    """A tool takes the mean of all its marks, or the mean of each item's mean."""
    by_item = defaultdict(list)
    for sample in samples:
        by_item[sample.item].append(sample.mark)
    return fmean(sample.mark for sample in samples), fmean(map(fmean, by_item.values()))


def _a_run_a_repeat(
    samples: list[Sample], marked: bool, tool: Any, notes: list[Note]
) -> list[Sample]:
    """One mark for several repeats holds for each of them only if they are the same reply."""
    repeats = max(len(sample.replies) for sample in samples)
    if repeats <= 1:
        return samples
    if marked and any(len(set(sample.replies)) > 1 for sample in samples):
        blanks = {"tool": tool.TOOL, "repeats": repeats, "column": tool.COLUMNS["reply"]}
        notes.append(Note("marked_once", blanks))
        return samples
    return [
        replace(sample, run=run, replies=[reply])
        for sample in samples
        for run, reply in enumerate(sample.replies, 1)
    ]
