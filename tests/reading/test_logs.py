"""A tool's log gives the tool's own figure. `logs/README.md` says how each was made."""

import json
import shutil
from pathlib import Path

import pytest

from llmeval_lite import compare, read_results, report
from llmeval_lite.paths import DATA
from llmeval_lite.results.answers import read_answers
from llmeval_lite.results.reading.formats.inspect_ai import unpack
from llmeval_lite.results.reading.questions import Question

LOGS = Path(__file__).with_name("logs")
BATCH_GOLD = dict.fromkeys(["t1", "t5", "t6", "t7"], "billing") | dict.fromkeys(
    ["t2", "t3", "t4"], "delivery"
)


def lines_of(name):
    return list(map(json.loads, (LOGS / name).read_text("utf-8").splitlines()))


def task(name):
    (samples,) = LOGS.glob(f"lm-eval-tasks/samples_{name}_*")
    return samples


def wholly_stripped():
    prompt = {"raw": "[prompt stripped]", "label": "p"}
    return [line | {"vars": {}, "prompt": prompt} for line in lines_of("promptfoo-repeat.jsonl")]


def marks(results):
    assert results.marked
    return read_answers(results).correct


def notes(results):
    report(results)._repr_html_()  # every note has its sentence
    return {note.id: note.blanks for note in results.notes}


@pytest.mark.parametrize(
    ("name", "where", "items", "runs", "figure"),
    [
        ("lm-eval-sums.jsonl", {"filter": "strict"}, 6, 1, 2 / 6),
        ("lm-eval-sums.jsonl", {"filter": "flexible"}, 6, 1, 4 / 6),
        ("lm-eval-index.jsonl", {"metric": "acc"}, 5, 1, 0.4),
        ("lm-eval-index.jsonl", {"metric": "acc_norm"}, 5, 1, 0.8),
        ("lm-eval-text.jsonl", {"metric": "acc"}, 5, 1, 0.4),
        ("lm-eval-text.jsonl", {"metric": "acc_norm"}, 5, 1, 0.8),
        ("lm-eval-any.jsonl", {}, 4, 1, 0.5),
        ("lm-eval-repeats.jsonl", {"filter": "first"}, 4, 1, 0.25),
        ("lm-eval-repeats.jsonl", {"filter": "vote"}, 4, 1, 1),
        ("inspect-choice.json", {}, 4, 1, 0.5),
        ("inspect-epochs.eval", {}, 4, 3, 0.5),
        ("inspect-epochs.eval", {"scorer": "includes"}, 4, 3, 2 / 3),
        ("inspect-graded.eval", {}, 4, 1, 0.5),
        ("inspect-max.eval", {}, 4, 1, 0.75),
        ("inspect-max.eval", {"reducer": "mean"}, 4, 3, 0.5),
        ("inspect-headline.eval", {}, 4, 1, 0.5),
        ("inspect-headline.eval", {"scorer": "includes"}, 4, 1, 0.75),
        ("inspect-dictionary.eval", {}, 4, 1, 0.5),
        ("inspect-dictionary.eval", {"scorer": "brief"}, 4, 1, 1),
        ("inspect-all-of.eval", {}, 4, 1, 0.5),
        ("inspect-spam.eval", {}, 4, 1, 0.75),
        ("inspect-chunked.eval", {}, 4, 1, 0.75),
        ("inspect-flaky.json", {}, 2, 2, 0.75),
        ("promptfoo-stripped.json", {}, 3, 2, 1 / 3),
        ("promptfoo-labels.json", {"prompt": "short"}, 4, 1, 0.5),
        ("promptfoo-labels.json", {"prompt": "long"}, 4, 1, 0.75),
        ("promptfoo-checks.jsonl", {"provider": "first"}, 3, 2, 2 / 3),
        ("promptfoo-checks.jsonl", {"provider": "second"}, 3, 2, 1 / 3),
    ],
)
def test_accuracy_is_the_tools_figure(name, where, items, runs, figure):
    results = read_results(LOGS / name, where=where)
    found = report(results).to_dict()
    assert (found["items"], found["runs"]) == (items, runs)
    assert results.marked and found["accuracy"] == pytest.approx(figure)
    assert "tool_marks" in notes(results)


def test_a_worked_solution_gives_its_last_figure_and_the_filter_is_named():
    results = read_results(LOGS / "lm-eval-sums.jsonl", where={"filter": "strict"})
    assert results.gold == ["12", "1200", "13", "14", "16", "9"]
    assert results.predictions == [["12"], ["1,200"], [""], ["15"], [""], [""]]
    assert "filter=strict" in notes(results)["tool_marks"]["score"]
    with pytest.raises(
        ValueError, match=r"(?s)no score called “filter=loose”.*'strict'.*'flexible'"
    ):
        read_results(LOGS / "lm-eval-sums.jsonl", where={"filter": "loose"})


