"""A way to bring about every error of reading, scoring and saving. Each writes to the working folder."""

import json
import zipfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pandas as pd

from llmeval_lite import compare, read_results, report

from .reading.test_cases import ASKED, FOLDER, REFUSALS
from .reading.test_logs import BATCH_GOLD, LOGS, lines_of, task, wholly_stripped
from .reading.test_tables import BAD_FILES, HEADER, ROWS, workbook
from .test_report import FAILED, logged

GOOD = "id,gold,pred\n1,a,a\n2,b,a\n"
PLAN = {"record_runs_format": 1, "runs": 2, "prompts": {"a": "?"}, "gold": {"a": "x"}}
INSPECT = json.loads((LOGS / "inspect-choice.json").read_bytes())
BATCH = lines_of("batch-chat.jsonl")
SUMS = [json.loads(line) for line in (LOGS / "lm-eval-sums.jsonl").read_bytes().splitlines()]


def read(text=GOOD, name="a.csv", **options):
    Path(name).write_text(text, encoding="utf-8")
    return read_results(name, **options)


def columns(**cells):
    return read_results({name: list(column) for name, column in cells.items()})


def folder(files):
    Path("runs").mkdir(exist_ok=True)
    for name, text in files.items():
        Path("runs", name).write_text(text, encoding="utf-8")
    return read_results("runs")


def archive(name):
    with zipfile.ZipFile(name, "w") as file:
        file.writestr("other.txt", "")
    return read_results(name)


def damaged(path):
    """An archive whose list of contents is whole, and whose compressed data is not."""
    data = bytearray(path.read_bytes())
    with zipfile.ZipFile(path) as original:
        for part in original.infolist():
            start = part.header_offset + len(part.FileHeader())
            data[start : start + 8] = b"\xff" * 8
    Path(path.name).write_bytes(data)
    return read_results(path.name)


def book(sheet=None):
    return read_results(workbook(Path("a.xlsx"), x=[HEADER, *ROWS], y=[HEADER, *ROWS]), sheet=sheet)


def past_limit(limit, attempt):
    with patch(f"llmeval_lite.results.{limit}", 1):
        attempt()


def refused_by_the_system(number, reason):
    with patch.object(Path, "open", side_effect=OSError(number, reason, "a.csv")):
        read_results(FOLDER / "wide.csv", encoding="utf-8")


def in_two(role):
    sides = (read(f"id,gold,pred,x\n1,a,a,{x}\n", **{role: "x"}) for x in "pq")
    return compare(*sides)


