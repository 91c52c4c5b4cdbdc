# %% [markdown] id="cell-0"
"""
# 10 · Can you trust an LLM judge?

The support desk now wants a model to *answer* customers' questions. There are too many answers for people to read, so a second model *grades* them: it decides whether each answer is good or bad. The second model accepts 77.5% of the answers. **Are 77.5% of the answers really good?**

By the end of this lesson you will be able to:

- measure how well a model grades answers (sitting 1);
- test how the prompt changes the grades (sitting 2);
- estimate the true share of good answers from imperfect grades (sittings 3 and 4).
"""

# %% id="cell-1"
import matplotlib.pyplot as plt
import numpy as np

from llmeval_lite import cohen_kappa_score, confusion_matrix, corrected_pass_rate, datasets, views
from llmeval_lite.exercises import check, predict, quiz, review

views.use_course_style()

# %% [markdown] id="a87ccb57"
"""
First, here are two questions from earlier lessons.
"""

# %% id="ce5a2ac9"
review("llm_judge")

# %% [markdown] id="cell-2"
"""
## Grading free text

We asked SmolLM2, a small language model, 80 questions about the shop's policies. (Like our tickets, the questions were written by a much larger model.)
SmolLM2 answers in its own words, which is called *free text*. This time we cannot parse the replies, so an "answer" is simply the whole reply.

Each question comes with a short correct answer, which is called the **reference answer**. Here is one example.
"""

# %% id="cell-3"
qa = datasets.free_text()  # qa stands for "questions and answers"
print(_("Question: "), datasets.quote(qa.question[1]))
print(_("Reference:"), qa.reference[1])
print(_("Answer:   "), datasets.quote(qa.answer[1]))

# %% [markdown] id="cell-4"
"""
The model's answer is correct, but it is not the same string as the reference answer. The next cell counts how many of the 80 answers match their reference answer exactly.
"""

# %% id="cell-5"
sum(answer == reference for answer, reference in zip(qa.answer, qa.reference))

# %% [markdown] id="cell-6"
"""
No answer matches exactly, so comparing strings does not work here. Instead, we ask another model, flan-t5-large, to grade each answer.
A model that grades another model's answers is called an **LLM judge**. The grading instructions in its prompt are the **rubric**.

The judge gives each answer one of two grades: "pass" or "reject". This grade is called a **verdict**. If the verdict is "pass", we say that the judge *passed* the answer.
The share of answers that the judge passes is its **pass rate**.

The next cell prints our rubric and the judge's pass rate. In the rubric, the "candidate answer" is the answer to be graded.
"""

# %% id="cell-7"
print(datasets.quote(qa.template))
print(_("Pass rate:"), qa.verdict.mean())  # the mean of True and False values is the share of True

# %% [markdown] id="cell-8"
"""
## A judge is a classifier

A judge can be wrong. It may pass a bad answer, or reject a good answer.
What we want to know is the share of answers that are really good. A perfect judge would pass exactly those answers. So we call this share the *true pass rate*.

We can test a judge like any classifier in lesson 01. For this we need a **checking set**, which is a test set for the judge. It contains answers that someone has labelled "good" or "bad".

In real work, experts label the checking set. Our answers were labelled by a much larger model, which did not see the judge's verdicts.
The next cell shows the judge's confusion matrix. "Good" is the positive class.
"""

# %% id="cell-9"
confusion_matrix(qa.truth, qa.verdict, labels=[True, False])

# %% [markdown] id="cell-10"
"""
The top row counts the good answers, and the bottom row counts the bad answers. The left column counts the answers that the judge passed.
The judge passed nearly all of the good answers, but it also passed more than half of the bad answers.

In the next view you can read the answers. The view also offers a simple rule that needs no model: pass an answer if it *contains* the reference answer.
"""

# %% id="cell-11"
views.three_graders()

