"""The generated notebooks. nbval runs them; these tests check that they are whole and current."""

import re

import jupytext
import nbformat
import pytest

from llmeval_lite.paths import NOTEBOOKS, SOLUTIONS, lessons
from tools.build_lessons import COMPUTED, SOURCES, stale

from .catalogue import VIEWS

each_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)


def code_of(path):
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "code")


@each_lesson
def test_generated_files_match_their_source(source):
    """This runs the lesson, so it also checks each computed number and each claim cell."""
    assert stale(source) == [], "run: python -m tools.build_lessons"


def test_a_wrong_number_or_claim_is_noticed(tmp_path):
    text = SOURCES[0].read_text(encoding="utf-8")
    source = tmp_path / SOURCES[0].name
    source.write_text(text.replace("len(tickets.text)", "len(tickets.text) + 1"), encoding="utf-8")
    assert len(stale(source)) == 2
    source.write_text('# %% tags=["claim"]\nassert 1 > 2\n')
    with pytest.raises(Exception, match="AssertionError"):
        stale(source)


@each_lesson
def test_prose_types_no_computed_looking_number(source):
    for cell in jupytext.read(source).cells:
        if cell.cell_type == "markdown":
            typed = re.sub(r"2408\.04667|7\.85", "", COMPUTED.sub("", cell.source))
            assert not re.findall(r"\d\.\d\d+", typed), "write it as `=expression`"


@each_lesson
def test_editions(source):
    learner, solved = (folder / f"{source.stem}.ipynb" for folder in (NOTEBOOKS, SOLUTIONS))
    checks = code_of(learner).count("check(")
    assert code_of(learner).count("return ...") == checks > 0
    assert '"output_type"' not in learner.read_text(encoding="utf-8")
    text = solved.read_text(encoding="utf-8")
    assert text.count('"Correct. Your') == checks
    assert "vnd.jupyter.widget" not in text and '"stderr"' not in text
    pictures = len(re.findall(r"views\.(?!upload|use_|COLOURS)", code_of(solved)))
    assert text.count('"image/png": "') == pictures


@pytest.mark.parametrize("lesson", lessons()[1:-1], ids=lambda path: path.stem)
def test_a_full_lesson_has_every_part(lesson):
    code = code_of(lesson)
    assert len(set(re.findall(r"views\.(\w+)", code)) & set(VIEWS)) >= 3
    assert code.count("check(") >= 2
    assert all(part in code for part in ("predict(", "quiz(", "show_figure(", "datasets."))
    assert "## Traps" in lesson.read_text(encoding="utf-8")


def test_every_view_is_in_a_lesson_and_every_lesson_has_a_source():
    assert set(VIEWS) <= set(re.findall(r"views\.(\w+)", "".join(map(code_of, lessons()))))
    assert [path.stem for path in lessons()] == [path.stem for path in SOURCES]
