"""Part of step 3: runs are repeats of one system. An average over two would describe neither.

Rows of one item are repeats only if nothing but a counter tells them apart: a run's number, a
seed, a time or a random id. Names are used only to tell one kind of number from another.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..cells import ABSENT, NULL, as_label
from ..data import Coded
from .columns import MARK_NAMES, USUAL_NAMES, among, is_measure, words_in
from .questions import Option, Question, answer, only_file, only_rows_with
from .select import Rows
from .table import Request, all_differ, combined, rows_with
from .wording import WORDS, quoted

MODEL_NAMES = "model model_name model_id model_version llm 모델 모델명"
SETTING_NAMES = (  # a number that goes by one of these counts something other than runs
    f"{MODEL_NAMES} provider engine system variant v ver version prompt prompt_id prompt_version"
    " system_prompt template temperature temp shot shots n_shot num_fewshot k top_k max_tokens max_new_tokens"
    " checkpoint ckpt step config setting 프롬프트 프롬프트버전"
)
COUNTER_NAMES = " ".join([*USUAL_NAMES["run"], "r s sample try date day time 시드"])
TIME_OR_ID = re.compile(
    r"""  \d{4}[-/.]\d\d?[-/.]\d\d? ([T_ -]\d\d[-:.\d]*)?  # a date, perhaps with a time
        | \d\d?[-/.]\d\d?[-/.]\d{4} | \d\d?/\d\d?/\d\d
        | \d\d?\.?\ \w+\ \d{4} | \w+\ \d\d?,\ \d{4} | \d{4}(\D\ ?\d\d?){2}[^ -~]  # with words or signs
        | ^ [\w ,]{0,20} \ \d\d?:[0-5]\d (:\d\d)? (\ [\w +]{0,12})? $  # Mon 5 Jan 09:03:00 2026
        | (?<![\w.]) \d\d?:[0-5]\d [:.\d]* (\ ?[ap]m)? (?![a-z])
        | [\da-f]{8} (-[\da-f]{4}){3} -[\da-f]{12}  # a UUID
        | (?<![a-z\d]) (?=[a-f]*\d) [\da-f]{6,} (?![a-z\d])  # a hash
        | (?<![a-z\d]) (?=[a-z]*\d) [a-z\d]{16,}  # a long token
    """,
    re.IGNORECASE | re.VERBOSE,
)
PART = re.compile(r"\d+(?:\.\d+)?|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_a-zA-Z]+")

Places = NDArray[np.intp]  # items x runs: the row of each


def are_counters(values: Sequence[str], name: str) -> bool:
    """Whether these values of a column differ in nothing but a counter."""
    if among(SETTING_NAMES, [name]) or among("model prompt config", words_in(name)):
        return False
    parts = [PART.findall(TIME_OR_ID.sub(" 999 ", value)) for value in values]
    if len(set(map(len, parts))) > 1:
        return False
    for place, differing in enumerate(map(set, zip(*parts, strict=True))):
        beside = parts[0][max(place - 1, 0) : place] + parts[0][place + 1 : place + 2]
        words = [word for word in beside if word.isalpha()] or words_in(name)
        glued = any(re.search(rf"{re.escape(p)}[a-zA-Z]", v) for p in differing for v in values)
        if len(differing) > 1 and not _count_runs(differing, words, glued):
            return False
    return True


def _count_runs(parts: set[str], words: list[str], has_unit: bool) -> bool:
    """Whether these numbers or letters count runs, given the words that stand beside them."""
    if among(COUNTER_NAMES, words[:1]):
        return all(part.isdecimal() or len(part) == 1 or _is_measured(part) for part in parts)
    if among(SETTING_NAMES, words):
        return False
    if not all(map(str.isdecimal, parts)):
        return all(part[0].isdigit() for part in parts) and any(map(_is_measured, parts))
    numbers = sorted(map(int, parts))
    from_the_start = numbers[0] <= 1 and numbers[-1] - numbers[0] == len(numbers) - 1
    return from_the_start or (numbers[-1] > 10 and not has_unit)  # unlike gpt-4, or 70b


def _is_measured(number: str) -> bool:
    """A number that people choose for a setting is short, as 0.7 is. A duration or score is not."""
    return bool(re.fullmatch(r"\d+\.\d{3,}|\d{2,}\.\d+", number))


def check_file_names(rows: Rows) -> None:
    files = rows.files.values
    if len(files) > 1 and not are_counters([file.rpartition(".")[0] for file in files], ""):
        options = [*map(only_file, files[:5]), answer("repeats", runs=files)]
        asked = WORDS("files_of_systems", files=", ".join(files[:4]))
        raise Question(asked, options, WORDS("then_compare"))


def check_repeats(rows: Rows, places: Places) -> None:
    """Ask if a column tells an item's runs apart, as a setting would."""
    for name, column in rows.others.items():
        if rows.is_log or among(SETTING_NAMES, [name]):
            item = _first_to_differ(column.map(as_label), places)
        else:
            item = 0 if _is_setting(column, name, places) else None
        if item is not None:
            own, files = column.take(places[item]), rows.files.take(places[item])
            a_value_a_file = combined(files, own).max() < len(files.values)
            parts = map(only_file, files.values[:5])
            options = list(parts) if a_value_a_file else only_rows_with(name, own.values)
            options.append(answer("repeats", runs=rows.cells["run"].values))
            raise _two_systems(rows, name, own.values, options)


