"""An exercise that reviews a report. The answer is the name of a flaw, and a number that shows it."""

from collections import UserDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, partial
from typing import Any

from ..words import Words
from .decisions import Decision, Finding, UnfinishedError, as_number

SOUND = "sound"  # the name for a report that has no flaw


@dataclass(frozen=True)
class Report:
    """`shown_by` has the flaw, then any other fair name for it, each with its number."""

    lesson: int
    shown_by: Mapping[str, Callable[[Any], float]]
    tolerance: float = 0.0051  # room for two decimals; more where there are several sound methods

    @property
    def flaw(self) -> str:
        return next(iter(self.shown_by))


@dataclass(frozen=True)
class Casebook:
    """Reports by name. `load(name)` gives a report's data, and `flaws` are the names to choose from.

    `numbers` has a sentence for each name, which says what to calculate. With it, a learner may
    answer in two steps: first the name alone, and then the name with its number.
    """

    reports: Mapping[str, Report]
    load: Callable[[str], Any]
    flaws: Sequence[str]
    synonyms: Mapping[str, str] = field(default_factory=dict)
    numbers: Words | None = None

    def exercises(self) -> dict[str, Decision]:
        """A decision for each report, called `case_NAME`."""
        return {
            f"case_{name}": Decision(partial(self._weigh, name), _Examples(self, name))
            for name in self.reports
        }

    def _weigh(self, name: str, answer: Any) -> Finding:
        if self.numbers is not None and (flaw := self._name_alone(answer)):
            if flaw not in self.reports[name].shown_by:
                return "wrong_flaw", {}
            raise UnfinishedError(self.numbers(flaw.replace(" ", "_")))
        flaw, given = answer
        flaw, given = self._flaw_named(flaw), as_number(given)
        if flaw is None:
            return "unknown_name", {}
        report, case = self.reports[name], self.load(name)
        if flaw not in report.shown_by:
            return "wrong_flaw", {}
        if abs(given - report.shown_by[flaw](case)) > report.tolerance:
            return "wrong_number", {"given": given}
        return "right", {"number": report.shown_by[report.flaw](case)}

    def _name_alone(self, answer: Any) -> str | None:
        return self._flaw_named(answer) if isinstance(answer, str) else None

    def _flaw_named(self, text: Any) -> str | None:
        """The flaw with this name, or None. A misspelt name raises, and so is not an attempt."""
        if not isinstance(text, str):
            raise TypeError(f"{text!r} is not a name.")
        known = {flaw: flaw for flaw in (SOUND, *self.flaws)} | dict(self.synonyms)
        name = " ".join(text.casefold().replace("_", " ").split())
        if name not in known and get_close_matches(name, known, cutoff=0.85):
            raise ValueError(f"{text!r} is misspelt.")
        return known.get(name)


class _Examples(UserDict[str, Any]):
    """An answer that earns each finding. Only the tests ask, so the case is read on first use."""

    def __init__(self, book: Casebook, name: str) -> None:
        self.book, self.name = book, name

    @cached_property
    def data(self) -> dict[str, Any]:  # type: ignore[override]
        report = self.book.reports[self.name]
        number = report.shown_by[report.flaw](self.book.load(self.name))
        other_flaw = next(flaw for flaw in self.book.flaws if flaw not in report.shown_by)
        return {
            "right": (report.flaw, number),
            "wrong_number": (report.flaw, number + 0.05),
            "wrong_flaw": (other_flaw, number),
            "unknown_name": ("bad luck", number),
        }
