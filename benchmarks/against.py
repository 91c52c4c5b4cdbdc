"""This checkout in turns with another, such as a release: Run All, and the views that both have.

python -m benchmarks.against CHECKOUT [LESSON ...], such as ../release 01 07
"""

import compileall
import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

import nbformat
from playwright.sync_api import Browser, BrowserContext, Page

from llmeval_lite import lab
from llmeval_lite.paths import ROOT, lessons
from tools.browser import chromium, jupyterlab, open_notebook, run_all

from .views import VIEWS, YARDSTICKS, moves

VIEW_ROUNDS, RUN_ALL_ROUNDS = 6, 3
LABEL = "label only"  # the same on both sides, so its ratio shows how much is chance
Times = dict[str, list[float]]  # for each thing that is timed, their milliseconds and ours


class Side(NamedTuple):
    """A checkout, and a JupyterLab that runs its package."""

    checkout: Path
    folder: Path
    url: str
    window: BrowserContext  # its own, as a tab in the background draws slowly

    def lesson(self, name: str) -> Any:
        return nbformat.read(self.checkout / "notebooks" / name, as_version=4)


@contextmanager
def started(browser: Browser, checkout: Path) -> Iterator[Side]:
    """Both sides share one install. A checkout that has no extension must not get ours."""
    compileall.compile_dir(checkout / "llmeval_lite", quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, ".config/labconfig/page_config.json")
        config.parent.mkdir(parents=True)
        lacks_it = not (checkout / "llmeval_lite/lab").is_dir()
        config.write_text(json.dumps({"disabledExtensions": {lab.NAME: lacks_it}}))
        with jupyterlab(Path(folder), checkout=checkout) as url:
            window = browser.new_context(viewport={"width": 1280, "height": 1000})
            yield Side(checkout, Path(folder), url, window)


@contextmanager
def opened(side: Side, notebook: Any) -> Iterator[Page]:
    name = f"{uuid4().hex}.ipynb"
    nbformat.write(notebook, side.folder / name)
    with side.window.new_page() as page:
        open_notebook(page, side.url.format(name=name))
        page.wait_for_timeout(1500)
        yield page
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def time_run_all(theirs: Side, ours: Side, name: str) -> Times:
    """Their lesson on both packages is the same work. Ours may have more cells."""
    runs = [(theirs, theirs.lesson(name)), (ours, theirs.lesson(name)), (ours, ours.lesson(name))]
    times: list[list[float]] = [[] for _ in runs]
    for _ in range(RUN_ALL_ROUNDS):
        for (side, notebook), taken in zip(runs, times, strict=True):
            with opened(side, notebook) as page:
                start = time.perf_counter()
                run_all(page)
                taken.append(1000 * (time.perf_counter() - start))
    before, same_lesson, own_lesson = map(statistics.median, times)
    return {"Run All, their lesson": [before, same_lesson], "Run All, ours": [before, own_lesson]}


def time_views(theirs: Side, ours: Side, name: str) -> Times:
    with ExitStack() as pages:
        cells = []
        for side in (theirs, ours):
            notebook = side.lesson(name)
            notebook.cells.append(nbformat.v4.new_code_cell(YARDSTICKS[LABEL]))
            page = pages.enter_context(opened(side, notebook))
            run_all(page)
            page.wait_for_timeout(2000)
            cells.append(view_cells(page, notebook))
        times: defaultdict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
        for view in [view for view in cells[0] if view in cells[1]] * VIEW_ROUNDS:
            for cell_of, taken in zip(cells, times[view], strict=True):
                taken += moves(cell_of[view].page, cell_of[view])
    return {view: [*map(statistics.median, both)] for view, both in times.items()}


def view_cells(page: Page, notebook: Any) -> dict[str, Any]:
    """The cells that hold a view, or the label, by its name."""
    sources = [cell.source for cell in notebook.cells]
    wanted = {LABEL: YARDSTICKS[LABEL]} | {view: f"views.{view}()" for view in VIEWS}
    return {
        view: page.locator(".jp-Notebook .jp-Cell").nth(sources.index(source))
        for view, source in wanted.items()
        if source in sources
    }


def main() -> None:
    other, chosen = Path(sys.argv[1]).resolve(), sys.argv[2:]
    names = [lesson.name for lesson in lessons() if (other / "notebooks" / lesson.name).exists()]
    ratios = defaultdict(list)
    print(f"{'':27}{'theirs ms':>10}{'ours ms':>10}{'ratio':>8}")
    with chromium() as browser, started(browser, other) as theirs, started(browser, ROOT) as ours:
        for name in names:
            if chosen and name[:2] not in chosen:
                continue
            for measure in (time_run_all, time_views):
                for what, (before, now) in measure(theirs, ours, name).items():
                    ratios["views" if what in VIEWS else what].append(now / before)
                    row = f"{name[:2]} {what:24}{before:10.1f}{now:10.1f}{now / before:8.2f}"
                    print(row, flush=True)
    for what, each in ratios.items():
        print(f"{what}: {min(each):.2f} to {max(each):.2f}, median {statistics.median(each):.2f}")


if __name__ == "__main__":
    main()
