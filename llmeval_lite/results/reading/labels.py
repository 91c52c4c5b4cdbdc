"""Part of step 4: what gold and the outputs mean, which only the whole columns can tell."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from ..cells import (
    MISSING,
    NULL,
    SOLUTION_ENDS,
    TICKS,
    as_label,
    is_label_set,
    listed,
    members,
    structure,
)
from ..data import Coded, Note, ResultsError
from ..spelling import is_name
from .columns import label_names
from .not_labels import (
    refuse_free_text,
    refuse_joined_alternatives,
    refuse_other_lists,
    refuse_placeholders,
    refuse_records,
)
from .questions import Question, answer
from .select import Rows
from .table import Request
from .wording import WORDS

FINAL_NUMBER = re.compile(rf"(?s).*\s{SOLUTION_ENDS}(-?[\d.,]+)\s*")
LIST_SIGNS = r"[,;\n]"  # these join a list, and any other sign may as well be part of a name
DECIMAL_COMMA = re.compile(r"\d+,\d+")
SAMPLE = 5_000  # different cells


class Labels(NamedTuple):
    cells: dict[str, Coded]  # by role
    are_sets: bool
    options: list[str] | None  # every label, if the cells have a place for each


def as_labels(rows: Rows, request: Request, notes: list[Note]) -> Labels:
    """Gold and predictions with one spelling for each label, and a set written as a list."""
    cells = {"gold": rows.cells["gold"].map(_gold)}
    if predictions := rows.cells.get("prediction"):
        cells["prediction"] = predictions.map(lambda x: NULL if x in MISSING else as_label(x))
    rows = rows.with_cells(**cells)
    how, gold_columns = request.label_sets, request.given.get("gold", [])
    if how is None and len(gold_columns) < 2:
        refuse_records(rows)
        refuse_free_text(rows)
        refuse_placeholders(rows, request)
    places = label_names(gold_columns) if len(gold_columns) > 1 else []
    if not places and how is not False and (size := _vector_size(cells["gold"].values)):
        notes.append(Note("multi_hot", {"size": size}))
        places = list(map(str, range(size)))
    if options := [request.names.get(place, place) for place in places]:
        ticked = partial(_ticked, labels=options)
        return Labels({role: column.map(ticked) for role, column in cells.items()}, True, options)
    signs = _signs(rows) if how is None else _given_signs(how)
    if signs is None:
        cells = {role: column.map(_in_one_form) for role, column in cells.items()}
        if request.names and "reply" in rows.cells:
            cells["reply"] = rows.cells["reply"]
        return Labels(
            {r: _named(column, request.names) for r, column in cells.items()}, False, None
        )
    lists = {role: _as_lists(column, signs, request.names) for role, column in cells.items()}
    if how is None:
        refuse_other_lists(rows.with_cells(**lists), rows)
    if "prediction" not in cells and "" in cells["gold"].values:
        lists["reply"] = rows.cells["reply"]
    for role, column in lists.items():
        # Joining no labels gives an empty cell. Among lists in brackets, that would be written [].
        if not any(map(_is_list, rows.cells[role].values)) or (role == "gold" and how):
            lists[role] = column.map(lambda text: text if text.strip() else "[]")
    return Labels(lists, True, None)


def _gold(text: str) -> str:
    ending = SOLUTION_ENDS in text and FINAL_NUMBER.fullmatch(text)
    return ending[1].replace(",", "") if ending else as_label(text)


def _is_list(text: str) -> bool:
    return listed(text) is not None


def _in_one_form(text: str) -> str:
    """Two objects are equal whatever their spacing and the order of their keys."""
    found = structure(text) if text.startswith(("{", "[")) else None
    if found is None or "{" not in text:
        return text
    pairs = json.loads(json.dumps(found, default=str, skipkeys=True))
    return json.dumps(pairs, ensure_ascii=False, sort_keys=True)


def _named(column: Coded, names: Mapping[str, str]) -> Coded:
    return column.map(lambda text: names.get(text.strip(), text)) if names else column


def _written(labels: Iterable[str]) -> str:
    return json.dumps(list(labels), ensure_ascii=False)


def _given_signs(how: bool | str) -> str | None:
    return re.escape(how) if isinstance(how, str) and how else LIST_SIGNS if how else None


def _split(text: str, signs: str) -> tuple[str, ...]:
    parts = re.split(signs, text.strip().removeprefix("[").removesuffix("]"))
    return tuple(as_label(part.strip()) for part in parts if part.strip())


def _as_lists(column: Coded, signs: str, names: Mapping[str, str]) -> Coded:
    def as_list(text: str) -> str:
        is_set = is_label_set(text)
        parts = members(text) if is_set or not signs else _split(text, signs)
        is_sentence = text.rstrip().endswith((".", "!", "?")) and not is_name(text)
        if (is_set and not names) or (not is_set and (len(parts) < 2 or is_sentence)):
            return names.get(text.strip(), text)
        return _written(names.get(part, part) for part in parts)

    return column.map(as_list)


def _signs(rows: Rows) -> str | None:
    """A pattern for what joins labels: "" for brackets and bars, and None if nothing does."""
    if any(map(is_label_set, rows.cells["gold"].values)):
        return ""
    if _gold_has_list_signs(rows):
        return LIST_SIGNS
    # A bar in a sentence, or a footnote such as [1], makes no set of labels.
    labels, outputs = set(rows.cells["gold"].values), rows.output.values[:SAMPLE]
    lists = list(filter(is_label_set, outputs))
    list_labels = any(labels.intersection(members(text)) or text == "[]" for text in lists)
    if list_labels and "prediction" in rows.cells:
        return ""
    if lists and all(map(_is_list, outputs)):
        refuse_other_lists(rows, rows)
    return None


def _gold_has_list_signs(rows: Rows) -> bool:
    """Whether commas or the like surely join labels. If that or another sign may, it asks."""
    gold = rows.cells["gold"].values[:SAMPLE]
    said = rows.cells["prediction"].values[:SAMPLE] if "prediction" in rows.cells else []
    cells = [text for text in gold + said if len(text) < 200]
    found = Counter(sign for text in gold for sign in re.findall(r"(?<=\w)\W+(?=\w)", text))
    for sign in dict.fromkeys(sign.strip(" ") or " " for sign, _ in found.most_common(10)):
        usual = re.fullmatch(LIST_SIGNS, sign.strip("\r"))
        sure, likely = _joined_cells(gold, cells, LIST_SIGNS if usual else re.escape(sign))
        if usual and not all(map(DECIMAL_COMMA.fullmatch, sure)):
            return True
        if doubtful := sure + likely if usual else [x for x in sure if any(map(str.isalpha, x))]:
            asked = WORDS("joined", name=rows.files.at(0), example=doubtful[0][:60], sign=sign)
            ways = answer("sets", label_sets=sign), answer("one_label", label_sets=False)
            raise Question(asked, ways)
        refuse_joined_alternatives(rows, sign)
    return False


def _joined_cells(gold: list[str], cells: list[str], signs: str) -> tuple[list[str], list[str]]:
    """Gold whose parts also stand alone or come in another order, and gold whose parts move about.

    "Paris, France" is neither, nor is the number 1,200.
    """
    split = {_split(text, signs) for text in cells}
    orders = Counter(map(frozenset, split))
    places: dict[str, set[int]] = defaultdict(set)
    for parts in split:
        for place, part in enumerate(parts):
            places[part].add(place)
    sure, likely = [], []
    for text in gold:
        parts = _split(text, signs)
        if len(set(parts)) > 1 and not re.fullmatch(r"\W?\d{1,3}(,\d{3})+(\.\d+)?", text):
            if orders[frozenset(parts)] > 1 or all((part,) in split for part in parts):
                sure.append(text)
            elif any(len(places[part]) > 1 and not part.isdecimal() for part in parts):
                likely.append(text)
    return sure, likely


def _ticks(text: str) -> list[bool]:
    """A vector such as [0, 1, 1] or 0|1|1 as booleans. Empty for any other text."""
    elements = [as_label(x).lower() for x in listed(text) or re.split(r"[|,; ]+", text.strip())]
    return [TICKS[element] for element in elements] if set(elements) <= set(TICKS) else []


def _vector_size(gold: list[str]) -> int:
    """The length of the gold vectors, if every gold cell is one. Otherwise 0."""
    size = 0 if re.search("(?i)yes|no", gold[0]) else len(_ticks(gold[0]))  # those may be labels
    shortest = 2 if listed(gold[0]) else 3  # 0|1 could be a set of two labels
    return size if size >= shortest and all(len(_ticks(text)) == size for text in gold) else 0


def _ticked(text: str, labels: list[str]) -> str:
    if text == NULL or not text.strip():
        return NULL
    ticks = _ticks(text)
    if len(ticks) != len(labels):
        raise ResultsError(WORDS("not_a_vector", size=len(labels), text=text[:60]))
    return _written(label for label, ticked in zip(labels, ticks, strict=True) if ticked)
