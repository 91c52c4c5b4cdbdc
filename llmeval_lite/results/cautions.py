"""What a reader of the scores should be warned of, each with the lesson that explains it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..metrics import formulas
from ..views.style import count, number
from .scoring import Scores

FEW_ITEMS, FEW_OF_A_CLASS = 100, 10


def some(labels: list[Any]) -> str:
    more = f" and {len(labels) - 4} more" if len(labels) > 4 else ""
    return ", ".join(f"“{label}”" for label in labels[:4]) + more


def cautions(scores: Scores) -> list[str]:
    found = [
        *_table(scores),
        *_labels(scores),
        *_classes(scores),
        *_sample(scores),
        *_repeats(scores),
    ]
    return [f"{text} See lesson {lesson}." for text, lesson in found]


def _table(s: Scores) -> Iterator[tuple[str, str]]:
    if len(s.results.models) > 1:
        yield f"These scores mix {some(sorted(s.results.models))}. Use a file for each model.", "08"
    texts = list(filter(None, s.results.texts))
    if "item" not in s.results.columns and len(set(texts)) < len(texts):
        yield (
            "Some texts come more than once, and each row was scored as its own item. If they are "
            "repeated runs, add id and run columns, or the intervals will be too narrow.",
            "08",
        )
    if s.results.guessed_encoding:
        yield (
            f"The file is not Unicode, and was read as {s.results.guessed_encoding}. If letters "
            "look garbled, pass encoding='cp949' (Korean) or 'cp1252' (Western) to read_results.",
            "09",
        )


def _labels(s: Scores) -> Iterator[tuple[str, str]]:
    parts = {label: {part.strip() for part in re.split("[,;]", label)} for label in s.labels}
    uses = Counter(part for found in parts.values() for part in found)
    if lists := [
        x for x, found in parts.items() if len(found) > 1 and max(map(uses.__getitem__, found)) > 1
    ]:
        yield f"These were each read as one label: {some(lists)}. For a set, join with |.", "04"
    spellings: dict[str, list[str]] = {}
    for label in s.labels:
        spellings.setdefault("".join(label.split()).casefold(), []).append(label)
    twins = [label for same in spellings.values() if len(same) > 1 for label in same]
    if twins:
        yield (
            f"Some labels differ only in case or spaces: {some(twins)}. They were scored as "
            "different labels. If they are one, spell them alike in the file.",
            "09",
        )
    if junk := sorted(set(s.labels) - set(s.choices) - set(twins)):
        mend = "" if s.results.label_sets else " If they are junk, pass choices= to the report."
        yield f"Predicted but never a gold label: {some(junk)}. Each lowers macro F1.{mend}", "03"
    if s.stability.unparsed:
        yield (
            f"Unparsed: {s.stability.unparsed:,} of {s.items * s.runs:,} replies. Each counts as "
            "wrong and agrees with nothing. Read some: the fault may be in the list of choices.",
            "06",
        )
    if s.results.label_sets and (blank := sum(not gold.strip() for gold in s.results.gold)):
        yield f"An empty gold cell was read as “no labels” for {count(blank, 'item')}.", "05"


def _classes(s: Scores) -> Iterator[tuple[str, str]]:
    f1, sizes = formulas.f1(s.by_label), (s.by_label.tp + s.by_label.fn) / s.runs
    micro = s.intervals["micro_f1"].estimate
    failing = [
        i for i in np.argsort(f1, kind="stable") if sizes[i] and f1[i] < min(0.7, micro - 0.25)
    ]
    if failing:
        yield (
            f"Micro F1 ({number(micro)}) hides a failing class: {some([s.labels[i] for i in failing])}. "
            f"The lowest F1 is {number(f1[failing[0]])}.",
            "03",
        )
    if rare := [label for label, n in zip(s.labels, sizes, strict=True) if 0 < n < FEW_OF_A_CLASS]:
        yield f"Under {FEW_OF_A_CLASS} items for {some(rare)}, so macro F1 rests on little.", "08"


def _sample(s: Scores) -> Iterator[tuple[str, str]]:
    accuracy = s.intervals["accuracy"]
    if s.items < FEW_ITEMS:
        yield f"Too few items ({s.items}) to pin a score down. More runs will not mend that.", "08"
    if accuracy.estimate == 1:
        yield "With no mistake to redraw, the intervals have no width. That is not certainty.", "08"
    elif accuracy.low <= s.baseline:
        yield "The model is not clearly better than giving the commonest answer every time.", "01"


def _repeats(s: Scores) -> Iterator[tuple[str, str]]:
    if s.runs == 1:
        yield "There is one run, so nothing is known of how stable the model is.", "06"
        return
    if s.stability.tar_raw == 1:
        yield "Every run is identical. Is a cache on? If so, the agreement means nothing.", "06"
    never_right = (s.answers[i] for i in np.flatnonzero(~s.correct.any(axis=1)))
    stuck = sum(row[0] is not None and len(set(row)) == 1 for row in never_right)
    if stuck >= 0.1 * s.items:
        yield f"Stable but wrong: {count(stuck, 'item')} got one wrong answer in every run.", "06"
