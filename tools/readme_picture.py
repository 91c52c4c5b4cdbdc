"""Film lesson 01's threshold view being dragged in JupyterLab, for each language's README.

python -m tools.readme_picture
"""

import io
import tempfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image
from playwright.sync_api import Page

from llmeval_lite import datasets
from llmeval_lite.language import languages
from llmeval_lite.paths import edition

from .browser import chromium, jupyterlab, open_notebook, run_all
from .build_lessons import METADATA

CELL = 'from llmeval_lite import use_language, views\nuse_language("{}")\nviews.threshold(cut=0.3)'
CUTS = [*range(30, 14, -4), *range(14, 58, 4), *range(58, 29, -4)]  # in hundredths
POINTED_AT = 0.81  # the score of a complaint
PAUSE, STEP = 2500, 220  # milliseconds


def frames(page: Page) -> list[Image.Image]:
    """First the pointer rests on a complaint, and then it drags the line to and fro."""
    card = page.locator(".ll-touchable")

    def frame() -> Image.Image:
        page.wait_for_timeout(700)
        return Image.open(io.BytesIO(card.screenshot())).convert("RGB")

    frame()  # this scrolls the card into sight
    scores = datasets.tickets().complaint_score
    card.locator("[data-tip]").nth(int(abs(scores - POINTED_AT).argmin())).hover()
    taken, plot = [frame()], card.locator(".ll-plot").bounding_box()
    assert plot is not None
    for step, cut in enumerate(CUTS):
        page.mouse.move(plot["x"] + plot["width"] * cut / 100, plot["y"] + 10)
        if step == 0:
            page.mouse.down()
        taken.append(frame())
    return taken


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyterlab(Path(folder)) as url,
    ):
        for language in languages():
            notebook = new_notebook(cells=[new_code_cell(CELL.format(language))], metadata=METADATA)
            nbformat.write(notebook, Path(folder, f"{language}.ipynb"))
            with browser.new_page(viewport={"width": 1400, "height": 900}) as page:
                open_notebook(page, url.format(name=f"{language}.ipynb"))
                run_all(page)
                taken = frames(page)
            palette = taken[1].quantize(
                128, Image.Quantize.MAXCOVERAGE
            )  # one for all, so that only what moves is stored
            first, *rest = (
                frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in taken
            )
            path = edition(language).cheat_sheet.with_name("view.gif")
            first.save(
                path,
                append_images=rest,
                save_all=True,
                duration=[PAUSE] + [STEP] * len(rest),
                loop=0,
            )


if __name__ == "__main__":
    main()
