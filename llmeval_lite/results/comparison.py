"""The figures of a comparison, as plain data. Every gap is A minus B, on the same items."""

from collections.abc import Callable
from dataclasses import asdict

import numpy as np

from ..metrics.formulas import Array
from ..metrics.intervals.differences import share_gap
from ..metrics.intervals.means import Gap, item_gaps, mean_gap
from ..metrics.intervals.reported import class_intervals
from .figures import Figures, per_class, sizes, tallies
from .graded import Answers, Scored
from .ordering import ordered_accuracy
from .slices import by_slice


def comparison_figures(a: Scored, b: Scored) -> Figures:
    """The figures of `Comparison.to_dict()`. Both sides have the same items, in the same order."""
    results = a.results
    test: Callable[..., Gap] = share_gap if a.is_pass_or_fail and b.is_pass_or_fail else mean_gap
    interval, p_value = test(a.scores, b.scores, a.groups)
    figures: Figures = {key: sizes(a)[key] for key in ("items", "groups")}
    for side, scored, other in (("a", a, b), ("b", b, a)):
        won = [results.items[i] for i in wins(scored, other)]
        figures |= {side: _side(scored), f"only_{side}": len(won), f"only_{side}_items": won}
    gap = asdict(interval) | {side: figures[side][a.metric] for side in "ab"}
    figures |= {
        "p_value": float(p_value),
        "differences": {a.metric: gap},
        "verdict": _verdict(gap, results.lower_is_better),
        "slices": by_slice(results, lambda *data: test(*data).interval, a=a.scores, b=b.scores),
    }
    if isinstance(a, Answers) and isinstance(b, Answers):
        gaps, figures["per_class"] = _class_gaps(a, b)
        figures["differences"] |= gaps
    else:
        figures["lower_is_better"] = results.lower_is_better
    return figures


def clear_leader(gap: Figures) -> str | None:
    """Which side a trusted interval puts higher: "a", "b", or None if it reaches zero."""
    if gap["caution"] or gap["low"] <= 0 <= gap["high"]:
        return None
    return "a" if gap["estimate"] > 0 else "b"


def _verdict(gap: Figures, lower_is_better: bool) -> str:
    """The size of a gap is in doubt, but not its sign, if every item has that same gap, or if a
    long tail points away from zero."""
    tail = (gap["low"] + gap["high"]) / 2 - gap["estimate"]
    if gap["caution"] == "near_limit" or (
        gap["caution"] == "long_tail" and tail * gap["estimate"] > 0
    ):
        gap = gap | {"caution": None}
    higher = clear_leader(gap)
    if higher is None:
        return "unclear"
    return {"a": "b", "b": "a"}[higher] if lower_is_better else higher


def wins(better: Scored, worse: Scored) -> Array:
    """The places of the items on which one side does better, the widest lead first."""
    lead = better.results.direction * item_gaps(better.item_scores, worse.item_scores)
    places = np.flatnonzero(lead > 0)
    return places[np.argsort(-lead[places], kind="stable")]


def _side(scored: Scored) -> Figures:
    side = {
        "name": scored.results.name,
        "columns": dict(scored.results.columns),
        "runs": len(scored.results.runs),
        scored.metric: float(scored.item_scores.mean()),
    }
    if isinstance(scored, Answers):
        side |= {"unparsed": int(scored.unparsed.sum()), **ordered_accuracy(scored)}
    return side


def _class_gaps(a: Answers, b: Answers) -> tuple[Figures, Figures]:
    """The gaps in the scores over classes, and in each class, on items that have all their runs."""
    whole = np.asarray(~(a.failed.any(axis=1) | b.failed.any(axis=1)))
    if a.free_text or b.free_text or not whole.any():
        return {}, {}
    a, b = a.subset(whole), b.subset(whole)
    runs_a, runs_b = tallies(a), tallies(b)
    possible = len({*a.labels, *a.classes, *b.labels, *b.classes})
    of_a, of_b = (class_intervals(runs, possible_labels=possible) for runs in (runs_a, runs_b))
    gaps = class_intervals(runs_a, runs_b, groups=a.groups, possible_labels=possible)
    return {
        name: asdict(gap) | {"a": of_a[name].estimate, "b": of_b[name].estimate}
        for name, gap in gaps.items()
    }, _class_changes(per_class(a, runs_a), per_class(b, runs_b))


def _class_changes(a: dict[str, Figures], b: dict[str, Figures]) -> dict[str, Figures]:
    """The F1 of each gold class on both sides, the largest change first."""
    rows = {
        label: {
            "items": in_a["items"],
            "f1_a": in_a["f1"],
            "f1_b": b[label]["f1"],
            "difference": in_a["f1"] - b[label]["f1"],
        }
        for label, in_a in a.items()
        if in_a["items"]
    }
    return dict(sorted(rows.items(), key=lambda row: -abs(row[1]["difference"])))