def _first_to_differ(column: Coded, places: Places) -> int | None:
    """The first item whose runs differ in this column, empty cells aside."""
    codes, filled = column.codes[places], ~rows_with(column, {"", NULL, ABSENT})[places]
    highest = np.where(filled, codes, -1).max(axis=1, keepdims=True)
    differs = (filled & (codes != highest)).any(axis=1)
    return int(differs.argmax()) if differs.any() else None


def _is_setting(column: Coded, name: str, places: Places) -> bool:
    """Whether every item has the same values in its runs, and they neither count nor measure."""
    codes = column.codes[places]
    if len(places) >= 10:  # systems may take turns. With few items, that could be chance
        codes = np.sort(codes)
    enough = 1 if among(COUNTER_NAMES, [name]) else 2  # items. With one, any column is the same
    if len(places) < enough or (codes != codes[0]).any() or len(set(codes[0])) == 1:
        return False
    is_result = is_measure(name) or among(MARK_NAMES, [name])
    return not (is_result or are_counters(column.take(places[0]).values[:50], name))


def _two_systems(rows: Rows, name: str, values: list[str], options: list[Option]) -> Question:
    some = quoted(value[:60] for value in values[:3])
    asked = WORDS("mixed_systems", file=rows.files.at(0), name=name, examples=some)
    return Question(asked, options, WORDS("then_compare"))


def check_one_pass(rows: Rows, request: Request) -> None:
    """With no runs to show it, the same items may still come once for each of several systems."""
    if request.given.get("item") == [] or "group" in rows.cells or "count" in rows.cells:
        return
    has_ids, gold, text = "item" in rows.names, rows.cells["gold"], rows.names.get("text")
    keys = [text] if text else [] if has_ids else list(rows.others)
    keys = [key for key in keys if key in rows.others and _comes_again(rows.others[key], gold)]
    for name, column in rows.others.items():
        values = [value for value in column.values[:12] if value not in ("", NULL, ABSENT)]
        if not 1 < len(values) <= 10 or name in (rows.names.get("slice"), text):
            continue
        splits = any(_has_each_once(rows.others[key], column) for key in keys if key != name)
        if not (has_ids or text or splits):
            splits = _same_gold_in_each(gold, column, bool(among(SETTING_NAMES, [name])))
        if splits or among(MODEL_NAMES, [name]):
            options = [*only_rows_with(name, values), answer("one_system", item=False)]
            raise _two_systems(rows, name, values, options)
    if text and keys and not has_ids:
        times = len(rows) // len(rows.others[text].values)
        asked = WORDS("repeated_texts", file=rows.files.at(0), name=text, times=times)
        raise Question(asked, [answer("group", group=text), answer("each_row", item=False)])


def _has_each_once(items: Coded, systems: Coded) -> bool:
    """Whether there is exactly one row for each pair of an item and a system."""
    pairs = len(items.values) * len(systems.values)
    return pairs == len(items.codes) and all_differ(items, systems)


def _comes_again(column: Coded, gold: Coded) -> bool:
    """Whether every value comes equally often, more than once, and always with the same gold."""
    times = np.bincount(column.codes)
    evenly = len(times) > 1 and 1 < times.min() == times.max()
    return bool(evenly and combined(column, gold).max() < len(times))


def _same_gold_in_each(gold: Coded, column: Coded, is_setting: bool) -> bool:
    """Whether each value has the same gold in the same order, and that order follows no rule."""
    first, *rest = (gold.codes[column.codes == code] for code in range(len(column.values)))
    if not all(np.array_equal(first, other) for other in rest):
        return False
    steps = len(set(pairwise(first.tolist())))
    irregular = len(first) >= 6 and steps >= min(2 * len(gold.values), len(first) - 1)
    return is_setting or irregular
