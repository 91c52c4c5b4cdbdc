# %% [markdown] id="cell-0"
"""
# 04 · Hamming loss

A ticket should have the tags *refund* and *urgent*. The model gives it the tags *refund* and *cancel*. This prediction is
partly right and partly wrong. **How can we measure how wrong it is?**

By the end of this lesson you will be able to:

- turn sets of tags into a grid of yes-or-no decisions;
- calculate two metrics for such a grid;
- recognise a result that looks good only because most tags are rare.
"""

# %% id="cell-1"
import matplotlib.pyplot as plt
import numpy as np

from llmeval_lite import accuracy_score, datasets, hamming_loss, views
from llmeval_lite.exercises import check, predict, quiz, review

views.use_course_style()

# %% [markdown] id="299cdb41"
"""
First, answer two questions from earlier lessons.
"""

# %% id="29107992"
review("hamming_loss")

# %% [markdown] id="cell-2"
"""
## From tags to a grid

An *item* is one example in the test set, such as a ticket. A task is called **multi-label** when one item can have several labels at the same time. The support desk calls these labels *tags*. Imagine two tickets
and four possible tags. The tags of each ticket are a Python set.
"""

# %% id="cell-3"
tags = ["A", "B", "C", "D"]
true_sets = [{"A", "C"}, {"B", "D"}]
pred_sets = [{"A", "D"}, {"A", "D"}]

# %% [markdown] id="cell-4"
"""
Each tag is a separate yes-or-no question. So we make a grid with one row for each ticket and one column for each
tag. Each place in the grid is called a cell, as in a spreadsheet. A cell is 1 if the ticket has that tag, and 0 if it does not.
"""

# %% id="cell-5"
true = np.array([[int(tag in ticket) for tag in tags] for ticket in true_sets])
true

# %% [markdown] id="cell-6"
"""
We make the same kind of grid for the predictions.
"""

# %% id="cell-7"
pred = np.array([[int(tag in ticket) for tag in tags] for ticket in pred_sets])
pred

# %% [markdown] id="cell-8"
"""
A cell is wrong if the two grids differ there. A wrong cell is either a tag that the model missed (a false negative, FN) or a tag that it added
by mistake (a false positive, FP).
"""

# %% id="cell-9"
wrong = true != pred
wrong

# %% [markdown] id="cell-10"
"""
Four cells are wrong. There are N = 2 tickets and L = 4 possible tags, so the grid has eight cells.
"""

# %% id="cell-11"
wrong.sum() / (2 * 4)

# %% [markdown] id="cell-12"
"""
Python counts True as 1 and False as 0. So `np.mean` gives the same share of wrong cells, for a grid of any size.
"""

# %% id="cell-13"
np.mean(wrong)

# %% [markdown] id="cell-14"
r"""
## The formula

The share of wrong cells is called the **Hamming loss**. It goes from 0 to 1. A *loss* measures mistakes, so **0 is best**.

$$\text{Hamming loss} = \frac{\text{wrong cells}}{N \times L} = \frac{FP + FN}{N \times L}$$

The course's library accepts grids or sets. With sets, use `labels` to list all the possible tags.
"""

# %% id="cell-15"
hamming_loss(true_sets, pred_sets, labels=tags)

# %% [markdown] id="cell-16"
"""
A stricter metric is **exact match**, which is the share of tickets whose tags are all correct. A partly correct ticket counts as wrong.
For multi-label data, `accuracy_score` calculates exact match.
"""

# %% id="cell-17"
accuracy_score(true_sets, pred_sets)

# %% [markdown] id="cell-18"
"""
The next picture shows both grids. The colours of the predicted grid show the four outcomes of lesson 01: TP, FN, FP and TN. You can click a cell in either grid to change it.
"""

# %% id="cell-19"
views.label_grid()

# %% [markdown] tags=["answer"] id="cell-20"
"""
Each corrected cell lowers the Hamming loss by 1/8. A false negative and a false positive count equally. Exact match changes only when you correct
the *last* wrong cell of a ticket. So Hamming loss shows small improvements that exact match does not show.
"""

# %% tags=["claim"]
for mended_once in ({"pred_1": "A"}, {"pred_1": "ACD"}, {"pred_2": "D"}, {"pred_2": "ABD"}):
    facts = views.label_grid.draw(**mended_once).facts
    assert (facts["loss"], facts["exact"]) == (3 / 8, 0)
assert views.label_grid.draw(pred_1="AC").facts["exact"] == 0.5

