"""The pictures that a site with no matplotlib shows for static figures: those of the solutions."""

import json
from pathlib import Path

from ...language import languages
from ...paths import edition
from ...ui.figures import stored_name


def write(folder: Path) -> None:
    folder.mkdir()
    for language in languages():
        for solution in edition(language).solutions.glob("*.ipynb"):
            for description, png in figures_in(solution).items():
                (folder / f"{stored_name(description)}.txt").write_text(png, encoding="ascii")


def figures_in(solution: Path) -> dict[str, str]:
    """Each figure's description, and its PNG in base 64. A still of a view is no figure."""
    cells = json.loads(solution.read_bytes())["cells"]
    return {
        output["metadata"]["image/png"]["alt"]: output["data"]["image/png"]
        for cell in cells
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {}) and "still" not in output["metadata"]
    }
