"""The support tickets, and how each model and prompt routed them."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from ..metrics.formulas import Array
from ..parsing import parse_answer
from ..paths import DATA
from .files import check_recorded, in_order, read_log, read_setup, read_table

QUEUES = ("delivery", "billing", "technical", "account", "safety")
TAGS = ("cancel", "damaged", "praise", "refund", "repeat", "urgent")
PROMPTS = ("plain", "options")


@dataclass(repr=False)
class Tickets:
    """240 model-written, model-labelled tickets, and what flan-t5-base said of each."""

    text: list[str]
    complaint: Array  # 1 for a complaint
    complaint_reply: list[str]
    complaint_score: Array  # the model's probability of "yes"
    queue: list[str]
    queue_reply: list[str]
    queue_pred: list[str | None]
    tags: list[set[str]]
    tag_matrix: Array  # tickets x TAGS, 0 or 1
    tag_scores: Array  # tickets x TAGS, the model's probability of "yes"
    hard: Array = field(default_factory=lambda: np.zeros(0))  # 1 if written to be hard


@dataclass(repr=False)
class Routing:
    """One model under one prompt, sending each of the 240 tickets to a team."""

    model: str  # its full name
    template: str  # the prompt, with {text} where the ticket goes
    text: list[str]
    gold: list[str]
    reply: list[str]
    pred: list[str | None] = field(init=False)  # None where the reply names no team
    correct: Array = field(init=False)

    def __post_init__(self) -> None:
        parsed = {reply: parse_answer(reply, QUEUES) for reply in set(self.reply)}
        self.pred = [parsed[reply] for reply in self.reply]
        self.correct = np.array(self.pred, dtype=object) == np.array(self.gold)


@dataclass(repr=False)
class PromptTrials:
    """flan-t5-base under many wordings of one prompt. The last three are prompts x tickets."""

    names: list[str]
    templates: list[str]
    text: list[str]
    gold: list[str]
    replies: list[list[str]]
    preds: list[list[str | None]]
    correct: Array


def tickets(prompt: str = "options") -> Tickets:
    """The tickets, with the model's greedy replies under the "plain" or the "options" prompt."""
    check_recorded("prompt", prompt, PROMPTS)
    rows = read_table("tickets.csv")
    said = in_order(rows, read_log(DATA / "flan-t5/greedy.jsonl"), prompt=prompt)
    tags = [set(row["tags"].split("|")) - {""} for row in rows]
    return Tickets(
        text=[row["text"] for row in rows],
        complaint=np.array([int(row["complaint"]) for row in rows]),
        complaint_reply=[s["replies"]["complaint"] for s in said],
        complaint_score=np.array([s["p_yes"]["complaint"] for s in said]),
        queue=[row["queue"] for row in rows],
        queue_reply=[s["replies"]["queue"] for s in said],
        queue_pred=[parse_answer(s["replies"]["queue"], QUEUES) for s in said],
        tags=tags,
        tag_matrix=np.array([[int(tag in given) for tag in TAGS] for given in tags]),
        tag_scores=np.array([[s["p_yes"][tag] for tag in TAGS] for s in said]),
        hard=np.array([int(row["hard"]) for row in rows]),
    )


shared_tickets = cache(tickets)  # read once, for views, which never change what they read


def routing(model: str = "base", prompt: str = "plain") -> Routing:
    """Greedy routing by flan-t5 "base" or "large". Only "base" also has the "options" prompt."""
    check_recorded("model", model, ("base", "large"))
    if model == "large":
        large = _routings("flan-t5-large")
        check_recorded("prompt", prompt, tuple(large))
        return large[prompt]
    base, setup = tickets(prompt), read_setup("flan-t5")
    template = setup["prompts"][prompt]["queue"]
    return Routing(setup["model"], template, base.text, base.queue, base.queue_reply)


def prompt_trials() -> PromptTrials:
    """Every ticket routed under each of twenty prompts, all written before any was tried."""
    by_name = _routings("prompts")
    trials = list(by_name.values())
    return PromptTrials(
        names=list(by_name),
        templates=[trial.template for trial in trials],
        text=trials[0].text,
        gold=trials[0].gold,
        replies=[trial.reply for trial in trials],
        preds=[trial.pred for trial in trials],
        correct=np.array([trial.correct for trial in trials]),
    )


def _routings(folder: str) -> dict[str, Routing]:
    """A routing for each of the prompts that the folder's set-up names."""
    rows, setup = read_table("tickets.csv"), read_setup(folder)
    log = read_log(DATA / folder / "routing.jsonl")
    return {
        name: Routing(
            model=setup["model"],
            template=template,
            text=[row["text"] for row in rows],
            gold=[row["queue"] for row in rows],
            reply=[said["reply"] for said in in_order(rows, log, prompt=name)],
        )
        for name, template in setup["prompts"].items()
    }