def without_headline(name):
    log = unpack(LOGS / name)
    del log["results"]["headline"]
    return log


@pytest.mark.parametrize(
    ("source", "arguments", "figures"),
    [
        (LOGS / "lm-eval-sums.jsonl", {}, [2 / 6, 4 / 6]),
        (LOGS / "lm-eval-sums.jsonl", {"score": "tool_score"}, [2 / 6, 4 / 6]),
        (LOGS / "lm-eval-index.jsonl", {}, [0.4, 0.8]),
        (LOGS / "lm-eval-index.jsonl", {"gold": "target"}, [0.4, 0.8]),
        (without_headline("inspect-headline.eval"), {}, [0.75, 0.5]),
        (without_headline("inspect-dictionary.eval"), {}, [0.5, 1]),
    ],
)
def test_scores_that_differ_with_no_headline_are_a_question(source, arguments, figures):
    with pytest.raises(Question, match="several scores") as caught:
        read_results(source, **arguments)
    read = [read_results(source, **arguments | o.arguments) for o in caught.value.options]
    found = [report(results).to_dict() for results in read]
    assert [x.get("accuracy", x.get("score")) for x in found] == pytest.approx(figures)


def test_scores_that_leave_one_accuracy_are_no_question():
    strict = [line for line in lines_of("lm-eval-sums.jsonl") if line["filter"] == "strict"]
    assert marks(read_results(strict + [line | {"filter": "same"} for line in strict])).sum() == 2
    with_f1 = [line | {"metrics": ["f1", "exact_match"], "f1": 0.5} for line in strict]
    assert marks(read_results(with_f1)).sum() == 2
    assert marks(read_results(without_headline("inspect-max.eval"))).mean() == 0.75


@pytest.mark.parametrize("name", ["lm-eval-index.jsonl", "lm-eval-text.jsonl"])
@pytest.mark.parametrize(("metric", "picks"), [("acc", "AAAAC"), ("acc_norm", "BACAC")])
def test_multiple_choice_takes_the_likeliest_option(name, metric, picks):
    results = read_results(LOGS / name, where={"metric": metric})
    assert (results.gold, results.predictions) == (list("BACBC"), [[pick] for pick in picks])


def test_a_numeric_target_is_an_index_or_an_option_as_the_marks_show():
    one_less_one = lines_of("lm-eval-text.jsonl")[4]  # the options are 1, 2 and 0; the target is 0
    results = read_results([one_less_one])
    assert (results.gold, results.options) == (["0"], ["1", "2", "0"])


def test_targets_that_name_no_option_leave_the_marks_alone():
    lines = [line | {"target": "?"} for line in lines_of("lm-eval-index.jsonl")]
    results = read_results(lines, where={"metric": "acc"})
    assert marks(results).ravel().tolist() == [0, 1, 0, 0, 1] and results.gold == [""] * 5


def test_a_log_from_before_filters_were_named():
    lines = lines_of("lm-eval-sums.jsonl")
    for line in lines:
        del line["filter"], line["metrics"]
    assert marks(read_results(lines, where={"filter": 2})).sum() == 4


def test_repeats_that_were_marked_once_can_be_read_as_runs():
    log = LOGS / "lm-eval-repeats.jsonl"
    way_on = notes(read_results(log, where={"filter": "first"}))["marked_once"]["column"]
    results = read_results(log, reply=way_on)
    assert not results.marked and results.replies[2] == ["Oslo", "Bergen", "Oslo"]
    assert report(results).to_dict()["accuracy_per_run"] == [0.25, 0.75, 1]


def test_free_text_with_thousands_of_targets():
    first = lines_of("lm-eval-sums.jsonl")[0]
    lines = [
        first
        | {
            "doc_id": n,
            "target": f"#### {n}",
            "filtered_resps": [f"{-n}"],
            "exact_match": n % 4 == 0,
        }
        for n in range(2_400)
    ]
    assert report(read_results(lines)).to_dict()["accuracy"] == 0.25


def test_inspect_scores_are_not_options_and_errors_are_counted():
    results = read_results(LOGS / "inspect-choice.json", slice="metadata.half")
    assert results.gold == list("CABCA") and results.predictions[:3] == [["C"], ["C"], ["B"]]
    found = report(results).to_dict()
    assert (found["failed_requests"], found["unparsed"]) == (1, 1)
    assert found["per_class"]["C"] == {"items": 2, "precision": 0.5, "recall": 0.5, "f1": 0.5}
    assert results.slices.tolist() == ["0", "0", "1", "1", "2"]