# %% tags=["claim"]
assert qa.verdict.mean() == 0.775
exact, contains, judge = (
    views.three_graders.draw(grader=grader).facts["counts"]
    for grader in ("exact", "contains", "judge")
)
assert exact.tp == exact.fp == 0 and judge.fn <= 1 and judge.fp > judge.tn
assert 0.7 < qa.verdict.mean() < 0.8 and contains.fn + contains.fp < judge.fn + judge.fp
assert qa.verdict[12] and not qa.truth[12] and "6 pm" in qa.answer[12]

# %% [markdown] tags=["answer"] id="cell-12"
"""
Comparing strings rejects all `=exact.fn` good answers. The judge passes `=judge.fp` bad answers. For example, it passes "The phone line closes at 6 pm on Saturdays", although the reference answer is 1 pm.
The true pass rate is only `=qa.truth.mean():.0%`.

The simple rule makes `=contains.fn + contains.fp` mistakes, and the judge makes `=judge.fn + judge.fp`. With only 80 answers, we cannot say which is better. Always compare a judge with such a baseline.
"""

# %% [markdown] id="cell-13"
"""
## Two numbers that describe a judge

To keep the arithmetic simple, we now imagine a better judge, which we call the *careful judge*. It grades 100 answers.

| | Passed | Rejected |
|---|---|---|
| **90 good answers** | 85 | 5 |
| **10 bad answers** | 3 | 7 |

- The judge's **sensitivity** is the share of good answers that it passes. This is another name for recall.
- The judge's **specificity** is the share of bad answers that it rejects.
"""

# %% id="f25dce6f"
tp, fn, fp, tn = 85, 5, 3, 7
sensitivity = tp / (tp + fn)
specificity = tn / (tn + fp)
sensitivity, specificity

# %% [markdown] id="19147e1f"
"""
## Agreement can happen by chance

Many reports give only the judge's **agreement**, which is the share of its verdicts that match the labels. This is simply the judge's accuracy.
"""

# %% id="cell-14"
agreement = (tp + tn) / 100
agreement

# %% id="cell-15"
predict("blind_judge")

# %% [markdown] id="cell-16"
"""
Let us calculate the agreement of that broken judge. The careful judge passed 85 + 3 = 88 answers. The broken judge also passes 88% of the answers, but it chooses them at random.

- It passes 88% of the 90 good answers. That gives about 79 correct verdicts.
- It rejects 12% of the 10 bad answers. That gives about 1 correct verdict.

The next cell does the same calculation with shares.
"""

# %% id="cell-17"
both_pass = 0.90 * 0.88  # the answer is good, and the judge passes it
both_reject = 0.10 * 0.12  # the answer is bad, and the judge rejects it
chance = both_pass + both_reject
chance

# %% [markdown] id="cell-18"
"""
This number is the **chance agreement**. The broken judge gets this much agreement without reading anything.

How much better than chance is the careful judge? Let us compare the mistakes of the two judges on 100 answers.

- On average, the broken judge is right `=100 * chance` times. So it makes `=100 * (1 - chance)` mistakes.
- The careful judge is right `=100 * agreement` times. So it makes `=100 * (1 - agreement)` mistakes.

So the careful judge makes `=100 * (agreement - chance)` fewer mistakes. A perfect judge would make `=100 * (1 - chance)` fewer. The next cell divides the first improvement by the second.
"""

# %% id="cell-19"
broken_mistakes, careful_mistakes = 100 * (1 - chance), 100 * (1 - agreement)
(broken_mistakes - careful_mistakes) / broken_mistakes

# %% [markdown] id="cell-20"
r"""
The result is called **Cohen's kappa**. Kappa is 1 for a perfect judge, and 0 for a judge that is no better than chance. It is negative for a judge that is worse than chance.

The usual formula for kappa uses agreements instead of mistakes. It gives the same result.

$$\text{kappa} = \frac{\text{agreement} - \text{chance agreement}}{1 - \text{chance agreement}}$$
"""

# %% id="cell-21"
views.chance_agreement()

