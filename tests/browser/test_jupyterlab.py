"""The lessons in real JupyterLab, started by `llmeval-lite start`."""

import urllib.error
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from llmeval_lite import datasets, total_agreement_rate
from llmeval_lite.paths import lessons
from tools.browser import command, jupyterlab, open_notebook, run_all, wait_for_kernel

from .operate import ERRORS, PICTURE, VIEW, answer, operate

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def url(browser, folder):
    with jupyterlab(folder) as address:
        yield address


@pytest.fixture
def scratch(page, url, folder, request):
    """Runs cells in a notebook of their own."""

    def run(*sources):
        notebook = nbformat.read(lessons()[0], as_version=4)
        notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(notebook, folder / f"{request.node.name}.ipynb")
        open_notebook(page, url.format(name=f"{request.node.name}.ipynb"))
        run_all(page)

    return run


def test_start_opens_lesson_00_behind_a_token(url):
    home = url.partition("/lab/")[0]
    assert "00_start_here.ipynb" in urllib.request.urlopen(home).url
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{home}/api/contents")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_every_control_works(page, url, lesson):
    open_notebook(page, url.format(name=lesson.name))
    run_all(page)
    code = [c.source for c in nbformat.read(lesson, as_version=4).cells if c.cell_type == "code"]
    expected = sum(source.endswith("()") and source.startswith("views.") for source in code)
    expected += sum(("views.live(" in s) - ("views.upload(" in s) for s in code)
    expect(page.locator(VIEW)).to_have_count(expected)
    for card in page.locator(VIEW).all():
        operate(card)
    for card in page.locator(".ll-card:has(.ll-options)").all():
        answer(card)
    assert page.locator(ERRORS).count() == 0
    assert page.locator(".jp-OutputArea img:not([alt])").count() == 0
    command(page, "kernelmenu:shutdown")


def test_a_learners_path(page, url, folder):
    (folder / "mine.ipynb").write_bytes(lessons()[1].read_bytes())
    open_notebook(page, url.format(name="mine.ipynb"))
    run_all(page)
    cell = page.locator(".jp-CodeCell", has_text="def my_precision")
    expect(cell).to_contain_text("Not attempted yet.")

    def attempt(formula):
        cell.locator(".cm-line", has_text="return").click()
        for key in ("End", "Shift+Home"):
            page.keyboard.press(key)
        page.keyboard.insert_text(f"return {formula}")
        page.keyboard.press("Control+Enter")

    attempt("tp / (tp + fn)")
    expect(cell).to_contain_text("That is recall")
    expect(cell.get_by_text("Hint 2 of 3")).to_be_hidden()
    cell.get_by_text("Hint 1 of 3").click()
    expect(cell.get_by_text("Hint 2 of 3")).to_be_visible()
    expect(cell.get_by_text("Hint 3 of 3")).to_be_hidden()
    attempt("tp / (tp + fp)")
    expect(cell).to_contain_text("Correct.")
    prediction = page.locator(".ll-card", has_text="Predict.")
    answer(prediction)

    command(page, "docmanager:save")
    assert "return tp / (tp + fp)" in (folder / "mine.ipynb").read_text(encoding="utf-8")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_for_kernel(page)
    command(page, "notebook:clear-all-cell-outputs")
    run_all(page)
    expect(cell).to_contain_text("Correct.")
    operate(page.locator(VIEW).first)
    answer(prediction)


def test_a_fast_drag_ends_on_the_tar_of_the_recorded_runs(page, scratch):
    scratch("from llmeval_lite import views\nviews.runs_grid()")
    card = page.locator(VIEW)
    track, box = card.locator(".noUi-base").first.bounding_box(), card.bounding_box()
    card.locator(".noUi-handle").first.hover()
    page.mouse.down()
    for share in (1, 0, 0.9, 0.1, 1):
        page.mouse.move(track["x"] + share * track["width"], track["y"], steps=12)
    page.mouse.up()
    runs = datasets.sum_runs()
    expect(card).to_contain_text(f"TARr@10 = {total_agreement_rate(runs.replies):.1%}")
    expect(card).to_contain_text(f"TARa@10 = {total_agreement_rate(runs.answers):.1%}")
    assert card.bounding_box() == box


def test_these_tests_fail_when_a_view_is_broken(page, scratch):
    scratch(
        "from llmeval_lite import views",
        "dead = views.first_slider()\ndead.inputs['right'].unobserve(dead.redraw, 'value')\ndead",
        "views.live(lambda x: 1 / (4 - x), x=(0, 4))",
    )
    expect(page.locator(VIEW)).to_have_count(2)
    dead, failing = page.locator(VIEW).all()
    with pytest.raises(AssertionError, match="changed nothing"):
        operate(dead, patience=1500)
    with pytest.raises(AssertionError, match="error in view"):
        operate(failing)
    assert "ZeroDivisionError" in failing.evaluate(PICTURE)


def test_upload_and_users_text(page, scratch, tmp_path):
    label = "<b>&$x$ 환불"
    (file := tmp_path / "mine.csv").write_text(f"gold,pred\n{label},b\nb,b\n", encoding="utf-8")
    (bad := tmp_path / "bad.csv").write_text("a,b\n1,2\n")
    scratch(
        "from llmeval_lite import read_results, report, views",
        "views.upload()",
        f"report(read_results({str(file)!r}))",
        f"views.two_sets(true={label!r})",
    )
    upload = page.locator(".ll-card:has(.widget-upload)")
    for path, shown in ((bad, "'a', 'b'"), (file, "Report on mine.csv")):
        with page.expect_file_chooser() as chooser:
            upload.locator(".widget-upload").click()
        chooser.value.set_files(path)
        expect(upload).to_contain_text(shown)
    with page.expect_download() as download:
        upload.get_by_text("Save this report").click()
    assert "Report on mine.csv" in download.value.path().read_text(encoding="utf-8")
    for output in page.locator(".jp-OutputArea-output").all():
        expect(output).to_contain_text(label)
    assert page.locator(".jp-OutputArea mjx-container").count() == 0
