"""The report: scores and cautions, drawn as one piece of HTML."""

import os
from collections import Counter
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from ..metrics import formulas
from ..views.marks import bar, cell, matrix, note, outcomes, panel, table
from ..views.shared import four
from ..views.style import CSS, count, number
from .cautions import cautions, some
from .reading import Results
from .scoring import Scores

NAMES = {
    "accuracy": "Accuracy",
    "macro_f1": "Macro F1",
    "micro_f1": "Micro F1",
    "hamming_loss": "Hamming loss (0 is best)",
    "jaccard": "Per-item Jaccard (0/0 as 1)",
}
SMALL_MATRIX, LARGE_MATRIX, FIRST_CLASSES = 8, 60, 10


def report(results: Results, *, choices: Any = None) -> "Report":
    """Score `read_results(...)`. `choices` lists the valid labels; without it, the gold ones."""
    if not isinstance(results, Results):
        raise TypeError("Read the file first: report(read_results(path)).")
    return Report(Scores(results, choices))


class Report:
    """Draws itself in a notebook. `to_dict()` has the figures, and `save(path)` writes HTML."""

    def __init__(self, scores: Scores) -> None:
        self._scores, self.warnings = scores, cautions(scores)

    def to_dict(self) -> dict[str, Any]:
        s = self._scores
        return {
            "items": s.items,
            "runs": s.runs,
            **{name: interval.estimate for name, interval in s.intervals.items()},
            "intervals": {name: [i.low, i.high] for name, i in s.intervals.items()},
            "baseline_accuracy": s.baseline,
            **(asdict(s.stability) if s.runs > 1 else {"unparsed": s.stability.unparsed}),
            "warnings": self.warnings,
        }

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write one HTML file that needs nothing else."""
        if Path(path).exists() and not overwrite:
            raise FileExistsError(f"{path} exists. Choose another name, or pass overwrite=True.")
        Path(path).write_text(self._document(), encoding="utf-8", errors="replace")

    def _document(self) -> str:
        return (
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>Report on {escape(self._scores.results.name)}</title>{self._repr_html_()}</html>"
        )

    def __repr__(self) -> str:
        s = self._scores
        figures = ", ".join(f"{name} {number(i.estimate)}" for name, i in s.intervals.items())
        sizes = f"{count(s.items, 'item')}, {count(s.runs, 'run')}"
        return "\n- ".join([f"Report on {sizes}: {figures}", *self.warnings])

    def _repr_html_(self) -> str:
        s = self._scores
        parts = [_summary(s), _stability(s), _confusions(s), _classes(s), _mistakes(s)]
        # The two *_ignore classes stop Jupyter from typesetting a user's $...$ as a formula.
        return (
            f'<style>{CSS}</style><div class="ll ll-card ll-report tex2jax_ignore mathjax_ignore">'
            f"{_heading(s)}{''.join(note(text, 'FP') for text in self.warnings)}"
            f'<div class="ll-panels">{"".join(parts)}</div></div>'
        )


def _remark(text: str) -> str:
    return f'<div class="ll-soft">{escape(text)}</div>'


def _shown(answer: Any) -> str:
    if isinstance(answer, frozenset):
        return " | ".join(sorted(answer)) or "(no labels)"
    return "(unparsed)" if answer is None else str(answer)


def _heading(s: Scores) -> str:
    columns = ", ".join(f"{role} from “{name}”" for role, name in s.results.columns.items())
    kind = "sets of " * s.results.label_sets + count(s.universe, "label")
    parsed = not s.results.predictions and not s.results.label_sets
    return (
        f'<div class="ll-ask"><b>Report on {escape(s.results.name)}</b>: '
        f"{count(s.items, 'item')}, {count(s.runs, 'run')}, {kind}</div>"
    ) + _remark(f"Read {columns}." + f" Replies were parsed for {some(s.choices)}." * parsed)


def _summary(s: Scores) -> str:
    names = NAMES | ({"accuracy": "Exact match"} if s.results.label_sets else {})
    bars = (
        bar(f"{names[name]}, {number(i.low)} to {number(i.high)}", i.estimate)
        for name, i in s.intervals.items()
    )
    baseline = f"Always answering “{_shown(s.commonest)}” scores this {names['accuracy'].lower()}."
    if s.results.label_sets:
        loss = sum(map(len, s.gold)) / (s.items * s.universe)
        baseline += f" Giving no labels has a Hamming loss of {number(loss)}."
    title = "Scores, with 95% intervals" + " (means over runs)" * (s.runs > 1)
    return panel(title, *bars, bar("Do-nothing baseline", s.baseline, "S2"), _remark(baseline))


def _stability(s: Scores) -> str:
    t = s.stability
    unparsed = f"Unparsed replies: {t.unparsed:,} of {s.items * s.runs:,}."
    if s.runs == 1:
        return panel("Stability", _remark(f"It takes at least two runs. {unparsed}"))
    low, high = number(min(t.accuracy_per_run)), number(max(t.accuracy_per_run))
    return panel(
        "Stability",
        bar(f"TARr@{s.runs}: same text", t.tar_raw, "S1") if s.results.replies else "",
        bar(f"TARa@{s.runs}: same answer", t.tar_answer, "S1"),
        bar("BestAcc: right in some run", t.best_accuracy, "S1"),
        bar("WorstAcc: right in every run", t.worst_accuracy, "S1"),
        _remark(f"Runs scored {low} to {high}, median {number(t.median_accuracy)}. {unparsed}"),
    )


def _confusions(s: Scores) -> str:
    if s.results.label_sets:
        n = four(*(int(c.sum()) for c in (s.by_label.tp, s.by_label.fn, s.by_label.fp)))
        n["TN"] = s.items * s.runs * s.universe - sum(n.values())
        return panel("Every cell of every run", outcomes(n, ("label", "no label")), wide=True)
    title = "Confusion matrix, all runs: actual down, predicted across"
    pairs = Counter((g, answer) for g, row in zip(s.gold, s.answers, strict=True) for answer in row)
    if len(s.labels) == 2 and not s.stability.unparsed:
        a, b = sorted(s.labels, key=lambda label: label == s.commonest)
        n = four(pairs[a, a], pairs[a, b], pairs[b, a], pairs[b, b])
        return panel(f"{title}; the rarer class is positive", outcomes(n, (a, b)), wide=True)
    drawn = ""
    if len(s.labels) <= LARGE_MATRIX:
        columns = [*s.labels, *[None] * bool(s.stability.unparsed)]
        drawn = matrix([[pairs[g, p] for p in columns] for g in s.labels], s.labels)
        drawn = f'<div style="min-width:{5.5 * (len(columns) + 1)}em">{drawn}</div>'
        drawn = f'<div class="ll-scroll" tabindex="0">{drawn}</div>'
    if len(s.labels) <= SMALL_MATRIX:
        return panel(title, drawn, wide=True)
    wrong = [(pair, n) for pair, n in pairs.most_common() if pair[0] != pair[1]][:8]
    rows = ((gold, [cell(_shown(answer)), cell(f"{n:,}")]) for (gold, answer), n in wrong)
    folded = f"<details><summary>{title}</summary>{drawn}</details>" if drawn else ""
    return panel("Commonest confusions", table(("was called", "times"), rows), folded, wide=True)


def _classes(s: Scores) -> str:
    scores = [f(s.by_label) for f in (formulas.precision, formulas.recall, formulas.f1)]
    sizes = (s.by_label.tp + s.by_label.fn) / s.runs
    why = ("undefined: never predicted", "undefined: never gold", "")

    def drawn(order: Any) -> str:
        def cells(i: int) -> list[str]:
            values = zip((score[i] for score in scores), why, strict=True)
            rates = (cell(number(v), "S0", v) if v == v else cell(reason) for v, reason in values)
            return [cell(f"{sizes[i]:,.0f}"), *rates]

        rows = ((s.labels[i], cells(i)) for i in order)
        return table(("items", "precision", "recall", "F1"), rows, side=13)

    order, rest = np.argsort(scores[2], kind="stable"), ""
    if len(order) > FIRST_CLASSES:
        summary = f"<summary>The other {len(order) - FIRST_CLASSES}</summary>"
        rest = f"<details>{summary}{drawn(order[FIRST_CLASSES:])}</details>"
    return panel(
        "By class over all runs, weakest first", drawn(order[:FIRST_CLASSES]), rest, wide=True
    )


def _mistakes(s: Scores) -> str:
    """Wrong in the most runs; among those, the rarest gold answers first."""
    right, sizes = s.correct.sum(axis=1), Counter(s.gold)
    worst = np.lexsort(([sizes[gold] for gold in s.gold], right))[:5]
    notes = []
    for i in worst[right[worst] < s.runs]:
        wrong = [a for a, ok in zip(s.answers[i], s.correct[i], strict=True) if not ok]
        answer = Counter(wrong).most_common(1)[0][0]
        lines = [f"wrong in {len(wrong)} of {count(s.runs, 'run')}", _cut(s.results.texts[i])]
        lines += [f"Gold: {_shown(s.gold[i])}", f"Model: {_shown(answer)}"]
        if s.results.replies:
            lines.append(f"Reply: {_cut(s.results.replies[i][s.answers[i].index(answer)])}")
        notes.append(note("\n".join(filter(None, lines)), "FN", f"Item {s.results.items[i]},"))
    return panel("Worst mistakes", *notes or [_remark("There are none.")], wide=True)


def _cut(text: str) -> str:
    return text if len(text) <= 500 else f"{text[:250]} […] {text[-250:]}"