# %% [markdown] id="cell-21"
"""
## Your turn

**Exercise 1.** `true` and `pred` are grids of 0 and 1, and they can have any size. Return the Hamming loss.
"""


# %% id="cell-22"
def my_hamming_loss(true, pred):
    # solution
    return np.mean(true != pred)


check("hamming_loss", my_hamming_loss)

# %% [markdown] id="cell-23"
"""
**Exercise 2: find the bug.** A colleague's function for exact match sometimes gives a higher result than the library does. Find the cause, and correct the function.
With `axis=1`, `np.sum` adds up each row separately, so it gives one number for each ticket.
"""


# %% id="cell-24"
def my_exact_match(true, pred):
    # bug: errors = true - pred
    errors = true != pred
    errors_per_ticket = np.sum(errors, axis=1)
    return np.mean(errors_per_ticket == 0)


check("exact_match", my_exact_match)

# %% [markdown] id="cell-25"
"""
## A longer list of tags

Answer this question first, and then check your answer with the picture.
"""

# %% id="cell-26"
predict("unused_tags")

# %% id="cell-27"
views.unused_labels()

# %% [markdown] tags=["answer"] id="cell-28"
"""
With 36 unused tags, the loss is `=hamming_loss(true_sets, pred_sets, labels=tags + [str(i) for i in range(36)])`.
That is ten times lower than before, although the model makes the same mistakes. Accuracy had the same problem in lesson 01: many true
negatives make the result look good. So never compare Hamming losses that use different lists of tags.
"""

# %% [markdown] id="cell-29"
"""
## A real model

There are six possible tags: *cancel*, *damaged*, *praise*, *refund*, *repeat* (the customer has written before) and *urgent*. Each of our 240 tickets has 0 to 3 of them. For each tag, we asked flan-t5-base a yes-or-no question
and recorded its score, which is its probability of "yes". Here are the six scores of one ticket.
"""

# %% id="cell-30"
tickets = datasets.tickets()
print(datasets.quote(tickets.text[30]))
print(_("True tags:"), sorted(tickets.tags[30]))
dict(zip(datasets.TAGS, tickets.tag_scores[30]))

# %% [markdown] id="cell-31"
"""
At a threshold of 0.5, the model correctly gives this ticket the tag *refund*, and wrongly gives it *cancel*.
"""

# %% id="cell-32"
views.ticket_grid()

# %% tags=["claim"]
usual, generous = (views.ticket_grid.draw(cut=cut).facts for cut in (0.5, 0.2))
assert generous["counts"].fn < usual["counts"].fn and generous["loss"] > usual["loss"]
assert usual["counts"].tn > 24 and tickets.tag_matrix.sum(axis=1).max() == 3

# %% [markdown] tags=["answer"] id="cell-33"
"""
On tickets 16 to 23, the false negatives fall from `=usual["counts"].fn` to `=generous["counts"].fn`, but the false positives rise from `=usual["counts"].fp` to
`=generous["counts"].fp`. Both kinds of mistake count equally, so the loss rises. Notice also that most cells are true negatives at a threshold of 0.5.
"""

# %% [markdown] id="cell-34"
"""
Now we calculate the loss on all the tickets. `tag_matrix` is the grid of the ground truth, with 240 rows and 6 columns.
"""

# %% id="cell-35"
tagged = tickets.tag_scores >= 0.5
hamming_loss(tickets.tag_matrix, tagged)

# %% [markdown] id="cell-36"
"""
So `=1 - hamming_loss(tickets.tag_matrix, tagged):.0%` of the cells are correct, which sounds good. But we need a baseline.
What is the loss of a model that never gives a tag?
"""

# %% id="cell-37"
nothing = np.zeros_like(tagged)  # a grid of the same shape, all 0
hamming_loss(tickets.tag_matrix, nothing)

# %% tags=["claim"]
assert tickets.tags[30] == {"refund"} and tagged[30].tolist() == [1, 0, 0, 1, 0, 0]
losses = np.array(
    [hamming_loss(tickets.tag_matrix, tickets.tag_scores >= c / 100) for c in range(101)]
)
best_cuts = np.flatnonzero(np.isclose(losses, losses.min())) / 100
assert len(best_cuts) == 2
found = tagged[tickets.tag_matrix == 1].mean()
assert found < 0.5 and tickets.tag_matrix.mean() < 0.5
assert views.empty_predictions.draw(cut=1).facts["counts"].tp == 0

# %% id="cell-38"
views.empty_predictions()

