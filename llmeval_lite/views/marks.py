"""The pieces that every picture is made of. Each escapes the text that it is given."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from .style import COLOURS, number

MEANINGS = {"TP": "hit", "FN": "miss", "FP": "false alarm", "TN": "all clear"}


@dataclass(frozen=True)
class Picture:
    """One state of a view: what it shows, and a plain sentence on what that means."""

    says: str
    panels: Sequence[str] = ()
    formulas: Sequence[str] = ()

    def html(self) -> str:
        return (
            f'<div class="ll-panels">{"".join(self.panels)}</div>'
            f'<div class="ll-formulas">{"".join(self.formulas)}</div>'
            f'<div class="ll-says" role="status"><span>{escape(self.says)}</span></div>'
        )


def panel(title: str, *parts: str, wide: bool = False) -> str:
    return (
        f'<div class="ll-panel{" ll-wide" * wide}"><div class="ll-title">{escape(title)}</div>'
        f"{''.join(parts)}</div>"
    )


def note(text: str, kind: str = "S2", lead: str = "") -> str:
    lead = f"<b>{escape(lead)}</b> " if lead else ""
    return f'<div class="ll-note ll-{kind}" role="status">{lead}{escape(text)}</div>'


def bar(
    name: str, value: float, kind: str = "S0", shown: str = "", guide: float | None = None
) -> str:
    """A named bar from 0 to 1. `guide` draws an upright line across it."""
    name, shown = escape(name), escape(shown or number(value))
    width = 100 * value if value == value else 0
    line = ""
    if guide is not None:
        line = f'<rect class="ll-fill ll-ink" x="{guide:.1%}" y="-30%" width="2" height="160%"/>'
    return (
        f'<div class="ll-bar"><span>{name}</span><b>{shown}</b>'
        f'<svg role="img" aria-label="{name}: {shown}">'
        f'<rect class="ll-fill ll-{kind}" width="{width:.1f}%" height="100%"/>{line}</svg></div>'
    )


def formula(
    name: str,
    fraction: str,
    terms: Mapping[str, Any],
    value: float | str,
    why_undefined: str = "",
    ems: int = 0,
) -> str:
    """`fraction` is "top / bottom", shown in symbols and again with `terms` filled in.

    `ems` is the width to keep for it, where the numbers take more room than the symbols.
    """
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, terms))})\b")

    def stacked(filled: bool) -> str:
        def term(match: re.Match[str]) -> str:
            text = escape(str(terms[match[1]])) if filled else match[1]
            outcome = match[1] in COLOURS
            return f'<span class="ll-term ll-{match[1]}">{text}</span>' if outcome else text

        rows = (f"<span>{pattern.sub(term, row)}</span>" for row in escape(fraction).split(" / "))
        return f'<span class="ll-fraction">{"".join(rows)}</span>'

    shown = value if isinstance(value, str) else number(value)
    numbers = f"<i>0/0: {escape(why_undefined)}</i>" if shown == "undefined" else stacked(True)
    width = ems or max(13, 1.35 * max(map(len, fraction.split(" / "))))
    return (
        f'<div class="ll-formula" style="flex-basis:{width:.0f}em">{escape(name)} = <b>{shown}</b>'
        f'<div class="ll-sum">{stacked(False)} = {numbers}</div></div>'
    )


def cell(text: Any, kind: str = "", share: float | None = None) -> str:
    """A table cell, tinted in the colour of `kind`, more strongly for a larger `share`."""
    tint = f' class="ll-cell ll-{kind}"' if kind else ""
    strength = "" if share is None else f' style="--share:{60 * share:.0f}%"'
    return f"<td{tint}{strength}>{escape(str(text))}</td>"


def table(
    columns: Iterable[Any], rows: Iterable[tuple[Any, Iterable[str]]], side: float = 0
) -> str:
    """Each row is a name and its cells. `side` is the width of the names, in ems."""
    head = "".join(f'<th scope="col">{escape(str(name))}</th>' for name in columns)
    head = (f'<td style="width:{side}em"></td>' if side else "<td></td>") + head
    body = "".join(
        f'<tr><th scope="row">{escape(str(name))}</th>{"".join(cells)}</tr>' for name, cells in rows
    )
    return f"<table><tr>{head}</tr>{body}</table>"


def outcomes(counts: Mapping[str, int], classes: Sequence[str], lit: Iterable[str] = ()) -> str:
    """The 2 x 2 matrix, positive class first, with the `lit` cells outlined."""

    def box(kind: str) -> str:
        look = "" if not lit else " ll-lit" if kind in lit else " ll-dim"
        return (
            f'<td class="ll-cell ll-{kind}{look}">{kind}<big>{counts[kind]}</big>'
            f"<small>{MEANINGS[kind]}</small></td>"
        )

    rows = zip(classes, (("TP", "FN"), ("FP", "TN")), strict=True)
    return table(
        (f"predicted\n{name}" for name in classes),
        ((f"actual\n{name}", map(box, kinds)) for name, kinds in rows),
    )


def matrix(counts: Sequence[Sequence[int]], labels: Sequence[Any]) -> str:
    """A k x k matrix, tinted by share of the row. A column beyond the labels is "unparsed"."""

    def cells(i: int) -> list[str]:
        total = max(1, sum(counts[i]))
        return [cell(n, "TP" if i == j else "FN", n / total) for j, n in enumerate(counts[i])]

    columns = [*labels, "unparsed"][: len(counts[0])]
    return table(columns, ((label, cells(i)) for i, label in enumerate(labels)))


def text_box(name: str, lines: int, *parts: str | tuple[str, str]) -> str:
    """Text in a box of fixed height that scrolls. A part given as (text, kind) is marked."""
    body = "".join(
        escape(p) if isinstance(p, str) else f'<mark class="ll-{p[1]}">{escape(p[0])}</mark>'
        for p in parts
    )
    return (
        f'<div class="ll-text" style="--lines:{1.4 * lines + 0.6:.1f}em" tabindex="0" '
        f'role="group" aria-label="{escape(name)}">{body}</div>'
    )
