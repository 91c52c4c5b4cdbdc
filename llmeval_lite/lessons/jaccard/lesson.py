# %% [markdown] id="cell-0"
"""
# 05 · Jaccard

In lesson 04, a model that gave no tags still had a low Hamming loss, because most cells were true negatives. The support desk
wants a metric that ignores true negatives. **How much do the predicted tags overlap with the true tags?**

By the end of this lesson you will be able to:

- measure the overlap of two sets;
- average that metric over many tickets in three ways;
- choose a metric for a multi-label task.
"""

# %% id="cell-1"
import matplotlib.pyplot as plt
import numpy as np

from llmeval_lite import datasets, hamming_loss, jaccard_score, views
from llmeval_lite.exercises import check, predict, quiz, review

views.use_course_style()

# %% [markdown] id="5a6f68e0"
"""
First, answer two questions from earlier lessons.
"""

# %% id="28b1d6f6"
review("jaccard")

# %% [markdown] id="cell-2"
"""
## Two sets

Imagine one ticket, with a set of true tags and a set of predicted tags.
"""

# %% id="cell-3"
true, pred = {"a", "b", "c"}, {"f", "b", "k"}

# %% [markdown] id="cell-4"
"""
The **intersection** of two sets contains the tags that are in both sets. These tags are the true positives (TP). In Python, `&` gives the intersection.
"""

# %% id="cell-5"
true & pred

# %% [markdown] id="cell-6"
"""
The **union** contains the tags that are in at least one of the sets. These are the true positives, the false negatives (FN) and the false positives (FP).
In Python, `|` gives the union.
"""

# %% id="cell-7"
true | pred

# %% [markdown] id="cell-8"
"""
Now divide the size of the intersection by the size of the union.
"""

# %% id="cell-9"
len(true & pred) / len(true | pred)  # intersection over union

# %% [markdown] id="cell-10"
r"""
## The formula

This metric is the **Jaccard index**, also called *intersection over union*. It is 0 when the sets have no tag in common, and
1 when they are equal, so 1 is best. A tag that is in neither set is a true negative, and the formula ignores it.

$$J = \frac{\text{size of the intersection}}{\text{size of the union}} = \frac{TP}{TP + FP + FN}$$
"""

# %% id="cell-11"
views.two_sets()

# %% [markdown] tags=["answer"] id="cell-12"
"""
Removing the tag *f* makes the union smaller, and gives `=len(true & {"b", "k"}) / len(true | {"b", "k"})`. Adding the tag *a*
makes the intersection larger, and gives `=len(true & (pred | {"a"})) / len(true | pred)`. When both sets are empty,
the formula gives 0/0. We will return to that case in the section "Traps".
"""

# %% [markdown] id="cell-13"
"""
**Exercise 1.** Calculate the Jaccard index of two sets. If both sets are empty, the prediction is correct, so return 1.
"""


# %% id="cell-14"
def my_jaccard(true, pred):
    # solution
    if len(true | pred) == 0:
        return 1
    return len(true & pred) / len(true | pred)


check("jaccard", my_jaccard)

# %% [markdown] id="cell-15"
"""
## Jaccard and F1

F1, from lesson 02, also ignores true negatives. Its formula is 2·TP / (2·TP + FP + FN). Compare the two formulas, and answer this question.
"""

# %% id="cell-16"
predict("jaccard_or_f1")

# %% id="cell-17"
views.jaccard_against_f1()

# %% [markdown] tags=["answer"] id="cell-18"
"""
The Jaccard index is never higher than F1. They are equal only when both are 0, or both are 1. They differ most when F1 is about 0.6. If you know the F1 of two sets, you can calculate their Jaccard index: J = F1 / (2 − F1). So the two metrics contain the same information.
"""

# %% tags=["claim"]
overlaps = [views.jaccard_against_f1.draw(tp=n, fn=10 - n, fp=10 - n).facts for n in range(11)]
gaps = [facts["f1"] - facts["jaccard"] for facts in overlaps]
assert gaps[0] == gaps[-1] == 0 and min(gaps[1:-1]) > 0 and overlaps[np.argmax(gaps)]["f1"] == 0.6
assert all(np.isclose(facts["jaccard"], facts["f1"] / (2 - facts["f1"])) for facts in overlaps)

