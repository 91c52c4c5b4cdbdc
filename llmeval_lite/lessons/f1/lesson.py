# %% [markdown] id="cell-0"
"""
# 02 · F1

One model has high precision and low recall. Another model has low precision and high recall. The
manager of the support desk asks: **which model is better? Give me one number.**

By the end of this lesson you will be able to:

- combine precision and recall into one metric, and say why their ordinary average is misleading;
- say which predictions this metric ignores;
- adjust the metric when one kind of mistake is worse than the other.
"""

# %% id="cell-1"
import matplotlib.pyplot as plt
import numpy as np

from llmeval_lite import datasets, f1_score, fbeta_score, views
from llmeval_lite.exercises import check, predict, quiz

views.use_course_style()

# %% [markdown] id="cell-2"
"""
## Why the ordinary average is misleading

Imagine a model that flags too many tickets. It finds 9 of every 10 complaints, so its recall (R) is 0.9.
But only 2 of every 10 flagged tickets are complaints, so its precision (P) is 0.2.
"""

# %% id="cell-3"
p, r = 0.2, 0.9

# %% [markdown] id="cell-4"
"""
The simplest way to combine two numbers is their ordinary average, which is called the arithmetic mean.
"""

# %% id="cell-5"
(p + r) / 2

# %% [markdown] id="cell-6"
"""
That result looks acceptable, although 8 of every 10 flagged tickets waste an employee's time. The high recall hides the low precision.

We want an average in which the low number matters more. We build it in three steps.

First, calculate 1/P and 1/R. These are called the reciprocals of P and R. A low number has a large reciprocal.
"""

# %% id="cell-7"
1 / p, 1 / r

# %% [markdown] id="cell-8"
"""
The low precision has become a large number, 5, so it will have a large effect on the mean. Second, take the mean of the two reciprocals.
"""

# %% id="cell-9"
mean_reciprocal = (1 / p + 1 / r) / 2
mean_reciprocal

# %% [markdown] id="cell-10"
"""
Finally, divide 1 by that mean to get a number from 0 to 1 again. These three steps give the **harmonic mean** of two numbers.
The harmonic mean of precision and recall is called **F1**.
"""

# %% id="cell-11"
1 / mean_reciprocal

# %% [markdown] id="cell-12"
r"""
## The formula

We can write the three steps as one fraction. F1 goes from 0 to 1, and it is high only when precision and recall are *both* high.

$$F_1 = \frac{2 \, P \, R}{P + R} = \frac{2 \times `=p` \times `=r`}{`=p` + `=r`} = `=1 / mean_reciprocal`$$

In the next picture, you can drag a dot to choose a precision and a recall.
"""

# %% id="cell-13"
views.harmonic_mean()

# %% [markdown] tags=["answer"] id="cell-14"
"""
With a precision of 0.2, F1 is `=1 / mean_reciprocal`, but the arithmetic mean is still `=(p + r) / 2`. With a precision of
0, F1 is 0 even when recall is high.

Now try the buttons. If you swap precision and recall, F1 stays the same. When precision and recall are equal, F1 has that same value. **Both good** gives 0.9, and **Both poor** gives 0.2.
"""


# %% tags=["claim"]
def f1_at(precision, recall):
    return views.harmonic_mean.draw(precision=precision, recall=recall).facts["f1"]


for level in np.arange(11) / 10:
    assert f1_at(0, level) == 0 and np.isclose(f1_at(level, level), level)
    assert np.isclose(f1_at(level, 0.9), f1_at(0.9, level))

# %% [markdown] id="cell-15"
r"""
## F1 from the counts

We can also calculate F1 directly from the true positives (TP), false positives (FP) and false negatives (FN) of lesson 01.

$$F_1 = \frac{2 \, TP}{2 \, TP + FP + FN}$$

For example, take TP = 9, FP = 36 and FN = 1. Precision is 9/45 = 0.2 and recall is 9/10 = 0.9. These are the values of our imagined model. The result is the same as before.
"""

# %% id="cell-16"
2 * 9 / (2 * 9 + 36 + 1)

# %% [markdown] id="cell-17"
"""
If P and R are both 0, the first formula divides 0 by 0. But the formula with counts still works.
For example, with TP = 0, FP = 1 and FN = 1, it gives 0/2, so F1 is 0. The library's `f1_score` uses the counts.
"""

# %% id="cell-18"
f1_score([1, 0], [0, 1])  # one false negative, one false positive and no true positive

# %% [markdown] id="cell-19"
"""
**Exercise 1.** Calculate F1 from precision and recall. Either of them can be 0. If both are 0, return 0.
"""


