import json
import re
from functools import partial

import nbformat
import numpy as np
import pytest
from sklearn import metrics as oracle

from llmeval_lite import confidence_interval, f1_score, read_results, report
from llmeval_lite.paths import NOTEBOOKS


def of(gold, *runs, column="pred", **options):
    rows = [
        {"id": i, "run": n, "gold": gold[i], column: run[i]}
        for n, run in enumerate(runs)
        for i in range(len(gold))
    ]
    return report(read_results(rows), **options)


@pytest.mark.parametrize("items", [200, 2000])
def test_scores_are_means_over_runs_and_intervals_are_the_bootstraps(items):
    rng = np.random.default_rng(0)
    gold = rng.choice(list("abcd"), items, p=[0.4, 0.3, 0.2, 0.1])
    runs = np.where(rng.random((2, items)) < 0.6, gold, rng.choice(list("abcd"), (2, items)))
    found = of(gold.tolist(), *runs.tolist()).to_dict()
    for average in ("macro", "micro"):
        expected = np.mean([oracle.f1_score(gold, run, average=average) for run in runs])
        assert found[f"{average}_f1"] == pytest.approx(expected)
    slow = confidence_interval(partial(f1_score, average="macro"), gold, runs.T)
    slack = 0.12 * (slow.high - slow.low)
    assert found["intervals"]["macro_f1"] == pytest.approx([slow.low, slow.high], abs=slack)
    assert json.loads(json.dumps(found))["items"] == items


def test_predictions_stand_and_replies_are_parsed():
    said = ["The answer is b)", "A", ""]
    assert of(["(B)", "(A)", "(A)"], said).to_dict()["accuracy"] == pytest.approx(1 / 3)
    parsed = of(["(B)", "(A)", "(A)"], said, column="reply").to_dict()
    assert (parsed["accuracy"], parsed["unparsed"]) == (pytest.approx(2 / 3), 1)
    assert of(["A"], ["C"], column="reply", choices=["A", "C"]).to_dict()["unparsed"] == 0
    assert of(["A"], ["junk"], choices=["A", "C"]).to_dict()["unparsed"] == 1


GOLD = ["a"] * 150 + ["b"] * 50


@pytest.mark.parametrize(
    ("made", "words"),
    [
        (lambda: of(GOLD, ["a"] * 200), "hides a failing class: “b”.*lesson 03"),
        (lambda: of(GOLD, ["a"] * 200), "commonest answer.*lesson 01"),
        (lambda: of(GOLD[:20], GOLD[:20]), "Too few items.*lesson 08"),
        (lambda: of(GOLD, ["b"] * 200, ["b"] * 199 + ["a"]), "Stable but wrong.*lesson 06"),
        (lambda: of(GOLD, GOLD, GOLD), "cache.*lesson 06"),
        (lambda: of(["Yes", "no"], ["yes ", "no"]), "case or spaces: “Yes”, “yes ”"),
        (lambda: of(["a, b", "a"], ["b, a", "a"]), "join with"),
        (
            lambda: report(read_results([{"model": m, "gold": 1, "pred": 1} for m in "xy"])),
            "mix “x”, “y”",
        ),
        (lambda: report(read_results([{"text": "?", "gold": 1, "pred": 1}] * 2)), "more than once"),
        (lambda: of(["a|b", ""], ["a", ""]), "empty gold cell"),
    ],
)
def test_warnings(made, words):
    assert any(re.search(words, warning) for warning in made().warnings)


def test_a_sound_result_has_no_warnings():
    assert of(GOLD, ["b"] * 3 + GOLD[3:], GOLD[:-3] + ["a"] * 3).warnings == []


@pytest.mark.parametrize(
    ("made", "message"),
    [
        (lambda: of([1, 0], [0.9, 0.2]), "threshold"),
        (lambda: of(["a", "b"], ["a", "a"], choices=["a"]), "'b' is not among"),
        (lambda: of(["a"] * 2100, list(range(2100))), "limit is 2,000"),
    ],
)
def test_refusals(made, message):
    with pytest.raises(ValueError, match=message):
        made()


def test_saving_keeps_text_as_text_and_overwrites_nothing(tmp_path):
    made = of(["<script>x</script>", "한글"], ["<img src=x>", "한글"])
    made.save(path := tmp_path / "report.html")
    html = path.read_text(encoding="utf-8")
    assert "<script" not in html and "<img" not in html and "http" not in html
    assert "&lt;script&gt;" in html and "한글" in html
    with pytest.raises(FileExistsError):
        made.save(path)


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


@pytest.fixture
def recipes():
    """The functions as they stand in lesson 09."""
    names = {}
    for cell in nbformat.read(NOTEBOOKS / "09_your_own_results.ipynb", as_version=4).cells:
        if cell.source.startswith(("import json", "def record_runs", "def from_")):
            exec(cell.source.replace("views.use_course_style()", ""), names)
    return names


@pytest.mark.parametrize(
    ("recipe", "name", "expected"),
    [
        ("from_lm_eval", "lm-eval-math.jsonl", (10, 1, 0)),
        ("from_lm_eval", "lm-eval-repeats.jsonl", (3, 3, 0)),
        ("from_inspect", "inspect-arc.json", (3, 1, 1 / 3)),
        ("from_inspect", "inspect-epochs.json", (2, 2, 0.75)),
    ],
)
def test_recipes_read_real_logs(reference, recipes, recipe, name, expected):
    found = report(recipes[recipe](reference / "tool-logs" / name)).to_dict()
    assert (found["items"], found["runs"], found["accuracy"]) == pytest.approx(expected)


def test_recipes_on_small_made_up_logs(recipes, tmp_path):
    line = json.dumps({"doc_id": 0, "target": "A", "resps": [["A", "B"]]})
    (path := tmp_path / "log").write_text(f"{line}\n{line}\n")
    assert recipes["from_lm_eval"](path).replies == [["A", "B"]]
    parts = [{"message": {"content": [{"reasoning": "hm"}, {"text": "A"}]}}]
    samples = [
        {"id": 1, "epoch": n, "target": "A", "output": {"choices": c}}
        for n, c in enumerate([parts, []])
    ]
    path.write_text(json.dumps({"samples": samples}))
    assert recipes["from_inspect"](path).replies == [["A", ""]]


def test_the_recording_recipe(recipes, tmp_path):
    record = partial(
        recipes["record_runs"], str.upper, ["a", "b"], ["A", "C"], 3, tmp_path / "r.jsonl"
    )
    assert record().replies == [["A"] * 3, ["B"] * 3]
    with pytest.raises(FileExistsError):
        record()
