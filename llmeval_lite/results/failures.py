"""Requests that failed, and replies that were cut off. Only a tool's log records either.

A failed request says nothing about the model, so it is left out of every score.
"""

from collections.abc import Iterator

from ..metrics.formulas import Array
from .data import CUT_OFF, FAILED, Note, Results, ResultsError
from .graded import Answers, Scored
from .wording import ERRORS


def refuse_mostly_failed(results: Results) -> None:
    failed = results.has_status(FAILED)
    if failed.sum() > failed.size / 2:
        raise ResultsError(
            ERRORS(
                "mostly_failed",
                name=results.shown_name,
                failed=int(failed.sum()),
                requests=failed.size,
            )
        )


def answered_by_both(a: Scored, b: Scored) -> Array:
    """For each item, whether each side has at least one answer."""
    keep: Array = a.answered & b.answered
    if keep.sum() < keep.size / 2:
        raise ResultsError(ERRORS("few_shared_answers", shared=int(keep.sum()), items=keep.size))
    return keep


def request_counts(results: Results) -> dict[str, int]:
    return {
        "failed_requests": int(results.has_status(FAILED).sum()),
        "cut_off": int(results.has_status(CUT_OFF).sum()),
    }


def request_notes(scored: Scored) -> Iterator[Note]:
    """What happened to the requests, and how the scores treat it. `scored` has all the items."""
    counts, requests = request_counts(scored.results), scored.failed.size
    if failed := counts["failed_requests"]:
        blanks = {"count": failed, "requests": requests}
        if isinstance(scored, Answers):
            yield Note("failed", blanks | {"if_wrong": float(scored.correct.mean())})
        else:
            yield Note(
                "failed_scores" if scored.results.coded_scores else "failed_agreement", blanks
            )
    if cut_off := counts["cut_off"]:
        yield Note("cut_off", {"count": cut_off, "replies": requests - failed})
