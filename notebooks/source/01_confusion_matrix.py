# %% [markdown]
"""
# 01 · The confusion matrix

A vendor says that its model sorts support tickets with **92% accuracy**. Should the desk buy it?

You can't tell yet. By the end of this lesson you will be able to:

- sort any yes-or-no prediction into one of four outcomes;
- work out accuracy, precision and recall, and say what each one tells you;
- spot a high accuracy that means nothing.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from llmeval_lite import confusion_matrix, datasets, precision_score, recall_score, views
from llmeval_lite.exercises import check, predict, quiz

views.use_course_style()  # the course's colours, and numbers shown to four digits

# %% [markdown]
"""
## Four ways to be right or wrong

Imagine the morning after an outage. Of 100 tickets, 90 are **red** (a person must answer today) and
10 are **green** (they can wait).
"""

# %%
actual = np.array(["red"] * 90 + ["green"] * 10)

# %% [markdown]
"""
The vendor's model calls 85 of the red tickets red and 5 of them green. Of the green tickets, it calls
3 red and 7 green.
"""

# %%
predicted = np.array(["red"] * 85 + ["green"] * 5 + ["red"] * 3 + ["green"] * 7)

# %% [markdown]
"""
Each possible answer is called a **class**, or a label. The class that we are looking for is **positive**. Here that is red; it has nothing to do with
good news. When the model says "positive", we say that it *flags* the ticket.

A red ticket called red is a **true positive** (TP), a hit. Let's count them: `==` compares every
ticket at once, `&` joins two comparisons, and `np.sum` counts the Trues. (On arrays, Python's `and`
does not work, and each comparison needs its brackets.)
"""

# %%
tp = np.sum((actual == "red") & (predicted == "red"))
tp

# %% [markdown]
"""
A red ticket called green is a **false negative** (FN), a miss. Somebody who needed help is left waiting.
"""

# %%
fn = np.sum((actual == "red") & (predicted == "green"))
fn

# %% [markdown]
"""
A green ticket called red is a **false positive** (FP), a false alarm. Somebody on the desk hurries for nothing.
"""

# %%
fp = np.sum((actual == "green") & (predicted == "red"))
fp

# %% [markdown]
"""
A green ticket called green is a **true negative** (TN), rightly left alone.

To remember the names, read them backwards. The second word is what the model said. The first is
whether it was right.
"""

# %%
tn = np.sum((actual == "green") & (predicted == "green"))
tn

# %% [markdown]
"""
Put the four in a table and you have the **confusion matrix**. Rows are what is actually so, columns
are what was predicted, and we put the positive class first.

| | predicted red | predicted green |
|---|---|---|
| **actual red** | TP = `=tp` | FN = `=fn` |
| **actual green** | FP = `=fp` | TN = `=tn` |

The library counts them in one call.
"""

# %%
confusion_matrix(actual, predicted, labels=["red", "green"])

# %% [markdown]
r"""
## Three questions, three scores

Each score runs from 0 to 1, and 1 is best. **Accuracy** asks: of all tickets, how many did the model get right?

$$\text{accuracy} = \frac{TP + TN}{TP + FN + FP + TN}$$
"""

# %%
(tp + tn) / (tp + fn + fp + tn)

# %% [markdown]
r"""
That is the vendor's claim. **Precision** asks: when the model flags a ticket, how often is it right?
It reads down the "predicted red" column. High precision means few false alarms.

$$\text{precision} = \frac{TP}{TP + FP} = \frac{`=tp`}{`=tp + fp`}$$
"""

# %%
precision_score(actual, predicted, pos_label="red")

# %% [markdown]
r"""
**Recall** asks: of the tickets that really were red, how many did the model find? It reads along the
"actual red" row. High recall means few misses.

$$\text{recall} = \frac{TP}{TP + FN} = \frac{`=tp`}{`=tp + fn`}$$
"""

# %%
recall_score(actual, predicted, pos_label="red")

# %% [markdown]
"""
Now change the four counts yourself. The outlined cells are the ones in the chosen formula.
"""

# %%
views.four_counts()

# %% [markdown] tags=["answer"]
"""
False alarms pull down precision and accuracy, but recall stays at `=tp / (tp + fn)`: it never looks
at green tickets. TN is in neither precision nor recall.

Press **Always red**. A model that never reads a ticket has an accuracy of `=np.mean(actual == "red")`.
The vendor beats that by two tickets in a hundred.
"""

# %% [markdown]
"""
## Your turn

**Exercise 1.** Without scrolling up, write precision. You will not need all four counts.
"""


# %%
def my_precision(tp, fn, fp, tn):
    # solution
    return tp / (tp + fp)


check("precision", my_precision)

# %% [markdown]
"""
**Exercise 2.** Labels often come as numpy arrays of 1 (positive) and 0 (negative). Count the four
outcomes, and return them in the order `tp, fn, fp, tn`.
"""


# %%
def count_outcomes(actual, predicted):
    # solution
    tp = np.sum((actual == 1) & (predicted == 1))
    fn = np.sum((actual == 1) & (predicted == 0))
    fp = np.sum((actual == 0) & (predicted == 1))
    tn = np.sum((actual == 0) & (predicted == 0))
    return tp, fn, fp, tn


check("count_outcomes", count_outcomes)

# %% [markdown]
"""
## When the positives are rare

On an ordinary day the desk has a different job for the model: find the **complaints**. They are now
the positive class, and there are not many of them. Choose an answer before you go on.
"""

# %%
predict("flag_nothing")

# %%
views.rare_complaints()

# %% [markdown] tags=["answer"]
"""
The lines cross at 10 complaints in 100. Below that, doing nothing wins on accuracy. So always ask
what a model that gives the commonest answer every time would score. That is the **baseline**.

