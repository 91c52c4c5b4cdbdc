# %% [markdown] id="cell-0"
"""
# 03 · Macro and micro F1

The support desk has five teams, and a model must send each ticket to one of them. The largest team gets a third of the tickets.
The smallest team gets only a few, but its tickets are about dangers such as fires. **Does the model work for every team, or only for the large teams?**

By the end of this lesson you will be able to:

- calculate three different averages of F1;
- say which question each average answers;
- find a failing class that a high average hides.
"""

# %% id="cell-1"
import matplotlib.pyplot as plt
import numpy as np

from llmeval_lite import confusion_matrix, datasets, f1_score, precision_score, recall_score, views
from llmeval_lite.exercises import check, predict, quiz, review

views.use_course_style()

# %% [markdown] id="69911ae1"
"""
First, answer two questions from earlier lessons.
"""

# %% id="6b150c07"
review("macro_micro_f1")

# %% [markdown] id="cell-2"
"""
## One F1 for each class

We start with only two classes. These are the 90 urgent tickets and 10 routine tickets of lesson 01.
"""

# %% id="cell-3"
actual = ["urgent"] * 90 + ["routine"] * 10
predicted = ["urgent"] * 85 + ["routine"] * 5 + ["urgent"] * 3 + ["routine"] * 7
confusion_matrix(actual, predicted, labels=["urgent", "routine"])

# %% [markdown] id="cell-4"
"""
If "urgent" is the positive class, then TP = 85, FP = 3 and FN = 5. The formula for F1 is
2·TP / (2·TP + FP + FN), which gives 170/178.
"""

# %% id="cell-5"
f1_urgent = 2 * 85 / (2 * 85 + 3 + 5)
f1_urgent

# %% [markdown] id="cell-6"
"""
Now let "routine" be the positive class. The model finds 7 routine tickets (TP), and misses 3 (FN). It also predicts "routine" for 5 urgent tickets (FP).
So precision is 7/12, recall is 0.7, and F1 is 14/22.
"""

# %% id="cell-7"
f1_routine = 2 * 7 / (2 * 7 + 5 + 3)
f1_routine

# %% [markdown] id="cell-8"
"""
Both results come from the same mistakes. But the routine class has few tickets, so those mistakes lower its F1 much more. There are three common ways to combine the two results.

## Three averages

The **macro average** takes the F1 of each class, and calculates their ordinary mean. In macro F1, every *class* counts equally, whatever its size.
"""

# %% id="cell-9"
macro = (f1_urgent + f1_routine) / 2
macro

# %% [markdown] id="cell-10"
"""
The **micro average** first adds up the TP, FP and FN of all classes, and then uses the formula once.
In micro F1, every *ticket* counts equally. A large class has more tickets, so it has more effect than a small class.
"""

# %% id="cell-11"
tp, fp, fn = 85 + 7, 3 + 5, 5 + 3  # in each sum: urgent + routine
micro = 2 * tp / (2 * tp + fp + fn)
micro

# %% [markdown] id="cell-12"
"""
The **weighted average** uses the size of each class. Here 0.9 of the tickets are urgent, and 0.1 are routine. We multiply the urgent F1 by 0.9 and the routine F1 by 0.1, and add up the results. So the large classes have the most effect, as they do in micro F1.
"""

# %% id="cell-13"
0.9 * f1_urgent + 0.1 * f1_routine

# %% [markdown] id="cell-14"
r"""
In these formulas, $K$ is the number of classes, and $\sum$ means "add up over all classes".

$$\text{macro } F_1 = \frac{\sum F_1}{K} \qquad\qquad
\text{micro } F_1 = \frac{2 \sum TP}{2 \sum TP + \sum FP + \sum FN}$$

In the library, the argument `average` chooses the average. With `average=None`, you get one F1 for each class.
"""

# %% id="cell-15"
{kind: f1_score(actual, predicted, average=kind) for kind in ("macro", "micro", "weighted")}

# %% [markdown] id="cell-16"
"""
For any number of classes, we can keep the counts in numpy arrays, with one number for each class. A calculation then works on all the classes at once.
"""

