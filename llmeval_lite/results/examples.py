"""Replies and items worth reading, as plain data."""

from collections import Counter
from typing import Any

import numpy as np

from ..metrics.formulas import Array
from ..metrics.inputs import fold
from .data import Coded
from .graded import Answers, Scored
from .outputs import Answer
from .spelling import tidy

Row = dict[str, Any]
UNPARSED_SHOWN, READ_SHOWN, MISTAKES_SHOWN = 10, 6, 5
READ_TRIED, RUNS_SHOWN, CHANGES_SHOWN = 200, 5, 500


def plain(answer: Answer) -> str | list[str] | None:
    """An answer as JSON can hold it."""
    return sorted(answer) if isinstance(answer, frozenset) else answer


def commonest(outputs: Coded, among: Array) -> list[Row]:
    """The outputs where `among` (items x runs) is true, commonest first."""
    times = np.bincount(outputs.codes[among])
    order = np.argsort(-times, kind="stable")[:UNPARSED_SHOWN]
    return [{"reply": outputs.values[i], "count": int(times[i])} for i in order if times[i]]


def readings(answers: Answers) -> list[Row]:
    """A random sample of the different outputs that took parsing, with what each was read as."""
    if answers.free_text:
        return []
    outputs = answers.outputs
    answer_of = np.empty(len(outputs.values), dtype=int)
    answer_of[outputs.codes] = answers.codes
    read = np.flatnonzero(answer_of < len(answers.values) - 1)
    tried = np.random.default_rng(0).choice(read, min(len(read), READ_TRIED), replace=False)
    pairs = ((outputs.values[i], answers.values[answer_of[i]]) for i in tried)
    rows = [{"reply": reply, "answer": plain(x)} for reply, x in pairs if not _spells(reply, x)]
    return rows[:READ_SHOWN]


def _spells(reply: str, answer: Answer) -> bool:
    """Whether a reply is just its answer, so that nobody need check the reading."""
    labels = answer if isinstance(answer, frozenset) else {answer or ""}
    return {fold(tidy(part)) for part in reply.split("|")} - {""} == set(map(fold, labels))


def mistakes(answers: Answers) -> list[Row]:
    """The items that are wrong in most runs; among those, the rarest gold answers first."""
    wrong_runs = answers.wrong.sum(axis=1)
    gold_sizes = np.bincount(answers.gold_codes)[answers.gold_codes]
    rank = gold_sizes - wrong_runs * (len(gold_sizes) + 1)
    wrong = np.flatnonzero(wrong_runs)
    worst = wrong[np.argsort(rank[wrong], kind="stable")[:MISTAKES_SHOWN]]
    return [item(answers, i) | given(answers, i) for i in worst]


def changes(better: Scored, worse: Scored, places: Array) -> list[Row]:
    """The items at these places, with what each side gave."""
    return [
        item(better if better.results.coded_texts else worse, place)
        | {"better": given(better, place, right=True), "worse": given(worse, place)}
        for place in places[:CHANGES_SHOWN]
    ]


def item(scored: Scored, place: int) -> Row:
    """An item's id, text and gold."""
    results = scored.results
    text = results.coded_texts.at(place) if results.coded_texts else ""
    row: Row = {"item": results.items[place], "text": text, "gold": results.coded_gold.at(place)}
    if isinstance(scored, Answers):
        row["gold"] = plain(scored.values[scored.gold_codes[place]])
    return row


def given(scored: Scored, place: int, *, right: bool = False) -> Row:
    """An item's usual answer, or its score with the output of its worst run, or its replies."""
    if isinstance(scored, Answers):
        return _usual_answer(scored, place, right)
    results, row = scored.results, {}
    runs = np.flatnonzero(~scored.failed[place]).tolist()
    if results.coded_scores:
        row["score"] = float(scored.item_scores[place])
        runs = [int(np.nanargmin(results.direction * results.scores[place]))]
    outputs = results.coded_predictions or results.coded_replies
    replies = dict.fromkeys(outputs.at(place, run) for run in runs) if outputs else {}
    return row | {"replies": list(replies)[:RUNS_SHOWN]}


def _usual_answer(answers: Answers, place: int, right: bool) -> Row:
    """An item's commonest right or wrong answer, a reply that gave it, and its right runs."""
    runs = np.flatnonzero((answers.correct if right else answers.wrong)[place])
    codes = answers.codes[place, runs].tolist()
    code = Counter(codes).most_common(1)[0][0]
    shown = answers.results.coded_replies or answers.outputs
    reply = shown.at(place, runs[codes.index(code)])
    return {
        "answer": plain(answers.values[code]),
        "replies": [reply] if reply and not _spells(reply, answers.values[code]) else [],
        "right_runs": int(answers.correct[place].sum()),
        "runs": int((~answers.failed[place]).sum()),
    }
