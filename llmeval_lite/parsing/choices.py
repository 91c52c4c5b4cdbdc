"""The choices, and the ways in which a text may spell them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, NamedTuple

from .text import plain
from .wording import WORDS

NUMBER = re.compile(r"-?(?:\d{1,40}(?:\.\d{1,40})?|\.\d{1,40})")
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
SCALES = [set(map(Decimal, range(low, top + 1))) for low in (0, 1) for top in range(2, 11)]
SAME_WORD = [
    ("pass", "passes", "passed"),
    ("fail", "fails", "failed"),
    ("예", "네"),
    ("아니요", "아니오"),
]
NOT = re.compile(r"^(?:not an? |not |non )(?=\w)")
# Letters that start a longer name: C. S. Lewis, E. coli.
INITIAL = re.compile(r"\. ?[a-z]\.|\. (?:coli|elegans|diff|subtilis|cereus|pylori|melanogaster)")


class Mention(NamedTuple):
    """A choice as it stands in a text. A number that is not among the choices has choice None."""

    choice: Any
    name: str
    end: int
    bracketed: bool = False
    is_number: bool = False

    @property
    def is_letter(self) -> bool:
        return len(self.name) == 1 and self.name.isascii() and not self.is_number


class Choices:
    """Finds a choice in plain text, whatever its case, brackets, hyphens or underscores."""

    def __init__(self, choices: Iterable[Any]) -> None:
        self.exact = {str(choice): choice for choice in choices}
        if not self.exact:
            raise ValueError(WORDS("no_choices"))
        self.names: dict[str, Any] = {}
        self.numbers: dict[Decimal, Any] = {}
        spellings = set()
        for written, choice in self.exact.items():
            name = re.sub(r"^\((\w+)\)$", r"\1", plain(written) or written)
            if NUMBER.fullmatch(name):
                _add(self.numbers, Decimal(name), choice)
            elif name.strip():
                _add(self.names, _key(name), choice)
                spellings.add(name)
        for forms in SAME_WORD:
            if len(given := spellings.intersection(forms)) == 1:
                self.names |= dict.fromkeys(forms, self.names[given.pop()])
                spellings.update(forms)
        self.is_scale = len(self.numbers) > 2 and set(self.numbers) in SCALES
        self.are_letters = bool(spellings) and all(len(name) == 1 for name in spellings)
        patterns = [_pattern(name) for name in sorted(spellings, key=len, reverse=True)]
        if self.numbers:
            patterns += [NUMBER.pattern, *NUMBER_WORDS]
        name = f"({'|'.join(patterns) or '(?!)'})(?!(?<=\\D)[a-z]|(?<=\\d)\\.?\\d)"
        self.anywhere = re.compile(rf"(?<!\w){name}")
        self._here = re.compile(rf"[(\[{{<]{{0,2}}{name}([)\]}}>]{{1,2}})?")

    def at(self, text: str, start: int) -> Mention | None:
        """The choice that is spelt at `start`, if one is."""
        match = self._here.match(text, start)
        if match is None:
            return None
        name, bracketed = match[1], bool(match[2])
        if name in self.names or _key(name) in self.names:
            if len(name) == 1 and not bracketed and INITIAL.match(text, match.end()):
                return None
            choice = self.names[name if name in self.names else _key(name)]
            return Mention(choice, name, match.end(), bracketed)
        value = Decimal(NUMBER_WORDS.index(name) if name in NUMBER_WORDS else name)
        return Mention(self.numbers.get(value), name, match.end(), bracketed, is_number=True)

    def whole(self, text: str) -> Any:
        """The choice that a plain text is, or None."""
        mention = self.at(text, 0)
        return mention.choice if mention and not text[mention.end :].strip(".!") else None


def _add(table: dict[Any, Any], key: Any, choice: Any) -> None:
    """A spelling that two choices share names neither."""
    table[key] = None if key in table else choice


def _key(name: str) -> str:
    """The same for "not spam", "non-spam" and "not a spam"."""
    return NOT.sub("not ", re.sub(r"(?<=\w)[-_](?=\w)", " ", name))


def _pattern(name: str) -> str:
    """Matches every spelling that has the same key as `name`."""
    words = re.split(r"(?<=\w) (?=\w)", _key(name))
    if words[0] == "not" and words[1:]:
        return "(?:not an? |not[ -]|non[ -])" + "[ _-]".join(map(re.escape, words[1:]))
    return "[ _-]".join(map(re.escape, words))