# %% id="cell-20"
def my_f1(precision, recall):
    # solution
    if precision + recall == 0:
        return 0
    return 2 * precision * recall / (precision + recall)


check("f1", my_f1)

# %% [markdown] id="cell-21"
"""
## What F1 ignores

Answer this question first, and then check your answer with the picture.
"""

# %% id="cell-22"
predict("easy_tickets")

# %% id="cell-23"
views.true_negatives()

# %% [markdown] tags=["answer"] id="cell-24"
"""
The model still misses 12 of the 20 complaints, but its accuracy rises to `=2008 / 2022`. F1 stays at
`=16 / 30`, because its formula does not contain TN. This makes F1 useful when the positive class is rare.
"""

# %% tags=["claim"]
flooded = views.true_negatives.draw(tn=2000).facts
assert flooded == {"accuracy": 2008 / 2022, "f1": 16 / 30}
assert views.true_negatives.draw(tn=0).facts["f1"] == flooded["f1"]

# %% [markdown] id="cell-25"
"""
## A real model

We use flan-t5-base's scores for the question "Is the customer complaining?" again. This is its F1 at a threshold of 0.5.
"""

# %% id="cell-26"
tickets = datasets.tickets()
actual, scores = tickets.complaint, tickets.complaint_score
f1_score(actual, scores >= 0.5)

# %% [markdown] id="cell-27"
"""
Is that good? We need a baseline. Flagging nothing gives an F1 of 0, which is too easy to beat. So the usual baseline for F1 is to flag *every* ticket.
"""

# %% id="cell-28"
flag_all = f1_score(actual, [1] * len(actual))
flag_all

# %% [markdown] id="cell-29"
"""
At a threshold of 0.5, the model's F1 is almost the same as the F1 of this baseline. The next cell draws F1 at every threshold.
"""

# %% id="cell-30"
thresholds = np.arange(101) / 100  # 0, 0.01, 0.02, ..., 1
f1s = [f1_score(actual, scores >= threshold) for threshold in thresholds]
plt.plot(thresholds, f1s, label=_("the model"))
plt.plot([0, 1], [flag_all, flag_all], label=_("flag everything"))
plt.gca().set(xlabel=_("threshold"), ylabel="F1", ylim=(0, 1))
plt.legend()
views.show_figure(_("F1 is highest at thresholds below 0.5, and falls to 0 at high thresholds."))

# %% tags=["claim"]
assert 0 < f1_score(actual, scores >= 0.5) - flag_all < 0.05 and thresholds[np.argmax(f1s)] < 0.5
best = {
    b: thresholds[np.argmax([fbeta_score(actual, scores >= c, beta=b) for c in thresholds])]
    for b in (1, 2)
}
assert best[2] < best[1] and np.all(scores[actual == 1] >= best[2])
assert all(views.best_threshold.draw(beta=b).facts["cut"] == best[b] for b in best)
assert f1s[-1] == 0

# %% [markdown] id="cell-31"
"""
The highest F1 is `=max(f1s)`, at a threshold of `=thresholds[np.argmax(f1s)]`. That is above the baseline, but the model is still weak.
We chose the threshold that suits these 240 tickets best. On new tickets, F1 will probably be a little lower. In real work,
choose the threshold on one set of tickets, and measure F1 on another set.
"""

# %% [markdown] id="cell-32"
"""
## When the two mistakes have different costs

F1 counts a false negative and a false positive equally. In many tasks, one of them is much worse.

| Task | A false negative | A false positive | More important |
|---|---|---|---|
| Find spam | you see some spam | you lose a real message | precision |
| Find complaints | a customer leaves | ten minutes are wasted | recall |
| Test for an illness | a patient gets no treatment | a second test is needed | recall |
| Find faulty parts | a faulty part is sold | a good part is thrown away | it depends on the costs |
"""

# %% [markdown] id="cell-33"
r"""
**F-beta** is a version of F1 for such tasks. It gives each false negative a *weight*. With a weight of 4, one false negative counts as much as four false positives. So a larger weight makes recall more important.

You choose the weight through a setting called beta (β). The weight is β × β, or β².

| Beta (β) | Name | Weight of a false negative (β²) |
|---|---|---|
| 1/3 | | 1/9 |
| 1 | F1 | 1 |
| 2 | F2 | 4 |
| 3 | F3 | 9 |

You do not need to remember the formula, because the library calculates it for you.

$$F_\beta = \frac{(1 + \beta^2) \, TP}{(1 + \beta^2) \, TP + FP + \beta^2 \, FN}$$
"""

# %% [markdown] id="cell-34"
r"""
If false positives are the worse mistake, choose a beta below 1. A false negative then has a weight below 1, and precision becomes more important.
"""