# %% id="cell-17"
tp, fn, fp = np.array([85, 7]), np.array([5, 3]), np.array([3, 5])  # urgent, routine
tp / (tp + fn)  # the recall of each class

# %% [markdown] id="cell-20"
"""
**Exercise 1.** Calculate micro F1 from three such arrays. `np.sum` adds up the numbers in an array.
"""


# %% id="cell-21"
def my_micro_f1(tp, fn, fp):
    # solution
    return 2 * tp.sum() / (2 * tp.sum() + fp.sum() + fn.sum())


check("micro_f1", my_micro_f1)

# %% [markdown] id="6143d1f4"
"""
**Exercise 2: find the bug.** Suppose that the desk adds a new class. No ticket belongs to this class, and the model never predicts it. Its TP, FN and FP are all 0, so its F1 is 0/0.
We should leave this empty class out of macro F1.

A colleague's function tries to do that, but it leaves out too many classes. Correct the function.

`tp[keep]` takes the numbers of `tp` at the positions where `keep` is True.
"""


# %% id="2b957453"
def my_macro_f1(tp, fn, fp):
    # bug: keep = tp > 0
    keep = tp + fn + fp > 0
    tp, fn, fp = tp[keep], fn[keep], fp[keep]
    return np.mean(2 * tp / (2 * tp + fp + fn))


check("macro_f1", my_macro_f1)

# %% [markdown] id="cell-22"
"""
## When one class fails

Answer this question first, and then check your answer with the picture.
"""

# %% id="cell-23"
predict("always_red")

# %% id="cell-24"
views.three_averages()

# %% [markdown] tags=["answer"] id="cell-25"
"""
At the start, there are 10 routine tickets. When “% of routine found” is 0, micro F1 is still `=f1_score(actual, predicted[:90] + ["urgent"] * 10, average="micro")`,
but macro F1 falls below 0.5. With 50 routine tickets, both averages fall below 0.5. So micro F1 hides a failing class most easily when that class is small.

Now press **Always urgent**, the broken model from the question above. With 10 routine tickets, it has a macro F1 of `=f1_score(actual, ["urgent"] * 100, average="macro")`
and a micro F1 of `=f1_score(actual, ["urgent"] * 100, average="micro")`.
"""

# %% tags=["claim"]
few, many = (views.three_averages.draw(routine=size, routine_found=0).facts for size in (10, 50))
assert few["micro"] == 0.85 and few["macro"] < 0.5 and many["micro"] < 0.5

# %% [markdown] id="cell-26"
"""
With more classes, the confusion matrix has more rows and columns. Here is an imagined matrix for three teams.

| | predicted delivery | predicted billing | predicted safety |
|---|---|---|---|
| **actual delivery** | 110 | 10 | 0 |
| **actual billing** | 8 | **62** | 0 |
| **actual safety** | 2 | 0 | 8 |

The correct predictions are on the *diagonal*, from the top left to the bottom right.

Take billing as an example. It has 62 true positives. The other numbers in its *row* are its false negatives (8 + 0). The other numbers in its *column* are its false positives (10 + 0).
So each mistake is a false negative for one class, and a false positive for another class.
The next picture starts with this matrix.
"""

# %% id="cell-27"
views.edit_matrix()

# %% [markdown] tags=["answer"] id="cell-28"
"""
Each button adds eight mistakes, so both buttons give the same micro F1. Macro F1 changes very little when the mistakes are in row 1, which is a large class.
Macro F1 falls by about a third when the mistakes are in row 3, which is a small class.
"""

# %% tags=["claim"]
start = views.edit_matrix.draw().facts
fails = views.edit_matrix.draw(third=(10, 0, 0)).facts
slips = views.edit_matrix.draw(first=(102, 18, 0)).facts
assert fails["micro"] == slips["micro"] and 0.3 < 1 - fails["macro"] / start["macro"] < 0.37
assert start["macro"] - slips["macro"] < 0.04
picks = {rare: views.rank_swap.draw(rare=rare).facts for rare in range(1, 31)}
split = [rare for rare in picks if picks[rare]["micro"] != picks[rare]["macro"]]
assert all(picks[n] == {"micro": "A", "macro": "B"} for n in range(split[0], split[-1] + 1))
assert split[0] > 1 and all(picks[rare]["macro"] == "A" for rare in range(1, split[0]))

