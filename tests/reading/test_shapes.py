"""The shapes that results come in, and the arguments that describe them."""

import json
import unicodedata

import numpy as np
import pandas as pd
import pytest

from llmeval_lite import read_results, report
from llmeval_lite.results.data import Note
from llmeval_lite.results.reading import preview

from .test_tables import workbook

ROWS = [{"id": 1, "gold": "a", "pred": "a"}, {"id": 2, "gold": "b", "pred": None}]
FRAME = pd.DataFrame(ROWS)
READ = ["1", "2"], ["a", "b"], [["a"], [""]]


def seen(results):
    return results.items, results.gold, results.predictions


def notes(results):
    report(results)._repr_html_()  # every note has its sentence
    return {note.id: note.blanks for note in results.notes}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(ROWS),
        json.dumps(ROWS, indent=1),
        json.dumps({"model": "m", "steps": [{"name": "x"}] * 5, "data": {"rows": ROWS}}),
        json.dumps({row["id"]: {"gold": row["gold"], "pred": row["pred"]} for row in ROWS}),
        json.dumps({"id": [1, 2], "gold": ["a", "b"], "pred": ["a", None]}),
        json.dumps({"model": "m", "tags": ["x"]} | FRAME.to_dict("list")),
        FRAME.to_json(orient="records", lines=True),
        *(FRAME.to_json(orient=orient) for orient in ("columns", "index", "split", "table")),
    ],
)
def test_json(save, text):
    assert seen(read_results(save(text, "a.json"))) == READ


def test_an_array_saved_as_json_lines(save):
    assert seen(read_results(save(json.dumps(ROWS, indent=1), "a.jsonl"))) == READ


def test_json_with_two_tables_or_one_line(save):
    path = save(json.dumps({"old": ROWS[:1], "new": ROWS}), "a.json")
    with pytest.raises(ValueError, match="sheet='new'"):
        read_results(path)
    assert seen(read_results(path, sheet="new")) == READ
    one = save('{"gold": ["a", "b"], "pred": ["a", "c"]}', "a.jsonl")
    assert read_results(one).gold == ['["a", "b"]']


@pytest.mark.parametrize(
    "frame", [FRAME, FRAME.convert_dtypes(), FRAME.set_index("id"), FRAME.astype("category")]
)
def test_data_frames(frame):
    assert seen(read_results(frame)) == seen(read_results(source=frame)) == READ


@pytest.mark.parametrize("form", [pd.Series, np.array, tuple])
def test_a_dictionary_of_arrays(form):
    assert seen(read_results({"gold": form(["a", "b"]), "pred": form(["a", None])})) == READ


def test_columns_that_do_not_line_up():
    with pytest.raises(ValueError, match="different lengths: {'gold': 2, 'pred': 1}"):
        read_results({"gold": ["a", "b"], "pred": ["a"]})
    with pytest.raises(ValueError, match="different indexes"):
        read_results({"gold": FRAME.gold, "pred": FRAME.pred[::-1]})


def test_rows_by_id_whose_cells_are_lists_of_one():
    details = {"0": {"references": ["a"], "predictions": ["a"]}}
    details["1"] = {"references": ["b"], "predictions": ["a"]}
    assert read_results({"accuracy": 50, "details": details}).items == ["0", "1"]


def test_one_column_is_not_both_gold_and_output():
    with pytest.raises(ValueError, match="both gold and output"):
        read_results(ROWS, gold="gold", prediction="gold")


def test_numpy_cells():
    rows = [{"gold": np.array(["a", "b"]), "pred": "['b' 'a']"}, {"gold": "c", "pred": np.nan}]
    assert report(read_results(rows)).to_dict()["accuracy"] == 0.5


def test_paths_reach_into_lists_and_a_dead_end_is_no_answer():
    judges = [[{"decision": "A"}], [None], []]
    rows = [{"label": "A", "judge": judge} for judge in judges]
    assert read_results(rows, prediction="judge.0.decision").predictions == [["A"], [""], [""]]
    with pytest.raises(ValueError, match="no column 'judge.0.verdict'.*'judge.0.decision'"):
        read_results(rows, prediction="judge.0.verdict")


