import json
import re
import subprocess
import sys
import unicodedata
from dataclasses import asdict, replace
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as oracle

from llmeval_lite import read_results, report, stability
from llmeval_lite.metrics.intervals.interval import CAUTIONS
from llmeval_lite.results import wording
from llmeval_lite.results.answers import read_answers
from llmeval_lite.results.data import CUT_OFF, FAILED, Coded


def results_of(gold, *runs, column="pred", ids=None, **fields):
    """`fields` are set on the results; a list among them has a text an item."""
    ids = range(len(gold)) if ids is None else ids
    rows = [
        {"id": item, "run": n, "gold": label, column: said}
        for n, run in enumerate(runs)
        for item, label, said in zip(ids, gold, run, strict=True)
    ]
    coded = {k: Coded.of(map(str, v)) if isinstance(v, list) else v for k, v in fields.items()}
    return replace(read_results(rows), **coded)


def logged(gold, *runs, marks=None, **fields):
    """Results as a log gives them. A run has FAILED for a failed request; `marks` is like "101"."""

    def grid(cells):
        coded = Coded.of(cell for item in zip(*cells, strict=True) for cell in item)
        return Coded(coded.values, coded.codes.reshape(len(gold), -1))

    replies = [["" if said == FAILED else said for said in run] for run in runs]
    results = results_of(gold, *[gold] * len(runs), **fields)
    return replace(
        results,
        coded_predictions=grid(replies),
        statuses=grid([[said if said in (FAILED, CUT_OFF) else "" for said in r] for r in runs]),
        marks=grid([marks]) if marks else None,
    )


def of(gold, *runs, choices=None, parse=None, **fields):
    return report(results_of(gold, *runs, **fields), choices=choices, parse=parse)


def answers_in(*arguments, **options):
    """Items x runs, with None for an unparsed reply."""
    found = read_answers(*arguments, **options)
    return [[found.values[code] for code in row] for row in found.codes]


def shown(made):
    """The page's text, as a reader meets it."""
    return " ".join(
        unescape(re.sub(r"(?s)<style>.*?</style>|<.*?>", " ", made._document())).split()
    )


@pytest.mark.parametrize("items", [200, 2000])
def test_figures_equal_scikit_learns(items):
    rng = np.random.default_rng(0)
    gold = rng.choice(list("abcd"), items, p=[0.4, 0.3, 0.2, 0.1])
    runs = np.where(rng.random((2, items)) < 0.6, gold, rng.choice(list("abcde"), (2, items)))
    found = json.loads(json.dumps(of(gold.tolist(), *runs.tolist()).to_dict(), allow_nan=False))
    for average in ("macro", "micro"):
        expected = np.mean([oracle.f1_score(gold, run, average=average) for run in runs])
        assert found[f"{average}_f1"] == pytest.approx(expected)
    kappas = [oracle.cohen_kappa_score(gold, run) for run in runs]
    assert found["kappa"] == pytest.approx(np.mean(kappas))
    pooled = oracle.classification_report(
        np.tile(gold, 2), runs.ravel(), output_dict=True, zero_division=0
    )
    for label in "abcd":
        precision, recall, f1, support = pooled[label].values()
        expected = {"items": support / 2, "precision": precision, "recall": recall, "f1": f1}
        assert found["per_class"][label] == pytest.approx(expected)
    assert found["per_class"]["e"] == {"items": 0, "precision": 0, "recall": None, "f1": 0}


def test_stability_equals_the_functions():
    rng = np.random.default_rng(1)
    gold = rng.choice(["A", "B"], 200).tolist()
    replies = rng.choice(["A", "Answer: A", "B", "Hmm."], (200, 3), p=[0.4, 0.2, 0.2, 0.2])
    found = of(gold, *replies.T.tolist(), column="reply").to_dict()
    expected = asdict(stability(replies.tolist(), gold, ["A", "B"]))
    assert {key: found[key] for key in expected} == expected


def test_missing_replies_agree_with_nothing():
    found = of(["A", "B"], ["A", None], ["A", None], column="reply").to_dict()
    assert (found["tar_raw"], found["tar_answer"], found["unparsed"]) == (0.5, 0.5, 2)


