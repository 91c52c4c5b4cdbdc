"""Seven things that the desk might need, and how one model measures up to each."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ... import (
    accuracy_score,
    datasets,
    f1_score,
    jaccard_score,
    precision_score,
    recall_score,
    total_agreement_rate,
)
from ...language import cache_per_language

# What the desk needs -> the id of the score that measures it.
NEEDS = {
    "Miss no complaint": "recall",
    "Few false alarms": "precision",
    "Most tickets routed right": "accuracy",
    "Every team served": "macro_f1",
    "No tags to correct": "exact_match",
    "Mostly the right tags": "jaccard",
    "The same queue each time": "tar",
}


class Measure(NamedTuple):
    value: float
    tickets: dict[str, list[str]]  # the texts that count "for" it, "against" it, or are "ignored"


@cache_per_language
def measures() -> dict[str, Measure]:
    """Each score of flan-t5-base, by its id."""
    tickets, runs = datasets.tickets(), datasets.routing_runs(0.7).answers
    complaint, flagged = tickets.complaint == 1, tickets.complaint_score >= 0.5
    tags, tagged = tickets.tag_matrix == 1, tickets.tag_scores >= 0.5
    queues = tickets.queue, tickets.queue_pred
    routed = [gold == answer for gold, answer in zip(*queues, strict=True)]
    same_tags, any_tags = (tags == tagged).all(axis=1), (tags | tagged).any(axis=1)
    steady = [total_agreement_rate([answers]) == 1 for answers in runs]
    everything = [True] * len(tickets.text)

    def measure(value: Any, looked_at: Iterable[Any], faultless: Iterable[Any]) -> Measure:
        texts: dict[str, list[str]] = {"for": [], "against": [], "ignored": []}
        for text, counts, good in zip(tickets.text, looked_at, faultless, strict=True):
            texts["ignored" if not counts else "for" if good else "against"].append(text)
        return Measure(float(value), texts)

    return {
        "recall": measure(recall_score(complaint, flagged), complaint, flagged),
        "precision": measure(precision_score(complaint, flagged), flagged, complaint),
        "accuracy": measure(accuracy_score(*queues), everything, routed),
        "macro_f1": measure(f1_score(*queues, average="macro"), everything, routed),
        "exact_match": measure(accuracy_score(tags, tagged), everything, same_tags),
        "jaccard": measure(jaccard_score(tags, tagged, average="micro"), any_tags, same_tags),
        "tar": measure(total_agreement_rate(runs), everything, steady),
    }
