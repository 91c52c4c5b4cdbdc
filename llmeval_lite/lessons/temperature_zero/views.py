"""Lesson 07's simulated views. The view of the recording is in splits.py."""

from collections import Counter
from functools import cache

import numpy as np

from ...metrics.formulas import Array
from ...ui import touch
from ...ui.chart import PERCENT, Chart, legend
from ...ui.controls import Choice, Slider
from ...ui.marks import Picture, formula, panel, text_box
from ...ui.view import view
from ...words import percent
from . import WORDS
from .splits import where_runs_split

__all__ = ["near_tie", "softmax_temperature", "sum_order", "where_runs_split"]

VIEWS = WORDS["views"]
TOKEN_KINDS = ("main", "rival", "muted")
# Significant binary digits. Rounding to these mimics each format, short of overflow.
BITS = {"bfloat16": 8, "float32": 24}
PRECISION = Choice(list(BITS))
ORDERS = 40
ORDER_TICKS = (1, 10, 20, 30, ORDERS)


def _weights(logits: Array, temperature: float) -> Array:
    """Softmax's weights, as the lesson calculates them. At 0 the first top token takes all."""
    if temperature == 0:
        return np.asarray(np.eye(len(logits))[logits.argmax()])
    shift = logits.max() if temperature < 0.01 else 0  # or the weights would overflow a float
    return np.asarray(np.exp((logits - shift) / temperature))


@view(
    VIEWS,
    temperature=Slider(0, 2, 0.05),
    second=Slider(2, 5, 0.01),
    presets={"greedy": {"temperature": 0.0}, "near_tie": {"temperature": 0.0, "second": 3.99}},
)
def softmax_temperature(temperature: float = 1.0, second: float = 3.0) -> Picture:
    """Three tokens' logits, and the chances that softmax makes of them."""
    words, logits = VIEWS["softmax_temperature"], np.array([4, round(second, 2), 1])
    tokens, weights = words.each("tokens"), _weights(logits, temperature)
    chances, top = weights / weights.sum(), int(logits.argmax())

    rows = {0.5: "", -2.5: ""} | {-row: token for row, token in enumerate(tokens)}
    bars = Chart(words("logit_axis"), "", range(6), rows)
    curves = Chart(words("x_axis"), words("y_axis"), (0, 0.5, 1, 1.5, 2), PERCENT, tall=0.8)
    temperatures = np.linspace(0, 2, 41)
    at_each = np.array([_weights(logits, each) for each in temperatures])
    for row, kind in enumerate(TOKEN_KINDS):
        bars.box((0, logits[row]), (-row - 0.3, -row + 0.3), kind, 0.6, corner=3)
        bars.label(0, -row, f"{logits[row]:g}", "start", dx=6)
        curves.curve(temperatures, at_each[:, row] / at_each.sum(axis=1), kind)
        curves.dots(temperature, chances[row], kind)
    bars.drag(at=(second, -1), x="second")
    curves.upright(temperature)
    curves.drag(at=(temperature, 0.87), x="temperature")
    key = legend(dict(zip(TOKEN_KINDS, tokens, strict=True)), lines=True)

    margin = abs(logits[0] - logits[1])
    says = "sampled" if temperature else "greedy" if margin else "tied"
    terms = {"weight": f"{weights[top]:.3g}", "weights": " + ".join(f"{w:.3g}" for w in weights)}
    return Picture(
        words(says, temperature=temperature, token=tokens[top], chance=chances[top], margin=margin),
        [
            panel(words("logits_title"), bars.html(words("logits_alt"))),
            panel(words("chances_title"), key, curves.html(words("chances_alt"))),
        ],
        [formula(words["formula"], percent(chances[top]), ems=22, **terms)],
        facts={"chances": chances},
    )


def _rounded(values: Array, bits: int) -> Array:
    """The nearest numbers that have only so many significant binary digits."""
    fraction, exponent = np.frexp(values)
    return np.asarray(np.ldexp(np.round(np.ldexp(fraction, bits)), exponent - bits))