# %% [markdown] id="cell-32"
"""
## A real model

We asked flan-t5-base which of the five teams should get each of our 240 tickets. This task is called *routing*. In the data, a ticket's correct team is in `queue`.
"""

# %% id="cell-33"
tickets = datasets.tickets()
teams = datasets.QUEUES
print(datasets.quote(tickets.text[18]))
print(_("Correct team:"), tickets.queue[18], _("  Predicted team:"), tickets.queue_pred[18])

# %% id="cell-34"
views.queue_matrix()

# %% tags=["claim"]
recorded, *mended = (views.queue_matrix.draw(mend=row).facts for row in range(6))
gains = [{kind: m[kind] - recorded[kind] for kind in ("macro", "micro")} for m in mended]
assert gains[4]["macro"] > 3 * gains[4]["micro"] and gains[0]["micro"] > gains[0]["macro"]
assert [q for q, g in zip(teams, gains) if g["macro"] > g["micro"]] == ["account", "safety"]
assert sorted(teams, key=list(tickets.queue).count)[:2] == ["safety", "account"]

# %% [markdown] tags=["answer"] id="cell-35"
"""
The model sends most of its wrongly routed tickets to billing.

Macro F1 rises more than micro F1 when you fix the mistakes of a small class, such as *safety* or *account*.

Only one of the twelve safety tickets reaches its team. If the other eleven were routed correctly, macro F1 would rise by
`=gains[4]["macro"]:.2f`, but micro F1 by only `=gains[4]["micro"]:.2f`. Micro F1 changes little, because only 11 of the 240 tickets have changed.
"""

# %% [markdown] id="cell-36"
"""
In a report, show each class's F1 together with the averages, as this figure does.
"""

# %% id="cell-37"
by_team = f1_score(tickets.queue, tickets.queue_pred, labels=teams, average=None)
plt.bar(teams, by_team, color="grey", alpha=0.5)
for kind, name in [("macro", _("macro F1")), ("micro", _("micro F1"))]:
    value = f1_score(tickets.queue, tickets.queue_pred, average=kind)
    plt.plot([-0.5, 4.5], [value, value], label=f"{name} = {value:.4g}")
plt.gca().set(ylabel="F1", ylim=(0, 1))
plt.legend()
views.show_figure(_("F1 for each team. Delivery and safety are far below both averages."))

# %% tags=["claim"]
cells = confusion_matrix(tickets.queue, tickets.queue_pred, labels=teams)
lost = cells.sum(axis=0) - cells.diagonal()
assert lost[1] > lost.sum() / 2 and cells[4, 4] == 1 and cells[4].sum() == 12
assert set(np.argsort(by_team)[:2]) == {0, 4} and cells[0].sum() == cells.sum(axis=1).max()
assert by_team.mean() < f1_score(tickets.queue, tickets.queue_pred, average="micro") < 0.5

# %% [markdown] id="cell-38"
"""
Both averages are too low for real use. The small class safety has an F1 of
`=by_team[4]`. But delivery, the *largest* class, also fails, with an F1 of
`=by_team[0]`. An average does not show which classes fail, so always look at each class.
"""

# %% [markdown] id="cell-39"
"""
## How good is good enough?

Some guides judge F1 with a table like this one.

| F1 | What the guides say |
|---|---|
| 0.9 or more | excellent |
| 0.8 to 0.9 | ready for production (real use) |
| 0.7 to 0.8 | needs work; for macro F1, check the small classes |
| 0.5 to 0.7 | poor: a class is failing, or many predictions are wrong |
| below 0.5 | failing |

Try this table on the model for urgent and routine tickets.
"""

# %% id="cell-40"
views.rule_of_thumb()

