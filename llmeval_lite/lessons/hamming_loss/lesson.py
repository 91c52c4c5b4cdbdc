# %% [markdown]
"""
# 04 · Hamming loss

A ticket should be tagged *refund* and *urgent*. The model says *refund* and *cancel*. That is not
right, and it is not all wrong. **How wrong is it?**

By the end of this lesson you will be able to:

- turn sets of tags into a grid of yes-or-no decisions;
- work out Hamming loss and exact match;
- tell when a tiny loss is no achievement.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from llmeval_lite import accuracy_score, datasets, hamming_loss, views
from llmeval_lite.exercises import check, predict, quiz

views.use_course_style()

# %% [markdown]
"""
## From tags to a grid

When an item can have several labels at once, the task is called **multi-label**. Imagine two tickets
and four possible tags. Each ticket's tags are a Python set.
"""

# %%
tags = ["A", "B", "C", "D"]
true_sets = [{"A", "C"}, {"B", "D"}]
pred_sets = [{"A", "D"}, {"A", "D"}]

# %% [markdown]
"""
Each tag is its own yes-or-no question. So draw a grid with a row for each ticket and a column for each
tag, and write 1 where the ticket has the tag.
"""

# %%
true = np.array([[int(tag in ticket) for tag in tags] for ticket in true_sets])
true

# %% [markdown]
"""
Do the same for the predictions.
"""

# %%
pred = np.array([[int(tag in ticket) for tag in tags] for ticket in pred_sets])
pred

# %% [markdown]
"""
A cell is wrong where the two grids differ. It may be a tag that was missed (FN), or one that was added
in error (FP).
"""

# %%
wrong = true != pred
wrong

# %% [markdown]
"""
Four cells are wrong. There are N = 2 tickets and L = 4 labels, so eight cells in all.
"""

# %%
wrong.sum() / (2 * 4)

# %% [markdown]
"""
For a grid of any size, `wrong.size` is its number of cells. And since True counts as 1, the mean does it all.
"""

# %%
np.mean(wrong)

# %% [markdown]
r"""
## The formula

That share is the **Hamming loss**. It runs from 0 to 1 and, being a loss, **0 is best**.

$$\text{Hamming loss} = \frac{\text{wrong cells}}{N \times L} = \frac{FP + FN}{N \times L}$$

The library takes grids or sets. With sets, `labels` tells it every tag that could be given.
"""

# %%
hamming_loss(true_sets, pred_sets, labels=tags)

# %% [markdown]
"""
Its strict cousin is **exact match**: the share of tickets whose whole set is right, with no part
marks. That is what accuracy means for sets.
"""

# %%
accuracy_score(true_sets, pred_sets)

# %% [markdown]
"""
Here are both grids. Each predicted cell is one of lesson 01's four outcomes, and a click flips it.
"""

# %%
views.label_grid()

# %% [markdown] tags=["answer"]
"""
Every mended cell takes off 1/8, whether it was a miss or a false alarm. Exact match moves only when
the *last* wrong cell of a ticket is mended. Hamming loss sees progress that exact match cannot.
"""

# %% tags=["claim"]
for mended_once in ({"pred_1": "A"}, {"pred_1": "ACD"}, {"pred_2": "D"}, {"pred_2": "ABD"}):
    facts = views.label_grid.draw(**mended_once).facts
    assert (facts["loss"], facts["exact"]) == (3 / 8, 0)
assert views.label_grid.draw(pred_1="AC").facts["exact"] == 0.5

# %% [markdown]
"""
## Your turn

