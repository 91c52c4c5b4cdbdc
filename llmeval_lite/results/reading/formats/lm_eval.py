"""The samples of lm-evaluation-harness (`--log_samples`): a line for each item and filter."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from ...cells import SOLUTION_ENDS, as_text, dig, listed
from ..table import Request
from .samples import Log, Record, Sample, as_gold, wants_marks

TOOL, SYSTEMS = "lm-evaluation-harness", ["model", "doc"]
COLUMNS = {
    "item": "doc_id",
    "run": "repeat",
    "gold": "target",
    "prediction": "filtered_resps.0",
    "reply": "resps.0",
    "text": "arguments.gen_args_0.arg_0",
}
FILE_NAME = re.compile(r"samples_(?P<task>.+)_(?P<date>\d{4}-[^_]+)\.jsonl")
NO_MATCH = "[invalid]"  # what a filter gives when it finds no answer
# In multiple choice, a metric divides each option's log-likelihood by this before taking the best.
LENGTHS: dict[str, Callable[[str], int]] = {
    "acc_norm": len,
    "acc_bytes": lambda option: len(option.encode()),
}


def recognises(record: Record) -> bool:
    return {"doc_id", "target", "resps", "filtered_resps"} <= record.keys()


def read(lines: list[Record], request: Request) -> Iterator[Log]:
    """The harness names no headline, but a metric such as BLEU is no rival to an accuracy."""
    summary = _summary(request.file)
    for name, filtered in _by_filter(lines).items():
        for metric in _metrics(filtered[0]) or [""]:
            samples = [_sample(line, metric, summary) for line in filtered]
            options = _fill_in_choices(samples, metric) if _is_multiple_choice(lines[0]) else None
            rank = wants_marks(request) and any(sample.mark not in (0, 1) for sample in samples)
            figure = summary.get("results", {}).get(f"{metric},{name}")
            figure = figure if isinstance(figure, float) else None
            yield Log(samples, {"filter": name, "metric": metric}, rank, figure, options)


def _summary(file: Path | None) -> Record:
    """What the results_*.json of the same run says of this task, if it lies beside the samples."""
    if file and (named := FILE_NAME.fullmatch(file.name)):
        with suppress(FileNotFoundError, KeyError):
            whole = json.loads(file.with_name(f"results_{named['date']}.json").read_bytes())
            task = {
                part: whole[part][named["task"]] for part in ("results", "configs") if part in whole
            }
            return task | {"model": whole.get("model_name")}
    return {}


def _by_filter(lines: list[Record]) -> dict[str, list[Record]]:
    """Older versions do not name the filter, so an item's lines are numbered."""
    found: dict[str, list[Record]] = {}
    seen: Counter[Any] = Counter()
    for line in lines:
        seen[line["doc_id"]] += 1
        found.setdefault(line.get("filter", str(seen[line["doc_id"]])), []).append(line)
    return found


def _metrics(line: Record) -> list[str]:
    """Older versions do not list the metrics, which are then the fields that hold numbers."""
    numbers = [key for key in line if isinstance(line[key], int | float)]
    return list(line.get("metrics", [key for key in numbers if key not in ("doc_id", "target")]))


def _requests(line: Record) -> list[list[Any]]:
    """What the model was given: a prompt and settings, or a prompt and an option, for each call."""
    found = line.get("arguments") or [[""]]
    return [list(call.values()) for call in found.values()] if isinstance(found, dict) else found


def _is_multiple_choice(line: Record) -> bool:
    return isinstance(line["resps"][0][0], list)  # [log-likelihood, is greedy] in place of text


def _sample(line: Record, metric: str, summary: Record) -> Sample:
    answer, mark = as_text(line["filtered_resps"][0]), line.get(metric)
    return Sample(
        item=line["doc_id"],
        run=1,
        replies=[] if _is_multiple_choice(line) else list(map(as_text, line["resps"][0])),
        fields={"model": summary.get("model") or "", **line},
        gold=_gold(line, dig(summary, "configs.doc_to_choice")),
        answer="" if answer == NO_MATCH else answer,
        text=as_text(_requests(line)[0][0]),
        mark=float(mark) if isinstance(mark, int | float) else mark,
    )


def _gold(line: Record, choices: Any) -> str:
    """The target may be a list, a worked solution, or a place in the task's `doc_to_choice`."""
    target = as_text(line["target"])
    if isinstance(choices, str):  # a field of the document, which may be written as a template
        choices = dig(line["doc"], choices.strip("{} "))
    if isinstance(choices, list) and target.isdecimal() and int(target) < len(choices):
        return as_text(choices[int(target)])
    return as_gold(listed(target) or target.rpartition(SOLUTION_ENDS)[2])


def _fill_in_choices(samples: list[Sample], metric: str) -> list[str] | None:
    """Set each sample's target and answer to an option, and give the labels of the options."""
    offered = [_options(sample.fields) for sample in samples]
    picks = [_pick(s.fields, options, metric) for s, options in zip(samples, offered, strict=True)]
    golds = _right_options(samples, offered, picks)
    labels = [option.strip() for option in offered[0]]
    if any(options != offered[0] for options in offered):
        size = max(map(len, offered))
        labels = list(ascii_uppercase[:size]) if size <= 26 else [str(n) for n in range(size)]
    for position, (sample, pick) in enumerate(zip(samples, picks, strict=True)):
        sample.gold = labels[golds[position]] if golds else ""
        sample.answer = labels[pick]
    return labels if golds else None


def _options(line: Record) -> list[str]:
    options = [as_text(call[1]).removeprefix(" ") for call in _requests(line)]
    # That metric asks for each option again, without the question.
    return options[: len(options) // 2] if "acc_mutual_info" in line else options


def _pick(line: Record, options: list[str], metric: str) -> int:
    """The option that the model finds likeliest, as the metric reckons it."""
    likelihoods = [float(response[0]) for response in line["filtered_resps"]]
    scores = likelihoods[: len(options)]
    if metric == "acc_mutual_info":
        scores = [a - b for a, b in zip(scores, likelihoods[len(options) :], strict=True)]
    elif length := LENGTHS.get(metric):
        scores = [score / max(1, length(o)) for score, o in zip(scores, options, strict=True)]
    return scores.index(max(scores))


def _right_options(samples: list[Sample], offered: list[list[str]], picks: list[int]) -> list[int]:
    """A target is an index or an option's text, whichever bears out the tool's marks."""
    targets = [as_text(sample.fields["target"]).strip() for sample in samples]
    indexes = [[str(index) for index in range(len(options))] for options in offered]
    for forms in (indexes, [[option.strip() for option in options] for options in offered]):
        written = list(zip(targets, forms, strict=True))
        if all(target in options for target, options in written):
            golds = [options.index(target) for target, options in written]
            marks = zip(samples, golds, picks, strict=True)
            if all(s.mark not in (0, 1) or s.mark == (gold == pick) for s, gold, pick in marks):
                return golds
    return []
