"""A newer site brings its corrections, and keeps all that the learner has done on an older one."""

import json
import os
import shutil
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from llmeval_lite.commands.site import lite, pages
from llmeval_lite.paths import lessons

from .visitor import PANEL, SLOW, Visitor

START, MATRIX, F1 = (lesson.name for lesson in lessons()[:3])
WORDS = pages.WORDS["lessons"]
# The whole database, after a learner had solved one exercise and made two files on commit 8934481.
RELEASED = json.loads(Path(__file__).with_name("released_store.json").read_bytes())
FILL_STORE = """({name, version, stores}) => new Promise(done => {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => Object.entries(stores).forEach(([store, entries]) => {
        const made = opening.result.createObjectStore(store);
        for (const [key, value] of Object.entries(entries)) made.put(value, key);
    });
    opening.onsuccess = () => done(opening.result.close());
})"""
# The next save stops just before it writes, until the test calls releaseSaves().
HOLD_SAVES = """() => {
    const {contents} = jupyterapp.serviceManager;
    const save = contents.save.bind(contents);
    let released;
    contents.save = async (...what) => {
        await (released ??= new Promise(release => window.releaseSaves = release));
        return save(...what);
    };
}"""


def publish_an_update(site):
    """Python gets another folder, and a lesson is added. In every English lesson, every other
    cell is changed, the last is dropped, and one is added after the first."""
    (python,) = site.glob("python-*")
    pages.write(site, lite.config(site, python.rename(site / "python-newer")))
    index = site / "api/contents/all.json"
    listing = json.loads(index.read_bytes())
    entry = next(entry for entry in listing["content"] if entry["name"] == F1)
    listing["content"].append(entry | {"name": "99_new.ipynb", "path": "99_new.ipynb"})
    index.write_text(json.dumps(listing))
    shutil.copyfile(site / "files" / F1, site / "files/99_new.ipynb")
    for path in site.glob("files/*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells[::2]:
            cell.source += "\n# corrected"
        notebook.cells[1:-1] = [nbformat.v4.new_markdown_cell("New."), *notebook.cells[1:-1]]
        notebook.cells.pop()
        nbformat.write(notebook, path)


def sources(cells):
    return {cell["id"]: cell["source"] for cell in cells}


def test_an_update_reaches_a_warm_cache_and_a_saved_lesson(visit, site, www):
    published = shutil.copytree(site, www / "updated")
    for path in published.rglob("*"):
        os.utime(path, (1e9, 1e9))  # so old that the browser would trust its copies for years
    old_tab = visit(START, under="updated")
    answer = old_tab.solve("accuracy")
    old_tab.add_cell("my own cell")
    old_tab.page.evaluate(f"{PANEL}.model.sharedModel.deleteCell(1)")
    old_tab.page.evaluate(f"{PANEL}.context.save()")
    before = sources(old_tab.cells())
    deleted = nbformat.read(lessons()[0], as_version=4).cells[1].id
    old_tab.page.evaluate(f"jupyterapp.serviceManager.contents.get('{F1}', {{content: true}})")

    old_tab.page.close()

    publish_an_update(published)
    visitor = visit(START, under="updated")
    visitor.expect_file("99_new.ipynb")
    expect(visitor.page.get_by_text(WORDS("corrected"))).to_be_visible(**SLOW)
    expected = sources(nbformat.read(published / "files" / START, as_version=4).cells)
    del expected[deleted]
    ids, now = list(before), sources(visitor.cells())
    mine = {id: source for id, source in before.items() if source in (answer, "my own cell")}
    assert len(mine) == 2 and now == expected | mine
    (own,) = set(mine) - set(expected)
    assert [id for id in now if id != own] == list(expected)
    assert list(now)[list(now).index(own) - 1] == ids[ids.index(own) - 1]
    assert visitor.passed() == {"accuracy"}
    assert "# corrected" in visitor.open_beside(F1).cells()[0]["source"]


def test_a_tab_that_was_open_during_an_update_says_to_reload(browser, port, site, www):
    published = shutil.copytree(site, www / "meanwhile")
    with browser.new_context() as profile:
        visitor = Visitor.arriving(profile.new_page(), port, "meanwhile").open(START)
        publish_an_update(published)
        profile.new_cdp_session(visitor.page).send("Network.clearBrowserCache")
        visitor.page.evaluate(
            f"void jupyterapp.commands.execute('docmanager:open', {{path: '{F1}'}})"
        )
        expect(visitor.page.get_by_text(pages.WORDS["loading"]("updated"))).to_be_visible(**SLOW)


def test_the_store_of_the_last_release_opens_whole_and_no_delete_erases_a_lesson(browser, port):
    stored = RELEASED["stores"]["files"][START]["content"]["cells"]
    with browser.new_context() as profile:
        visitor = Visitor.arriving(page := profile.new_page(), port)
        page.goto(f"{visitor.address}icon.svg")
        page.evaluate(FILL_STORE, RELEASED)
        page.goto(f"{visitor.address}index.html")
        expect(page.locator(".progress").first).to_contain_text("1 of", **SLOW)

        visitor.open(START)
        assert sources(visitor.cells()) == sources(stored)
        assert visitor.passed() == {"accuracy"}
        assert visitor.python("print(open('notes.txt').read())") == "my notes: 정밀도\n"
        assert (
            visitor.python("print(open('runs/결과.bin', 'rb').read() == bytes(range(256)))")
            == "True\n"
        )
        expect(visitor.run('check("accuracy"')).to_contain_text("Correct", **SLOW)

        page.get_by_role("button", name=WORDS("open_newest")).click()
        first, second = (START.replace(".ipynb", f"-mine-{number}.ipynb") for number in (1, 2))
        visitor.expect_file(first)
        visitor.wait_for_notebook(START)
        assert sources(visitor.cells()) == sources(nbformat.read(lessons()[0], as_version=4).cells)
        assert visitor.saved_sources(first) == list(sources(stored).values())

        answer = visitor.solve("accuracy")
        visitor.delete(START)
        expect(page.get_by_text(WORDS("set_aside", copy=second))).to_be_visible(**SLOW)
        assert answer in visitor.saved_sources(second)
        assert answer not in visitor.saved_sources(START)

        for name in (MATRIX, "solutions"):
            visitor.delete(name)
            expect(page.get_by_text(WORDS("cannot_delete", name=name))).to_be_visible(**SLOW)
        visitor.delete(first)
        expect(visitor.listed(first)).to_have_count(0, **SLOW)


def test_a_lesson_that_is_deleted_while_it_is_being_saved_is_set_aside_whole(visit):
    visitor = visit(START)
    visitor.solve("accuracy")
    visitor.wait_until_saved()
    visitor.page.evaluate(HOLD_SAVES)
    visitor.show('check("accuracy"')
    visitor.edit('check("accuracy"', "def ", "# typed last\ndef ")
    visitor.page.keyboard.press("Shift")  # a key, so that the autosave takes this for work
    visitor.wait("'releaseSaves' in window")

    visitor.delete(START)
    visitor.page.wait_for_timeout(500)  # a delete that does not wait for the save gets ahead
    visitor.page.evaluate("releaseSaves()")
    copy = START.replace(".ipynb", "-mine-1.ipynb")
    expect(visitor.page.get_by_text(WORDS("set_aside", copy=copy))).to_be_visible(**SLOW)
    visitor.wait_until_saved()
    assert "# typed last" in "".join(visitor.saved_sources(copy))
    assert "# typed last" not in "".join(visitor.saved_sources(START))
