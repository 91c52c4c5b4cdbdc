"""Results with a number for each answer. For labels, that is 1 if it is right and 0 if not."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from ..metrics.formulas import Array
from .data import FAILED, Coded, Results
from .outputs import Answer


@dataclass(eq=False, repr=False)
class Scored:
    """What every score has: its interval, its slices and a comparison are worked out from this."""

    metric: ClassVar[str] = "score"  # the name of the mean, in the figures
    results: Results

    @property
    def numbers(self) -> Array:
        """Items x runs. That of a failed request means nothing."""
        return self.results.scores

    @cached_property
    def failed(self) -> Array:
        """Items x runs: the request ended in an error, so the model gave no answer."""
        return self.results.has_status(FAILED)

    @cached_property
    def answered(self) -> Array:
        """For each item, whether any of its runs has an answer."""
        return np.asarray(~self.failed.all(axis=1))

    @cached_property
    def item_scores(self) -> Array:
        """Each item's mean over the runs that have an answer."""
        return np.asarray(np.mean(self.numbers, axis=1, where=~self.failed))

    @cached_property
    def scores(self) -> Array:
        """Items x runs. A failed request has its item's mean, so it moves no mean."""
        return np.where(self.failed, self.item_scores[:, None], self.numbers)

    @property
    def is_pass_or_fail(self) -> bool:
        """If so, the mean is a share, and gets the methods for one."""
        return bool(np.all((self.numbers == 0) | (self.numbers == 1) | self.failed))

    @property
    def groups(self) -> Array | None:
        return self.results.groups.codes if self.results.groups else None

    @cached_property
    def complete(self) -> Self | None:
        """The items that have an answer in every run, or None if no item has."""
        answered = self.subset(self.answered)
        whole = np.asarray(~answered.failed.any(axis=1))
        return answered.subset(whole) if whole.any() else None

    def subset(self, keep: Array) -> Self:
        """The items where `keep` is true, without any run in which all their requests failed."""
        if keep.all() and not self.failed.all(axis=0).any():
            return self
        return self._take(np.flatnonzero(keep), np.flatnonzero(~self.failed[keep].all(axis=0)))

    def _take(self, items: Array, runs: Array) -> Self:
        return replace(self, results=self.results.take(items, runs))


@dataclass(eq=False, repr=False)
class Answers(Scored):
    """The model's answers beside the gold ones, held as integer codes that compare quickly.

    Each code is a place in `values`: every different gold or answer, and last of all None.
    """

    metric = "accuracy"
    labels: list[str]  # what an answer could be: the choices, or else the gold labels
    values: list[Answer]
    gold_codes: Array  # items
    codes: Array  # items x runs
    outputs: Coded  # items x runs: the texts that the answers were read from
    marked: bool = False  # whether right and wrong are a tool's own marks
    free_text: bool = False  # whether the answers are no classes, so that only accuracy is known
    disputed: int = 0  # answers that our own reading would mark differently from the tool

    @cached_property
    def gold(self) -> list[Any]:
        """A label, or a set of them, for each item."""
        return [self.values[code] for code in self.gold_codes]

    @property
    def numbers(self) -> Array:
        return self.correct

    @cached_property
    def correct(self) -> Array:
        """Items x runs. A failed request is neither `correct` nor `wrong`."""
        marks = self.results.marks if self.marked else None
        right = marks.equals("1") if marks else self.codes == self.gold_codes[:, None]
        return np.asarray(right & ~self.failed)

    @cached_property
    def wrong(self) -> Array:
        """Items x runs."""
        return np.asarray(~self.correct & ~self.failed)

    @cached_property
    def unparsed(self) -> Array:
        """Items x runs."""
        return np.asarray((self.codes == len(self.values) - 1) & self.wrong)

    @cached_property
    def classes(self) -> list[str]:
        """Every label that is in some gold or some answer, in order."""
        return sorted(labels_in(self.values))

    @cached_property
    def predicted_labels(self) -> set[str]:
        used = np.flatnonzero(np.bincount(self.codes.ravel()))
        return labels_in(self.values[code] for code in used)

    @cached_property
    def unknown_labels(self) -> list[str]:
        """Labels that the model gave and that are not among the possible ones."""
        return sorted(set(self.classes) - set(self.labels))

    def _take(self, items: Array, runs: Array) -> Self:
        gold_codes, codes = self.gold_codes[items], self.codes[items][:, runs]
        used = np.unique(np.concatenate([gold_codes, codes.ravel(), [len(self.values) - 1]]))
        return replace(
            super()._take(items, runs),
            values=[self.values[code] for code in used],
            gold_codes=np.searchsorted(used, gold_codes),
            codes=np.searchsorted(used, codes),
            outputs=self.outputs.take(np.ix_(items, runs)),
        )


def labels_in(values: Iterable[Answer]) -> set[str]:
    sets = ({value} if isinstance(value, str) else value for value in values if value is not None)
    return set().union(*sets)
