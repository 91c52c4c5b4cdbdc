"""Load and report on up to a million rows, each case in a fresh process."""

import csv
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl

MEASURE = """
import sys, time
start = time.perf_counter()
from llmeval_lite import read_results, report
report(read_results(sys.argv[1]))._repr_html_()
peak = next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]
print(f"{time.perf_counter() - start:.1f} s, {int(peak) / 1000:.0f} MB")
"""
CASES = [
    ("labels", 100_000, 10, "csv"),
    ("labels", 500_000, 10, "csv"),
    ("labels", 1_000_000, 10, "csv"),
    ("labels", 1_000_000, 1, "csv"),
    ("labels", 1_000_000, 10, "jsonl"),
    ("labels", 1_000_000, 10, "xlsx"),
    ("sets", 1_000_000, 10, "csv"),
    ("replies", 1_000_000, 10, "csv"),
]


def rows(kind: str, count: int, runs: int) -> Iterator[list[Any]]:
    """Simulated: 50 labels, 70% right. Every raw reply is a different text."""
    rng, labels = random.Random(0), [f"label{n}" for n in range(50)]

    def draw() -> str:
        return "|".join(rng.sample(labels, 3 if kind == "sets" else 1))

    yield ["id", "run", "gold", "reply" if kind == "replies" else "pred"]
    for item in range(count // runs):
        gold = draw()
        for run in range(runs):
            said = gold if rng.random() < 0.7 else draw()
            reply = f"Looking at case {item}-{run} with care, the answer is {said}."
            yield [item, run, gold, reply if kind == "replies" else said]


def write(path: Path, table: Iterator[list[Any]]) -> None:
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in table:
            sheet.append(row)
        book.save(path)
        return
    with path.open("w", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows(table)
        else:
            header = next(table)
            file.writelines(json.dumps(dict(zip(header, r, strict=True))) + "\n" for r in table)


def main() -> None:
    for kind, count, runs, suffix in CASES:
        with tempfile.TemporaryDirectory() as folder:
            write(path := Path(folder, f"results.{suffix}"), rows(kind, count, runs))
            print(f"{count:>9,} rows, {runs:>2} runs, {kind}, {suffix}: ", end="", flush=True)
            subprocess.run([sys.executable, "-c", MEASURE, path], check=True)


if __name__ == "__main__":
    main()