# %% id="cell-35"
views.best_threshold()

# %% [markdown] tags=["answer"] id="cell-36"
"""
The best threshold falls from `=best[1]` to `=best[2]`. The model now finds every complaint, but it gives
`=np.sum((scores >= best[2]) & (actual == 0))` false positives. At this threshold, its F2 is `=fbeta_score(actual, scores >= best[2], beta=2)`.
The baseline that flags everything is not far below, with an F2 of `=fbeta_score(actual, [1] * 240, beta=2)`.
"""

# %% tags=["claim"]
minutes = [
    40 * np.sum(actual[scores < c]) + 10 * np.sum(actual[scores >= c] == 0) for c in thresholds
]
assert thresholds[np.argmin(minutes)] > best[2] and thresholds[np.argmin(minutes)] < best[1]

# %% [markdown] id="cell-38"
"""
F-beta is useful when you know only roughly how bad each mistake is. If you know the exact costs, add them up as in lesson 01.

**Exercise 2: find the bug.** A colleague's function calculates F-beta in a different way, from precision and recall. It is correct when beta is 1.
A beta of 2 should make *recall* more important, but in this function it does not. Correct the function.

`np.average` is a mean in which some numbers count more than others. For example, `np.average([10, 40], weights=[2, 1])` is the mean of 10, 10 and 40.
"""


# %% id="cell-39"
def my_fbeta(tp, fn, fp, beta):
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    reciprocals = [1 / precision, 1 / recall]
    # bug: weights = [beta**2, 1]
    weights = [1, beta**2]
    return 1 / np.average(reciprocals, weights=weights)


check("fbeta", my_fbeta)

# %% [markdown] id="cell-40"
"""
The library's `fbeta_score` takes labels instead of counts. At a threshold of 0.5, F2 is lower than F1,
because this model's recall is lower than its precision.
"""

# %% id="cell-41"
fbeta_score(actual, scores >= 0.5, beta=2)

# %% tags=["claim"]
assert fbeta_score(actual, scores >= 0.5, beta=2) < f1_score(actual, scores >= 0.5)

# %% [markdown] id="cell-42"
"""
## Comparing two prompts

We also asked the model whether each customer wants to cancel an order, and we tried two prompts. The "plain" prompt ends with the sentence "Answer yes or no."
The "options" prompt ends with a list of the two options.

A yes-or-no property of a ticket, such as "wants to cancel", is called a *tag*. `tag_matrix` holds the ground truth, and `tag_scores` holds the model's scores. Both are tables with one row for each ticket, and one column for each tag.
In the next cell, `[:, cancel]` takes the whole column for the tag "cancel".
"""

# %% id="cell-43"
cancel = datasets.TAGS.index("cancel")  # the number of the column for this tag
wants_cancel = tickets.tag_matrix[:, cancel]
said_cancel = {
    "plain": datasets.tickets("plain").tag_scores[:, cancel] >= 0.5,
    "options": datasets.tickets("options").tag_scores[:, cancel] >= 0.5,
}

# %% [markdown] id="cell-44"
"""
**Exercise 3: a decision.** When the model predicts "yes", the shop stops the order immediately. There are two possible mistakes:

1. The shop stops an order, although the customer did not ask to cancel it.
2. The shop sends an order, although the customer asked to cancel it.

The shop does not know the exact costs. But stopping an order by mistake is about **four times** as bad as sending one by mistake.

Which of these mistakes is the false positive, and which is the false negative? Decide that first, and then find the beta that fits this task.

Which prompt has the higher F-beta on these 240 tickets?
Return that prompt and its F-beta, as in `return "options", 0.9`.
"""


# %% id="cell-45"
def my_prompt():
    # solution
    fbetas = {name: fbeta_score(wants_cancel, said, beta=0.5) for name, said in said_cancel.items()}
    higher = max(fbetas, key=fbetas.get)
    return higher, fbetas[higher]


check("prompt_for_cancelling", my_prompt)

# %% tags=["claim"]
from functools import partial

from llmeval_lite import paired_difference

f_half = partial(fbeta_score, beta=0.5)
gap = paired_difference(f_half, wants_cancel, said_cancel["plain"], said_cancel["options"])
assert gap.estimate > 0 and (round(gap.low, 2), round(gap.high, 2)) == (-0.03, 0.28)
assert f1_score(wants_cancel, said_cancel["options"]) > f1_score(wants_cancel, said_cancel["plain"])

# %% [markdown] id="6d0e3ae3"
"""
A higher result on one test set does not prove that a prompt is better. Only `=wants_cancel.sum()` of these customers want to cancel. That is very few, so the winning prompt may simply have been lucky.
With other tickets, the other prompt could win. Lesson 08 shows how to measure this risk.

An honest report says: "This prompt has the higher result on our test set, but we need more tickets to be sure that it is better."
"""

