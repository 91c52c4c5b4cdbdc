"""Lesson 09's figures, its view and its last case."""

import json
import re
import sys
from importlib.resources import files
from unittest.mock import MagicMock

import numpy as np
import pytest
from sklearn import metrics

from llmeval_lite import datasets, paired_difference, read_results, views
from llmeval_lite.exercises import check
from llmeval_lite.lessons.your_own_results.needs import NEEDS, measures

from ..catalogue import LESSONS, cells_of
from .taught import assert_taught, shown_by

LESSON = "your_own_results"


def marks(prompt):
    lines = (datasets.LOGS / f"samples_{prompt}.jsonl").read_bytes().splitlines()
    return np.array([json.loads(line)["exact_match"] for line in lines])


def test_the_lesson_quotes_the_tools_own_marks():
    old, new = marks("plain"), marks("options")
    assert_taught(LESSON, "far above the baseline", round(100 * old.mean(), 1), "51.7")
    said = shown_by(LESSON, "should not switch")
    assert f"fixes {np.sum(new > old)} " in said and f"breaks {np.sum(old > new)}." in said


def test_the_seven_scores_are_scikit_learns():
    tickets, runs = datasets.tickets(), datasets.routing_runs(0.7).answers
    complaints = tickets.complaint, tickets.complaint_score >= 0.5
    queues, tags = (
        (tickets.queue, tickets.queue_pred),
        (tickets.tag_matrix, tickets.tag_scores >= 0.5),
    )
    assert views.metric_chooser.draw().facts["scores"] == pytest.approx(
        {
            "recall": metrics.recall_score(*complaints),
            "precision": metrics.precision_score(*complaints),
            "accuracy": metrics.accuracy_score(*queues),
            "macro_f1": metrics.f1_score(*queues, average="macro"),
            "exact_match": metrics.accuracy_score(*tags),
            "jaccard": metrics.jaccard_score(*tags, average="micro"),
            "tar": np.mean([None not in said and len(set(said)) == 1 for said in runs]),
        }
    )


@pytest.mark.parametrize("score", ["recall", "precision", "accuracy", "exact_match", "tar"])
def test_a_share_is_the_share_of_its_tickets_with_no_fault(score):
    value, tickets = measures()[score]
    good, bad = len(tickets["for"]), len(tickets["against"])
    assert good / (good + bad) == pytest.approx(value)


def test_a_click_on_a_bar_chooses_its_need_and_every_ticket_can_be_read():
    for need in NEEDS:
        html = views.metric_chooser.draw(need=need).html()
        assert html.count("data-tip=") == 240 and html.count("data-click=") == 7
    clicked = re.search(r"need&quot;: &quot;([^&]+)[^<]+<span>([^<]+)", html)
    assert clicked.groups() == ("Few false alarms", "Precision, on complaints")


def test_the_last_case_takes_any_sound_paired_interval():
    refund = datasets.TAGS.index("refund")
    gold = datasets.tickets().tag_matrix[:, refund]
    a = datasets.tickets("plain").tag_scores[:, refund] >= 0.3
    b = datasets.tickets("options").tag_scores[:, refund] >= 0.5

    def minutes(actual, flagged):
        return 100 * np.where(actual == 1, 25 * (flagged == 0), 5 * (flagged == 1))

    def mean_minutes(actual, flagged):
        return minutes(np.asarray(actual), np.asarray(flagged)).mean()

    def finding(*answer):
        return check("refund_recommendation", lambda: answer).reason

    saved = minutes(gold, b) - minutes(gold, a)
    assert finding("a", saved.mean(), saved.mean() - 1.96 * saved.std() / 240**0.5) == "right"
    for seed in range(3):
        gap = paired_difference(mean_minutes, gold, a, b, method="bootstrap", seed=seed)
        assert finding("A", gap.estimate, gap.high) == "right"
        assert finding("A", gap.estimate, gap.low) == "wrong_way"
        assert finding("A", -gap.estimate, -gap.low) == "too_sure"
    unpaired = np.hypot(minutes(gold, a).std(), minutes(gold, b).std()) / 240**0.5
    assert finding("A", 130, saved.mean() - 1.96 * unpaired) == "too_unsure"
    assert finding("A", 1.29, 0.53) == "other_unit"


def test_the_example_of_record_runs_works_with_a_stand_in_for_the_client(tmp_path, monkeypatch):
    text = files(f"llmeval_lite.lessons.{LESSON}").joinpath("lesson.py").read_text(encoding="utf-8")
    openai = MagicMock()
    openai.OpenAI().chat.completions.create().choices[0].message.content = "Yes."
    monkeypatch.setitem(sys.modules, "openai", openai)
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"(?s)```python\n(from openai.*?)```", text)[1], {})
    assert read_results("runs.jsonl").replies == [["Yes."] * 5] * 2


def test_no_table_has_a_bar_inside_a_cell():
    text = "\n\n".join(cell.source for cell in cells_of(LESSONS[LESSON]))
    tables = re.findall(r"(?m)(?:^\|.*\n)+", text)
    assert tables
    for table in tables:
        assert len({row.count("|") for row in table.splitlines()}) == 1