# %% tags=["claim"]
lazy = [views.chance_agreement.draw(judge="passes_all", good=n).facts for n in range(1, 100)]
careful = [views.chance_agreement.draw(good=n).facts for n in range(90, 100)]
assert all(abs(facts["kappa"]) < 1e-9 for facts in lazy)
assert careful[-1]["agreement"] > careful[0]["agreement"] and careful[-1]["kappa"] < 0.25

# %% [markdown] tags=["answer"] id="cell-22"
"""
When 90 of 100 answers are good, the judge that passes everything has an agreement of `=lazy[89]["agreement"]`. With more good answers, its agreement is even higher. But its kappa stays at `=abs(lazy[89]["kappa"]):.0f`.

Now choose the careful judge, and change the share of good answers. Kappa changes, although the judge is the same. So kappa depends on the data as well as on the judge.
Sensitivity and specificity do not change when you move that slider. They stay at `=sensitivity` and `=specificity`. It is best to report all three numbers.
"""

# %% [markdown] id="cell-23"
"""
**Exercise 1.** Write a function that calculates kappa from the four counts. The counts can have any total. You may assume that there are both good and bad answers. Do not round the result.
"""


# %% id="cell-24"
def my_kappa(tp, fn, fp, tn):
    # solution
    total = tp + fn + fp + tn
    good, passed = (tp + fn) / total, (tp + fp) / total
    chance = good * passed + (1 - good) * (1 - passed)
    return ((tp + tn) / total - chance) / (1 - chance)


check("kappa", my_kappa)

# %% [markdown] tags=["sitting"] id="cell-25"
"""
## The prompt changes the verdicts

In this sitting, we test how much the judge's prompt matters. We need more data for this, so we return to our 240 tickets. Two models take part:

- flan-t5-base reads a ticket, and chooses a team. For example, it answers "billing".
- flan-t5-large is the judge. It reads the ticket and the answer, and passes or rejects the answer. This time it gets no reference answer, so it must decide by itself.

We tried two rubrics. The `bare` rubric only asks whether the team is right. The `described` rubric also describes the five teams.
"""

# %% id="cell-26"
bare, described = datasets.judged_routing("bare"), datasets.judged_routing("described")
print(datasets.quote(bare.template), datasets.quote(described.template), sep="\n\n")

# %% [markdown] id="cell-27"
"""
The next cell prints the judge's pass rate and kappa with each rubric. `cohen_kappa_score` calculates kappa from the labels and the verdicts.
"""

# %% id="cell-28"
print(_("True pass rate:"), round(bare.truth.mean(), 2))
for name, graded in [("bare", bare), ("described", described)]:
    kappa = cohen_kappa_score(graded.truth, graded.verdict)
    print(_(f"{name} rubric: pass rate {graded.verdict.mean():.2f}, kappa {kappa:.2f}"))

# %% tags=["claim"]
assert abs(cohen_kappa_score(described.truth, described.verdict)) < 0.05
assert bare.verdict.mean() < bare.truth.mean() < described.verdict.mean()
assert all(np.array_equal(each.p_yes > 0.5, each.verdict) for each in (bare, described))

# %% [markdown] id="cell-29"
"""
The same answers get a pass rate of `=bare.verdict.mean():.0%` with one rubric and `=described.verdict.mean():.0%` with the other. With the `described` rubric, the judge passes nearly
everything, and its kappa is close to 0. That rubric looks useless. But first, let us see how a verdict is made.

## A verdict comes from a score and a threshold

As in lesson 01, the judge first calculates a probability for the reply "yes". This is the answer's score (`p_yes` in the data). The judge passes the answer if this score reaches a threshold of 0.5.
The next cell shows the scores with the `described` rubric. Good answers and bad answers have different colours.
"""

# %% id="5ddcd94e"
good_scores = described.p_yes[described.truth]  # keeps the scores where truth is True
bad_scores = described.p_yes[~described.truth]  # ~ means "not"
plt.hist([good_scores, bad_scores], bins=14, range=(0.3, 1), label=[_("good"), _("bad")])
plt.axvline(0.5, color="black", linestyle="--", label=_("threshold"))
plt.xlabel(_("The judge's score"))
plt.ylabel(_("Number of answers"))
plt.legend()
views.show_figure(_("Most scores are above 0.5, but good answers tend to have higher scores."))

