"""Each report is misleading, or sound, in just the way that its feedback says."""

import runpy
import shutil

import numpy as np
import pytest
from scipy.stats import binomtest, chi2_contingency

from llmeval_lite import confusion_matrix, datasets, hamming_loss, recall_score, views
from llmeval_lite.exercises import check
from llmeval_lite.lessons.casebook.cases import FLAWS, REPORTS, SOUND
from llmeval_lite.paths import DATA

from ..catalogue import LESSONS, cells_of

# Worked out from the counts in data/casebook/make_cases.py.
NUMBERS = {
    "receipts": 960 / 1000,
    "summaries": (118 / 160 + 11 / 40) / 2,
    "intents": 385 / 500,
    "reviews": 135 / 200,
    "languages": 7 / 30,
    "exam": 0.58,
    "upgrade": binomtest(4, 13).pvalue,
    "vendors": -0.08,
    "articles": 0.02,
    "invoices": 665 / 800,
    "chatbot": 0.7,
    "warranty": (24 + 36 - 12) / 400,
}


def number(name):
    return REPORTS[name].shown_by[REPORTS[name].flaw](datasets.case(name))


@pytest.mark.parametrize("name", NUMBERS)
def test_the_number_that_shows_the_flaw(name):
    assert number(name) == pytest.approx(NUMBERS[name])


def test_what_the_feedback_says_of_the_data():
    assert number("returns") > 0 and number("depots") > 0.9 and number("contracts") < 0.78
    tone, depots, articles = map(datasets.case, ("tone", "depots", "articles"))
    assert confusion_matrix(tone.staff, tone.judge)[1].tolist() == [21, 3] and number("tone") < 0.2
    assert min(recall_score(depots.gold, depots.prediction, average=None)) > 0.9
    topics = [f"t{n:02}" for n in range(100)]
    assert hamming_loss(articles.gold, articles.prediction, labels=topics) > number("articles")
    warranty = datasets.case("warranty")
    assert np.mean(warranty.new == warranty.gold) < np.mean(warranty.old == warranty.gold)


def test_no_order_or_heading_gives_a_flaw_away():
    flaws, lessons = [r.flaw for r in REPORTS.values()], [r.lesson for r in REPORTS.values()]
    assert flaws.count(SOUND) >= 2 and lessons != sorted(lessons)
    headings = [c.source.splitlines()[0].lower() for c in cells_of(LESSONS["casebook"])]
    headings = [heading for heading in headings if heading.startswith("## case")]
    assert len(headings) == len(REPORTS)
    assert not [h for h in headings if any(flaw in h for flaw in (*FLAWS, SOUND))]


def test_the_result_names_the_lessons_to_reread():
    check("case_receipts", lambda: ("baseline", 0.96))
    check("case_receipts", lambda: ("cache", 1))  # trying other answers afterwards costs nothing
    check("case_summaries", lambda: ("sound", 0.6))
    check("case_summaries", lambda: ("position", 0.51))
    check("case_intents", lambda: "a slip of the keyboard")
    result = views.casebook_result()
    assert (result.at_once, result.missed) == ([1], {10: [2]})
    assert LESSONS["llm_judge"].title in repr(result)


@pytest.mark.parametrize("name", REPORTS)
def test_the_right_name_alone_is_told_which_number_to_add(name):
    for flaw in REPORTS[name].shown_by:
        feedback = check(f"case_{name}", lambda flaw=flaw: flaw)
        assert feedback.status == "unfinished" and "return" in feedback.message
    assert not views.casebook_result().at_once
    assert check(f"case_{name}", lambda: (REPORTS[name].flaw, number(name))).status == "passed"
    assert views.casebook_result().at_once == [list(REPORTS).index(name) + 1]


def test_a_wrong_name_alone_is_an_attempt():
    assert check("case_exam", lambda: "cache").reason == "wrong_flaw"
    assert views.casebook_result().missed == {11: [9]}


def test_a_name_that_is_not_in_the_list_is_an_attempt_but_a_misspelling_is_not():
    assert check("case_exam", lambda: ("hard year", 0.58)).reason == "unknown_name"
    assert check("case_summaries", lambda: ("positon bias", 0.51)).status == "failed"
    assert check("case_returns", lambda: ("unsound", 0.022)).reason == "unknown_name"
    assert views.casebook_result().missed == {11: [9], 8: [3]}
    assert check("case_exam", lambda: ("contamination", 0.58)).status == "passed"
    assert check("case_summaries", lambda: ("Position_Bias", 0.51)).status == "passed"
    assert views.casebook_result().at_once == [2]


@pytest.mark.parametrize(("name", "answers"), [("returns", "new"), ("depots", "prediction")])
def test_a_sound_report_has_no_weak_weekday(name, answers):
    case = datasets.case(name)
    correct = getattr(case, answers) == case.gold
    days = [np.bincount(correct[case.weekday == day]) for day in set(case.weekday)]
    assert chi2_contingency(days).pvalue > 0.05


def test_a_case_shows_its_first_rows():
    articles = datasets.case("articles")
    _, names, *rows = repr(articles).splitlines()
    assert names.split() == ["words", "gold", "prediction"] and len(rows) == 5
    assert rows[0].split() == [str(articles.words[0]), "{t36,", "t84}", "{}"]


def test_the_script_makes_the_files(tmp_path):
    runpy.run_path(shutil.copy(DATA / "casebook/make_cases.py", tmp_path), run_name="__main__")
    made, shipped = (
        {file.name: file.read_bytes() for file in folder.glob("*.csv")}
        for folder in (tmp_path, DATA / "casebook")
    )
    assert made == shipped and len(made) >= len(REPORTS)
