"""Both sides of each question: files that must be asked it, and ordinary files that must not."""

import json
import random
import re
import uuid

import pytest

from llmeval_lite import read_results, report
from llmeval_lite.results.reading.questions import Option, Question

from .test_tables import as_csv, workbook


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def asked(source, **arguments):
    with pytest.raises(Question) as caught:
        read_results(source, **arguments)
    question = caught.value
    for words in [question.asked, *(option.label for option in question.options)]:
        assert not re.search(
            r"(where|runs?|item|sheet|gold|prediction|label_sets)=|read_results", words
        )
    return question


def answered(source, option=0, **arguments):
    """The figures, once an option has been taken."""
    chosen = asked(source, **arguments).options[option].arguments
    return report(read_results(source, **arguments | chosen)).to_dict()


def saved(text, name="a.csv"):
    with open(name, "w", encoding="utf-8") as file:
        file.write(text)
    return name


def two_runs(name, value, items=12):
    """`value(item, run)` fills one more column."""
    return [
        {"id": i, "run": r, "gold": "abc"[i % 3], "pred": "abc"[i * (r + 1) % 3], name: value(i, r)}
        for r in (0, 1)
        for i in range(items)
    ]


def test_the_call_in_a_message_can_be_pasted():
    rows = [[i, lang, m, "a", m] for i in (1, 2) for lang in ("en", "ko") for m in "ab"]
    saved(as_csv([["id", "lang", "Anbieter", "gold", "said"], *rows]))
    message = str(asked("a.csv", prediction="said", where={"lang": "ko"}))
    call = next(line for line in message.splitlines() if "'Anbieter': 'b'" in line)
    assert eval(call.strip()).predictions == [["b"], ["b"]]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("moteur", ["petit", "grand"]),
        ("엔진", ["가", "나"]),
        ("arm", ["A", "B"]),
        ("deployment", ["gpt-4", "gpt-5"]),
        ("size", ["7b", "13b"]),
        ("Temperatur", [0.0, 0.7]),
        ("temperature", [0, 1]),
        ("ejemplos", [0, 5]),
        ("wording", ["v1", "v2"]),
        ("prompt_hash", ["68f1a2c9e4", "0be77d31aa"]),
        ("max_new_tokens", [2, 8]),
        ("adapter", ["", "lora"]),
        ("thinking", [False, True]),
        ("model", ["m-2024-05-13", "m-2024-08-06"]),
    ],
)
def test_a_setting_that_differs_between_runs(name, values):
    rows = two_runs(name, lambda item, run: values[run])
    assert answered(rows)["accuracy"] == 1
    assert answered(rows, -1)["runs"] == 2
    assert asked(rows, run="run").options


def test_two_systems_that_take_turns():
    assert "backend" in asked(two_runs("backend", lambda i, run: "xy"[(i + run) % 2])).asked


RANDOM = random.Random(0)
MEASURES = {
    "latency_s": lambda item, run: round(RANDOM.random(), 2),
    "tokens": lambda item, run: RANDOM.randrange(5, 50),
    "confidence": lambda item, run: RANDOM.choice([0.8, 0.9, 0.95, 0.99, 0.5]),
    "request_id": lambda item, run: str(uuid.UUID(int=RANDOM.getrandbits(128))),
    "reasoning": lambda item, run: f"I {['think', 'feel'][run]} that ticket {item} is clear.",
    "seed": lambda item, run: [7, 3][run],
    "semilla": lambda item, run: [42, 1234][run],
    "Zeitpunkt": lambda item, run: ["2026-01-05T09:03:00Z", "2026-01-06T14:07:09Z"][run],
    "started": lambda item, run: ["Mon Jan 5 09:03:00 2026", "Tue Jan 6 14:07:09 2026"][run],
    "job": lambda item, run: ["batch_68f1a2c9e4", "batch_0be77d31aa"][run],
    "latency": lambda item, run: [0.6, 0.7][run],
    "일시": lambda item, run: f"2026년 1월 {run + 4}일",
    "Tag": lambda item, run: f"{run + 4}. März 2026",
    "duration": lambda item, run: [12.5, 14.25][run],
    "run_name": lambda item, run: f"Lauf {run + 1}",
    "model": lambda item, run: "small",
    "correct": lambda item, run: item * (run + 1) % 3 == item % 3,
}


