"""Macro F1 against scikit-learn, its growth, and its intervals."""

import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.metrics import f1_score as their_f1

from llmeval_lite import confidence_interval, f1_score
from llmeval_lite.metrics.intervals.reported import class_intervals
from llmeval_lite.metrics.tally import tally

ours, theirs = partial(f1_score, average="macro"), partial(their_f1, average="macro")


def interleaved(rounds: int, *calls: Callable[[], Any]) -> list[float]:
    """The median milliseconds of each call, taking turns."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(rounds):
        for taken, call in zip(times, calls, strict=True):
            start = time.perf_counter()
            call()
            taken.append(1000 * (time.perf_counter() - start))
    return list(map(statistics.median, times))


def labels(items: int, kind: str, classes: int = 5) -> list[Any]:
    codes = np.random.default_rng(0).integers(classes, size=(2, items))
    return list(codes) if kind == "integers" else [[f"class {c}" for c in y] for y in codes]


def main() -> None:
    for kind in ("integers", "strings"):
        for items, rounds in ((100, 500), (1_000_000, 5)):
            y = labels(items, kind)
            a, b = interleaved(rounds, partial(ours, *y), partial(theirs, *y))
            print(f"{items:>9,} {kind}: {a:.3f} ms, scikit-learn {b:.1f} ms, {b / a:.1f}x")
    for items in (100_000, 1_000_000, 10_000_000):
        call = partial(ours, *labels(items, "integers", classes=10_000))
        (ms,) = interleaved(3, call)
        tracemalloc.start()
        call()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"10,000 classes, {items:>10,} items: {ms:.1f} ms, {peak:.1f} MB")
    for kind in ("integers", "strings"):
        (ms,) = interleaved(5, partial(confidence_interval, ours, *labels(1000, kind)))
        print(f"interval for macro F1, 1,000 {kind}: {ms:.0f} ms")
    true, pred = labels(1_000_000, "integers")
    (ms,) = interleaved(3, partial(class_intervals, [tally(true, pred)]))
    print(f"a report's intervals, 1,000,000 items: {ms:.0f} ms")


if __name__ == "__main__":
    main()
