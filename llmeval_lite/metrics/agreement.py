"""Metrics over repeated runs. Every input is items x runs."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np

from ..parsing import parse_answer
from .formulas import Array
from .inputs import as_column, as_grid, check_lengths, is_missing, is_yes_or_no
from .wording import WORDS


def total_agreement_rate(outputs: Any, k: int | None = None) -> float:
    """TAR: the share of items whose runs all gave the same output.

    A missing output (None, NaN or pd.NA) agrees with nothing, not even another missing one.

    With `k`, the mean over every way to pick k of the runs: an output that an item gave c times
    fills comb(c, k) of the comb(runs, k) picks.
    """
    grid = as_grid(outputs, "outputs")
    runs = len(grid[0])
    times_given = [times for row in grid for times in _times_given(row)]
    return _chance_all_alike(times_given, len(grid), runs, runs if k is None else k)


def pass_at_k(correct: Any, k: int) -> float:
    """The chance that at least one of k runs is right, averaged over items."""
    right, runs = _right_runs(correct)
    wrong = [runs - count for count in right]
    return 1 - _chance_all_alike(wrong, len(wrong), runs, k)


def pass_hat_k(correct: Any, k: int) -> float:
    """pass^k: the chance that all of k runs are right, averaged over items."""
    right, runs = _right_runs(correct)
    return _chance_all_alike(right, len(right), runs, k)


@dataclass(frozen=True)
class Stability:
    """Rates are fractions. `unparsed` counts replies."""

    tar_raw: float
    tar_answer: float
    accuracy_per_run: list[float]
    best_accuracy: float
    worst_accuracy: float
    median_accuracy: float
    max_min: float
    unparsed: int


def stability(replies: Any, gold: Any, choices: Any) -> Stability:
    """Parse raw replies (items x runs), then measure their agreement and their accuracy."""
    grid, gold = as_grid(replies, "replies"), as_column(gold, "gold")
    check_lengths(replies=grid, gold=gold)
    if any(map(is_missing, gold)):
        raise ValueError(WORDS("missing_gold"))
    grid = [[None if is_missing(reply) else reply for reply in row] for row in grid]
    truth = [parse_answer(str(label), choices) for label in gold]
    if None in truth:
        label = gold[truth.index(None)]
        raise ValueError(WORDS("gold_not_a_choice", label=label))
    answers = [[parse_answer(reply, choices) for reply in row] for row in grid]
    correct = [[answer == t for answer in row] for row, t in zip(answers, truth, strict=True)]
    agreement = total_agreement_rate(grid), total_agreement_rate(answers)
    return summarise_runs(*agreement, np.array(correct), sum(row.count(None) for row in answers))


def summarise_runs(tar_raw: float, tar_answer: float, correct: Array, unparsed: int) -> Stability:
    """The figures of `stability`, from replies that have been parsed and marked."""
    per_run = correct.mean(axis=0)
    return Stability(
        tar_raw=tar_raw,
        tar_answer=tar_answer,
        accuracy_per_run=per_run.tolist(),
        best_accuracy=float(correct.any(axis=1).mean()),
        worst_accuracy=float(correct.all(axis=1).mean()),
        median_accuracy=float(np.median(per_run)),
        max_min=float(per_run.max() - per_run.min()),
        unparsed=unparsed,
    )


def _times_given(row: list[Any]) -> list[int]:
    """How many times each of an item's different outputs was given."""
    given = (frozenset(x) if isinstance(x, Set) else x for x in row if not is_missing(x))
    try:
        return list(Counter(given).values())
    except TypeError:
        raise TypeError(WORDS("bad_output")) from None


def _chance_all_alike(alike: list[int], items: int, runs: int, k: int) -> float:
    """The chance that k runs of an item, picked at random, are all alike.

    `alike` has the size of every set of alike runs, over all the items.
    """
    if not isinstance(k, int | np.integer) or not 1 <= k <= runs:
        raise ValueError(WORDS("bad_k", k=k, runs=runs))
    return sum(comb(size, k) for size in alike) / (items * comb(runs, k))


def _right_runs(correct: Any) -> tuple[list[int], int]:
    """How many runs each item gets right, and how many runs there are."""
    grid = np.array(as_grid(correct, "correct"))
    if not is_yes_or_no(grid):
        raise ValueError(WORDS("not_true_or_false"))
    return grid.astype(int).sum(axis=1).tolist(), grid.shape[1]