@pytest.mark.parametrize("items", [2, 12])
@pytest.mark.parametrize("name", MEASURES)
def test_repeats_may_differ_in_counters_and_measures(name, items):
    assert read_results(two_runs(name, MEASURES[name], items)).runs == ["0", "1"]


def test_runs_that_are_numbered_with_a_point():
    path = saved("id,run,gold,pred\n1,1.0,a,a\n1,2.0,a,b\n2,1.0,b,b\n2, 2,b,b\n")
    assert read_results(path).runs == ["1", "2"]


def test_a_seed_beside_the_trial_or_for_each_request():
    rows = [{"id": i, "seed": 10 * i + r, "gold": "a", "pred": "a"} for i in (1, 2) for r in (5, 6)]
    assert len(read_results(rows).runs) == 2
    assert read_results([row | {"trial": row["seed"] % 10} for row in rows]).runs == ["5", "6"]


@pytest.mark.parametrize(
    ("names", "are_runs"),
    [
        ("1 2 3", True),
        ("lauf1 lauf2", True),
        ("결과_1회차 결과_2회차", True),
        ("seed42 seed7", True),
        ("s_42 s_1234", True),
        ("out_20260105_090301 out_20260106_140709", True),
        ("2026-01-05T09-03-01 2026-01-05T09-07-04", True),
        ("run_a run_b", True),
        ("seed1/results seed2/results", True),
        ("gpt-4o_prompt_A_run1 gpt-4o_prompt_A_run2", True),
        ("run1_5shot run2_5shot", True),
        ("small/results large/results", False),
        ("llama-2 llama-3", False),
        ("qwen-7b qwen-72b", False),
        ("avant après", False),
        ("prompt_A prompt_B", False),
        ("prompt1 prompt2", False),
        ("tickets-v1 tickets-v2", False),
        ("modelA_run1 modelB_run1", False),
        ("0shot 1shot", False),
        ("t0.0 t0.7", False),
        ("checkpoint-500 checkpoint-1000", False),
    ],
)
def test_the_names_of_files(tmp_path, names, are_runs):
    for name in names.split():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        saved("id,gold,pred\n1,a,a\n", f"{name}.csv")
    if are_runs:
        assert len(read_results(tmp_path).runs) == len(names.split())
    else:
        assert (answered(tmp_path)["runs"], answered(tmp_path, -1)["runs"]) == (1, 2)


def test_a_run_that_cannot_be_read_is_not_skipped(tmp_path):
    for number, key in enumerate(["pred", "pred", "said"]):
        saved(json.dumps([{"id": 1, "gold": "a", key: "a"}]), f"run{number}.json")
    assert answered(tmp_path)["runs"] == 2


def test_systems_one_below_the_other_with_no_ids():
    rows = [{"who": who, "gold": gold, "pred": who} for who in "ab" for gold in "aababbba"]
    assert answered(rows)["items"] == 8
    in_turn = [{"part": part, "gold": gold, "pred": "a"} for part in "xy" for gold in "abababab"]
    assert len(read_results(in_turn).items) == 16


def test_systems_and_items_under_unusual_names():
    path = saved("Nr,arm,gold,pred\nT1,x,a,a\nT2,x,b,b\nT1,y,a,b\nT2,y,b,a\n")
    assert "'arm'" in asked(path).asked and answered(path)["accuracy"] == 1


def test_a_subtotal_between_the_items():
    assert answered(saved(f"id,gold,pred\n{BODY}Teilsumme,3,2\n5,1,1\n6,0,0\n"))["items"] == 6


def test_subtotals_between_items_whose_ids_have_words():
    rows = [[f"{part}-{n}", 1, n % 2] for part in ("alg", "geo") for n in range(4)]
    path = saved(as_csv([["id", "gold", "pred"], *rows[:4], ["Teil", 4, 2], *rows[4:]]))
    assert answered(path)["items"] == 8


def test_systems_are_asked_about_before_their_missing_items():
    rows = [{"id": i, "run": run, "gold": "a", "pred": "a"} for run in "abc" for i in range(5)]
    named = [row | {"run": {"a": "gpt", "b": "llama", "c": "qwen"}[row["run"]]} for row in rows]
    assert "missing runs" in asked(rows[:-1]).asked
    assert "different models" in asked(named[:-1]).asked
    assert "different models" in asked(named[::5]).asked  # one item is enough