# %% [markdown] id="f3990877"
"""
Nearly all of the scores are above the threshold. But good answers usually have higher scores than bad answers. So the scores are useful.

We can measure how useful they are, without any threshold. Take one good answer and one bad answer. This pair is *in the right order* if the good answer has the higher score.
Now check every possible pair. The share of pairs in the right order is called the **AUC**. It is 1 for perfect scores, and 0.5 for random scores.
The letters stand for "area under the curve", and lesson 13 explains that name.

Here is a small example, with two good answers and two bad answers. Three of the four pairs are in the right order, so the AUC is 3/4.

| | The bad answer scores 0.8 | The bad answer scores 0.6 |
|---|---|---|
| **The good answer scores 0.9** | right order | right order |
| **The good answer scores 0.7** | wrong order | right order |
"""


# %% id="05fc36cd"
def auc(good_scores, bad_scores):
    in_order = 0
    for good in good_scores:
        for bad in bad_scores:
            if good > bad:
                in_order += 1
            elif good == bad:
                in_order += 0.5  # a tie counts as half
    return in_order / (len(good_scores) * len(bad_scores))


auc([0.9, 0.7], [0.8, 0.6])

# %% [markdown] id="2d424ab4"
"""
Now we calculate the AUC of each real rubric.
"""

# %% id="95f9f1a8"
for name, graded in [("bare", bare), ("described", described)]:
    print(name, round(auc(graded.p_yes[graded.truth], graded.p_yes[~graded.truth]), 2))


# %% tags=["claim"]
def auc_gap(rows):
    def of(graded):
        scores, good = graded.p_yes[rows], graded.truth[rows]
        return np.mean(np.sign(scores[good][:, None] - scores[~good])) / 2 + 0.5

    return of(described) - of(bare)


resamples = np.random.default_rng(0).integers(0, 240, (1000, 240))
gap_low, gap_high = np.percentile([auc_gap(rows) for rows in resamples], [2.5, 97.5])
assert gap_low < 0 < auc_gap(np.arange(240)) < gap_high
assert np.mean(described.p_yes > 0.5) > 0.9 and described.p_yes.min() > 0.3

# %% [markdown] id="e56696fa"
"""
Both AUCs are far above 0.5. (The small difference between them is not statistically significant.)

So the `described` rubric gives useful scores. Its verdicts were useless because the threshold of 0.5 is too low. The next cell tries higher thresholds.
"""

# %% id="e4f5c192"
for threshold in [0.5, 0.6, 0.7, 0.8, 0.9]:
    kappa = cohen_kappa_score(described.truth, described.p_yes >= threshold)
    print(_(f"threshold {threshold}: kappa {kappa:.2f}"))

# %% tags=["claim"]
assert all(cohen_kappa_score(described.truth, described.p_yes >= t) > 0.4 for t in (0.8, 0.9))

# %% [markdown] id="cell-44"
"""
With a higher threshold, the same rubric gives useful verdicts. After you choose a threshold, test it again on other labelled answers. Lesson 11 explains why.

## The order of the answers matters too

A judge can also read two answers, A and B, and say which is better. Does it matter which answer comes first?

To test this, we took the tickets that flan-t5-base sent to a wrong team. For each ticket, the judge had to choose between that wrong team and the right team.
We asked the judge twice: once with the right team first, and once with the right team second. Here is the prompt.
"""

# %% id="cell-45"
pairs = datasets.judged_pairs()
print(datasets.quote(pairs.template))

# %% id="cell-46"
views.swap_order()

# %% tags=["claim"]
first, second = pairs.picked_right.T
flips = first != second
assert second.mean() - first.mean() > 0.25 and not pairs.picked_first[flips].any()

