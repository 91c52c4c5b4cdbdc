# %% [markdown] id="cell-0"
"""
# 01 · The confusion matrix

A company wants to sell a model to the support desk. The company says that the model has **92% accuracy**. Should the support desk buy it?

Accuracy alone cannot answer that question. By the end of this lesson you will be able to:

- name the four outcomes of a yes-or-no decision;
- calculate precision and recall, and say what each one tells you;
- recognise a useless model that has a high accuracy.
"""

# %% id="cell-1"
import matplotlib.pyplot as plt
import numpy as np

from llmeval_lite import confusion_matrix, datasets, precision_score, recall_score, views
from llmeval_lite.exercises import check, predict, quiz

views.use_course_style()  # use the course's colours, and show numbers with four digits

# %% [markdown] id="cell-2"
"""
## Four outcomes

Imagine 100 tickets on a very bad morning: 90 are *urgent*, and 10 are *routine*, which means that they can wait.
These correct labels are called the **ground truth**, or the gold labels. We keep them in a numpy array, which is like a list.
"""

# %% id="cell-3"
actual = np.array(["urgent"] * 90 + ["routine"] * 10)

# %% [markdown] id="cell-4"
"""
Each possible label is called a **class**, and a model that chooses a class is a **classifier**. The label that it
chooses is its **prediction**. The company's model predicts "urgent" for 85 of the 90 urgent tickets, and for 3 of the 10 routine tickets.
"""

# %% id="cell-5"
predicted = np.array(["urgent"] * 85 + ["routine"] * 5 + ["urgent"] * 3 + ["routine"] * 7)

# %% [markdown] id="cell-6"
"""
The class that we want to find is the **positive class**. Here "urgent" is positive and "routine" is negative.
When the model predicts the positive class, we say that it *flags* the ticket.

An urgent ticket that the model flags is a **true positive** (TP), also called a hit. In the next cell, `==` gives True or False for
every ticket, `&` means "and" for arrays, and `np.sum` counts the True values.
"""

# %% id="cell-7"
tp = np.sum((actual == "urgent") & (predicted == "urgent"))
tp

# %% [markdown] id="cell-8"
"""
An urgent ticket that the model does not flag is a **false negative** (FN), also called a miss. A customer who needs help has to wait.
"""

# %% id="cell-9"
fn = np.sum((actual == "urgent") & (predicted == "routine"))
fn

# %% [markdown] id="cell-10"
"""
A routine ticket that the model flags is a **false positive** (FP), also called a false alarm. An employee hurries for no reason.
"""

# %% id="cell-11"
fp = np.sum((actual == "routine") & (predicted == "urgent"))
fp

# %% [markdown] id="cell-12"
"""
A routine ticket that the model does not flag is a **true negative** (TN). The pictures call this "all clear".

Each of the four names has two words. The first word says whether the prediction was correct (true) or wrong (false). The second word says which class the model predicted.
"""

# %% id="cell-13"
tn = np.sum((actual == "routine") & (predicted == "routine"))
tn

# %% [markdown] id="cell-14"
"""
A table of the four counts is called a **confusion matrix**. Its rows are the ground truth, and its columns
are the predictions. This course puts the positive class first.

| | predicted urgent | predicted routine |
|---|---|---|
| **actual urgent** | TP = `=tp` | FN = `=fn` |
| **actual routine** | FP = `=fp` | TN = `=tn` |

The course's library, `llmeval_lite`, makes this table in one call.
"""

# %% id="cell-15"
confusion_matrix(actual, predicted, labels=["urgent", "routine"])

# %% [markdown] id="cell-16"
r"""
## Accuracy, precision and recall

These three metrics go from 0 to 1, and 1 is best. Accuracy is the share of all tickets that the model labels correctly.

$$\text{accuracy} = \frac{TP + TN}{TP + FN + FP + TN}$$
"""

# %% id="cell-17"
(tp + tn) / (tp + fn + fp + tn)

# %% [markdown] id="cell-18"
r"""
That is the company's 92%. **Precision** is the share of the flagged tickets that really are urgent.
It is high when there are few false positives. In the code, `pos_label` names the positive class.

$$\text{precision} = \frac{TP}{TP + FP} = \frac{`=tp`}{`=tp + fp`}$$
"""

# %% id="cell-19"
precision_score(actual, predicted, pos_label="urgent")

# %% [markdown] id="cell-20"
r"""
**Recall** is the share of the urgent tickets that the model flags. It is high when there are few false negatives.

$$\text{recall} = \frac{TP}{TP + FN} = \frac{`=tp`}{`=tp + fn`}$$
"""