def test_files_with_no_ids_texts_or_gold_are_not_matched_by_order_unasked(tmp_path):
    for run in (1, 2):
        saved("cost\n3\n5\n", f"run{run}.csv")
    assert answered(tmp_path, score="cost")["runs"] == 2


def test_where_leaves_out_short_rows():
    assert read_results(saved("type,gold,pred\nnote,hi\nm,a,a\n"), where={"type": "m"}).items


def test_texts_that_all_come_again():
    rows = [{"text": text, "gold": "a", "pred": "a"} for text in "pqr" * 2]
    assert asked(rows).options[0].arguments == {"group": "text"}
    assert len(read_results(rows[:4]).items) == 4


BODY = "1,1,1\n2,0,0\n3,1,0\n4,1,1\n"


@pytest.mark.parametrize(
    "text",
    [
        f"id,gold,pred\n{BODY}Mittelwert,0.75,0.5\n",
        f"id,gold,pred\n{BODY}중앙값,1,1\nF1,0.8,0.8\n",
        f"id,gold,pred\nGesamt,1,1\n{BODY}",
        "id,gold,pred\nanna,1,1\nbob,0,0\ncy,1,0\ndi,1,1\nSumme,3,3\n",
        f"Nr,gold,pred\n{BODY}Moyenne,1,1\n",
        f"id,gold,pred\n{BODY}Exported on Monday\n",
        "id,gold,pred\nq1,a,a\nq2,b,b\nq3,a,b\nq4,a,a\nmode,a,a\n",
        "gold,pred\na,a\nb,b\na,b\na,a\nTrefferquote,75%\n",
    ],
)
def test_a_summary_row(text):
    found = answered(saved(text))
    assert (found["items"], found["accuracy"]) == (4, 0.75)


@pytest.mark.parametrize(
    "text",
    [
        "id,gold,pred\n1,a,a\n2,b,b\n3,a,b\n3b,a,a\n",
        "id,gold,pred\nalpha,a,a\nb2,b,b\nc3,a,b\ndelta,a,a\n",
        "id,gold,pred\nmath-1,4,4\nmath-2,7,7\nmath-3,2,3\nlogic-1,9,9\n",
        "text,gold,pred\nroom 1,a,a\nroom 2,b,b\nroom 3,a,b\nhall,c,c\n",
        "gold,pred\na,a\nb,b\na,a\nc,\n",
        "gold,pred,tokens\na,a,12\nb,a,31\nb,b,9\nc,c,40\n",
        "gold,pred,ms\na,a,812\na,b,790\nb,a,1015\nb,b,644\n",
        'gold,pred,note\na,a,"Dear team,\nwell, thanks, and\nbye"\nb,b,x\na,b,y\na,a,z\n',
        "gold,pred\ngold,gold\nsilver,gold\nsilver,silver\nbronze,bronze\n",
    ],
)
def test_small_files_of_plain_items(text):
    assert len(read_results(saved(text)).items) == 4


@pytest.mark.parametrize("name", ["Anzahl", "건수", "n"])
def test_a_row_that_stands_for_many(name):
    path = saved(f"gold,pred,{name}\nx,x,60\nx,y,10\ny,y,30\n")
    assert (answered(path)["items"], answered(path)["accuracy"]) == (100, 0.9)
    assert answered(path, 1)["items"] == 3


RESULTS = [["id", "gold", "pred"], [1, "a", "a"], [2, "b", "a"], [3, "b", "b"]]


def test_sheets(tmp_path):
    notes = [["Model", "small"], ["Date", "May"], ["Owner", "support"]]
    summary = [["label", "precision", "recall"], ["a", 0.5, 1], ["b", 1, 0.5]]
    assert read_results(workbook("a.xlsx", notes=notes, data=RESULTS, by_class=summary)).items
    full = [["Nr", "Soll", "Ist"], *RESULTS[1:], [4, "a", "a"]]
    question = asked(workbook("a.xlsx", pilot=RESULTS, full=full))
    assert [option.arguments for option in question.options] == [
        {"sheet": "pilot"},
        {"sheet": "full"},
    ]
    assert answered("a.xlsx", sheet="full", gold="Soll")["accuracy"] == 0.75


