"""From the texts in a results file to gold labels and answers, as numbers that compare quickly."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from ..metrics.formulas import Array
from .cells import as_label, label_set
from .data import Coded, Results, ResultsError
from .mismatch import refuse_other_labels
from .outputs import Answer, OutputReader, Parse
from .spelling import Spelling, is_name, tidy
from .wording import ERRORS

MAX_LABELS = 2_000
FEW_LABELS = 20  # so few short labels are classes, even if each has only one item


@dataclass(eq=False, repr=False)
class Answers:
    """Each code is a place in `values`: every different gold or answer, and last of all None."""

    results: Results
    labels: list[str]  # what an answer could be: the choices, or else the gold labels
    values: list[Answer]
    gold_codes: Array  # items
    codes: Array  # items x runs
    outputs: Coded  # items x runs: the texts that the answers were read from
    marked: bool  # whether right and wrong are a tool's own marks

    @cached_property
    def gold(self) -> list[Any]:
        """A label, or a set of them, for each item."""
        return [self.values[code] for code in self.gold_codes]

    @cached_property
    def answers(self) -> list[list[Any]]:
        """Items x runs, with None for an unparsed reply."""
        return [[self.values[code] for code in row] for row in self.codes.tolist()]

    @cached_property
    def correct(self) -> Array:
        """Items x runs."""
        return np.asarray(self.codes == self.gold_codes[:, None])

    @cached_property
    def item_accuracy(self) -> Array:
        """The share of each item's runs that are right."""
        return np.asarray(self.correct.mean(axis=1))

    @cached_property
    def unparsed(self) -> Array:
        """Items x runs."""
        return np.asarray(self.codes == len(self.values) - 1)

    @cached_property
    def classes(self) -> list[str]:
        """Every label that is in some gold or some answer, in order."""
        return sorted(_labels_in(self.values))

    @cached_property
    def given(self) -> set[str]:
        """Every label that is in some answer."""
        used = np.flatnonzero(np.bincount(self.codes.ravel()))
        return _labels_in(self.values[code] for code in used)

    @cached_property
    def strays(self) -> list[str]:
        """Labels that the model gave and that no answer could be."""
        return sorted(set(self.classes) - set(self.labels))

    @cached_property
    def unread(self) -> Array:
        """Items x runs: unparsed, or a whole sentence that was counted as a label of its own."""
        sentences = set() if self.marked else {x for x in self.strays if not is_name(x)}
        is_unread = np.array([value is None or value in sentences for value in self.values])
        return np.asarray(is_unread[self.codes])

    @property
    def pass_or_fail(self) -> bool:
        """Whether a tool marked the items against one target, or by checks that name none."""
        return self.marked and len(self.labels) == 1

    @property
    def free_text(self) -> bool:
        """Whether a tool marked answers that cannot be treated as classes."""
        seldom_repeated = len(self.labels) > len(self.gold_codes) / 2
        like_classes = len(self.labels) <= FEW_LABELS and all(map(is_name, self.classes))
        various = seldom_repeated and not like_classes
        return self.marked and (self.pass_or_fail or various or len(self.classes) > MAX_LABELS)


def read_answers(results: Results, choices: Any = None, parse: Parse | None = None) -> Answers:
    """Read each different output once. `choices` and `parse` are those of `report`."""
    require_results(results)
    if parse is not None and not callable(parse):
        raise TypeError(ERRORS("parse_not_a_function"))
    predictions, replies = results.coded_predictions, results.coded_replies
    outputs = (replies or predictions) if parse else (predictions or replies)
    assert outputs is not None
    given = _choices(results.options if choices is None else choices)

    if results.marked and parse is None:
        gold: list[Any] = results.coded_gold.values
        said: list[Answer] = [text or None for text in outputs.values]
        return _numbered(results, sorted({*gold, *(given or ())}), gold, said, outputs, marked=True)

    gold = _gold(results, given)
    known = given or sorted(_labels_in(gold))
    _refuse_many(len(_labels_in(gold)))
    labelled = outputs is predictions or parse is not None
    reader = OutputReader(known, keep_strays=labelled and (results.label_sets or not given))
    read: Callable[[str], Answer] = reader.labels if results.label_sets else reader.label
    if parse:
        read = partial(reader.by_own_rule, parse=parse, label_sets=results.label_sets)
    blank = frozenset[str]() if _blank_is_a_set(results, outputs) else None
    said = [read(text) if text.strip() else blank for text in outputs.values]
    answers = _numbered(results, list(known), gold, said, outputs)
    refuse_other_labels(answers)
    _refuse_many(len(answers.classes))
    return answers


def require_results(*given: Any) -> None:
    if not all(isinstance(results, Results) for results in given):
        raise TypeError(ERRORS("not_results"))


def _choices(choices: Any) -> list[str] | dict[str, Any] | None:
    """The choices, spelt as cells are. A mapping keeps each option's text."""
    if choices is None:
        return None
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise TypeError(ERRORS("choices_not_a_list"))
    if isinstance(choices, Mapping):
        return {tidy(as_label(choice)): text for choice, text in choices.items()}
    return list(dict.fromkeys(tidy(as_label(choice)) for choice in choices))


def _gold(results: Results, choices: Iterable[str] | None) -> list[Any]:
    """Each different gold cell as a label or a set, spelt as the choices are."""
    cells = results.coded_gold.values
    sets = [label_set(cell) if results.label_sets else {cell} for cell in cells]
    spell = tidy if choices is None else partial(_chosen, spelling=Spelling(choices))
    spelt = {label: spell(label) for label in sorted(set().union(*sets))}
    if not spelt:
        raise ResultsError(ERRORS("all_gold_empty"))
    if results.label_sets:
        return [frozenset(spelt[label] for label in labels) for labels in sets]
    return [spelt[cell] for cell in cells]


def _chosen(label: str, spelling: Spelling) -> str:
    choice = spelling.label(label)
    if choice is None:
        raise ResultsError(ERRORS("gold_not_a_choice", label=label))
    return choice


def _blank_is_a_set(results: Results, outputs: Coded) -> bool:
    """It is the empty set if gold writes it so, and among predictions that are not 0/1 vectors."""
    in_gold = any(not text.strip() for text in results.coded_gold.values)
    listing = outputs is results.coded_predictions and results.options is None
    return results.label_sets and (in_gold or listing)


def _labels_in(values: Iterable[Answer]) -> set[str]:
    sets = ({value} if isinstance(value, str) else value for value in values if value is not None)
    return set().union(*sets)


def _numbered(
    results: Results,
    labels: list[str],
    gold: list[Any],
    said: list[Answer],
    outputs: Coded,
    marked: bool = False,
) -> Answers:
    """`gold` and `said` have an entry for each different gold cell and each different output."""
    different = [value for value in dict.fromkeys([*gold, *said]) if value is not None]
    values: list[Answer] = [*(different if results.label_sets else sorted(different)), None]
    place = {value: code for code, value in enumerate(values)}
    gold_codes = np.array([place[value] for value in gold], np.int32)[results.coded_gold.codes]
    codes = np.array([place[value] for value in said], np.int32)[outputs.codes]
    return Answers(results, labels, values, gold_codes, codes, outputs, marked)


def _refuse_many(labels: int) -> None:
    if labels > MAX_LABELS:
        raise ResultsError(ERRORS("too_many_labels", labels=labels, limit=MAX_LABELS))
