"""From one output of the model to its answer: a label, a set of labels, or None if unparsed."""

from collections.abc import Callable, Iterable
from typing import Any

from ..parsing import Parser
from .cells import as_label, is_label_set, label_set
from .spelling import Spelling, fold, is_name, tidy
from .wording import ERRORS

Answer = str | frozenset[str] | None
Parse = Callable[[str], Any]


class OutputReader:
    """Reads predictions and replies, given the labels that an answer could be.

    A stray is an answer that is none of those labels. It is kept, under one spelling.
    """

    def __init__(self, choices: list[str] | dict[str, Any], *, keep_strays: bool) -> None:
        self._spelling, self._parser = Spelling(choices), Parser(choices)
        self._keep_strays = keep_strays
        self._strays: dict[str, str] = {}

    def label(self, output: str) -> str | None:
        """The label that an output spells or, failing that, states."""
        return self._known(output) or (self._stray(output) if self._keep_strays else None)

    def labels(self, output: str) -> frozenset[str] | None:
        """The labels that an output lists. A stray in a written-out set is a false alarm."""
        parts = sorted(label_set(output))
        spelt = [self._spelling.label(part) for part in parts]
        if None not in spelt:
            return frozenset(filter(None, spelt))
        if not (is_label_set(output) and all(map(is_name, parts))):
            stated: frozenset[str] | None = self._parser.labels(output)
            if stated is not None or not self._keep_strays:
                return stated
        return frozenset(self._known(part) or self._stray(part) for part in parts)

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
            return frozenset(self._spelling.label(text) or self._stray(text) for text in texts)
        if not texts:
            return None
        return self._spelling.label(texts[0]) or (
            self._stray(texts[0]) if self._keep_strays else None
        )

    def _known(self, output: str) -> str | None:
        return self._spelling.label(output) or self._parser.answer(output)

    def _stray(self, text: str) -> str:
        text = tidy(text)
        return self._strays.setdefault(fold(text), text)
