"""What a reader of the scores should be warned of. Each note's sentence is in words.toml."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .comparison import clear_leader
from .data import Note
from .figures import Figures, unanimous
from .graded import Answers, Scored
from .slices import MAX_SLICES
from .spelling import alike
from .wording import WORDS, some

FEW_ITEMS, FEW_OF_A_CLASS = 100, 10
MOST_UNPARSED = 0.1  # above this share, the unparsed replies come before any score
MOST_STABLE_BUT_WRONG = 0.1
FAILING_F1, FAILING_GAP = 0.7, 0.25  # a class fails if it is below both this F1 and micro F1's
NAMED_BLANKS = {"metric": "names", "caution": "intervals"}  # a blank -> its table of words


def note(id: str, **blanks: Any) -> Note:
    return Note(id, blanks)


def sentence(note: Note) -> str:
    """A note in words. A list in a blank is quoted; a metric or a caution is given its name."""
    blanks: dict[str, Any] = {}
    for name, value in note.blanks.items():
        if name in NAMED_BLANKS:
            value = WORDS[NAMED_BLANKS[name]](value)
        blanks[name] = some(value) if isinstance(value, list) else value
    text = WORDS["notes"](note.id, **blanks)
    return WORDS["comparison"]["about"](note.side, sentence=text) if note.side else text


def report_notes(scored: Scored, figures: Figures, main: str) -> Iterator[Note]:
    """`main` names the score that the page leads with."""
    yield from _incomplete(scored)
    yield from order_notes(figures)
    yield from reading_notes(scored)
    yield from _classes(figures)
    yield from _weak_slices(figures, main)
    yield from _sample(figures)
    # The caution on TAR would only repeat that on the main score.
    cautions = figures["interval_cautions"].items()
    yield from _untrusted({x: why for x, why in cautions if x == main or not x.startswith("tar_")})
    if figures.get("tar_raw") == 1:
        yield note("identical_runs")
    if isinstance(scored, Answers):
        yield from _repeats(scored, figures)


def reading_notes(scored: Scored) -> list[Note]:
    """What may be a fault in the file or in its reading, and not in the model."""
    notes, slices = list(scored.results.notes), scored.results.slices
    if slices and len(slices.values) > MAX_SLICES:
        notes.append(note("many_slices", count=len(slices.values), limit=MAX_SLICES))
    return [*_unparsed(scored), *notes, *_labels(scored)] if isinstance(scored, Answers) else notes


def comparison_notes(a: Scored, b: Scored, figures: Figures) -> Iterator[Note]:
    yield from _incomplete(a, b)
    if isinstance(a, Answers) and isinstance(b, Answers):
        if a.marked != b.marked:
            yield note("marked_differently")
        if np.array_equal(a.codes, b.codes) and a.values == b.values:
            yield note("same_answers")
    elif a.results.name != b.results.name:
        names = [side.results.columns["score"] for side in (a, b)]
        if names[0] != names[1]:
            yield note("other_scores", names=names)
    if figures["items"] < FEW_ITEMS and figures["verdict"] == "unclear":
        yield note("few_items_for_a_gap", count=figures["items"])
    yield from _disagreeing_slices(figures, a.metric)
    yield from _untrusted({name: gap["caution"] for name, gap in figures["differences"].items()})


def _incomplete(*sides: Scored) -> Iterator[Note]:
    """Items with a failed request in some runs. The scores over classes leave them out."""
    incomplete = np.any([side.failed.any(axis=1) for side in sides], axis=0)
    if incomplete.any() and isinstance(sides[0], Answers):
        yield note("incomplete_items", count=int(incomplete.sum()))


def order_notes(figures: Figures) -> Iterator[Note]:
    """For the figures of a report, or of one side of a comparison."""
    if "ordered_accuracy" in figures:
        yield note("order_matters", sets=figures["accuracy"], lists=figures["ordered_accuracy"])


def _unparsed(answers: Answers) -> Iterator[Note]:
    unparsed, replies = int(answers.unparsed.sum()), int((~answers.failed).sum())
    if unparsed / replies > MOST_UNPARSED:
        yield note("mostly_unparsed", count=unparsed, replies=replies, share=unparsed / replies)
    elif unparsed:
        yield note("unparsed", count=unparsed, replies=replies)


def _labels(answers: Answers) -> Iterator[Note]:
    if answers.disputed:
        reply = answers.results.columns.get("reply") or answers.results.columns["prediction"]
        yield note("disputed_marks", count=answers.disputed, column=reply)
    if answers.free_text:
        return
    twins = [label for same in alike(answers.classes).values() if len(same) > 1 for label in same]
    if twins:
        yield note("twin_labels", labels=twins)
    if unknown := sorted(set(answers.unknown_labels) - set(twins)):
        yield note("unknown_in_sets" if answers.results.label_sets else "unknown", labels=unknown)


def _classes(figures: Figures) -> Iterator[Note]:
    classes = {x: found for x, found in figures.get("per_class", {}).items() if found["items"]}
    if not classes:
        return
    threshold = min(FAILING_F1, figures["micro_f1"] - FAILING_GAP)
    failing = sorted((c["f1"], label) for label, c in classes.items() if c["f1"] < threshold)
    if failing:
        labels = [label for _, label in failing]
        yield note("failing_class", labels=labels, micro=figures["micro_f1"], f1=failing[0][0])
    if rare := [label for label, found in classes.items() if found["items"] < FEW_OF_A_CLASS]:
        yield note("rare_classes", labels=rare, limit=FEW_OF_A_CLASS)


def _weak_slices(figures: Figures, main: str) -> Iterator[Note]:
    low, high = figures["intervals"][main]
    if weak := [
        name
        for name, found in figures["slices"].items()
        if not found["caution"]
        and (found["low"] > high if figures.get("lower_is_better") else found["high"] < low)
    ]:
        yield note("weak_slices", slices=weak)


def _sample(figures: Figures) -> Iterator[Note]:
    if figures["items"] < FEW_ITEMS:
        yield note("few_items", count=figures["items"])
    if figures.get("beats_baseline") is False:
        yield note("near_baseline")


def _untrusted(cautions: dict[str, str | None]) -> Iterator[Note]:
    for metric, caution in cautions.items():
        if caution:
            yield note("untrusted", metric=metric, caution=caution)


def _repeats(answers: Answers, figures: Figures) -> Iterator[Note]:
    if figures["runs"] == 1:
        yield note("one_run")
        return
    always_wrong = int(
        np.sum(unanimous(answers.codes, answers.unparsed) & answers.wrong.all(axis=1))
    )
    if always_wrong >= MOST_STABLE_BUT_WRONG * figures["items"]:
        yield note("stable_but_wrong", count=always_wrong)


def _disagreeing_slices(figures: Figures, metric: str) -> Iterator[Note]:
    """Slices that go against the total: clearly, or only in their estimate."""
    total = figures["differences"][metric]["estimate"]
    against = {
        name: gap
        for name, gap in figures["slices"].items()
        if gap["estimate"] and gap["estimate"] * total <= 0
    }
    clear = [name for name, gap in against.items() if clear_leader(gap)]
    if clear:
        yield note("slices_disagree", slices=clear)
    elif against and figures["verdict"] != "unclear":
        yield note("slices_lean", slices=list(against))


def with_sides(of_a: list[Note], of_b: list[Note]) -> list[Note]:
    """Each note with the side that it is about. What both sides have is said once."""
    notes = [note._replace(side="both" if note in of_b else "a") for note in of_a]
    return notes + [note._replace(side="b") for note in of_b if note not in of_a]
