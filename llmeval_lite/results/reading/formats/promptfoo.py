"""promptfoo's results (`-o results.json` or `.jsonl`): a row for each test, prompt and provider."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping

from ...cells import as_text, dig
from ...data import CUT_OFF, FAILED, ResultsError
from ..table import Request
from .samples import WORDS, Log, Record, Sample, as_gold

TOOL, SYSTEMS = "promptfoo", ["prompt", "provider", "vars.*"]
COLUMNS = {
    "item": "test",
    "run": "repeat",
    "gold": "assert.value",
    "prediction": "output",
    "reply": "response.output",
    "text": "vars.*",
}
NAMES_THE_ANSWER = re.compile("equals|starts-with|i?contains(-any)?")
VARIABLE = re.compile(r"\{\{\s*([\w.]+)\s*\}\}")
ERROR = 2  # a `failureReason`; 1 is an assertion that failed
STRIPPED = "[prompt stripped]"


def recognises(record: Record) -> bool:
    row = dig(record, "results.results.0") or record
    return isinstance(row, Mapping) and {"success", "prompt", "provider", "vars"} <= set(row)


def read(records: list[Record], request: Request) -> list[Log]:
    rows = dig(records[0], "results.results") or records
    rows = [{"testIdx": place, **row} for place, row in enumerate(rows)]  # old logs have none
    rows = sorted(rows, key=lambda row: (row["testIdx"], row.get("promptIdx", 0)))
    checked = any(map(_assertions, rows))  # a test that checks nothing always passes
    places, samples = _items_and_repeats(rows), []
    for row, system in zip(rows, _systems(rows), strict=True):
        reply = as_text(dig(row, "response.output"))
        failed = row.get("failureReason") == ERROR or dig(row, "response.error")
        cut_off = dig(row, "response.finishReason") == "length"
        samples.append(
            Sample(
                *places[row["testIdx"]],
                replies=[reply],
                fields={**row, **system},
                gold=_gold(row),
                answer=reply,
                text="; ".join(map(as_text, row["vars"].values())),
                mark=float(row["success"]) if checked else None,
                status=FAILED if failed else CUT_OFF if cut_off else "",
            )
        )
    stats = dig(records[0], "results.stats") or {}
    total = sum(stats.get(outcome, 0) for outcome in ("successes", "failures", "errors"))
    return [Log(samples, figure=stats["successes"] / total if total else None)]


def _systems(rows: list[Record]) -> list[dict[str, str]]:
    """Each row's prompt and provider, under names that are short enough to type and all differ."""
    ids = [as_text(row.get("promptId") or dig(row, "prompt.label")) for row in rows]
    labels = {id: as_text(dig(row, "prompt.label")) for id, row in zip(ids, rows, strict=True)}
    if len(set(labels.values())) < len(labels) or not all(
        0 < len(x) <= 60 for x in labels.values()
    ):
        labels = {id: str(number) for number, id in enumerate(labels, 1)}
    providers = [dig(row, "provider.label") or dig(row, "provider.id") for row in rows]
    if len({row.get("promptIdx") for row in rows}) > len(set(zip(ids, providers, strict=True))):
        # One provider is listed twice, with other settings.
        providers = [f"{x} #{row['promptIdx']}" for x, row in zip(providers, rows, strict=True)]
    return [{"prompt": labels[id], "provider": x} for id, x in zip(ids, providers, strict=True)]


def _assertions(row: Record) -> list[Record]:
    results = dig(row, "gradingResult.componentResults") or []
    return dig(row, "testCase.assert") or [r["assertion"] for r in results if r.get("assertion")]


def _gold(row: Record) -> str:
    """The right answer, if exactly one of the test's assertions names it."""
    named = [x.get("value") for x in _assertions(row) if NAMES_THE_ANSWER.fullmatch(x["type"])]
    if len(named) != 1:
        return ""
    gold = VARIABLE.sub(lambda v: as_text(dig(row["vars"], v[1])) or v[0], as_gold(named[0]))
    return "" if "{{" in gold or "file://" in gold else gold


def _items_and_repeats(rows: list[Record]) -> dict[int, tuple[int, int]]:
    """Each repeat has a `testIdx` of its own, so only what they ask shows which belong together."""
    tests: dict[int, Record] = {}
    for row in rows:
        tests.setdefault(row["testIdx"], row)
    copies = defaultdict(list)
    for index, row in tests.items():
        asked = row["vars"] or dig(row, "prompt.raw")
        if asked == STRIPPED:
            raise ResultsError(WORDS("stripped"))
        copies[json.dumps([asked, row.get("testCase")], sort_keys=True)].append(index)
    own = {index: dig(row, "testCase.options.repeat") for index, row in tests.items()}
    usual = min((len(same) for same in copies.values() if not own[same[0]]), default=1)
    items: dict[tuple[int, int], int] = {}
    places = {}
    for same in copies.values():
        for position, index in enumerate(same):
            copy, repeat = divmod(position, own[index] or usual)  # a test may be listed twice
            places[index] = items.setdefault((same[0], copy), len(items)), repeat + 1
    return places
