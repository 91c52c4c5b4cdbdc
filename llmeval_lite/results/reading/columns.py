"""The usual names of columns. A name that is not here leads to a question, never to a guess."""

import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from .table import OUTPUTS

# For each role, its names in ranks. A rank is looked at only if no column has a name above it.
USUAL_NAMES = {
    "item": (
        "id item item_id rubric_id doc_id question_id sample_id",
        "qid uid uuid custom_id example_id problem_id pair_id case_id test_id ticket_id instance_id"
        " message_id review_id 번호 문항번호 문제번호 아이디",
        "idx index 순번 연번",
    ),
    "run": (
        "run run_id epoch",
        "trial trial_id repeat repetition rep replicate run_number run_no run_index run_idx"
        " 회차 실행 반복 시행",
        "attempt iteration 시도",
        "seed",
    ),
    "gold": (
        "gold gt target y_true gold_label true_label ground_truth",
        "expected expected_output expected_answer expected_label gold_answer gold_labels true"
        " true_labels true_class true_answer truth correct_answer correct_label answer_key reference"
        " reference_answer ideal actual_label human_label target_label gt_label gt_answer"
        " golden_answer ground_truth_label ground_truth_answer references"
        " 정답 정답라벨 정답레이블 실제값 실제라벨 기대값",
        "label labels answer actual 라벨 레이블 실제",
    ),
    "prediction": (
        "prediction pred y_pred predicted",
        "predictions preds predicted_label predicted_labels predicted_class predicted_answer"
        " pred_label pred_labels pred_answer model_prediction model_label llm_prediction llm_label"
        " parsed_answer extracted_answer y_hat 예측 예측값 예측라벨 예측레이블 예측결과 모델예측",
    ),
    "reply": (
        "response reply",
        "output model_output llm_output raw_output actual_output model_response llm_response"
        " raw_response model_reply model_answer llm_answer completion generation generated"
        " generated_text generated_answer model_outputs origin_prediction"
        " 응답 답변 출력 모델응답 모델답변 모델출력",
    ),
    "text": (  # shown beside mistakes, and matches the runs of items that have no id
        "text question input",
        "query sentence problem review ticket utterance message tweet comment"
        " 질문 문제 입력 문장 텍스트 내용 문의 리뷰 발화",
        "prompt 프롬프트",
    ),
}
# Where gold and an output cannot both be found, a column of passes and fails is the score.
MARK_NAMES = "correct is_correct passed pass exact_match em acc score 정답여부"
# These may as well hold the model's own yes or no, so their cells must be words such as pass.
VERDICT_NAMES = "verdict result outcome grade 채점 판정"
# These are the output when another column is gold, and no other column could be the output.
EITHER_SIDE = "answer actual"
# Failing a usual name, the output may be named for its subject, as predicted_intent is. Failing a
# usual name for gold too, gold is then the column with that subject: true_intent, or just intent.
PREDICTED_WORDS = {"pred", "predicted", "prediction", "predictions", "예측"}
GOLD_WORDS = {"true", "gold", "gt", "actual", "expected", "correct", "실제", "정답"}
MEASURE_WORDS = {"prob", "proba", "probability", "score", "confidence", "time", "correct"}
# What is measured of a reply. Such a column is neither a setting nor a count of items.
MEASURES = {
    "latency",
    "duration",
    "time",
    "ms",
    "seconds",
    "tokens",
    "length",
    "cost",
    "confidence",
}

SOLE_ROLES = ("item", "run", "gold", "score", *OUTPUTS)  # such a column has no other role

Found = dict[str, list[str]]  # role -> its columns
Given = Mapping[str, list[str]]


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name without its case, spacing, Unicode form, or the #2 that marks a second of that name."""
    return re.sub(r"#\d+$|[\s_\ufeff-]+", "", unicodedata.normalize("NFC", name)).casefold()


def words_in(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).casefold())


def is_measure(name: str) -> bool:
    words = set(words_in(name))
    return bool(words & MEASURES) and not words & {"max", "min", "limit", "budget", "threshold"}


def among(names: str, header: Sequence[str]) -> list[str]:
    """The columns that have one of these names, which spaces separate."""
    wanted = set(map(plain, names.split()))
    return [name for name in header if plain(name) in wanted]


def label_names(columns: Sequence[str]) -> list[str]:
    """The columns' names without the words that they all start or end with."""
    names = [words_in(name) for name in columns]
    start = len(os.path.commonprefix(names))
    end = len(os.path.commonprefix([words[::-1] for words in names]))
    short = ["_".join(words[start : len(words) - end]) for words in names]
    return short if all(short) else list(columns)


def spelt(name: str, header: Sequence[str]) -> str:
    """A name that the caller gave, as the header spells it."""
    near = (found for found in header if plain(found) == plain(name))
    return name if name in header else next(near, name)


def guess(header: Sequence[str], given: Given, of_a_log: Mapping[str, str] | None = None) -> Found:
    """The columns that fit each role. There may be none, or too many. A log knows its own."""
    found = {role: [spelt(name, header) for name in names] for role, names in given.items()}
    taken = {name for role in SOLE_ROLES for name in found.get(role, [])}
    free = [name for name in header if name not in taken]
    settled = {*given, *OUTPUTS} if given.keys() & OUTPUTS else set(given)
    if of_a_log:
        own = {role: [name] for role, name in of_a_log.items() if role not in settled}
        return own | {role: names for role, names in found.items() if names}
    for role, ranks in USUAL_NAMES.items():
        if role not in settled:
            found[role] = next(filter(None, (among(names, free) for names in ranks)), [])
    if "prediction" not in settled and not any(found[role] for role in OUTPUTS):
        taken = {*among("model", header), *(name for names in found.values() for name in names)}
        spare = [name for name in header if plain(name) and name not in taken]
        gold, predicted = by_subject(spare)
        found["prediction"] = spare if spare == among(EITHER_SIDE, header) else predicted
        if "gold" not in given:
            found["gold"] = found["gold"] or gold
    found["text"] = found["text"][:1]
    if found.get("prediction") and "reply" not in given and len(found.get("reply", [])) > 1:
        del found["reply"]  # the predictions are what is scored
    return {role: names for role, names in found.items() if names}


def by_subject(header: Sequence[str]) -> tuple[list[str], list[str]]:
    """Columns such as true_intent, and columns such as predicted_intent."""
    words = {name: set(words_in(name)) for name in header}
    predicted = [n for n in header if words[n] & PREDICTED_WORDS and not words[n] & MEASURE_WORDS]
    subjects = [words[name] - PREDICTED_WORDS for name in predicted]
    return [name for name in header if words[name] - GOLD_WORDS in subjects], predicted


def suffices(header: Sequence[str], given: Given) -> bool:
    """Whether there is a column for gold, and one for the output, or else the score's column."""
    roles = {
        role
        for role, names in guess(header, given).items()
        if names[0] in header or names[0].partition(".")[0] in header
    }
    if "score" in given:
        return "score" in roles
    return ("gold" in roles or given.get("gold") == []) and not roles.isdisjoint(OUTPUTS)