# %% [markdown] tags=["answer"] id="cell-41"
"""
Macro F1 is `=macro`, which is below the target. After rounding to 0.8, it seems to reach the target. The routine class is below the target, with or without rounding.

That table was not made for your task, so set your own target. Ask three questions. What F1 does a baseline get? What F1 does a person get? How much does a mistake cost?
"""

# %% tags=["claim"]
assert views.rule_of_thumb.draw().facts["macro"] == "misses" and round(f1_routine, 1) < 0.8
assert views.rule_of_thumb.draw(decimals=2).facts["macro"] == "rounded_up"

# %% [markdown] id="cell-42"
"""
## A larger model

We gave the same tickets to a larger model, flan-t5-large, with a slightly different prompt. `large.gold` is the ground truth, and `large.pred` has the predictions.
To get a prediction, our code looks for the name of a team in the model's reply. Three of the replies contain several teams instead of one. Their predictions are `None`, and they count as wrong.

The model's micro F1 is above 0.8, so according to the table above, it is ready for real use.
"""

# %% id="cell-43"
large = datasets.routing("large")
f1_score(large.gold, large.pred, average="micro")

# %% tags=["claim"]
assert f1_score(large.gold, large.pred, average="micro") > 0.8

# %% [markdown] id="cell-44"
"""
**Exercise 3: a decision.** The support desk has a rule for using a model: **for each of the five teams, the model must route at least 60% of that team's tickets correctly.** Does this model meet the rule on our test set?
Your decision is `"ship"` (start using the model) or `"hold"` (do not use it yet).
Return it together with the one number that decides the question, as in `return "ship", 0.9`.
`precision_score` and `recall_score` also have the argument `average`.
"""


# %% id="cell-45"
def my_verdict():
    # solution
    worst = recall_score(large.gold, large.pred, average=None).min()
    return "ship" if worst >= 0.6 else "hold", worst


check("every_team_served", my_verdict)

# %% [markdown] id="cell-46"
"""
## Traps

**Using micro F1 when a rare class matters.** Some guides recommend micro F1 for all data with class imbalance. But micro F1 is the right choice only if every ticket is equally important. If the rare class
is important, micro F1 hides its failures. The imagined model at the start of this lesson has a micro F1 of `=micro`, but its routine class has an F1 of `=f1_routine`.

**Reporting micro F1 and accuracy as two separate results.** If the model names exactly one class for every ticket, micro F1 is equal to accuracy. In our first example, both are `=micro`.

**Using another formula with the same name.** Our macro F1 has two steps: calculate F1 for each class, and then take the mean. Some people use different steps:

1. Calculate precision and recall for each class.
2. Take the mean precision and the mean recall.
3. Put these two numbers into the formula for F1.

The result is different.
"""

# %% id="cell-47"
true, pred = ["A", "A", "A", "A", "B"], ["A", "B", "B", "B", "B"]
p, r = precision_score(true, pred, average="macro"), recall_score(true, pred, average="macro")
print(_("F1 of the means:"), 2 * p * r / (p + r))
print(_("macro F1:"), f1_score(true, pred, average="macro"))

# %% [markdown] id="cell-48"
"""
**Counting unusable replies as classes.** A language model replies with text, and our code must find a class in that text. This step is called *parsing* the reply.
A reply in which our code cannot find one clear answer is an **unparsed reply**. In the next cell, "junk1" and "junk2" are unparsed replies.
The library treats them as two new classes, each with an F1 of 0, so macro F1 is too low.
"""

# %% id="cell-49"
f1_score(list("AABBCC"), ["A", "A", "B", "junk1", "C", "junk2"], average="macro")

# %% [markdown] id="cell-50"
"""
Do not delete the tickets with unparsed replies, because that would hide the model's failures. Write `None` as the prediction instead. The course's library counts `None` as a mistake, but not as a new class.

The next cell calculates macro F1 again, with `None` for the two unparsed replies.
"""

# %% id="cell-51"
f1_score(list("AABBCC"), ["A", "A", "B", None, "C", None], average="macro")

# %% [markdown] id="710a7e1b"
"""
In your report, also say how many replies were unparsed.
"""