def test_thirty_of_thirty_is_not_certainty():
    made = of(["a", "b"] * 15, ["a", "b"] * 15)
    assert made.to_dict()["intervals"]["accuracy"] == pytest.approx([0.8865, 1], abs=5e-5)


def test_an_untrusted_interval_says_so_on_the_spot():
    gold = [f"intent {n % 77}" for n in range(200)]
    made = of(gold, gold[:150] + gold[:50])
    assert set(made.to_dict()["interval_cautions"]) == {"macro_f1"}
    assert re.search(r"Macro F1 [\d.]+ [\d.]+ to [\d.]+ ⚠ This interval cannot be", shown(made))
    assert "interval for “Macro F1” cannot be trusted, because some classes" in repr(made)


def test_every_caution_has_words():
    assert set(wording.WORDS["intervals"]) == set(CAUTIONS) - {"weak_judge", "judge_mismatch"}


@pytest.mark.parametrize(
    ("gold", "said", "answers"),
    [
        (["good", "bad"], ["GOOD", " Bad "], ["good", "bad"]),
        (["card lost ", "fee"], ["Card  Lost", "fee"], ["card lost", "fee"]),
        (["환불", "배송"], [unicodedata.normalize("NFD", "환불"), "배송"], ["환불", "배송"]),
        (["(B)", "(A)"], ["b", "(A)"], ["B", "A"]),
        ([1, 0], [True, "FALSE"], ["1", "0"]),
        ([True, False], [1, 0.0], ["True", "False"]),
        ([0, 1, 2], [0, True, 2], ["0", "True", "2"]),
        (["US", "us"], ["us", "US"], ["us", "US"]),
        (["yes", "no"], ["So the answer is no.", ""], ["no", None]),
        (["a", "b", "b"], ["a", "Other", "OTHER"], ["a", "Other", "Other"]),
    ],
)
def test_how_a_prediction_is_read(gold, said, answers):
    assert answers_in(results_of(gold, said)) == [[answer] for answer in answers]


@pytest.mark.parametrize(
    ("column", "said", "answer"),
    [
        ("pred", "LATE | refund", {"late", "refund"}),
        ("pred", "late|urgent", {"late", "urgent"}),
        ("pred", None, None),
        ("pred", "", frozenset()),  # no labels, joined by bars
        ("pred", "[]", set()),
        ("pred", "Sorry, I cannot tag this message.", None),
        ("pred", "No idea.", None),
        ("pred", "无法分类。", None),
        ("pred", "urgent", {"urgent"}),
        ("reply", '["late", "urgent"]', {"late", "urgent"}),
        ("reply", "Tags: late, refund", {"late", "refund"}),
        ("reply", "I cannot tell from this.", None),
        ("reply", "", None),
    ],
)
def test_how_a_label_set_is_read(column, said, answer):
    results = results_of(["late|refund", "late"], [said, "late"], column=column)
    assert answers_in(results)[0] == [answer]


def test_choices():
    assert of(["A"], ["C"], column="reply", choices=["A", "C"]).to_dict()["unparsed"] == 0
    assert of(["A"], ["junk"], choices=["A", "C"]).to_dict()["unparsed"] == 1
    sets = of(["a|b", "a"], ["a", "a"], choices=list("abcde"))
    assert sets.to_dict()["hamming_loss"] == pytest.approx(1 / 10)
    replies = ["The area is 45.", "The area is 90."]
    made = of(["A", "B"], replies, column="reply", choices={"A": "45", "B": "90"})
    assert made.to_dict()["accuracy"] == 1


def test_parse_takes_the_parsers_place():
    def last_number(reply):
        numbers = re.findall(r"\d+", reply)
        return int(numbers[-1]) if numbers else None

    results = results_of([4, 7, 9, 9], ["2+2 -> 4", "3+4 -> 8", "no idea", ""], column="reply")
    assert answers_in(results, parse=last_number) == [["4"], ["8"], [None], [None]]
    assert answers_in(results, [4, 7, 9], last_number) == [["4"], [None], [None], [None]]
    shifted = of([0, 1], [1, 2], parse=lambda said: int(said) - 1)
    assert shifted.to_dict()["accuracy"] == 1
    sets = of(["a|b", "a"], ["b+A", "b"], column="reply", parse=lambda reply: reply.split("+"))
    assert sets.to_dict()["accuracy"] == 0.5


