"""Part of step 4: cells that are neither labels nor sets of labels, so equality cannot score them."""

import re
import unicodedata
from collections import Counter
from functools import cache

import numpy as np

from ...metrics.inputs import fold
from ...metrics.overlap import matches_any, token_f1
from ...metrics.retrieval import reciprocal_rank
from ..cells import MISSING, listed, members, structure
from ..data import Coded
from .marks import score_options
from .questions import Option, Question, answer
from .select import Rows
from .table import Request, rows_with
from .wording import WORDS

SAMPLE = 2_000  # rows
CALL = re.compile(r"""^\W{0,2}[a-zA-Z_][\w.]+\((\w+ ?=|\\?["']).*\)\W{0,2}$""")  # find(city="Oslo")
WORD = re.compile(r"\S*[^\W\d]\S*")  # it has a letter
PLACEHOLDER = re.compile(r" *[-–—?._…]+ *")
NEGATIVE = re.compile(r"-\d+")
SENTENCE_ENDS = tuple(".!?。！？")


def _ask(kind: str, rows: Rows, example: str, *options: Option, sign: str = "") -> Question:
    """`sign` is what joins the accepted alternatives, if gold is text and not a list."""
    asked = WORDS["not_labels"](kind, name=rows.files.at(0), example=example[:80])
    advice = WORDS["own_score"]("joined" if sign else kind, sign=sign)
    return Question(asked, [*options, *score_options(rows.others)], advice)


