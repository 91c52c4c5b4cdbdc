"""Views of the confusion matrix."""

import numpy as np

from .binder import view
from .chart import OUTCOME_NAMES, Chart, crowd, legend
from .controls import Choice, Slider
from .marks import Picture, bar, formula, outcomes, panel, text_box
from .shared import FRACTIONS, counted, four, outcome_masks, score, tickets, worked
from .style import count, number

BASICS = ("Accuracy", "Precision", "Recall")


@view(
    "The model read 20 tickets. How many must it get right to score 0.75?",
    {"All right": {"right": 20}},
    right=Slider("Tickets it got right", 0, 20, 12),
)
def first_slider(right: int) -> Picture:
    return Picture(
        f"The model got {right} of 20 tickets right, so its accuracy is {number(right / 20)}.",
        [
            panel(
                "20 imagined tickets",
                legend({"TP": "right", "FN": "wrong"}),
                crowd({"TP": right, "FN": 20 - right}, 10, 2),
            ),
            panel("Score", bar("Accuracy", right / 20)),
        ],
        [formula("Accuracy", "right / tickets", {"right": right, "tickets": 20}, right / 20)],
    )


@view(
    "Drag FP up to 60. Which score does not move? Now find the one count that moves neither "
    "precision nor recall.",
    {
        "Always red": {"tp": 90, "fn": 0, "fp": 10, "tn": 0},
        "Never red": {"tp": 0, "fn": 90, "fp": 0, "tn": 10},
        "Perfect": {"tp": 90, "fn": 0, "fp": 0, "tn": 10},
    },
    tp=Slider("TP: red, called red", 0, 100, 85),
    fn=Slider("FN: red, called green", 0, 100, 5),
    fp=Slider("FP: green, called red", 0, 100, 3),
    tn=Slider("TN: green, called green", 0, 100, 7),
    lit=Choice("Light up the cells of", BASICS, "Precision"),
)
def four_counts(tp: int, fn: int, fp: int, tn: int, lit: str) -> Picture:
    n = four(tp, fn, fp, tn)
    top, bottom, among, verdict = {
        "Accuracy": (tp + tn, tp + fn + fp + tn, "in all", "the model got {} right"),
        "Precision": (tp, tp + fp, "flagged as red", "the model was right about {}"),
        "Recall": (tp, tp + fn, "that really were red", "the model found {}"),
    }[lit]
    says = f"Of {count(bottom, 'ticket')} {among}, {verdict.format(top)}."
    if bottom == 0:
        says = f"There are no tickets {among}, so the formula says 0/0."
    used = [kind for kind in n if kind in FRACTIONS[lit][0] or lit == "Accuracy"]
    rows = max(8, int(np.ceil(np.sqrt(sum(n.values()) / 2))))
    return Picture(
        f"{says} {lit} is {number(score(lit, n))}.",
        [
            panel("The matrix", outcomes(n, ("red", "green"), used)),
            panel("One shape a ticket", legend(OUTCOME_NAMES), crowd(n, 2 * rows, rows)),
        ],
        [worked(name, n) for name in BASICS],
    )


@view(
    "Make complaints rarer. Below what share does the model that flags nothing take the lead?",
    {"Half and half": {"share": 50}, "One in fifty": {"share": 2}},
    {"share": 2},
    share=Slider("Complaints in every 100 tickets", 0, 50, 40),
    skill=Slider("Working model: % right in each class", 50, 100, 90, 10),
)
def rare_complaints(share: int, skill: int) -> Picture:
    complaints, others = 10 * share, 1000 - 10 * share
    tp, tn = complaints * skill // 100, others * skill // 100
    working = four(tp, complaints - tp, others - tn, tn)
    lazy = four(0, complaints, 0, others)
    ours, theirs = score("Accuracy", working), score("Accuracy", lazy)
    chart = Chart("complaints in every 100 tickets", "accuracy", range(0, 51, 10), (0.5, 0.75, 1))
    chart.curve([share, 50], skill / 100, "S0")  # drawn as the slider goes, so as not to spoil it
    chart.curve([share, 50], [theirs, 0.5], "S1")
    chart.upright(share)
    chart.dots(share, [ours, theirs])
    verdict = "beats" if theirs > ours else "ties with" if theirs == ours else "loses to"
    return Picture(
        f"Flagging nothing scores {number(theirs)} and {verdict} the working model's "
        f"{number(ours)}. It finds 0 of the {complaints} complaints; the working model finds {tp}.",
        [
            panel(
                "Two simulated models",
                legend({"S0": "working model", "S1": "flags nothing"}, lines=True),
                chart.svg("The accuracy of flagging nothing rises to 1 as complaints get rarer"),
            ),
            panel("Working model, 1,000 tickets", outcomes(working, ("complaint", "other"))),
        ],
        [worked(name, working) for name in BASICS],
    )


@view(
    "The desk wants at least 54 of its 60 complaints caught. What is the highest threshold that "
    "does it, and how many false alarms come with it?",
    {"Flag everything": {"cut": 0.0}, "The model's own yes or no": {"cut": 0.5}},
    cut=Slider("Threshold: flag from this score", 0, 1, 0.5, 0.01),
)
def threshold(cut: float) -> Picture:
    data = tickets()
    scores = data.complaint_score
    flagged = scores >= round(cut, 2)
    masks, n = outcome_masks(data.complaint, flagged), counted(data.complaint, flagged)
    chart = Chart("the model's score", "", y={0: "", 1: "", 2: ""}, left=14)
    heights = data.complaint + 0.08 + 0.66 * (np.arange(len(scores)) * 0.618 % 1)
    for kind, mask in masks.items():
        chart.dots(scores[mask], heights[mask], kind)
    chart.upright(cut)
    chart.label(1, 1.88, "complaints", "end")
    chart.label(1, 0.88, "other tickets", "end")
    wrong: list[str | tuple[str, str]] = []
    for kind, name in (("FN", "Miss"), ("FP", "False alarm")):
        for i in sorted(np.flatnonzero(masks[kind]), key=lambda i: abs(scores[i] - cut))[:1]:
            wrong += [(f"{name}, {scores[i]:.3f}", kind), f" {data.text[i]}\n\n"]
    return Picture(
        f"At a threshold of {cut:.2f} the model catches {n['TP']} of {n['TP'] + n['FN']} "
        f"complaints and raises {count(n['FP'], 'false alarm')}.",
        [
            panel(
                "flan-t5-base on 240 tickets",
                legend(OUTCOME_NAMES),
                chart.svg("Each ticket at its score. Those right of the threshold are flagged."),
            ),
            panel("Its nearest mistakes", text_box("Mistakes", 12, *wrong)),
        ],
        [worked(name, n) for name in BASICS],
    )
