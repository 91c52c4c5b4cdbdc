"""`report` and `compare`: from results to figures, and from figures to a page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from . import examples
from .agreement import agreement_figures
from .answers import read_answers, require_results
from .cautions import comparison_notes, note, order_notes, reading_notes, report_notes, with_sides
from .comparison import comparison_figures, wins
from .confusions import confusions
from .data import CUT_OFF, Note, Results, ResultsError
from .drawing import Page, stem
from .failures import answered_by_both, refuse_mostly_failed, request_counts, request_notes
from .figures import Figures, report_figures
from .graded import Answers, Scored
from .joining import joined
from .outputs import Parse
from .wording import ERRORS, WORDS, amount, p_value, percent, points, score

SAY = WORDS["scored"]
MAIN_SCORES = ("accuracy", "score", "tar_answer", "tar_raw")  # a report leads with the first it has


def report(results: Results, *, choices: Any = None, parse: Parse | None = None) -> Page:
    """Score `read_results(...)`.

    `choices` lists the valid labels, or maps each to its option's text; without it they are the
    gold ones. `parse(reply)` gives a choice or None, in place of `parse_answer`.
    """
    require_results(results)
    if not results.has_gold and not results.coded_scores:
        refuse_mostly_failed(results)
        return Report(Scored(results), partial(agreement_figures, choices=choices, parse=parse))
    scored = _scored(results, choices, parse)
    return LabelReport(scored) if isinstance(scored, Answers) else Report(scored)


def compare(
    results_a: Results, results_b: Results, *, choices: Any = None, parse: Parse | None = None
) -> Page:
    """Is A or B better on the same items? Every gap is A minus B. The options are `report`'s."""
    require_results(results_a, results_b)
    if len({(x.coded_scores is None, x.lower_is_better) for x in (results_a, results_b)}) > 1:
        raise ResultsError(ERRORS("scored_differently"))
    a, b, notes = joined(results_a, results_b)
    return Comparison(_scored(a, choices, parse), _scored(b, choices, parse), notes)


def _scored(results: Results, choices: Any, parse: Parse | None) -> Scored:
    if not results.coded_scores:
        return read_answers(results, choices, parse)
    if choices is not None or parse is not None:
        raise ResultsError(ERRORS("scored_already"))
    refuse_mostly_failed(results)
    return Scored(results)


class Report(Page):
    """Draws itself in a notebook. `to_dict()` has the figures, and `save(path)` writes HTML."""

    _template = "scored.html.j2"

    def __init__(
        self, scored: Scored, figures_of: Callable[[Scored], Figures] = report_figures
    ) -> None:
        self._scored = answered = scored.subset(scored.answered)
        figures = figures_of(answered) | request_counts(scored.results)
        self._main = next(name for name in MAIN_SCORES if name in figures)
        notes = [*request_notes(scored), *report_notes(answered, figures, self._main)]
        super().__init__(f"{stem(scored.results.name)}-report", figures, notes)

    def _title(self) -> str:
        return WORDS["report"]("title", name=self._scored.results.shown_name)

    def _lead(self) -> str:
        figures, name = self._figures, self._main
        low, high = map(amount, figures["intervals"][name])
        key = "untrusted_interval" if name in figures["interval_cautions"] else "interval"
        lead = SAY["lead"](name, value=amount(figures[name]), interval=SAY(key, low=low, high=high))
        return f"{lead} {_direction(figures)}"

    def _details(self) -> dict[str, Any]:
        scored = self._scored
        places = map(scored.results.items.index, self._figures["worst_items"])
        worst = [examples.item(scored, i) | examples.given(scored, i) for i in places]
        return {"lead": self._lead(), "main": self._main, "worst": worst}