# %% id="cell-21"
recall_score(actual, predicted, pos_label="urgent")

# %% [markdown] id="cell-22"
"""
Now change the four counts yourself. The matrix highlights the counts that the chosen metric uses.
"""

# %% id="cell-23"
views.four_counts()

# %% [markdown] tags=["answer"] id="cell-24"
"""
When you add false positives, precision and accuracy fall. Recall stays at `=tp / (tp + fn)`, because it uses only the
urgent tickets. TN changes neither precision nor recall.

Now press **Always urgent**. A model that flags every ticket without reading it has an accuracy of `=np.mean(actual == "urgent")`.
The company's accuracy is only a little higher.
"""

# %% tags=["claim"]
start = views.four_counts.draw().facts
for count in range(1, 101):
    alarms, clear = (views.four_counts.draw(**{name: count}).facts for name in ("fp", "tn"))
    assert alarms["recall"] == clear["recall"] == start["recall"]
    assert clear["precision"] == start["precision"]

# %% [markdown] id="cell-25"
"""
## Your turn

**Exercise 1.** Write precision without looking at the formula. You will not need all four counts.
"""


# %% id="cell-26"
def my_precision(tp, fn, fp, tn):
    # solution
    return tp / (tp + fp)


check("precision", my_precision)

# %% [markdown] id="cell-27"
"""
**Exercise 2: find the bug.** A colleague wrote this function to count the four outcomes. Its arguments are arrays of
1 (positive) and 0 (negative). Some of the counts that it returns are wrong. Correct the function.

In the code, `~` means "not". It changes True to False, and False to True.
"""


# %% id="cell-28"
def count_outcomes(actual, predicted):
    correct = actual == predicted
    # bug: positive = actual == 1
    positive = predicted == 1
    tp = np.sum(correct & positive)
    fn = np.sum(~correct & ~positive)
    fp = np.sum(~correct & positive)
    tn = np.sum(correct & ~positive)
    return tp, fn, fp, tn


check("count_outcomes", count_outcomes)

# %% [markdown] id="cell-29"
"""
## When one class is rare

The support desk also wants to find complaints, so "complaint" is now the positive class. Most tickets are not complaints.
When one class is much more common than another, the data has **class imbalance**. Answer this question before you continue.
"""

# %% id="cell-30"
predict("flag_nothing")

# %% id="cell-31"
views.rare_complaints()

# %% [markdown] tags=["answer"] id="cell-32"
"""
With fewer than 10 complaints in 100 tickets, the model that flags nothing has the higher accuracy. So always compare a model with a
**baseline**, which is a very simple method such as always predicting the most common class.

The useful model has a problem too. Suppose that 1,000 tickets contain 20 complaints and 980 other tickets. The model is wrong on 10% of each class.

- It misses 2 of the 20 complaints, and flags 18.
- It wrongly flags 98 of the 980 other tickets.

So most flags are wrong, and precision is only 18 / (18 + 98) = `=18 / (18 + 98)`.

This example also shows a new metric. The **false positive rate** is FP / (FP + TN). Here it is 98 / 980, or 10%.
"""

# %% tags=["claim"]
leaders = [views.rare_complaints.draw(share=share).facts["lazy_model"] for share in range(51)]
assert leaders == ["wins"] * 10 + ["ties"] + ["loses"] * 40
assert views.rare_complaints.draw(share=2).facts["precision"] == 18 / (18 + 98)

# %% [markdown] id="cell-33"
"""
## A real model

We gave each of our 240 tickets to flan-t5-base, a small language model. We asked it whether the customer is complaining.
Before it replies, the model calculates a probability for "yes". This is a number from 0 to 1, and we call it the ticket's *score*. A score near 1 means "almost certainly yes", and a score near 0 means "almost certainly no".
"""

# %% id="cell-34"
tickets = datasets.tickets()
print(datasets.quote(tickets.text[18]))
print(_("Reply:"), tickets.complaint_reply[18], _("  Score:"), tickets.complaint_score[18])

# %% [markdown] id="cell-35"
"""
The model replies "yes" whenever the score is 0.5 or more. This limit is called a **threshold**.
We have the scores, so we can apply any threshold ourselves. We start with 0.5, and flag every ticket whose score is at least that high.

The ground truth is `tickets.complaint`, in which 1 means a complaint.
The next cell stores the predictions as True or False. Python treats True as 1, so we can compare these predictions with the ground truth.
"""

# %% id="cell-36"
flagged = tickets.complaint_score >= 0.5
confusion_matrix(tickets.complaint, flagged, labels=[1, 0])

