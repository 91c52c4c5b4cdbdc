import re
from html import escape

import matplotlib.pyplot as plt
import pytest

from llmeval_lite import accuracy_score, datasets, f1_score, hamming_loss, jaccard_score, views
from llmeval_lite.views.style import number

from .catalogue import VIEWS, extremes

AWKWARD = ["<b>&$x$", "환불 요청", "very-long-label-" * 6]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_draws_at_every_extreme(view):
    assert "?" in view.question and view.presets
    for values in extremes(view):
        picture = view.draw(**values)
        html = picture.html()
        assert picture.panels and 0 < len(picture.says) <= 200
        assert not re.search(r"\b(nan|inf)\b", html), values
        assert all("aria-" in tag for tag in re.findall("<svg[^>]*>", html))


def test_an_undefined_value_says_why():
    html = views.four_counts.draw(tp=0, fp=0).html()
    assert "Precision = <b>undefined</b>" in html and "0/0: none flagged" in html


@pytest.mark.parametrize("label", AWKWARD)
def test_typed_labels_stay_text(label):
    for picture in (views.two_sets.draw(true=label), views.edit_matrix.draw(names=label)):
        assert escape(label) in picture.html() and "<b>&" not in picture.html()


def test_views_of_real_output_agree_with_the_metrics():
    t = datasets.tickets()
    tagged = t.tag_scores >= 0.5
    html = views.tag_thresholds.draw().html()
    for name, value in {
        "Macro Jaccard": jaccard_score(t.tag_matrix, tagged, average="macro"),
        "Per-item Jaccard (0/0 as 1)": jaccard_score(
            t.tag_matrix, tagged, average="samples", zero_division=1
        ),
        "Micro F1": f1_score(t.tag_matrix, tagged, average="micro"),
        "Exact match": accuracy_score(t.tag_matrix, tagged),
        "Hamming loss (0 is best)": hamming_loss(t.tag_matrix, tagged),
    }.items():
        assert f"{name}: {number(value)}" in html
    best = max(f1_score(t.complaint, t.complaint_score >= cut / 100) for cut in range(101))
    assert f"F-beta = <b>{number(best)}</b>" in views.best_threshold.draw().html()


def test_a_preset_draws_once_and_reset_returns_to_the_start():
    live, drawn = views.four_counts(tp=40), []
    start = live.screen.value
    live.screen.observe(drawn.append, "value")
    live.buttons["Always red"].click()
    assert len(drawn) == 1 and live.inputs["tp"].value == 90
    live.buttons["Reset"].click()
    assert live.screen.value == start


def test_a_wrong_setting_is_named():
    with pytest.raises(TypeError, match="It has tp, fn"):
        views.four_counts(hits=3)
    with pytest.raises(ValueError, match="runs from 0 to 100"):
        views.four_counts(tp=500)


def test_an_error_in_a_learners_function_shows_and_then_clears():
    live = views.live(lambda x: f"<{1 / x}>", x=(0, 4))
    live.inputs["x"].value = 0
    assert "ZeroDivisionError" in live.screen.value
    live.inputs["x"].value = 4
    assert "&lt;0.25&gt;" in live.screen.value


def test_own_functions_may_use_menus_fractions_and_figures():
    assert views.live(lambda a, b: f"{a} {b}", a=["x", "y"], b=(0.0, 1.0)).says == "x 0.5"
    assert "return" in views.live(lambda x: None, x=(0, 1)).says
    assert "<img" in views.live(lambda x: plt.figure(), x=(0, 1)).screen.value
    with pytest.raises(ValueError, match="low, high"):
        views.live(lambda x: x, x=5)