# %% [markdown] tags=["answer"] id="cell-39"
"""
The lowest loss that this slider can reach is `=losses.min()`. At a threshold of 1, the model gives no tags, and the loss is `=losses[-1]`.
That loss still looks small, because most cells of the ground truth are 0.
"""

# %% [markdown] id="cell-40"
"""
Hamming loss does not say which kind of mistake the model makes. The next figure shows the false negatives and false positives of each tag.
With `axis=0`, `np.sum` adds up each column separately. You can try another threshold in the first line.
"""

# %% id="cell-41"
given = tickets.tag_scores >= 0.5
missed = np.sum((tickets.tag_matrix == 1) & ~given, axis=0)  # ~ means "not"
added = np.sum((tickets.tag_matrix == 0) & given, axis=0)
plt.bar(datasets.TAGS, missed, color=views.COLOURS["FN"], hatch="xx", label=_("FN: missed"))
label = _("FP: added by mistake")
plt.bar(datasets.TAGS, added, bottom=missed, color=views.COLOURS["FP"], label=label)
plt.ylabel(_("wrong cells"))
plt.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
views.show_figure(_("Wrong cells for each tag, split into false negatives and false positives."))

# %% tags=["claim"]
assert missed.sum() > added.sum()

# %% [markdown] id="cell-42"
"""
At a threshold of 0.5, most mistakes are false negatives. The loss is small, but the model finds only `=found:.0%` of the true tags. Its exact match is
`=accuracy_score(tickets.tag_matrix, tagged)`, and the baseline that gives no tags has `=accuracy_score(tickets.tag_matrix, nothing)`.
"""

# %% [markdown] id="cell-43"
"""
## Which tags should the model suggest?

The support desk wants the model to suggest tags. It has chosen a low threshold, 0.3, to get many suggestions. An employee then removes each wrong tag and adds each missing tag. Every correction takes one click, so Hamming loss measures the employee's work.

With no suggestions, the employee must add every tag by hand. The code below gives the loss with the model's suggestions, and then the loss with no suggestions.
"""

# %% id="cell-44"
truth, suggested = tickets.tag_matrix, tickets.tag_scores >= 0.3
hamming_loss(truth, suggested), hamming_loss(truth, nothing)

# %% tags=["claim"]
assert 0 < hamming_loss(truth, nothing) - hamming_loss(truth, suggested) < 0.01

# %% [markdown] id="cell-45"
"""
**Exercise 3: a decision.** The two losses are almost the same, so the suggestions save almost no work in total. Perhaps only some of the tags are useful. You can switch off a tag, so that the model never suggests it.

- When a tag is on, the employee clicks once for each false positive and each false negative.
- When a tag is off, the employee must add it by hand, with one click for each ticket that needs it.

The employee wants to finish all 240 tickets with as few clicks as possible. Which tags should you switch off? Return a list, as in `return ["refund", "praise"]`.
The columns of `truth` and `suggested` are in the order of `datasets.TAGS`.
"""


# %% id="cell-46"
def my_tags_to_switch_off():
    # solution
    clicks_on = np.sum(suggested != truth, axis=0)
    clicks_off = np.sum(truth, axis=0)
    return [tag for tag, on, off in zip(datasets.TAGS, clicks_on, clicks_off) if on > off]


check("tags_to_switch_off", my_tags_to_switch_off)

# %% tags=["claim"]
from llmeval_lite import paired_difference

assert len(my_tags_to_switch_off()) == 3
gaps = [
    paired_difference(accuracy_score, truth[:, n], suggested[:, n], nothing[:, n]) for n in range(6)
]
uncertain = [tag for tag, gap in zip(datasets.TAGS, gaps) if gap.low < 0 < gap.high]
assert len(uncertain) > 1  # the check's finding says that some differences are small

# %% [markdown] id="cell-47"
"""
## Traps

**Dividing by N + L instead of N × L.** Our first grid has 2 × 4 = 8 cells, not 6. If you try your code only on a 2 by 2 grid, you will not notice this bug, because 2 + 2 equals 2 × 2.

**Thinking that the loss is the number of mistakes per ticket.** A loss of 0.5 means that half of the cells are wrong. To get the mistakes per ticket, multiply the loss by
the number of possible tags. In our first grid, that is 0.5 × 4 = 2.
"""

# %% [markdown] id="cell-48"
"""
**Forgetting to put each ticket's tags in a set.** Imagine that there is only one ticket. Its true tags are `a`, `b` and `c`, and its predicted tags are `f`, `b` and `k`. The correct way to write the true tags is `[{"a", "b", "c"}]`: a list of tickets, with one set for each ticket. The code below leaves out the braces.
"""

