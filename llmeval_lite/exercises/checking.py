"""Run a learner's function on generated inputs, and name the mistake if it is a usual one."""

import copy
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from ..views.marks import note
from ..views.style import CSS, number

Function = Callable[..., Any]
Case = Mapping[str, Any]
GENERATED = 25


@dataclass(frozen=True)
class Exercise:
    right: Function
    examples: Sequence[Case]  # tried first, so that feedback shows small and familiar numbers
    generate: Callable[[np.random.Generator], Case]
    mistakes: Mapping[str, Function]  # what to say -> a function that makes that mistake
    hints: Sequence[str]
    noise: float = 0  # for a random answer: how far off it may be, on average over the cases

    def cases(self) -> list[Case]:
        rng = np.random.default_rng(0)
        return [*self.examples, *(self.generate(rng) for _ in range(GENERATED))]


@dataclass(frozen=True)
class Feedback:
    verdict: str
    message: str
    hints: Sequence[str] = ()

    def __repr__(self) -> str:
        return f"{self.verdict} {self.message}"

    def _repr_html_(self) -> str:
        """Each hint is folded inside the one before, so they open one at a time."""
        hints = ""
        for n, hint in reversed(list(enumerate(self.hints, 1))):
            summary = f"<summary>Hint {n} of {len(self.hints)}</summary>"
            hints = f"<details>{summary}{escape(hint)}{hints}</details>"
        kind = {"Correct.": "TP", "Not yet.": "FN"}.get(self.verdict, "S2")
        body = note(self.message, kind, self.verdict)
        return f'<style>{CSS}</style><div class="ll">{body}{hints}</div>'


def judge(exercise: Exercise, function: Function) -> Feedback:
    if not callable(function):
        return Feedback("Not yet.", "Give check the function itself, with no brackets after it.")
    cases = exercise.cases()
    got, wanted = _results(function, cases), _results(exercise.right, cases)
    if all(result is ... for result in got):
        message = "Replace the three dots with your answer and run the cell again. No hurry."
        return Feedback("Not attempted yet.", message, exercise.hints)

    def matches(results: list[Any]) -> list[bool]:
        pairs = list(zip(got, results, strict=True))
        close = [_same(a, b, 10 * exercise.noise or 1e-9) for a, b in pairs]
        if exercise.noise and all(close):
            bias = np.mean([np.subtract(a, b) for a, b in pairs], axis=0)
            return [bool(np.all(np.abs(bias) <= exercise.noise))] * len(pairs)
        return close

    passed = matches(wanted)
    if all(passed):
        return Feedback("Correct.", f"Your function is right on all {len(cases)} inputs.")
    first = passed.index(False)
    given = ", ".join(f"{name}={_shown(value)}" for name, value in cases[first].items())
    if isinstance(got[first], Exception):
        happened = f"your function raised {type(got[first]).__name__}: {got[first]}."
    elif got[first] is None:
        happened = "your function returned nothing. Is there a `return`?"
    else:
        happened = f"you returned {_shown(got[first])}."
    message = f"With {given}, {happened} The answer is {_shown(wanted[first])}."
    named = (why for why, slip in exercise.mistakes.items() if all(matches(_results(slip, cases))))
    explanation = next(named, None) or _python_slip(got[first], wanted[first])
    return Feedback("Not yet.", f"{message}\n{explanation}".strip(), exercise.hints)


def _python_slip(got: Any, wanted: Any) -> str:
    """Slips that can happen in any exercise."""
    if "truth value" in str(got):
        return "On arrays, write `&` rather than `and`, and put each comparison in brackets."
    if np.ndim(wanted) == 0:
        if isinstance(got, list | np.ndarray):
            return "That is several numbers, and one is wanted. Is a np.sum or np.mean missing?"
        if _same(got, 100 * wanted, 1e-6):
            return "That is a percentage. Return a fraction, from 0 to 1."
        if _same(got, wanted, 0.005):
            return "That is very close. If you rounded, don't: round only to display."
    return ""


def _results(function: Function, cases: list[Case]) -> list[Any]:
    results = []
    for case in cases:
        try:
            with warnings.catch_warnings(action="ignore"):
                results.append(function(*copy.deepcopy(list(case.values()))))
        except Exception as error:
            results.append(error)
    return results


def _same(a: Any, b: Any, tolerance: float) -> bool:
    if isinstance(a, Exception) or isinstance(b, Exception):
        return type(a) is type(b)
    if a is None or b is None or isinstance(a, str):
        return a is b
    try:
        a, b = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    except (TypeError, ValueError):
        return False
    return a.shape == b.shape and bool(np.allclose(a, b, rtol=0, atol=tolerance, equal_nan=True))


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        inside = ", ".join(map(_shown, value[:12])) + (", …" if len(value) > 12 else "")
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    return number(value) if isinstance(value, float) and value == value else repr(value)[:200]