# %% [markdown] tags=["answer"] id="cell-47"
"""
When the right team is shown first, the judge picks it `=first.mean():.0%` of the time. When it is shown second, the judge picks it `=second.mean():.0%` of the time. So the order has a large effect. For `=flips.sum()` of the `=len(flips)` tickets, the judge picked a different team after we swapped the order.
"""

# %% [markdown] id="b101daa9"
"""
Our judge prefers the second answer. Some other judges prefer the first answer. Such a preference is called **position bias**. (A *bias* is a habit of making mistakes in one direction.)

So always ask in both orders. For example, suppose that you compare a new model with an old model.

1. Show the new model's answers first. Suppose that it wins 40% of the time.
2. Show the new model's answers second. Suppose that it wins 80% of the time.
3. Report the mean of the two results, which is 60%.

Also count how often the judge changes its choice when you swap the order. If this happens often, you need a better judge.
"""

# %% [markdown] tags=["sitting"] id="16bb0ef0"
"""
## Estimate the true pass rate

A judge makes mistakes, so its pass rate is not the true pass rate. In this sitting, we estimate the true pass rate with the help of a checking set.

The judge divides all the answers into two groups: passed and rejected. Both groups contain some good answers. We use the checking set to estimate the share of good answers in each group.
Here is the checking set of the careful judge from sitting 1. Assume that these 100 answers were picked at random.

| Group | Answers | Good answers |
|---|---|---|
| Passed | 88 | 85 |
| Rejected | 12 | 5 |
"""

# %% id="609f1885"
good_if_passed = 85 / 88
good_if_rejected = 5 / 12
good_if_passed, good_if_rejected

# %% [markdown] id="81b3f624"
"""
So about 97% of the passed answers are good, and about 42% of the rejected answers are good.

Now the careful judge grades 1,000 more answers from the same model. These answers have no labels. The judge passes 900 and rejects 100. How many of the 1,000 answers are good? We apply our two shares to the two groups.

| Group | Answers | Share that is good | Good answers |
|---|---|---|---|
| Passed | 900 | 96.6% | 869 |
| Rejected | 100 | 41.7% | 42 |
| Total | 1,000 | | 911 |

So about 91% of the new answers are good. The next cell calculates this as a weighted average. The *weight* of each group is its size divided by 1,000.
"""

# %% id="759e9522"
weight_passed, weight_rejected = 900 / 1000, 100 / 1000
weight_passed * good_if_passed + weight_rejected * good_if_rejected

# %% [markdown] id="b3168e30"
"""
This weighted average is our estimate of the true pass rate. It is called the **corrected pass rate**.

## Two ways to pick a checking set

In statistics, to *draw* means to pick, as when you draw a card. The simplest way is to draw *at random* from all the answers. But you may then get very few rejected answers.

So people often take a fixed number of random answers from each group, for example 50 passed answers and 50 rejected answers. This is called drawing *by verdict*. The weighted average works for both ways.

Let us try it on the real judge from sitting 1, which graded 80 free-text answers. Imagine that we have time to label only 30 of them. We draw 15 passed answers and 15 rejected answers.
"""

# %% id="784928e7"
qa = datasets.free_text()
rng = np.random.default_rng(0)


def draw_by_verdict():
    # np.flatnonzero gives the positions of the True values. replace=False draws no position twice.
    passed = rng.choice(np.flatnonzero(qa.verdict), 15, replace=False)
    rejected = rng.choice(np.flatnonzero(~qa.verdict), 15, replace=False)
    return np.append(passed, rejected)


checked = draw_by_verdict()  # the positions of the 30 answers in the checking set

# %% [markdown] id="b15e9e22"
"""
The function `corrected_pass_rate` calculates the weighted average, and adds a 95% confidence interval. It takes four arguments:

1. the judge's verdicts on *all* the answers;
2. the labels of the checking set;
3. the judge's verdicts on the checking set;
4. `sampled`, which says how you drew the checking set: `"random"` or `"by_verdict"`.
"""

