from functools import partial
from unicodedata import normalize

import pytest
from sklearn import metrics as oracle

from llmeval_lite import datasets, f1_score, jaccard_score, views
from llmeval_lite.exercises import check

from ..test_views import touches
from .taught import assert_taught

GRID = [{"A", "C"}, {"B", "D"}], [{"A", "D"}, {"A", "D"}]
LETTERS = [set("abc")], [set("fbk")]
ORACLES = {
    "macro_jaccard": partial(oracle.jaccard_score, average="macro"),
    "micro_jaccard": partial(oracle.jaccard_score, average="micro"),
    "item_jaccard": partial(oracle.jaccard_score, average="samples", zero_division=1),
    "macro_f1": partial(oracle.f1_score, average="macro"),
    "micro_f1": partial(oracle.f1_score, average="micro"),
    "exact_match": oracle.accuracy_score,
    "hamming_loss": oracle.hamming_loss,
}


@pytest.mark.parametrize(
    ("anchor", "value", "text"),
    [
        ('pred_sets, average="samples")', jaccard_score(*GRID, average="samples"), "0.3333"),
        ('pred_sets, average="micro")', jaccard_score(*GRID, average="micro"), "0.3333"),
        ('pred_sets, average="macro")', jaccard_score(*GRID, average="macro"), "0.25"),
        ("# intersection over union", jaccard_score(*LETTERS, average="samples"), "0.2"),
    ],
)
def test_value(anchor, value, text):
    assert_taught("jaccard", anchor, value, text)


def test_the_small_views_agree_with_the_library():
    facts = views.jaccard_against_f1.draw().facts
    assert facts["f1"] == pytest.approx(f1_score(*LETTERS, average="samples"))
    assert facts["jaccard"] == views.two_sets.draw().facts["jaccard"] == 0.2


def test_a_tag_can_be_carried_to_each_region():
    tag_a = touches(views.two_sets.draw(), "drag")[0]
    assert [(settings["true"], settings["pred"]) for _, _, settings in tag_a["stops"]] == [
        ("a, b, c", "b, f, k"),
        ("a, b, c", "a, b, f, k"),
        ("b, c", "a, b, f, k"),
        ("b, c", "b, f, k"),
    ]
    assert tag_a["home"] == tag_a["stops"][0][:2]


def test_typed_tags_stay_text_and_all_are_counted():
    picture = views.two_sets.draw(true="<i>, " + ", ".join("가나다라마바사아"), pred="<i>,<i>")
    assert "&lt;i&gt;" in picture.html() and "<i>" not in picture.html()
    assert picture.facts["jaccard"] == 1 / 9 and "3 more" in picture.html()


@pytest.mark.parametrize(
    ("tag", "shown"),
    [
        ("refund", "refund"),
        ("refunds", "refund…"),
        ("재문의", "재문의"),
        ("배송지연문의", "배송지…"),
        ("VIP고객", "VIP고…"),
        ("ＶＩＰＳ", "ＶＩＰ…"),
        (normalize("NFD", "재문의"), "재문의"),
    ],
)
def test_a_tag_is_cut_by_its_width_and_is_whole_when_pointed_at(tag, shown):
    html = views.two_sets.draw(true=tag).html()
    assert f">{shown}<" in html and f'data-tip="{tag}"' in html


@pytest.mark.parametrize(("tp", "fn", "fp"), [(6, 4, 4), (1, 5, 0), (20, 20, 3), (0, 0, 0)])
def test_sliding_keeps_the_size_of_both_sets(tp, fn, fp):
    (rule,) = touches(views.jaccard_against_f1.draw(tp=tp, fn=fn, fp=fp), "drag")
    assert [*rule["home"], {"tp": tp, "fn": fn, "fp": fp}] in rule["stops"]
    for _, _, counts in rule["stops"]:
        assert (counts["tp"] + counts["fn"], counts["tp"] + counts["fp"]) == (tp + fn, tp + fp)
        assert views.jaccard_against_f1.settings(**counts) == counts


def test_each_tag_has_its_own_threshold_and_scikit_learns_scores():
    tickets, cuts = datasets.tickets(), [0.6, 0.2, 0.3, 0.4, 0.25, 0.5]
    facts = views.tag_thresholds.draw(**dict(zip(datasets.TAGS, cuts, strict=True))).facts
    for name, score in ORACLES.items():
        assert facts[name] == pytest.approx(score(tickets.tag_matrix, tickets.tag_scores >= cuts))


def test_the_decision_takes_either_macro_score_and_no_other():
    tickets = datasets.tickets("options")
    for name, score in ORACLES.items():
        answer = "options", round(score(tickets.tag_matrix, tickets.tag_scores >= 0.25), 2)
        passed = check("prompt_for_every_tag", answer).status == "passed"
        assert passed == name.startswith("macro")


def test_the_decision_names_a_score_only_when_it_is_that_one():
    def finding(*answer):
        return check("prompt_for_every_tag", answer).reason

    tickets = datasets.tickets("options")
    truth, scores = tickets.tag_matrix, tickets.tag_scores
    for cut in (0.3, 0.5):
        for name in ("macro_jaccard", "macro_f1"):
            assert finding("options", ORACLES[name](truth, scores >= cut)) == "other_threshold"
    per_item = oracle.jaccard_score(truth, scores >= 0.25, average="samples", zero_division=0)
    assert finding("options", per_item) == "per_item"
    assert finding("options", 0.2991) == "unsupported"  # near exact match, 0.2958, but not it
    # Hamming loss is 0.2229, and macro Jaccard at 0.5 is 0.2158.
    assert "more than one score" in check("prompt_for_every_tag", ("plain", 0.22)).message
