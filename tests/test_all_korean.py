"""A Korean view, question or feedback shows no English, apart from data, code and names."""

import csv
import html
import json
import re
from functools import cache
from itertools import pairwise

import pytest

from llmeval_lite import datasets, views
from llmeval_lite.exercises import check
from llmeval_lite.language import speaking
from llmeval_lite.paths import DATA
from llmeval_lite.ui.marks import formula, prose
from llmeval_lite.words import Words

from .catalogue import each_lesson, extremes, usual_answers, views_of

WORD = re.compile(r"[A-Za-z]{2,}")
NAMES = """TP FN FP TN TAR TARa TARr BestAcc WorstAcc AUC Top top pass float bfloat
    flan base large SmolLM GPT Llama Mixtral Atil scikit learn id yes no
    ROC ROUGE DCG nDCG MRR JSON LLM CI Python numpy"""
# The recordings that a lesson's views quote, beside the tickets.
QUOTED = {
    "tar_at_n": ("drift/*.jsonl",),
    "temperature_zero": ("drift/*.jsonl",),
    "llm_judge": ("free-text/*.csv", "free-text/answers.jsonl"),
    "fooling_yourself": ("drift/bfloat16.jsonl", "free-text/*.csv", "prompts/setup.json"),
    "confidence": ("rag/*.csv", "rag/answers.jsonl"),
    "free_text": ("rag/*.csv", "rag/answers.jsonl", "rag/runs.jsonl"),
    "rag": ("rag/*.csv", "rag/answers.jsonl"),
    "agents": ("extraction/*.csv", "extraction/*.jsonl", "agent/*.csv", "agent/*.jsonl"),
    "your_own_eval": ("capstone/*.csv", "capstone/*.jsonl"),
}
# English that a lesson scores, and the names of fields and values in its data.
AS_DATA = {
    "fooling_yourself": "doc run",
    "free_text": """refunds do not take five nine working days about week what is
        Yes No we accept American Express for payments""",
    "rag": "dev test right",
    "agents": "order product request price deadline item status days since address null",
    "your_own_eval": "garbled done",
}
NOT_PROSE = [
    r"(?s)<(style|code)>.*?</\1>",
    r"\b[A-Za-z]+…",  # recorded text, cut inside a word
    r"\b[A-E]+\b",  # a set of lettered labels
    r"(?<=[가-힣])\([a-z ]+\)",  # the English of a term, after the Korean
    r"\b\w+=(?!\")|&#x27;\w+&#x27;",  # an argument of a learner's function, and a string in it
    r"(?a)\b(True|False|None|nan)\b|set\(\)|\w+Error\b[ -;]*[a-z ]*",  # Python's own words
]


@pytest.fixture(autouse=True)
def in_korean():
    with speaking("ko"):
        yield


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings_in(part)


def texts_in(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".csv":
        return strings_in([*csv.reader(text.splitlines()[1:])])
    return strings_in([*map(json.loads, text.splitlines() if path.suffix == ".jsonl" else [text])])


@cache
def recorded_english(quoted):
    """The recorded texts of one word, such as labels, and every two words in a row of the others."""
    texts = {*NAMES.split(), *datasets.PROMPTS, *datasets.TAGS}
    for pattern in ("tickets.csv", *quoted):
        texts.update(*map(texts_in, DATA.glob(pattern)))
    worded = [WORD.findall(text) for text in texts]
    alone = {words[0] for words in worded if len(words) == 1}
    return alone, {pair for words in worded for pair in pairwise(words)}


def english_in(*pages, quoted=()):
    """The English words in some HTML's text and tips, if they are neither recorded nor names."""
    alone, pairs = recorded_english(quoted)
    texts, found = set(), set()
    for page in set(pages):
        for pattern in NOT_PROSE:
            page = re.sub(pattern, " ", page)
        texts.update(re.split("<[^>]+>", page))
        texts.update(re.findall('(?:data-tip|aria-label|title)="([^"]*)"', page))
    for text in texts:
        words = WORD.findall(html.unescape(text))
        recorded = {word for pair in pairwise(words) if pair in pairs for word in pair}
        found |= set(words) - recorded - alone
    return found


def data_of(lesson):
    return set(AS_DATA.get(lesson.name, "").split())


@each_lesson
def test_views(lesson):
    for name, view in views_of(lesson).items():
        with speaking("en"):  # first, so that a cache that ignores the language is found
            for values in extremes(view):
                view.draw(**values)
        pictures = [view.draw(**values).html() for values in extremes(view)]
        controls = [view.still("", view.settings(**values)) for values in extremes(view)]
        presets = map(view.words["presets"], view.presets)
        quoted = QUOTED.get(lesson.name, ())
        assert english_in(*pictures, *controls, *presets, quoted=quoted) <= data_of(lesson), name


@each_lesson
def test_questions(lesson):
    for name in lesson.names("predictions", "quiz"):
        question = lesson.question(name)
        reasons = (prose(option.why) for option in question.options.values())
        assert english_in(question.folded_html(""), *reasons) <= data_of(lesson), name


@each_lesson
def test_feedback_on_each_usual_answer(lesson):
    for name in lesson.names("exercises"):
        for reason, answer in usual_answers(lesson.exercise(name)).items():
            feedback = check(name, answer)
            assert (feedback.reason or "right") == reason
            assert re.search("[가-힣]", feedback.message.splitlines()[-1]), (name, reason)
            assert english_in(feedback._repr_html_()) <= data_of(lesson), (name, reason)


def test_english_is_noticed():
    no_symbols = Words({"name": "비율", "top": "{right}", "bottom": "{total}"})
    assert english_in(formula(no_symbols, 0.5, right=1, total=2)) == {"right", "total"}
    assert english_in('<b data-tip="Missed: Do you deliver on public holidays?">') == {"Missed"}
    with speaking("en"):
        assert "complaints" in english_in(views.threshold.draw().says)
