"""One side of the upload: a file, from this computer or the course folder, and its columns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from ...results.reading import SUFFIXES, Preview
from ...results.wording import file_errors_in_words
from ...ui.binder import anywidget  # type: ignore[attr-defined]  # it says what to install
from ...ui.marks import panel
from ...ui.tables import cell, scrolling, table
from ...ui.touch import shortened
from . import WORDS
from .files import MAX_BYTES, in_course_folder, keep
from .reading import ROLES, Options, Source, as_conditions, first_rows, lacks_columns, with_picks

SAY = WORDS["views"]["upload"]
LONGEST_CELL, COLUMN_EMS = 80, 8


class Chooser(anywidget.AnyWidget):
    """A file button. Nothing may be sent to it from Python, as anywidget can drop such messages."""

    _esm = Path(__file__).with_name("chooser.js").read_text(encoding="utf-8")
    label = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode(",".join(SUFFIXES)).tag(sync=True)
    limit = traitlets.Int(MAX_BYTES).tag(sync=True)


class Picker(ipywidgets.VBox):  # type: ignore[misc]
    """Calls `changed` once for each choice, with the reason if a file was not taken, or else ""."""

    def __init__(self, title: str, options: Options, changed: Callable[[str], None]) -> None:
        self.options, self.changed = options, changed
        self._paused = False
        self.top: Preview | None = None  # None where there are no columns to pick
        self.chooser = Chooser(label=SAY("choose"))
        self.chooser.on_msg(lambda _, sent, contents: self.receive(contents=contents, **sent))
        self.files = ipywidgets.Dropdown(description=SAY("in_folder"))
        self.files.observe(self._open, "value")
        self.look_again = ipywidgets.Button(description=SAY("look_again"))
        self.look_again.on_click(lambda _: self._list_files(self.files.value))
        self.unfold = ipywidgets.ToggleButton(description=SAY("columns"))
        self.unfold.observe(self._fold, "value")
        self.rows = ipywidgets.HTML()
        self.menus = {role: self._menu(role) for role in ROLES}
        self.where = ipywidgets.Text(
            description=SAY("where"),
            placeholder=SAY("where_example"),
            continuous_update=False,
            _dom_classes=["ll-control"],
        )
        self.where.observe(self._chosen, "value")
        menus = ipywidgets.Box([*self.menus.values(), self.where], _dom_classes=["ll-menus"])
        self.columns = ipywidgets.VBox([self.rows, menus])
        buttons = [self.chooser, self.files, self.look_again, self.unfold]
        heading = ipywidgets.HTML(f"<b>{escape(title)}</b>")
        row = ipywidgets.Box(buttons, _dom_classes=["ll-pick"])
        super().__init__([heading, row, self.columns], _dom_classes=["ll-side"])
        self._list_files(None)
        self._fold()

    def source(self) -> Source | None:
        if not self.files.value:
            return None
        start = self.top.roles if self.top else {}
        arguments = with_picks(self.options, start, self._picks())
        if conditions := as_conditions(self.where.value):
            arguments["where"] = arguments.get("where", {}) | conditions
        return Source(self.files.value, arguments)

    def needs_columns(self) -> bool:
        source = self.source()
        return bool(source and self.top and lacks_columns(source.arguments, self._picks()))

    def receive(self, names: list[str], size: int, contents: list[memoryview]) -> None:
        """Take what the browser sent. There are no contents if it would not, or could not."""
        path, blanks = None, {"name": names[0], "count": len(names)}
        if size > MAX_BYTES:
            key = "files_too_large" if len(names) > 1 else "file_too_large"
            trouble = SAY(key, size=size / 1e6, limit=MAX_BYTES / 1e6, **blanks)
        elif not contents:
            trouble = SAY("not_sent")
        else:
            try:
                with file_errors_in_words():
                    path, trouble = keep(dict(zip(names, map(bytes, contents), strict=True))), ""
            except OSError as error:
                trouble = SAY("not_kept", error=error)
        self._list_files(path)
        self._open(trouble=trouble)

    def _menu(self, role: str) -> Any:
        menu = ipywidgets.Dropdown(description=SAY["roles"](role), _dom_classes=["ll-control"])
        menu.observe(self._chosen, "value")
        return menu

    def _chosen(self, _: Any) -> None:
        if not self._paused:
            self.changed("")

    def _picks(self) -> dict[str, str | None]:
        return {role: menu.value or None for role, menu in self.menus.items()}

    @contextmanager
    def _no_choice(self) -> Iterator[None]:
        """What is changed in this block is not the learner's choice."""
        self._paused = True
        yield
        self._paused = False

    def _fill(self, menu: Any, nothing: str, options: dict[str, Any], value: Any) -> None:
        with self._no_choice():
            menu.options = [(nothing, ""), *options.items()]  # a value of None would draw a blank
            menu.value = value or ""

    def _list_files(self, chosen: Path | None) -> None:
        paths = filter(None, [*in_course_folder(), chosen])
        shown = {path.as_posix() + "/" * path.is_dir(): path for path in paths}
        self._fill(self.files, SAY("no_file"), shown, chosen)

    def _open(self, _: Any = None, trouble: str = "") -> None:
        """Start the menus at the columns of the chosen file."""
        if self._paused:
            return
        self.top = self._top()
        columns, roles = (self.top.columns, self.top.roles) if self.top else ([], {})
        for role, menu in self.menus.items():
            self._fill(menu, SAY("no_column"), {name: name for name in columns}, roles.get(role))
            menu.layout.display = None if self.top else "none"
        with self._no_choice():
            self.where.value = ""
        self.rows.value = _rows_table(self.top) if self.top else ""
        self.unfold.value = self.needs_columns()
        self._fold()
        self.changed(trouble)

    def _top(self) -> Preview | None:
        """The first rows, unless there is no file, it will not open, or it is a tool's log."""
        if not self.files.value:
            return None
        try:
            top = first_rows(self.files.value, self.options)
        except Exception:  # reading it whole fails in the same way, and that message is shown
            return None
        return None if top.tool else top

    def _fold(self, _: Any = None) -> None:
        has_file = bool(self.files.value)
        self.unfold.layout.display = None if has_file else "none"
        self.columns.layout.display = None if has_file and self.unfold.value else "none"


def _rows_table(top: Preview) -> str:
    rows = [("", [cell(shortened(text, LONGEST_CELL)) for text in row]) for row in top.rows]
    drawn = scrolling(table(top.columns, rows, side=0.1), COLUMN_EMS * len(top.columns))
    return panel(SAY("first_rows"), drawn)