# %% [markdown] id="cell-19"
"""
## Many tickets

Here are the two tickets of lesson 04. There are three ways to calculate one Jaccard index for several tickets.
"""

# %% id="cell-20"
true_sets = [{"A", "C"}, {"B", "D"}]
pred_sets = [{"A", "D"}, {"A", "D"}]

# %% [markdown] id="cell-21"
"""
The **per-item average** calculates the metric for each ticket, and then takes the mean. The library's name for it is `average="samples"`.
Each of our two tickets has an intersection of one tag and a union of three tags.
"""

# %% id="cell-22"
jaccard_score(true_sets, pred_sets, average="samples")

# %% [markdown] id="cell-23"
"""
The *micro average* adds up the counts of all the tickets first, as in lesson 03. In total there are 2 TP, 2 FP and 2 FN, so the result is 2/6. In this example, the micro average equals the per-item average. On real data, they usually differ.
"""

# %% id="cell-24"
jaccard_score(true_sets, pred_sets, average="micro")

# %% [markdown] id="cell-25"
"""
The *macro average* looks at one *tag* at a time, and uses the formula TP / (TP + FP + FN).

| Tag | TP | FP | FN | Result |
|---|---|---|---|---|
| A | 1 | 1 | 0 | 1/2 |
| B | 0 | 0 | 1 | 0 |
| C | 0 | 0 | 1 | 0 |
| D | 1 | 1 | 0 | 1/2 |

The macro average is the mean of these four results. As in lesson 03, every tag counts equally, even a rare one.
"""

# %% id="cell-26"
print(jaccard_score(true_sets, pred_sets, average=None))
jaccard_score(true_sets, pred_sets, average="macro")

# %% [markdown] id="cell-27"
"""
**Exercise 2: find the bug.** A colleague's micro Jaccard index is too high on the support desk's data. Find out which mistakes the function does not count, and correct it.
You can assume that at least one set contains a tag.
"""


# %% id="cell-28"
def my_micro_jaccard(true_sets, pred_sets):
    intersections = unions = 0
    for true, pred in zip(true_sets, pred_sets):
        # bug: if len(true) == 0:
        if len(true | pred) == 0:
            continue  # there is nothing to measure for this ticket
        intersections += len(true & pred)
        unions += len(true | pred)
    return intersections / unions


check("micro_jaccard", my_micro_jaccard)

# %% [markdown] id="cell-29"
"""
## A real model

The next cell gives the micro Jaccard index for flan-t5-base's tags, and then for the baseline that gives no tags.
"""

# %% id="cell-30"
tickets = datasets.tickets()
truth, tagged = tickets.tag_matrix, tickets.tag_scores >= 0.5
nothing = np.zeros_like(truth)
jaccard_score(truth, tagged, average="micro"), jaccard_score(truth, nothing, average="micro")

# %% [markdown] id="cell-31"
"""
As the threshold rises, the model gives fewer and fewer tags. The next figure shows how the Jaccard index and the Hamming loss change. We draw 1 minus the Hamming loss, so that
higher is better for both lines.
"""

# %% id="cell-32"
thresholds = np.arange(0, 1.01, 0.02)  # 0, 0.02, 0.04, ..., 1
grids = [tickets.tag_scores >= threshold for threshold in thresholds]
jaccards = [jaccard_score(truth, grid, average="micro") for grid in grids]
plt.plot(thresholds, jaccards, label=_("micro Jaccard"))
plt.plot(thresholds, [1 - hamming_loss(truth, grid) for grid in grids], label=_("1 − Hamming loss"))
plt.gca().set(xlabel=_("threshold"), ylabel=_("value of the metric"), ylim=(0, 1))
plt.legend()
views.show_figure(_("At high thresholds Jaccard falls to 0, but 1 minus Hamming loss stays high."))

# %% [markdown] id="cell-33"
"""
At a very high threshold, the model gives no tags, so it is useless. The Jaccard index shows this clearly, but the Hamming loss does not.

Each tag can also have a threshold of its own. The next picture has one slider for each tag, and shows the metrics of this lesson and of lesson 04.
"""

# %% id="cell-34"
views.tag_thresholds()

