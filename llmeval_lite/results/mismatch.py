"""A model whose labels go by other names than gold's would score near 0, however good it is."""

import re
import unicodedata

import numpy as np

from ..metrics.inputs import fold
from .data import ResultsError
from .graded import Answers
from .spelling import alike, is_name
from .wording import ERRORS, some

SCORE = re.compile(r"0[.,]\d+")
NUMBER = re.compile(r"-?[\d.,]+")
ITEMS_A_CLASS = 5  # with fewer, gold may be open answers, and a wrong answer is seldom among them
RECURS = 3  # times that a label must be given to be more than a slip
MOST_UNKNOWN = 0.25  # the share of the answers that may have such a label


def refuse_other_labels(answers: Answers) -> None:
    _refuse_scores(answers)
    _refuse_other_numbering(answers)
    if others := _nothing_shared(answers) or _often_unknown(answers):
        said = some(sorted(others))
        raise ResultsError(ERRORS("other_labels", gold=some(answers.labels), said=said))


def refuse_mostly_unread(answers: Answers) -> None:
    """If most replies name none of gold's classes, the score would measure the parser.

    Where gold holds numbers or open answers, such a reply is usually just a wrong answer.
    """
    if not _has_classes(answers) or all(map(NUMBER.fullmatch, answers.labels)):
        return
    unparsed = answers.outputs.take(answers.unparsed)
    unread = unparsed.take(~unparsed.map(str.strip).equals(""))
    if len(unread.codes) > max(RECURS, (~answers.failed).sum() / 2):
        said = some(unread.values)
        raise ResultsError(ERRORS("mostly_unread", gold=some(answers.labels), said=said))


def refuse_two_spellings(answers: Answers) -> None:
    """Two gold classes that look alike may be one, unless the model gives both of them."""
    if not _has_classes(answers):
        return
    for same in alike(answers.labels, key=_appearance).values():
        if len(same) > 1 and not answers.predicted_labels.issuperset(same):
            usual = max(same, key=answers.gold.count)
            names = {label: usual for label in same if label != usual}
            raise ResultsError(ERRORS("two_spellings", labels=some(same), names=repr(names)))


def _appearance(label: str) -> str:
    """The label without its letter case, the width of its characters or a final full stop."""
    return fold(unicodedata.normalize("NFKC", label)).removesuffix(".")


def _has_classes(answers: Answers) -> bool:
    return len(answers.gold_codes) >= ITEMS_A_CLASS * len(answers.labels)


def _often_unknown(answers: Answers) -> set[str]:
    """The labels that gold never uses, if the model gives them so often that they may be synonyms.

    A single one, such as "unsure", is a wrong answer, unless it seems to replace one gold label.
    """
    if not answers.unknown_labels or answers.results.label_sets or not _has_classes(answers):
        return set()
    times = dict(zip(answers.values, np.bincount(answers.codes.ravel()), strict=False))
    unknown = {label for label in answers.unknown_labels if times[label] >= RECURS}
    if all(map(NUMBER.fullmatch, answers.labels)):  # another number is just a wrong number
        unknown = {label for label in unknown if not NUMBER.fullmatch(label)}
    often = sum(times[label] for label in unknown) > MOST_UNKNOWN * answers.codes.size
    never_given = list(set(answers.labels) - answers.predicted_labels)
    common = MOST_UNKNOWN * len(answers.gold_codes)
    replaces_one = len(never_given) == 1 and answers.gold.count(never_given[0]) > common
    return unknown if often and (len(unknown) > 1 or replaces_one) else set()


def _refuse_scores(answers: Answers) -> None:
    scores = [label for label in answers.unknown_labels if SCORE.fullmatch(label)]
    if scores and set(map(fold, answers.labels)) <= {"0", "1", "true", "false"}:
        raise ResultsError(ERRORS("looks_like_a_score", prediction=scores[0]))


def _refuse_other_numbering(answers: Answers) -> None:
    """Options are numbered from 0 in some data sets, and from 1 in most prompts."""
    count = len(answers.labels)
    numberings = [set(map(str, range(start, start + count))) for start in (0, 1)]
    sides = [set(answers.labels), answers.predicted_labels]
    enough = count > 1 and answers.codes.size >= ITEMS_A_CLASS * count
    if enough and answers.unknown_labels and sides in (numberings, numberings[::-1]):
        raise ResultsError(
            ERRORS("other_numbering", gold_from=min(sides[0]), answers_from=min(sides[1]))
        )


def _nothing_shared(answers: Answers) -> set[str]:
    """The model's labels, if gold has none of them. Replies that are sentences are just unparsed."""
    if given := answers.predicted_labels:
        return given if given.isdisjoint(answers.labels) else set()
    unread = answers.outputs.take(answers.unparsed).values
    names = set(filter(is_name, unread))
    return set(filter(str.strip, names)) if len(names) > max(1, len(unread) / 2) else set()
