"""Going through a lesson with Shift+Enter, in a small window and the dark theme."""

import io

import matplotlib.image
import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from llmeval_lite.paths import lessons
from tools.browser import jupyterlab, open_notebook, run_all

from .learner import (
    IMPORTS,
    LIVE_QUESTION,
    LIVE_VIEW,
    NOTEBOOK,
    SLOW,
    SMALL_WINDOW,
    VIEW_CELL,
    active_index,
    cell,
    select,
    sources,
    step_through,
    wait_in_sight,
    write_lesson,
)

STRAY_KEYS = ["a", "b", "d", "d", "x", "m", "Shift+M", "Control+Backspace"]

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("patient")]


@pytest.fixture(scope="module")
def url(browser, folder):
    with jupyterlab(folder, dark=True) as address:
        yield address


def test_shift_enter_leaves_each_view_in_sight_and_no_news_prompt_shows(page, url):
    page.set_viewport_size(SMALL_WINDOW)
    open_notebook(page, url.format(name=lessons()[1].name))
    select(page, 0)
    for index, source in enumerate(sources(lessons()[1])):
        if VIEW_CELL.fullmatch(source):
            step_through(page, index)
            expect(cell(page, index).locator(".ll-screen")).to_contain_text("TP", **SLOW)
            wait_in_sight(cell(page, index).locator(LIVE_VIEW))
    expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_after_using_a_card_shift_enter_moves_on_and_stray_keys_do_nothing(page, url, folder):
    asking = next(source for source in sources(lessons()[1]) if source.startswith("predict("))
    cells = [IMPORTS, asking, asking, "views.first_slider()", "pass"]
    write_lesson(folder / "keys.ipynb", *cells)
    open_notebook(page, url.format(name="keys.ipynb"))
    run_all(page)
    expect(page.locator(LIVE_QUESTION)).to_have_count(2, **SLOW)
    view = page.locator(LIVE_VIEW)
    uses = [
        (2, lambda: cell(page, 2).locator(".ll-options button").first.press("Enter")),
        (1, cell(page, 1).locator(".ll-options button").last.click),
        (3, lambda: view.locator(".noUi-handle").first.press("ArrowLeft")),
        (3, view.locator(".noUi-base").first.click),
        (3, view.locator(".ll-screen").click),
    ]
    models = f"{NOTEBOOK}.widgets.map(({{model}}) => [model.id, model.type, model.executionCount])"
    before = page.evaluate(models)
    for index, use in uses:
        use()
        for key in [*STRAY_KEYS, "Shift+Enter"]:
            page.keyboard.press(key)
        assert active_index(page) == index + 1
        expect(cell(page, index + 1)).to_be_focused()
        assert page.evaluate(models) == before
    page.keyboard.press("b")  # outside a card, JupyterLab's keys work
    expect(page.locator(".jp-Cell")).to_have_count(len(cells) + 1)


def test_a_figure_is_dark_in_the_dark_theme_and_keeps_its_hues(page, url, folder):
    figure = "import matplotlib.pyplot as plt\nplt.bar(0, 1, color='#0072b2')\nplt.xlim(-1, 1);"
    write_lesson(folder / "dark.ipynb", IMPORTS, figure, nbformat.v4.new_markdown_cell("End"))
    open_notebook(page, url.format(name="dark.ipynb"))
    run_all(page)
    pixels = matplotlib.image.imread(io.BytesIO(page.locator(".jp-OutputArea img").screenshot()))
    assert np.median(pixels[..., :3]) < 0.2
    red, green, blue = pixels[pixels.shape[0] // 2, pixels.shape[1] // 2, :3]
    assert red < green < blue
