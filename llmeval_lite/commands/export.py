"""The solved course as static HTML. Every page is one file that loads nothing else."""

import base64
import io
import re
from html import escape
from pathlib import Path
from typing import Any

import mistune
import nbformat
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import math_to_image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..paths import CHEAT_SHEET, QUIZ, SOLUTIONS, lessons

MARK = '<meta name="generator" content="llmeval-lite">'
MATHS = re.compile(r"\$\$(.+?)\$\$|\$([^$\n]+)\$", re.DOTALL)
CSS = Path(__file__).with_name("export.css").read_text(encoding="utf-8")


def _formula(match: re.Match[str]) -> str:
    tex = " ".join((match[1] or match[2]).split())
    picture = io.BytesIO()
    drawn = tex.replace(r"\frac", r"\dfrac") if match[1] else tex
    math_to_image(f"${drawn}$", picture, FontProperties(size=13), format="svg")
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}"
    return f'<img class="{"formula" * bool(match[1])}" src="{source}" alt="{escape(tex)}">'


def _prose(markdown: str) -> str:
    return str(mistune.html(MATHS.sub(_formula, markdown).replace(".ipynb)", ".html)")))


def _output(output: Any) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        alt = escape(data["text/plain"])
        return f'<p><img src="data:image/png;base64,{data["image/png"]}" alt="{alt}"></p>'
    plain = escape(data.get("text/plain") or output.get("text", ""))
    return str(data.get("text/html", f'<pre class="output">{plain}</pre>'))


def _cell(cell: Any) -> str:
    if cell.cell_type == "markdown":
        return _prose(cell.source)
    code = str(highlight(cell.source, PythonLexer(), HtmlFormatter()))
    return code + "".join(map(_output, cell.outputs))


def _page(name: str, title: str, body: str) -> str:
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8">{MARK}'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title>"
        f"<style>{CSS}{HtmlFormatter().get_style_defs('.highlight')}</style>"
        f'<body class="{name}"><nav><a href="index.html">llmeval-lite</a></nav>{body}</body></html>'
    )


def export(folder: Path) -> Path:
    """Write the pages, replacing only those of an earlier export. Returns the index."""
    pages = {}
    for lesson in lessons():
        cells = nbformat.read(SOLUTIONS / lesson.name, as_version=4).cells
        title = cells[0].source.splitlines()[0].lstrip("# ")
        pages[lesson.stem] = title, "".join(map(_cell, cells))
    pages["cheat-sheet"] = "Cheat sheet", _prose(CHEAT_SHEET.read_text(encoding="utf-8"))
    pages["quiz"] = "Entry and exit quiz", _prose(QUIZ.read_text(encoding="utf-8"))
    links = "".join(f'<li><a href="{n}.html">{escape(t)}</a></li>' for n, (t, _) in pages.items())
    intro = (
        "<h1>How to judge an LLM</h1><p>The solved course, with a picture of each live view.</p>"
    )
    pages["index"] = "How to judge an LLM", f"{intro}<ul>{links}</ul>"

    paths = {name: folder / f"{name}.html" for name in pages}
    for path in paths.values():
        if path.exists() and MARK.encode() not in path.read_bytes():
            raise SystemExit(f"{path} is not from an earlier export. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, (title, body) in pages.items():
        paths[name].write_text(_page(name, title, body), encoding="utf-8")
    return paths["index"]
