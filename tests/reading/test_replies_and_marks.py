"""Files whose plainest reading gives a wrong score."""

import pytest

from llmeval_lite import read_results, report

EXAMPLE = "Q: What is 2 + 2?\nA. 3\nB. 4\nThe answer is B\n\n"


def figures(results, **arguments):
    return report(results, **arguments).to_dict()


def test_an_example_in_an_echoed_prompt_is_not_the_answer():
    rows = []
    for number, (gold, said) in enumerate(["AA", "AA", "BB", "BA", "AA"]):
        prompt = f"{EXAMPLE}Q: Question {number}?\nA. one\nB. two\nThe answer is"
        rows.append({"prompt": prompt, "gold": gold, "reply": f"{prompt} {said}"})
    assert figures(read_results(rows))["accuracy"] == 0.8


def test_a_reply_that_begins_with_a_short_text_is_kept_whole():
    rows = [{"text": word, "gold": word, "reply": word} for word in ("spam", "ham")]
    assert figures(read_results(rows))["accuracy"] == 1


def test_replies_in_other_words_than_gold_get_no_score():
    rows = [
        {"gold": gold, "reply": "Yes, it is so." if said else "No, it is not so."}
        for gold, said in [(True, True), (False, False), (True, False), (False, False)] * 3
    ]
    with pytest.raises(ValueError, match="names={'True': 'yes', 'False': 'no'}"):
        report(read_results(rows))
    assert figures(read_results(rows, names={"True": "yes", "False": "no"}))["accuracy"] == 0.75
    assert figures(read_results(rows), choices=[True, False])["accuracy"] == 0


@pytest.mark.parametrize("slip", ["SPAM", "spam.", "ｓｐａｍ"])
@pytest.mark.parametrize(("role", "form"), [("reply", "The answer is {}."), ("pred", "{}")])
def test_a_second_spelling_of_a_gold_class_is_asked_about(slip, role, form):
    said = ["spam", "ham"] * 10
    rows = {"gold": [slip, *said[1:]], role: list(map(form.format, said))}
    with pytest.raises(ValueError, match=f"names={{'{slip}': 'spam'}}"):
        report(read_results(rows))
    assert figures(read_results(rows, names={slip: "spam"}))["accuracy"] == 1


def test_classes_that_differ_in_case_stay_apart_if_the_model_gives_both():
    rows = {"gold": ["us", "US"] * 5, "pred": ["us", "US"] * 4 + ["US", "US"]}
    assert figures(read_results(rows))["accuracy"] == 0.9


def test_a_weak_model_at_arithmetic_still_gets_its_score():
    rows = [{"gold": 7, "reply": f"The answer is {7 + number}."} for number in range(10)]
    assert figures(read_results(rows))["accuracy"] == 0.1


def test_verdicts_that_accept_other_wordings_are_asked_about(save):
    lines = "id,gold,pred,checked\n1,Hanoi,Hanoi,pass\n2,Rome,Milan,fail\n3,Kyiv,Kiev,{}\n"
    assert figures(read_results(save(lines.format("fail"))))["accuracy"] == pytest.approx(1 / 3)
    path = save(lines.format("pass"))
    with pytest.raises(ValueError, match="score='checked'"):
        read_results(path)
    assert figures(read_results(path, score="checked"))["score"] == pytest.approx(2 / 3)


def test_subtotals_among_passes_are_asked_about_and_counts_are_not(save):
    def read(scores):
        lines = [f"question {chr(97 + place)},{score}" for place, score in enumerate(scores)]
        return read_results(save("\n".join(["question,points", *lines])), score="points")

    with pytest.raises(ValueError, match=r"skip_rows=\[7, 13\]"):
        read([1, 1, 0, 1, 0, 3, 0, 1, 1, 0, 0, 2, 1, 0, 0, 0])
    assert len(read([1, 1, 0, 1, 0, 2, 0, 1, 1, 0, 0, 3, 1, 0, 0, 0]).items) == 16


def test_rows_that_a_resumed_run_wrote_again_can_be_left_out(save):
    path = save("id,gold,pred\n1,a,a\n2,b,a\n3,b,b\n2,b,a\n3,b,b\n4,a,a\n")
    with pytest.raises(ValueError, match=r"skip_rows=\[5, 6\]"):
        read_results(path)
    assert figures(read_results(path, skip_rows=[5, 6]))["accuracy"] == 0.75


def test_a_table_without_column_names_does_not_lose_its_first_row(save):
    with pytest.raises(ValueError, match="no row of column names"):
        read_results(save("1,good,good\n2,bad,good\n3,good,bad\n"))
