"""How often the 95% intervals hold the truth, in seeded simulations. docs/metrics.md has the results.

Name the parts to run, or none for all: python benchmarks/coverage.py groups judge
"""

import sys
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np

from llmeval_lite import confidence_interval, corrected_pass_rate
from llmeval_lite.metrics import formulas
from llmeval_lite.metrics.formulas import Array, Counts
from llmeval_lite.metrics.intervals import (
    Interval,
    share_interval,
)
from llmeval_lite.metrics.intervals.differences import share_gap
from llmeval_lite.metrics.intervals.means import mean_gap, mean_interval
from llmeval_lite.metrics.intervals.reported import class_intervals
from llmeval_lite.metrics.tally import OneLabel

Rng = np.random.Generator
Trial = Callable[[Rng], tuple[Interval, float]]  # one sample's interval, and the truth
Settings = Iterator[tuple[str, Trial]]


def chances(rng: Rng, mean: float, likeness: float, size: int) -> Array:
    """Each group's chance of a right answer. `likeness` is the correlation within a group."""
    spread = 1 / likeness - 1
    return rng.beta(mean * spread, (1 - mean) * spread, size)


def group_sizes(rng: Rng, count: int, size: int | None) -> Array:
    return np.full(count, size) if size else np.ceil(rng.lognormal(1.5, 1, count)).astype(int)


def repeated(
    items: int, accuracy: float, likeness: float, paired: bool, rng: Rng
) -> tuple[Interval, float]:
    a, b = (
        rng.binomial(5, chances(rng, mean, likeness, items)) / 5
        for mean in (accuracy, accuracy - 0.05)
    )
    return (share_gap(a, b).interval, 0.05) if paired else (share_interval(a), accuracy)


def grouped(
    count: int, size: int | None, accuracy: float, likeness: float, paired: bool, rng: Rng
) -> tuple[Interval, float]:
    groups = np.repeat(np.arange(count), group_sizes(rng, count, size))
    a, b = (
        rng.random(len(groups)) < chances(rng, mean, likeness, count)[groups]
        for mean in (accuracy, accuracy - 0.05)
    )
    return (
        (share_gap(a, b, groups).interval, 0.05)
        if paired
        else (share_interval(a, groups), accuracy)
    )


def classify(rng: Rng, true: Array, classes: int, accuracy: float | Array) -> OneLabel:
    """A wrong answer is any other class, with equal chances."""
    wrong = rng.random(len(true)) >= accuracy
    pred = (true + wrong * rng.integers(1, classes, len(true))) % classes
    return OneLabel(list(range(classes)), true, pred)


def true_macro_f1(shares: Array, accuracy: float) -> float:
    false_alarms = (1 - shares) * (1 - accuracy) / (len(shares) - 1)
    return float(
        formulas.f1(Counts(shares * accuracy, false_alarms, shares * (1 - accuracy))).mean()
    )


def macro_f1(
    items: int, classes: int, skew: int, accuracy: float, design: str, rng: Rng
) -> tuple[Interval, float]:
    shares = 1 / np.arange(1, classes + 1) ** skew
    shares /= shares.sum()
    true, truth = rng.choice(classes, items, p=shares), true_macro_f1(shares, accuracy)
    if design == "grouped":
        groups = np.arange(items) // 8
        run = classify(rng, true, classes, chances(rng, accuracy, 0.3, items)[groups])
        return class_intervals([run], groups=groups)["macro_f1"], truth
    a = classify(rng, true, classes, accuracy)
    if design == "paired":
        b = classify(rng, true, classes, accuracy - 0.05)
        return class_intervals([a], [b])["macro_f1"], truth - true_macro_f1(shares, accuracy - 0.05)
    return class_intervals([a])["macro_f1"], truth


def mean_cost(items: int, spread: float, rng: Rng) -> tuple[Interval, float]:
    """A function of the learner's own, on data that are not labels and have a long tail."""
    costs = rng.lognormal(0, spread, items)
    return confidence_interval(lambda _, cost: cost.mean(), np.zeros(items), costs), np.exp(
        spread**2 / 2
    )