def test_the_header_row():
    path = saved("Lauf,Montag\nSoll,Ist\na,a\nb,a\n")
    assert {"header": 2} in [option.arguments for option in asked(path).options]
    assert answered(path, header=2, gold="Soll")["accuracy"] == 0.5


def test_a_second_column_of_answers_and_a_column_a_run():
    rows = {"gold": list("abab"), "pred": list("aaab"), "mistral": list("abbb")}
    assert {"prediction": "mistral"} in [option.arguments for option in asked(rows).options]
    assert read_results(rows | {"mistral": rows["gold"]}).items
    wide = {"gold": rows["gold"], "r1": rows["pred"], "r2": rows["mistral"]}
    assert answered(wide, -1)["runs"] == 2


def test_a_second_column_of_labels_may_be_corrected_gold():
    rows = {"label": list("abab"), "geprüft": list("abbb"), "pred": list("aabb")}
    assert answered(rows, -1)["accuracy"] == 0.75


def test_a_measure_is_not_offered_to_tell_copies_apart():
    rows = [{"id": i % 4, "gold": "a", "pred": "a", "Dauer": 400 + 7 * i} for i in range(6)]
    assert [option.arguments for option in asked(rows).options] == [
        {"skip_rows": [5, 6]},
        {"item": False},
    ]


def test_an_option_that_pools_the_rows_says_so():
    rows = [{"id": m + t, "text": t, "gold": "a", "pred": m, "by": m} for m in "ab" for t in "pq"]
    assert "one model" in asked(rows).options[-1].label


@pytest.mark.parametrize("mark", ["-", "?", "—", "..."])
def test_a_placeholder_for_gold(mark):
    rows = {"gold": ["a", mark, "b", "b"], "pred": list("aabb")}
    assert (answered(rows)["items"], answered(rows)["accuracy"]) == (3, 1)
    assert answered(rows, 1)["accuracy"] == 0.75
    assert read_results(rows | {"pred": rows["gold"]}).gold[1] == mark
    assert read_results({"gold": ["+", mark], "pred": ["+", "+"]}).gold[1] == mark


THIRDS = [{"gold": gold, "pred": said} for gold, said in ("aa", "bb", "ab")]


@pytest.mark.parametrize(
    "stated", [{"total": 12}, {"accuracy": 0.75}, {"summary": {"Accuracy": 75, "f1": 70}}]
)
def test_a_document_whose_own_figure_differs(stated):
    assert answered(stated | {"rows": THIRDS})["items"] == 3


@pytest.mark.parametrize(
    "stated", [{"total": 3, "acc": 0.67}, {"summary": {"accuracy": 66.7}}, {"usage": {"total": 90}}]
)
def test_a_document_whose_own_figure_agrees(stated):
    assert len(read_results(stated | {"rows": THIRDS}).items) == 3


@pytest.mark.parametrize(
    "header",
    [
        "late_true,refund_true,late_pred,refund_pred",
        "gold_late,gold_refund,pred_late,pred_refund",
        "late,refund,predicted late,predicted refund",
        "soll_late,soll_refund,ist_late,ist_refund",
    ],
)
def test_a_column_a_label(header):
    found = answered(saved(f"id,{header}\n1,1,0,1,0\n2,0,1,0,1\n3,0,0,0,0\n4,1,0,1,1\n"))
    assert (found["accuracy"], found["hamming_loss"]) == (0.75, 1 / 8)
    assert set(found["per_class"]) == {"late", "refund"}


def test_a_column_a_label_beside_another_flag():
    path = saved("ok,a_true,a_pred,b_true,b_pred\n1,1,1,0,0\n0,0,1,1,1\n")
    assert answered(path)["hamming_loss"] == 1 / 4


