"""Which column is which."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, reduce

from ..data import ResultsError
from .wording import WORDS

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
        "trial trial_id repeat repetition rep replicate attempt iteration seed run_number run_no"
        " run_index run_idx 시도 회차 실행 반복 시행",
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
# These are the output when another column is gold, and no other column could be the output.
EITHER_SIDE = "answer actual"
# These say what was tested, so the runs of an item should agree in them.
SYSTEM_NAMES = (
    "model model_name model_id model_version llm provider engine system variant prompt prompt_id"
    " prompt_name prompt_version prompt_variant prompt_type prompt_template system_prompt template"
    " temperature temp shots n_shot num_fewshot method strategy checkpoint judge_model"
    " config setting"
    " 모델 모델명 프롬프트 프롬프트버전"
)
# Failing a usual name, the output may be named for its subject, as predicted_intent is. Failing a
# usual name for gold too, gold is then the column with that subject: true_intent, or just intent.
PREDICTED_WORDS = {"pred", "predicted", "prediction", "predictions", "예측"}
GOLD_WORDS = {"true", "gold", "gt", "actual", "expected", "correct", "실제", "정답"}
MEASURE_WORDS = {"prob", "proba", "probability", "score", "confidence", "time", "correct"}
OUTPUTS = ("prediction", "reply")

Found = dict[str, list[int]]  # role -> the places of its columns


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    """A name without its case, spacing or Unicode form."""
    return re.sub(r"[\s_\ufeff-]+", "", unicodedata.normalize("NFC", name)).casefold()


@cache
def _plain_names(names: str) -> frozenset[str]:
    return frozenset(map(_plain, names.split()))


def _places(names: str, header: Sequence[str]) -> list[int]:
    wanted = _plain_names(names)
    return [place for place, name in enumerate(header) if _plain(name) in wanted]


def _places_of(name: str, header: Sequence[str]) -> list[int]:
    """Where a column that the caller named is. Its exact spelling comes first."""
    near = [place for place, found in enumerate(header) if _plain(found) == _plain(name)]
    return [place for place in near if header[place] == name] or near


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).casefold()))


def _by_subject(header: Sequence[str], free: list[int]) -> Found:
    """Columns such as predicted_intent and true_intent, among the places that have no role."""
    words = {place: _words(header[place]) for place in free}
    predicted = [p for p in free if words[p] & PREDICTED_WORDS and not words[p] & MEASURE_WORDS]
    subjects = [words[place] - PREDICTED_WORDS for place in predicted]
    gold = [place for place in free if words[place] - GOLD_WORDS in subjects]
    return {"prediction": predicted, "gold": gold}


def surely_names_runs(name: str) -> bool:
    """A column such as `seed` or `trial` may number the runs, or something else."""
    return bool(_places(USUAL_NAMES["run"][0], [name]))


@dataclass(frozen=True)
class Columns:
    """What the caller said of the columns."""

    given: Mapping[str, list[str]] = field(default_factory=dict)  # no names: look for no column
    where: Mapping[str, str] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [*self.where, *(name for names in self.given.values() for name in names)]

    def known(self, header: Sequence[str]) -> int:
        """How many roles these cells could fill. It tells a header from a title or from data."""
        return sum(map(bool, self._candidates(header).values()))

    def guess(self, header: Sequence[str]) -> Found:
        """The columns that fit each role. There may be none, or too many."""
        found = self._candidates(header)
        if not any(found.get(role) for role in OUTPUTS) and not set(OUTPUTS) & set(self.given):
            taken = {place for places in found.values() for place in places}
            taken.update(_places(SYSTEM_NAMES, header))
            spare = [place for place, name in enumerate(header) if name and place not in taken]
            named = _by_subject(header, spare)
            either_side = spare == _places(EITHER_SIDE, header)
            found["prediction"] = spare if either_side else named["prediction"]
            if "gold" not in self.given and not found["gold"]:
                found["gold"] = named["gold"]
        return {role: places for role, places in found.items() if places}

    def _candidates(self, header: Sequence[str]) -> Found:
        found = {
            role: [place for name in names for place in _places_of(name, header)]
            for role, names in self.given.items()
        }
        named = {
            place for role in ("item", "run", "gold", *OUTPUTS) for place in found.get(role, [])
        }
        settled = {*self.given, *OUTPUTS} if set(OUTPUTS) & set(self.given) else set(self.given)
        for role, ranks in USUAL_NAMES.items():
            if role not in settled:
                fits = ([p for p in _places(names, header) if p not in named] for names in ranks)
                found[role] = next(filter(None, fits), [])
        return found

    def suffice(self, header: Sequence[str]) -> bool:
        """Whether there is a column for gold, and one for the output."""
        found = self.guess(header)
        has_gold = "gold" in found or self.given.get("gold") == []
        return has_gold and any(role in found for role in OUTPUTS)

    def locate(self, header: Sequence[str], source: str) -> Found:
        """The columns of each role, or an error that says all that stands in the way."""
        found = self.guess(header)
        if "text" in found:
            found["text"] = found["text"][:1]
        if "prediction" in found and "reply" not in self.given and len(found.get("reply", [])) > 1:
            del found["reply"]  # the predictions are what is scored
        if faults := self._faults(found, header):
            listing = ", ".join(repr(name[:40]) for name in header[:40] if name)
            raise ResultsError(
                WORDS("columns_unclear", name=source, faults=" ".join(faults), columns=listing)
            )
        asked = [_places_of(name, header)[0] for name in self.where]
        return found | {"where": asked, "system": _places(SYSTEM_NAMES, header)}

    def _faults(self, found: Found, header: Sequence[str]) -> list[str]:
        faults = [WORDS("no_column", column=n) for n in self.names if not _places_of(n, header)]
        for role, places in found.items():
            if len(places) > len(self.given.get(role, [role])):
                faults.append(_rivals(role, [repr(header[place]) for place in places]))
                if role in OUTPUTS:
                    faults.append(WORDS("rivals_may_be_repeats", argument=role))
        filled = {"output" if role in OUTPUTS else role for role in (*found, *self.given)}
        return faults + [WORDS["lacks"](role) for role in ("gold", "output") if role not in filled]


def _rivals(role: str, columns: list[str]) -> str:
    listing = reduce(lambda first, second: WORDS("both", first=first, second=second), columns)
    return WORDS(
        "rivals", columns=listing, role=WORDS["roles"](role), argument=role, first=columns[0]
    )