def test_a_faulty_parse_names_the_reply():
    with pytest.raises(IndexError, match="failed on the reply 'A'"):
        of(["A"], ["A"], parse=lambda reply: reply.split(":")[1])
    with pytest.raises(TypeError, match="Return one label"):
        of(["A"], ["A"], parse=str.split)


@pytest.mark.parametrize(("unparsed", "leads"), [(10, False), (11, True)])
def test_above_a_tenth_unparsed_comes_before_any_score(unparsed, leads):
    replies = ["Hmm."] + ["Who knows."] * (unparsed - 1) + ["The answer is A."] * (100 - unparsed)
    made = of(["A", "B"] * 50, replies, column="reply")
    listed = [{"reply": "Who knows.", "count": unparsed - 1}, {"reply": "Hmm.", "count": 1}]
    assert made.to_dict()["unparsed_replies"] == listed
    page = shown(made)
    assert (page.index("Who knows.") < page.index("Accuracy")) is leads
    assert ("The model is right" not in page) is leads
    assert repr(made).startswith("No answer could be read from 11 of 100") is leads
    assert "Read as The answer is A. A" in page


def test_unread_sentences_among_predictions_lead_too():
    made = of(["yes", "no"] * 2, ["yes", "no", "I could not say, really.", "maybe"])
    assert repr(made).startswith("No answer could be read from 1 of 4")


def test_labels_under_other_names():
    gold = ["pos", "neg", "neutral"] * 10
    said = ["positive", "negative", "neutral"] * 10
    with pytest.raises(ValueError, match="“negative”, “positive”.*names="):
        of(gold, said)
    assert of(gold, said, choices={*gold, *said}).to_dict()["accuracy"] == pytest.approx(1 / 3)
    with pytest.raises(ValueError, match="“positive”.*names="):
        of(gold, ["positive", "neg", "neutral"] * 10)
    with pytest.raises(ValueError, match="“mal”.*names="):
        of(gold, gold[:15] + ["bien", "mal", "neutre"] * 5)
    assert of(["a"] * 29 + ["b"], ["a", "unsure"] * 15).to_dict()["accuracy"] == 0.5
    assert of([3, 4] * 10, [3, 4, 5, 2] * 5).to_dict()["accuracy"] == 0.5
    assert "gold label: “unsure”" in shown(of(gold, ["unsure", "unsure", "neutral"] * 10))


def test_options_numbered_from_0_and_from_1():
    from_0, from_1 = [0, 1, 2, 3] * 5, [1, 2, 3, 4] * 5
    with pytest.raises(ValueError, match="Gold is numbered from 0 and the answers from 1"):
        of(from_0, from_1)
    with pytest.raises(ValueError, match="Gold is numbered from 1 and the answers from 0"):
        of(from_1, from_0)
    assert of(from_0, from_1, choices=range(5)).to_dict()["accuracy"] == 0


def test_one_sentence_does_not_hide_that_nothing_is_shared():
    with pytest.raises(ValueError, match="other labels than gold"):
        of([0, 1, 2], ["A", "B", "It must be the last one."], column="reply")


def test_a_space_of_no_width_does_not_split_a_label():
    assert of(["a", "b"], ["a\u200b", "\ufeffb"]).to_dict()["accuracy"] == 1


def test_marks_that_agree_with_the_labels_give_a_confusion_matrix():
    made = report(logged(list("aabb"), ["A", "The answer is b.", "b", ""], marks="1010"))
    assert made.to_dict()["per_class"]["b"] == {
        "items": 2,
        "precision": 0.5,
        "recall": 0.5,
        "f1": 0.5,
    }
    assert "Answer → a b (unparsed) a 1 1 0 b 0 1 1" in shown(made)


@pytest.mark.parametrize(
    ("said", "marks"),
    [(["not spam", "spam", "ham", "ham"], "1111"), (["spam", "SPAM"] * 2, "1000")],
)
def test_marks_that_disagree_with_the_labels_give_accuracy_alone(said, marks):
    made = report(logged(["spam", "spam", "ham", "ham"], said, marks=marks))
    assert (made.to_dict()["accuracy"], made.to_dict()["per_class"]) == (marks.count("1") / 4, {})
    assert "the label that they state: 1." in repr(made) and "Recall" not in shown(made)