@pytest.mark.parametrize(
    "name", ["inspect-spam.eval", "inspect-graded.eval", "inspect-all-of.eval"]
)
def test_marks_that_are_not_those_of_the_labels_give_no_confusion_matrix(name):
    made = report(read_results(LOGS / name))
    assert made.to_dict()["per_class"] == {} and "Confusion matrix" not in made._repr_html_()


def test_the_labels_behind_a_lenient_check_can_be_scored_here():
    made = report(read_results(LOGS / "inspect-spam.eval"))
    assert "reply='output.completion'" in repr(made)
    found = report(read_results(LOGS / "inspect-spam.eval", reply="output.completion")).to_dict()
    assert (found["accuracy"], found["per_class"]["spam"]["recall"]) == (0.5, 0.5)


def test_a_chunked_log_keeps_its_metadata():
    results = read_results(LOGS / "inspect-chunked.eval", slice="metadata.half")
    assert results.slices.tolist() == ["0", "0", "1", "1"]


@pytest.mark.parametrize(
    ("name", "accuracy"), [("inspect-flaky.json", 0.75), ("promptfoo-errors.json", 2 / 3)]
)
def test_failed_requests_and_cut_off_replies_are_counted_apart(name, accuracy):
    found = report(read_results(LOGS / name)).to_dict()
    assert (found["failed_requests"], found["cut_off"]) == (1, 1)
    assert found["accuracy"] == pytest.approx(accuracy)


def test_counting_failures_as_wrong_gives_promptfoos_pass_rate():
    assert "would be 50.0%" in repr(report(read_results(LOGS / "promptfoo-errors.json")))


def test_partial_credit_is_refused_with_a_way_on():
    with pytest.raises(ValueError, match=r"names=\{0.5: 0\}"):
        read_results(LOGS / "inspect-partial.eval")
    assert marks(read_results(LOGS / "inspect-partial.eval", names={0.5: 0})).mean() == 0.5


@pytest.mark.parametrize("log", [LOGS / "inspect-frequency.eval", task("bleu")])
def test_a_score_that_is_not_right_or_wrong_is_refused(log):
    with pytest.raises(ValueError, match="do not say right or wrong"):
        read_results(log)


def test_a_figure_that_is_not_the_tools_is_a_question(tmp_path):
    with pytest.raises(Question, match="reports 0 for .* is 0.3333") as caught:
        read_results(task("median"))
    assert not read_results(task("median"), **caught.value.options[0].arguments).marked
    assert marks(read_results(shutil.copy(task("median"), tmp_path))).sum() == 1

    log = json.loads((LOGS / "inspect-choice.json").read_bytes())
    with pytest.raises(Question, match="Inspect reports 0.5 .* is 0.3333"):
        read_results(log | {"samples": log["samples"][1:]})
    log = json.loads((LOGS / "promptfoo-errors.json").read_bytes())
    del log["results"]["results"][0]
    with pytest.raises(Question, match="promptfoo reports 0.5 .* is 0.3333"):
        read_results(log)


def test_a_target_that_is_a_place_in_doc_to_choice(tmp_path):
    results = read_results(task("yesno"))
    assert results.gold == ["yes", "no", "no"]
    assert report(results).to_dict()["per_class"]["no"]["recall"] == 0.5
    alone = shutil.copy(task("yesno"), tmp_path)  # only the file of results has the choices
    found = report(read_results(alone)).to_dict()
    assert (found["accuracy"], found["per_class"]) == (pytest.approx(2 / 3), {})
    named = report(read_results(alone, names={0: "no", 1: "yes"})).to_dict()
    assert named["per_class"]["no"]["recall"] == 0.5


def test_the_tasks_of_a_group_are_not_repeats(tmp_path):
    shutil.copy(task("yesno"), tmp_path / "run1.jsonl")
    shutil.copy(task("yesno"), tmp_path / "run2.jsonl")
    assert len(read_results(tmp_path).runs) == 2
    shutil.copy(task("median"), tmp_path / "run2.jsonl")
    with pytest.raises(Question, match="'doc'.*or tasks") as caught:
        read_results(tmp_path)
    assert read_results(tmp_path, **caught.value.options[0].arguments).gold == ["1", "0", "0"]