# %% id="cell-49"
hamming_loss(["a", "b", "c"], ["f", "b", "k"])

# %% [markdown] id="cell-50"
"""
Each list has three elements, so the library thinks that there are three tickets. It compares `a` with `f`, `b` with `b`, and `c` with `k`, and returns 2/3.

The code below does it correctly: it puts the tags of the one ticket in a set. The model makes four mistakes, because it misses `a` and `c`, and adds `f` and `k`.

- Without `labels`, the library knows only the five tags that appear. So the loss is 4/5.
- With `labels`, we can say that all 26 letters are possible tags. The loss is then 4/26.
"""

# %% id="cell-51"
one_true, one_pred = [{"a", "b", "c"}], [{"f", "b", "k"}]
alphabet = list("abcdefghijklmnopqrstuvwxyz")
hamming_loss(one_true, one_pred), hamming_loss(one_true, one_pred, labels=alphabet)

# %% [markdown] id="1a0b0314"
"""
## At work

In a CSV file, a ticket's tags are usually stored in one string, such as `refund|urgent`. If a ticket has no tags, pandas reads NaN. `fillna("")` replaces NaN with an empty string.

scikit-learn's metrics do not accept sets, so we need grids. Its tool `MultiLabelBinarizer` makes them (a "binarizer" turns tags into 0 and 1).
The method `fit` finds the possible tags in the data, and `transform` makes the grid. `fit_transform` does both. After `fit`, the possible tags are in the attribute `classes_`. Let us print them.
"""

# %% tags=["at-work"] id="241fe0aa"
import pandas as pd
from sklearn.preprocessing import MultiLabelBinarizer

table = pd.read_csv(datasets.WORK / "tags.csv").fillna("")
print(MultiLabelBinarizer().fit(table["actual"]).classes_)

# %% tags=["claim", "at-work"]
assert {len(name) for name in MultiLabelBinarizer().fit(table["actual"]).classes_} == {1}

# %% [markdown] id="954d4641"
"""
It took each *letter* as a tag, and it gave no warning. We must first split each string into a set of tags.

scikit-learn's `hamming_loss` has no argument `labels`. So we give the list of possible tags to the binarizer instead, in its argument `classes`.
"""

# %% tags=["at-work"] id="0d5be935"
import pandas as pd
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

table = pd.read_csv(datasets.WORK / "tags.csv").fillna("")
binarizer = MultiLabelBinarizer(classes=datasets.TAGS)
true_grid = binarizer.fit_transform([set(text.split("|")) - {""} for text in table["actual"]])
pred_grid = binarizer.fit_transform([set(text.split("|")) - {""} for text in table["predicted"]])
print("scikit-learn:", metrics.hamming_loss(true_grid, pred_grid))
print("llmeval_lite:", hamming_loss(tickets.tag_matrix, tagged))

# %% tags=["claim", "at-work"]
assert (true_grid == tickets.tag_matrix).all() and (pred_grid == tagged).all()
assert np.isclose(metrics.hamming_loss(true_grid, pred_grid), hamming_loss(true_grid, tagged))

# %% [markdown] id="558d3f58"
"""
The two libraries agree. (`"".split("|")` returns `[""]`, so we remove that empty string from each set.)
"""

# %% [markdown] id="cell-52"
"""
## Key points

- Hamming loss is the share of wrong cells in the grid of tickets and tags. 0 is best.
- Exact match counts only the tickets that are completely correct. Report both metrics.
- When most cells are 0, a model that gives no tags has a low loss. Report that baseline, and the number of possible tags.

## Quiz
"""

# %% id="cell-53"
quiz("hamming_loss")

# %% [markdown] tags=["optional", "live-only"] id="my-results-text"
"""
## Your own results

This section is optional. If you have results from a model of your own, save them as `my_results.csv` in the same folder as this lesson.
The code below applies this lesson to that file. If there is no such file, a message tells you how to make one.
"""

# %% tags=["live-only"] id="my-results"
views.my_results("hamming_loss")

# %% [markdown] id="cell-54"
"""
## Further reading

- [`hamming_loss`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.hamming_loss.html), from scikit-learn, compares
  this metric with the "zero-one loss", which is 1 minus exact match.
- [Do Hamming loss and subset accuracy really conflict with each other?](https://arxiv.org/abs/2011.07805), by Wu and Zhu, is a mathematical paper
  on when improving one metric also improves the other. "Subset accuracy" is another name for exact match.

The next lesson has a metric that rewards partly correct predictions, but ignores true negatives.
"""
