"""Part of step 2: which column is which, with a question where that is unclear."""

from ...metrics.inputs import fold
from ..cells import NULL, TICKS, as_label, members, structure
from ..data import Coded, ResultsError
from ..spelling import tidy
from .columns import Found, by_subject, guess, is_measure, label_names, plain, words_in
from .marks import VERDICTS, column_of_marks, score_options
from .questions import Option, Question, answer
from .table import OUTPUTS, Request, Table, equal, same, share
from .wording import WORDS, quoted

SAMPLE, MOST_LISTED = 200, 40  # rows, and columns
SAY = WORDS["options"]


def columns_by_role(table: Table, request: Request, files: int) -> Found:
    """The columns of each role, or a question about the first role that is unclear."""
    given = request.given
    found = guess(list(table.columns), given, table.roles)
    has_pair = "gold" in found and not found.keys().isdisjoint(OUTPUTS)
    is_told = table.tool or request.has_score or given.keys() & {"gold", *OUTPUTS}
    if not (has_pair or is_told) and (marks := column_of_marks(table, found)):
        found["score"] = [marks]
    for role, names in list(found.items()):
        if absent := [name for name in names if table.column(name) is None]:
            options = _options(table, role, _free(table, found), found)
            raise ask_for_column(table, WORDS("no_column", column=absent[0]), options)
        if len(names) > 1 and role not in given:
            if "score" in found and role in ("gold", *OUTPUTS):
                del found[role]  # it would only be shown, so it is not worth a question
                continue
            fault = WORDS("rivals", columns=quoted(names), role=WORDS["roles"](role))
            raise ask_for_column(table, fault, _options(table, role, names, found))
    if "score" not in found:
        _refuse_lack(table, found, request, files)
    if has_pair and not (table.tool or given.keys() & {*OUTPUTS, "score"}):
        _refuse_rival_columns(table, found, envelopes=not request.function)
    return found


def _refuse_lack(table: Table, found: Found, request: Request, files: int) -> None:
    """There must be an output. Gold may be left out if the agreement of runs is all there is."""
    outputs = max(len(found.get(role, [])) for role in OUTPUTS)
    has_gold = "gold" in found or "gold" in request.given
    if has_gold and outputs:
        return
    if not found and (data := [x for x, column in table.columns.items() if x in column.values]):
        raise ResultsError(WORDS("no_header", name=table.name, cell=data[0]))
    runs = table.column(found["run"][0]) if "run" in found else None
    repeats = outputs and max(files, outputs, len(runs.values) if runs else 1) > 1
    free = _free(table, found)
    spare = [table.columns[x] for x in free if x in table.columns and not is_measure(x)]
    could_have_gold = not table.tool and any(len(column.values) > 1 for column in spare)
    if repeats and not (could_have_gold or request.function):
        return
    options = _options(table, "prediction" if has_gold else "gold", free, found)
    if not request.function:
        scores = score_options({name: _spelt(table.top(SAMPLE), name) for name in free})
        options = scores + options if len(scores) == 2 * len(free) else options + scores
    if not has_gold and (repeats or request.function):
        options.append(answer("no_gold", gold=False))
    if not found and table.numbers[0] > 1:  # so the header may be a title
        options += [Option(SAY("header", row=n), {"header": n}) for n in table.numbers[:3].tolist()]
    fault = WORDS["lacks"]("output" if has_gold else "gold")
    raise ask_for_column(table, fault, options, WORDS("name_the_columns"))


def ask_for_column(table: Table, fault: str, options: list[Option], advice: str = "") -> Question:
    listing = ", ".join(repr(name[:40]) for name in _free(table, {}))
    asked = WORDS("columns_unclear", name=table.name, faults=fault, columns=listing)
    return Question(asked, options, advice)


def _free(table: Table, found: Found) -> list[str]:
    """The columns and paths that have no role."""
    taken = {name for names in found.values() for name in names}
    return [name for name in table.paths() if plain(name) and name not in taken][:MOST_LISTED]


def _options(table: Table, role: str, names: list[str], found: Found) -> list[Option]:
    """An option for each of these columns. An output is a prediction if it holds gold's labels."""
    top = table.top(SAMPLE)
    options = _a_column_a_label(top) if role in ("gold", *OUTPUTS) else []
    if role not in OUTPUTS:
        return options + [_as_role(role, name) for name in names]
    labels = {label for name in found.get("gold", []) for label in _spelt(top, name).values}
    labelled = [name for name in names if share(_spelt(top, name), labels.__contains__) >= 0.5]
    options += [_as_role("prediction", name) for name in labelled]
    if len(labelled) > 1:
        options.append(Option(SAY("wide", columns=quoted(labelled)), {"prediction": labelled}))
    return options + [_as_role("reply", name) for name in names if name not in labelled]


def _spelt(table: Table, name: str) -> Coded:
    """A column, with its cells spelt so that the same labels are equal."""
    column = table.column(name) or same("", len(table))
    return column.map(lambda text: fold(tidy(text)))


def _as_role(role: str, name: str) -> Option:
    return Option(SAY("role", column=name, role=WORDS["roles"](role)), {role: name})


def _refuse_rival_columns(table: Table, found: Found, envelopes: bool) -> None:
    """A usual name does not settle which column is the answer if the cells point to another.

    `envelopes` is whether to ask about whole objects, which a function for the score may want.
    """
    top, name = table.top(SAMPLE), (found.get("prediction") or found["reply"])[0]
    gold, output = _spelt(top, found["gold"][0]), _spelt(top, name)
    labels = set(gold.values)
    wrapped = share(top.columns[name], lambda text: _is_envelope(text, labels))
    if envelopes and wrapped > 0.8 and not any("{" in text for text in labels):
        options = _options(top, "reply", [*_free(top, found), name], found)
        raise Question(WORDS("envelope", name=table.name, column=name), options)
    others = [other for other in top.columns if not any(other in x for x in found.values())]
    for other in others if "prediction" in found else []:
        if _accepts_more(_spelt(top, other), gold, output):
            asked = WORDS("rival_marks", name=table.name, column=name, marks=other)
            raise Question(asked, [answer("score", score=other), _as_role("prediction", name)])
    if share(output, labels.__contains__) < 0.5 or labels <= TICKS.keys():
        return  # a column of labels beside raw replies was read from them, and flags abound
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


def _accepts_more(column: Coded, gold: Coded, output: Coded) -> bool:
    """Whether a column of verdicts passes answers that differ from gold, such as paraphrases."""
    if len(column.values) < 2 or not VERDICTS.keys() >= set(column.values):
        return False
    rows = zip(column.tolist(), gold.tolist(), output.tolist(), strict=True)
    passed = [set(members(right)) == set(members(said)) for v, right, said in rows if VERDICTS[v]]
    return any(passed) and not all(passed)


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
