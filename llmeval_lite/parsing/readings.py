"""What one place in a reply says, and how to decide between places that differ."""

from bisect import bisect
from enum import IntEnum
from typing import Any, NamedTuple

from . import english, korean
from .patterns import pattern

CONCLUDES = pattern(
    rf"\b(?:(?:{english.CONCLUDES}|{english.FINAL})\b|{korean.CONCLUDES}|{korean.FINAL})"
)
SUPPOSES = pattern(rf"[ (\n](?:{english.SUPPOSES}\b|{english.REPORTS}[:,] ?$|{korean.SUPPOSES})")
FRESH_START = pattern(rf".*(?:;|\b(?:so|but|therefore|thus|however)\b|지만|{korean.CONCLUDES})")
CONCEDES = pattern(
    r"[^.;\n]{0,30}?\b(?:but|yet)\b(?! not\b)|[.;,] (?:however|in truth|in reality)\b"
)
REVISES = pattern(
    rf"[.,;!?—–\n(-] ?(?:but |oh |no |hmm )?(?:{english.REVISES}|{korean.REVISES})(?!\w)"
)
HESITATES = pattern(
    rf"(?:[.;!?—] |\n|, (?=but))(?:[\w ]{{1,20}}, )?(?:{english.HESITATES}|{korean.HESITATES})(?!\w)"
)
IS_CUT_OFF = pattern(r"(?:[^.!)\]}]|\.\.)\Z")
DOUBTS = pattern(rf"\b{english.DOUBTS}\b")


class Rank(IntEnum):
    """How plainly a place gives the answer."""

    WITHDRAWN = 0  # Wait, that is wrong.
    DESCRIBED = 1  # This is a billing question.
    LEADING = 2  # Billing. The customer...
    STATED = 3  # The answer is billing.
    MARKED = 4  # Answer: billing


class Reading(NamedTuple):
    """What one place says. The choice is None if it hedges, or gives what is not a choice."""

    choice: Any
    rank: Rank
    position: int
    concludes: bool = False


def is_supposed(before: str) -> bool:
    """Whether the words before a frame make it a supposition, an instruction or a quotation."""
    before = f" {before}"
    if not SUPPOSES.search(before):
        return False
    fresh = FRESH_START.match(before)
    return not fresh or bool(SUPPOSES.search(before, fresh.end()))


def decide(readings: list[Reading], text: str) -> Reading | None:
    """Go through the readings in order. "Wait" withdraws what came before it."""
    if not readings:
        return None
    first = min(reading.position for reading in readings)
    turns = [turn.end() for turn in REVISES.finditer(text, first)]
    if IS_CUT_OFF.search(text, len(text) - 2):
        last = max(reading.position for reading in readings)
        turns = sorted(turns + [turn.end() for turn in HESITATES.finditer(text, last)])
    withdrawals = [Reading(None, Rank.WITHDRAWN, turn) for turn in turns]
    best, *others = sorted(readings + withdrawals, key=lambda reading: reading.position)
    for reading in others:
        is_revised = bisect(turns, best.position) < bisect(turns, reading.position)
        best = reading if is_revised else _weigh(best, reading)
    return best


def _weigh(earlier: Reading, later: Reading) -> Reading:
    """The plainer of two readings. Equals that differ choose nothing, unless the later concludes."""
    lead = earlier.rank - later.rank
    settles_a_hedge = earlier.choice is None and later.rank >= Rank.STATED
    if lead < 0 or (later.concludes and (lead == 0 or settles_a_hedge)):
        return later
    is_rival = lead == 0 or (lead == 1 and later.concludes)
    if is_rival and later.choice != earlier.choice:
        return earlier._replace(choice=None)
    return earlier
