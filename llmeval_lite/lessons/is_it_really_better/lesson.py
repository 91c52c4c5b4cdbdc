# %% [markdown] id="cell-0"
"""
# 08 · Is model A really better?

The support desk tried two prompts for routing tickets, and one prompt scored a little higher. But every score has some sampling error, as you saw in lesson 06.
**Is that prompt really better, or was it only lucky with these tickets?**

By the end of this lesson you will be able to:

- measure the sampling error of one score;
- compare two models on the same items, and check whether one of them was only lucky.
"""

# %% id="cell-1"
import math

import matplotlib.pyplot as plt
import numpy as np

from llmeval_lite import accuracy_score, confidence_interval, datasets, paired_difference, views
from llmeval_lite.exercises import check, predict, quiz, review

views.use_course_style()

# %% [markdown] id="c7bfc7df"
"""
First, here are two questions from earlier lessons.
"""

# %% id="62feb45a"
review("is_it_really_better")

# %% [markdown] id="cell-2"
"""
## How large is sampling error?

Imagine a model whose true accuracy is 92%. We test it on 100 tickets. `rng.binomial` simulates such a test. It takes the number of tickets and the true accuracy, and returns the number of correct answers.
The next cell simulates 10,000 tests, and shows the first eight scores.
"""

# %% id="cell-3"
rng = np.random.default_rng(0)  # a random number generator, with the seed 0
test_scores = rng.binomial(100, 0.92, size=10_000) / 100
test_scores[:8]

# %% [markdown] id="cell-4"
r"""
The model never changed, but each score has some sampling error. The typical size of this error is called the **standard error**.

You can estimate the standard error from just one test set. This formula needs only the measured accuracy and the number of items.

$$\text{standard error} = \sqrt{\frac{\text{accuracy} \times (1 - \text{accuracy})}{\text{number of items}}}$$
"""

# %% id="cell-5"
standard_error = np.sqrt(0.92 * (1 - 0.92) / 100)
standard_error

# %% [markdown] id="459d5698"
"""
So a score is typically about `=100 * standard_error:.0f` percentage points away from the true accuracy. Let us compare this with our simulation.

The next cell shows how often each score occurs. This is called the **distribution** of the scores.
Each dashed line is two standard errors away from the true accuracy.
"""

# %% id="1c20fd24"
plt.hist(test_scores, bins=np.arange(0.795, 1.01, 0.01))  # one bar for each score
plt.axvline(0.92 - 2 * standard_error, color="black", linestyle="--")
plt.axvline(0.92 + 2 * standard_error, color="black", linestyle="--")
plt.title(_("About 95% of the scores are between the lines"))
plt.xlabel(_("Score on one test set"))
plt.ylabel(_("Number of test sets"))
views.show_figure(_("The scores form a bell shape around 0.92. About 95% are from 0.87 to 0.97."))

# %% tags=["claim"]
assert 0.94 < np.mean(abs(test_scores - 0.92) < 2 * standard_error) < 0.97

# %% [markdown] id="cell-6"
r"""
The picture looks like a bell: it is high in the middle, and low on both sides. Statisticians call this shape the **normal distribution**.
About 95% of the scores are between the two lines. So a score is usually less than two standard errors away from the true accuracy. In our example, two standard errors are about 5 percentage points.

Now suppose that a real test of 100 tickets gives you a score of 92%. You put this score into the formula, and find that two standard errors are about 5 points.
So the true accuracy is probably between 92 − 5 = 87% and 92 + 5 = 97%.
This range is a simple 95% confidence interval. The usual formula multiplies by 1.96 instead of 2, which is almost the same. The sign ± means "plus or minus".

$$\text{score} \pm 1.96 \times \text{standard error}$$
"""

# %% id="cell-7"
0.92 - 1.96 * standard_error, 0.92 + 1.96 * standard_error

# %% [markdown] id="cell-8"
"""
The simple interval works badly when the test set is small, or when the accuracy is close to 100%. The **Wilson interval** uses a better formula.
You do not need to learn it, because `confidence_interval` calculates it for you. The next cell shows three examples. The first is close to our simple interval.
"""

# %% id="cell-9"
for right, items in [(92, 100), (18, 20), (30, 30)]:
    answers = ["right"] * right + ["wrong"] * (items - right)
    print(_(f"{right} of {items}"), confidence_interval(accuracy_score, ["right"] * items, answers))

# %% [markdown] id="four-times"
"""
More items make an interval narrower. To make it half as wide, you need four times as many items.
"""

