import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as oracle

from llmeval_lite import compare, read_results

from .test_report import FAILED, logged, results_of, shown

GOLD = ["a", "b", "c", "a"] * 25


def wrong_on(places, gold=GOLD):
    return [("b" if x == "a" else "a") if i in places else x for i, x in enumerate(gold)]


def test_figures_hold_whatever_the_order_of_the_rows():
    rng = np.random.default_rng(0)
    gold = rng.choice(list("abc"), 300)
    a, b = (np.where(rng.random(300) < p, gold, rng.choice(list("abc"), 300)) for p in (0.7, 0.6))
    order = rng.permutation(300)
    shuffled = results_of(gold[order].tolist(), b[order].tolist(), ids=order.tolist())
    made = compare(results_of(gold.tolist(), a.tolist()), shuffled)
    found = json.loads(json.dumps(made.to_dict(), allow_nan=False))

    only_a, only_b = int(np.sum((a == gold) & (b != gold))), int(np.sum((b == gold) & (a != gold)))
    assert (found["items"], found["only_a"], found["only_b"]) == (300, only_a, only_b)
    assert found["only_b_items"] == [str(i) for i in np.flatnonzero((b == gold) & (a != gold))]
    assert found["p_value"] == pytest.approx(stats.binomtest(only_a, only_a + only_b).pvalue)
    by_class = oracle.f1_score(gold, a, average=None) - oracle.f1_score(gold, b, average=None)
    assert [found["per_class"][x]["difference"] for x in "abc"] == pytest.approx(by_class)
    for name, expected in ("accuracy", (only_a - only_b) / 300), ("macro_f1", by_class.mean()):
        gap = found["differences"][name]
        assert gap["low"] < gap["estimate"] == pytest.approx(expected)
        assert gap["estimate"] < gap["high"]


@pytest.mark.parametrize(
    ("wrong_a", "wrong_b", "verdict", "words"),
    [
        (0, 4, "unclear", "do not show which is better"),
        (0, 0, "unclear", "the same answer to every item"),
        (5, 20, "a", "A is better than B. On the same 100 items, A is right 95.0% of the time"),
        (
            20,
            5,
            "b",
            "B is better than A. On the same 100 items, A is right 80.0% of the time and B 95.0%",
        ),
    ],
)
def test_verdicts(wrong_a, wrong_b, verdict, words):
    made = compare(*(results_of(GOLD, wrong_on(range(n))) for n in (wrong_a, wrong_b)))
    assert made.to_dict()["verdict"] == verdict
    assert words in repr(made) and words in shown(made)


def test_the_page_shows_what_was_fixed_and_broken():
    page = shown(compare(results_of(GOLD, wrong_on([1])), results_of(GOLD, wrong_on([2]))))
    assert "B does better Number of items: 1. Item 1 Gold: b A: a B: b" in page
    assert "A does better Number of items: 1. Item 2 Gold: c A: c B: a" in page


@pytest.mark.parametrize(("fixed", "listed"), [(40, 40), (700, 500)])
def test_every_changed_item_is_listed_up_to_a_stated_limit(fixed, listed):
    gold = GOLD * 8
    made = compare(results_of(gold, wrong_on(range(fixed), gold)), results_of(gold, gold))
    assert shown(made).count("Gold: ") == listed and len(made.to_dict()["only_b_items"]) == fixed
    assert ("at most 500" in shown(made)) == (fixed > listed)


def test_failed_requests_do_not_make_a_loser():
    made = compare(logged(GOLD, [FAILED] * 30 + GOLD[30:]), logged(GOLD, [*GOLD[:-1], FAILED]))
    found = made.to_dict()
    assert (found["items"], found["verdict"], found["only_b"]) == (69, "unclear", 0)
    assert [found[side]["failed_requests"] for side in "ab"] == [30, 1]
    assert "A: Failed requests: 30 of 100" in repr(made) and "for them: 31" in shown(made)
    with pytest.raises(ValueError, match="only 20 of the 100 items"):
        compare(logged(GOLD, [FAILED] * 40 + GOLD[40:]), logged(GOLD, GOLD[:60] + [FAILED] * 40))


