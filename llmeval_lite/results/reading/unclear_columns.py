"""The questions of step 2: which column is which."""

from ...metrics.inputs import fold
from ..cells import NULL, TICKS, as_label, structure
from ..data import Coded
from ..spelling import tidy
from .columns import Found, by_subject, label_names, plain, words_in
from .item_scores import score_options
from .questions import Option, Question
from .table import OUTPUTS, Table, equal, same, share
from .wording import WORDS, quoted

SAMPLE, MOST_LISTED = 200, 40  # rows, and columns
SAY = WORDS["options"]


def ask_for_columns(
    table: Table,
    unclear: Found,
    faults: list[str],
    found: Found | None = None,
    scored: bool = False,
) -> Question:
    """`unclear` has the roles to settle, each with its rival columns if it has any."""
    top, found = table.top(SAMPLE), found or {}
    names = [name for name in top.paths() if plain(name)][:MOST_LISTED]
    listing = ", ".join(repr(name[:40]) for name in names)
    asked = WORDS("columns_unclear", name=table.name, faults=" ".join(faults), columns=listing)
    if not unclear:
        return Question(asked)
    taken = {n for role in found.keys() - unclear.keys() for n in found[role]}
    free = [name for name in names if name not in taken]
    role = "gold" if "gold" in unclear else next(iter(unclear))
    options = _a_column_a_label(top) if unclear.keys() & {"gold", *OUTPUTS} else []
    if role in OUTPUTS:
        options += _outputs(top, unclear[role] or free, found.get("gold", []))
    else:
        options += [_as_role(role, name) for name in unclear[role] or free]
    if not scored and (unclear.get("gold") == [] or unclear.get("prediction") == []):
        scores = score_options({name: _spelt(top, name) for name in free})
        nothing_else = len(scores) == 2 * len(free) and not found.keys() & {"gold", *OUTPUTS}
        options = [*scores, *options] if nothing_else else [*options, *scores]
    if not found and table.numbers[0] > 1:  # so the header may be a title
        options += [Option(SAY("header", row=n), {"header": n}) for n in top.numbers[:3].tolist()]
    advice = WORDS("name_the_columns") if [] in unclear.values() else ""
    return Question(asked, options, advice)


def _spelt(table: Table, name: str) -> Coded:
    """A column, with its cells spelt so that the same labels are equal."""
    column = table.column(name) or same("", len(table))
    return column.map(lambda text: fold(tidy(text)))


def _as_role(role: str, name: str) -> Option:
    return Option(SAY("role", column=name, role=WORDS["roles"](role)), {role: name})


def _outputs(table: Table, names: list[str], gold: list[str]) -> list[Option]:
    """A column that holds gold's labels is offered as the prediction, and any other as the reply."""
    labels = {label for name in gold for label in _spelt(table, name).values}
    labelled = [name for name in names if share(_spelt(table, name), labels.__contains__) >= 0.5]
    options = [_as_role("prediction", name) for name in labelled]
    if len(labelled) > 1:
        options.append(Option(SAY("wide", columns=quoted(labelled)), {"prediction": labelled}))
    return options + [_as_role("reply", name) for name in names if name not in labelled]


def refuse_rival_columns(table: Table, found: Found, envelopes: bool) -> None:
    """A usual name does not settle which column is the answer if the cells point to another.

    `envelopes` is whether to ask about whole objects, which a function for the score may want.
    """
    top, name = table.top(SAMPLE), (found.get("prediction") or found["reply"])[0]
    taken = {name for names in found.values() for name in names}
    gold, output = _spelt(top, found["gold"][0]), _spelt(top, name)
    labels = set(gold.values)
    wrapped = share(top.columns[name], lambda text: _is_envelope(text, labels))
    if envelopes and wrapped > 0.8 and not any("{" in text for text in labels):
        paths = [path for path in top.paths() if path not in taken and plain(path)]
        options = _outputs(top, [*paths[:MOST_LISTED], name], found["gold"])
        raise Question(WORDS("envelope", name=table.name, column=name), options)
    if share(output, labels.__contains__) < 0.5 or labels <= TICKS.keys():
        return  # a column of labels beside raw replies was read from them, and flags abound
    others = [other for other in top.columns if other not in taken]
    if rivals := [other for other in others if _is_rival(_spelt(top, other), gold, output)]:
        options = [_as_role("prediction", column) for column in (name, *rivals)]
        options += [
            Option(_as_role("gold", rival).label, {"gold": rival, "prediction": name})
            for rival in rivals
        ]
        raise Question(
            WORDS("rival_columns", name=table.name, column=name, rivals=quoted(rivals)), options
        )


def _is_envelope(text: str, labels: set[str]) -> bool:
    """Whether a cell is an object that has no answer among its own values."""
    record = structure(text)
    return isinstance(record, dict) and not any(_is_answer(v, labels) for v in record.values())


def _is_answer(value: object, labels: set[str]) -> bool:
    """Whether a value is a plain list, a label, or a sentence that names a label."""
    if isinstance(value, list):
        return not any(isinstance(element, dict) for element in value)
    words = words_in(value) if isinstance(value, str) and " " in value else []
    return not labels.isdisjoint([fold(tidy(as_label(value))), *words])


def _is_rival(column: Coded, gold: Coded, output: Coded) -> bool:
    """Whether a column could be another model's answers, or another version of gold."""
    labels = {label for label in gold.values if label and not label.isdecimal()}
    holds_labels = len(column.values) > 1 and share(column, labels.__contains__) > 0.8
    is_copy = equal(column, output).all() or equal(column, gold).all()
    return bool(holds_labels and equal(column, gold).mean() >= 0.5 and not is_copy)


def _a_column_a_label(table: Table) -> list[Option]:
    """Columns of 0 and 1 that pair up by name, as late_true and late_pred do."""
    ticks = {*TICKS, "", NULL.lower()}
    names = [name for name in table.columns if ticks.issuperset(_spelt(table, name).values)]
    gold, said = by_subject(names)
    if not gold:
        gold, said = names[: len(names) // 2], names[len(names) // 2 :]
    if len(gold) < 2 or label_names(gold) != label_names(said):
        return []
    return [
        Option(SAY("a_column_a_label", columns=quoted(gold)), {"gold": gold, "prediction": said})
    ]