# %% [markdown] id="cell-13"
"""
## An interval for any metric

Some metrics, such as the macro F1 of lesson 03, have no simple formula for an interval. We would like to try the model on many new test sets, and see how much the score varies. But we have only one test set.

The **bootstrap** imitates a new test set by picking items at random from our real test set. The result is called a *resample*.
We pick **with replacement**, which means that the same item can be picked again. For example, a resample of the items A, B and C could be A, A, C.
"""

# %% id="cell-14"
marks = np.array([1, 1, 1, 0, 1, 0, 1, 1, 0, 1])  # ten items: 1 is correct, 0 is wrong
rng.choice(marks, len(marks))  # one resample

# %% [markdown] id="cell-15"
"""
By luck, some resamples get more of the wrong answers, and some get fewer. So the accuracy changes from one resample to the next. If it changes a lot, we need a wide confidence interval.

Suppose that you make 1,000 resamples, and sort their accuracies. Remove the 25 lowest and the 25 highest, which is 2.5% of the list at each end. The range that remains is a 95% confidence interval.

To find its ends, use **percentiles**. The 10th percentile is the value that has 10% of the numbers below it.
For example, `np.percentile(numbers, [10, 90])` returns the 10th and the 90th percentile.

We practise with accuracy. For another metric, you would calculate that metric on each resample.

**Exercise 1.** Make 1,000 resamples of `marks`, and calculate the accuracy of each. Return the two ends of the 95% confidence interval.
"""


# %% id="cell-16"
def my_bootstrap(marks):
    rng = np.random.default_rng(0)
    # solution
    accuracies = [rng.choice(marks, len(marks)).mean() for _ in range(1000)]
    return np.percentile(accuracies, [2.5, 97.5])


check("bootstrap", my_bootstrap)

# %% [markdown] id="cell-17"
"""
## Compare two real prompts

The model flan-t5-base routed our 240 tickets with each of two prompts, which we call `plain` and `options`. Here is each prompt, followed by its accuracy and confidence interval.
The text of the ticket replaces `{text}`.
"""

# %% id="cell-18"
plain, options = datasets.routing("base", "plain"), datasets.routing("base", "options")
gold = plain.gold  # the ground truth
for name, results in [("plain", plain), ("options", options)]:
    print(datasets.quote(results.template))
    print(f"==> {name}:", confidence_interval(accuracy_score, gold, results.pred), "\n")

# %% id="cell-20"
predict("overlapping_intervals")

# %% [markdown] id="cell-21"
"""
Both prompts were tested on the same tickets, so we can compare them ticket by ticket. This is a **paired comparison**. For the prompt `plain`, each ticket is one of these:

- a *win*, if only `plain` is correct;
- a *loss*, if only `options` is correct;
- a *tie*, if both are correct or both are wrong.
"""

# %% id="cell-22"
wins = np.sum(plain.correct & ~options.correct)  # plain is correct and (&) options is not (~)
losses = np.sum(options.correct & ~plain.correct)
wins, losses

# %% [markdown] id="cell-23"
"""
## Could the result be luck?

A tie helps neither prompt, so we ignore the ties. That leaves `=wins + losses` tickets, and the result is `=wins` wins against `=losses`. Could that be just luck? (Another word for luck is *chance*.)

To find out, we pretend that the prompts are equally good. This assumption is called the **null hypothesis**.
Each of the 36 tickets is then like throwing a coin: a win and a loss are equally likely. We would expect about `=(wins + losses) // 2` wins for each prompt.

The next cell simulates the experiment of throwing 36 coins, and repeats it 100,000 times.

In our real test, the gap between the two prompts was 25 − 11 = 14 tickets. How often does luck alone give a gap of at least 14?
"""

# %% id="cell-24"
plain_wins = rng.binomial(36, 0.5, size=100_000)  # 36 tickets, each won with probability 0.5
options_wins = 36 - plain_wins
gaps = np.abs(plain_wins - options_wins)  # it does not matter which prompt is ahead
by_luck = np.mean(gaps >= 14)
by_luck

# %% tags=["claim"]
assert (wins, losses) == (25, 11) and 0.025 < by_luck < 0.035

# %% [markdown] id="cell-25"
"""
So luck alone gives such a large gap in only about 3% of the experiments. This probability is called the **p-value**, or just p.

A small p-value means that equally good prompts would rarely give your result. If p is below 0.05, we call the difference **statistically significant**. So the difference between our prompts is significant.

A method that gives a p-value is called a *statistical test*. Ours is **McNemar's exact test**. The next function does it with a formula instead of a simulation. You can use the function without learning the formula.
"""


# %% id="cell-28"
def p_value(wins, losses):
    tickets = int(wins + losses)
    sequences = sum(math.comb(tickets, k) for k in range(min(wins, losses) + 1))
    return min(1, 2 * sequences / 2**tickets)