Watch precision too. At 2 in 100 the working model's is only `=18 / (18 + 98)`, because a small share
of many ordinary tickets is more than a large share of a few complaints.
"""

# %% tags=["claim"]
assert "ties with" in views.rare_complaints.draw(share=10).says
assert f"{18 / 116:.4g}" in views.rare_complaints.draw(share=2).html()

# %% [markdown]
"""
## A real model

We asked flan-t5-base, a small language model, "Is the customer complaining?" about 240 model-written,
model-labelled tickets. Besides its reply we kept the probability that it gave to "yes" rather than "no".
People call that the ticket's **score**, too. It measures how sure the model is, not how well it did.
"""

# %%
tickets = datasets.tickets()
print(tickets.text[2])
print("Reply:", tickets.complaint_reply[2], "  Score:", tickets.complaint_score[2])

# %% [markdown]
"""
To turn scores into decisions we need a **threshold**: flag every ticket that scores at least this
much. The model's own yes or no amounts to a threshold of 0.5. The truth is in `tickets.complaint`,
with 1 for a complaint, and True counts as 1.
"""

# %%
flagged = tickets.complaint_score >= 0.5
confusion_matrix(tickets.complaint, flagged, labels=[1, 0])

# %% tags=["claim"]
assert [reply == "yes" for reply in tickets.complaint_reply] == flagged.tolist()
assert recall_score(tickets.complaint, flagged) == 1 / 3
enough = np.floor(np.sort(tickets.complaint_score[tickets.complaint == 1])[-54] * 100) / 100
alarms = np.sum((tickets.complaint_score >= enough) & (tickets.complaint == 0))

# %% [markdown]
"""
That is an accuracy of `=np.mean(flagged == tickets.complaint)`, where flagging nothing would score
`=np.mean(tickets.complaint == 0)`. The top row shows what accuracy hides: of `=tickets.complaint.sum()` complaints,
the model catches `=flagged[tickets.complaint == 1].sum()` and misses the rest. But nobody forces us to use 0.5.
"""

# %%
views.threshold()

# %% [markdown] tags=["answer"]
"""
You have to come down to `=enough`, and that brings `=alarms` false alarms. Precision falls to
`=precision_score(tickets.complaint, tickets.complaint_score >= enough)`. The two kinds of ticket
overlap, so no threshold separates them: you can only trade misses for false alarms.
"""

# %% [markdown]
"""
Here is the whole trade, in a figure that you can edit. We asked the question in two wordings, called
"options" and "plain". Change the first line to the other one. Does 0.5 still suit it?
"""

# %%
data = datasets.tickets("options")
cuts = np.arange(0, 0.52, 0.01)  # 0, 0.01, 0.02, ...
flags = [data.complaint_score >= cut for cut in cuts]
plt.plot(cuts, [recall_score(data.complaint, f) for f in flags], label="recall")
plt.plot(cuts, [precision_score(data.complaint, f) for f in flags], label="precision")
plt.gca().set(xlabel="threshold", ylabel="precision or recall", ylim=(0, 1.05))
plt.legend()
views.show_figure("As the threshold rises, recall falls and precision tends to climb.")

# %% tags=["claim"]
plain = datasets.tickets("plain")
caught = np.sum(plain.complaint_score[plain.complaint == 1] >= 0.5)
assert caught < 3

# %% [markdown] tags=["answer"]
"""
With "plain" the scores are all lower, and at 0.5 the model catches `=caught` of the 60 complaints. A threshold
belongs to one prompt. Change the wording, and you must choose it again.
"""

# %% [markdown]
"""
## A slider of your own

Three lines put a slider on any function. This one shows our first model's precision as its false
alarms grow. Make it show accuracy instead; its other counts were TP 85, FN 5 and TN 7.
"""


# %%
def my_view(fp=3):
    return f"Precision is {85 / (85 + fp):.4g}"


views.live(my_view, fp=(0, 100))

# %% [markdown] tags=["answer"]
"""
Accuracy is `(85 + 7) / (85 + 5 + fp + 7)`. At 3 false alarms it gives the vendor's `=(tp + tn) / 100`.
"""

# %% [markdown]
"""
## Traps

**Dividing by all predictions.** Precision is over the *positive* predictions only: `=tp` of `=tp + fp`,
not `=tp` of `=len(actual)`.

**Assuming that TP is top left.** Without `labels`, this library sorts the classes, as scikit-learn
(Python's usual machine-learning library) does. So 0 comes first, and the top left is TN.
"""

# %%
confusion_matrix([1, 1, 1, 0], [1, 0, 0, 0])

# %% [markdown]
"""
**Swapping the arguments.** The truth goes first. Swap the two and you get no error, only recall
under the name of precision.
"""

# %%
precision_score(predicted, actual, pos_label="red")

# %% [markdown]
"""
**0/0.** A model that flags nothing has no precision at all. Libraries warn and report 0. Choose for
yourself with `zero_division`; `np.nan`, "not a number", keeps it undefined.
"""

# %%
precision_score([1, 0, 0], [0, 0, 0], zero_division=np.nan)

# %% [markdown]
"""
## Key points

- Every yes-or-no prediction is a TP, FN, FP or TN. Look at those four before any score.
- Precision falls with false alarms. Recall falls with misses. The threshold trades one for the other.
- Accuracy means little until you know the baseline.

## Quiz
"""

# %%
quiz("confusion_matrix")

# %% [markdown]
"""
Precision and recall pull against each other, and the desk's manager wants one number.

**Next: [02 F1](02_f1.ipynb)**
"""