# %% [markdown] id="d4a316be"
"""
## At work

A common task at work is to calculate a metric for each part of the data. Here we split the CSV file of lesson 01 into batches of five tickets.
Such small batches will show us a trap. `table.index // 5` gives each row a batch number, and `groupby` gives us one batch at a time.
The next cell calculates the average F1 of the batches. It does this twice, with two values of `zero_division`.
"""

# %% tags=["at-work"] id="1759cb29"
import pandas as pd
from sklearn import metrics

table = pd.read_csv(datasets.WORK / "complaints.csv")
batches = [batch for number, batch in table.groupby(table.index // 5)]
for value in (0, 1):
    batch_f1s = [
        metrics.f1_score(batch["actual"], batch["predicted"], pos_label="yes", zero_division=value)
        for batch in batches
    ]
    print("zero_division =", value, "->", np.mean(batch_f1s))

# %% tags=["claim"]
empty_batches = np.sum(~((actual == 1) | (scores >= 0.5)).reshape(-1, 5).any(axis=1))
assert empty_batches > 1

# %% [markdown] id="eb601f0d"
"""
The same predictions give two different averages. In `=empty_batches` of the `=len(batches)` batches, there is no complaint and no flagged ticket. TP, FP and FN are then all 0, so even the formula with counts gives 0/0. By default, scikit-learn
prints a warning and gives such a batch an F1 of 0, although all five predictions are correct. With `zero_division=1`, such a batch gets an F1 of 1.

Neither average is the F1 of the whole test set. To get that, calculate F1 once from all the rows.
"""

# %% tags=["at-work"] id="8d69b2e9"
import pandas as pd
from sklearn import metrics

table = pd.read_csv(datasets.WORK / "complaints.csv")
print("scikit-learn:", metrics.f1_score(table["actual"], table["predicted"], pos_label="yes"))
print("llmeval_lite:", f1_score(actual, scores >= 0.5))

# %% tags=["claim", "at-work"]
whole = metrics.f1_score(table["actual"], table["predicted"], pos_label="yes")
assert np.isclose(whole, f1_score(actual, scores >= 0.5))
means = np.mean(batch_f1s) - np.array([0, empty_batches / len(batches)])
assert not np.isclose(means, whole, atol=0.01).any()

# %% [markdown] id="cell-46"
"""
## Traps

**Not saying which class is positive.** The same predictions get a much higher F1 if "not a complaint" is the positive class.
"""

# %% id="cell-47"
f1_score(actual, scores >= 0.5, pos_label=1), f1_score(actual, scores >= 0.5, pos_label=0)

# %% [markdown] id="cell-48"
"""
**Cutting off digits instead of rounding.** `=1 / mean_reciprocal` rounds to `=1 / mean_reciprocal:.2f`, not to `=int(100 / mean_reciprocal) / 100`.
Calculate with the exact counts, and round only the number that you show.

**Confusing 0 with undefined.** If TP is 0 and the model makes some mistakes, F1 is 0. If TP, FP and FN are *all* 0, F1 is 0/0, which is undefined. Use `zero_division=np.nan` to see the difference.
"""

# %% id="cell-49"
f1_score([0, 0], [0, 0], zero_division=np.nan)

# %% [markdown] id="cell-50"
"""
## Key points

- F1 is the harmonic mean of precision and recall. It is closer to the lower of the two numbers.
- F1 ignores true negatives. It usually changes if you make the other class positive.
- The right beta depends on how bad each mistake is. Choose it before you look at the results.
- A higher result on a small test set does not prove that a model or a prompt is better.

## Quiz
"""

# %% id="cell-51"
quiz("f1")

# %% [markdown] tags=["optional", "live-only"] id="my-results-text"
"""
## Your own results

This section is optional. If you have results from a model of your own, save them as `my_results.csv` in the same folder as this lesson.
The next cell applies this lesson to that file. If there is no such file, the cell tells you which columns it needs.
"""

# %% tags=["live-only"] id="my-results"
views.my_results("f1")

# %% [markdown] id="cell-52"
"""
## Further reading

- [Thresholding Classifiers to Maximize F1 Score](https://arxiv.org/abs/1402.1892), by Lipton, Elkan and Narayanaswamy, explains where the
  best threshold is, and why a model that knows nothing gets its highest F1 by flagging everything.
- [`fbeta_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.fbeta_score.html) is scikit-learn's
  version of the function in this lesson.

F1 measures one class. The next lesson measures a model that chooses among five classes.
"""
