"""The upload: two pickers, and the report or comparison that follows from them."""

import base64
import sys
from collections.abc import Sequence
from html import escape
from pathlib import Path

import ipywidgets

from ...results.drawing import Page
from ...ui.cards import Card
from ...ui.marks import note, prose
from .files import MAX_BYTES, UPLOADS
from .picker import SAY, Picker
from .reading import Options, Source, as_literal, code_for, page_for

STYLE = Path(__file__).with_name("upload.css").read_text(encoding="utf-8")


class Upload(Card):
    """`status` has the messages, the code and the link to save. `screen` has the page."""

    children: Sequence[ipywidgets.Widget]
    _dom_classes: Sequence[str]

    def __init__(self, options: Options) -> None:
        reading = as_literal({name: value for name, value in options.items() if value is not None})
        self.scoring = {"choices": reading.pop("choices")} if "choices" in reading else {}
        self.sides = [Picker(SAY["sides"](side), reading, self.redraw) for side in "ab"]
        self.status = ipywidgets.HTML()
        self.screen = ipywidgets.HTML(_dom_classes=["ll-page"])
        self.ask = SAY("ask", limit=MAX_BYTES / 1e6, folder=UPLOADS)
        heading = f"<style>{STYLE}</style><b>{escape(SAY('lead'))}</b> {prose(self.ask)}"
        if sys.platform == "emscripten":  # Python itself is running in the browser
            heading += f" <b>{escape(SAY('in_browser'))}</b>"
        super().__init__(heading, *self.sides, self.status)
        # The page stands below the frame, out of reach of the frame's styles for tables.
        frame = ipywidgets.VBox(self.children, _dom_classes=self._dom_classes)
        self.children, self._dom_classes = [frame, self.screen], ["ll-upload"]

    def redraw(self, trouble: str) -> None:
        self.screen.value, self.status.value = "", note(SAY("reading"))
        sources = [source for side in self.sides if (source := side.source())]
        if trouble:
            self.status.value = note(trouble, "bad", SAY("not_taken"))
        elif any(side.needs_columns() for side in self.sides):
            self.status.value = note(SAY("pick_columns"), "main")
        elif sources:
            self._show(sources)
        else:
            self.status.value = ""

    def still(self) -> tuple[str, str]:
        return self.ask, f"<p><i>{escape(SAY('still'))}</i></p>"

    def _show(self, sources: list[Source]) -> None:
        code = f'<pre class="ll-code">{escape(code_for(sources, self.scoring))}</pre>'
        folders = [source.path.as_posix() for source in sources if source.path.is_dir()]
        remarks = "".join(note(SAY("as_runs", folder=folder)) for folder in folders)
        try:
            page = page_for(sources, self.scoring)
            self.screen.value = page._repr_html_()
            self.status.value = f"{remarks}{escape(SAY('code'))}{code}{_save_link(page)}"
        except Exception as error:  # ipywidgets would hide it
            failure = note(str(error), "bad", SAY("failed"))
            self.status.value = f"{failure}{remarks}{prose(SAY('code_to_mend'))}{code}"
            for side in self.sides:
                side.unfold.value = True


def _save_link(page: Page) -> str:
    document = base64.b64encode(page._document().encode(errors="replace")).decode()
    name = page._file_name()
    return (
        f'<a class="ll-save" download="{escape(name)}" href="data:text/html;base64,{document}">'
        f"{escape(SAY('save', name=name))}</a>"
    )
