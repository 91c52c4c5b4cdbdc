"""A learner's main path in stock Firefox, which Playwright cannot drive and Marionette can."""

import shutil

import pytest

from llmeval_lite.paths import lessons
from tools.browser import free_port, jupyterlab

from .learner import (
    IN_SIGHT,
    LIVE,
    LIVE_QUESTION,
    LIVE_VIEW,
    NOTEBOOK,
    SLOW,
    SMALL_WINDOW,
    wait_for_text,
)

marionette = pytest.importorskip("marionette_driver", reason="this needs marionette-driver")
Keys = marionette.keys.Keys

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not FIREFOX, reason="this needs Firefox on PATH"),
]

LESSON = lessons()[1]
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
DRAGGABLE = f"{LIVE_VIEW}.ll-touchable:has([data-drag])"
# Outputs that are still being drawn move the page, and the pointer would then miss its target.
AT_REST = """part => {
    if (!part) return null;
    window.tops.unshift(part.getBoundingClientRect().top);
    part.scrollIntoView({block: 'center'});
    return [1, 2, 3].every(look => Math.abs(window.tops[look] - window.tops[0]) < 2) && part;
}"""


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def value(self, expression, *args):
        return self.driver.execute_script(f"return {expression}", args, sandbox=None)

    def wait(self, expression, *args):
        waiting = marionette.Wait(self.driver, timeout=SLOW["timeout"] / 1000, interval=0.2)
        return waiting.until(lambda _: self.value(expression, *args), message=expression)

    def find(self, selector):
        """The first match, once there is one, and once it stays in the middle of the pane."""
        self.wait("document.querySelector(arguments[0])", selector)
        # A learner scrolls with the wheel, which tells the lesson to stop keeping a cell in sight.
        self.value("document.dispatchEvent(new WheelEvent('wheel')), window.tops = []")
        return self.wait(f"({AT_REST})(document.querySelector(arguments[0]))", selector)

    def open(self, url):
        self.driver.navigate(url)
        self.wait(f"{KERNEL}?.status == 'idle' && !document.querySelector('#jupyterlab-splash')")

    def finish(self, promise):
        self.value(f"void (window.ended = false, {promise}.finally(() => window.ended = true))")
        self.wait("window.ended")

    def run(self, command):
        self.finish(f"jupyterapp.commands.execute('{command}')")

    def run_all(self):
        self.run("notebook:run-all-cells")
        # JupyterLab scrolls to the last cell once it is drawn, perhaps during a drag. This cancels it.
        self.finish(f"{NOTEBOOK}.scrollToItem(0)")
        self.wait("!document.body.textContent.includes('Loading widget')")

    def press_with(self, modifier, key):
        keys = self.driver.actions.sequence("key", "keyboard")
        keys.key_down(modifier).send_keys(key).key_up(modifier).perform()

    def drag(self, element, pixels):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=element).pointer_down()
        mouse.pointer_move(pixels, 0, duration=200, origin="pointer").pointer_up().perform()


@pytest.fixture
def tab(tmp_path_factory):
    driver = marionette.marionette.Marionette(
        bin=FIREFOX,
        port=free_port(),
        headless=True,
        gecko_log=str(tmp_path_factory.mktemp("firefox") / "log"),
        prefs={"network.dns.disabled": True, "remote.prefs.recommended": True},  # no outside call
    )
    try:
        driver.start_session()
        driver.set_window_rect(**SMALL_WINDOW)
        yield Tab(driver)
    finally:
        driver.cleanup()


def move_a_slider_and_drag_the_picture(tab):
    """In opposite directions, so that the drag cannot end on a picture that the slider passed."""
    picture = f"document.querySelector('{DRAGGABLE} .ll-screen').innerHTML"
    for part, pixels in ((".noUi-handle", -40), ("[data-drag]", 40)):
        handle, before = tab.find(f"{DRAGGABLE} {part}"), tab.value(picture)
        tab.drag(handle, pixels)
        tab.wait(f"{picture} != arguments[0]", before)


def answer_a_prediction_and_move_on(tab):
    tab.find(f"{LIVE_QUESTION} .ll-options button").click()
    tab.wait(f"document.querySelector('{LIVE_QUESTION}').textContent.includes('You chose')")
    position = f"[{NOTEBOOK}.activeCellIndex, {NOTEBOOK}.widgets.length]"
    index, cells = tab.value(position)
    tab.driver.actions.sequence("key", "keyboard").send_keys("b").perform()
    tab.press_with(Keys.SHIFT, Keys.ENTER)
    assert tab.value(position) == [index + 1, cells]


def solve_an_exercise(tab):
    exercise = tab.value(
        f"{NOTEBOOK}.widgets.find(c => c.model.sharedModel.source.includes('check(\"precision')).node"
    )
    tab.value("arguments[0].scrollIntoView({block: 'center'})", exercise)
    lines = "[...arguments[0].querySelectorAll('.cm-line')]"
    tab.wait(f"{lines}.find(line => line.textContent.includes('return ...'))", exercise).click()
    keys = tab.driver.actions.sequence("key", "keyboard")
    keys.send_keys(Keys.END + Keys.BACK_SPACE * 3 + "tp / (tp + fp)").perform()
    tab.press_with(Keys.CONTROL, Keys.ENTER)
    tab.wait("arguments[0].textContent.includes('Correct.')", exercise)


def test_work_stop_and_come_back(tab, tmp_path):
    cards = f"document.querySelectorAll('{LIVE}').length"
    with jupyterlab(tmp_path) as url:
        tab.open(url.format(name=LESSON.name))
        tab.run_all()
        move_a_slider_and_drag_the_picture(tab)
        answer_a_prediction_and_move_on(tab)
        solve_an_exercise(tab)
        shown = tab.value(cards)
        tab.run("docmanager:save")
        wait_for_text(tmp_path / LESSON.name, "Correct.")
        tab.wait(f"!{NOTEBOOK}.model.dirty")
        tab.driver.navigate("about:blank")

    with jupyterlab(tmp_path) as url:
        tab.open(url.replace("/lab/tree/{name}", "/"))
        button = tab.wait("document.querySelector('.ll-resume:not(.lm-mod-hidden) button')")
        assert tab.value(f"[{cards}, document.body.textContent.includes('not found')]") == [
            0,
            False,
        ]
        button.click()
        tab.wait(f"{cards} == {shown}")
        tab.wait(f"({IN_SIGHT})(document.querySelector('{DRAGGABLE} .ll-ask'))")
        assert "You chose" in tab.value(f"document.querySelector('{LIVE_QUESTION}').textContent")
        move_a_slider_and_drag_the_picture(tab)