def test_a_failed_run_of_an_item_leaves_its_other_runs_in_the_comparison():
    a = logged(GOLD, wrong_on(range(10)), [FAILED] * 10 + GOLD[10:])
    made = compare(a, results_of(GOLD, GOLD))
    gaps = made.to_dict()["differences"]
    assert (gaps["accuracy"]["a"], gaps["macro_f1"]["a"]) == (0.9, 1)
    assert "A: b (right in 0" not in shown(made) and "some of their runs: 10" in shown(made)


def test_repeats_are_not_more_items():
    a, b = results_of(GOLD, *[GOLD] * 10), results_of(GOLD, *[wrong_on(range(4))] * 3)
    found = compare(a, b).to_dict()
    assert (found["only_a"], found["only_b"], found["p_value"]) == (4, 0, pytest.approx(0.125))
    sometimes = compare(a, results_of(GOLD, GOLD, wrong_on(range(30)))).to_dict()
    # One of B's two runs is as good as A, so two runs cannot show that B is worse.
    assert (sometimes["only_a"], sometimes["verdict"]) == (30, "unclear")
    assert sometimes["differences"]["accuracy"]["estimate"] == pytest.approx(0.15)


def test_a_gap_that_lies_in_two_groups_is_not_clear():
    a, b = results_of(GOLD, GOLD), results_of(GOLD, wrong_on(range(10)))
    assert compare(a, b).to_dict()["verdict"] == "a"
    grouped = results_of(GOLD, wrong_on(range(10)), groups=[n // 5 for n in range(100)])
    found = compare(a, grouped).to_dict()
    assert found["verdict"] == "unclear" and found["p_value"] > 0.05
    assert found["differences"]["accuracy"]["low"] < 0


def test_too_few_groups_give_no_verdict():
    b = results_of(GOLD, wrong_on(range(0, 100, 2)), groups=[n // 20 for n in range(100)])
    made = compare(results_of(GOLD, GOLD), b)
    assert made.to_dict()["verdict"] == "unclear" and "not enough to decide" in repr(made)


@pytest.mark.parametrize(
    ("lost", "warning"), [(12, "clearly goes the other way in “ko”"), (1, "could be chance")]
)
def test_slices_that_disagree_with_the_total(lost, warning):
    a = results_of(GOLD, wrong_on(range(lost)), slices=["ko"] * 20 + ["en"] * 80)
    made = compare(a, results_of(GOLD, wrong_on(range(60, 100))))
    gaps = {name: found["estimate"] for name, found in made.to_dict()["slices"].items()}
    assert gaps == pytest.approx({"ko": -lost / 20, "en": 0.5})
    assert any(warning in text for text in made.warnings)


def test_slices_that_agree_raise_no_warning():
    a = results_of(GOLD, wrong_on(range(60, 80)), slices=["ko", "en"] * 50)
    assert "slices" not in repr(compare(a, results_of(GOLD, wrong_on(range(40)))))


def test_label_sets_choices_and_parse():
    a, b = results_of(["x|y", "x"], ["y|x", "x"]), results_of(["y|x", "x"], ["x", "x|z"])
    gaps = compare(a, b).to_dict()["differences"]
    assert gaps["hamming_loss"]["estimate"] == pytest.approx(-2 / 6)
    assert "Exact match 1.000 0.000 +100.0" in shown(compare(a, b))
    a, b = (results_of(["A", "B"], said, column="reply") for said in (["1A", "2B"], ["1A", "2C"]))
    found = compare(a, b, choices=["A", "B", "C"], parse=lambda reply: reply[-1]).to_dict()
    assert (found["only_a"], found["b"]["unparsed"]) == (1, 0)


def test_unread_replies_come_before_the_verdict():
    b = results_of(GOLD, ["I have no idea."] * 30 + GOLD[30:], column="reply")
    made = compare(results_of(GOLD, GOLD), b)
    assert repr(made).startswith("B: No answer could be read from 30 of 100")
    assert shown(made).index("No answer could") < shown(made).index("A is better")


def without_ids(gold, said, texts=None):
    rows = [{"gold": label, "pred": answer} for label, answer in zip(gold, said, strict=True)]
    return read_results([row | ({"text": texts[i]} if texts else {}) for i, row in enumerate(rows)])


def test_without_ids_items_are_matched_by_text():
    texts = [f"question {n}" for n in range(100)]
    b = without_ids(GOLD[::-1], wrong_on([0, 1])[::-1], texts[::-1])
    found = compare(without_ids(GOLD, wrong_on([1]), texts), b).to_dict()
    assert (found["only_a_items"], found["only_b"]) == (["1"], 0)


def test_a_text_that_comes_twice_is_two_items():
    gold, texts = ["a", "a", "b"], ["same", "same", "other"]
    a, b = without_ids(gold, gold, texts), without_ids(gold, ["b", "a", "b"], texts)
    assert compare(a, b).to_dict()["only_a_items"] == ["1"]


def test_ids_that_only_count_the_rows_of_a_sorted_file():
    a = {"id": [1, 2], "text": ["p", "q"], "gold": ["x", "x"], "pred": ["x", "y"]}
    b = a | {"text": ["q", "p"], "pred": ["y", "x"]}
    with pytest.raises(ValueError, match="another id.*item=False"):
        compare(read_results(a), read_results(b))
    assert compare(*(read_results(rows, item=False) for rows in (a, b))).to_dict()["only_a"] == 0
    reworded = read_results(b | {"text": ["Say: p", "Say: q"]})
    assert compare(read_results(a), reworded).to_dict()["only_a"] == 1


def test_two_columns_of_one_file_are_named_by_column():
    rows = {"id": [1, 2], "gold": ["x", "y"], "old": ["x", "x"], "new": ["x", "y"]}
    made = compare(*(read_results(rows, prediction=column) for column in ("old", "new")))
    assert repr(made).startswith("old (A) against new (B)")


def test_a_tools_marks_follow_their_items():
    a = logged(["x", "y"], ["x", "Y"], marks="10")
    b = logged(["y", "x"], ["y", "X"], ids=[1, 0], marks="10")
    found = compare(a, b).to_dict()
    assert (found["only_a_items"], found["only_b_items"]) == (["0"], ["1"])


def test_without_ids_or_texts_a_varied_gold_must_vouch_for_the_order():
    made = compare(without_ids(GOLD, GOLD), without_ids(GOLD, wrong_on([0])))
    assert made.to_dict()["only_a"] == 1 and "matched by position" in made.warnings[0]
    for a, b in (GOLD, GOLD[::-1]), (sorted(GOLD), sorted(GOLD)):
        with pytest.raises(ValueError, match="no item ids.*item="):
            compare(without_ids(a, a, ["same"] * 100), without_ids(b, b, ["same"] * 100))


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (lambda: results_of(GOLD[:98], GOLD[:98]), "In both: 98. Only in A: 2, such as '98', '99'"),
        (lambda: results_of([*GOLD, "a"], [*GOLD, "a"]), "Only in B: 1, such as '100'"),
        (lambda: results_of(wrong_on([2]), GOLD), "1 of 100 items: item '2' has 'c' in A and 'a'"),
        (lambda: results_of(GOLD, GOLD, slices=["x"] * 100), "different slice"),
    ],
)
def test_refusals(other, message):
    with pytest.raises(ValueError, match=message):
        compare(results_of(GOLD, GOLD, slices=GOLD), other())


def test_gold_in_another_case_is_the_same_gold():
    capitals = [label.upper() for label in GOLD]
    found = compare(results_of(GOLD, GOLD), results_of(capitals, capitals)).to_dict()
    assert found["per_class"]["a"] == {"items": 50, "f1_a": 1, "f1_b": 1, "difference": 0}


def test_saving_is_named_after_both_inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    a = results_of(["<b>", "x"], ["<b>", "<script>"], name="old.csv")
    compare(a, replace(a, name="new v1.5.jsonl")).save()
    assert "<script" not in (tmp_path / "old-vs-new-v1.5.html").read_text(encoding="utf-8")
    with pytest.raises(TypeError, match="read_results"):
        compare("old.csv", "new.csv")


def test_two_tables_in_memory_are_called_a_and_b():
    results = read_results({"gold": GOLD, "prediction": GOLD})
    assert repr(compare(results, results)).startswith("A against B\n")
