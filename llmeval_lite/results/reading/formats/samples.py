"""What the reader of each tool's log hands over: a `Log` for each of its scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ....words import Words
from ...cells import as_id
from ...data import Note
from ..table import OUTPUTS, Request

WORDS = Words.beside(__file__)
STATUS = "request_status"  # the column that holds `Sample.status`

Record = Mapping[str, Any]
Scoring = dict[str, str]  # one way in which a log marks its samples: a filter and a metric, say


@dataclass
class Sample:
    item: Any
    run: Any
    replies: list[str]  # several, if the tool gave one mark for all the repeats
    fields: Record  # everything else, for `group=`, `slice=` and `where=`
    gold: str = ""
    answer: str = ""  # what the tool took from the reply
    text: str = ""
    mark: Any = None  # a float if the tool's score is a number, and None if it gave no score
    status: str = ""  # FAILED, CUT_OFF or empty


@dataclass
class Log:
    """The samples, as one of the log's scores marked them."""

    samples: list[Sample]
    scoring: Scoring = field(default_factory=dict)
    rank: int = 0  # a log's scores are looked at from the lowest rank, which its headline has
    figure: float | None = None  # the tool's own result for this scoring
    options: list[str] | None = None
    notes: list[Note] = field(default_factory=list)


def wants_marks(request: Request) -> bool:
    """A caller who names the gold, the output or a score has the replies scored here instead."""
    return not ({"gold", *OUTPUTS} & set(request.given) or request.has_score)


def as_gold(target: Any) -> str:
    """Several targets stay a list, as only the tool knows whether it wants one of them or all."""
    if isinstance(target, list) and len(target) < 2:
        return "".join(map(as_id, target))
    return as_id(target)
