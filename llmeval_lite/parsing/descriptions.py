"""Find the clauses that describe the item with a choice: "This is a billing question".

It starts from each choice that stands alone, and asks whether the clause up to it is a frame.
"""

import re

from . import english
from .choices import Choices, Mention
from .patterns import pattern
from .readings import CONCEDES, CONCLUDES, Rank, Reading, is_supposed
from .slots import FILLER, KINDS, MOST_FILLERS, REACH, answer_at, starts_a_list
from .statements import clause_heads

GAP = rf"\b(?:{FILLER.pattern}){{0,{MOST_FILLERS}}}[(\[{{<]{{0,2}}"
ADJECTIVES = rf"(?:(?<=\ba )|(?<=\ban ))(?:(?!(?:of|in|on|to|for)\b){english.WORD} ){{1,2}}"
# Each row: a frame, and whether it also takes a letter or a number.
FRAMES = [
    (pattern(rf"{english.NAMES}(?::|{GAP}){{1,2}}"), True),
    (pattern(rf"(?P<other>{english.NAMES_AN_OPTION}){GAP}"), True),
    (pattern(rf"{english.DESCRIBES}{GAP}(?:{ADJECTIVES})?"), False),
]
DOUBTS = pattern(rf"\b{english.DOUBTS}\b")
TURNS_AGAINST = pattern(rf"\b{english.TURNS}\b")
SEEMING = pattern(r"\b(?:seem|look|sound|appear|read|feel|would|can)")
ONLY_ADDS = pattern(rf"{KINDS}(?:,? but|[.;] however,) (?!only)")


def descriptions(
    text: str, start: int, end: int, choices: Choices, any_subject: bool
) -> list[Reading]:
    """What one sentence says of the item itself or else, with `any_subject`, of something else."""
    if text[end - 1] == "?":
        return []
    of_the_item: list[Reading] = []
    of_others: list[Reading] = []
    for name in choices.anywhere.finditer(text, start, end):
        mention = answer_at(text, name.start(), choices)
        if mention is None or starts_a_list(text, mention, choices):
            continue
        earliest = max(start, name.start() - REACH)
        frame = _frame(text, earliest, name.start(), mention)
        if frame is None or is_supposed(text[earliest : frame.start()]):
            continue
        if not _is_conceded(text, frame, mention, choices):
            concludes = bool(CONCLUDES.search(text, earliest, mention.end))
            is_other = bool(frame.groupdict().get("other"))
            rank = Rank.HINTED if is_other and not concludes else Rank.DESCRIBED
            found = of_others if is_other else of_the_item
            found.append(Reading(mention.choice, rank, mention.end, concludes))
    if of_the_item or not any_subject or TURNS_AGAINST.search(text, end, end + REACH):
        return of_the_item
    return of_others if len({reading.choice for reading in of_others}) == 1 else []


def _frame(text: str, earliest: int, slot: int, mention: Mention) -> re.Match[str] | None:
    """The frame that fills a clause from its start up to the choice at `slot`."""
    is_label = not (mention.is_letter or mention.is_number)
    heads = clause_heads(text, earliest, slot, last=5)
    for head in heads[-1:] if DOUBTS.match(text, heads[-1], slot) else reversed(heads):
        if head == slot:  # no room for a frame, so none need be compiled
            continue
        for form, takes_any in FRAMES:
            if (is_label or takes_any) and (frame := form.fullmatch(text, head, slot)):
                return frame
    return None


def _is_conceded(text: str, frame: re.Match[str], mention: Mention, choices: Choices) -> bool:
    """Whether the label is given up: in "It looks like spam, but", not in "It is spam, but mild"."""
    if not CONCEDES.match(text, mention.end):
        return False
    is_firm = not frame.groupdict().get("other") and not SEEMING.search(frame[0])
    rest = text[mention.end : mention.end + REACH]
    is_mild = (
        ONLY_ADDS.match(rest) and not DOUBTS.search(rest) and not choices.anywhere.search(rest)
    )
    return not (is_firm and is_mild)
