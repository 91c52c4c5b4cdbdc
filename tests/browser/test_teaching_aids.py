"""`llmeval-lite present` and `llmeval-lite export`."""

import io
import sys

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from llmeval_lite import cli
from llmeval_lite.commands.present import slides
from llmeval_lite.paths import lessons
from tools.browser import free_port, serving

from .operate import VIEW, answer, operate


@pytest.mark.parametrize("named", [["01"], []], ids=["one lesson", "the list"])
def test_present(page, tmp_path, named):
    port = free_port()
    start = [
        sys.executable,
        "-m",
        "llmeval_lite",
        "present",
        *named,
        "--no-browser",
        f"--port={port}",
    ]
    page.set_viewport_size({"width": 1280, "height": 720})
    with serving([*start, "--Voila.ip=127.0.0.1"], port, tmp_path, {}):
        page.goto(f"http://127.0.0.1:{port}")
        if not named:
            page.get_by_text("The confusion matrix").click()
        expect(page.locator(VIEW)).to_have_count(3, timeout=60_000)
        expect(page.locator(".ll-options")).to_have_count(4, timeout=60_000)
        page.keyboard.press("PageDown")
        assert abs(page.locator(VIEW).first.bounding_box()["y"]) < 2
        for card in page.locator(VIEW).all()[: 3 if named else 1]:
            assert card.bounding_box()["height"] <= 720
            assert card.evaluate("card => parseFloat(getComputedStyle(card).fontSize)") >= 18
            operate(card)
        answer(page.locator(".ll-card", has_text="Predict."))
        assert "views." not in page.inner_text("body")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_every_lesson_has_slides(lesson):
    cells = slides(lesson).cells
    assert cells[1].source.startswith(f"# {lesson.stem[:2]}")
    assert any(cell.source.startswith("views.") for cell in cells[2:])


def test_export(page, tmp_path):
    assert cli.main(["export", str(tmp_path)]) == 0
    formulas = 0
    for name in ["index", "quiz", *(lesson.stem for lesson in lessons()), "cheat-sheet"]:
        page.goto((tmp_path / f"{name}.html").as_uri())
        assert page.evaluate("[...document.images].every(i => i.naturalWidth && i.alt)")
        assert page.locator("img").count() > 0 or not name[0].isdigit()
        assert "\\frac" not in page.inner_text("body")
        formulas += page.locator(".formula").count()
        for link in page.locator("a:not([href^=http])").all():
            assert (tmp_path / link.get_attribute("href")).exists()
    assert formulas >= 10
    for paper in ("A4", "Letter"):
        assert len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages) == 1
