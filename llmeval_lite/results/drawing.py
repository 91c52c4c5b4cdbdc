"""A page that draws itself in a notebook and saves itself as one HTML file."""

import os
import re
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..files import write_atomically
from ..font import with_font
from ..glosses import quote_tickets
from . import wording
from .cautions import sentence
from .data import Note
from .figures import Figures
from .wording import ERRORS, WORDS

if TYPE_CHECKING:
    from jinja2 import Environment

LONGEST_STEM = 40
# Where a page shows a note, if not in its list of warnings. Information is no warning at all.
PLACES = {
    "mostly_unparsed": "alarms",
    **dict.fromkeys(["failed", "cut_off", "order_matters"], "beside_score"),
    **dict.fromkeys(["incomplete_items", "items_left_out"], "beside_score"),
    **dict.fromkeys(["failed_scores", "failed_agreement"], "beside_score"),
    "untrusted": "beside_interval",
    "tool_marks": "information",
    "marks_column": "beside_score",
    "joined_by_text": "information",
}


class Page:
    """What a report and a comparison have in common. It is put into words each time it is shown."""

    _template: str

    def __init__(self, stem: str, figures: Figures, notes: list[Note]) -> None:
        self._stem, self._figures, self._notes = stem, figures, notes

    @property
    def warnings(self) -> list[str]:
        return self._messages_in("alarms", "beside_score", "cautions", "beside_interval")

    def to_dict(self) -> dict[str, Any]:
        """The figures and the warnings, as data that JSON can hold."""
        return deepcopy(self._figures) | {"warnings": self.warnings}

    def save(self, path: str | os.PathLike[str] | None = None, *, overwrite: bool = False) -> None:
        """Write one HTML file that needs nothing else. With no path, it is named after the input."""
        file = Path(self._file_name() if path is None else path).expanduser()
        if file.exists() and not overwrite:
            raise FileExistsError(ERRORS("file_exists", file=file))
        with wording.file_errors_in_words():
            write_atomically(file, self._document().encode(errors="replace"))

    def _file_name(self) -> str:
        return f"{self._stem}.html"

    def _document(self) -> str:
        """The page as a whole HTML document, with nothing folded away."""
        return with_font(self._draw("document.html.j2", alone=True))

    def _repr_html_(self) -> str:
        return self._draw(self._template, alone=False)

    def _title(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        rest = self._messages_in("beside_score") + self._messages_in("cautions", "beside_interval")
        return "\n".join([*self._messages_in("alarms"), self._summary(), *(f"- {x}" for x in rest)])

    def _summary(self) -> str:
        return f"{self._title()}\n{self._lead()}"

    def _lead(self) -> str:
        """The main result, in words."""
        raise NotImplementedError

    def _details(self) -> dict[str, Any]:
        """What the template needs besides the figures."""
        raise NotImplementedError

    def _messages_in(self, *places: str) -> list[str]:
        """The sentences that belong in these places."""
        return [sentence(note) for note in self._notes if PLACES.get(note.id, "cautions") in places]

    def _draw(self, template: str, alone: bool) -> str:
        notes = {place: self._messages_in(place) for place in ("cautions", *set(PLACES.values()))}
        shown = self._figures | self._details() | notes | {"figures": self._figures}
        page = _templates().get_template(template)
        return page.render(shown, page=self._template, title=self._title(), alone=alone)


def stem(name: str) -> str:
    """An input's name without its suffix, in letters that any file system takes."""
    bare = re.sub(r"\.[A-Za-z]{3,5}$", "", name)
    return re.sub(r"[^\w.-]+", "-", bare)[:LONGEST_STEM].strip("-.") or "results"


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(words=WORDS, say=WORDS)
    for name in ("answer", "cut", "p_value", "percent", "points", "roles", "score", "some"):
        templates.filters[name] = getattr(wording, name)
    templates.filters["amount"] = wording.amount
    templates.filters["glossed"] = quote_tickets
    templates.filters["whole"] = "{:,}".format
    return templates
