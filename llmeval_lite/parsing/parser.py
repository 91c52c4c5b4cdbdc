"""The places where a reply may put its answer, tried in order."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from .choices import Choices
from .fields import after_fields, answer_values, fields_of, flags, own_values
from .labels import labels_in, labels_in_fields
from .options import Options
from .prose import answer_in
from .text import plain, without_thinking
from .wording import WORDS


def parse_answer(reply: str | None, choices: Any) -> Any:
    """The choice that `reply` makes, spelt as in `choices`, or None.

    It looks only where an answer is put: the whole reply; a JSON or XML field; a marker such as
    "Answer: B"; a sentence that states the answer; the opening words. A choice that is merely
    mentioned is not an answer. `choices` may also map each choice to its option's text,
    {"A": "45", "B": "90"}, so that a reply which ends on "45" is read as A.
    """
    return Parser(choices).answer(reply)


class Parser:
    """Reads many replies against the same choices."""

    def __init__(self, choices: Iterable[Any]) -> None:
        if isinstance(choices, str) or not isinstance(choices, Iterable):
            raise TypeError(WORDS("bad_choices"))
        self._choices = _prepared(*choices)
        self._options = Options(choices) if isinstance(choices, Mapping) else None

    def answer(self, reply: str | None) -> Any:
        """The one choice that `reply` makes, or None."""
        if not isinstance(reply, str):
            _refuse_unless_none(reply)
            return None
        if reply in self._choices.exact:
            return self._choices.exact[reply]
        reply = without_thinking(reply).strip()
        if reply in self._choices.exact:
            return self._choices.exact[reply]
        fields = fields_of(reply)
        if not fields:
            return self._in_text(plain(reply))
        if groups := answer_values(fields):
            choice = self._in_named_fields(groups)
            return self._in_text(plain(after_fields(reply))) if choice is None else choice
        if reply.startswith(("{", "[", "```")):
            return self._in_other_fields(fields)
        choice = self._in_text(plain(reply))
        return self._in_other_fields(fields) if choice is None else choice

    def labels(self, reply: str | None) -> frozenset[Any] | None:
        """The choices that `reply` lists. "None" is the empty set; an unclear reply is None."""
        if not isinstance(reply, str):
            _refuse_unless_none(reply)
            return None
        reply = without_thinking(reply).strip()
        if reply in self._choices.exact:
            return frozenset([self._choices.exact[reply]])
        if fields := fields_of(reply):
            return labels_in_fields(fields, self._choices)
        return labels_in(plain(reply), self._choices)

    def _in_text(self, text: str) -> Any:
        if (choice := self._choices.whole(text)) is not None:
            return choice
        if reading := answer_in(text, self._choices):
            return reading.choice
        return self._options.chosen_in(text) if self._options else None

    def _in_named_fields(self, groups: list[list[str]]) -> Any:
        for values in groups:
            if found := {self._in_text(value) for value in values} - {None}:
                return _only(found)
        return None

    def _in_other_fields(self, fields: list[tuple[str, str]]) -> Any:
        """A flag such as {"spam": true}, or the one choice in fields that are no aside."""
        if flagged := flags(fields, self._choices):
            names = (name if is_set else f"not {name}" for name, is_set in flagged.items())
            return _only({self._choices.whole(name) for name in names} - {None})
        return _only({self._choices.whole(value) for value in own_values(fields)} - {None})


@lru_cache(maxsize=64, typed=True)
def _prepared(*choices: Any) -> Choices:
    return Choices(choices)


def _only(found: set[Any]) -> Any:
    return found.pop() if len(found) == 1 else None


def _refuse_unless_none(reply: object) -> None:
    if reply is not None:
        raise TypeError(WORDS("bad_reply", reply=reply))