# %% tags=["claim"]
assert [reply == "yes" for reply in tickets.complaint_reply] == flagged.tolist()
assert recall_score(tickets.complaint, flagged) == 1 / 3
enough = np.floor(np.sort(tickets.complaint_score[tickets.complaint == 1])[-45] * 100) / 100
alarms = np.sum((tickets.complaint_score >= enough) & (tickets.complaint == 0))
assert max(views.threshold.draw(cut=cut / 100).facts["accuracy"] for cut in range(101)) < 1

# %% [markdown] id="cell-37"
"""
These four counts give an accuracy of `=np.mean(flagged == tickets.complaint)`. The baseline that flags nothing has an accuracy of `=np.mean(tickets.complaint == 0)`.
The top row of the matrix shows the real problem: the model finds only `=flagged[tickets.complaint == 1].sum()` of the `=tickets.complaint.sum()` complaints.

We can choose another threshold. Each shape below is a ticket. Drag the line, and point at a shape to read its ticket.
"""

# %% id="cell-38"
views.threshold()

# %% [markdown] tags=["answer"] id="cell-39"
"""
On this slider, the answer is a threshold of `=enough`. The model then finds at least 45 complaints, but it also gives `=alarms` false positives.
In the picture, the scores of the complaints overlap with the scores of the other tickets.
So no threshold can separate the two classes perfectly. A lower threshold gives fewer false negatives, but usually more false positives.
"""

# %% [markdown] id="cell-40"
"""
**Exercise 3: a decision.** The best threshold depends on the cost of each kind of mistake. A false negative costs the support desk
**40 minutes**, because the customer writes again and is angrier. A false positive costs **10 minutes**. Which threshold costs the least time
in total on these 240 tickets? Find it with code or with the picture above, and return it.
"""


# %% id="cell-41"
def my_threshold():
    actual, scores = tickets.complaint, tickets.complaint_score
    # solution
    thresholds = np.arange(101) / 100  # 0, 0.01, 0.02, ..., 1
    fn = np.array([np.sum((actual == 1) & (scores < t)) for t in thresholds])
    fp = np.array([np.sum((actual == 0) & (scores >= t)) for t in thresholds])
    return thresholds[np.argmin(40 * fn + 10 * fp)]  # argmin finds the position of the smallest


check("cheapest_threshold", my_threshold)

# %% tags=["claim"]
hits = [views.threshold.draw(cut=cut).facts["counts"][0] for cut in (enough, enough + 0.01)]
assert hits[0] >= 45 > hits[1] and enough > my_threshold() + 0.05

# %% [markdown] id="25df3dcf"
"""
## At work

At work, your results will often be in a CSV file. Most people read such a file with the pandas library, and calculate metrics with the
scikit-learn library (`sklearn`). Here are the same 240 predictions. `table["actual"]` is one column of the file, and its labels are "yes" and "no".
"""

# %% tags=["at-work"] id="e43be281"
import pandas as pd
from sklearn import metrics

table = pd.read_csv(datasets.WORK / "complaints.csv")
print(metrics.confusion_matrix(table["actual"], table["predicted"]))

# %% tags=["claim", "at-work"]
assert metrics.confusion_matrix(table["actual"], table["predicted"])[0, 0] == 168
assert np.sum((tickets.complaint == 0) & ~flagged) == 168

# %% [markdown] id="c5c20097"
"""
Did the model find `=np.sum((tickets.complaint == 0) & ~flagged)` complaints? No, the top left number is TN here. scikit-learn sorts the labels,
so "no" comes before "yes". To avoid this trap, give the order in `labels`, and name the positive class in `pos_label`.
"""

# %% tags=["at-work"] id="e681d443"
import pandas as pd
from sklearn import metrics

table = pd.read_csv(datasets.WORK / "complaints.csv")
print(metrics.confusion_matrix(table["actual"], table["predicted"], labels=["yes", "no"]))
print("scikit-learn:", metrics.recall_score(table["actual"], table["predicted"], pos_label="yes"))
print("llmeval_lite:", recall_score(tickets.complaint, flagged))

# %% tags=["claim", "at-work"]
assert metrics.recall_score(table["actual"], table["predicted"], pos_label="yes") == 1 / 3

# %% [markdown] id="cell-48"
"""
Now TP is at the top left, and both libraries give the same recall.

## Traps

**Dividing by all predictions.** Precision divides by the number of *positive* predictions. For the company's model it is `=tp` / `=tp + fp`,
not `=tp` / `=len(actual)`.

**Assuming that TP is at the top left.** If you forget `labels`, both libraries sort the classes in numerical or alphabetical order. In the next cell, the labels are 0 and 1, so the negative class comes first.
"""