def test_a_folder_as_the_harness_leaves_it(tmp_path):
    for file in (task("yesno"), *LOGS.glob("lm-eval-tasks/results_*")):
        shutil.copy(file, tmp_path)
    assert read_results(tmp_path).gold == ["yes", "no", "no"]


def test_the_repeats_of_one_promptfoo_test_are_not_more_items():
    log = LOGS / "promptfoo-repeat.jsonl"
    with pytest.raises(ValueError, match="runs="):
        read_results(log)
    assert marks(read_results(log, runs=[1])).tolist() == [[True], [False], [False]]


def test_promptfoo_tests_with_nothing_to_tell_them_apart():
    with pytest.raises(ValueError, match="PROMPTFOO_STRIP_TEST_VARS"):
        read_results(wholly_stripped())


def test_inspect_logs_that_are_not_whole():
    log = json.loads((LOGS / "inspect-choice.json").read_bytes())
    assert "unfinished" in notes(read_results(log | {"status": "cancelled"}))
    with pytest.raises(ValueError, match="holds no samples"):
        read_results(log | {"samples": None})
    with pytest.raises(ValueError, match="a part of it is missing"):
        read_results(log | {"samples": [{"id": 1}]})


def test_promptfoo_prompts_are_compared_and_not_averaged():
    log = LOGS / "promptfoo-labels.json"
    with pytest.raises(ValueError, match="where={'prompt': 'short'}"):
        read_results(log)
    short, long = (read_results(log, where={"prompt": name}) for name in ("short", "long"))
    assert short.gold == ["billing", "delivery", "account", "delivery"]
    assert short.predictions == [["Billing"], ["billing"], ["account"], ["Account"]]
    found = compare(short, long).to_dict()
    assert (found["only_a"], found["only_b"]) == (0, 1)


def test_naming_gold_sets_the_tools_marks_aside():
    results = read_results(
        LOGS / "promptfoo-labels.json", where={"prompt": "long"}, gold="vars.short"
    )
    assert not results.marked and results.predictions is None
    assert (results.gold[0], results.replies[0]) == ("Billing", ["This is for billing."])


@pytest.mark.parametrize("name", ["batch-chat.jsonl", "batch-response.jsonl"])
@pytest.mark.parametrize("with_errors", [False, True])
def test_a_failed_batch_request_is_left_out_but_a_refusal_is_an_answer(tmp_path, name, with_errors):
    source = shutil.copy(LOGS / name, tmp_path)
    if with_errors:
        source = Path(shutil.copy(LOGS / "batch-errors.jsonl", tmp_path)).parent
    results = read_results(source, gold=BATCH_GOLD)
    found = report(results).to_dict()
    assert [found[key] for key in ("items", "runs", "unparsed", "failed_requests")] == [5, 1, 1, 2]
    assert found["accuracy"] == pytest.approx(3 / 5)


def test_a_batch_with_its_errors_and_its_retry_is_one_run(tmp_path):
    names = ["batch-chat.jsonl", "batch-errors.jsonl", "batch-retry.jsonl"]
    for name in names:
        shutil.copy(LOGS / name, tmp_path)
    for source in (tmp_path, [line for name in names for line in lines_of(name)]):
        found = report(read_results(source, gold=BATCH_GOLD | {"t8": "billing"})).to_dict()
        assert [found[key] for key in ("items", "runs", "failed_requests")] == [7, 1, 1]
        assert found["accuracy"] == pytest.approx(5 / 7)


def test_batches_that_answer_the_same_requests_are_runs(tmp_path):
    shutil.copy(LOGS / "batch-errors.jsonl", tmp_path)
    for run in (1, 2):
        shutil.copy(LOGS / "batch-chat.jsonl", tmp_path / f"output_{run}.jsonl")
    found = report(read_results(tmp_path, gold=BATCH_GOLD)).to_dict()
    assert (found["runs"], found["failed_requests"]) == (2, 4)
    (tmp_path / "output_2.jsonl").write_text(json.dumps(lines_of("batch-chat.jsonl")[0]))
    with pytest.raises(Question, match="not repeated runs"):
        read_results(tmp_path, gold=BATCH_GOLD)


def test_commentary_tool_calls_and_cut_off_replies_in_a_batch():
    gold = {"t1": "billing", "t2": "billing", "t3": "delivery", "t4": "delivery"}
    results = read_results(LOGS / "batch-unusual.jsonl", gold=gold)
    assert results.replies == [["billing"], ["route({})"], ["The answer is"], ["It"]]
    found = report(results).to_dict()
    assert [found[key] for key in ("accuracy", "failed_requests", "cut_off")] == [0.25, 0, 2]


