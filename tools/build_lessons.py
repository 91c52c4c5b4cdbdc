"""Generate the learner edition and the solutions from notebooks/source.

python -m tools.build_lessons [--check] [LESSON ...]
"""

import argparse
import json
import re
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from llmeval_lite.paths import NOTEBOOKS, SOLUTIONS

from .stills import attach_pictures, freeze, without_pictures

SOURCES = sorted((NOTEBOOKS / "source").glob("[0-9]*.py"))
COMPUTED = re.compile(r"`=(?!=)([^`]+)`")  # `=tp / (tp + fp)` or `=share:.0%`
SOLUTION = re.compile(r"^( *)# solution\n(?:.+\n)+", re.MULTILINE)
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
    "language_info": {"name": "python"},
}
# Runs in the lesson's kernel, beside each text cell that quotes a computed number.
QUOTE = """
print(__import__("json").dumps([
    format(value, spec or (".4g" if isinstance(value, float) else "")) for value, spec in [{}]
]))
"""


def editions(source: Path) -> tuple[Any, Any]:
    """Run a lesson. Returns the learner edition, and the solutions without their pictures."""
    cells = jupytext.read(source).cells
    to_run = [
        new_code_cell(_quoting(cell.source) if cell.cell_type == "markdown" else cell.source)
        for cell in cells
    ]
    client = NotebookClient(
        new_notebook(cells=to_run), kernel_name="python3", timeout=120, coalesce_streams=True
    )
    ran = client.execute(cwd=str(NOTEBOOKS)).cells
    learner, solved, executed = [], [], 0
    for cell, result in zip(cells, ran, strict=True):
        tags = cell.metadata.get("tags", [])
        if "claim" in tags:
            continue
        if cell.cell_type == "markdown":
            text = _prose(cell.source, result.outputs, folded="answer" in tags)
            blank, full = new_markdown_cell(text), new_markdown_cell(text)
        else:
            executed += 1
            blank = new_code_cell(SOLUTION.sub(r"\1return ...\n", cell.source + "\n").strip())
            full = new_code_cell(
                re.sub(r"(?m)^ *# solution\n", "", cell.source),
                execution_count=executed,
                outputs=[freeze(output, executed) for output in result.outputs],
            )
        solved.append(full)
        if "solution" not in tags:
            learner.append(blank)
    return _notebook(learner), _notebook(solved)


def _quoting(text: str) -> str:
    pairs = []
    for quoted in COMPUTED.findall(text):
        spec = re.search(r":([+,]?\.\d[f%]|,)$", quoted)
        pairs.append(f"(({quoted[: spec.start()]}), {spec[1]!r})" if spec else f"(({quoted}), '')")
    return QUOTE.format(", ".join(pairs)) if pairs else ""


def _prose(text: str, outputs: list[Any], folded: bool) -> str:
    values = iter(json.loads(outputs[0].text) if outputs else [])
    text = COMPUTED.sub(lambda _: next(values), text)
    fold = "<details><summary><b>What you should see</b></summary>\n\n{}\n\n</details>"
    return fold.format(text) if folded else text


def _notebook(cells: list[Any]) -> Any:
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"
    return new_notebook(cells=cells, metadata=METADATA)


def stale(source: Path) -> list[Path]:
    """The generated files that no longer match `source`."""
    targets = (folder / f"{source.stem}.ipynb" for folder in (NOTEBOOKS, SOLUTIONS))
    return [
        target
        for target, fresh in zip(targets, editions(source), strict=True)
        if not target.exists() or without_pictures(_read(target)) != without_pictures(fresh)
    ]


def build(source: Path) -> None:
    learner, solved = editions(source)
    name = f"{source.stem}.ipynb"
    attach_pictures(solved, _read(SOLUTIONS / name) if (SOLUTIONS / name).exists() else None)
    nbformat.write(learner, NOTEBOOKS / name)
    nbformat.write(solved, SOLUTIONS / name)


def _read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=[""], help="numbers, such as 01")
    parser.add_argument("--check", action="store_true", help="write nothing; list stale files")
    args = parser.parse_args()
    sources = [source for source in SOURCES if source.name.startswith(tuple(args.lessons))]
    if not sources:
        parser.error("no such lesson in notebooks/source")
    if args.check:
        found = [path for source in sources for path in stale(source)]
        print(*found, sep="\n")
        return int(bool(found))
    for source in sources:
        build(source)
        print("built", source.stem)
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
