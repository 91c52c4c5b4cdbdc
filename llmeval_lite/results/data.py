"""What a results file held, once it has been read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .wording import WORDS

FAILED, CUT_OFF = "failed", "cut_off"  # what a log may say of a request, in `Results.statuses`


class ResultsError(ValueError):
    """The file cannot be read with certainty. The message says why, and how to go on."""


@dataclass(frozen=True, eq=False)
class Coded:
    """Many texts, each kept once: a cell's text is `values[code]`.

    A million rows hold few different labels, so work is done on `values` and spread by `codes`.
    """

    values: list[str]
    codes: NDArray[np.int32]

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        """Number the texts in the order in which they first come."""
        numbers: dict[str, int] = {}
        codes = np.fromiter((numbers.setdefault(text, len(numbers)) for text in texts), np.int32)
        return cls(list(numbers), codes)

    def map(self, change: Callable[[str], str]) -> "Coded":
        """Change every text. Texts that come out alike share a code."""
        changed = list(map(change, self.values))
        if changed == self.values:
            return self
        merged = Coded.of(changed)
        return Coded(merged.values, merged.codes[self.codes])

    def take(self, places: NDArray[Any] | tuple[NDArray[Any], ...]) -> "Coded":
        """The cells at these places, in their shape, without the values that none of them has."""
        codes = self.codes[places]
        used = np.zeros(len(self.values), dtype=bool)
        used[codes] = True
        if used.all():
            return Coded(self.values, codes)
        renumbered = np.cumsum(used, dtype=np.int32) - 1
        return Coded([self.values[code] for code in np.flatnonzero(used)], renumbered[codes])

    def equals(self, text: str) -> NDArray[np.bool_]:
        """Which cells hold this text."""
        return np.array([value == text for value in self.values], dtype=bool)[self.codes]

    def at(self, *place: int) -> str:
        """The text of one cell."""
        return self.values[int(self.codes[place])]

    def tolist(self) -> list[Any]:
        """The texts as lists, in the shape of `codes`."""
        texts: list[Any] = np.array(self.values, dtype=object)[self.codes].tolist()
        return texts


class Note(NamedTuple):
    """Something that the report should say: a sentence's id, and what goes in its blanks."""

    id: str
    blanks: dict[str, Any]
    side: str | None = None  # in a comparison, it may be about "a", "b" or "both"


@dataclass(repr=False, eq=False)
class Results:
    """Items x runs, as text. An empty prediction or reply is one that the model did not give."""

    name: str  # the same in every language, for figures and files' names
    shown_name: str
    columns: dict[str, str]  # role -> the column taken for it
    items: list[str]
    runs: list[str]
    coded_gold: Coded  # items
    coded_predictions: Coded | None  # items x runs
    coded_replies: Coded | None  # items x runs
    coded_texts: Coded | None = None  # items
    groups: Coded | None = None  # items
    slices: Coded | None = None  # items
    label_sets: bool = False
    has_ids: bool = True  # if not, the items are numbered by position
    notes: list[Note] = field(default_factory=list)
    options: dict[str, str] | list[str] | None = None  # the choices, if a tool's log gives them
    marks: Coded | None = None  # items x runs: "1" where a tool marked the answer right, else "0"
    statuses: Coded | None = None  # items x runs: FAILED, CUT_OFF or empty
    coded_scores: Coded | None = None  # items x runs, if `score=` was given
    lower_is_better: bool = False
    has_gold: bool = True  # if not, every gold is empty

    @property
    def has_labels(self) -> bool:
        """Whether the outputs are to be marked against gold labels."""
        return self.has_gold and self.coded_scores is None

    @property
    def direction(self) -> int:
        """A score times this is higher when it is better."""
        return -1 if self.lower_is_better else 1

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        """Items x runs, with NaN for a failed request. It is empty without `score=`."""
        coded = self.coded_scores
        return np.array(coded.values, dtype=float)[coded.codes] if coded else np.empty((0, 0))

    @property
    def marked(self) -> bool:
        return self.marks is not None

    def has_status(self, status: str) -> NDArray[np.bool_]:
        """Items x runs."""
        if self.statuses is None:
            return np.zeros((len(self.items), len(self.runs)), dtype=bool)
        return self.statuses.equals(status)

    def take(self, items: NDArray[Any], runs: NDArray[Any]) -> Self:
        """The items and the runs at these places."""
        columns: dict[str, Any] = {
            name: column.take(items if column.codes.ndim == 1 else np.ix_(items, runs))
            for name, column in vars(self).items()
            if isinstance(column, Coded)
        }
        columns["items"] = [self.items[place] for place in items]
        return replace(self, runs=[self.runs[place] for place in runs], **columns)

    @cached_property
    def gold(self) -> list[str]:
        return self.coded_gold.tolist()

    @cached_property
    def predictions(self) -> list[list[str]] | None:
        return self.coded_predictions.tolist() if self.coded_predictions else None

    @cached_property
    def replies(self) -> list[list[str]] | None:
        return self.coded_replies.tolist() if self.coded_replies else None

    @cached_property
    def texts(self) -> list[str]:
        return self.coded_texts.tolist() if self.coded_texts else [""] * len(self.items)

    def __repr__(self) -> str:
        columns = ", ".join(f"{role}={name!r}" for role, name in self.columns.items())
        return WORDS("results", items=len(self.items), runs=len(self.runs), columns=columns)