def test_a_batch_needs_gold():
    with pytest.raises(ValueError, match=r"gold=\{id: label\}"):
        read_results(LOGS / "batch-chat.jsonl")


def test_the_logs_of_lesson_09():
    plain, options = (read_results(DATA / f"logs/samples_{p}.jsonl") for p in ("plain", "options"))
    assert (len(plain.items), marks(plain).sum(), marks(options).sum()) == (240, 124, 110)
    found = compare(plain, options).to_dict()
    assert found["only_a"] - found["only_b"] == 14


@pytest.mark.parametrize(
    ("name", "figure", "gold", "predictions"),
    [
        ("inspect-arc.json", 1 / 3, ["A", "B", "D"], [["A"], ["D"], ["A"]]),
        ("inspect-epochs.json", 0.75, ["Yes", "No"], [["No", "Yes."], ["No.", "No"]]),
        ("lm-eval-repeats.jsonl", 0, ["B", "A", "C"], [["", "", ""]] * 3),
    ],
)
def test_other_peoples_logs(reference, name, figure, gold, predictions):
    results = read_results(reference / "tool-logs" / name)
    assert (results.gold, results.predictions) == (gold, predictions)
    assert report(results).to_dict()["accuracy"] == pytest.approx(figure)


def test_another_persons_free_text_log(reference):
    path = reference / "tool-logs/lm-eval-math.jsonl"
    lines = list(map(json.loads, path.read_text("utf-8").splitlines()))
    results = read_results(path)
    assert results.gold == [line["doc"]["answer"] for line in lines]
    assert results.replies == [line["resps"][0] for line in lines]
    assert report(results).to_dict()["accuracy"] == 0
    lines[3]["exact_match"] = 1.0
    assert report(read_results(lines)).to_dict()["accuracy"] == 0.1


def test_promptfoo_with_two_prompts_and_two_providers():
    lines = lines_of("promptfoo-checks.jsonl")
    other = {"promptId": "other", "prompt": {"raw": "?", "label": "other"}}
    lines += [line | other | {"promptIdx": line["promptIdx"] + 2} for line in lines]
    where = {}
    for _ in ("prompt", "provider"):
        with pytest.raises(Question) as caught:
            read_results(lines, where=where)
        where = caught.value.options[0].arguments["where"]
    assert marks(read_results(lines, where=where)).mean() == pytest.approx(2 / 3)


def test_one_provider_listed_twice_is_not_two_runs():
    lines = [line | {"provider": {"id": "echo"}} for line in lines_of("promptfoo-checks.jsonl")]
    with pytest.raises(ValueError, match="(?s)echo #0.*echo #1"):
        read_results(lines)


def test_an_options_length_leaves_out_the_space_before_it():
    line = lines_of("lm-eval-index.jsonl")[0]  # "ox", and the right one, of 17 letters
    line["filtered_resps"] = [["-2", "False"], ["-15", "False"], ["-9", "False"]]
    results = read_results([line], where={"metric": "acc_norm"})  # -15/17 > -2/2; -15/18 < -2/3
    assert results.predictions == [["a small house cat"]]


def test_inspect_replies_in_parts_and_scores_in_dictionaries():
    log = json.loads((LOGS / "inspect-choice.json").read_bytes())
    log["samples"] = log["samples"][:2]
    for sample, style in zip(log["samples"], [False, True], strict=True):
        parts = [{"type": "reasoning", "reasoning": "A?"}, {"type": "text", "text": "ANSWER: C"}]
        sample["output"]["choices"][0]["message"]["content"] = parts
        sample["scores"]["choice"]["value"] = {"facts": 1, "style": style}
    results = read_results(log, where={"scorer": "style"})
    assert (results.replies[0], marks(results).tolist()) == (["ANSWER: C"], [[False], [True]])


def test_several_choices_in_a_batch_are_runs():
    lines = lines_of("batch-chat.jsonl")[1:2] + lines_of("batch-errors.jsonl")[:1]
    lines[0]["response"]["body"]["choices"].append({"message": {"content": "delivery"}})
    results = read_results(lines, gold={"t1": "billing", "t7": "billing", "t9": "billing"})
    assert results.replies == [["billing", "delivery"], ["", ""], ["", ""]]


def test_a_sample_that_the_scorer_skipped_is_no_failed_request():
    log = json.loads((LOGS / "inspect-choice.json").read_bytes())
    log["samples"][4]["error"] = None
    made = report(read_results(log))
    assert made.to_dict()["failed_requests"] == 0 and "gave no score: 1" in repr(made)
