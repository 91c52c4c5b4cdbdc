"""Nothing is clipped, overlaps or changes height, at any control's extreme."""

import pytest

from llmeval_lite import read_results, report
from llmeval_lite.views.style import CSS

from ..catalogue import VIEWS, extremes

FAULTS = """pictures => {
    const screen = document.querySelector('.ll'), faults = new Set(), heights = new Set();
    for (const html of pictures) {
        screen.innerHTML = html;
        heights.add(screen.offsetHeight);
        for (const e of [screen, ...screen.querySelectorAll('.ll-formula, .ll-panel, td, th')])
            if (e.scrollWidth > e.clientWidth + 1) faults.add('too wide: ' + e.textContent);
        for (const svg of screen.querySelectorAll('svg')) {
            const frame = svg.getBoundingClientRect();
            const texts = [...svg.querySelectorAll('text')].filter(t => t.textContent);
            const boxes = texts.map(t => t.getBoundingClientRect());
            boxes.forEach((a, i) => {
                if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.bottom > frame.bottom + 1)
                    faults.add('clipped: ' + texts[i].textContent);
                if (boxes.slice(0, i).some(b => a.left < b.right && b.left < a.right
                        && a.top + 3 < b.bottom && b.top + 3 < a.bottom))
                    faults.add('overlaps: ' + texts[i].textContent);
            });
        }
    }
    return [[...faults].slice(0, 3), [...heights]];
}"""


def measure(page, width, pictures):
    page.set_content(f'<!doctype html><style>{CSS}</style><div class="ll" style="width:{width}px">')
    return page.evaluate(FAULTS, pictures)


def test_every_view(page):
    found = {}
    for name, view in VIEWS.items():
        pictures = [view.draw(**values).html() for values in extremes(view)]
        typed = name == "edit_matrix"
        for width in (336, 560, 800):  # 336 is an 800-pixel window with the file list open
            faults, heights = measure(page, width, pictures)
            if faults or (len(heights) > 1 and not typed):  # typed class names may wrap
                found[name, width] = faults, heights
    assert found == {}


@pytest.mark.parametrize("labels", [2, 7, 50])
def test_a_report_with_long_labels(page, labels):
    names = [f"a_rather_long_label_{n}_환불" for n in range(labels)]
    rows = [{"gold": names[i % labels], "pred": names[i * i % labels]} for i in range(200)]
    assert measure(page, 600, [report(read_results(rows))._repr_html_()])[0] == []


def test_the_measure_notices_faults(page):
    wide = '<div class="ll-formula">' + "wide " * 60 + "</div>"
    clash = '<svg viewBox="0 0 99 40"><text y="20">one</text><text y="22">two</text></svg>'
    faults, heights = measure(page, 300, [wide, clash])
    assert faults[0].startswith("too wide") and "overlaps: two" in faults and len(heights) == 2
