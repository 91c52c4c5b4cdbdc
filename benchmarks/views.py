"""Slider to new picture in real JupyterLab, for every view, interleaved with two yardsticks."""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Page

from llmeval_lite import views
from llmeval_lite.paths import lessons
from llmeval_lite.views.binder import View
from tools.browser import chromium, jupyterlab, open_notebook, run_all

ROUNDS, MOVES = 5, 6
VIEWS = [name for name in views.__all__ if isinstance(getattr(views, name), View)]
YARDSTICKS = {
    "label only": """
import ipywidgets as w
slider, label = w.IntSlider(50), w.Label("50")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
w.VBox([slider, label])""",
    "interact + pyplot": """
import matplotlib.pyplot as plt
@w.interact(tp=(0, 100))
def draw(tp):
    figure, (left, right) = plt.subplots(1, 2, figsize=(8, 3))
    left.imshow([[tp, 5], [3, 7]])
    for (y, x), n in {(0, 0): tp, (0, 1): 5, (1, 0): 3, (1, 1): 7}.items():
        left.text(x, y, n)
    right.bar(["accuracy", "precision", "recall", "F1"], [tp / 115, tp / 103, tp / 105, tp / 104])
    plt.show()""",
}
# From the key press until the frame after the new picture is in the page.
ARM = """cell => {
    const read = () => [...cell.querySelectorAll('.ll-screen, .jp-OutputArea img, div.widget-label')]
        .map(e => e.src || e.innerHTML).join('');
    const before = read();
    let start;
    document.addEventListener('keydown', () => start = performance.now(), {once: true, capture: true});
    window.took = new Promise(done => {
        const watcher = new MutationObserver(() => {
            if (read() == before || !read()) return;
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
        });
        watcher.observe(cell, {subtree: true, childList: true, characterData: true, attributes: true});
    });
}"""


def moves(page: Page, cell: Any) -> list[float]:
    control = cell.locator(".jp-OutputArea :is(.noUi-handle, input, .widget-toggle-button)").first
    keys = control.evaluate(
        """c => c.matches('.noUi-handle')
            ? (+c.ariaValueNow == +c.ariaValueMax ? ['ArrowLeft', 'ArrowRight'] : ['ArrowRight', 'ArrowLeft'])
            : c.matches('[type=number]') ? ['ArrowUp', 'ArrowDown']
            : c.matches('input') ? ['z', 'Backspace'] : ['Space', 'Space']"""
    )
    cell.scroll_into_view_if_needed()
    control.focus()
    page.wait_for_timeout(200)
    times = []
    for move in range(MOVES):
        others = cell.locator(".widget-toggle-buttons button:not(.mod-active)")
        if keys[0] == "Space" and others.count():
            others.first.focus()
        cell.evaluate(ARM)
        page.keyboard.press(keys[move % 2])
        times.append(page.evaluate("window.took"))
        page.wait_for_timeout(70)
    return times


def in_python(name: str) -> float:
    """Drawing, and turning the picture into HTML."""
    view, times = getattr(views, name), []
    for values in [view.settings(), *view.presets.values()] * 20:
        start = time.perf_counter()
        view.draw(**values).html()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def main() -> None:
    sources = YARDSTICKS | {
        name: f"from llmeval_lite import views\nviews.{name}()" for name in VIEWS
    }
    notebook = nbformat.read(lessons()[0], as_version=4)
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources.values()]
    times: dict[str, list[float]] = {name: [] for name in sources}
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        nbformat.write(notebook, Path(folder, "bench.ipynb"))
        with jupyterlab(Path(folder)) as url:
            page = browser.new_page(viewport={"width": 1280, "height": 1000})
            open_notebook(page, url.format(name="bench.ipynb"))
            run_all(page)
            for _ in range(ROUNDS):
                for name, cell in zip(sources, page.locator(".jp-CodeCell").all(), strict=False):
                    times[name] += moves(page, cell)
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    label, pyplot = (medians[name] for name in YARDSTICKS)
    print(f"{'':22}{'median ms':>10}{'x label':>9}{'x faster':>10}{'Python ms':>11}")
    for name, ms in medians.items():
        python = f"{in_python(name):11.2f}" if name in VIEWS else ""
        print(f"{name:22}{ms:10.1f}{ms / label:9.2f}{pyplot / ms:10.1f}{python}")


if __name__ == "__main__":
    main()