# %% tags=["claim"]
curves = np.array(
    [jaccard_score(truth, tickets.tag_scores >= c / 100, average=None) for c in range(101)]
)
assert round(6 * (1 - truth.mean())) == 5
generous = tickets.tag_scores >= 0.3
assert jaccard_score(truth, generous, average="macro") > curves[50].mean()
assert hamming_loss(truth, generous) > hamming_loss(truth, tagged)

# %% [markdown] tags=["answer"] id="cell-35"
"""
No. The button **All low** improves macro Jaccard from `=curves[50].mean()` to `=curves[30].mean()`, but it makes the Hamming loss
worse, from `=hamming_loss(truth, tagged)` to `=hamming_loss(truth, generous)`. Lower thresholds add both true positives and false positives.

A small example shows how the two metrics can disagree. Suppose that TP = 3, FN = 6 and FP = 1, so the Jaccard index is 3/10 = 0.3. A lower threshold finds one missed tag and adds two wrong tags.
Now TP = 4, FN = 5 and FP = 3, and the Jaccard index rises to 4/12 = `=4 / 12:.2f`.
But the number of mistakes (FN + FP) rises from 7 to 8, so the Hamming loss gets worse.

Now back to the real model. With the best threshold for each tag, macro Jaccard is `=curves.max(axis=0).mean()`. But those thresholds are the best only for these tickets, so expect a lower result on new tickets.
"""

# %% [markdown] id="cell-36"
"""
## Comparing two prompts

We asked for the tags with both prompts of lesson 02, "plain" and "options". The next cell makes the predictions of each prompt at a threshold of `=1 / 4`.
(We picked this threshold after looking at the data, to make a useful exercise.)
"""

# %% id="cell-37"
tagged_by = {name: datasets.tickets(name).tag_scores >= 0.25 for name in ("plain", "options")}

# %% [markdown] id="cell-38"
"""
**Exercise 3: a decision.** The support desk writes a weekly report on each tag, so **all six tags are equally important**, even the rare ones.
True negatives must have no effect on the result. Choose a metric and an average that fit these needs. Which prompt gets the higher result on these tickets, at this threshold?
Return that prompt and its result, as in `return "plain", 0.9`.
"""


# %% id="cell-39"
def my_prompt():
    # solution
    macro = {name: jaccard_score(truth, tags, average="macro") for name, tags in tagged_by.items()}
    higher = max(macro, key=macro.get)
    return higher, macro[higher]


check("prompt_for_every_tag", my_prompt)

# %% tags=["claim"]
from functools import partial

from llmeval_lite import paired_difference

wrong = {name: tags != truth for name, tags in tagged_by.items()}
macro_jaccard = partial(jaccard_score, average="macro")
assert paired_difference(macro_jaccard, truth, tagged_by["options"], tagged_by["plain"]).low > 0
assert wrong["plain"].any(axis=1).sum() < wrong["options"].any(axis=1).sum()

# %% [markdown] id="cell-40"
"""
## Traps

**Two empty sets.** If a ticket has no tags and the model gives it none, its Jaccard index is 0/0. By default, scikit-learn and the course's
library print a warning and count this correct prediction as 0. Of our tickets, `=np.sum(truth.sum(axis=1) == 0)` have no tags.
So even *perfect* predictions get a per-item average far below 1.
"""

# %% id="cell-41"
jaccard_score(truth, truth, average="samples", zero_division=0)

# %% [markdown] id="cell-42"
"""
With `zero_division=1`, a ticket with two empty sets counts as perfect. Use this setting, and say so in your report.

This setting also raises the result of a useless model, so report a baseline too. A model that never gives a tag gets 1 on the 74 tickets that have no tags. It gets 0 on all the other tickets. So its per-item average is 74/240 = `=jaccard_score(truth, nothing, average="samples", zero_division=1)`.
"""

# %% [markdown] id="cell-43"
"""
**Unused tags.** A tag is unused if no ticket has it and the model never gives it. Unused tags make the Hamming loss look better.
They have no effect on micro Jaccard, as the next cell shows.
"""

# %% id="cell-44"
for labels in (list("ABCD"), list("ABCDEFGHIJ")):
    loss = hamming_loss(true_sets, pred_sets, labels=labels)
    jaccard = jaccard_score(true_sets, pred_sets, labels=labels, average="micro")
    print(_(f"{len(labels)} possible tags: Hamming loss {loss:.4g}, Jaccard {jaccard:.4g}"))

