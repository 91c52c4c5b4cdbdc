"""Use every control on a page from the keyboard, and see each picture change."""

from playwright.sync_api import TimeoutError as NoChange
from playwright.sync_api import expect

VIEW = ".ll-card:has(.ll-screen)"
CONTROLS = ".noUi-handle, input, .ll-row button, .widget-toggle-buttons button:not(.mod-active)"
ERRORS = ".ll-error, [data-mime-type$='jupyter.stderr'], [data-mime-type$='jupyter.error']"
PICTURE = "card => card.querySelector('.ll-screen').innerHTML"
KEYS = """c => c.matches('.noUi-handle')
    ? (+c.ariaValueNow == +c.ariaValueMax ? 'Home' : 'End')
    : c.matches('[type=number]') ? 'ArrowUp' : c.matches('input') ? 'z' : 'Space'"""


def press(card, control, key, patience=15_000):
    before = card.evaluate(PICTURE)
    control.press(key)
    try:
        card.page.wait_for_function(
            f"([card, before]) => ({PICTURE})(card) != before",
            arg=[card.element_handle(), before],
            timeout=patience,
        )
    except NoChange:
        raise AssertionError(f"{key} changed nothing in: {card.inner_text()[:80]}") from None
    assert card.locator(ERRORS).count() == 0, f"error in view: {card.inner_text()}"


def operate(card, patience=15_000):
    start, height = card.evaluate(PICTURE), card.bounding_box()["height"]
    *presets, reset = card.locator(".ll-buttons button").all()
    for control in card.locator(CONTROLS).all():
        press(card, control, key := control.evaluate(KEYS), patience)
        if key != "z":  # a longer label may need another line
            assert card.bounding_box()["height"] == height, "the page jumped"
        press(card, reset, "Enter")
    assert card.evaluate(PICTURE) == start
    for preset in presets:
        preset.press("Enter")
    reset.press("Enter")


def answer(card):
    expect(card.locator(".ll-note")).to_have_count(0)
    card.locator("button").first.press("Enter")
    expect(card.locator(".ll-note").first).to_contain_text("You chose", timeout=15_000)
