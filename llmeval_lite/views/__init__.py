"""The live views. Call one in a notebook to show it: `views.four_counts(tp=40)`."""

from .agreement import noise_simulator, runs_grid
from .averages import edit_matrix, rank_swap, rule_of_thumb, three_averages
from .confusion import first_slider, four_counts, rare_complaints, threshold
from .drift import near_tie, softmax_temperature, sum_order, where_runs_split
from .fscore import best_threshold, harmonic_mean, true_negatives
from .label_sets import empty_predictions, label_grid, unused_labels
from .overlap import jaccard_against_f1, tag_thresholds, two_sets
from .own import live, show_figure
from .own_results import metric_chooser, upload
from .paper import published_models, published_table
from .style import COLOURS, use_course_style
from .uncertainty import interval_width, k_runs, paired_or_not, questions_needed

__all__ = [
    "COLOURS",
    "best_threshold",
    "edit_matrix",
    "empty_predictions",
    "first_slider",
    "four_counts",
    "harmonic_mean",
    "interval_width",
    "jaccard_against_f1",
    "k_runs",
    "label_grid",
    "live",
    "metric_chooser",
    "near_tie",
    "noise_simulator",
    "paired_or_not",
    "published_models",
    "published_table",
    "questions_needed",
    "rank_swap",
    "rare_complaints",
    "rule_of_thumb",
    "runs_grid",
    "show_figure",
    "softmax_temperature",
    "sum_order",
    "tag_thresholds",
    "three_averages",
    "threshold",
    "true_negatives",
    "two_sets",
    "unused_labels",
    "upload",
    "use_course_style",
    "where_runs_split",
]
