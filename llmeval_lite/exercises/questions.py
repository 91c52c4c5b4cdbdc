"""Predictions and quiz questions: commit to an option, and only then see why."""

from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from ..views.binder import Card
from ..views.marks import note


@dataclass(frozen=True)
class Question:
    text: str
    options: dict[str, str]  # each option -> why it is right or wrong
    right: int  # its position among the options

    def answer(self) -> tuple[str, str]:
        return list(self.options.items())[self.right]


class Asked(Card):
    def __init__(self, lead: str, question: Question) -> None:
        self.lead, self.question = lead, question
        self.buttons = [widgets.Button(description=option) for option in question.options]
        for position, button in enumerate(self.buttons):
            button.on_click(partial(self._commit, position))
        self.reveal = widgets.HTML()
        options = widgets.VBox(self.buttons, _dom_classes=["ll-options"])
        super().__init__(f"<b>{lead}</b> {escape(question.text)}", options, self.reveal)

    def _commit(self, position: int, chosen: Any) -> None:
        for button in self.buttons:
            button.disabled = True
        answer, why = self.question.answer()
        lead = f"You chose “{chosen.description}”."
        if position == self.question.right:
            self.reveal.value = note(why, "TP", f"{lead} Right.")
        else:
            why_not = self.question.options[chosen.description]
            self.reveal.value = note(why_not, "FN", f"{lead} Not quite.")
            self.reveal.value += note(why, "TP", f"The answer is “{answer}”.")

    def still(self) -> tuple[str, str]:
        options = "".join(f"<li>{escape(option)}</li>" for option in self.question.options)
        answer, why = map(escape, self.question.answer())
        return f"{self.lead} {self.question.text}", (
            f"<p><b>{self.lead}</b> {escape(self.question.text)}</p><ul>{options}</ul>"
            f"<details><summary>Answer</summary><b>{answer}.</b> {why}</details>"
        )