**Exercise 1.** `true` and `pred` are grids of 0 and 1, of any size. Return the Hamming loss.
"""


# %%
def my_hamming_loss(true, pred):
    # solution
    return np.mean(true != pred)


check("hamming_loss", my_hamming_loss)

# %% [markdown]
"""
**Exercise 2.** Return exact match, as a share of the tickets. In numpy, `axis=1` means "along each row":
`np.sum(true, axis=1)` gives one total for each ticket, and `np.all` and `np.any` work the same way.
"""


# %%
def my_exact_match(true, pred):
    # solution
    return np.mean(np.all(true == pred, axis=1))


check("exact_match", my_exact_match)

# %% [markdown]
"""
## A longer list of tags
"""

# %%
predict("unused_tags")

# %%
views.unused_labels()

# %% [markdown] tags=["answer"]
"""
With 36 unused tags the loss is `=hamming_loss(true_sets, pred_sets, labels=tags + [str(i) for i in range(36)])`,
a tenth of what it was, and no mistake has been mended. This is lesson 01's accuracy problem again: true
negatives pad the score. Never compare Hamming losses across different lists of tags.
"""

# %% [markdown]
"""
## A real model

Our 240 tickets have up to three of six tags. We asked flan-t5-base one yes-or-no question for each tag,
and kept its score for "yes".
"""

# %%
tickets = datasets.tickets()
print(datasets.quote(tickets.text[21]))
print(_("True tags:"), sorted(tickets.tags[21]))
dict(zip(datasets.TAGS, tickets.tag_scores[21]))

# %% [markdown]
"""
At a threshold of 0.5 it finds *refund* and wrongly adds *cancel*. You can find that ticket, number 21, in the grid below.
"""

# %%
views.ticket_grid()

# %% tags=["claim"]
usual, generous = (views.ticket_grid.draw(cut=cut).facts for cut in (0.5, 0.2))
assert generous["counts"].fn < usual["counts"].fn and generous["loss"] > usual["loss"]
assert usual["counts"].tn > 24 and tickets.tag_matrix.sum(axis=1).max() == 3

# %% [markdown] tags=["answer"]
"""
On tickets 16 to 23, misses fall from `=usual["counts"].fn` to `=generous["counts"].fn`, but false alarms rise from `=usual["counts"].fp` to
`=generous["counts"].fp`. Each counts the same, so the loss goes up. Notice, too, how much of the grid is grey at 0.5: tags rightly left off.
"""

# %% [markdown]
"""
Now the loss over all the tickets. `tag_matrix` is the true grid, with 240 rows and 6 columns.
"""

# %%
tagged = tickets.tag_scores >= 0.5
hamming_loss(tickets.tag_matrix, tagged)

# %% [markdown]
"""
`=1 - hamming_loss(tickets.tag_matrix, tagged):.0%` of cells are right, which sounds fine. Before we
cheer, let's score a "model" that never gives a tag.
"""

# %%
nothing = np.zeros_like(tagged)  # a grid of the same shape, all 0
hamming_loss(tickets.tag_matrix, nothing)

# %% tags=["claim"]
assert tickets.tags[21] == {"refund"} and tagged[21].tolist() == [1, 0, 0, 1, 0, 0]
losses = np.array(
    [hamming_loss(tickets.tag_matrix, tickets.tag_scores >= c / 100) for c in range(101)]
)
best_cuts = np.flatnonzero(np.isclose(losses, losses.min())) / 100
assert len(best_cuts) == 2
found = tagged[tickets.tag_matrix == 1].mean()
assert found < 0.5 and tickets.tag_matrix.mean() < 0.5
assert views.empty_predictions.draw(cut=1).facts["counts"].tp == 0

# %%
views.empty_predictions()

# %% [markdown] tags=["answer"]
"""
At its best, with a threshold of `=best_cuts[0]` or `=best_cuts[1]`, the model's loss is `=losses.min()` against `=losses[-1]` for doing
nothing. At 1 it finds no tag at all, and that loss still looks small.
Most cells are 0, so saying "no" is usually right.
"""

# %% [markdown]
"""
The loss also lumps the two kinds of mistake together. Let's pull them apart, tag by tag. Try another
threshold in the first line.
"""

# %%
given = tickets.tag_scores >= 0.5
missed = np.sum((tickets.tag_matrix == 1) & ~given, axis=0)  # ~ is "not"; axis=0 is down columns
added = np.sum((tickets.tag_matrix == 0) & given, axis=0)
plt.bar(datasets.TAGS, missed, color=views.COLOURS["FN"], hatch="xx", label=_("FN: missed"))
label = _("FP: added in error")
plt.bar(datasets.TAGS, added, bottom=missed, color=views.COLOURS["FP"], label=label)
plt.ylabel(_("wrong cells"))
plt.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
views.show_figure(_("Wrong cells for each tag, split into misses and tags added in error."))

# %% tags=["claim"]
assert missed.sum() > added.sum()

# %% [markdown]
"""
At 0.5 most mistakes are misses: behind that small loss, the model finds only `=found:.0%` of the true tags. Exact match is
`=accuracy_score(tickets.tag_matrix, tagged)`, against `=accuracy_score(tickets.tag_matrix, nothing)` for
giving no tags.
"""

# %% [markdown]
"""
## Which tags are worth having?