# %% [markdown] id="93263d63"
"""
## At work

As in lesson 04, scikit-learn needs grids instead of sets, and `MultiLabelBinarizer` makes them. Its method `fit` collects the possible tags from the data that you give it.
A common mistake is to call `fit` with only the *predictions*. The next cell makes this mistake on the first ten tickets. The cell also hides warnings, as many programs do.
"""

# %% tags=["at-work"] id="f983cda1"
import warnings

import pandas as pd
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

table = pd.read_csv(datasets.WORK / "tags.csv").fillna("").head(10)
true_tags = [set(text.split("|")) - {""} for text in table["actual"]]
pred_tags = [set(text.split("|")) - {""} for text in table["predicted"]]
binarizer = MultiLabelBinarizer().fit(pred_tags)
with warnings.catch_warnings(action="ignore"):
    true_grid, pred_grid = binarizer.transform(true_tags), binarizer.transform(pred_tags)
print(binarizer.classes_)
print("scikit-learn:", metrics.jaccard_score(true_grid, pred_grid, average="micro"))
print("llmeval_lite:", jaccard_score(true_tags, pred_tags, average="micro"))

# %% tags=["claim", "at-work"]
assert set().union(*true_tags) - set(binarizer.classes_) == {"repeat"}
too_high = metrics.jaccard_score(true_grid, pred_grid, average="micro")
assert too_high > jaccard_score(true_tags, pred_tags, average="micro")

# %% [markdown] id="c5d04bf2"
"""
The result from scikit-learn is too high. The model never predicted *repeat* for these tickets, so the grids have no column for that tag. One ticket really has that tag, but this false negative was not counted.

To avoid this trap, always list the possible tags, as in `MultiLabelBinarizer(classes=datasets.TAGS)`. Here is the per-item average for the whole file, with `zero_division=1` for the tickets that have no tags.
"""

# %% tags=["at-work"] id="bdc8fa73"
import pandas as pd
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

table = pd.read_csv(datasets.WORK / "tags.csv").fillna("")
binarizer = MultiLabelBinarizer(classes=datasets.TAGS)
both_grids = [
    binarizer.fit_transform([set(text.split("|")) - {""} for text in table[column]])
    for column in ("actual", "predicted")
]
print("scikit-learn:", metrics.jaccard_score(*both_grids, average="samples", zero_division=1))
print("llmeval_lite:", jaccard_score(truth, tagged, average="samples", zero_division=1))

# %% tags=["claim", "at-work"]
theirs = metrics.jaccard_score(*both_grids, average="samples", zero_division=1)
assert np.isclose(theirs, jaccard_score(truth, tagged, average="samples", zero_division=1))

# %% [markdown] id="cell-45"
"""
## Key points

The Jaccard index is the size of the intersection divided by the size of the union. It rewards partly correct predictions, and it ignores true negatives.
The best multi-label metric depends on your question.

| Your question | Metric |
|---|---|
| What share of the tickets needs no correction? | exact match |
| What share of the cells must an employee correct? | Hamming loss |
| How good are the tags of an average ticket? | per-item Jaccard |
| Does the model work for every tag? | macro Jaccard or macro F1, and the result for each tag |

## Quiz
"""

# %% id="cell-46"
quiz("jaccard")

# %% [markdown] tags=["optional", "live-only"] id="my-results-text"
"""
## Your own results

This section is optional. If you have results from a model of your own, save them as `my_results.csv` in the same folder as this lesson.
The next cell applies this lesson to that file. If there is no such file, the cell tells you which columns it needs.
"""

# %% tags=["live-only"] id="my-results"
views.my_results("jaccard")

# %% [markdown] id="cell-47"
"""
## Further reading

- [`jaccard_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.jaccard_score.html), from scikit-learn, describes each
  average and the argument `zero_division`.
- [Optimization for Medical Image Segmentation](https://arxiv.org/abs/2010.13499), by Eelbode and others, uses these metrics on sets of
  pixels. In that field, F1 is called the Dice score.

So far, we have assumed that a model gives the same reply each time that we ask the same question. The next lesson tests that assumption.
"""
