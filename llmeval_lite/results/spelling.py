"""Which label a text spells: "POSITIVE " is positive, "(B)" is B, and True is 1."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from ..metrics.inputs import fold
from .cells import as_label

BRACKETED = re.compile(r"\((\w)\)")
# Where the labels are just one of these pairs, the other pair spells them too.
TRUTH_VALUES = ({"1": "true", "0": "false"}, {"true": "1", "false": "0"})
WORDS_IN_A_NAME = 3


def tidy(text: str) -> str:
    """A label without the spaces around it, or the brackets around an option's letter."""
    text = as_label(text.strip())
    bracketed = BRACKETED.fullmatch(text)
    return bracketed[1] if bracketed else text


def is_name(text: str) -> bool:
    """Whether a text is short enough to be a label, as opposed to a sentence."""
    return len(text.split(maxsplit=WORDS_IN_A_NAME)) <= WORDS_IN_A_NAME


def alike(labels: Iterable[str], key: Callable[[str], str] = fold) -> dict[str, list[str]]:
    """The labels, grouped by their folded form, or by another `key`."""
    spellings = defaultdict(list)
    for label in labels:
        spellings[key(label)].append(label)
    return dict(spellings)


class Spelling:
    """Finds the label that a text spells. Labels that fold alike match only exactly."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._exact = set(labels)
        self._folded = {key: same[0] for key, same in alike(self._exact).items() if len(same) == 1}
        for pair in TRUTH_VALUES:
            if self._folded.keys() <= pair.keys():
                self._folded |= {pair[key]: label for key, label in self._folded.items()}
                break

    def label(self, text: str) -> str | None:
        """The label, or None if the text spells none."""
        text = tidy(text)
        return text if text in self._exact else self._folded.get(fold(text))
