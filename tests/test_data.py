import json
import re
import runpy
from collections import Counter

import pytest

from llmeval_lite import datasets
from llmeval_lite.commands import check
from llmeval_lite.paths import DATA


def logged(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


def test_the_data_is_small_and_as_recorded():
    files = [path for path in DATA.rglob("*") if path.suffix in (".csv", ".json", ".jsonl")]
    assert sum(path.stat().st_size for path in files) < 5_000_000
    assert len((DATA / "SHA256SUMS").read_text().splitlines()) == len(files)
    assert check.data() is None


def test_the_at_work_files_are_what_their_script_writes_from_the_recordings(tmp_path):
    runpy.run_path(datasets.WORK / "make_files.py")["write_files"](tmp_path)
    written, stored = (
        {file.name: file.read_bytes() for file in folder.glob("*.csv")}
        for folder in (tmp_path, datasets.WORK)
    )
    assert len(written) == 7 and written == stored


def test_tickets():
    tickets = datasets.tickets()
    assert len(set(tickets.text)) == 240 and tickets.complaint.sum() == 60
    assert [tickets.queue.count(queue) for queue in datasets.QUEUES] == [84, 64, 48, 32, 12]
    assert {len(tags) for tags in tickets.tags} == {0, 1, 2, 3}
    assert tickets.tag_matrix.sum() == sum(map(len, tickets.tags))
    assert tickets.hard.shape == (240,) and tickets.hard.sum() == 47
    for temperature in datasets.TEMPERATURES:
        assert datasets.routing_runs(temperature).correct.shape == (240, 10)


@pytest.mark.parametrize("prompt", datasets.PROMPTS)
def test_base_routing_is_the_one_in_the_tickets(prompt):
    routing, tickets = datasets.routing("base", prompt), datasets.tickets(prompt)
    assert (routing.gold, routing.pred) == (tickets.queue, tickets.queue_pred)
    assert ("OPTIONS:" in routing.template) == (prompt == "options")


def test_both_models_had_the_same_prompt_and_tickets():
    base, large = datasets.routing("base"), datasets.routing("large")
    assert (base.model, large.model) == ("google/flan-t5-base", "google/flan-t5-large")
    assert (base.template, base.text, base.gold) == (large.template, large.text, large.gold)
    rows = logged("flan-t5-large/routing.jsonl")
    assert large.reply == [row["reply"] for row in sorted(rows, key=lambda row: row["id"])]
    assert (base.correct.sum(), large.correct.sum()) == (124, 195)


def test_every_ticket_was_routed_under_twenty_different_prompts():
    trials, rows = datasets.prompt_trials(), logged("prompts/routing.jsonl")
    assert trials.correct.shape == (20, 240) and len(rows) == trials.correct.size
    assert len(set(trials.templates)) == 20 and trials.gold == datasets.tickets().queue
    for row in rows:
        prompt, ticket = trials.names.index(row["prompt"]), row["id"] - 1
        assert trials.replies[prompt][ticket] == row["reply"]
        if row["reply"] in datasets.QUEUES:
            assert trials.correct[prompt, ticket] == (row["reply"] == trials.gold[ticket])


@pytest.mark.parametrize(
    ("load", "arguments", "offered"),
    [
        (datasets.routing, ["small"], "'base', 'large'"),
        (datasets.routing, ["base", "Plain"], "'plain', 'options'"),
        (datasets.routing, ["large", "options"], "'plain'"),
        (datasets.judged_routing, ["strict"], "'bare', 'described'"),
    ],
)
def test_what_was_not_recorded_is_refused_with_what_was(load, arguments, offered):
    with pytest.raises(ValueError, match=f"was not recorded.*{offered}"):
        load(*arguments)


@pytest.mark.parametrize(("rubric", "passed"), [("bare", 93), ("described", 229)])
def test_the_judge_gave_a_verdict_on_every_base_routing(rubric, passed):
    judged, base = datasets.judged_routing(rubric), datasets.routing("base")
    assert (judged.answer, judged.gold) == (base.pred, base.gold)
    assert (judged.truth == base.correct).all()
    assert set(judged.reply) == {"yes", "no"} and judged.verdict.sum() == passed
    assert (judged.verdict == (judged.p_yes > 0.5)).all()


def test_every_misrouted_ticket_was_judged_in_both_orders():
    pairs, base = datasets.judged_pairs(), datasets.routing("base")
    routed = zip(base.text, base.gold, base.pred, strict=True)
    misrouted = [(text, gold, pred) for text, gold, pred in routed if gold != pred]
    assert list(zip(pairs.text, pairs.right, pairs.wrong, strict=True)) == misrouted
    assert pairs.picked_right.shape == (116, 2)
    assert (pairs.picked_first == (pairs.p_first > 0.5)).all()
    right_picks = [0, 0]
    for row in logged("judge/pairs.jsonl"):
        gold = base.gold[row["id"] - 1]
        picked = {"A": row["first"], "B": row["second"]}[row["reply"]]
        right_picks[row["second"] == gold] += picked == gold
    assert pairs.picked_right.sum(axis=0).tolist() == right_picks


def test_every_free_text_answer_has_a_label_and_a_verdict():
    free = datasets.free_text()
    groups = Counter(zip(free.passage_id, free.passage, strict=True))
    assert list(groups.values()) == [4] * 20 and len(set(free.question)) == 80
    assert (free.truth.sum(), free.borderline.sum()) == (44, 11)
    assert [bool(note) for note in free.note] == (~free.truth | free.borderline).tolist()
    assert {reply.lower() for reply in free.reply} == {"yes", "no"}
    assert (free.verdict == (free.p_yes > 0.5)).all()


def test_exact_match_fails_a_right_free_text_answer():
    free = datasets.free_text()
    assert (free.reference[1], free.answer[1]) == ("£12", "Collection from your home costs £12.")
    assert free.truth[1]


@pytest.mark.parametrize("condition", datasets.CONDITIONS)
def test_drift_recordings_are_whole(condition):
    runs = datasets.sum_runs(condition)
    assert runs.correct.shape == (50, 10 if condition == "bfloat16" else 5)
    assert runs.questions == datasets.sum_runs().questions
    rows = logged(f"drift/{condition}.jsonl")
    assert len(rows) == runs.correct.size
    if condition != "sampled":
        assert all(row["tokens"] == [top[0] for top in row["top_two"]] for row in rows)


def test_the_sums_have_the_right_answers():
    runs = datasets.sum_runs()
    for question, gold in zip(runs.questions, runs.gold, strict=True):
        a, b = map(int, re.findall(r"\d+", question))
        assert int(gold) == (a + b if re.search("plus|Monday", question) else a * b)


def test_published_figures_are_the_papers(reference):
    text = (reference / "published-figures.md").read_text(encoding="utf-8")
    cells = re.findall(r"(?:[\d.]+, ){5}[\d.]+", text)
    ours = [
        row for shots in ("few-shot", "zero-shot") for row in datasets.published(shots).values()
    ]
    assert cells == [", ".join(f"{100 * v:.1f}" for v in list(row.values())[:6]) for row in ours]