# %% id="cell-49"
confusion_matrix([1, 1, 1, 0], [1, 0, 0, 0])

# %% [markdown] id="cell-50"
"""
**Swapping the arguments.** The ground truth must be the first argument. If you put the predictions first, there is no error message,
but `precision_score` returns the recall.
"""

# %% id="cell-51"
precision_score(predicted, actual, pos_label="urgent")

# %% [markdown] id="cell-52"
"""
**Dividing 0 by 0.** If a model flags nothing, its precision is 0/0, which is undefined. Both libraries then print a warning and return 0.
The argument `zero_division` chooses another result, such as `np.nan`, which means "not a number".
"""

# %% id="cell-53"
precision_score([1, 0, 0], [0, 0, 0], zero_division=np.nan)

# %% [markdown] tags=["optional"] id="8927a2fa"
"""
## More practice

This section is optional.
"""

# %% [markdown] id="cell-42"
"""
The next cell draws precision and recall at many thresholds. We recorded the model's replies to two prompts.

- The prompt named "options" ends with a list of the possible answers. All the scores above came from this prompt.
- The prompt named "plain" ends with the sentence "Answer yes or no."

Change `"options"` to `"plain"` in the first line. Is 0.5 a useful threshold for that prompt?
"""

# %% id="cell-43"
data = datasets.tickets("options")
thresholds = np.arange(0, 0.52, 0.01)  # 0, 0.01, 0.02, ...
flags = [data.complaint_score >= threshold for threshold in thresholds]
plt.plot(thresholds, [recall_score(data.complaint, f) for f in flags], label=_("recall"))
plt.plot(thresholds, [precision_score(data.complaint, f) for f in flags], label=_("precision"))
plt.gca().set(xlabel=_("threshold"), ylabel=_("precision or recall"), ylim=(0, 1.05))
plt.legend()
views.show_figure(_("As the threshold rises, recall falls and precision usually rises."))

# %% tags=["claim"]
plain = datasets.tickets("plain")
caught = np.sum(plain.complaint_score[plain.complaint == 1] >= 0.5)
assert caught < 3 and plain.complaint_score.std() < tickets.complaint_score.std()

# %% [markdown] tags=["answer"] id="cell-44"
"""
No. With the "plain" prompt, the scores are closer together, and the highest score is only `=plain.complaint_score.max():.2f`.
At a threshold of 0.5, this prompt finds only `=caught` of the 60 complaints. When you change a prompt, you must choose the threshold again.
"""

# %% [markdown] id="cell-45"
"""
You can also make a slider of your own: `views.live` adds one to any function. The function below shows the precision of the company's
model for any number of false positives. Change it to show accuracy. The other counts are TP = 85, FN = 5 and TN = 7.
"""


# %% id="cell-46"
def my_view(fp=3):
    return _(f"Precision is {85 / (85 + fp):.4g}")


views.live(my_view, fp=(0, 100))

# %% [markdown] tags=["answer"] id="cell-47"
"""
Accuracy is `(85 + 7) / (85 + 5 + fp + 7)`. With 3 false positives, this gives the company's `=(tp + tn) / 100`.
"""

# %% [markdown] id="cell-54"
"""
## Key points

- Every yes-or-no prediction is a TP, an FN, an FP or a TN. Look at these four counts first.
- False positives lower precision, and false negatives lower recall. A lower threshold usually gives fewer false negatives, but more false positives.
- Always compare accuracy with a baseline, especially when there is class imbalance.

## Quiz
"""

# %% id="cell-55"
quiz("confusion_matrix")

# %% [markdown] tags=["optional", "live-only"] id="my-results-text"
"""
## Your own results

This section is optional. If you have results from a model of your own, save them as `my_results.csv` in the same folder as this lesson.
The next cell applies this lesson to that file. If there is no such file, the cell tells you which columns it needs.
"""

# %% tags=["live-only"] id="my-results"
views.my_results("confusion_matrix")

# %% [markdown] id="cell-56"
"""
## Further reading

- [Precision & Recall](https://mlu-explain.github.io/precision-recall/), from Amazon's MLU-Explain, shows the same ideas in pictures.
- [Post-tuning the decision threshold for cost-sensitive learning](https://scikit-learn.org/stable/auto_examples/model_selection/plot_cost_sensitive_learning.html),
  from scikit-learn, solves a larger version of exercise 3 for loans and credit card fraud.

The manager of the support desk wants a single number. The next lesson combines precision and recall into one metric.
"""
