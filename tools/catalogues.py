"""Bring every gettext catalogue up to date with the English, and compile it.

python -m tools.catalogues [--check] [--new LANGUAGE]
"""

import argparse
import gettext
import io
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import jupytext
from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_file

from llmeval_lite import datasets, glosses
from llmeval_lite.language import ENGLISH, languages
from llmeval_lite.paths import CHEAT_SHEET, QUIZ, QUIZ_KEY, ROOT

from .messages import Translate, translate_cell, translate_page
from .proofreading import faults_of

DOCS = ROOT / "docs"
PAGES = [CHEAT_SHEET, QUIZ, QUIZ_KEY, DOCS / "teaching.md"]
IN_CODE = ("metrics", "parsing", "datasets")  # the packages whose messages are _("...") in the code
HEADER = "# Model-translated. The English is the source: see docs/translating.md."
# As Babel's extractors give them: a line, a gettext function, its arguments, and comments.
Found = tuple[int, str, tuple[str, ...], list[str]]


def sources() -> dict[Path, list[Path]]:
    """Each folder that has a catalogue, and the files whose text is in it."""
    found = {DOCS: PAGES}
    for package in IN_CODE:
        folder = ROOT / "llmeval_lite" / package
        found[folder] = sorted(folder.rglob("*.py"))
    for words in sorted([*ROOT.glob("llmeval_lite/**/words.toml"), ROOT / "tools/words.toml"]):
        files = [words.with_name("lesson.py"), words, words.with_name("teaching.md")]
        found.setdefault(words.parent, []).extend(file for file in files if file.exists())
    return found


def _in_words(table: dict[str, Any], path: str = "") -> Iterator[Found]:
    """An entry's context is its place in the file, so one English word can have two meanings."""
    for key, entry in table.items():
        if isinstance(entry, dict) and set(entry) == {"one", "other"}:
            yield 0, "npgettext", (path + key, entry["one"], entry["other"], "count"), []
        elif isinstance(entry, dict):
            yield from _in_words(entry, f"{path}{key}.")
        else:
            for text in entry if isinstance(entry, list) else [entry]:
                yield 0, "pgettext", (path + key, text), []


def _extractor(file: IO[bytes], *_: Any, **__: Any) -> list[Found]:
    """Finds the text in any of our kinds of source file, for Babel."""
    text, found = file.read().decode(), list[Found]()

    def noting(context: str) -> Translate:
        def note(english: str) -> str:
            found.append((0, "pgettext", (context, english), []))
            return english

        return note

    match Path(file.name).suffix:
        case ".toml":
            found += _in_words(tomllib.loads(text))
        case ".py":
            for cell in jupytext.reads(text, "py:percent").cells:
                translate_cell(cell, noting("prose"), noting("code"))
        case ".md":
            translate_page(text, noting("page"))
    return found


def _recorded() -> Iterator[tuple[str, str]]:
    """The context and the text of all in data/ that a lesson may quote."""
    yield from ((glosses.TICKET, text) for text in datasets.tickets().text)
    answers = datasets.free_text()
    prompted: list[Any] = [answers, datasets.judged_pairs()]
    prompted += map(datasets.judged_routing, datasets.RUBRICS)
    prompted += [datasets.routing("base", prompt) for prompt in datasets.PROMPTS]
    texts = [*(each.template for each in prompted), *datasets.prompt_trials().templates]
    texts += [*answers.passage, *answers.question, *answers.reference, *answers.answer]
    texts += datasets.sum_runs().questions
    yield from ((glosses.OTHER, text) for text in texts if any(map(str.isalpha, text)))


def template(folder: Path) -> Catalog:
    """All of a folder's English."""
    catalogue = Catalog()
    for source in sources()[folder]:
        method = "python" if folder.name in IN_CODE else _extractor
        for _, message, _, context in extract_from_file(method, source):  # type: ignore[arg-type]
            catalogue.add(
                message, context=context
            ).flags.clear()  # Babel takes "5% of" for a format
    if folder == glosses.FOLDER:
        for context, text in _recorded():
            catalogue.add(text, context=context).flags.clear()
    return catalogue


def read(folder: Path, language: str) -> Catalog:
    """A folder's catalogue, matched against today's English. What has changed is marked fuzzy."""
    path = folder / "locale" / f"{language}.po"
    if path.exists():
        catalogue = pofile.read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)
    else:
        catalogue = Catalog(language, None, HEADER, "llmeval-lite", "1", None, "-", fuzzy=False)
        catalogue.last_translator = catalogue.language_team = "model-translated"
        catalogue.revision_date = catalogue.creation_date
    catalogue.update(template(folder), update_creation_date=False)
    return catalogue


def write(folder: Path, catalogue: Catalog) -> None:
    path = folder / "locale" / f"{catalogue.locale}.po"
    path.parent.mkdir(exist_ok=True)
    for message in catalogue:
        message.flags &= {"fuzzy"}
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, 0, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(_compiled(catalogue))


def _compiled(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def _messages_in(compiled: bytes) -> dict[Any, str]:
    """Without the header, which names the version of Babel."""
    return {**gettext.GNUTranslations(io.BytesIO(compiled))._catalog, "": ""}  # type: ignore[attr-defined]


def faults(folder: Path, language: str) -> list[str]:
    """All that is missing, stale or at odds with the English in one catalogue."""
    catalogue = read(folder, language)
    found = [
        f"{message.context} {str(message.id)[:60]!r} {fault}"
        for message in catalogue
        if message.id
        for fault in faults_of(message)
    ]
    found += [f"{str(gone)[:60]!r} is no longer in the English" for gone in catalogue.obsolete]
    path = folder / "locale" / f"{language}.mo"
    if not path.exists() or _messages_in(path.read_bytes()) != _messages_in(_compiled(catalogue)):
        found.append(f"{path.name} is not compiled from today's {language}.po")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing")
    parser.add_argument("--new", metavar="LANGUAGE", help="also start its catalogues, such as ja")
    args = parser.parse_args()
    found = []
    for language in sorted({*languages(), args.new} - {ENGLISH, None}):
        for folder in sources():
            if not args.check:
                write(folder, read(folder, language))
            name = folder.relative_to(ROOT) / "locale" / f"{language}.po"
            found += [f"{name}: {fault}" for fault in faults(folder, language)]
    print(*found, sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    raise SystemExit(main())