for won, lost in [(25, 11), (15, 5), (4, 0)]:
    print(_(f"{won} wins and {lost} losses: p = {p_value(won, lost):.3g}"))

# %% [markdown] id="cell-29"
"""
The first line agrees with our simulation. The last line may surprise you: 4 wins and 0 losses is *not* significant. Four tickets are too few.

## How large is the difference?

A p-value does not say how much better `plain` is. `paired_difference` gives the difference in accuracy, with its confidence interval.
"""

# %% id="cell-30"
difference = paired_difference(accuracy_score, gold, plain.pred, options.pred)
print(difference)

# %% [markdown] id="cell-31"
"""
`plain` is probably better by `=100 * difference.low:.0f` to `=100 * difference.high:.0f` percentage points.

Always check whether such an interval includes zero. If it does, the prompts may be equally good, and you cannot say which prompt is better. Our interval is completely above zero.

Our interval is a *paired* interval. The next view also shows an *unpaired* interval for the same difference. It comes from a simpler method, which uses only the two accuracies.
"""

# %% id="cell-32"
views.paired_or_not()

# %% tags=["claim"]
a, b = (confidence_interval(accuracy_score, gold, each.pred) for each in (plain, options))
assert a.low < b.high and 0 < difference.low < 0.02 and p_value(wins, losses) < 0.05
seen = {n: views.paired_or_not.draw(items=n).facts for n in (60, 240)}
assert seen[240]["unpaired"].low < 0 < seen[240]["paired"].low and seen[60]["paired"].low < 0
assert np.mean(~options.correct[~plain.correct]) > 0.8

# %% [markdown] tags=["answer"] id="cell-33"
"""
Only the paired interval is completely above zero. Why is it narrower? Imagine that our test set happens to have many hard tickets. Then both prompts get a low score, but their difference stays about the same. The paired method knows this, and the unpaired method does not.

With only 60 tickets, even the paired interval includes zero.
"""

# %% [markdown] id="a7597232"
"""
**Exercise 2: find the bug.** A colleague wrote this function to compare two routing models. Its p-value changes when you swap model A and model B, which should never happen. Correct the function.
"""


# %% id="1dc8ee87"
def compare_models(gold, pred_a, pred_b):
    disagree = pred_a != pred_b  # all three are numpy arrays of team names
    wins = np.sum(disagree & (pred_a == gold))
    # bug: losses = np.sum(disagree) - wins
    losses = np.sum(disagree & (pred_b == gold))
    return p_value(wins, losses)


check("paired_test", compare_models)

# %% [markdown] id="decision-text"
"""
**Exercise 3: a decision.** A colleague has written a new prompt, and tested it on our 240 tickets. Should the support desk switch from `plain` to the new prompt?

Switching takes a lot of work. So the desk wants to be sure that the accuracy will rise by at least **6 percentage points** (`=6 / 100`).

Calculate the 95% confidence interval of the difference in accuracy. The desk will switch if the lower end of this interval is `=6 / 100` or more.
Return `"switch"` or `"keep"`, and the lower end, as in `return "switch", 0.2`.

*About the data: we chose this prompt and the desk's rule after seeing the results of twenty prompts, to make a useful exercise.*
"""

# %% id="decision"
new_pred = datasets.prompt_trials().preds[13]  # the new prompt's answers


def new_prompt():
    # solution
    gain = paired_difference(accuracy_score, gold, new_pred, plain.pred)
    return "switch" if gain.low >= 0.06 else "keep", gain.low


check("new_prompt", new_prompt)

# %% tags=["claim"]
trials = datasets.prompt_trials()
assert len(trials.names) == 20 and list(trials.gold) == list(gold)

# %% [markdown] id="cell-56"
"""
## Traps

**Using the bootstrap when there are few items or few mistakes.** If all 30 answers are correct, every resample has an accuracy of 1, and the interval is "1 to 1".
That interval is far too narrow. For the same 30 answers, the Wilson interval starts at `=confidence_interval(accuracy_score, [1] * 30, [1] * 30).low`.
"""

# %% id="cell-57"
np.percentile([rng.choice([1] * 30, 30).mean() for _ in range(1000)], [2.5, 97.5])

# %% [markdown] id="cell-58"
"""
**Deciding by whether two intervals overlap.** The intervals of our two prompts overlap, but their paired difference is significant.

**Reading "not significant" as "equal".** On the first 60 tickets, the interval of our difference is
`=100 * seen[60]["paired"].low:+.0f` to `=100 * seen[60]["paired"].high:+.0f` percentage points. That sample is too small to show which prompt is better.

## Key points

- To halve the width of a confidence interval, use four times as many items.
- Compare two models on the same items, and report the interval of the difference.
- A small p-value means that luck alone would rarely give a difference as large as yours.

## Quiz
"""