def _sample(rows: Rows) -> list[tuple[str, str]]:
    """Gold and output of rows from all over the table, where the model gave an output."""
    places = np.arange(0, len(rows), len(rows) // SAMPLE + 1).tolist()
    pairs = ((rows.cells["gold"].at(row), rows.output.at(row)) for row in places)
    return [(gold, said) for gold, said in pairs if said.strip() and said not in MISSING]


def refuse_records(rows: Rows) -> None:
    """An object, or a list of objects or lists: an extracted record, a tool call, a span."""
    for text in rows.cells["gold"].values:
        found = structure(text)
        inside = found if isinstance(found, list) else [found]
        if any(isinstance(part, dict | list | tuple) for part in inside) or CALL.search(text):
            raise _ask("records", rows, text, answer("one_label", label_sets=False))


def refuse_placeholders(rows: Rows, request: Request) -> None:
    """A dash, a question mark or the only negative code may be missing gold, if it is no answer."""
    gold = rows.cells["gold"]
    marks = set(filter(PLACEHOLDER.fullmatch, gold.values))
    negative = list(filter(NEGATIVE.fullmatch, gold.values))
    are_classes = len(gold.values) <= len(rows.cells["item"].values) / 2
    if len(negative) == 1 and are_classes and not any(negative[0] in x for x in rows.output.values):
        marks |= set(negative) - request.names.keys()
    if 0 < len(marks) < len(gold.values) - 1 and marks.isdisjoint(rows.output.values):
        numbers = rows.numbers[rows_with(gold, marks)].tolist()
        skip = answer("skip_those", skip_rows=[*request.skip_rows, *numbers])
        options = [skip] if len(rows.files.values) == 1 else []  # a number holds for one file
        asked = WORDS("placeholder", name=rows.files.at(0), example=min(marks))
        raise Question(asked, [*options, answer("one_label", label_sets=False)])


def refuse_joined_alternatives(rows: Rows, sign: str) -> None:
    """Gold such as "Rome / Roma", where the output is mostly one part, which is no label itself."""
    labels = set(map(fold, rows.cells["gold"].values[:100_000]))
    pairs = [(gold, fold(said)) for gold, said in _sample(rows) if sign in gold]
    parts = [g for g, said in pairs if said not in labels and said in map(fold, g.split(sign))]
    if len(parts) > max(1, len(pairs) / 2):
        raise _ask("alternatives", rows, parts[0], answer("one_label", label_sets=False), sign=sign)


def refuse_free_text(rows: Rows) -> None:
    """Gold is another sentence for most items, and the outputs are not picked from those."""
    gold = rows.cells["gold"].values
    if len(gold) <= len(rows.cells["item"].values) / 2:
        return
    longest = [max(_pieces(text), key=len, default="") for text in gold[:SAMPLE]]
    phrases = [text for text in longest if len(WORD.findall(text)) > 2 or _is_sentence(text)]
    if len(phrases) < len(longest) / 2:
        return
    known = {fold(part) for text in gold[:100_000] for part in _pieces(text)}
    new = [
        fold(right) not in fold(said) and not known.issuperset(map(fold, _pieces(said)))
        for right, said in _sample(rows)
    ]
    sentences = sum(map(_is_sentence, phrases)) >= len(phrases) / 2
    if sum(new) > (0 if sentences else len(new) * 0.4):  # a long name is sometimes a class
        by_words = answer("token_f1", score=token_f1)
        raise _ask("free_text", rows, phrases[0], answer("one_label", label_sets=False), by_words)


def _pieces(text: str) -> list[str]:
    """The labels in a cell, if it is a list of them. A sentence stays whole."""
    if text.rstrip().endswith(SENTENCE_ENDS):
        return [text]
    return [piece.strip() for part in members(text) for piece in re.split("[,;\n]", part)]


def _is_sentence(text: str) -> bool:
    """Chinese and Japanese have no spaces, so two wide letters count as a word."""
    wide = sum(unicodedata.east_asian_width(letter) == "W" for letter in text[:200])
    words = max(len(WORD.findall(text)), wide // 2)
    return words >= 8 or (words >= 3 and text.rstrip().endswith(SENTENCE_ENDS))


def refuse_other_lists(rows: Rows, written: Rows) -> None:
    """Lists that are no sets: sequences, rankings, repeats and alternatives."""
    split = cache(members)
    ways = answer("sets", label_sets=True), answer("one_label", label_sets=False)
    gold = rows.cells["gold"].values
    for text in gold:
        if len(set(parts := members(text))) < len(parts):
            raise _ask("sequence", rows, text, *ways)
    sets = {frozenset(split(text)) for text in gold[:SAMPLE]}
    several = [text for text in gold[:SAMPLE] if len(split(text)) > 1]
    if len(sets) == 1 and len(several) > 1 and len(rows.cells["item"].values) > 2:
        raise _ask("ranking", rows, several[0], *ways)
    pairs = [(split(right), split(said), said) for right, said in _sample(rows)]
    for right, parts, said in pairs:
        if listed(said) and len(parts) > len(right) > 1 and set(parts) == set(right):
            raise _ask("sequence", rows, said, *ways)
    _refuse_rankings(rows, written, pairs)
    if several:
        _refuse_alternatives(rows, written, sets)
    written_gold = written.cells["gold"].values[:SAMPLE]
    spans = [text for text in written_gold if re.fullmatch(r"\[[-\d., ]+\]", text)]
    if 0 < len(spans) < len([text for text in written_gold if text.strip()]) / 2:
        raise _ask("sequence", rows, spans[0], *ways)


def _refuse_rankings(
    rows: Rows, written: Rows, pairs: list[tuple[list[str], list[str], str]]
) -> None:
    """Outputs that have one length whatever gold's is, or are always far longer than gold."""
    sizes = np.array([(len(right), len(said)) for right, said, _ in pairs]).reshape(-1, 2)
    gold, said = sizes.T
    if not len(sizes) or said.max() < 2:
        return
    fixed = len(set(said)) == 1 and np.mean(gold == said) < (0.9 if len(said) >= 20 else 0.3)
    longer = len(said) > 2 and np.mean(said > gold) >= 0.8 and said.sum() >= 2 * gold.sum()
    if not (fixed or longer):
        return
    options = [answer("sets", label_sets=True)]
    role = "prediction" if "prediction" in rows.cells else "reply"
    if fixed and gold.max() == 1 and listed(pairs[0][2]):
        paths = [f"{rows.names[role]}.{place}" for place in range(said.min())]
        options.insert(0, answer("repeats", **{role: paths}))
    if _has_lists(written.cells["gold"]) and _has_lists(written.output):
        options.append(answer("reciprocal_rank", score=reciprocal_rank))
    raise _ask("ranking", rows, pairs[0][2], *options)


def _refuse_alternatives(rows: Rows, written: Rows, sets: set[frozenset[str]]) -> None:
    """Gold lists several answers, and the model gives just one of them."""
    uses = Counter(fold(label) for labels in sets for label in labels)
    longest_first = "|".join(map(re.escape, sorted(uses, key=len, reverse=True)))
    mention = re.compile(rf"(?<!\w)(?:{longest_first})(?![a-z\d])")
    one_of_them, several = [], 0
    for gold, said in _sample(rows):
        named, right = set(mention.findall(fold(said[:2000]))), set(map(fold, members(gold)))
        if len(named) > 1 or len(members(said)) > 1:
            several += 1
        elif named and named < right:
            one_of_them.append(gold)
    gold_lists, output_lists = _has_lists(written.cells["gold"]), _has_lists(written.output)
    enough = len(one_of_them) >= (1 if gold_lists and not output_lists else 2)
    if max(uses.values()) == 1:  # the names for one thing never mix with those for another
        gives_one = several < len(one_of_them) / 2
    else:
        gives_one = not several and not output_lists
    if enough and gives_one:
        sign = "" if gold_lists else max("|;,", key="".join(written.cells["gold"].values).count)
        any_of = [] if sign else [answer("matches_any", score=matches_any)]
        raise _ask(
            "alternatives",
            rows,
            one_of_them[0],
            *any_of,
            answer("sets", label_sets=True),
            sign=sign,
        )


def _has_lists(column: Coded) -> bool:
    return any(listed(text) is not None for text in column.values[:SAMPLE])
