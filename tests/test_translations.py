"""Every catalogue is whole and current, and a translation differs from the English in words alone."""

import ast
import re
import shutil

import jupytext
import nbformat
import pytest
from babel.messages import Message

import llmeval_lite
from llmeval_lite import views
from llmeval_lite.language import ENGLISH, current, languages, speaking
from llmeval_lite.paths import ROOT, edition
from llmeval_lite.ui.words import Words
from tools import catalogues
from tools.messages import MARKED
from tools.proofreading import BLANK, faults_of

from .catalogue import LESSONS, each_lesson, views_of
from .korean import korean_faults

each_translation = pytest.mark.parametrize("language", languages()[1:])
each_catalogue = pytest.mark.parametrize(
    "folder", catalogues.sources(), ids=lambda folder: folder.relative_to(ROOT).as_posix()
)


@each_translation
@each_catalogue
def test_nothing_is_missing_stale_or_at_odds(folder, language):
    assert catalogues.faults(folder, language) == [], "run: python -m tools.catalogues"


@each_catalogue
def test_singular_and_plural_have_the_same_blanks(folder):
    """Korean has one form for both, so two that say different things need two keys."""
    for message in catalogues.read(folder, "ko"):
        if message.pluralizable:
            one, other = (set(BLANK.findall(form)) - {"{count}"} for form in message.id)
            assert one == other, message.context


@each_catalogue
def test_the_korean_suits_any_value(folder):
    for message in list(catalogues.read(folder, "ko"))[1:]:
        english, korean = message.id, message.string
        if message.pluralizable:
            english, korean = english[-1], korean[-1]
        assert list(korean_faults(korean, english, message.context)) == [], korean


@pytest.mark.parametrize(
    "korean",
    ["{name}을 고르세요", "`=tp`가 됩니다", "“{name}”은 없습니다", "점수을(를)", "**92%**를"],
)
def test_a_fault_in_korean_is_noticed(korean):
    assert list(korean_faults(korean, "", "prose"))
    assert not list(korean_faults("{count}건을 `=share:.0%`로, {count}가지입니다", "", "prose"))


@pytest.mark.parametrize(
    ("context", "english", "translated", "fault"),
    [
        ("views.x", "Found {hits}", "", "not translated"),
        ("views.x", "Found {hits} of {all}", "{hits}건", "lacks the blanks"),
        ("views.x", "Share {share:.0%}", "비율 {share}", "adds the blanks"),
        ("views.x", "It scores 0.9", "점수 0.8", "decimals"),
        ("code", "Reply:", '"응답":', "quotation mark"),
        ("prose", "It is `=tp / n`.", "`=tp / m`입니다.", "computed values"),
        ("prose", "`=tp` and `=tp`", "`=tp`", "computed values"),
        ("prose", "Of 240 tickets", "문의 24건", "whole numbers"),
        ("prose", r"$\text{recall} = TP / FN$", r"$\text{재현율} = TP / FP$", "formula"),
        ("prose", "See [it](a.md)", "[여기](b.md)", "links"),
        ("prose", "Call `np.sum`", "`np.mean` 호출", "code"),
    ],
)
def test_a_difference_beyond_words_is_noticed(context, english, translated, fault):
    assert fault in " ".join(faults_of(Message(english, translated, context=context)))
    assert list(faults_of(Message(english, english, context=context))) == []


@pytest.fixture
def small_folder(tmp_path, monkeypatch):
    shutil.copytree(LESSONS["start_here"].folder / "locale", tmp_path / "locale")
    files = catalogues.sources()[LESSONS["start_here"].folder]
    copies = [tmp_path / file.name for file in files]
    for file, copy in zip(files, copies, strict=True):
        shutil.copy(file, copy)
    monkeypatch.setattr(catalogues, "sources", lambda: {tmp_path: copies})
    return tmp_path


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("lesson.py", "five minutes", "ten minutes", "stale"),
        ("words.toml", "[lesson]", '[lesson]\nzzz = "Quite unlike the rest"', "not translated"),
        ("lesson.py", '_("Should go to:")', '""', "no longer in the English"),
        ("locale/ko.po", "시작하기", "시작", "not compiled"),
    ],
)
def test_a_change_on_one_side_alone_is_noticed(small_folder, file, old, new, fault):
    assert catalogues.faults(small_folder, "ko") == []
    path = small_folder / file
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    assert fault in " ".join(catalogues.faults(small_folder, "ko"))


def test_a_new_language_is_only_catalogues_and_has_its_own_plurals(tmp_path, monkeypatch):
    words = tmp_path / "words.toml"
    words.write_text('files = { one = "one file", other = "{count} files" }\nleft = "Left"')
    monkeypatch.setattr(catalogues, "sources", lambda: {tmp_path: [words]})
    monkeypatch.setattr("llmeval_lite.language.languages", lambda: ["en", "pl"])
    catalogue = catalogues.read(tmp_path, "pl")
    catalogue.get("one file", "files").string = ("plik", "{count} pliki", "{count} plików")
    catalogues.write(tmp_path, catalogue)
    say = Words.beside(words)
    with speaking("pl"):
        assert [say("files", count=n) for n in (1, 22, 5)] == ["plik", "22 pliki", "5 plików"]
        assert say("left") == "Left"
    assert say("files", count=5) == "5 files"


def test_an_unknown_language_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="no language 'kr'. Choose one of: en, ko"):
        llmeval_lite.use_language("kr")
    assert current() == ENGLISH


def without_words(source):
    """The code, with no comments and every string emptied."""
    tree = ast.parse(re.sub(r"(?m)^(from llmeval_lite import )?use_language.*", "", source))
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            blanks = (part for part in node.values if isinstance(part, ast.FormattedValue))
            node.values = sorted(blanks, key=ast.dump)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


def decimals_in(cell):
    printed = (output.get("text", "") for output in cell.get("outputs", []))
    return set(re.findall(r"\d+\.\d+", cell.source + "".join(printed)))


@each_translation
@each_lesson
def test_built_notebooks_have_the_same_code_and_numbers(lesson, language):
    for kind in ("notebooks", "solutions"):
        ours, theirs = (
            nbformat.read(getattr(edition(code), kind) / lesson.notebook, 4).cells
            for code in (ENGLISH, language)
        )
        for english, translated in zip(ours, theirs, strict=True):
            assert decimals_in(translated) == decimals_in(english)
            if english.cell_type == "code":
                assert without_words(translated.source) == without_words(english.source)


@each_lesson
def test_what_a_cell_prints_or_draws_is_marked_for_translation(lesson):
    shown = re.compile(r'(?:print\(|show_figure\(|\b[xy]?label=|title=)f?"([^"]*)"')
    for cell in jupytext.read(lesson.folder / "lesson.py").cells:
        for text in shown.findall(MARKED.sub("_", cell.source)):
            assert not re.search(r"[a-z]+ [a-z]+", re.sub(r"\{.*?\}", "_", text)), "write _(...)"


@each_translation
@each_lesson
def test_a_view_follows_the_language_and_keeps_its_numbers(lesson, language):
    for view in views_of(lesson).values():
        english = view.draw()
        with speaking(language):
            translated = view.draw()
        assert translated.says != english.says and view.draw().html() == english.html()
        assert repr(translated.facts) == repr(english.facts)


def test_a_korean_view_is_korean():
    with speaking("ko"):
        assert "정밀도" in views.four_counts.draw(lit="Precision").says
