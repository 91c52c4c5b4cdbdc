"""Stills and saved pages show Hangul in a browser that has no Korean font."""

import io
import os
from contextlib import nullcontext

import matplotlib
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from pypdf import PdfReader

from llmeval_lite import datasets, read_results, report
from llmeval_lite.commands.export import export
from llmeval_lite.language import speaking
from llmeval_lite.ui.style import CSS
from tools import stills
from tools.browser import CHROMIUM, FLAGS

from ..catalogue import LESSONS

# Each syllable that looks, in the font of its element, like a code point that no font has.
BOXES = """async () => {
    const pen = new OffscreenCanvas(40, 40).getContext('2d', {willReadFrequently: true});
    const ink = letter => {
        pen.clearRect(0, 0, 40, 40);
        pen.fillText(letter, 4, 30);
        return pen.getImageData(0, 0, 40, 40).data.join();
    };
    const lettersByFont = new Map(), boxes = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const {fontWeight, fontFamily} = getComputedStyle(texts.currentNode.parentElement);
        const font = `${fontWeight} 24px ${fontFamily}`;
        lettersByFont.set(font, (lettersByFont.get(font) ?? '') + texts.currentNode.data);
    }
    for (const [font, letters] of lettersByFont) {
        await document.fonts.load(font, letters);
        pen.font = font;
        const box = ink('\\ud7a4');
        boxes.push(...[...new Set(letters.match(/[가-힣]/g))].filter(letter => ink(letter) == box));
    }
    return boxes;
}"""


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    """A page in a second Chromium, which knows only matplotlib's own fonts."""
    folder = tmp_path_factory.mktemp("fonts")
    (folder / "fonts.conf").write_text(
        f"<fontconfig><dir>{matplotlib.get_data_path()}</dir><cachedir>{folder}</cachedir></fontconfig>"
    )
    bare = browser.browser_type.launch(
        executable_path=CHROMIUM,
        args=FLAGS,
        env=os.environ | {"FONTCONFIG_FILE": str(folder / "fonts.conf")},
    )
    page = bare.new_page()
    page.set_content("정밀도")
    if page.evaluate(BOXES) != list("정밀도"):
        pytest.skip("this system's fonts cannot be hidden through fontconfig")
    yield page
    bare.close()


def test_a_saved_report_has_no_boxes_on_screen_or_on_paper(page, tmp_path):
    with speaking("ko"):
        report(read_results(datasets.LOGS / "samples_plain.jsonl")).save(tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    assert page.evaluate(BOXES) == []
    printed = PdfReader(io.BytesIO(page.pdf())).pages
    assert "번역" in "".join(sheet.extract_text() for sheet in printed)


def test_an_exported_lesson_has_no_boxes(page, tmp_path, monkeypatch):
    monkeypatch.setattr(f"{export.__module__}.all_lessons", lambda: [LESSONS["confusion_matrix"]])
    with speaking("ko"):
        export(tmp_path)
    page.goto((tmp_path / "01_confusion_matrix.html").as_uri())
    assert "정밀도" in page.inner_text("body") and page.evaluate(BOXES) == []


def test_a_still_has_no_boxes(page, monkeypatch):
    monkeypatch.setattr(stills, "chromium", lambda: nullcontext(page.context.browser))
    shown = [f'<div class="ll">{text}</div><style>{CSS}</style>' for text in ("정밀도", "재현율")]
    outputs = [new_output("display_data", {"text/html": html, "text/plain": ""}) for html in shown]
    cell = new_code_cell(outputs=[stills.freeze(output, 1) for output in outputs])
    notebook = new_notebook(cells=[cell])
    stills.attach_pictures(notebook, None)
    precision, recall = (output.data["image/png"] for output in notebook.cells[0].outputs)
    assert precision != recall  # three boxes look like any other three