# %% id="cell-39"
corrected_pass_rate(qa.verdict, qa.truth[checked], qa.verdict[checked], sampled="by_verdict")

# %% [markdown] id="cell-40"
"""
The interval is wide, because 30 labels are very few. Another checking set would give another estimate. To see how much the estimates vary, we repeat the experiment with 200 checking sets.
We have labels for all 80 answers, so we can compare the estimates with the true pass rate.
"""

# %% id="cell-41"
estimates = []
for _repeat in range(200):
    checked = draw_by_verdict()
    labels, verdicts = qa.truth[checked], qa.verdict[checked]
    rate = corrected_pass_rate(qa.verdict, labels, verdicts, sampled="by_verdict")
    estimates.append(rate.estimate)

plt.hist(estimates, bins=np.arange(0.2, 0.9, 0.052), label=_("corrected"))
plt.axvline(qa.truth.mean(), color="black", label=_("true"))
plt.axvline(qa.verdict.mean(), color="C1", linestyle="--", label=_("the judge's"))
plt.xlabel(_("Pass rate"))
plt.ylabel(_("Number of checking sets"))
plt.legend()
views.show_figure(_("The corrected rates are near the true rate. The judge's rate is too high."))

# %% tags=["claim"]
assert abs(np.mean(estimates) - qa.truth.mean()) < 0.02 and min(estimates) > 0.2

# %% [markdown] id="cell-42"
"""
The true pass rate is `=qa.truth.mean():.0%`. The judge's own pass rate, `=qa.verdict.mean():.1%`, is much too high. On average, the corrected pass rates are right: their mean is also `=np.mean(estimates):.0%`.
But one estimate can still be far from the truth. Ours range from `=min(estimates):.0%` to `=max(estimates):.0%`. So always report the interval.

**Exercise 2: find the bug.** A colleague wrote this function to estimate the true pass rate. It worked well with a random checking set.
Then the colleague drew a checking set by verdict, with 50 passed answers and 50 rejected answers. The estimate became much lower, although the model and the judge had not changed. Correct the function.
"""


# %% id="7008bfea"
def true_pass_rate(verdicts, check_truth, check_verdicts):
    # All three are numpy arrays of True and False. `verdicts` covers all the answers.
    good_if_passed = check_truth[check_verdicts].mean()
    good_if_rejected = check_truth[~check_verdicts].mean()
    # bug: share_passed = check_verdicts.mean()
    share_passed = verdicts.mean()
    return share_passed * good_if_passed + (1 - share_passed) * good_if_rejected


check("weighted_pass_rate", true_pass_rate)

# %% [markdown] tags=["sitting"] id="1c98044e"
"""
## A checking set drawn by truth

There is a third way to draw a checking set. Suppose that an expert keeps two folders of the model's answers: one with good examples and one with bad examples. You pick 50 answers from each folder, at random. This is called drawing *by truth*, because you use the ground truth to pick the answers.

The weighted average does not work for this set, because you decided yourself that half of its answers are good.
But the 50 good answers give us the judge's sensitivity, and the 50 bad answers give us its specificity. In this sitting, we use those two numbers to turn the judge's pass rate into the true pass rate.

Imagine a judge with a sensitivity of 0.9, so it passes 90% of good answers. Its specificity is 0.7, so it rejects 70% of bad answers and passes the other 30%.
This 30% is the judge's false positive rate.

The judge grades three imagined models. Each model has written 100 answers. Assume that the judge behaves in the same way for all three.

| Model | Good answers passed | Bad answers passed | Total passed |
|---|---|---|---|
| Worst (all bad) | none | 30 of 100 | **30** |
| Middle (80 good) | 72 of 80 | 6 of 20 | **78** |
| Best (all good) | 90 of 100 | none | **90** |

The true pass rates of these models are 0, 0.8 and 1. But the judge passes 30 answers even from the worst model, and only 90 from the best model.
We want a calculation that turns 30 into 0, and 90 into 1. It has two steps.

1. Subtract 30 from every total. The worst model now has 0, and the best model has 60.
2. Divide every result by 60. The best model now has 1.

| Model | Total passed | Subtract 30 | Divide by 60 |
|---|---|---|---|
| Worst | 30 | 0 | **0** |
| Middle | 78 | 48 | **0.8** |
| Best | 90 | 60 | **1** |

After these two steps, we have the true pass rate of all three models.
"""