@pytest.mark.parametrize(
    ("gold", "said", "why"),
    [
        ([[{"name": "find"}]] * 2, [[{"name": "find"}], []], "tool call"),
        (["{'도시': '서울'}", "{'도시': '부산'}"], ["{'도시': '서울'}"] * 2, "record"),
        (["[1, 2]", "5", "7", "9"], ["[2, 1]", "5", "7", "8"], "order or repeats"),
        (["find|pay|pay", "find"], ["find|pay", "find"], "order or repeats"),
        ([["find", "pay"], ["find"]], [["find", "find", "pay"], ["find"]], "order or repeats"),
        ([[1, 2, 3], [3, 1, 2], [2, 3, 1]], [[3, 2, 1]] * 3, "ranking"),
        ([["d1"], ["d2", "d3"], ["d4"]], [[*"abc"], ["d2", *"abcd"], ["d4", "x"]], "ranking"),
        (["서울|서울시", "부산|부산시"], ["서울", "부산시"], "alternatives"),
        (
            ["환불은 닷새 안에 됩니다.", "배송비는 받지 않습니다."],
            ["닷새 걸립니다.", "무료입니다."],
            "free text",
        ),
        (
            ["返金は五日以内に行われます。", "送料は無料です。"],
            ["五日で返金します。", "無料です。"],
            "free text",
        ),
        (
            ["select a from t", "select b from u"],
            ["SELECT t.a FROM t", "select u.b from u"],
            "free text",
        ),
        (["get(a=1, b=2)", "find('x')"], ["get(b=2, a=1)", "find('x')"], "tool call"),
        (["Rome / Roma", "Bern / Berne", "Oslo"], ["Rome", "Berne", "Oslo"], "alternatives"),
        (["a + b", "a", "b"], ["b + a", "a", "a"], "joined by '\\+'"),
        (["환불、배송", "환불", "배송"], ["환불", "환불", "배송"], "joined by"),
        (["a, b", "b, c", "a, c"], ["a, b", "a, c", "a, c"], "joined by"),
    ],
)
def test_cells_that_are_no_labels(gold, said, why):
    assert re.search(why, asked({"gold": gold, "pred": said}).asked)


def test_alternatives_against_raw_replies():
    rows = {"gold": [["Bern", "Berne"], ["Oslo"]], "reply": ["It is Berne.", "Oslo"]}
    assert "alternatives" in asked(rows).asked


LONG = [
    "card payment not recognised",
    "cash withdrawal not recognised",
    "wrong amount of cash received",
]


@pytest.mark.parametrize(
    ("gold", "said", "accuracy"),
    [
        ([*LONG, "lost or stolen card"], [*LONG, "card about to expire"], 0.75),
        (["I agree with it.", "I do not agree."], ["I agree with it."] * 2, 0.5),
        (["Paris, France", "Lyon, France"], ["Paris, France"] * 2, 0.5),
        (["N/A", "billing/refund", "billing", "1/2"], ["N/A", "billing", "billing", "1/2"], 0.75),
        (["a, b, c", "b, c, d", "a, c, d", "a"], ["c, b, a", "b, d", "a, b, d", "a"], 0.5),
        (["not spam", "spam"], ["spam", "spam"], 0.5),
        ([["a", "b"], ["b"], [], ["c", "a"]], [["b", "a"], ["b"], [], ["c"]], 0.75),
        ([["a", "b"], ["b"]], [["a"], ["b"]], 0.5),
        (["a|b", "", "b", "a"], ["b|a", "", "b", ""], 0.75),
        (["a; b", "a", "b", "c"], ["b; a", "a", "b", "Sorry, I cannot say."], 0.75),
    ],
)
def test_ordinary_labels_and_sets(gold, said, accuracy):
    assert report(read_results({"gold": gold, "pred": said})).to_dict()["accuracy"] == accuracy


def test_rows_of_another_shape_are_left_out_with_where():
    match = {"type": "match", "gold": "a", "pred": "a"}
    rows = [{"type": "start"}, match, {"type": "call"}, match]
    with pytest.raises(ValueError, match="row 1 has no 'gold'.*where="):
        read_results(rows)
    assert len(read_results(rows, where={"type": "match"}).items) == 2


def test_a_reply_that_is_json_is_no_envelope():
    replies = ['{"answer": "A", "why": "x"}', '{"answer": "(B)", "why": "y"}']
    assert report(read_results({"gold": list("AB"), "reply": replies})).to_dict()["accuracy"] == 1
    wrapped = [{"id": "c", "choices": [{"message": {"content": label}}]} for label in "AA"]
    assert answered({"gold": list("AB"), "response": wrapped})["accuracy"] == 0.5


def test_a_call_that_names_the_reply_drops_the_prediction_that_was_in_doubt():
    question = Question("Which column?", [Option("the text", {"reply": "raw"})])
    question.arose_in("'a.csv'", {"gold": "truth", "prediction": "raw"})
    assert str(question).endswith("read_results('a.csv', gold='truth', reply='raw')")
