import numpy as np
import pytest

from llmeval_lite.exercises import check, predict
from llmeval_lite.exercises.lessons import EXERCISES, PREDICTIONS, QUIZZES
from llmeval_lite.exercises.questions import Asked

MISTAKES = [(name, *pair) for name, e in EXERCISES.items() for pair in e.mistakes.items()]
QUESTIONS = [*PREDICTIONS.values(), *(q for quiz in QUIZZES.values() for q in quiz)]


@pytest.mark.parametrize("name", EXERCISES)
def test_blank_right_and_nonsense(name):
    assert check(name, lambda *_: ...).verdict == "Not attempted yet."
    assert check(name, EXERCISES[name].right).verdict == "Correct."
    assert check(name, lambda *_: "x").verdict == "Not yet."
    assert "`return`" in check(name, lambda *_: None).message
    assert "ZeroDivisionError" in check(name, lambda *_: 1 / 0).message


@pytest.mark.parametrize(("name", "explanation", "mistake"), MISTAKES, ids=[m[0] for m in MISTAKES])
def test_each_usual_mistake_is_named(name, explanation, mistake):
    feedback = check(name, mistake)
    assert feedback.verdict == "Not yet." and feedback.message.endswith(explanation)


def test_feedback_shows_a_failing_input():
    message = check("precision", lambda tp, fn, fp, tn: tp / (tp + fn)).message
    assert message.startswith("With tp=8, fn=12, fp=2, tn=78, you returned 0.4. The answer is 0.8.")
    assert "percentage" in check("precision", lambda tp, fn, fp, tn: 100 * tp / (tp + fp)).message
    assert "`&`" in check("count_outcomes", lambda a, p: a == 1 and p == 1).message
    assert "several numbers" in check("hamming_loss", lambda t, p: t != p).message
    assert "round" in check("precision", lambda tp, fn, fp, tn: round(tp / (tp + fp), 3)).message


@pytest.mark.parametrize("seed", range(5))
def test_any_right_bootstrap_passes_and_a_narrower_one_does_not(seed):
    def bootstrap(scores, ends):
        redrawn = np.random.default_rng(seed).choice(scores, (1000, len(scores)))
        return tuple(np.percentile(redrawn.mean(axis=1), ends))

    assert check("bootstrap", lambda s: bootstrap(s, [2.5, 97.5])).verdict == "Correct."
    assert check("bootstrap", lambda s: bootstrap(s, [5, 95])).verdict == "Not yet."


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda q: q.text[:30])
def test_a_question_explains_only_after_a_choice(question):
    for position in range(len(question.options)):
        asked = Asked("Predict.", question)
        assert asked.reveal.value == ""
        asked.buttons[position].click()
        assert ("Not quite" in asked.reveal.value) == (position != question.right)
        assert all(button.disabled for button in asked.buttons)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="flag_nothing"):
        predict("nope")
