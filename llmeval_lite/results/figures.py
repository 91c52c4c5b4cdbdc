"""The figures of a report, as plain data. Scores are means over runs; counts are totals."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from ..metrics import formulas
from ..metrics.agreement import summarise_runs
from ..metrics.confusion import rating_kappa
from ..metrics.formulas import Array, Counts
from ..metrics.intervals import Interval, share_interval
from ..metrics.intervals.differences import share_gap
from ..metrics.intervals.means import mean_interval
from ..metrics.intervals.reported import class_intervals
from ..metrics.tally import LabelSets, OneLabel, tally
from . import examples
from .graded import Answers, Scored
from .ordering import ordered_accuracy
from .slices import by_slice

Figures = dict[str, Any]
Runs = list[OneLabel | LabelSets]
CLASS_SCORES: dict[str, Callable[[Counts], Any]] = {
    "precision": formulas.precision,
    "recall": formulas.recall,
    "f1": formulas.f1,
}


def report_figures(scored: Scored) -> Figures:
    """The figures of `Report.to_dict()`, for items that each have at least one answer."""
    interval = share_interval if scored.is_pass_or_fail else mean_interval
    intervals = {scored.metric: interval(scored.scores, scored.groups)}
    figures = (
        _of_labels(scored, intervals)
        if isinstance(scored, Answers)
        else _of_any_score(scored, intervals)
    )
    slices = by_slice(scored.results, interval, **{scored.metric: scored.scores})
    return sizes(scored) | figures | {"slices": slices}


def sizes(scored: Scored) -> Figures:
    results = scored.results
    return {
        "items": len(results.items),
        "runs": len(results.runs),
        "groups": len(results.groups.values) if results.groups else None,
        "columns": dict(results.columns),
    }


def _of_any_score(scored: Scored, intervals: dict[str, Interval]) -> Figures:
    results = scored.results
    goodness = results.direction * scored.item_scores
    worst = np.argsort(goodness, kind="stable")[: examples.MISTAKES_SHOWN]
    return with_intervals(intervals) | {
        "lower_is_better": results.lower_is_better,
        "score_per_run": np.nanmean(results.scores, axis=0).tolist(),
        "worst_items": [results.items[i] for i in worst if goodness[i] < goodness.max()],
    }


def _of_labels(answers: Answers, intervals: dict[str, Interval]) -> Figures:
    """Accuracy counts every answer. The other scores need items that have all their runs."""
    complete, unparsed = answers.complete, int(answers.unparsed.sum())
    figures: Figures = {"per_class": {}}
    if complete and not answers.free_text:
        runs, possible = tallies(complete), len({*complete.labels, *complete.classes})
        intervals |= class_intervals(runs, groups=complete.groups, possible_labels=possible)
        figures = _class_scores(complete, runs, possible)
    if complete and len(answers.results.runs) > 1:
        tars = {x: share_interval(same, complete.groups) for x, same in _agreed(complete).items()}
        intervals |= tars
        raw, parsed = (tar.estimate for tar in tars.values())
        figures |= asdict(summarise_runs(raw, parsed, complete.correct, unparsed))
    return {
        **with_intervals(intervals),
        **figures,
        **ordered_accuracy(answers),
        **_baseline(answers),
        "unparsed": unparsed,
        "unparsed_replies": examples.commonest(answers.outputs, answers.unparsed),
    }


def tallies(answers: Answers) -> Runs:
    """A tally for each run."""
    if not answers.results.label_sets:
        return [OneLabel(answers.classes, answers.gold_codes, run) for run in answers.codes.T]
    runs = ([answers.values[code] for code in run] for run in answers.codes.T.tolist())
    return [tally(answers.gold, run) for run in runs]


def per_class(answers: Answers, runs: Runs) -> dict[str, Figures]:
    """Each class's size and scores, from its counts in all runs together. None stands for 0/0."""
    place = {label: i for i, label in enumerate(answers.classes)}
    totals = np.zeros((len(Counts._fields), len(place)))
    for run in runs:
        totals[:, [place[label] for label in run.labels]] += run.by_label()
    counts = Counts(*totals)
    sizes = (counts.tp + counts.fn) / len(runs)
    scores = {name: formula(counts) for name, formula in CLASS_SCORES.items()}
    return {
        label: {"items": int(sizes[i])} | {name: _defined(s[i]) for name, s in scores.items()}
        for label, i in place.items()
    }


def _defined(score: float) -> float | None:
    return None if np.isnan(score) else float(score)


def _class_scores(answers: Answers, runs: Runs, possible: int) -> Figures:
    """The scores that have no interval. `possible` is the number of labels that could be given."""
    scores: Figures = {"per_class": per_class(answers, runs)}
    if answers.results.label_sets:
        gold_labels = sum(found["items"] for found in scores["per_class"].values())
        scores["baseline_hamming_loss"] = gold_labels / (len(answers.gold_codes) * possible)
    else:
        scores["kappa"] = _defined(float(np.mean([formulas.kappa(r.by_label()) for r in runs])))
        weighted = [rating_kappa(run) for run in runs if isinstance(run, OneLabel)]
        if None not in weighted:
            scores["weighted_kappa"] = _defined(float(np.mean(np.array(weighted))))
    return scores


def _baseline(answers: Answers) -> Figures:
    """The commonest gold answer and its share. A tool's checks may name no answer to give."""
    if answers.marked and (len(answers.labels) == 1 or "" in answers.labels):
        return {"baseline_accuracy": None, "baseline_answer": None, "beats_baseline": None}
    sizes = np.bincount(answers.gold_codes)
    # The baseline's score depends on the items too, so the two are compared item by item.
    lead = share_gap(answers.scores, answers.gold_codes == sizes.argmax(), answers.groups)
    return {
        "beats_baseline": bool(lead.interval.low > 0),
        "baseline_accuracy": float(sizes.max() / sizes.sum()),
        "baseline_answer": examples.plain(answers.values[sizes.argmax()]),
    }


def with_intervals(intervals: dict[str, Interval]) -> Figures:
    return {
        **{name: found.estimate for name, found in intervals.items()},
        "intervals": {name: [found.low, found.high] for name, found in intervals.items()},
        "interval_cautions": {name: i.caution for name, i in intervals.items() if i.caution},
    }


def _agreed(answers: Answers) -> dict[str, Array]:
    """For each TAR, whether each item's runs all agree."""
    raw = answers.results.coded_replies or answers.outputs
    blank = np.array([not text for text in raw.values])[raw.codes]
    # Answers that a tool marked right are the same answer, however they are worded.
    codes = np.where(answers.correct, -1, answers.codes)
    return {
        "tar_raw": unanimous(raw.codes, blank & answers.unparsed),
        "tar_answer": unanimous(codes, answers.unparsed),
    }


def unanimous(codes: Array, missing: Array) -> Array:
    """For each item, whether all its runs gave the same. What is missing agrees with nothing."""
    return np.asarray(((codes == codes[:, :1]) & ~missing).all(axis=1))
