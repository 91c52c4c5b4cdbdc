"""The docs' links resolve, and the teaching guide's demonstrations show what it says they do."""

import html
import re

import pytest

import llmeval_lite
from llmeval_lite.paths import NOTEBOOKS, ROOT, lessons

from .catalogue import VIEWS

TEACHING = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
DEMONSTRATIONS = re.findall(r"\| In `(\w+)`.*\n.*\n((?:\|.*\n)+)", TEACHING)
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md")), *lessons()]


@pytest.mark.parametrize(("name", "rows"), DEMONSTRATIONS, ids=[d[0] for d in DEMONSTRATIONS])
def test_demonstration(name, rows):
    live = VIEWS[name]()
    by_label = {live.view.controls[key].label: widget for key, widget in live.inputs.items()}
    for row in rows.splitlines():
        verb, label, value, seen = re.match(
            r"\| (\w+) \*(.+?)\*(?: to (.+?))? \| (.+)", row
        ).groups()
        if verb == "Press":
            live.buttons[label].click()
        else:
            by_label[label].value = type(by_label[label].value)(value)
        screen = html.unescape(re.sub("<[^>]+>", "", live.screen.value.replace("<div", " <div")))
        quotes = re.findall("`(.+?)`", seen)
        assert quotes
        for quote in quotes:
            assert re.search(rf"{re.escape(quote)}(?!\d)", screen), (quote, screen)


def test_every_lesson_has_teaching_notes():
    sections = re.findall(r"### (\d\d) (.*?)(?=\n##)", TEACHING, re.DOTALL)
    assert [number for number, _ in sections] == [path.stem[:2] for path in lessons()]
    for _, text in sections:
        assert all(part in text for part in ("The idea:", "| In `", "expect:", "Discuss:"))


def test_the_plans_add_up():
    rows = [line.split("|")[2:5] for line in TEACHING.splitlines() if line.count("|") == 5]
    *parts, total = rows[2 : rows.index([" **90** ", " **210** ", " **420** "]) + 1]
    minutes = [[sum(map(int, re.findall(r"\d+", cell))) for cell in row] for row in [*parts, total]]
    assert [sum(column) for column in zip(*minutes[:-1], strict=True)] == minutes[-1]


@pytest.mark.parametrize("page", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_resolve(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.is_file(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8").lower())
            assert anchor in [heading.replace(" ", "-") for heading in headings]


def test_every_public_name_is_in_the_reference_and_every_lesson_on_the_map():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert [name for name in llmeval_lite.__all__ if f"`{name}" not in reference] == []
    for page in (ROOT / "README.md", NOTEBOOKS / "00_start_here.ipynb"):
        assert all(path.name in page.read_text(encoding="utf-8") for path in lessons()[1:])