def test_marked_free_text_has_no_classes():
    gold = [f"answer {n}" for n in range(3000)]
    results = replace(logged(["a"] * 3000, gold, marks="100" * 1000), coded_gold=Coded.of(gold))
    made = report(results)
    assert list(made.to_dict()["intervals"]) == ["accuracy"]
    assert "marked 33.3%" in shown(made) and "F1" not in shown(made)


@pytest.mark.parametrize(
    ("both", "only_model", "only_baseline", "beats"),
    [(10, 110, 90, False), (10, 130, 90, True), (100, 8, 0, True), (100, 0, 0, False)],
)
def test_the_baseline_is_compared_item_by_item(both, only_model, only_baseline, beats):
    """In the first and third, the accuracy's own interval would say the opposite."""
    others = [f"class {item % 7}" for item in range(140)]
    gold = ["common"] * (both + only_baseline) + others
    said = ["common"] * both + ["class 0"] * only_baseline
    said += others[:only_model] + ["common"] * (140 - only_model)
    assert (stats.binomtest(only_model, max(1, only_model + only_baseline)).pvalue < 0.05) == beats
    made = of(gold, said)
    assert made.to_dict()["beats_baseline"] is beats
    assert ("not clearly better" in str(made)) != beats


def test_checks_that_name_no_answer_have_no_baseline():
    made = report(
        replace(logged(["a", "a"], ["x", "y"], marks="10"), coded_gold=Coded.of(["", ""]))
    )
    assert (made.to_dict()["accuracy"], made.to_dict()["baseline_accuracy"]) == (0.5, None)
    assert not re.search("F1|kappa|aseline|most common|Gold:", shown(made))


def test_a_failed_request_is_left_out_and_the_page_says_so_beside_the_score():
    made = report(logged(list("aabbc"), ["a", "b", "b", FAILED, FAILED], slices=list("xxyyz")))
    found, without = made.to_dict(), of(list("aab"), list("abb"), slices=list("xxy")).to_dict()
    assert (found["failed_requests"], without["failed_requests"]) == (2, 0)
    for key in ("items", "accuracy", "macro_f1", "intervals", "per_class", "unparsed", "slices"):
        assert found[key] == without[key]
    assert re.match(r"- Failed requests: 2 of 5\..*would be 40.0%", repr(made).splitlines()[1])
    assert shown(made).index("Failed requests") < shown(made).index("Before you rely")


def test_an_item_with_one_failed_run_keeps_its_other_runs():
    made = report(logged(list("abab"), list("abab"), [FAILED, "a", "a", "b"], [FAILED] * 4))
    found = made.to_dict()
    assert (found["items"], found["runs"], found["failed_requests"]) == (4, 2, 5)
    assert (found["accuracy"], found["unparsed"]) == (3.5 / 4, 0)
    assert found["tar_answer"] == pytest.approx(2 / 3) and "some of their runs: 1" in shown(made)


def test_when_no_item_has_all_its_runs_only_accuracy_is_given():
    made = report(logged(["a", "b"], ["a", FAILED], [FAILED, "a"]))
    assert made.to_dict()["accuracy"] == 0.5 and not re.search("F1|TAR", shown(made))


def test_no_score_if_most_requests_failed():
    with pytest.raises(ValueError, match="2 of the 3 requests failed"):
        report(logged(list("aab"), ["a", FAILED, FAILED]))


def test_replies_that_were_cut_off_are_counted_and_shown():
    made = report(logged(list("abab"), ["a", "b", "a", CUT_OFF]))
    assert (made.to_dict()["cut_off"], made.to_dict()["accuracy"]) == (1, 0.75)
    assert "token limit: 1 of 4" in repr(made) and f"Reply Times {CUT_OFF} 1" in shown(made)