MISTAKES = [
    lambda: report(columns(gold=["spam"] * 9 + ["SPAM"], pred=["spam"] * 10)),
    lambda: read("1,good,good\n2,bad,good\n3,good,bad\n"),
    lambda: read("id,gold,pred,checked\n1,a,a,pass\n2,b,c,fail\n3,d,e,pass\n"),
    lambda: report(columns(gold=["spam", "ham"] * 5, reply=["I cannot tell you that."] * 10)),
    *(partial(read, text, name) for name, text, _ in BAD_FILES),
    *(lambda name=name: report(read_results(FOLDER / name)) for name in [*REFUSALS, *ASKED]),
    # The arguments.
    lambda: read(gold=["id", "gold"]),
    lambda: read_results(5),
    lambda: read(names=["a"]),
    lambda: read(item=["a"]),
    lambda: read(prediction=[]),
    lambda: read(gold="gold", prediction="gold"),
    lambda: read(gold="x"),
    lambda: read(gold={1: "a"}),
    lambda: read("pred\na\n", gold={1: "a"}),
    lambda: read(where={"pred": "x"}),
    lambda: read(runs=1),
    lambda: read(runs=[]),
    lambda: read(runs=[7]),
    lambda: read(encoding="x"),
    lambda: read("정답", encoding="ascii"),
    # Files and folders.
    lambda: read_results("x.csv"),
    lambda: refused_by_the_system(13, "Permission denied"),
    lambda: refused_by_the_system(5, "Input/output error"),
    lambda: read(name="a.xls"),
    lambda: read(name="a.eval"),
    lambda: archive("a.eval"),
    lambda: archive("a.xlsx"),
    lambda: damaged(FOLDER / "errors.xlsx"),
    lambda: damaged(LOGS / "inspect-max.eval"),
    lambda: book(),
    lambda: book("z"),
    lambda: folder({}),
    lambda: folder({"1.txt": GOOD, "2.txt": "x"}),
    lambda: past_limit("reading.table.MAX_CELLS", read),
    lambda: past_limit("reading.formats.json_data.MAX_DOCUMENT", lambda: read("[]", "a.json")),
    lambda: folder({"prompt_a.csv": GOOD, "prompt_b.csv": GOOD}),
    lambda: folder({"1.csv": GOOD, "2.csv": "gold,pred\na,a\n"}),
    lambda: folder({"1.csv": GOOD, "2.json": json.dumps(INSPECT)}),
    lambda: past_limit("reading.load.MAX_BYTES", read),
    lambda: past_limit("reading.table.MAX_ROWS", read),
    lambda: past_limit("reading.formats.workbook.MAX_SHEET_CELLS", book),
    # Data in memory, and the tools' logs.
    lambda: read_results(pd.DataFrame([[1, 2]], columns=["gold", "gold"])),
    lambda: read_results({"gold": pd.Series([1], [0]), "pred": pd.Series([1], [1])}),
    lambda: read_results(pd.DataFrame({"gold": ["a"]})),
    lambda: columns(gold="ab", pred="a"),
    lambda: read_results([1]),
    lambda: read_results([{"gold": 1, "pred": 1}] * 40 + [{"gold": 1, "pred": 1, "run": 2}]),
    lambda: read_results({key: [{"gold": 1, "pred": 1}] for key in "xy"}),
    lambda: read_results({"x": [{"gold": 1, "pred": 1}]}, sheet="z"),
    lambda: read_results(INSPECT | {"samples": None}),
    lambda: read_results(INSPECT | {"samples": [{"id": 1}]}),
    lambda: read_results([INSPECT, INSPECT]),
    lambda: read_results(SUMS),
    lambda: read_results(SUMS, where={"filter": "x"}),
    lambda: read_results([line | {"exact_match": 0.5} for line in SUMS]),
    lambda: read_results(LOGS / "promptfoo-labels.json"),
    lambda: read_results(LOGS / "batch-chat.jsonl"),
    lambda: read_results(task("median")),
    lambda: read_results(wholly_stripped()),
    lambda: folder({f"{n}.jsonl": task(x).read_text() for n, x in enumerate(["yesno", "median"])}),
    lambda: folder({"1.jsonl": json.dumps(BATCH[0]), "2.jsonl": "\n".join(map(json.dumps, BATCH))}),
    lambda: report(read_results(LOGS / "batch-errors.jsonl", gold=BATCH_GOLD)),
    lambda: compare(logged(["a", "b"], ["a", FAILED]), logged(["a", "b"], [FAILED, "b"])),
    # Items, runs and labels.
    lambda: read("gold,pred,prediction\na,a,a\n"),
    lambda: read("gold,pred\nnan,a\n"),
    lambda: columns(gold="ab-", pred="aba"),
    lambda: read_results({"total": 9, "rows": [{"gold": 1, "pred": 1}] * 2}),
    lambda: read_results({"accuracy": 0.5, "rows": [{"gold": 1, "pred": 1}] * 2}),
    lambda: read("gold,pred,other\na,a,b\nb,a,b\na,a,a\n"),
    lambda: read("gold,pred,n\na,a,x\n", count="n"),
    lambda: read("a_true,b_true,a_pred,b_pred\n1,0,1,1\n"),
    lambda: read("a,b,c,d\n1,0,1,0.5\n", gold=["a", "b"], prediction=["c", "d"]),
    lambda: read("id,n,gold,pred\n1,1,a,a\n1,2,a,a\n", count=False),
    lambda: read("key,run,gold,pred\nx,1,a,a\nx,2,a,a\n"),
    lambda: read("gold,p1,p2\na,a,a\n"),
    lambda: columns(text="pqpq", gold="aaaa", pred="aaaa"),
    lambda: columns(model="ppqq", gold="aaaa", pred="aaaa"),
    lambda: columns(id="111", run="112", gold="aaa", pred="aaa"),
    lambda: columns(id="121111", run="112345", gold="aaaaaa", pred="aaaaaa"),
    lambda: read("run,gold,pred\n1,a,a\n2,b,a\n", item=False),
    lambda: columns(text="pqpr", run="1122", gold="aaaa", pred="aaaa"),
    lambda: columns(gold="ab", pred=[["a", "b"], ["b", "b"]]),
    lambda: columns(gold=[[0, 1], [1, 0]], pred="ab"),
    lambda: read_results([{"record_runs_format": 2}]),
    lambda: read_results([PLAN, {"id": "a", "run": 1, "reply": "x"}]),
    # Scoring, comparing and saving.
    lambda: report("a.csv"),
    lambda: report(read(), choices="ab"),
    lambda: report(read(), choices=["a"]),
    lambda: report(read(), parse=1),
    lambda: report(read(), parse=list),
    lambda: report(read(), parse=int),
    lambda: report(columns(gold=["[]"], pred=["[]"])),
    lambda: report(columns(gold="01", pred=[0.2, 0.9])),
    lambda: report(columns(gold="012" * 5, pred="123" * 5)),
    lambda: report(columns(gold="abc" * 5, pred="xyc" * 5)),
    lambda: past_limit("answers.MAX_LABELS", lambda: report(read())),
    lambda: compare(read(), columns(gold="ab", pred="ab")),
    lambda: compare(read(), columns(id="13", gold="ab", pred="ab")),
    lambda: compare(read(), columns(id="12", gold="ba", pred="ab")),
    lambda: compare(*(columns(id="12", text=x, gold="ab", pred="ab") for x in ("pq", "qp"))),
    lambda: read("id,score\n1,0.5\n"),
    lambda: read(score="pred"),
    lambda: read("x\n1\n\n3\n", score="x"),
    lambda: read(score=lambda gold, output: {}[gold]),
    lambda: read("id,reply\n1,a\n", score=divmod),
    lambda: read(score=lambda gold, output: None),
    lambda: read("gold,pred\nRome|Roma,Roma\nWien|Vienna,Wien\nPrag|Praha,Praha\n"),
    lambda: read('{"gold": "a", "pred": "a"}\n{"gold": "b", "pr', "a.jsonl"),
    lambda: read(lower_is_better=True),
    lambda: report(read(gold=False)),
    lambda: report(read("id,x\n1,1\n", score="x"), choices=["a"]),
    lambda: compare(read(), read("id,x\n1,1\n", score="x")),
    lambda: compare(read(gold=False), read(gold=False)),
    lambda: in_two("group"),
    lambda: in_two("slice"),
    lambda: report(read()).save("a.csv"),
    lambda: report(read()).save(".", overwrite=True),
    lambda: report(read()).save("x/a.html"),
]