# %% [markdown] id="ad688c8a"
"""
## At work

This CSV file has the predictions of flan-t5-large. For its three unparsed replies, the column `predicted` has an empty value. pandas reads an empty value as NaN ("not a number"),
and scikit-learn accepts neither NaN nor `None` as a label.
"""

# %% tags=["at-work"] id="91ee9c1f"
import pandas as pd
from sklearn import metrics

table = pd.read_csv(datasets.WORK / "routing.csv")
try:
    metrics.f1_score(table["actual"], table["predicted"], average="macro")
except (TypeError, ValueError) as error:
    print(error)

# %% tags=["claim", "at-work"]
assert table["predicted"].isna().sum() == large.pred.count(None) == 3

# %% [markdown] id="8fd7d7c7"
"""
The error message does not mention the empty values, but they are the cause. We use `fillna` to replace each NaN with the word "unparsed". But then scikit-learn silently counts "unparsed" as a class. To prevent this, list the five teams in `labels`.
"""

# %% tags=["at-work"] id="5aeae42b"
import pandas as pd
from sklearn import metrics

table = pd.read_csv(datasets.WORK / "routing.csv")
gold, filled = table["actual"], table["predicted"].fillna("unparsed")
print(_("without labels:"), metrics.f1_score(gold, filled, average="macro"))
print(_("with labels:"), metrics.f1_score(gold, filled, average="macro", labels=teams))
print("llmeval_lite:", f1_score(large.gold, large.pred, average="macro"))

# %% tags=["claim", "at-work"]
ours = f1_score(large.gold, large.pred, average="macro")
assert np.isclose(metrics.f1_score(gold, filled, average="macro", labels=teams), ours)
assert np.isclose(metrics.f1_score(gold, filled, average="macro"), ours * 5 / 6)

# %% [markdown] id="db7b74d9"
"""
With `labels`, the two libraries agree.

scikit-learn's `classification_report` prints the F1 of every class. It also has a column named **support**, which is simply the number of tickets in each class.
"""

# %% [markdown] tags=["optional"] id="94a669eb"
"""
## More practice

This section is optional.
"""

# %% [markdown] id="cell-29"
"""
The choice of average can decide which model you buy. Imagine two models, and a task with a common class and a rare class. Model A has a recall of 99% on the common
class and 20% on the rare class. Model B has a recall of 88% on the common class and 85% on the rare class.
"""

# %% id="cell-30"
views.rank_swap()

# %% [markdown] tags=["answer"] id="cell-31"
"""
With `=split[0]` to `=split[-1]` rare tickets in 100, micro F1 prefers A and macro F1 prefers B. Both averages are correct:
A gets more tickets right, and B finds more of the rare tickets. Outside this range, the two averages prefer the same model.
"""

# %% [markdown] id="cell-52"
"""
## Key points

- In macro F1, every class counts equally. In micro F1, every ticket counts equally.
- If macro F1 is far below micro F1, small classes are probably failing. Large classes can fail too.
- Say which average you used, and show the result for each class as well.

## Quiz
"""

# %% id="cell-53"
quiz("macro_micro_f1")

# %% [markdown] tags=["optional", "live-only"] id="my-results-text"
"""
## Your own results

This section is optional. If you have results from a model of your own, save them as `my_results.csv` in the same folder as this lesson.
The next cell applies this lesson to that file. If there is no such file, the cell tells you which columns it needs.
"""

# %% tags=["live-only"] id="my-results"
views.my_results("macro_micro_f1")

# %% [markdown] id="cell-54"
"""
## Further reading

- [Macro F1 and Macro F1](https://arxiv.org/abs/1911.03347), by Opitz and Burst, is a short paper on the two formulas that have
  this name. It shows that they can prefer different models.
- [A Closer Look at Classification Evaluation Metrics](https://arxiv.org/abs/2404.16958), by Opitz, explains what each average
  measures, and finds that papers rarely say why they chose one.

Until now, each ticket has had one correct label. In the next lesson, a ticket can have several labels, such as *urgent* and *refund*.
"""