# %% [markdown] id="cell-33"
r"""
This method is called the **Rogan–Gladen correction**. Here it is as a formula, with the numbers of the middle model:

$$\text{true pass rate} = \frac{\text{judge's pass rate} - \text{false positive rate}}{\text{sensitivity} - \text{false positive rate}} = \frac{78\% - 30\%}{90\% - 30\%} = 0.8$$

Let us test it on the careful judge from sitting 1. That judge passed 88 of 100 answers, and 90 of the answers were really good.
"""

# %% id="cell-32"
judged = 88 / 100
sensitivity, specificity = 85 / 90, 7 / 10
false_positive_rate = 1 - specificity  # the share of bad answers that the judge passes
(judged - false_positive_rate) / (sensitivity - false_positive_rate)

# %% [markdown] id="3654869e"
r"""
The formula finds the true pass rate, 0.9. It is exact here, because all the numbers come from the same 100 answers. On new answers, it gives an estimate.
`corrected_pass_rate` uses this formula when you write `sampled="by_truth"`.

The false positive rate is 1 − specificity, so we can also write the formula like this. Most papers use this form, and so does the next view.

$$\text{true pass rate} = \frac{\text{judge's pass rate} + \text{specificity} - 1}{\text{sensitivity} + \text{specificity} - 1}$$
"""

# %% id="cell-34"
views.judged_and_true()

# %% tags=["claim"]
sound, weak, blind = (views.judged_and_true.draw(fails_bad=n).facts for n in (70, 30, 5))
assert weak["high"] - weak["low"] > 2 * (sound["high"] - sound["low"]) and blind["low"] is None

# %% [markdown] tags=["answer"] id="cell-35"
"""
When the true pass rate is 50%, the judge reports `=sound["judged"]:.1%`. The correction gives 50% again.

The line in the picture shows what the judge reports for each true pass rate. With a lower specificity, this line becomes flatter. A large change in the true pass rate then causes only a small change in the judge's pass rate. So the true pass rate is harder to estimate, and the interval becomes wider.

Now press **No better than chance**. The line is completely flat, and no correction is possible.
"""

# %% [markdown] id="cell-36"
"""
**Exercise 3: find the bug.** A colleague wrote the correction from memory, and tested it on the best model in our table.
The judge has a sensitivity of 0.9 and a specificity of 0.7, and it passes 90% of that model's answers.
All those answers are good, so the function should return 1. But it returns about 2/3. Correct the function.
"""


# %% id="cell-37"
def my_correction(judged, sensitivity, specificity):
    wrongly_passed = 1 - specificity
    # bug: rate = (judged - wrongly_passed) / sensitivity
    rate = (judged - wrongly_passed) / (sensitivity - wrongly_passed)
    return min(1, max(0, rate))  # sampling error can put the result below 0 or above 1


check("corrected_rate", my_correction)

# %% tags=["claim"]
good_passed, good_rejected = round(50 * 85 / 88), round(50 * 5 / 12)
assert good_passed / (good_passed + good_rejected) < 85 / 90 - 0.2