# %% id="cell-59"
quiz("is_it_really_better")

# %% [markdown] id="cell-65"
"""
## Further reading

- Miller, [Adding Error Bars to Evals](https://arxiv.org/abs/2411.00640), gives formulas for scores, for differences between models and for planning a test. An eval is a test of a model, and an error bar is a confidence interval drawn on a chart.
- Bowyer, Aitchison and Ivanova, [Don't Use the CLT in LLM Evals With Fewer Than a Few Hundred Datapoints](https://arxiv.org/abs/2503.01747),
  shows how the simple interval fails on small test sets, and what to use instead. CLT stands for "central limit theorem", the mathematics behind the simple interval.

**The main part of this lesson ends here.** You can go on to lesson 09, where you apply these methods to your own model.
The optional sitting below covers repeated runs. Lesson 17 shows how many items a comparison needs.
"""

# %% [markdown] tags=["sitting"] id="cell-48"
"""
## Optional: what do repeated runs add?

A score varies for two reasons: the choice of tickets, and the variation between runs. Here flan-t5-base routed each ticket ten times, at temperature 0.7.
We calculate the confidence interval of its accuracy in two ways. The wrong way pretends that the 2,400 answers come from 2,400 different tickets. The right way uses the fact that there are only 240 tickets, with ten runs each.
"""

# %% id="40317a9a"
import numpy as np

from llmeval_lite import accuracy_score, confidence_interval, datasets, paired_difference, views

gold = datasets.routing("base", "plain").gold  # the ground truth

# %% id="cell-49"
runs = datasets.routing_runs(0.7)  # runs.answers has 240 rows of 10 answers
all_answers = np.ravel(runs.answers)  # one flat list of 2,400 answers
all_gold = np.repeat(gold, 10)  # each label 10 times, to match
flat = confidence_interval(accuracy_score, all_gold, all_answers)
by_ticket = confidence_interval(accuracy_score, gold, runs.answers)
print(_(f"As 2,400 tickets: {flat.low:.3f} to {flat.high:.3f}"))
print(_(f"As 240 tickets:   {by_ticket.low:.3f} to {by_ticket.high:.3f}"))

# %% [markdown] id="cell-50"
"""
The first interval is much too narrow. The ten answers to one ticket are often the same, so they tell us less than the answers to ten different tickets. The second interval is correct.

Repeated runs can still help in a comparison. The next view compares two temperatures on the same tickets.
"""

# %% id="cell-53"
views.more_runs()

# %% tags=["claim"]
from itertools import combinations

once, ten = (views.more_runs.draw(runs=count).facts["widths"] for count in (1, 10))
assert ten["gap"] < 0.6 * once["gap"] and ten["score"] > 0.8 * once["score"]
shrinks = []
for pair in combinations(map(datasets.routing_runs, datasets.TEMPERATURES), 2):
    first_runs = ([row[:1] for row in each.answers] for each in pair)
    before = paired_difference(accuracy_score, gold, *first_runs)
    after = paired_difference(accuracy_score, gold, *(each.answers for each in pair))
    shrinks.append(1 - (after.high - after.low) / (before.high - before.low))
assert 0 < min(shrinks) < 1 - ten["gap"] / once["gap"]

# %% [markdown] tags=["answer"] id="cell-54"
"""
The interval of one accuracy hardly changes. To make it narrower, you need more tickets.

The interval of the difference becomes about half as wide. So repeated runs are useful when you compare two models whose replies change from run to run.

*About the data: we chose these two temperatures after seeing the results. With other temperatures, repeated runs can help less.*
"""

# %% [markdown] id="small-test-sets"
"""
## Optional: intervals on small test sets

The next view simulates many test sets. For each test set, it calculates the simple interval and the Wilson interval.
"""

# %% id="cell-11"
views.interval_width()

# %% tags=["claim"]
small, big = (views.interval_width.draw(items=n).facts["wilson_width"] for n in (50, 200))
tiny = views.interval_width.draw(items=10, truth=95).facts
assert 0.45 < big / small < 0.55 and tiny["textbook_holds"] < 0.5 and tiny["wilson_holds"] > 0.9

# %% [markdown] tags=["answer"] id="cell-12"
"""
With four times as many tickets, the interval is about half as wide. With 10 tickets and a true accuracy of 95%, the Wilson interval contains the true accuracy in
`=tiny["wilson_holds"]:.0%` of test sets, and the simple interval in only `=tiny["textbook_holds"]:.0%`.
"""
