"""Find the choice that a free-text reply makes, without guessing.

No pattern here repeats without a bound next to another that could match the same text, so the
time is linear in the length of the reply.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

DECORATION = re.compile(r"\\(?:text|textbf|mathbf|mathrm)\b|\\[()\[\]]|[*$`\"“”]")
STATES = re.compile(
    r"(?:\b(?:answer|(?:correct|best|right|final) (?:option|choice))"
    r"(?: is| would be| must be| should be| ?[:=]|(?= \())"
    r"|(?<!which )\bis(?=:?\s{1,4}(?-i:\([A-Z]\)))"
    r"|\b(?:corresponds to|matches) (?=option)|\\boxed|정답은|정답:|답은)"
    r"[\s:{]{0,8}(?:(?:option|choice) )?",
    re.IGNORECASE,
)
IS_THE_ANSWER = re.compile(r" is (?:the (?:\w{1,12} ){0,3}answer|correct)\b", re.IGNORECASE)
ALSO = re.compile(r" ?(?:,|/|,? ?(?:or|and|또는)(?: maybe| possibly)?) ?", re.IGNORECASE)
DOUBT = re.compile(
    r"\b(?:not|cannot|neither|none|either|unsure|unclear|incorrect|wrong|whether)\b|n['’]t\b|\?|아[니닙닌]",
    re.IGNORECASE,
)
RESULT = re.compile(
    r"(?:=|\b(?:is|are|equals|equal to|equivalent to|gives us|gives|get))[:\s]{1,4}"
)
SENTENCE_END = re.compile(r"(?<=[.!?])\s|(?<![:\n])\n")
PAUSE = re.compile(r" ?(?:[.,:;!)}\n–—]|- |$|입니다|(?:is|because|since|or|and)\b)")
EVERYDAY_WORDS = {"a", "i", "no"}  # choices that also turn up in ordinary sentences


def parse_answer(reply: str | None, choices: Any) -> Any:
    """The choice that `reply` makes, spelt as in `choices`, or None.

    In order: a reply that is just a choice; the last stated answer ("the answer is B"); a choice
    that opens the reply; the one choice that its closing sentence arrives at. Text inside
    <think> tags is left out. `choices` may also map each choice to its option's text,
    {"A": "45", "B": "90"}, so that a reply which ends on "45" is read as A.
    """
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise TypeError("choices must be a list, such as ['A', 'B', 'C', 'D'].")
    finder = _finder(*choices)
    if reply is None:
        return None
    if not isinstance(reply, str):
        raise TypeError(f"A reply is text, or None if there was none. This one is {reply!r}.")
    text = reply.rpartition("</think>")[2].partition("<think>")[0].strip()
    if text in finder.exact:
        return finder.exact[text]
    text = _plain(text)
    for rule in (_stated, _opening, _closing):
        if found := rule(text, finder):
            return found[0] if len(set(found)) == 1 else None
    return _by_option_text(text, choices) if isinstance(choices, Mapping) else None


def _plain(text: str) -> str:
    return re.sub(r"[ \t]+", " ", DECORATION.sub("", text.replace("\r\n", "\n"))).strip()


class Finder:
    """Finds mentions of the choices, as whole words and whatever their case."""

    def __init__(self, choices: tuple[Any, ...]) -> None:
        if not choices:
            raise ValueError("choices is empty. List the answers that a reply may give.")
        self.exact = {str(choice): choice for choice in choices}
        self.spelt: dict[str, list[Any]] = {}
        for name, choice in self.exact.items():
            word = re.sub(r"^\((\w)\)$", r"\1", _plain(name) or name)
            self.spelt.setdefault(word.lower(), []).append(choice)
        words = "|".join(map(re.escape, sorted(self.spelt, key=len, reverse=True)))
        before, after = r"(?<![\w\\/^-])(?<!\d[.,])(?<!\w['’])", r"(?![a-z0-9_/^]|[.,]\d|['’-]\w)"
        after += r"(?!(?!입니다|이다|번|가 |이 )\w)"  # Korean joins these endings to the word
        self.pattern = re.compile(rf"{before}[(\['{{]?({words})(?:[)\]'}}]|{after})", re.IGNORECASE)

    def read(self, match: re.Match[str] | None) -> list[Any]:
        if match is None:
            return []
        word = match[1]
        everyday = word.lower() in EVERYDAY_WORDS or (len(word) == 1 and word.islower())
        if everyday and match[0] == word and not PAUSE.match(match.string, match.end()):
            return []
        return self.spelt.get(word.lower(), [])

    def at(self, text: str, start: int) -> list[Any]:
        """The choice at `start`, with a second one if the text hedges: "A or B"."""
        match = self.pattern.match(text, start)
        if match is None or not (found := self.read(match)):
            return []
        if text.startswith("?", match.end()):
            return [None]
        also = ALSO.match(text, match.end())
        return found + (self.read(self.pattern.match(text, also.end())) if also else [])


@lru_cache(maxsize=64, typed=True)
def _finder(*choices: Any) -> Finder:
    return Finder(choices)


def _stated(text: str, finder: Finder) -> list[Any]:
    """ "The answer is B" or "B is the answer". The last one counts, and can take the others back."""
    found: dict[int, list[Any]] = {}
    for cue in STATES.finditer(text):
        if choice := finder.at(text, cue.end()):
            found[cue.start()] = choice
        elif DOUBT.match(text, cue.end()):
            found[cue.start()] = [None]
    for cue in IS_THE_ANSWER.finditer(text):
        clause = SENTENCE_END.split(text[max(0, cue.start() - 80) : cue.start()])[-1]
        mentions = list(finder.pattern.finditer(clause))
        if mentions and (mentions[-1][0] != mentions[-1][1] or mentions[-1].end() == len(clause)):
            hedged = DOUBT.search(clause) or text.startswith("?", cue.end())
            if not hedged:
                found[cue.start()] = [c for m in mentions for c in finder.read(m)]
    return found[max(found)] if found else []


def _opening(text: str, finder: Finder) -> list[Any]:
    """ "C, since it is a mammal", unless the reply is going through the options one by one."""
    match = finder.pattern.match(text)
    if match is None or (match[0] == match[1] and not PAUSE.match(text, match.end())):
        return []
    rest = text[match.end() :]
    if re.match(r" (?:is|and)\b|,? ?\d|\. .*\n\d", rest[:200]):
        return []
    sentences = SENTENCE_END.split(text)
    others = {c for sentence in sentences[1:] for c in finder.at(sentence.strip(), 0)}
    found = finder.at(text, 0)
    return found if others <= set(found) else []


def _closing(text: str, finder: Finder) -> list[Any]:
    """ "So 6 x 7 = 42." or "This one is for the billing team." """
    sentence = _last_sentence(text)
    mentions = [m for m in finder.pattern.finditer(sentence) if finder.read(m)]
    if not mentions or DOUBT.search(sentence[: mentions[-1].end() + 16]):
        return []
    if any(re.fullmatch(r"-?[\d.]+", m[1]) for m in mentions):
        return _closing_number(sentence, finder)
    if len(text) > len(sentence) or len(sentence) > 80:  # in longer text, "A" may be a matrix
        mentions = [m for m in mentions if len(m[1]) > 1 or _marked(m)]
    if len(text) > len(sentence) and _is_listed_option(sentence, finder):
        return []
    return [choice for match in mentions for choice in finder.read(match)]


def _marked(match: re.Match[str]) -> bool:
    after_option = match.string.endswith("option ", 0, match.start())
    return after_option or (match[1].isupper() and match[0] == f"({match[1]})")


def _is_listed_option(sentence: str, finder: Finder) -> bool:
    match = finder.pattern.match(sentence.lstrip("-• "))
    return match is not None and match.end() + 1 < len(match.string)


def _closing_number(sentence: str, finder: Finder) -> list[Any]:
    """The only number in the sentence, or the result of its last sum."""
    numbers = list(re.finditer(r"-?\d[\d.]{0,40}", sentence))
    results = {cue.end() for cue in RESULT.finditer(sentence) if not cue[0].startswith("are")}
    last = [n for n in numbers if n.start() in results or len(numbers) == 1][-1:]
    if not last or re.match(r" ?(?:[-+x×/=]|\d|times|plus|minus)", sentence[last[0].end() :]):
        return []
    return finder.at(sentence, last[0].start())


def _last_sentence(text: str) -> str:
    return str(SENTENCE_END.split(text)[-1]).strip()


def _by_option_text(text: str, options: Mapping[Any, Any]) -> Any:
    """The option whose text is what the reply boxes, or what its last sentence ends on."""
    _, boxed, value = text[-300:].rpartition("\\boxed")
    if not boxed:
        sentence = _last_sentence(text)[-300:]
        if DOUBT.search(sentence) or not sentence.endswith("."):
            return None
        endings = [sentence[cue.end() :] for cue in RESULT.finditer(sentence)]
    else:
        endings = [value[: value.rfind("}")]]
    wanted = set(map(_bare_maths, endings))
    found = [choice for choice, option in options.items() if _bare_maths(str(option)) in wanted]
    return found[0] if len(found) == 1 else None


def _bare_maths(text: str) -> str:
    """Makes \\frac{\\pi}{3} and pi/3 the same text."""
    text = text.replace("}{", "/").replace("π", "pi").replace("−", "-").lower()
    return re.sub(r"\\d?frac|\\,|[\\\s{}()*]", "", text).rstrip(".")