def any_score(items: int, shape: str, design: str, rng: Rng) -> tuple[Interval, float]:
    """What `score=` reports, for log-normal costs or for scores from 0 to 1 that have a beta shape."""
    kind, *numbers = shape.split()
    first, second = map(float, numbers)
    truth = np.exp(first + second**2 / 2) if kind == "lognormal" else first / (first + second)
    a, b = getattr(rng, kind)(first, second, (2, items, 1))
    if design == "paired":  # half of each item's score is shared, and B's is a tenth lower
        return mean_gap(a, 0.9 * (a + b) / 2).interval, 0.1 * truth
    if design == "grouped":  # four items share half of their score
        groups = np.arange(items) // 4
        return mean_interval((a + b[groups]) / 2, groups), truth
    return mean_interval(a), truth


def own_share(items: int, accuracy: float, rng: Rng) -> tuple[Interval, float]:
    """A function of the learner's own that is really accuracy."""
    true = np.arange(items) % 2
    pred = classify(rng, true, 2, accuracy).pred
    return confidence_interval(lambda t, p: np.mean(t == p), true, pred), accuracy


def shifting(
    runs: tuple[int, ...], deviation: float, gap: float, metric: str, rng: Rng
) -> tuple[Interval, float]:
    """One or two systems on 1,000 items, with each run's accuracy drawn around the system's own.

    Four answers in five depend on the item alone. The truth is 0 even where there is a `gap`, so
    the share that is not held is then the share in which the gap is found.
    """
    true, difficulty = rng.integers(3, size=1000), rng.random(1000)
    groups = np.arange(1000) // 20 if metric == "grouped" else None
    if groups is not None:
        difficulty = np.where(rng.random(1000) < 0.5, difficulty[groups], difficulty)

    def run(accuracy: float) -> OneLabel:
        luck = np.where(rng.random(1000) < 0.8, difficulty, rng.random(1000))
        return classify(rng, true, 3, luck < rng.normal(accuracy, deviation))

    systems = [[run(0.7 + lead) for _ in range(n)] for n, lead in zip(runs, (gap, 0), strict=False)]
    truth = 0.0 if len(runs) == 2 else 0.7
    if metric == "macro_f1":
        return class_intervals(systems[0], systems[1])[metric], truth
    a, *b = (np.transpose([each.exact() for each in system]) for system in systems)
    return (share_gap(a, b[0], groups).interval if b else share_interval(a, groups)), truth


