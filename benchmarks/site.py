"""The site in Chromium: a cold link, a second visit, bytes, and a slider against JupyterLab's.

python -m benchmarks.site [SITE], which builds a site if it is given none
"""

import os
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from playwright.sync_api import Page, sync_playwright

from llmeval_lite.commands.site import build
from llmeval_lite.commands.site.serve import Server
from tools.browser import CHROMIUM, FLAGS, chromium, jupyterlab, open_notebook, run_all

from .views import moves

LESSON = "01_confusion_matrix.ipynb"
PROFILES, SLIDER_ROUNDS = 3, 5
WINDOW: Any = {"width": 1280, "height": 1000}
SLIDER = ".ll-card .noUi-handle"
RUN_TO_THE_FIRST_VIEW = r"""() => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const isView = cell => /^views\.\w+\(\)$/.test(cell.model.sharedModel.getSource());
    notebook.activeCellIndex = notebook.widgets.findIndex(isView) + 1;
    jupyterapp.commands.execute('notebook:run-all-above');
}"""


class Visit(NamedTuple):
    readable: float  # seconds from the link
    live: float
    cpu: float  # seconds, in the browser and its driver
    megabytes: float


class PlainHandler(SimpleHTTPRequestHandler):
    """`python -m http.server`, which compresses nothing, with a tally of what it sends."""

    sizes: list[int] = []

    def copyfile(self, source: Any, outputfile: Any) -> None:
        self.sizes.append(os.fstat(source.fileno()).st_size)
        with suppress(ConnectionError):  # the page was closed
            super().copyfile(source, outputfile)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def served(site: Path) -> Iterator[str]:
    """Yields the lesson's address."""
    with Server(("127.0.0.1", 0), partial(PlainHandler, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}/lab/index.html?path={LESSON}"
        server.shutdown()


def cpu_seconds() -> float:
    return sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(recursive=True))


def wait_for(page: Page, condition: str) -> None:
    """Not on every frame, as Playwright would: that takes time from what is being timed."""
    page.wait_for_function(condition, polling=50, timeout=180_000)


def visit(page: Page, url: str) -> Visit:
    """Follow the link, and run the cells down to the first view as soon as JupyterLab allows."""
    page.wait_for_timeout(3000)  # a browser is busy for a while after it opens
    PlainHandler.sizes.clear()
    start, cpu_before = time.perf_counter(), cpu_seconds()
    page.goto(url)
    wait_for(page, "document.querySelector('.jp-Notebook .jp-RenderedMarkdown h1')")
    readable = time.perf_counter() - start
    wait_for(page, "jupyterapp.shell.currentWidget?.sessionContext.session?.kernel")
    page.evaluate(RUN_TO_THE_FIRST_VIEW)
    wait_for(page, f"document.querySelector('{SLIDER}')")
    live, cpu = time.perf_counter() - start, cpu_seconds() - cpu_before
    moves(page, first_view(page))  # fails unless the slider is live
    run_all(page)  # so that the bytes are the whole lesson's
    return Visit(readable, live, cpu, sum(PlainHandler.sizes) / 1e6)


def two_visits(url: str) -> list[Visit]:
    """With a new profile on disk, as a learner's is, and the browser closed in between."""
    visits = []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        for _ in range(2):
            with playwright.chromium.launch_persistent_context(
                profile, executable_path=CHROMIUM, args=FLAGS, viewport=WINDOW
            ) as browser:
                visits.append(visit(browser.pages[0], url))
    return visits


def first_view(page: Page) -> Any:
    return page.locator(".jp-Notebook .jp-Cell", has=page.locator(SLIDER)).first


def sliders(site_url: str) -> list[float]:
    """Median milliseconds from a key to the new picture: on the site, and in JupyterLab."""
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyterlab(Path(folder)) as lab_url,
    ):
        times: dict[Page, list[float]] = {}
        for url in (site_url, lab_url.format(name=LESSON)):
            page = browser.new_page(viewport=WINDOW)
            page.set_default_timeout(180_000)
            open_notebook(page, url)
            run_all(page)
            page.wait_for_timeout(3000)
            times[page] = []
        for page in list(times) * SLIDER_ROUNDS:
            times[page] += moves(page, first_view(page))
    return [statistics.median(taken) for taken in times.values()]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Path(sys.argv[1] if sys.argv[1:] else folder)
        if not sys.argv[1:]:
            build(site)
        with served(site) as url:
            cold, second = zip(*(two_visits(url) for _ in range(PROFILES)), strict=True)
            on_site, in_lab = sliders(url)
    print(f"{f'Medians of {PROFILES}':14}{'readable s':>12}{'live s':>12}{'CPU s':>12}{'MB':>12}")
    for name, visits, target in [
        ("Cold link", cold, "15 s, 30 MB"),
        ("Second visit", second, "7.5 s"),
    ]:
        medians = "".join(f"{statistics.median(each):12.1f}" for each in zip(*visits, strict=True))
        print(f"{name:14}{medians}    at most {target}")
    print(
        f"A slider: {on_site:.0f} ms, against {in_lab:.0f} ms in JupyterLab: "
        f"{on_site / in_lab:.2f} times; at most 1.5"
    )


if __name__ == "__main__":
    main()
