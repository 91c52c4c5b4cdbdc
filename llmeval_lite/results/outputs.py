"""From one output of the model to its answer: a label, a set of labels, or None if unparsed."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from ..metrics.inputs import fold
from ..parsing import Parser
from .cells import as_label, is_label_set, label_set
from .spelling import WORDS_IN_A_NAME, Spelling, is_name, tidy
from .wording import ERRORS

Answer = str | frozenset[str] | None
Choices = list[str] | dict[str, Any]
Parse = Callable[[str], Any]

SENTENCE_END = re.compile(r"\s\S*[.!?]$|[。！？]$")


class OutputReader:
    """Reads predictions and replies, given the labels that an answer could be.

    With `keep_unknown`, a label that is none of those is kept, under one spelling. A sentence that
    states no label is unparsed either way.
    """

    def __init__(self, choices: Choices, *, keep_unknown: bool) -> None:
        self._spelling, self._parser = Spelling(choices), Parser(choices)
        self._keep_unknown = keep_unknown
        self._unknown_labels: dict[str, str] = {}
        self._most_words = max(WORDS_IN_A_NAME, *(len(label.split()) for label in choices))

    def label(self, output: str) -> str | None:
        """The label that an output spells or, failing that, states."""
        keep = self._keep_unknown and not self._is_sentence(output)
        return self._known(output) or (self._unknown(output) if keep else None)

    def labels(self, output: str) -> frozenset[str] | None:
        """The labels that an output lists. An unknown one in a list is a false positive."""
        parts = sorted(label_set(output))
        spelt = [self._spelling.label(part) for part in parts]
        if None not in spelt:
            return frozenset(filter(None, spelt))
        prose = not any(spelt) and any(map(self._is_sentence, parts))
        if prose or not (is_label_set(output) and all(map(is_name, parts))):
            stated: frozenset[str] | None = self._parser.labels(output)
            if stated is not None or prose or not self._keep_unknown:
                return stated
        return frozenset(self._known(part) or self._unknown(part) for part in parts)

    def by_own_rule(self, output: str, parse: Parse, label_sets: bool) -> Answer:
        """What the user's `parse` makes of an output, spelt as the labels are."""
        try:
            found = parse(output)
        except Exception as error:
            error.add_note(ERRORS("parse_failed", reply=output[:200]))
            raise
        if found is None:
            return None
        several = isinstance(found, Iterable) and not isinstance(found, str)
        if several and not label_sets:
            raise TypeError(ERRORS("parse_gave_several", found=found, reply=output[:200]))
        given = map(as_label, found if several else [found])
        texts = [text for text in given if text.strip()]
        if label_sets:
            return frozenset(self._spelling.label(text) or self._unknown(text) for text in texts)
        if not texts:
            return None
        return self._spelling.label(texts[0]) or (
            self._unknown(texts[0]) if self._keep_unknown else None
        )

    def _is_sentence(self, text: str) -> bool:
        return len(text.split()) > self._most_words or bool(SENTENCE_END.search(text.strip()))

    def _known(self, output: str) -> str | None:
        return self._spelling.label(output) or self._parser.answer(output)

    def _unknown(self, text: str) -> str:
        text = tidy(text)
        return self._unknown_labels.setdefault(fold(text), text)
