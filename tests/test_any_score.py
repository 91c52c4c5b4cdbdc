"""`score=`: any number for each item, and the agreement of replies that have no gold."""

import html
import json
import re
from operator import eq
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from llmeval_lite import (
    compare,
    matches_any,
    read_results,
    reciprocal_rank,
    record_runs,
    report,
    token_f1,
)
from llmeval_lite.cli import main
from llmeval_lite.language import speaking
from llmeval_lite.lessons.your_own_results.upload_card import Upload
from llmeval_lite.metrics.intervals.means import mean_gap, mean_interval
from llmeval_lite.results.reading import Question

COSTS = np.random.default_rng(0).lognormal(0, 0.5, 200)


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def scored(scores, **arguments):
    rows = [{"id": i, "x": x, "part": "ab"[i % 2], "doc": i // 4} for i, x in enumerate(scores)]
    return read_results(rows, score="x", **arguments)


def saved(text, name="a.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def asked(source, **arguments):
    with pytest.raises(Question) as caught:
        read_results(source, **arguments)
    return caught.value


def test_symmetric_scores_get_students_interval_and_test():
    scores = np.linspace(-3, 4, 40)
    figures = report(scored(scores)).to_dict()
    test = stats.ttest_1samp(scores, 0)
    assert figures["score"] == pytest.approx(0.5)
    assert figures["intervals"]["score"] == pytest.approx(test.confidence_interval(), abs=1e-4)
    gap = compare(scored(scores + COSTS[:40]), scored(COSTS[:40])).to_dict()
    assert gap["p_value"] == pytest.approx(test.pvalue, abs=1e-4)


def test_the_unit_does_not_matter():
    cents, dollars = (report(scored(COSTS * unit)).to_dict() for unit in (1, 0.01))
    assert np.divide(cents["intervals"]["score"], dollars["intervals"]["score"]) == pytest.approx(
        100
    )


def test_pass_and_fail_get_what_accuracy_gets():
    marks = [["PASS" if i % step else "fail" for i in range(60)] for step in (3, 10)]
    labels = [read_results({"id": range(60), "gold": ["pass"] * 60, "pred": m}) for m in marks]
    ours, theirs = compare(*map(scored, marks)).to_dict(), compare(*labels).to_dict()
    assert ours["differences"]["score"] == pytest.approx(theirs["differences"]["accuracy"])
    assert (ours["p_value"], ours["verdict"]) == (theirs["p_value"], "b")
    interval = report(scored(marks[0])).to_dict()["intervals"]["score"]
    assert interval == report(labels[0]).to_dict()["intervals"]["accuracy"]


@pytest.mark.parametrize(("lower", "verdict", "worst"), [(False, "b", 0), (True, "a", -1)])
def test_the_direction(lower, verdict, worst):
    a, b = (scored(x, lower_is_better=lower, slice="part") for x in (COSTS, COSTS * 1.2))
    figures = compare(a, b).to_dict()
    assert (figures["verdict"], figures[f"only_{verdict}"]) == (verdict, 200)
    assert figures["differences"]["score"]["estimate"] == pytest.approx(-0.2 * COSTS.mean())
    assert figures["slices"]["a"]["b"] == pytest.approx(1.2 * COSTS[::2].mean())
    assert report(a).to_dict()["worst_items"][0] == str(COSTS.argsort()[worst])
    assert compare(a, a).to_dict()["verdict"] == "unclear"


def test_the_gate_follows_the_direction():
    for name, factor in {"old.csv": 1, "new.csv": 1.2}.items():
        saved("id,cost\n" + "".join(f"{i},{x * factor}\n" for i, x in enumerate(COSTS)), name)
    command = ["compare", "old.csv", "new.csv", "--score", "cost", "--fail-if-worse"]
    assert (main(command), main([*command, "--lower-is-better"])) == (0, 1)
    assert main([*command, "--new-lower-is-better"]) == 2


def test_a_long_tail_has_a_caution_but_a_doubled_cost_is_still_worse():
    costs = np.append(COSTS, 60)
    assert report(scored(costs)).to_dict()["interval_cautions"] == {"score": "long_tail"}
    a, b = (scored(x, lower_is_better=True) for x in (costs, 2 * costs))
    assert compare(a, b).to_dict()["verdict"] == "a"


def test_groups_and_shifting_runs_widen_the_interval():
    scores = np.repeat(COSTS[:50], 4)[:, None]
    alone, grouped = mean_interval(scores), mean_interval(scores, np.arange(200) // 4)
    shifting = mean_interval(scores + np.array([-0.3, 0, 0.3]))
    for wider in (grouped, shifting):
        assert wider.high - wider.low > 1.9 * (alone.high - alone.low)


def test_the_p_value_agrees_with_the_interval():
    rng = np.random.default_rng(0)
    for _ in range(200):
        gap = mean_gap(rng.lognormal(0.4, 1, (30, 1)), rng.lognormal(0, 1, (30, 1)))
        assert (gap.p_value < 0.05) == (gap.interval.low * gap.interval.high > 0)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("scores", [COSTS, [7], [0.8] * 30, [0, 0, 0], [-5, 1e9, 2]])
def test_a_score_is_no_percentage_and_no_accuracy(scores, language):
    a, b = scored(scores, slice="part"), scored(np.multiply(scores, 2))
    with speaking(language):
        for page in (report(a), compare(a, b)):
            json.dumps(page.to_dict(), allow_nan=False)
            shown = re.sub(r"(?s)<style>.*?</style>|<.*?>", "", page._repr_html_()) + str(page)
            assert not re.search(r"(?i)accuracy|정확도|%", shown.replace("95%", ""))


@pytest.mark.parametrize("bad", ["", "nan", "inf", "n/a", "fail", '"1,234"'])
def test_a_bad_score_is_named(bad):
    with pytest.raises(ValueError, match="row 3: the score of item 'q2'"):
        read_results(saved(f"id,x\nq1,0.5\nq2,{bad}\nq3,1\n"), score="x")


@pytest.mark.parametrize("bad", [lambda: None, lambda: np.nan, lambda: [1], lambda: 1 / 0])
def test_a_function_that_fails_is_named(bad):
    rows = [{"id": f"q{i}", "gold": "a", "output": str(i)} for i in (1, 2, 3)]
    with pytest.raises(ValueError, match="row 2: .*'q2'"):
        read_results(rows, score=lambda gold, output: bad() if output == "2" else 1)


def test_cells_reach_the_function_as_they_stand():
    cells = [["b", "a", "a"], {"k": [1]}, '{"k": 2}', " Text ", "007", 3, 2.5, True, None]
    cells += ["3", '{"k": [1]}', "True", "7", 7]  # each is spelt like another cell
    rows = [{"id": i, "gold": ["g"], "output": cell} for i, cell in enumerate(cells)]
    seen = []
    read_results(
        saved("\n".join(map(json.dumps, rows)), "a.jsonl"), score=lambda *x: seen.append(x) or 1
    )
    assert repr(seen) == repr([(["g"], cell) for cell in cells])


def test_json_in_a_csv_file():
    ranks = saved('id,gold,output\n1,["a"],"[""b"", ""a""]"\n2,["c"],["c"]\n')
    assert report(read_results(ranks, score=reciprocal_rank)).to_dict()["score"] == 0.75
    texts = saved("id,gold,output\n1,one,[1]\n2,two,two\n3,six,six\n")
    assert read_results(texts, score=token_f1).scores.tolist() == [[0], [1], [1]]


def test_a_table_of_ids_and_scores_is_offered_its_column():
    source = saved("id,score\n1,0.5\n2,0.25\n")
    question = asked(source)
    assert "read_results('a.csv', score='score')" in str(question)
    results = read_results(source, **question.options[1].arguments)
    assert results.lower_is_better and report(results).to_dict()["score"] == 0.375


def test_free_text_is_shown_a_call():
    rows = [{"gold": f"The fee is {i} euros.", "output": f"It costs {i + 1}."} for i in range(5)]
    question = asked(rows)
    assert "read_results(source, score=token_f1)" in str(question)
    assert read_results(rows, **question.options[1].arguments).scores.shape == (5, 1)


def test_the_upload_offers_a_function_and_shows_its_code():
    rows = "".join(f"{i},[{i}],[{i + 9} {i} {i + 20}]\n" for i in range(30))
    upload = Upload({})
    upload.sides[0]._open(Path(saved("id,gold,output\n" + rows)))
    (step,) = upload.sides[0].reading.steps
    upload.sides[0]._answer(step, len(step.question.options) - 1)
    assert "The mean score is 0.5" in upload.screen.value
    code = html.unescape(re.search('ll-code">(.*?)</pre>', upload.status.value, re.S)[1])
    names = {}
    exec(code.replace("\nreport", "\npage = report"), names)
    assert names["page"].to_dict()["score"] == 0.5


def test_the_call_for_listed_alternatives_ignores_case_and_a_full_stop():
    rows = [{"gold": [f"Rome{i}", f"Roma{i}"], "output": f"roma{i}."} for i in range(8)]
    rows += [{"gold": "Oslo", "output": output} for output in ("O", " OSLO")]
    chosen = asked(rows).options[0].arguments
    assert chosen == {"score": matches_any}
    assert read_results(rows, **chosen).scores.mean() == 0.9


@pytest.mark.parametrize(
    ("gold", "output", "expected"),
    [
        ([12, "twelve"], "12", 1),
        (["5"], "-5", 0),
        (["5"], ".5", 0),
        (["None"], None, 0),
        ([], "", 0),
        (np.array(["Rome", "Roma"]), "roma", 1),
        (frozenset({"Rome", "Roma"}), "roma", 1),
    ],
)
def test_matches_any(gold, output, expected):
    assert matches_any(gold, output) == expected


@pytest.mark.parametrize(
    ("cells", "column"),
    [(lambda i: {"em": i % 2 * 100}, "em"), (lambda i: {"judge": {"ok": i % 2 == 0}}, "judge.ok")],
)
def test_a_column_of_marks_is_offered_as_the_score(cells, column):
    rows = [{"id": i, "note": f"n{i}", **cells(i)} for i in range(10)]
    assert {"score": column} in [option.arguments for option in asked(rows).options]


def test_a_comparison_of_scores_lists_every_changed_item():
    page = compare(scored([0.5] * 40), scored([0.25] * 15 + [0.75] * 25))._repr_html_()
    assert (page.count('class="llr-example"'), page.count('"llr-example llr-gain"')) == (15, 25)


@pytest.mark.parametrize("sign", ["|", " / "])
def test_the_call_for_joined_alternatives_accepts_no_part_of_a_word(sign):
    rows = [{"gold": f"Rome{i}{sign}Roma{i}", "output": f"roma{i}"} for i in range(9)]
    rows.append({"gold": f"Oslo{sign}Christiania", "output": "Os"})
    call = re.search(r"read_results\(.*\)", asked(rows).advice)[0].replace("...", "rows")
    assert eval(call).scores.mean() == 0.9


@pytest.mark.parametrize(
    ("cells", "names", "expected"),
    [
        (["80%", "12,5 %"], None, [0.8, 0.125]),
        (["0,5", "1,250", "−2"], None, [0.5, 1.25, -2]),
        (["PASS", "0", "1"], None, [1, 0, 1]),
        (["Good", "Half"], {"good": 1, "half": 0.5}, [1, 0.5]),
        (["Good", "pass", "fail"], {"good": 1}, [1, 1, 0]),
        (["fail", "4"], {"fail": 1}, [1, 4]),
        (["80%", "75"], None, "75"),
        (["0,5", "1.250"], None, "1.250"),
        (["3.2", "false"], None, "false"),
    ],
)
def test_a_column_is_read_as_a_whole(cells, names, expected):
    if isinstance(expected, str):
        with pytest.raises(ValueError, match=f"is '{expected}'"):
            scored(cells, names=names)
    else:
        assert scored(cells, names=names).scores.ravel().tolist() == expected


def test_a_function_may_mix_false_with_numbers():
    rows = [{"gold": "a", "output": output} for output in "ab"]
    assert read_results(rows, score=lambda *x: x[1] == "a" and 0.5).scores.tolist() == [[0.5], [0]]


def test_a_function_leaves_ids_and_filters_as_they_were():
    rows = [
        {"id": id, "run": run, "k": k, "gold": {"n": 1}, "output": {"n": n}}
        for id, run, k, n in [(1, 1, 5, 1), ("1", 2, "5", "1"), (1, 1, 6, 1)]
    ]
    results = read_results(rows, gold="gold.n", reply="output.n", where={"k": 5}, score=eq)
    assert results.items == ["1"] and results.scores.tolist() == [[1, 0]]


def test_a_recorded_number_equals_its_gold():
    file = record_runs(len, {"a": "xx", "b": "x"}, "a.jsonl", runs=1, gold={"a": 2, "b": 3})
    assert read_results(file, score=eq).scores.tolist() == [[1], [0]]
    assert report(read_results(file)).to_dict()["accuracy"] == 0.5


def test_a_recording_that_was_killed_in_mid_line_says_how_to_finish_it():
    file = record_runs(str, {"a": "x", "b": "y"}, "a.jsonl")
    file.write_bytes(file.read_bytes()[:-5])
    with pytest.raises(ValueError, match=r"row 11 stops in the middle.*record_runs"):
        read_results(file)


def test_a_tally_of_scores_is_asked_about():
    source = saved("rating,count\n1,10\n3,10\n5,80\n")
    chosen = asked(source, score="rating").options[0].arguments
    assert read_results(source, score="rating", **chosen).scores.mean() == 4.4


def test_a_total_above_an_average_is_asked_about():
    source = saved("id,x\n" + "".join(f"{i},2\n" for i in "abcdef") + "all,12\neach,2")
    assert asked(source, score="x").options[0].arguments == {"skip_rows": [8, 9]}


def test_the_same_gap_on_every_item_has_a_verdict_but_no_trusted_interval():
    figures = compare(scored([5] * 40), scored([1] * 40)).to_dict()
    assert figures["differences"]["score"]["caution"] == "near_limit"
    assert figures["verdict"] == "a" and figures["p_value"] < 0.05


@pytest.mark.parametrize(
    ("new", "flags", "code"),
    [
        ([1] * 9 + [5] * 91, [], 2),
        ([1] * 9 + [5] * 91, ["--lower-is-better"], 0),
        ([9] * 9 + [5] * 91, ["--lower-is-better"], 2),
        ([1] + [5] * 99, [], 0),
        ([5] * 100, [], 0),
        ([1, 2, 5] * 33 + [1], [], 1),
        ([1, 2, 5] * 33 + [1], ["--group", "doc"], 2),
    ],
)
def test_a_loss_with_an_untrusted_interval_does_not_pass_the_gate(new, flags, code):
    for name, scores in ("old.csv", [5] * 100), ("new.csv", new):
        saved("id,doc,x\n" + "".join(f"{i},{i % 8},{x}\n" for i, x in enumerate(scores)), name)
    assert main(["compare", "old.csv", "new.csv", "--score=x", "--fail-if-worse", *flags]) == code


def test_a_negative_code_that_the_model_never_gives_is_asked_about():
    def rows(*pairs):
        return [{"gold": gold, "output": output} for gold, output in pairs * 3]

    unlabelled = rows((0, 0), (1, 1), (-1, 0))
    chosen = asked(unlabelled).options[0].arguments
    assert report(read_results(unlabelled, **chosen)).to_dict()["accuracy"] == 1
    read_results(unlabelled, names={-1: "negative"})
    read_results(rows((0, 0), (1, 1), (-1, "The answer is -1.")))
    read_results(rows((1, 1), (-1, 1)))
    read_results([{"gold": gold, "output": abs(gold)} for gold in range(-1, 9)])


def test_two_systems_and_totals_are_still_questions():
    rows = [{"id": i, "model": m, "x": i + len(m)} for m in ("s", "big") for i in range(6)]
    chosen = asked(rows, score="x").options[1].arguments
    assert report(read_results(rows, score="x", **chosen)).to_dict()["score"] == 5.5
    assert asked([row | {"run": len(row["model"]) // 2} for row in rows], score="x").options
    for ids, last in ("123456", "mean,2"), ("abcdef", "all,12"):
        source = saved("id,x\n" + "".join(f"{i},2\n" for i in ids) + last)
        assert asked(source, score="x").options[0].arguments == {"skip_rows": [8]}


def recorded(**options):
    """Item a always agrees, b agrees in its answer, c does not agree, and d fails once."""
    replies = {"a": ["yes", "yes"], "b": ["no", "No."], "c": ["yes", "no"], "d": ["yes", None]}
    prompts = {item: item for item in replies}
    return record_runs(lambda item: replies[item].pop(0), prompts, "a.jsonl", runs=2, **options)


def test_failed_requests_are_counted_apart():
    results = read_results(recorded(gold=dict.fromkeys("abcd", "yes")), score=token_f1)
    figures = report(results).to_dict()
    assert (figures["score"], figures["failed_requests"]) == (2.5 / 4, 1)
    assert compare(results, results).to_dict()["failed_requests"] == 2


def test_replies_with_no_gold_get_their_agreement():
    results = read_results(recorded())
    page = report(results, choices=["yes", "no"])
    figures = page.to_dict()
    assert (figures["tar_raw"], figures["tar_answer"], figures["items"]) == (1 / 3, 2 / 3, 3)
    assert figures["intervals"]["tar_raw"] == pytest.approx([0.0615, 0.7923], abs=1e-4)
    assert figures["worst_items"] == ["c"] and "Item c" in page._repr_html_()
    assert report(results, parse=lambda reply: reply[0]).to_dict()["tar_answer"] == 2 / 3
    assert "accuracy" not in figures and "tar_answer" not in report(results).to_dict()
    with pytest.raises(ValueError, match="has no gold"):
        compare(results, results)


def test_a_column_that_could_be_gold_is_asked_about():
    source = saved("id,run,key,reply\n1,1,a,a\n1,2,a,b\n2,1,b,b\n2,2,b,b\n")
    assert asked(source).options[-1].arguments == {"gold": False}
    assert report(read_results(source, gold=False)).to_dict()["tar_raw"] == 0.5
    assert main(["report", source, "--gold", "false"]) == 0


def test_a_blank_row_in_a_lone_column_is_a_missing_score():
    with pytest.raises(ValueError, match="row 3 has no score"):
        read_results(saved("x\n1\n\n3\n"), score="x")


def test_a_misspelt_column_is_asked_about():
    assert asked(saved("id,cost\n1,2\n"), score="cots").options[0].arguments == {"score": "cost"}


def test_a_tools_partial_credit():
    log = Path(__file__).parent / "reading/logs/inspect-partial.eval"
    results = read_results(log, **asked(log).options[-1].arguments)
    assert report(results).to_dict()["score"] == 0.625
