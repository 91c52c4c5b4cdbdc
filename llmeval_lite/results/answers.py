"""From the texts in a results file to gold labels and the model's answers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from .cells import as_label, label_set, listed
from .data import Coded, Results, ResultsError
from .failures import refuse_mostly_failed
from .graded import Answers, labels_in
from .mismatch import refuse_mostly_unread, refuse_other_labels, refuse_two_spellings
from .outputs import Answer, Choices, OutputReader, Parse
from .spelling import Spelling, is_name, tidy
from .wording import ERRORS

MAX_LABELS = 2_000
SHORTEST_PROMPT = 40  # characters. A shorter text could be the start of a real answer
SAMPLE = 50  # items
FEW_LABELS = 20  # so few short labels are classes, even if each has only one item


def read_answers(results: Results, choices: Any = None, parse: Parse | None = None) -> Answers:
    """Read each different output once. `choices` and `parse` are those of `report`."""
    require_results(results)
    if not results.has_labels:
        raise ResultsError(ERRORS("no_labels", name=results.shown_name))
    if parse is not None and not callable(parse):
        raise TypeError(ERRORS("parse_not_a_function"))
    refuse_mostly_failed(results)
    outputs = outputs_to_read(results, parse)
    given = as_choices(results.options if choices is None else choices)
    if results.marked and parse is None:
        return _marked_by_a_tool(results, outputs, given)

    gold = _gold(results, given)
    known = given or sorted(labels_in(gold))
    _refuse_many(len(labels_in(gold)))
    labelled = outputs is results.coded_predictions or parse is not None
    reader = OutputReader(known, keep_unknown=labelled and (results.label_sets or not given))
    read: Callable[[str], Answer] = reader.labels if results.label_sets else reader.label
    if parse:
        read = partial(reader.by_own_rule, parse=parse, label_sets=results.label_sets)
    predicted = [read(text) if text.strip() else None for text in outputs.values]
    answers = _encoded(results, list(known), gold, predicted, outputs)
    refuse_other_labels(answers)
    if given is None and parse is None:
        refuse_two_spellings(answers)
        refuse_mostly_unread(answers)
    _refuse_many(len(answers.classes))
    return answers


def outputs_to_read(results: Results, parse: Parse | None) -> Coded:
    """Of the two columns, the user's own parser gets the replies, and ours the predictions."""
    predictions, replies = results.coded_predictions, results.coded_replies
    outputs = (replies or predictions) if parse else (predictions or replies)
    assert outputs is not None
    return _without_prompts(outputs, results.coded_texts) if parse is None else outputs


def _without_prompts(outputs: Coded, prompts: Coded | None) -> Coded:
    """Some libraries return the prompt before the reply. The prompt's examples are no answer."""
    if prompts is None:
        return outputs

    def own_part(item: int, run: int) -> str:
        prompt, output = prompts.at(item), outputs.at(item, run)
        return output.removeprefix(prompt) if len(prompt) >= SHORTEST_PROMPT else output

    items, runs = outputs.codes.shape
    if all(own_part(item, 0) == outputs.at(item, 0) for item in range(min(items, SAMPLE))):
        return outputs
    own = Coded.of(own_part(item, run) for item in range(items) for run in range(runs))
    return Coded(own.values, own.codes.reshape(items, runs))


def _marked_by_a_tool(results: Results, outputs: Coded, choices: Choices | None) -> Answers:
    """The tool's marks stand. The answers are classes only if, read as such, they get those marks.

    A tool may accept "not spam" for "spam". No confusion matrix could be true to that.
    """
    gold = [tidy(cell) for cell in results.coded_gold.values]
    disputed = 0
    if _are_classes(set(gold), len(results.items)):
        if choices:
            gold = _gold(results, choices)
        known = choices or sorted(set(gold))
        reader = OutputReader(known, keep_unknown=not choices)
        labels: list[Answer] = [reader.label(x) if x.strip() else None for x in outputs.values]
        ours = _encoded(results, list(known), gold, labels, outputs)
        tools = replace(ours, marked=True)
        disputed = int(np.sum(ours.correct != tools.correct))
        if not disputed and len(ours.classes) <= MAX_LABELS:
            return tools
    texts: list[Answer] = [tidy(text) or None for text in outputs.values]
    answers = _encoded(results, sorted(set(gold)), gold, texts, outputs)
    return replace(answers, marked=True, free_text=True, disputed=disputed)


def _are_classes(gold: set[str], items: int) -> bool:
    """Whether the gold answers are labels that items share, as opposed to free text."""
    shared = len(gold) <= min(items / 2, MAX_LABELS)
    few_names = len(gold) <= FEW_LABELS and all(map(is_name, gold))
    single = "" not in gold and not any(map(listed, gold))  # each item names one answer
    return len(gold) > 1 and single and (shared or few_names)


def require_results(*given: Any) -> None:
    if not all(isinstance(results, Results) for results in given):
        raise TypeError(ERRORS("not_results"))


def as_choices(choices: Any) -> Choices | None:
    """The choices, spelt as cells are. A mapping keeps each option's text."""
    if choices is None:
        return None
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise TypeError(ERRORS("choices_not_a_list"))
    if isinstance(choices, Mapping):
        return {tidy(as_label(choice)): text for choice, text in choices.items()}
    return list(dict.fromkeys(tidy(as_label(choice)) for choice in choices))


def _gold(results: Results, choices: Iterable[str] | None) -> list[Any]:
    """Each different gold cell as a label or a set, spelt as the choices are."""
    cells = results.coded_gold.values
    sets = [label_set(cell) if results.label_sets else {cell} for cell in cells]
    spell = tidy if choices is None else partial(_chosen, spelling=Spelling(choices))
    spelt = {label: spell(label) for label in sorted(set().union(*sets))}
    if not spelt:
        raise ResultsError(ERRORS("all_gold_empty"))
    if results.label_sets:
        return [frozenset(spelt[label] for label in labels) for labels in sets]
    return [spelt[cell] for cell in cells]


def _chosen(label: str, spelling: Spelling) -> str:
    choice = spelling.label(label)
    if choice is None:
        raise ResultsError(ERRORS("gold_not_a_choice", label=label))
    return choice


def _encoded(
    results: Results, labels: list[str], gold: list[Any], predicted: list[Answer], outputs: Coded
) -> Answers:
    """`gold` has an entry for each different gold cell, and `predicted` for each different output."""
    different = [value for value in dict.fromkeys([*gold, *predicted]) if value is not None]
    values: list[Answer] = [*(different if results.label_sets else sorted(different)), None]
    place = {value: code for code, value in enumerate(values)}
    gold_codes = np.array([place[value] for value in gold], np.int32)[results.coded_gold.codes]
    codes = np.array([place[value] for value in predicted], np.int32)[outputs.codes]
    return Answers(results, labels, values, gold_codes, codes, outputs)


def _refuse_many(labels: int) -> None:
    if labels > MAX_LABELS:
        raise ResultsError(ERRORS("too_many_labels", labels=labels, limit=MAX_LABELS))
