import csv
import re

import pytest

from llmeval_lite import parse_answer

ABCD = ["A", "B", "C", "D"]
NUMBERS = [str(n) for n in range(200)]
QUEUES = ["billing", "delivery", "billing error"]


@pytest.mark.parametrize(
    ("reply", "choices", "answer"),
    [
        ("The answer is a)", ABCD, "A"),
        ("a) is the answer", ABCD, "A"),
        ("C, since it is a mammal.", ABCD, "C"),
        ("ANSWER: **C**", ABCD, "C"),
        ("ANSWER: $C$", ABCD, "C"),
        (r"\boxed{C}", ABCD, "C"),
        ('{"Answer":"(C)"}', ABCD, "C"),
        ("ANSWER: Cannot tell", ABCD, None),
        ("<think>Answer: A? No.</think> Answer: C", ABCD, "C"),
        ("It is either (A) or (B).", ABCD, None),
        ("정답은 B입니다.", ABCD, "B"),
        ("<think>Answer: A", ABCD, None),
        ("Answer: A. On reflection, the answer is D.", ABCD, "D"),
        ("The answer is A or B", ABCD, None),
        ("The answer is not B.", ABCD, None),
        ("The answer is a mammal.", ABCD, None),
        ("A dog barked.", ABCD, None),
        ("(A) 1\n(B) 2\n(C) 3", ABCD, None),
        ("B is wrong.", ABCD, None),
        ("", ABCD, None),
        (None, ABCD, None),
        (" b.\n", ABCD, "B"),
        ("The answer is B", ["(A)", "(B)"], "(B)"),
        ("No. You moved left.", ["Yes", "No"], "No"),
        ("There is no way to know.", ["Yes", "No"], None),
        ("So, yes, you return.", ["Yes", "No"], "Yes"),
        ("Send it to the Billing team.", QUEUES, "billing"),
        ("Answer: billing error", QUEUES, "billing error"),
        ("This is not billing.", QUEUES, None),
        ("billing or delivery", QUEUES, None),
        ("There are 6 x 7 = 42 cups in the 6 boxes.", NUMBERS, "42"),
        ("The answer is 4.5", NUMBERS, None),
        ("The answer is -4", NUMBERS, None),
        ("We multiply 7 by 9.", NUMBERS, None),
        ("The answer is 1.", [0, 1], 1),
        ("The answer is 12 + 60 = 72.", NUMBERS, "72"),
        ("The answer is 72.0", NUMBERS, "72"),
        ("It is 1,000.", ["1", "1000"], "1000"),
        ("Category: Billing\nReason: it was charged after delivery.", QUEUES, "billing"),
        ('{"label": "billing", "why": "charged after delivery"}', QUEUES, "billing"),
        ("This should go to billing. It was charged after delivery.", QUEUES, None),
        ("It mentions delivery. So it is really for billing.", QUEUES, "billing"),
        ("I'm sorry, I can't help. Please contact billing.", QUEUES, None),
        ("It is far from positive.", ["positive", "negative"], None),
        ("The answer is C. The closest distractor is (D).", ABCD, "C"),
        ("The answer is B. A common wrong answer is C.", ABCD, "B"),
        ("The correct answer is B. If it asked for mass, the answer would be D.", ABCD, "B"),
        ("B is correct. Some may think the answer is A, but that's wrong.", ABCD, "B"),
        ("I pick C. That rules out option A.", ABCD, "C"),
        ("Let us see. We can eliminate option B", ABCD, None),
        ("A. Wait, no, it's C.", ABCD, None),
        ("The answer is A. Actually, I'll go with C.", ABCD, "C"),
        ("<b>&$x$", ["<b>&$x$", "c++"], "<b>&$x$"),
        (r"So it is \boxed{\frac{\pi}{3}}.", {"A": "π/4", "B": "π/3"}, "B"),
        ("The total is 7.", {"A": "5", "B": "6"}, None),
    ],
)
def test_reply(reply, choices, answer):
    assert parse_answer(reply, choices) == answer


@pytest.mark.parametrize("filler", [" ", "(", "answer is ", "A or ", "\\boxed{", "\n", "1.", "*"])
def test_an_answer_is_found_after_fifty_thousand_characters(filler):
    assert parse_answer(filler * (50_000 // len(filler)) + "\nFinal answer: C", ABCD) == "C"


@pytest.mark.parametrize(("reply", "choices"), [("A", "ABCD"), ("A", []), (float("nan"), ABCD)])
def test_bad_input(reply, choices):
    with pytest.raises((TypeError, ValueError), match="choices|is text"):
        parse_answer(reply, choices)


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_free_text_replies_against_the_authors_parser(reference):
    """Many replies end on a value and name no letter, so they need the options' text."""
    options = {}
    for row in rows(next((reference / "runs/gpt4o-college-math").iterdir())):
        listed = row["question"][row["question"].rfind("(A) ", 0, row["question"].rfind("(B) ")) :]
        options[row["rubric_id"]] = dict(
            re.findall(r"\(([A-D])\) (.*?)(?=\n|\s\([A-D]\) |$)", listed)
        )
    replies = rows(reference / "runs/free-text-replies.csv")
    by_letter = [parse_answer(row["response"], ABCD) for row in replies]
    by_text = [parse_answer(row["response"], options[row["rubric_id"]]) for row in replies]
    assert sum(map(bool, by_text)) >= 0.95 * (98 + 86 + 82)
    assert sum(map(bool, by_letter)) >= 235
    assert all(letter in (None, text) for letter, text in zip(by_letter, by_text, strict=True))