def judged(
    sizes: tuple[int, int],
    rate: float,
    passes: tuple[float, float],
    design: str,
    say: bool,
    rng: Rng,
) -> tuple[Interval, float]:
    """`sizes` has the answers judged and checked. A set chosen by verdict or truth is half and half."""
    items, checked = sizes
    good = rng.random(items + 30 * checked) < rate
    verdicts = rng.random(len(good)) < np.where(good, *passes)
    chosen = items + np.arange(checked)
    if design != "random":
        by = (verdicts if design == "by_verdict" else good)[items:]
        chosen = items + np.append(*(np.flatnonzero(x)[: checked // 2] for x in (by, ~by)))
    data = verdicts[:items], good[chosen], verdicts[chosen]
    try:
        return corrected_pass_rate(*data, sampled=design if say else None), rate
    except ValueError as error:
        return Interval(rate, 0, 1, "asked" if "by_verdict" in str(error) else "refused"), rate


def settings(
    trial: Callable[..., tuple[Interval, float]], **values: tuple[object, ...]
) -> Settings:
    for chosen in product(*values.values()):
        yield str(dict(zip(values, chosen, strict=True))), partial(trial, *chosen)


RUNS = partial(
    settings, repeated, items=(20, 100), accuracy=(0.6, 0.9, 0.99), likeness=(0.05, 0.5, 0.9)
)
GROUPS = partial(
    settings,
    grouped,
    count=(12, 30, 100),
    size=(3, 20, None),
    accuracy=(0.6, 0.95),
    likeness=(0.02, 0.5),
)
MACRO = partial(
    settings, macro_f1, items=(60, 200), classes=(3, 8), skew=(0, 1), accuracy=(0.7, 0.92)
)
SHIFTS = partial(settings, shifting, runs=(), deviation=(0.03,), gap=(0,), metric=("accuracy",))
JUDGE = partial(  # rates near 0.5, and the weak judge, make every design look random
    settings,
    judged,
    sizes=((100, 40), (1000, 100), (2000, 300)),
    rate=(0.4, 0.6, 0.8, 0.92),
    passes=((0.95, 0.1), (0.9, 0.4), (0.7, 0.3)),
)
SCORES = partial(settings, any_score, items=(30, 100, 500))
SHAPES = {
    "costs": ("lognormal 0 0.5", "lognormal 0 1", "lognormal 0 1.5"),
    "bounded": ("beta 2 2", "beta 5 1", "beta 1 0.1"),
}
PARTS = {  # the number of samples for each setting, and the settings
    "runs": (1000, RUNS(paired=(False,))),
    "runs-paired": (1000, RUNS(paired=(True,))),
    "groups": (500, GROUPS(paired=(False,))),
    "groups-paired": (500, GROUPS(paired=(True,))),
    "shifts": (1000, SHIFTS(runs=((3, 3), (2, 2), (5, 5), (2, 5), (1, 3), (2,), (3,), (5,)))),
    "shifts-grouped": (500, SHIFTS(runs=((3, 3), (3,)), metric=("grouped",))),
    "shifts-macro": (150, SHIFTS(runs=((3, 3),), metric=("macro_f1",))),
    "steady": (500, SHIFTS(runs=((5, 5), (2, 2)), deviation=(0,), gap=(0, 0.04))),
    **{
        f"judge-{design}{'' if say else '-unsaid'}": (100, JUDGE(design=(design,), say=(say,)))
        for say, design in product((True, False), ("random", "by_verdict", "by_truth"))
    },
    "macro": (150, MACRO(design=("alone",))),
    "macro-paired": (
        150,
        settings(
            macro_f1,
            items=(60, 200),
            classes=(3,),
            skew=(0, 1),
            accuracy=(0.7, 0.97),
            design=("paired",),
        ),
    ),
    "macro-grouped": (
        150,
        settings(
            macro_f1,
            items=(200, 400),
            classes=(3,),
            skew=(1,),
            accuracy=(0.7, 0.9),
            design=("grouped",),
        ),
    ),
    "macro-77": (
        150,
        settings(
            macro_f1,
            items=(200, 2500),
            classes=(77,),
            skew=(0,),
            accuracy=(0.7,),
            design=("alone",),
        ),
    ),
    **{
        f"{name}-{design}": (500, SCORES(shape=SHAPES[name], design=(design,)))
        for name, design in product(SHAPES, ("alone", "paired", "grouped"))
    },
    "own-share": (100, settings(own_share, items=(30, 100, 300), accuracy=(0.7, 0.95))),
    "own": (150, settings(mean_cost, items=(60, 200), spread=(0.5, 1.5))),
}


def measure(samples: int, trial: Trial, rng: Rng) -> Array:
    """The samples; those with no caution; of those, held; held of all; and those asked a question."""
    found = [trial(rng) for _ in range(samples)]
    held = np.array([interval.low <= truth <= interval.high for interval, truth in found])
    sound = np.array([not interval.caution for interval, _ in found])
    asked = sum(interval.caution == "asked" for interval, _ in found)
    return np.array([samples, sound.sum(), held[sound].sum(), held.sum(), asked])


def show(setting: str, samples: int, sound: int, held: int, held_of_all: int, asked: int) -> None:
    coverage = f"{held / sound:.1%}" if sound else "-"
    of_all = f"{held_of_all / samples:.1%} of all" + (f", {asked} asked" if asked else "")
    print(
        f"{setting}: {sound} of {samples} with no caution, held {coverage} ({of_all})", flush=True
    )


def main() -> None:
    warnings.simplefilter("ignore")
    for part in sys.argv[1:] or PARTS:
        samples, trials = PARTS[part]
        rng, totals = np.random.default_rng(0), np.zeros(5, dtype=int)
        for setting, trial in trials:
            counts = measure(samples, trial, rng)
            show(f"{part} {setting}", *counts)
            totals += counts
        show(f"{part}, all settings", *totals)


if __name__ == "__main__":
    main()
