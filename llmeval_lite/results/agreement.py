"""The figures for replies that have no gold and no score: how often an item's runs agree."""

from typing import Any

import numpy as np

from ..metrics.inputs import fold
from ..metrics.intervals import share_interval
from .answers import as_choices, outputs_to_read
from .cells import MISSING, as_label, label_set
from .data import Coded, ResultsError
from .examples import MISTAKES_SHOWN
from .figures import Figures, sizes, unanimous, with_intervals
from .graded import Scored
from .outputs import OutputReader, Parse
from .slices import by_slice
from .spelling import tidy
from .wording import ERRORS


def agreement_figures(answered: Scored, choices: Any, parse: Parse | None) -> Figures:
    """The figures of a report, for the items that have a reply in every run."""
    complete = answered.complete
    if complete is None or len(complete.results.runs) == 1:
        raise ResultsError(ERRORS("nothing_to_agree"))
    results = complete.results
    columns = {"tar_raw": results.coded_replies} if results.coded_replies else {}
    if parse or choices is not None or results.coded_predictions:
        columns["tar_answer"] = _answers(outputs_to_read(results, parse), choices, parse)
    agreed = {name: unanimous(column.codes, column.equals("")) for name, column in columns.items()}
    main = list(agreed)[-1]
    variety = np.count_nonzero(np.diff(np.sort(columns[main].codes)), axis=1) + ~agreed[main]
    worst = np.argsort(-variety, kind="stable")[:MISTAKES_SHOWN]
    return {
        **sizes(complete),
        **with_intervals({name: share_interval(agreed[name], complete.groups) for name in agreed}),
        "slices": by_slice(results, share_interval, **{main: agreed[main]}),
        "worst_items": [results.items[i] for i in worst if variety[i]],
    }


def _answers(outputs: Coded, choices: Any, parse: Parse | None) -> Coded:
    """Each output's answer in one spelling, or empty text if it has none."""
    known = as_choices(choices)
    reader = OutputReader(known, keep_unknown=False) if known else None

    def answer(output: str) -> str:
        if output in MISSING or not output.strip():
            return ""
        found = as_label(parse(output) if parse else output)
        if reader:
            return (found and reader.label(found)) or ""
        return "|".join(sorted({fold(tidy(label)) for label in label_set(found)}))

    return outputs.map(answer)