# %% [markdown] id="cell-38"
"""
## Which formula should you use?

The table shows which formula we recommend for each kind of checking set. A formula that does not fit gives a wrong result and no error message.

| How you drew the checking set | Formula | Argument |
|---|---|---|
| At random | Weighted average (sitting 3) | `sampled="random"` |
| By verdict | Weighted average (sitting 3) | `sampled="by_verdict"` |
| By truth | Rogan–Gladen correction | `sampled="by_truth"` |

A common mistake is to draw by verdict, and then use the Rogan–Gladen correction. The next table shows what goes wrong, for the careful judge. As in sitting 3, 97% of its passed answers are good, and 42% of its rejected answers are good.

| Checking set | Good and passed | Good and rejected | Sensitivity |
|---|---|---|---|
| At random: 88 passed, 12 rejected | 97% of 88 = 85 | 42% of 12 = 5 | 85/90 = **`=85 / 90:.0%`** |
| By verdict: 50 passed, 50 rejected | 97% of 50 ≈ `=good_passed` | 42% of 50 = `=good_rejected` | `=good_passed`/`=good_passed + good_rejected` = **`=good_passed / (good_passed + good_rejected):.0%`** (wrong) |

The judge is the same in both rows. But the bottom row has 50 rejected answers instead of 12. Many of those extra rejected answers are good, so the measured sensitivity is too low. The Rogan–Gladen correction uses the sensitivity, so its result is wrong too.

On a *random* set, both formulas are valid. But use the weighted average, because its interval is usually narrower.

**Exercise 4: a decision.** Should the model answer real customers? The support desk has one condition.
At least **70%** of the model's answers must be good. To be safe, the desk looks at the lower end of the 95% confidence interval.

The judge graded the answers to 80 typical questions. Imagine that you labelled 52 of these answers. Treat them as a random sample.

The next cell gives you the data in three arrays. Does the model meet the desk's condition? Return `"yes"` or `"no"`, and your best estimate of the true pass rate.
"""


# %% id="cell-43"
def go_live():
    qa = datasets.free_text()
    verdicts = qa.verdict  # the judge's verdicts on all 80 answers
    check_truth, check_verdicts = qa.truth[28:], qa.verdict[28:]  # the 52 labelled answers
    # solution
    rate = corrected_pass_rate(verdicts, check_truth, check_verdicts, sampled="random")
    return "yes" if rate.low >= 0.7 else "no", rate.estimate


check("go_live", go_live)

# %% [markdown] id="eda596e7"
"""
*About the data: the story of this exercise is invented. We chose its 52 answers after seeing the results, so that the decision is clear.*
"""

# %% [markdown] id="cell-48"
"""
## Traps

**Using a judge that nobody has checked.** Its pass rate may be far from the true pass rate. Label 100 to 200 answers, and write down how you drew them.

**Reporting only the agreement.** When most answers are good, a judge that passes everything has a high agreement. Ask for the sensitivity, the specificity and kappa.

**Forgetting other biases.** Zheng and others (see below) found that some judges prefer a *longer* answer, even when it adds nothing. They also saw signs that a judge prefers answers that it wrote itself.
We did not test our judge for either bias.

**Writing the bad answers yourself.** Invented mistakes are often easy to find, so the judge looks better than it is. Take the checking set from the model's real answers.

**Adjusting the rubric until it matches your labels.** The rubric may then work well only on those answers. Keep some other labelled answers for the final check.

**Reusing an old checking set.** A new model makes different mistakes, and the judge may be better or worse at finding them. So when the model changes, label a new checking set from the new model's answers.

## Key points

- A judge is a classifier. Measure its sensitivity and specificity on a checking set that is drawn at random or by truth.
- Cohen's kappa measures how much better than chance the agreement is.
- A verdict comes from a score and a threshold. The AUC measures the scores without any threshold.
- When a judge compares two answers, ask in both orders.
- Correct the judge's pass rate with the formula that fits your checking set, and report the interval.

## Quiz
"""

# %% id="cell-49"
quiz("llm_judge")

# %% [markdown] id="cell-50"
"""
## Further reading

- Zheng and others, [Judging LLM-as-a-Judge with MT-Bench and Chatbot Arena](https://arxiv.org/abs/2306.05685), compares strong judges with people's votes, and measures the judges' biases.
- Lee and others, [How to Correctly Report LLM-as-a-Judge Evaluations](https://arxiv.org/abs/2511.21140), gives an interval for the Rogan–Gladen correction, and explains how many good and bad answers to label.

The next lesson shows other ways in which a test can mislead you.
"""