@cache
def _sums(precision: str) -> tuple[float, Array]:
    """The exact sum of 64 numbers, and their total in each order, rounded after every addition."""
    rng = np.random.default_rng(0)
    # Every format holds these exactly, so all the error comes from adding.
    numbers = np.append(rng.normal(0.5, 1, 48), rng.normal(0, 1e-4, 16))
    numbers = _rounded(numbers, min(BITS.values()))
    orders = np.array([rng.permutation(numbers) for _ in range(ORDERS)])
    totals = np.zeros(ORDERS)
    for addends in orders.T:
        totals = _rounded(totals + addends, BITS[precision])
    return float(numbers.sum()), totals


@view(
    VIEWS,
    order=Slider(1, ORDERS),
    precision=PRECISION,
    presets={"all": {"order": ORDERS}, "float32": {"precision": "float32", "order": ORDERS}},
    showcase={"order": ORDERS},
)
def sum_order(order: int = 1, precision: str = "bfloat16") -> Picture:
    """The same numbers added up in one order after another."""
    words, (exact, totals) = VIEWS["sum_order"], _sums(precision)
    reach = float(f"{1.3 * np.abs(totals - exact).max():.1g}")
    so_far = totals[:order]
    errors = so_far - exact

    ticks = {0.0: "0"} | {tick: f"{tick:+f}".rstrip("0") for tick in (-reach, reach)}
    chart = Chart(words("x_axis"), words("y_axis"), ORDER_TICKS, ticks)
    tips = [touch.tip(words("tip", order=n, total=total)) for n, total in enumerate(so_far, 1)]
    chart.dots(range(1, order + 1), errors, "main", tips)
    chart.upright(order)
    chart.drag(at=(order, -0.85 * reach), x="order")
    tally = sorted(Counter(so_far).items())
    listed = "\n".join(words("total", total=total, count=count) for total, count in tally)
    largest = np.abs(errors).max()
    return Picture(
        words("says", format=precision, order=order, total=so_far[-1], exact=exact, error=largest),
        [
            panel(words("chart_title"), chart.html(words("alt")), grow=12),
            panel(words("totals_title"), text_box(words("totals_title"), 6, listed)),
        ],
        facts={"totals": so_far, "largest_error": largest},
    )


@view(
    VIEWS,
    margin=Slider(0, 0.5, 0.01),
    precision=PRECISION,
    presets={"near_tie": {"margin": 0.05}, "float32": {"margin": 0.05, "precision": "float32"}},
    showcase={"margin": 0.15},
)
def near_tie(margin: float = 0.5, precision: str = "bfloat16") -> Picture:
    """Token A's logit is that sum, and token B's is `margin` below its exact value."""
    words, (exact, totals) = VIEWS["near_tie"], _sums(precision)
    leads = totals - exact + round(margin, 2)
    flipped, orders = leads < 0, np.arange(1, ORDERS + 1)
    flips = int(flipped.sum())

    right = ORDERS + 2  # room for the handle
    x_ticks = {0: "", right: ""} | {tick: str(tick) for tick in ORDER_TICKS}
    chart = Chart(words("x_axis"), words("y_axis"), x_ticks, (-0.5, 0, 0.5, 1))
    chart.box((0, right), (-0.5, 0), "rival")
    chart.curve([0, right], margin, "ink", thin=True)
    for kind, mask in (("main", ~flipped), ("rival", flipped)):
        tips = [touch.tip(words("tip", order=n, lead=leads[n - 1])) for n in orders[mask]]
        chart.dots(orders[mask], leads[mask], kind, tips)
    chart.drag(at=(right, margin), y="margin")
    key = legend({"main": words("a_wins"), "rival": words("b_wins")})
    return Picture(
        words("says", margin=margin, format=precision, flips=flips, orders=ORDERS),
        [panel(words("title"), key, chart.html(words("alt", flips=flips)))],
        [formula(words["formula"], percent(flips / ORDERS), flips=flips, orders=ORDERS)],
        facts={"flips": flips},
    )