def test_a_column_that_comes_late_is_not_missed():
    rows = [{"gold": 1, "pred": 1}] * 40
    assert len(read_results([*rows, rows[0] | {"answer": 2}]).items) == 41
    with pytest.raises(ValueError, match="row 1 has no 'run'"):
        read_results([*rows, rows[0] | {"run": 2}])


@pytest.mark.parametrize(
    ("header", "roles"),
    [
        ("expected,actual", {"gold": "expected", "prediction": "actual"}),
        ("actual,predicted", {"gold": "actual", "prediction": "predicted"}),
        ("gold,answer", {"gold": "gold", "prediction": "answer"}),
        ("label,target,pred", {"gold": "target", "prediction": "pred"}),
        ("Correct Answer,Model Answer", {"gold": "Correct Answer", "reply": "Model Answer"}),
        ("intent,predicted_intent", {"gold": "intent", "prediction": "predicted_intent"}),
        ("True Topic,Pred Topic,pred_prob", {"gold": "True Topic", "prediction": "Pred Topic"}),
        ("label,gpt4_prediction", {"gold": "label", "prediction": "gpt4_prediction"}),
        ("label,response,pred_tokens", {"gold": "label", "reply": "response"}),
        ("실제_감정,예측_감정", {"gold": "실제_감정", "prediction": "예측_감정"}),
        ("정답,모델 응답", {"gold": "정답", "reply": "모델 응답"}),
    ],
)
def test_usual_names(save, header, roles):
    for form in ("NFC", "NFD"):
        path = save(
            unicodedata.normalize(form, header) + "\n" + ",".join("x" * len(header.split(",")))
        )
        found = read_results(path).columns
        assert {role: unicodedata.normalize("NFC", found[role]) for role in found} == roles


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("label,answer,pred", "'label', 'answer' could be the gold"),
        ("gold,answer,mine", "model's output"),
        ("gold,pred_1,pred_2", r"prediction=\['pred_1', 'pred_2'\]"),
        ("input,output,pred", "right answers"),
    ],
)
def test_doubtful_names_are_not_guessed(save, header, message):
    with pytest.raises(ValueError, match=message):
        read_results(save(f"{header}\nx,x,x\n"))


def test_a_trial_that_numbers_the_rows_is_no_run(save):
    assert read_results(save("id,trial,gold,pred\n1,1,a,a\n2,2,b,b\n")).runs == ["1"]
    assert read_results(save("id,run_id,gold,pred\n1,x,a,a\n2,y,b,b\n")).runs == ["1"]


def test_a_column_a_run(save):
    results = read_results(save("gold,r1,r2\na,a,b\nb,c,d\n"), reply=["r1", "r2"])
    assert (results.runs, results.replies) == (["r1", "r2"], [["a", "b"], ["c", "d"]])


def test_gold_kept_elsewhere(save):
    path = save("id,pred\n2,x\n1,a\n")
    results = read_results(path, gold={1: "a", "2": "b", 3: "c"})
    assert (results.gold, notes(results)) == (["b", "a"], {"unused_gold": {"count": 1}})
    assert read_results(path, gold=FRAME.set_index("id").gold).gold == ["b", "a"]
    with pytest.raises(ValueError, match=r"no label for 1 of 2 items, such as \['2'\]"):
        read_results(path, gold={1: "a"})
    with pytest.raises(ValueError, match="item="):
        read_results(save("pred\na\n"), gold={1: "a"})


def test_names_for_codes():
    names = {0: "no", 1: "yes"}
    results = read_results([{"gold": 0, "pred": "no"}, {"gold": "1.0", "pred": 0}], names=names)
    assert (results.gold, results.predictions) == (["no", "yes"], [["no"], ["no"]])
    assert read_results([{"gold": "0|1", "pred": [1]}], names=names).gold == ['["no", "yes"]']


