"""A lesson's question, predictions, views and quiz, a screen each, in large type on Voilà."""

import re
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import nbformat

from ..paths import lessons

LIVE = re.compile(r'(views\.(?!upload)\w+\(\)|(predict|quiz)\("\w+"\))')
STYLE = """
:root { --ll-size: 19px; --jp-content-font-size1: 30px; --jp-notebook-padding: 0px; }
#rendered_cells { height: 100vh; overflow-y: auto; scroll-snap-type: y proximity; outline: 0; }
.jp-Cell, .jp-Notebook { padding: 0 !important; }
.jp-InputPrompt, .jp-OutputPrompt, .jp-Collapser, .anchor-link { display: none !important; }
.ll-card.ll-card.ll-card, .jp-RenderedMarkdown {
  box-sizing: border-box; min-height: 100vh; max-width: none; margin: 0; border: 0;
  padding: 14px 24px; scroll-snap-align: start;
}
.jp-RenderedMarkdown { padding: 6vh 6vw !important; }
.ll-card:has(.ll-options) { --ll-size: 28px; padding: 6vh 6vw !important; }
"""
SET_UP = f"""
from IPython.display import HTML
from llmeval_lite import views
from llmeval_lite.exercises import predict, quiz
HTML({f"<style>{STYLE}</style>"!r})
"""


def slides(lesson: Path) -> Any:
    notebook = nbformat.read(lesson, as_version=4)
    opening, *rest = notebook.cells
    opening.source = opening.source.partition("\n## ")[0]
    live = [cell for cell in rest if cell.cell_type == "code" and LIVE.fullmatch(cell.source)]
    notebook.cells = [nbformat.v4.new_code_cell(SET_UP), opening, *live]
    return notebook


def present(lesson: Path | None, options: list[str]) -> None:
    if not find_spec("voila"):
        raise SystemExit("Presenting needs Voilà. Install it with: pip install voila")
    from voila.app import Voila

    with tempfile.TemporaryDirectory() as folder:
        for path in lessons():
            nbformat.write(slides(path), Path(folder, path.name))
        Voila.launch_instance([str(Path(folder, lesson.name if lesson else "")), *options])
