"""Inspect's logs: one JSON document, or the same in a zip archive that ends in `.eval`."""

import json
import math
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from ...cells import as_text, dig
from ...data import CUT_OFF, FAILED, Note, ResultsError
from ..table import Request
from .samples import WORDS, Log, Record, Sample, as_gold, wants_marks

TOOL, SYSTEMS = "Inspect", ["model", "input"]
COLUMNS = {
    "item": "id",
    "run": "epoch",
    "gold": "target",
    "prediction": "scores.answer",
    "reply": "output.completion",
    "text": "input",
}
# A score is correct, incorrect, partial or no answer. It is not an option's letter.
MARKS = {"C": 1.0, "I": 0.0, "P": 0.5, "N": 0.0, "yes": 1.0, "no": 0.0, "true": 1.0, "false": 0.0}
MEAN = "mean"  # the reducer whose figure is the accuracy over all epochs
BULKY = ("events", "messages", "attachments")
# A sample is one entry of the archive or, in a chunked log, a folder of them.
SAMPLE_ENTRY = re.compile(r"samples/.*_epoch_\d+(/sample)?\.json")

ScoreKey = tuple[str, str | None]  # a scorer, and the key if its value is a dictionary


def unpack(file: Path) -> dict[str, Any]:
    """An `.eval` archive as the JSON document that it stands for."""
    if sys.version_info >= (3, 14):  # its entries may be compressed with Zstandard
        import zipfile

        from compression.zstd import ZstdError
    else:
        from backports.zstd import ZstdError, zipfile

    damaged = (ZstdError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
    try:
        with zipfile.ZipFile(file) as archive:
            names = dict.fromkeys(archive.namelist())  # a sample that was retried comes twice
            header = "header.json" if "header.json" in names else "_journal/start.json"
            log = {"status": "started", **json.loads(archive.read(header)), "samples": []}
            if "reductions.json" in names:
                log["reductions"] = json.loads(archive.read("reductions.json"))
            for name in filter(SAMPLE_ENTRY.fullmatch, names):
                sample = _without_bulk(json.loads(archive.read(name)))
                if (metadata := name.removesuffix("sample.json") + "metadata.json") in names:
                    sample["metadata"] = json.loads(archive.read(metadata))
                log["samples"].append(sample)
    except (KeyError, TypeError, ValueError, *damaged) as error:
        raise ResultsError(WORDS("partial_inspect_log", name=file.name, error=error)) from None
    return log


def recognises(record: Record) -> bool:
    return "status" in record and dig(record, "eval.task") is not None


def read(documents: list[Record], request: Request) -> Iterator[Log]:
    """Each score comes with the reducers that Inspect used, and as the mean of its epochs."""
    (log,) = documents
    logged, status = log.get("samples") or [], log["status"]
    headline = dig(log, "results.headline") or {}
    options = list(ascii_uppercase[: max((len(s.get("choices") or []) for s in logged), default=0)])
    notes = [] if status == "success" else [Note("unfinished", {"tool": TOOL, "status": status})]
    for name, key in (_score_keys(logged) or {"": ("", None)}).items():
        known_as = key[0], key[1] or key[0]
        results = {
            result.get("reducer") or MEAN: result["metrics"]
            for result in dig(log, "results.scores") or []
            if (result.get("scorer", result["name"]), result["name"]) == known_as
        }
        is_headline = (headline.get("scorer"), headline.get("score")) == known_as
        main = [headline.get("reducer") or MEAN] if is_headline else list(results) or [MEAN]
        for reducer, metrics in (results | {MEAN: results.get(MEAN, {})}).items():
            samples = [_sample(sample, key, metrics, log["eval"].get("model")) for sample in logged]
            if reducer != MEAN:
                samples = _reduced(log, key, reducer, samples, metrics)
            rank = (not is_headline) + (reducer not in (main if wants_marks(request) else [MEAN]))
            figure = dig(metrics.get("accuracy") or metrics.get("mean"), "value")
            yield Log(samples, {"scorer": name, "reducer": reducer}, rank, figure, options, notes)


def _without_bulk(sample: Record) -> dict[str, Any]:
    return {key: sample[key] for key in sample if key not in BULKY}


def _score_keys(logged: list[Record]) -> dict[str, ScoreKey]:
    """Each score by its name. Where two scorers use one key, the later name includes the scorer."""
    found = dict.fromkeys(
        (scorer, key)
        for sample in logged
        for scorer, score in (sample.get("scores") or {}).items()
        for key in (score["value"] if isinstance(score["value"], dict) else [None])
    )
    named: dict[str, ScoreKey] = {}
    for scorer, key in found:
        named[f"{scorer}.{key}" if key in named else key or scorer] = scorer, key
    return named


def _mark(score: Record | None, key: str | None, metrics: Container[str]) -> Any:
    """A score as a number, if it is one. A value that has a metric of its own is a category."""
    value: Any = dig(score, "value")
    value = value.get(key) if key and isinstance(value, dict) else value
    text = as_text(value)  # NaN, which means that the sample was not scored, is empty
    if not text or text in metrics:
        return text or None
    try:
        return None if math.isnan(float(value)) else float(value)
    except (TypeError, ValueError):
        return MARKS.get(text, MARKS.get(text.lower(), text))


def _text(content: Any) -> str:
    """The text of a message, which may come in parts. Reasoning is a part with no text."""
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return as_text(content)


def _sample(sample: Record, key: ScoreKey, metrics: Record, model: Any) -> Sample:
    score = (sample.get("scores") or {}).get(key[0])
    choice, question = dig(sample, "output.choices.0"), sample["input"]
    reply, answer = _text(dig(choice, "message.content")), dig(score, "answer")
    cut_off = dig(choice, "stop_reason") in ("max_tokens", "model_length")
    cut_off |= dig(sample, "limit.type") == "token"
    return Sample(
        item=sample["id"],
        run=sample["epoch"],
        replies=[reply],
        fields={"model": model, **_without_bulk(sample)},
        gold=as_gold(sample["target"]),
        answer=reply if answer is None else answer,
        text=_text(question[-1]["content"]) if isinstance(question, list) else question,
        mark=_mark(score, key[1], metrics),
        status=FAILED if sample.get("error") else CUT_OFF if cut_off else "",
    )


def _reduced(
    log: Record, key: ScoreKey, reducer: str, epochs: list[Sample], metrics: Record
) -> list[Sample]:
    """A reducer such as `max` gives an item one mark for all its epochs."""
    marks = {
        score["sample_id"]: _mark(score, key[1], metrics)
        for reduction in log.get("reductions") or []
        if (reduction["scorer"], reduction.get("reducer")) == (key[0], reducer)
        for score in reduction["samples"]
    }
    by_item = defaultdict(list)
    for sample in sorted(epochs, key=lambda sample: sample.run):
        by_item[sample.item].append(sample)
    samples = []
    for item, own in by_item.items():
        typical = next((sample for sample in own if sample.mark == marks.get(item)), own[0])
        replies = [sample.replies[0] for sample in own]
        status = typical.status if typical.mark is not None or item not in marks else ""
        samples.append(
            replace(typical, run=1, replies=replies, mark=marks.get(item), status=status)
        )
    return samples
