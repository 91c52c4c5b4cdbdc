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

import nbformat
from playwright.sync_api import Browser, Page

from llmeval_lite import lab
from llmeval_lite.paths import ROOT, lessons
from tools.browser import chromium, jupyterlab, open_notebook, run_all

from .views import VIEWS, YARDSTICKS, moves

ROUNDS = 6
LABEL = "label only"  # the same on both sides, so its ratio shows how much is chance


class OpenLesson(NamedTuple):
    page: Page
    cells: dict[str, Any]  # by the name of their view
    run_all_ms: float  # for each code cell, since lessons differ in length


@contextmanager
def course_folder(checkout: Path) -> Iterator[Path]:
    """Both sides share one JupyterLab. A checkout that has no extension must not get ours."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, ".config/labconfig/page_config.json")
        config.parent.mkdir(parents=True)
        lacks_it = not (checkout / "llmeval_lite/lab").is_dir()
        config.write_text(json.dumps({"disabledExtensions": {lab.NAME: lacks_it}}))
        yield Path(folder)


@contextmanager
def running(browser: Browser, checkout: Path, name: str) -> Iterator[OpenLesson]:
    notebook = nbformat.read(checkout / "notebooks" / name, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(YARDSTICKS[LABEL]))
    sources = [cell.source for cell in notebook.cells]
    wanted = {LABEL: YARDSTICKS[LABEL]} | {view: f"views.{view}()" for view in VIEWS}
    with (
        course_folder(checkout) as folder,
        jupyterlab(folder, checkout=checkout) as url,
        browser.new_page(viewport={"width": 1280, "height": 1000}) as page,
    ):
        nbformat.write(notebook, folder / f"timed-{name}")
        open_notebook(page, url.format(name=f"timed-{name}"))
        page.wait_for_timeout(1500)
        start = time.perf_counter()
        run_all(page)
        taken = 1000 * (time.perf_counter() - start)
        page.wait_for_timeout(2000)
        cells = {
            view: page.locator(".jp-Notebook .jp-Cell").nth(sources.index(source))
            for view, source in wanted.items()
            if source in sources
        }
        code_cells = sum(cell.cell_type == "code" for cell in notebook.cells)
        yield OpenLesson(page, cells, taken / code_cells)


def in_turns(theirs: OpenLesson, ours: OpenLesson) -> dict[str, list[float]]:
    """For each thing that is timed, their milliseconds and ours."""
    times: defaultdict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for view in [view for view in theirs.cells if view in ours.cells] * ROUNDS:
        for side, taken in zip((theirs, ours), times[view], strict=True):
            taken += moves(side.page, side.cells[view])
    medians = {view: [*map(statistics.median, both)] for view, both in times.items()}
    return {"Run All, a cell": [theirs.run_all_ms, ours.run_all_ms], **medians}


def main() -> None:
    other, chosen = Path(sys.argv[1]).resolve(), sys.argv[2:]
    names = [lesson.name for lesson in lessons() if (other / "notebooks" / lesson.name).exists()]
    for checkout in (other, ROOT):  # as an install does
        compileall.compile_dir(checkout / "llmeval_lite", quiet=1)
    ratios = defaultdict(list)
    print(f"{'':27}{'theirs ms':>10}{'ours ms':>10}{'ratio':>8}")
    with chromium() as browser:
        for name in names:
            if chosen and name[:2] not in chosen:
                continue
            with ExitStack() as both:
                sides = [both.enter_context(running(browser, at, name)) for at in (other, ROOT)]
                timed = in_turns(*sides)
            for what, (theirs, ours) in timed.items():
                ratios["views" if what in VIEWS else what].append(ours / theirs)
                row = f"{name[:2]} {what:24}{theirs:10.1f}{ours:10.1f}{ours / theirs:8.2f}"
                print(row, flush=True)
    for what, each in ratios.items():
        print(f"{what}: {min(each):.2f} to {max(each):.2f}, median {statistics.median(each):.2f}")


if __name__ == "__main__":
    main()
