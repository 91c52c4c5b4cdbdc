"""A lesson's question, predictions, views and quiz, a screen each, in large type on Voilà."""

import os
import re
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import nbformat

from ..paths import lessons

LIVE = re.compile(r'(views\.(?!upload)\w+\(\)|(predict|quiz)\("\w+"\))')
SET_UP = "from llmeval_lite import views\nfrom llmeval_lite.exercises import predict, quiz"
TEMPLATE = Path(__file__).with_name("present.html.j2")


def slides(lesson: Path) -> Any:
    notebook = nbformat.read(lesson, as_version=4)
    opening, *rest = notebook.cells
    opening.source = opening.source.partition("\n## ")[0]
    live = [cell for cell in rest if cell.cell_type == "code" and LIVE.fullmatch(cell.source)]
    notebook.cells = [nbformat.v4.new_code_cell(SET_UP), opening, *live]
    return notebook


def _contents() -> str:
    """In place of Voilà's own list of files, which is small and loads a font from the internet."""
    titles = {path.name: slides(path).cells[1].source.splitlines()[0][2:] for path in lessons()}
    links = (f'<a href="{{{{ base_url }}}}voila/render/{n}">{t}</a><br>' for n, t in titles.items())
    look = "font: 32px/1.8 system-ui, sans-serif; margin: 6vh 6vw"
    return f'<!doctype html><title>Lessons</title><body style="{look}">{"".join(links)}'


def present(lesson: Path | None, options: list[str]) -> None:
    if not find_spec("voila"):
        raise SystemExit("Presenting needs Voilà. Install it with: pip install voila")
    from voila.app import Voila

    with tempfile.TemporaryDirectory() as folder:
        (decks := Path(folder, "lessons")).mkdir()
        for path in lessons():
            nbformat.write(slides(path), decks / path.name)
        (template := Path(folder, "voila/templates/projector")).mkdir(parents=True)
        (template / "conf.json").write_text('{"base_template": "lab"}')
        shutil.copy(TEMPLATE, template / "index.html.j2")
        (template / "tree-lab.html").write_text(_contents(), encoding="utf-8")
        os.environ["JUPYTER_PATH"] = os.pathsep.join(
            [folder, os.environ.get("JUPYTER_PATH", folder)]
        )
        target = decks / lesson.name if lesson else decks
        Voila.launch_instance([str(target), "--template=projector", *options])
