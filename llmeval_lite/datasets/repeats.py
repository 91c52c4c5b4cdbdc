"""The same questions put many times: our recordings, and published figures."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..metrics.formulas import Array
from ..parsing.parser import Parser
from ..paths import DATA
from .files import check_recorded, in_order, read_log, read_table
from .support import QUEUES

TEMPERATURES = (0.1, 0.4, 0.7, 1.0, 1.5)
CONDITIONS = ("bfloat16", "same_batches", "float32", "sampled")


@dataclass(repr=False)
class Runs:
    """Repeated runs. All but its questions, gold and choices are questions x runs."""

    questions: list[str]
    gold: list[str]
    choices: list[str]
    replies: list[list[str]]
    tokens: list[list[list[str]]] = field(default_factory=list)
    top_two: list[list[list[Any]]] = field(default_factory=list)  # token, logit, runner-up, logit

    @cached_property
    def answers(self) -> list[list[str | None]]:
        """What `parse_answer` reads in each reply."""
        parser = Parser(self.choices)
        distinct = {reply for row in self.replies for reply in row}
        parsed = {reply: parser.answer(reply) for reply in distinct}
        return [[parsed[reply] for reply in row] for row in self.replies]

    @cached_property
    def correct(self) -> Array:
        return np.asarray(np.array(self.answers, dtype=object) == np.array(self.gold)[:, None])


def routing_runs(temperature: float = 0.7) -> Runs:
    """flan-t5-base routing every ticket ten times, sampling at one of TEMPERATURES."""
    check_recorded("temperature", temperature, TEMPERATURES)
    rows = read_table("tickets.csv")
    said = in_order(rows, read_log(DATA / "flan-t5/sampled.jsonl"), temperature=temperature)
    return Runs(
        questions=[row["text"] for row in rows],
        gold=[row["queue"] for row in rows],
        choices=list(QUEUES),
        replies=[s["replies"] for s in said],
    )


def sum_runs(condition: str = "bfloat16", folder: str | Path | None = None) -> Runs:
    """SmolLM2-135M-Instruct doing sums. `folder` holds a recording of your own.

    "bfloat16" is ten greedy runs in varied batches. The controls have five runs each and change
    one thing: "same_batches", "float32", and "sampled" (same batches, temperature 0.7).
    """
    check_recorded("condition", condition, CONDITIONS)
    log = read_log(Path(folder or DATA / "drift") / f"{condition}.jsonl")
    items: dict[int, list[dict[str, Any]]] = {}
    for row in sorted(log, key=lambda row: (row["item"], row["run"])):
        items.setdefault(row["item"], []).append(row)
    whole_runs = min(map(len, items.values()))  # a recording may have been stopped part way
    grid = [runs[:whole_runs] for runs in items.values()]
    return Runs(
        questions=[runs[0]["question"] for runs in grid],
        gold=[runs[0]["gold"] for runs in grid],
        choices=[str(number) for number in range(1000)],
        replies=[[run["reply"] for run in runs] for runs in grid],
        tokens=[[run["tokens"] for run in runs] for runs in grid],
        top_two=[[run["top_two"] for run in runs] for runs in grid],
    )


def published(shots: str = "few-shot") -> dict[tuple[str, str], dict[str, float]]:
    """(task, model) -> figures as fractions, from Atil et al., arXiv:2408.04667."""
    check_recorded("shots", shots, ("few-shot", "zero-shot"))
    rates = ("best", "median", "worst", "tar_answer", "tar_raw", "max_min")
    return {
        (row["task"], row["model"]): {name: round(float(row[name]) / 100, 3) for name in rates}
        | {name: int(row[name]) for name in ("questions", "options")}
        for row in read_table("published.csv")
        if row["shots"] == shots
    }
