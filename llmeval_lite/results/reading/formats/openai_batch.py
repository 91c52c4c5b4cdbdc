"""The output and error files of OpenAI's Batch API: a line a request, in any order, with no gold."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

from ...cells import as_id, as_text, dig
from ...data import CUT_OFF, FAILED
from ..questions import Question, only_file
from ..table import Request, Table, rows_with
from .samples import STATUS, WORDS, Log, Record, Sample

TOOL, SYSTEMS = "OpenAI Batch", ["model"]
COLUMNS = {"item": "custom_id", "run": "choice", "reply": "response.text"}


def recognises(record: Record) -> bool:
    response = record.get("response")
    answered = isinstance(response, Mapping) and "body" in response
    return "custom_id" in record and (answered or (response is None and "error" in record))


def read(lines: list[Record], request: Request) -> list[Log]:
    """A request that has gold but no answer has failed, even if its error is in another file."""
    samples = []
    for line in lines:
        body = dig(line, "response.body") or {}
        fields = {**line, "model": body.get("model") or ""}
        for run, (reply, status) in enumerate(_replies(body), 1):  # `n` asks for several
            samples.append(Sample(as_id(line["custom_id"]), run, [reply], fields, status=status))
    answered = {sample.item for sample in samples}
    models = {sample.fields["model"] for sample in samples}
    failed = {"model": models.pop() if len(models) == 1 else "", "response": None}
    runs = range(1, max((sample.run for sample in samples), default=1) + 1)
    for item in dict.fromkeys(
        [*(as_id(line["custom_id"]) for line in lines), *(request.gold or {})]
    ):
        if item not in answered:
            samples += [Sample(item, run, [""], failed, status=FAILED) for run in runs]
    return [Log(samples)]


def _replies(body: Record) -> list[tuple[str, str]]:
    """The text and status of a chat completion, a completion or a response. A failure has none."""
    if body.get("error"):
        return []
    if "output" in body:
        cut_off = dig(body, "incomplete_details.reason") == "max_output_tokens"
        final = [part for part in body["output"] if part.get("phase") != "commentary"]
        messages = [part["content"] for part in final if part["type"] == "message"]
        text = "".join(part.get("text") or part.get("refusal") or "" for part in chain(*messages))
        calls = [part for part in final if part["type"] == "function_call"]
        return [(text or _calls(calls), CUT_OFF if cut_off else "")]
    return [
        (_chat_text(choice), CUT_OFF if choice.get("finish_reason") == "length" else "")
        for choice in body.get("choices") or []
    ]


def _chat_text(choice: Record) -> str:
    """A refusal or a tool call is the model's own reply, and no failed request."""
    message = choice.get("message") or {}
    calls = [call.get("function") or {} for call in message.get("tool_calls") or []]
    text = message.get("content") or message.get("refusal") or choice.get("text")
    return as_text(text) or _calls(calls)


def _calls(calls: list[Record]) -> str:
    return "\n".join(f"{call.get('name')}({call.get('arguments')})" for call in calls)


def merged(tables: list[Table]) -> list[Table]:
    """A batch, its errors and its retries are one run. Files that answer the same requests are runs."""
    answered = [table.keep(~table.columns[STATUS].equals(FAILED)) for table in tables]
    parts = [table for table in answered if len(table)]
    ids = [set(table.columns["custom_id"].values) for table in parts]
    everything = set().union(*ids)
    if not parts or min(map(len, ids)) > len(everything) / 2:
        return [t for t, part in zip(tables, answered, strict=True) if len(part)] or tables[:1]
    models = {model for table in parts for model in table.columns["model"].values}
    if sum(map(len, ids)) > len(everything) or len(models) > 1:
        raise Question(WORDS("not_one_batch"), [only_file(part.name) for part in parts])
    longest = max(tables, key=len)
    parts.append(longest.keep(~rows_with(longest.columns["custom_id"], everything)))
    return [replace(part, name=parts[0].name) for part in parts if len(part)]  # one name, one run
