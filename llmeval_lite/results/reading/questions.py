"""A question, which the reader asks where a file fits two readings or none."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..cells import ABSENT, NULL
from ..data import ResultsError
from .table import OUTPUTS
from .wording import WORDS

MOST_SHOWN = 6  # options in the message


class Option(NamedTuple):
    """One answer to a question."""

    label: str  # in words, with no Python
    arguments: dict[str, Any]  # to add to the call of `read_results`


class Question(ResultsError):
    """`asked` and `options` are plain data, for a menu. The message shows a call for each option.

    `asked` says what was seen and what is unclear, with no Python. `advice` is for people who write
    code, and ends the message.
    """

    def __init__(self, asked: str, options: Iterable[Option] = (), advice: str = "") -> None:
        super().__init__(asked)
        self.asked, self.options, self.advice = asked, list(options), advice
        self._source = "..."
        self._given: Mapping[str, Any] = {}

    def arose_in(self, source: str, given: Mapping[str, Any]) -> None:
        """Say which call led here, so that each option is shown as a whole call."""
        self._source, self._given = source, given
        for option in self.options:
            if "where" in option.arguments:
                option.arguments["where"] = {**given.get("where", {}), **option.arguments["where"]}

    def __str__(self) -> str:
        calls = [f"- {o.label}:\n    {self.call(o)}" for o in self.options[:MOST_SHOWN]]
        return "\n".join(filter(None, [self.asked, *calls, self.advice]))

    def call(self, option: Option) -> str:
        kept = still_given(self._given, option.arguments) | option.arguments
        named = {name: as_code(name, value) for name, value in kept.items()}
        named |= {name: repr(x) for name, x in option.arguments.items() if not callable(x)}
        arguments = [self._source, *(f"{name}={code}" for name, code in named.items())]
        return f"read_results({', '.join(arguments)})"


def answer(words: str, **arguments: Any) -> Option:
    """An option with these words from words.toml. They may name its first argument's column."""
    return Option(WORDS["options"](words, column=next(iter(arguments.values()))), arguments)


def only_rows_with(column: str, values: Sequence[str]) -> list[Option]:
    """An option for each of a column's first values."""
    say = WORDS["options"]
    values = ["" if value in (NULL, ABSENT) else value for value in values[:5]]
    return [
        Option(say("where", column=column, value=value[:60]), {"where": {column: value}})
        for value in values
    ]


def only_file(name: str) -> Option:
    return Option(WORDS["options"]("only", run=name), {"runs": [name]})


def still_given(given: Mapping[str, Any], answer: Mapping[str, Any]) -> dict[str, Any]:
    """The earlier arguments that an answer leaves. A new output replaces one of either kind."""
    replaced = OUTPUTS if answer.keys() & OUTPUTS else ()
    return {name: value for name, value in given.items() if name not in replaced}


def as_code(name: str, value: Any) -> str:
    """A large argument, such as all the gold labels, is shown as a variable of its name."""
    if callable(value):
        return value.__name__ if getattr(value, "__name__", "").isidentifier() else name
    code = repr(value)
    return code if len(code) < 300 and "\n" not in code else name
