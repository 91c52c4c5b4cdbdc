"""A learner's own results, in the forms that the core lessons draw: one class, or label sets."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..metrics.formulas import Array, Counts
from ..metrics.tally import LabelSets
from ..results.answers import read_answers
from ..results.cautions import order_notes, reading_notes
from ..results.cells import as_label
from ..results.data import Note, Results
from ..results.failures import request_notes
from ..results.figures import Figures, tallies
from ..results.graded import Answers
from ..results.page import LabelReport
from ..results.wording import some
from ..ui import touch
from ..ui.controls import Slider
from ..ui.marks import panel
from ..ui.outcomes import Outcomes, outcome_matrix
from . import COURSE_WORDS, USUAL_POSITIVES

SAY = COURSE_WORDS["my_results"]
LONGEST_NAME = 30  # in Latin letters


class Mine:
    """What was read, with the arguments that `report` takes. Its figures are the report's own."""

    def __init__(
        self, results: Results, choices: Any = None, parse: Any = None, positive: Any = None
    ) -> None:
        if not results.has_labels:
            raise ValueError(SAY("needs_gold"))
        self.results, self.choices, self.parse, self.positive = results, choices, parse, positive
        self.notes: list[Note] = list(results.notes)  # what the reader of the scores must know

    @cached_property
    def _all_answers(self) -> Answers:
        answers = read_answers(self.results, self.choices, self.parse)
        self.notes = [*request_notes(answers), *reading_notes(answers.subset(answers.answered))]
        return answers

    @cached_property
    def figures(self) -> Figures:
        figures: Figures = LabelReport(self._all_answers).to_dict()
        self.notes += order_notes(figures)
        return figures

    def answers(self, *, label_sets: bool) -> Answers:
        """The items with an answer in every run, if they have the kind of labels that is wanted."""
        if self.results.label_sets != label_sets:
            raise ValueError(SAY("needs_label_sets" if label_sets else "needs_one_label"))
        answers = self._all_answers.complete
        if answers is None or answers.free_text:
            raise ValueError(SAY("needs_classes"))
        return answers


class Classes:
    """Each class of the ground truth against all the others, with the runs added up.

    Classes are numbered from 1. An unparsed reply is a false negative for its item's class. It is
    a true negative for no class, because it is never right.
    """

    def __init__(self, mine: Mine) -> None:
        answers = mine.answers(label_sets=False)
        size, self.runs = len(answers.values), answers.codes.shape[1]
        gold = np.broadcast_to(answers.gold_codes[:, None], answers.codes.shape)
        self._actual = np.bincount(gold.ravel(), minlength=size)
        self._predicted = np.bincount(answers.codes.ravel(), minlength=size)
        self._hits = np.bincount(gold[answers.correct], minlength=size)
        self._unparsed = np.bincount(gold[answers.unparsed], minlength=size)
        self._codes = np.flatnonzero(self._actual)
        self.names = [str(answers.values[code]) for code in self._codes]
        if len(self.names) < 2:
            raise ValueError(SAY("needs_two_classes", name=some(self.names)))
        self.slider = Slider(1, len(self.names))
        self.start = self._first_shown(mine.positive) + 1

    def _first_shown(self, positive: Any) -> int:
        """The class that was asked for, or else "yes", or else the rarest. The view names it."""
        if positive is None:
            usual = [i for i, name in enumerate(self.names) if name.casefold() in USUAL_POSITIVES]
            is_yes_or_no = usual and len(self.names) == 2
            return usual[0] if is_yes_or_no else int(self._actual[self._codes].argmin())
        if as_label(positive) not in self.names:
            raise ValueError(SAY("not_a_class", positive=positive, classes=some(self.names)))
        return self.names.index(as_label(positive))

    def name(self, number: int) -> str:
        return touch.shortened(self.names[number - 1], LONGEST_NAME)

    def uncounted(self, number: int) -> int:
        """The unparsed replies to items of the other classes."""
        return int(self._unparsed.sum() - self._unparsed[self._codes[number - 1]])

    def outcomes(self, number: int) -> Outcomes:
        code = self._codes[number - 1]
        tp = int(self._hits[code])
        fn, fp = int(self._actual[code]) - tp, int(self._predicted[code]) - tp
        return Outcomes(tp, fn, fp, int(self._actual.sum()) - tp - fn - fp - self.uncounted(number))

    def matrix(self, number: int, lit: tuple[str, ...]) -> str:
        """The 2 x 2 matrix as a panel, whose title names the positive class."""
        title = SAY(
            "matrix_title_with_repeats" if self.runs > 1 else "matrix_title",
            name=self.name(number),
            runs=self.runs,
        )
        parts = [outcome_matrix(self.outcomes(number), SAY.each("classes"), lit)]
        if self._unparsed.any():
            uncounted = SAY("uncounted", count=self.uncounted(number))
            parts.append(f'<div class="ll-soft">{uncounted}</div>')
        return panel(title, *parts)


class Item(NamedTuple):
    """One item's label sets in the first run. An unparsed reply predicts no label."""

    name: str
    text: str
    true: frozenset[str]
    predicted: frozenset[str]
    unparsed: bool

    def kind(self, label: str) -> str:
        kinds = ("TP", "FN") if label in self.true else ("FP", "TN")
        return kinds[label not in self.predicted]


@dataclass
class Sets:
    """Results with a set of labels for each item."""

    answers: Answers

    @cached_property
    def runs(self) -> list[LabelSets]:
        return [run for run in tallies(self.answers) if isinstance(run, LabelSets)]

    @cached_property
    def labels(self) -> list[str]:
        """Every label that an item could have."""
        return sorted({*self.answers.labels, *self.answers.classes})

    def by_label(self) -> Counts:
        """For each of `labels`, with the runs added up."""
        place = {label: column for column, label in enumerate(self.labels)}
        totals: Array = np.zeros((len(Counts._fields), len(place)), dtype=int)
        for run in self.runs:
            totals[:, [place[label] for label in run.labels]] += run.by_label()
        return Counts(*totals)

    def item(self, row: int) -> Item:
        results, values = self.answers.results, self.answers.values
        true, predicted = values[self.answers.gold_codes[row]], values[self.answers.codes[row, 0]]
        return Item(
            results.items[row],
            results.coded_texts.at(row) if results.coded_texts else "",
            frozenset(true or ()),
            frozenset(predicted or ()),
            unparsed=predicted is None,
        )