class LabelReport(Report):
    """For answers that are marked against gold, there is more to show than their mean."""

    _template = "report.html.j2"
    _scored: Answers

    def _summary(self) -> str:
        figures, say = self._figures, WORDS["report"]
        scores = WORDS("comma").join(
            f"{WORDS['keys'](x)} {score(figures[x])}"
            for x in figures["intervals"]
            if not x.startswith("tar_")
        )
        sizes = WORDS("items", count=figures["items"]), WORDS("runs", count=figures["runs"])
        return say("summary", items=sizes[0], runs=sizes[1], scores=scores)

    def _details(self) -> dict[str, Any]:
        answers, classes = self._scored, self._figures["per_class"]
        replies = answers.results.coded_replies or answers.outputs
        # Labels that are never gold come last: they all score 0, and would hide the real classes.
        order = sorted(
            classes, key=lambda label: (not classes[label]["items"], classes[label]["f1"])
        )
        return {
            "sets": answers.results.label_sets,
            "has_replies": answers.results.coded_replies is not None,
            "labels": answers.labels,
            "weakest_first": order,
            "marked": answers.marked,
            "cut_off_replies": examples.commonest(replies, answers.results.has_status(CUT_OFF)),
            "readings": examples.readings(answers),
            "confusions": confusions(answers.complete) if answers.complete else None,
            "mistakes": examples.mistakes(answers),
        }


class Comparison(Page):
    """Draws itself in a notebook. `to_dict()` has the figures, and `save(path)` writes HTML."""

    _template = "comparison.html.j2"

    def __init__(self, a: Scored, b: Scored, notes: list[Note]) -> None:
        keep = answered_by_both(a, b)
        self._sides = {"a": a.subset(keep), "b": b.subset(keep)}
        figures = comparison_figures(self._sides["a"], self._sides["b"])
        side_notes = []
        for side, whole in (("a", a), ("b", b)):
            figures[side] |= request_counts(whole.results)
            reading = [*order_notes(figures[side]), *reading_notes(self._sides[side])]
            side_notes.append([*request_notes(whole), *reading])
        figures["failed_requests"] = sum(figures[side]["failed_requests"] for side in "ab")
        if left_out := len(keep) - figures["items"]:
            notes = [*notes, note("items_left_out", count=left_out)]
        of_both = comparison_notes(self._sides["a"], self._sides["b"], figures)
        names = _columns_compared(a.results, b.results) or [a.results.name, b.results.name]
        notes = [*notes, *of_both, *with_sides(*side_notes)]
        super().__init__("-vs-".join(map(stem, names)), figures, notes)

    def _title(self) -> str:
        """Names that do not tell the sides apart, as for two tables in memory, are left out."""
        a, b = (side.results for side in self._sides.values())
        first, second = _columns_compared(a, b) or [a.shown_name, b.shown_name]
        return WORDS["comparison"]("title" if first != second else "unnamed", a=first, b=second)

    def _lead(self) -> str:
        """Accuracy is given in percent, and any other score in its own unit."""
        figures, metric = self._figures, self._sides["a"].metric
        gap, p = figures["differences"][metric], p_value(figures["p_value"])
        if metric == "accuracy":
            shown = {name: percent(gap[name]) for name in "ab"}
            shown |= {name: points(gap[name]) for name in ("estimate", "low", "high")}
            key = "untrusted" if gap["caution"] else figures["verdict"]
            return WORDS["comparison"]["verdicts"](key, count=figures["items"], p=p, **shown)
        shown = {name: amount(gap[name]) for name in ("a", "b", "estimate", "low", "high")}
        interval = SAY("untrusted_interval" if gap["caution"] else "tested", p=p, **shown)
        verdict = SAY["verdicts"](figures["verdict"], count=figures["items"])
        return f"{verdict} {SAY('gap', interval=interval, **shown)} {_direction(figures)}"

    def _details(self) -> dict[str, Any]:
        a, b = self._sides.values()
        return {
            "sets": a.results.label_sets,
            "lead": self._lead(),
            "side_names": {side: x.results.shown_name for side, x in self._sides.items()},
            "unparsed_replies": {
                side: examples.commonest(x.outputs, x.unparsed)
                for side, x in self._sides.items()
                if isinstance(x, Answers)
            },
            "changes": {
                "a": examples.changes(a, b, wins(a, b)),
                "b": examples.changes(b, a, wins(b, a)),
            },
        }


def _columns_compared(a: Results, b: Results) -> list[str] | None:
    """Two columns of one file are told apart by the columns' names."""
    names = [
        x.columns.get("score" if x.coded_scores else "prediction") or x.columns["reply"]
        for x in (a, b)
    ]
    return names if a.name == b.name and names[0] != names[1] else None


def _direction(figures: Figures) -> str:
    if "lower_is_better" not in figures:
        return SAY("no_gold")
    return SAY("lower_is_better" if figures["lower_is_better"] else "higher_is_better")
