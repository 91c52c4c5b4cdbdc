"""Inspect's logs: one JSON document, or the same in a zip archive that ends in `.eval`."""

import json
import math
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from ...cells import as_text
from ...data import Note, ResultsError
from ..records import dig
from ..sheets import BAD_ARCHIVE
from ..wording import WORDS
from .logs import Log, Sample

TOOL = "Inspect"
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
EACH_EPOCH = "mean"  # the reducer whose figure is the accuracy over all epochs
BULKY = ("events", "messages", "attachments")

Part = Mapping[str, Any]


def unpack(file: Path) -> dict[str, Any]:
    """An `.eval` archive as the JSON document that it stands for."""
    if sys.version_info >= (3, 14):  # its entries may be compressed with Zstandard
        import zipfile

        from compression.zstd import ZstdError
    else:
        from backports.zstd import ZstdError, zipfile

    try:
        with zipfile.ZipFile(file) as archive:
            names = dict.fromkeys(archive.namelist())  # a sample that was retried comes twice
            header = "header.json" if "header.json" in names else "_journal/start.json"
            log: dict[str, Any] = {"status": "started", **json.loads(archive.read(header))}
            if "reductions.json" in names:
                log["reductions"] = json.loads(archive.read("reductions.json"))
            samples = (json.loads(archive.read(n)) for n in names if n.startswith("samples/"))
            log["samples"] = [{k: v for k, v in s.items() if k not in BULKY} for s in samples]
    except (KeyError, ValueError, ZstdError, zipfile.BadZipFile, *BAD_ARCHIVE) as error:
        raise ResultsError(WORDS("partial_inspect_log", name=file.name, error=error)) from None
    return log


def recognises(record: Part) -> bool:
    return "status" in record and dig(record, "eval.task") is not None


def read(documents: list[Part]) -> Log:
    (log,) = documents
    logged = log.get("samples") or []
    scorers = list(dict.fromkeys(name for sample in logged for name, _, _ in _scores(sample)))
    samples = []
    for scorer in scorers or [""]:
        epochs = [_sample(sample, scorer, log["eval"].get("model")) for sample in logged]
        reduced = list(_reduced(log, scorer, epochs))
        mean_leads = dig(log, "eval.config.epochs_reducer.0") == EACH_EPOCH
        samples += epochs + reduced if mean_leads else reduced + epochs
    options = ascii_uppercase[: max((len(s.get("choices") or []) for s in logged), default=0)]
    found = Log(TOOL, COLUMNS, samples, list(options), lambda scoring: _figure(log, **scoring))
    if log["status"] != "success":
        found.notes.append(Note("unfinished", {"tool": TOOL, "status": log["status"]}))
    return found


def _scores(sample: Part) -> Iterator[tuple[str, Any, Any]]:
    """Each score's name, value and answer. One scorer may give a dictionary of values."""
    for name, score in (sample.get("scores") or {}).items():
        values = score["value"] if isinstance(score["value"], dict) else {name: score["value"]}
        for key, value in values.items():
            yield key, value, score.get("answer")


def _mark(value: Any) -> float | None:
    """A score as Inspect's accuracy counts it. NaN means that the sample was not scored."""
    if value is None:
        return None
    try:
        return None if math.isnan(float(value)) else float(value)
    except (TypeError, ValueError):
        return MARKS.get(str(value), MARKS.get(str(value).lower(), 0.0))


def _text(content: Any) -> str:
    """The text of a message, which may come in parts. Reasoning is a part with no text."""
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return as_text(content)


def _sample(sample: Part, scorer: str, model: Any) -> Sample:
    value, answer = next((s[1:] for s in _scores(sample) if s[0] == scorer), (None, None))
    reply = _text(dig(sample, "output.choices.0.message.content"))
    target, question = sample["target"], sample["input"]
    return Sample(
        item=sample["id"],
        run=sample["epoch"],
        targets=target if isinstance(target, list) else [target],
        answer=reply if answer is None else answer,
        replies=[reply],
        mark=_mark(value),
        text=_text(question[-1]["content"]) if isinstance(question, list) else question,
        fields={"model": model, **{key: sample[key] for key in sample if key not in BULKY}},
        scoring={"scorer": scorer, "reducer": EACH_EPOCH},
    )


def _reduced(log: Part, scorer: str, epochs: list[Sample]) -> Iterator[Sample]:
    """A reducer such as `max` gives an item one mark for all its epochs."""
    by_item: dict[Any, list[Sample]] = {}
    for sample in sorted(epochs, key=lambda sample: sample.run):
        by_item.setdefault(sample.item, []).append(sample)
    for reduction in log.get("reductions") or []:
        reducer = reduction.get("reducer") or EACH_EPOCH
        if reduction["scorer"] == scorer and reducer != EACH_EPOCH:
            for score in reduction["samples"]:
                own, mark = by_item[score["sample_id"]], _mark(score["value"])
                typical = next((sample for sample in own if sample.mark == mark), own[0])
                replies = [sample.replies[0] for sample in own]
                scoring = {"scorer": scorer, "reducer": reducer}
                yield replace(typical, run=1, replies=replies, mark=mark, scoring=scoring)


def _figure(log: Part, scorer: str, reducer: str) -> float | None:
    for score in dig(log, "results.scores") or []:
        if score["name"] == scorer and (score.get("reducer") or EACH_EPOCH) == reducer:
            figure: float | None = dig(score, "metrics.accuracy.value")
            return figure
    return None