def test_both_figures_are_named_where_the_order_of_a_list_would_matter():
    gold = [["find", "reply"], ["find", "reply"], ["find"], ["reply"]]
    made = of(gold, [["reply", "find"], ["find", "reply"], ["find"], ["find"]])
    assert (made.to_dict()["accuracy"], made.to_dict()["ordered_accuracy"]) == (0.75, 0.5)
    assert "75.0% in any order, and 50.0% in the same order" in repr(made)
    assert "Exact match, in the same order 0.500" in shown(made)
    assert "ordered_accuracy" not in of(gold, gold).to_dict()


GOLD = ["a"] * 150 + ["b"] * 50


def test_groups_widen_the_interval():
    said = ["b"] * 50 + GOLD[50:]
    alone, grouped = (
        np.ptp(of(GOLD, said, groups=groups).to_dict()["intervals"]["accuracy"])
        for groups in (None, [n // 10 for n in range(200)])
    )
    assert grouped > 2.5 * alone
    sliced = of(GOLD, said, groups=[n // 10 for n in range(200)], slices=["all"] * 200)
    whole = sliced.to_dict()["slices"]["all"]
    assert whole["high"] - whole["low"] == pytest.approx(grouped)
    few = of(GOLD, said, groups=[n // 70 for n in range(200)])
    assert "not enough to estimate" in shown(few) and "too few groups" in repr(few)


def test_slices():
    languages = ["ko"] * 20 + ["en"] * 180
    made = of(GOLD, ["b"] * 18 + GOLD[18:], slices=languages)
    korean = made.to_dict()["slices"]["ko"]
    assert (korean["items"], korean["accuracy"]) == (20, 0.1)
    assert korean["high"] == pytest.approx(0.301, abs=5e-4)
    assert "ko 20 0.100" in shown(made) and "weaker slice: “ko”" in repr(made)
    one_group = of(GOLD, GOLD, slices=languages, groups=[n // 20 for n in range(200)])
    assert one_group.to_dict()["slices"]["ko"]["caution"] == "few_groups"


@pytest.mark.parametrize(
    ("made", "words"),
    [
        (lambda: of(GOLD, ["a"] * 200), "does much worse on “b”"),
        (lambda: of(GOLD, ["a"] * 200), "most common answer"),
        (lambda: of(GOLD[:20], GOLD[:20]), "Too few items"),
        (lambda: of(GOLD[:155], GOLD[:155]), "under 10 items for “b”"),
        (lambda: of(GOLD, ["b"] * 200, ["b"] * 199 + ["a"]), "Stable but wrong: 150 items"),
        (lambda: of(GOLD, GOLD, GOLD), "cache"),
        (lambda: of(["Yes", "yes"], ["yes", "yes"]), "case or spaces: “Yes”, “yes”"),
        (lambda: of(["a", "b"], ["a", "z"]), "never a gold label: “z”"),
        (lambda: of(GOLD * 2, GOLD * 2, slices=list(range(400))), "400 slices"),
    ],
)
def test_warnings(made, words):
    assert any(words in warning for warning in made().warnings)
    assert words in shown(made())


def test_a_sound_result_has_no_warnings():
    first, second = ["b"] * 15 + GOLD[15:], GOLD[:-15] + ["a"] * 15
    assert of(GOLD, first, second).warnings == []


@pytest.mark.parametrize(
    ("made", "message"),
    [
        (lambda: of([1, 0], [0.9, 0.2]), "threshold"),
        (lambda: of(["a", "b"], ["a", "a"], choices=["a"]), "'b' is not among"),
        (lambda: of(["7"] * 2100, list(range(2100))), "limit is 2,000"),
        (lambda: of([0, 1], ["bad", "good"]), r"“0”, “1”.*“bad”, “good”.*names="),
        (lambda: of([0, 1], ["bad", "good"], column="reply"), "names="),
        (lambda: of([0, 1], ["bad", "good"], choices=[0, 1]), "names="),
        (lambda: of(["a|b", "a"], ["x|y", "x"]), "names="),
    ],
)
def test_refusals(made, message):
    with pytest.raises(ValueError, match=message):
        made()


def test_the_page_stands_alone():
    page = shown(of(GOLD, ["b"] * 3 + GOLD[3:-1] + ["a"]))
    assert "gold from “gold”, prediction from “pred”" in page
    assert "Answer → a b a 147 3 b 1 49" in page
    assert "Macro F1. The mean of" in page
    assert "lesson" not in Path(wording.__file__).with_name("words.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("gold", "drawn"),
    [(list("ABCDEFG"), "→ A B C D E F G A 0 1"), ([f"ab{x}" for x in "ABCDEFG"], "7 1. abA 0 1")],
)
def test_many_columns_are_numbered_unless_the_labels_are_codes(gold, drawn):
    assert drawn in shown(of(gold, gold[1:] + gold[:1]))


def test_the_worst_mistake_is_wrong_most_often_and_has_the_rarest_gold():
    page = shown(of(list("aaab"), list("bbaa"), list("abaa")))
    assert re.findall(r"Item (\d)", page) == ["3", "1", "0"]


@pytest.mark.parametrize(
    ("value", "text"), [(1, "1.000"), (0.9996, "0.9996"), (0.00002, "0.00002"), (-0.25, "−0.250")]
)
def test_a_score_is_never_rounded_to_perfect_or_to_nothing(value, text):
    assert wording.score(value) == text


def test_saving_keeps_text_as_text_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gold, said = ["<script>x</script>", "한글"], ["<img src=x>", "한글"]
    made = of(gold, said, name="<i>my 결과.csv", slices=["<u>", "{x}"], coded_texts=["<a>", ""])
    made.save()
    html = (tmp_path / "i-my-결과-report.html").read_text(encoding="utf-8")
    assert not re.search("<(script|img|i>|u>|a>)|http", html)
    assert "&lt;script&gt;" in html and "한글" in html
    with pytest.raises(FileExistsError):
        made.save()
    made.save(overwrite=True)


@pytest.mark.parametrize("earlier", [[], ["an earlier report"]])
def test_a_failed_write_leaves_the_folder_as_it_was(tmp_path, monkeypatch, earlier):
    def disk_is_full(_):
        raise OSError(28, "No space left on device")

    for text in earlier:
        (tmp_path / "a.html").write_text(text)
    monkeypatch.setattr("os.fsync", disk_is_full)
    with pytest.raises(OSError, match=r"No space.*a\.html"):
        of(GOLD, GOLD).save(tmp_path / "a.html", overwrite=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == earlier


def test_the_figures_need_no_heavy_import(tmp_path):
    (path := tmp_path / "x.csv").write_text("gold,pred\na,a\nb,a\n")
    code = f"from llmeval_lite import *; report(read_results({str(path)!r})).to_dict()"
    code += "; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    heavy = "ipywidgets|IPython|matplotlib|calamine|jinja2|llmeval_lite.(?:lessons|views)"
    assert re.findall(heavy, loaded) == []


@pytest.mark.parametrize(
    ("name", "items", "counts", "per_run"),
    [
        ("gpt4o-college-math", 100, (45, 47, 67, 30), [45, 52, 48, 45, 43]),
        ("gpt4o-navigate.csv", 250, (150, 150, 232, 132), [186, 187, 184, 183, 191]),
        ("gpt35-navigate.csv", 250, (217, 250, 240, 240), [240] * 10),
    ],
)
def test_published_counts(reference, name, items, counts, per_run):
    found = report(read_results(reference / "runs" / name)).to_dict()
    rates = [found[key] for key in ("tar_raw", "tar_answer", "best_accuracy", "worst_accuracy")]
    assert (found["items"], found["unparsed"]) == (items, 0)
    assert [items * r for r in rates + found["accuracy_per_run"]] == pytest.approx(
        [*counts, *per_run]
    )


def test_published_label_sets(reference):
    path = reference / "runs/gpt4o-mini-intents.csv"
    found = report(read_results(path)).to_dict()
    assert (found["accuracy"], found["tar_answer"]) == pytest.approx((0.399, 0.32))
    first = report(read_results(path, runs=[0])).to_dict()
    names = "accuracy", "hamming_loss", "jaccard", "micro_f1", "macro_f1"
    expected = [0.42, 135 / 4900, 0.6603, 0.7097, 0.7058]
    assert [first[name] for name in names] == pytest.approx(expected, abs=5e-5)


def test_the_ragged_file_is_explained(reference):
    with pytest.raises(ValueError, match="TAR@N is undefined. Of 250 items, run 1 has 97"):
        read_results(reference / "runs/gemini-navigate-ragged.csv")
