"""The metrics behind the llmeval-lite lessons. Importing this loads numpy and nothing heavier."""

from .metrics.agreement import pass_at_k, pass_hat_k, stability, total_agreement_rate
from .metrics.bootstrap import confidence_interval, paired_difference
from .metrics.parsing import parse_answer
from .metrics.scores import (
    accuracy_score,
    confusion_matrix,
    f1_score,
    fbeta_score,
    hamming_loss,
    jaccard_score,
    precision_score,
    recall_score,
)

__all__ = [
    "accuracy_score",
    "confidence_interval",
    "confusion_matrix",
    "f1_score",
    "fbeta_score",
    "hamming_loss",
    "jaccard_score",
    "paired_difference",
    "parse_answer",
    "pass_at_k",
    "pass_hat_k",
    "precision_score",
    "recall_score",
    "stability",
    "total_agreement_rate",
]
