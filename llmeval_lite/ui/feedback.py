"""What a check says."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..words import number
from . import TOOLKIT
from .marks import note, prose
from .style import CSS

WORDS = TOOLKIT["check"]
Status = Literal["passed", "failed", "blank", "unfinished"]
TONES = {"passed": "good", "failed": "bad", "blank": "muted", "unfinished": "notice"}
LONGEST_LIST = 12


@dataclass(frozen=True)
class Feedback:
    """`reason` is the id of the mistake or finding that `message` names, if it names one."""

    status: Status
    message: str
    hints: Sequence[str] = ()
    reason: str | None = None
    notice: str = ""  # HTML, on trouble with remembering it

    @property
    def verdict(self) -> str:
        return WORDS["verdicts"](self.status)

    def __repr__(self) -> str:
        return f"{self.verdict} {self.message}"

    def _repr_html_(self) -> str:
        body = note(self.message, TONES[self.status], self.verdict)
        body += folded_hints(self.hints) + self.notice
        look = "ll ll-feedback tex2jax_ignore mathjax_ignore"  # a learner's $ is not a formula
        return f'<style>{CSS}</style><div class="{look}">{body}</div>'


def folded_hints(hints: Sequence[str]) -> str:
    """Each hint is folded inside the one before, so they open one at a time."""
    html = ""
    for position in reversed(range(len(hints))):
        summary = WORDS("hint", number=position + 1, hints=len(hints))
        html = f"<details><summary>{summary}</summary>{prose(hints[position])}{html}</details>"
    return html


def shown(value: Any) -> str:
    """A value as a learner would type it, cut short if it is long."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        inside = ", ".join(map(shown, value[:LONGEST_LIST]))
        if len(value) > LONGEST_LIST:
            inside += ", …"
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    if isinstance(value, float) and not np.isnan(value):
        return number(value)
    return repr(value)[:200]
