"""A question on screen: commit to an option, and only then see why."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets

from . import plain
from .cards import Card
from .marks import note, prose
from .progress import Progress
from .questions import WORDS, WordedQuestion


class QuestionCard(Card):
    """Opens on the learner's earlier answer, unless it is to be asked `afresh`."""

    def __init__(
        self,
        lead: str,
        question: WordedQuestion,
        afresh: bool = False,
        on_answer: Callable[[], None] = lambda: None,
    ) -> None:
        self.lead, self.question, self._on_answer = lead, question, on_answer
        self.buttons = {
            key: self._button(option.text, key) for key, option in question.options.items()
        }
        self.again = self._button(WORDS("again"), None)
        self.reveal = plain.HTML()
        self._options = plain.VBox(list(self.buttons.values()), _dom_classes=["ll-options"])
        self._footer = ipywidgets.Box([self.again], _dom_classes=["ll-buttons"])
        heading = f"<b>{escape(lead)}</b> {prose(question.text)}"
        super().__init__(heading, self._options, self.reveal, self._footer)
        earlier = Progress.read().get("answer", question.name)
        self._show(earlier if earlier in question.options and not afresh else None)

    def still(self) -> tuple[str, str]:
        return f"{self.lead} {self.question.text}", self.question.folded_html(self.lead)

    def _button(self, text: str, key: str | None) -> Any:
        button = plain.Button(description=text)
        button.on_click(lambda _: self._choose(key))
        return button

    def _choose(self, key: str | None) -> None:
        """Take an answer, or with None clear it."""
        if key is not None and self.chosen is not None:
            return  # Not by disabling the buttons: a disabled one would drop the keyboard's focus.
        progress = Progress.read()
        progress.remember("answer", self.question.name, key)
        self._show(key, progress.notice())
        self._on_answer()
        if key is None:
            next(iter(self.buttons.values())).focus()

    def _show(self, chosen: str | None, notice: str = "") -> None:
        self.chosen = chosen
        for key, button in self.buttons.items():
            button._dom_classes = ["mod-active"] if key == chosen else []
        self._options._dom_classes = ["ll-options", "ll-answered"] if chosen else ["ll-options"]
        self._footer.layout.display = "flex" if chosen else "none"
        self.reveal.value = (self._explanation(chosen) if chosen else "") + notice

    def _explanation(self, chosen: str) -> str:
        picked, answer = self.question.options[chosen], self.question.options[self.question.right]
        if chosen == self.question.right:
            return note(answer.why, "good", WORDS("right", option=picked.text))
        why_not = note(picked.why, "bad", WORDS("wrong", option=picked.text))
        return why_not + note(answer.why, "good", WORDS("answer", option=answer.text))