def test_an_id_that_repeats(save):
    path = save("id,gold,pred\n1,a,a\n1,b,a\n")
    with pytest.raises(ValueError, match="item=False"):
        read_results(path)
    results = read_results(path, item=False)
    assert (results.gold, results.has_ids) == (["a", "b"], False)


def test_groups_and_slices():
    rows = [
        {"id": i, "run": r, "gold": 1, "pred": 1, "doc": i // 2, "lang": "ek"[i % 2]}
        for r in (1, 2)
        for i in range(3)
    ]
    results = read_results(rows, group="doc", slice="lang", text="lang")
    assert results.groups.tolist() == ["0", "0", "1"]
    assert results.slices.tolist() == results.texts == ["e", "k", "e"]
    rows[-1]["doc"] = 7
    with pytest.raises(ValueError, match="same group in every run"):
        read_results(rows, group="doc")


@pytest.mark.parametrize(
    ("gold", "predicted", "as_sets"),
    [
        (["a, b", "a", "b"], ["a", "a", "b"], True),
        (["a; b", "c"], ["b;a", "c"], True),
        (["a\nb", "a", "b"], ["a", "a", "b"], True),
        (["Paris, France", "Paris"], ["Paris", "Paris"], False),
        (["1,200", "1", "200"], ["1", "1", "200"], False),
        (["|x|", "y"], ["y", "y"], False),
        (["a", "b"], ["Step 1 | so it is a", "[1]"], False),
        (["a", "b"], ["a|b", "b"], True),
    ],
)
def test_what_makes_label_sets(gold, predicted, as_sets):
    columns = {"gold": gold, "pred": predicted}
    results = read_results(columns)
    assert results.label_sets == as_sets
    assert not read_results(columns, label_sets=False).label_sets
    assert read_results(columns, label_sets=True).label_sets


def test_vectors_keep_their_unticked_places():
    rows = [{"gold": [1, 0, 0, 0], "pred": [True, True, False, False]}]
    results = read_results(rows, names={0: "late"})
    assert (results.predictions, notes(results)) == (
        [['["late", "1"]']],
        {"multi_hot": {"size": 4}},
    )
    assert report(results).to_dict()["hamming_loss"] == 1 / 4
    with pytest.raises(ValueError, match="threshold"):
        read_results([{"gold": [1, 0], "pred": [0.9, 0.2]}])


@pytest.mark.parametrize("mark", "|, ")
def test_vectors_without_brackets(mark):
    columns = {"gold": map(mark.join, ["101", "000"]), "pred": map(mark.join, ["011", "000"])}
    found = report(read_results({name: list(cells) for name, cells in columns.items()})).to_dict()
    assert (found["accuracy"], found["hamming_loss"]) == (0.5, 2 / 6)


def test_a_missing_vector_is_not_a_vector_of_zeros():
    results = read_results({"gold": [[1, 0], [0, 0]], "pred": [[1, 0], None]}, names={0: "late"})
    found = report(results).to_dict()
    assert (found["accuracy"], found["unparsed"]) == (0.5, 1)


@pytest.mark.parametrize("role", ["prediction", "reply"])
def test_lists_of_repeats_are_not_label_sets(role):
    rows = [{"gold": "a", role: ["a", "a"]}, {"gold": "b", role: ["b", "a"]}]
    with pytest.raises(ValueError, match=rf"{role}=\['{role}.0', '{role}.1'\]"):
        read_results(rows)
    found = report(read_results(rows, **{role: [f"{role}.0", f"{role}.1"]})).to_dict()
    assert (found["runs"], found["accuracy"]) == (2, 0.75)


def test_gold_that_may_list_alternatives():
    gold = [["Rome", "Roma"], ["Oslo"]]
    with pytest.raises(ValueError, match="(?s)alternatives.*label_sets=True"):
        read_results({"gold": gold, "pred": ["Rome", "Oslo"]})
    assert not notes(read_results({"gold": gold, "pred": ["Rome, Roma", "Oslo"]}))


def test_gold_that_is_a_worked_solution():
    gold = ["4 * 300 = 1200\n#### 1,200", "2 - 5 = -3\n#### -3"]
    assert read_results({"answer": gold, "pred": [1200, 3]}).gold == ["1200", "-3"]


@pytest.mark.parametrize("missing", ["nan", "<NA>"])
def test_a_missing_value_as_text_agrees_with_nothing(save, missing):
    assert read_results(save(f"gold,pred\na,{missing}\n")).predictions == [[""]]
    with pytest.raises(ValueError, match="row 3: item '2' has no gold"):
        read_results(save(f"gold,pred\na,a\n{missing},{missing}\n"))


def test_a_block_of_totals_and_a_last_row_that_only_looks_like_one(save):
    block = "Correct,1,\nWrong,1,\nn,2,2\nOverall accuracy (%),50,50\n"
    path = save("id,gold,pred\n1,a,a\n2,b,a\n" + block)
    with pytest.raises(ValueError, match=r"skip_rows=\[4, 5, 6, 7\]"):
        read_results(path)
    assert read_results(path, skip_rows=[4, 5, 6, 7]).items == ["1", "2"]
    assert read_results(save("task,gold,pred\nsum,1,1\nsum,2,3\n")).gold == ["1", "2"]


def test_runs_with_neither_ids_nor_texts_say_how_they_were_matched(save):
    save("gold,pred\na,a\n", "run1.csv")
    assert "matched_by_order" in notes(read_results(save("gold,pred\na,b\n", "run2.csv").parent))


def test_two_systems_on_the_same_texts_are_not_twice_the_items():
    rows = [{"text": text, "model": model, "gold": 1, "pred": 1} for model in "ab" for text in "pq"]
    with pytest.raises(ValueError, match="where={'model': 'a'}"):
        read_results(rows)
    assert len(read_results(rows, run="model").items) == 2


def test_totals_are_asked_about_and_labels_are_not(save):
    with pytest.raises(ValueError, match=r"skip_rows=\[4\]"):
        read_results(save("id,gold,pred\n1,1,1\n2,1,1\n합계,2,2\n"))
    assert read_results(save("gold,pred\ngood,good\naverage,good\naverage,\n")).items == [
        "1",
        "2",
        "3",
    ]


def test_excel_errors(tmp_path, save):
    path = workbook(tmp_path / "a.xlsx", data=[["gold", "pred"], ["a", "#NAME?"], ["b", "b"]])
    assert read_results(path).predictions == [[""], ["b"]]
    with pytest.raises(ValueError, match="row 3: item '2' has no gold answer, only '#N/A'"):
        read_results(save("gold,pred\na,a\n#N/A,b\n"))


def test_runs_without_ids_are_matched_by_text(save):
    save("text,gold,pred\np,a,1\nq,a,2\np,a,3\n", "run1.csv")
    folder = save("text,gold,pred\nq,a,5\np,a,4\np,a,6\n", "run2.csv").parent
    results = read_results(folder)
    assert sorted(results.predictions) == [["1", "4"], ["2", "5"], ["3", "6"]]
    assert results.notes == [Note("matched_by_text", {"column": "text"})]
    save("text,gold,pred\nq,a,5\np,a,4\nr,a,6\n", "run2.csv")
    with pytest.raises(ValueError, match="(?s)not in all of them.*item=False"):
        read_results(folder)
    assert read_results(folder, item=False).predictions[0] == ["1", "5"]


@pytest.mark.parametrize("column", ["model", "Model Name", "prompt", "n_shot", "모델"])
@pytest.mark.parametrize("numbered", [True, False])
def test_two_systems_are_not_runs(column, numbered):
    rows = [
        {"id": item, column: system, "gold": "a", "pred": system}
        | ({"run": run} if numbered else {})
        for run, system in enumerate("ab")
        for item in (1, 2)
    ]
    with pytest.raises(ValueError, match=f"(?s)where={{'{column}': 'a'}}.*compare"):
        read_results(rows)
    assert read_results(rows, where={column: "b"}).predictions == [["b"], ["b"]]
    assert len(read_results(rows, run=column).runs) == 2


def test_a_prompt_for_each_item_is_one_system():
    rows = [
        {"id": i, "run": r, "prompt": f"Q{i}", "gold": 1, "pred": 1} for i in (1, 2) for r in (1, 2)
    ]
    assert read_results(rows).runs == ["1", "2"]
    assert read_results([row | {"text": row["id"]} for row in rows]).runs == ["1", "2"]


def test_other_files_in_a_folder_are_named(save, tmp_path):
    save("id,gold,pred\n1,a,a\n", "run1.csv")
    for name in ("README.txt", "config.json", "run2.parquet"):
        save('{"seed": 1}', name)
    skipped = notes(read_results(tmp_path))["skipped_files"]["files"]
    assert skipped == ["README.txt", "config.json", "run2.parquet"]


def test_preview_needs_no_usual_names(save):
    shown = preview(save("Results\nTicket no.;Team;pred\n" + "1;a;b\n" * 9))
    assert shown == (
        ["Ticket no.", "Team", "pred"],
        [["1", "a", "b"]] * 5,
        {"prediction": "pred"},
        None,
        "",
    )
    assert preview([{"judge": [{"says": "A"}]}]).columns == ["judge", "judge.0.says"]


@pytest.mark.parametrize("mark", ",;\t")
def test_an_unusual_header_is_found_among_wordy_rows(save, mark):
    said = "Well,\nit is one, two, three, four, or five;\nor, perhaps, six, seven, eight, nine."
    frame = pd.DataFrame({"Team": ["a", "b"], "Said": said})
    shown = preview(save(frame.to_csv(sep=mark)))
    assert (shown.columns, shown.rows[1]) == (["Team", "Said"], ["b", said])


def test_tables_under_the_names_of_models_are_not_two_items():
    table = {"gold": ["a", "b"], "pred": ["a", "a"]}
    with pytest.raises(ValueError, match="could be the results: 'small', 'large'"):
        read_results({"small": table, "large": table})


def test_rows_keep_their_order_and_numbers_across_chunks(save):
    lines = [f"{n},{n % 3},{n % 2}" if n % 7 else "" for n in range(1, 1_000)]
    results = read_results(save("\n".join(["id,gold,pred", *lines])))
    assert results.items == [str(n) for n in range(1, 1_000) if n % 7]
    assert results.gold == [str(int(item) % 3) for item in results.items]
    with pytest.raises(ValueError, match="row 1001: item '5' is also in an earlier row"):
        read_results(save("\n".join(["id,gold,pred", *lines, "5,2,1"])))


@pytest.mark.parametrize("passes", [1, 3, 6])
@pytest.mark.parametrize("first", ["id", "question"])
def test_a_small_total_of_passes_is_not_one_more_item(save, first, passes):
    names = ["apple", "pear", "plum", "fig", "kiwi", "lime", "date", "nut"]
    lines = [f"{name},{int(place < passes)}" for place, name in enumerate(names)]
    path = save("\n".join([f"{first},passed", *lines, f"Total,{passes}"]))
    with pytest.raises(ValueError, match=r"skip_rows=\[10\]"):
        read_results(path, score="passed")
    assert (
        report(read_results(path, score="passed", skip_rows=[10])).to_dict()["score"] == passes / 8
    )


def test_a_last_pass_with_a_numbered_id_is_an_item(save):
    lines = [f"q{number},{int(number in (2, 8))}" for number in range(1, 9)]
    assert report(read_results(save("\n".join(["id,passed", *lines])))).to_dict()["score"] == 0.25
