"""Write some of the recordings as the CSV files that lesson 09 and the "At work" sections read.

Run `python data/work/make_files.py`, and then update these files' lines in SHA256SUMS.
"""

import csv
from collections.abc import Iterator
from pathlib import Path

from llmeval_lite import datasets

Row = dict[str, object]  # a value of None is written as an empty cell
TAG_THRESHOLD = 0.5


def complaints() -> Iterator[Row]:
    tickets = datasets.tickets()
    for i, text in enumerate(tickets.text):
        yield {
            "id": i + 1,
            "text": text,
            "actual": "yes" if tickets.complaint[i] else "no",
            "predicted": tickets.complaint_reply[i],
            "score": tickets.complaint_score[i],
        }


def routing() -> Iterator[Row]:
    large = datasets.routing("large")
    for i, text in enumerate(large.text):
        yield {
            "id": i + 1,
            "text": text,
            "actual": large.gold[i],
            "reply": large.reply[i],
            "predicted": large.pred[i],
        }


def tags() -> Iterator[Row]:
    tickets = datasets.tickets()
    for i, text in enumerate(tickets.text):
        scores = zip(datasets.TAGS, tickets.tag_scores[i], strict=True)
        yield {
            "id": i + 1,
            "text": text,
            "actual": "|".join(sorted(tickets.tags[i])),
            "predicted": "|".join(tag for tag, score in scores if score >= TAG_THRESHOLD),
        }


def runs() -> Iterator[Row]:
    sums = datasets.sum_runs()
    for i, question in enumerate(sums.questions):
        for run, reply in enumerate(sums.replies[i]):
            yield {
                "id": i + 1,
                "run": run + 1,
                "question": question,
                "gold": sums.gold[i],
                "reply": reply,
                "answer": sums.answers[i][run],
            }


def replies(model: str, prompt: str) -> Iterator[Row]:
    routed = datasets.routing(model, prompt)
    for i, text in enumerate(routed.text):
        yield {"id": i + 1, "text": text, "gold": routed.gold[i], "reply": routed.reply[i]}


def write_files(folder: Path) -> None:
    tables = {table.__name__: table() for table in (complaints, routing, tags, runs)}
    for model, prompt in [("base", "plain"), ("base", "options"), ("large", "plain")]:
        tables[f"{model}_{prompt}"] = replies(model, prompt)
    for name, table in tables.items():
        rows = list(table)
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


if __name__ == "__main__":
    write_files(Path(__file__).parent)
