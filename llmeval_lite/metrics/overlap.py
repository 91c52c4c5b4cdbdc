"""How much of its gold answer an output has: all of it, or some of its words."""

import unicodedata
from collections import Counter
from collections.abc import Set
from typing import Any

from .inputs import fold, is_row
from .wording import WORDS


def token_f1(gold: str, output: str | None) -> float:
    """F1 on the words of one item, in any order, without case or punctuation.

    Precision is the share of the output's words that are in gold, and recall is the reverse.
    """
    if output is None:  # a reply that could not be parsed
        return 0.0
    gold_words, output_words = _words(gold, "gold"), _words(output, "output")
    shared = (gold_words & output_words).total()
    total = gold_words.total() + output_words.total()
    return 2 * shared / total if total else 1.0


def matches_any(gold: Any, output: object) -> float:
    """1 if the output is one of the accepted answers that `gold` lists, and otherwise 0.

    Letter case, spacing and a final full stop make no difference.
    """
    accepted = gold if is_row(gold) or isinstance(gold, Set) else [gold]
    spellings = {fold(str(answer)).removesuffix(".") for answer in accepted}
    return float(output is not None and fold(str(output)).removesuffix(".") in spellings)


def split_words(text: str) -> list[str]:
    """The words in order, without case. A word is a run of letters, accents and digits."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()


def _words(text: str, name: str) -> Counter[str]:
    """How often each word occurs."""
    if not isinstance(text, str):
        raise TypeError(WORDS("not_one_text", name=name, value=text))
    return Counter(split_words(text))
