"""Outputs for the solutions, which must be readable with no kernel and in an untrusted notebook.

A saved widget reopens as "model not found" and an untrusted SVG is hidden,
as is every style sheet. So views and reports become PNGs. Their HTML stays in the output's
metadata, where `llmeval-lite export` finds it.
"""

import base64
import copy
import hashlib
import re
from typing import Any

from llmeval_lite.font import with_font
from llmeval_lite.ui.style import CSS

from .browser import chromium

FIGURE = re.compile(r'<img src="data:image/png;base64,([^"]+)"')
PAGE = '<!doctype html><head></head><div id="still">{}</div>'


def freeze(output: Any, execution_count: int) -> Any:
    """Drop the widget from an output, and mark what is to become a picture."""
    if "execution_count" in output:
        output.execution_count = execution_count
    data = output.get("data", {})
    data.pop("application/vnd.jupyter.widget-view+json", None)
    html = data.get("text/html", "")
    if figure := FIGURE.match(html):
        del data["text/html"]
        data["image/png"] = figure[1]
        output.metadata = {"image/png": {"alt": data["text/plain"]}}
    elif "<style>" in html and "ll-feedback" not in html:  # feedback reads well with no style
        digest = hashlib.sha256(html.encode()).hexdigest()[:16]
        output.metadata = {"image/png": {"alt": data["text/plain"]}, "still": digest}
        output.metadata["html"] = html.replace(f"<style>{CSS}</style>", "")
    return output


def _outputs(notebook: Any) -> list[Any]:
    return [o for cell in notebook.cells for o in cell.get("outputs", []) if "data" in o]


def without_pictures(notebook: Any) -> Any:
    """Pixels differ between machines, so stills are compared by the digest of their HTML."""
    notebook = copy.deepcopy(notebook)
    for output in _outputs(notebook):
        output.data.pop("image/png", None)
        if "still" in output.metadata:
            output.data.pop("text/html", None)
    return notebook


def attach_pictures(notebook: Any, previous: Any) -> None:
    """Turn each still into a PNG. Chromium is needed only for those that have changed."""
    earlier = _outputs(previous) if previous else []
    known = {o.metadata["still"]: o.data["image/png"] for o in earlier if "still" in o.metadata}
    stills = [output for output in _outputs(notebook) if "still" in output.metadata]
    if changed := [output for output in stills if output.metadata["still"] not in known]:
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 820, "height": 760})
            for output in changed:
                page.set_content(with_font(PAGE.format(output.data["text/html"])))
                png = page.locator("#still").screenshot()
                known[output.metadata["still"]] = base64.b64encode(png).decode()
    for output in stills:
        del output.data["text/html"]
        output.data["image/png"] = known[output.metadata["still"]]