The desk wants the model to tick the tags in advance, generously, from a threshold of 0.3. An agent then puts
each wrong cell right with one click, so Hamming loss is a fair measure of the work.
"""

# %%
truth, suggested = tickets.tag_matrix, tickets.tag_scores >= 0.3
hamming_loss(truth, suggested), hamming_loss(truth, nothing)

# %% tags=["claim"]
assert 0 < hamming_loss(truth, nothing) - hamming_loss(truth, suggested) < 0.01

# %% [markdown]
"""
**Exercise 3: a decision.** That is barely better than ticking nothing. But each tag can be switched off, so that the
model never ticks it. Which tags should be, to leave the fewest clicks? Return a list, as in `return ["refund", "praise"]`.
The columns are in the order of `datasets.TAGS`.
"""


# %%
def my_tags_to_switch_off():
    # solution
    clicks_on = np.sum(suggested != truth, axis=0)
    clicks_off = np.sum(truth, axis=0)
    return [tag for tag, on, off in zip(datasets.TAGS, clicks_on, clicks_off) if on > off]


check("tags_to_switch_off", my_tags_to_switch_off)

# %% tags=["claim"]
assert len(my_tags_to_switch_off()) == 3

# %% [markdown]
"""
## Traps

**N + L for N × L.** Our grid has 2 × 4 = 8 cells, not 6. A check by hand on a 2 by 2 grid won't catch
this, since 2 + 2 is 2 × 2.

**Reading it as a count.** A loss of 0.5 does not mean half a tag wrong. Multiply by L for the wrong tags
in an average ticket: here, two.
"""

# %% [markdown]
"""
**A list where you meant a set.** One ticket's tags must be a set, inside the list of tickets. Without the set,
these are read as three tickets with one label each, and compared position by position: 2 of 3 differ.
"""

# %%
hamming_loss(["a", "b", "c"], ["f", "b", "k"])

# %% [markdown]
"""
As *one* item with a set of labels, four cells are wrong: a, c, f and k. But four out of how many? That
depends on the list of labels: the five that were seen (4/5), or the whole alphabet (4/26). So pass `labels`, with
every tag that the model could have given.
"""

# %%
one_true, one_pred = [{"a", "b", "c"}], [{"f", "b", "k"}]
alphabet = list("abcdefghijklmnopqrstuvwxyz")
hamming_loss(one_true, one_pred), hamming_loss(one_true, one_pred, labels=alphabet)

# %% [markdown]
"""
## Key points

- Hamming loss is the share of wrong cells in the items × labels grid. 0 is best.
- Exact match gives no part marks. Report the two together.
- When most cells are 0, giving none scores well. Show that baseline, and say what L is.

## Quiz
"""

# %%
quiz("hamming_loss")

# %% [markdown]
"""
## Further reading

- [`hamming_loss`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.hamming_loss.html), from scikit-learn: its notes
  set the loss beside the all-or-nothing "zero-one loss", which is 1 minus exact match.
- [Do Hamming loss and subset accuracy really conflict with each other?](https://arxiv.org/abs/2011.07805), by Wu and Zhu: theory, for
  the keen, on when aiming at one serves the other. "Subset accuracy" is exact match.

We want part marks without a reward for all those empty cells.
"""
