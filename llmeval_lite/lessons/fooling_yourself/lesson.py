# %% [markdown] id="cell-0"
"""
# 11 · How to fool yourself

The support desk has written a report on its model. The report uses a suitable metric, gives a confidence interval for each score, and has no mistakes in its arithmetic.
**Can its conclusion still be wrong?**

Yes, it can. By the end of this lesson you will be able to:

- choose among many prompts, and still report a fair score for the winner (sitting 1);
- calculate a confidence interval when several items come from the same source (sitting 2);
- check whether a model won only because it had more easy items (sitting 3);
- explain how wrong labels and memorised answers change a score (sitting 4).
"""

# %% id="cell-1"
import math

import numpy as np

from llmeval_lite import accuracy_score, confidence_interval, datasets, paired_difference, views
from llmeval_lite.exercises import check, predict, quiz, review

views.use_course_style()

# %% [markdown] id="7ee85ace"
"""
First, here are two questions from earlier lessons.
"""

# %% id="e0eed8cd"
review("fooling_yourself")

# %% [markdown] id="cell-2"
"""
## The best of many prompts

People rarely write only one prompt. They try several prompts, keep the prompt with the highest score, and report that score.
"""

# %% id="cell-3"
predict("best_of_twenty")

# %% [markdown] id="cell-4"
"""
We can simulate those twenty scores. As in lesson 08, `rng.binomial` gives the number of correct answers on 100 tickets, for a prompt whose true accuracy is 70%.
"""

# %% id="cell-5"
rng = np.random.default_rng(0)
scores = rng.binomial(100, 0.7, size=20) / 100
scores

# %% [markdown] id="cell-6"
"""
The highest score is `=scores.max():.0%`, although every prompt has a true accuracy of 70%. Was that unusual?
Trying several prompts and keeping the best one is called a *search*. The next cell simulates 100,000 searches, and calculates the mean score of the winners.
"""

# %% id="cell-7"
searches = rng.binomial(100, 0.7, size=(100_000, 20)) / 100  # one row for each search
winners = searches.max(axis=1)  # axis=1 gives one result for each row
round(winners.mean(), 3)

# %% [markdown] id="cell-8"
"""
Sampling error makes some scores too high and others too low. When you pick the highest score, you usually pick a score that is too high. This effect is called the **winner's curse**.

The winner was lucky with these tickets, so it will probably do less well on new tickets.

The winner's curse is one example of a wider problem, called **overfitting**. You choose something because it works well on the items that you have, and then it works less well on new items. It can also happen when you choose a threshold or a model by its score.

To avoid the problem, divide your tickets into two sets before you start.

- Use the first set to choose the winner. It is called the **validation set**.
- Use the second set only to measure the winner. This is your test set. We say that its tickets are **held out**, because you never use them to choose or change a prompt.

The next view shows the winner's score on both sets. It starts with the simulated prompts. We also tested twenty real prompts with flan-t5-base, on our 240 tickets. Press a "Real" button to see those.
"""

# %% id="cell-9"
views.best_of_many()

# %% tags=["claim"]
real_scores = datasets.prompt_trials().correct.mean(axis=1)
real = {
    items: views.best_of_many.draw(prompts="real", tried=20, items=items).facts
    for items in range(20, 121, 20)
}
assert max(real, key=lambda items: real[items]["drop"]) == 20 and 0 < real[120]["drop"] < 4
assert all(abs(views.best_of_many.draw(tried=n).facts["fresh"] - 70) < 0.5 for n in range(1, 21))
assert (
    views.best_of_many.draw(prompts="real", tried=20).facts["fresh"] > 100 * real_scores.mean() + 10
)

# %% [markdown] tags=["answer"] id="cell-10"
"""
With more simulated prompts, the winner's score on the validation set rises. But its score on the held-out tickets stays at 70%.

Here are the winner's scores with the real prompts, averaged over many searches. A larger validation set brings the two scores closer together.

| Validation tickets | Score on the validation set | Score on the held-out tickets |
|---|---|---|
| 20 | `=real[20]["tuning"]:.1f`% | `=real[20]["fresh"]:.1f`% |
| 120 | `=real[120]["tuning"]:.1f`% | `=real[120]["fresh"]:.1f`% |

Trying many prompts is still useful, because some real prompts are much better than others. But always report the winner's score on held-out tickets.
"""

# %% [markdown] id="cell-11"
"""
Now try it yourself, with the twenty real prompts. The next cell takes the first 60 tickets as the validation set, and holds out the other 180.

*About the data: we chose these two sets after seeing the results, to make a clear exercise. The view above chooses its sets at random.*
"""

# %% id="cell-12"
trials = datasets.prompt_trials()  # .correct has a row for each prompt and a column for each ticket
validation = trials.correct[:, :60]  # every row, and the first 60 columns
held_out = trials.correct[:, 60:]  # every row, and the other 180 columns

# %% [markdown] id="cell-13"
"""
**Exercise 1: a decision.** Which prompt should the support desk use, and what accuracy should it expect on new tickets? Return the prompt's name and that accuracy.
The names are in `trials.names`, in the same order as the rows. `np.argmax(values)` gives the position of the largest value.
"""


# %% id="cell-14"
def my_prompt():
    # solution
    best = np.argmax(validation.mean(axis=1))
    return trials.names[best], held_out[best].mean()


check("honest_winner", my_prompt)

# %% [markdown] id="cell-15"
"""
## The best of many p-values

The same problem affects p-values. Remember from lesson 08 that a **statistical test** gives a p-value, and that a difference is called significant if p is below 0.05. The limit of 0.05 is the **significance level**.

Suppose that you compare two equally good models. Sometimes one of them is lucky, and the p-value is below 0.05. You then report a difference that does not exist. In this section, we call that mistake a *false alarm*.
For two equally good models, p is below 0.05 in at most 5% of the comparisons. If the risk is 5%, the probability of *no* false alarm is `=1 - 0.05`.

What happens if you run two statistical tests?
Assume that they are *independent*, which means that one result tells you nothing about the other. There is a simple rule for independent results: to get the probability of both, multiply their probabilities.
"""

# %% id="cell-16"
0.95 * 0.95  # the probability of no false alarm in two statistical tests

# %% [markdown] id="cell-17"
"""
**Exercise 2: find the bug.** A colleague wants the probability of *at least one* false alarm in several independent statistical tests. The argument `tests` says how many there are, and `level` is the significance level.
For 30 tests at a level of 0.05, the function returns 1.5, which cannot be a probability. Correct the function.
"""


# %% id="cell-18"
def any_false_alarm(tests, level):
    # bug: probability = tests * level
    probability = 1 - (1 - level) ** tests
    return probability


check("any_false_find", any_false_alarm)

# %% [markdown] id="cell-19"
"""
Suppose that you run 20 independent statistical tests, each on two equally good models. The probability of at least one false alarm is then `=1 - 0.95**20:.0%`. This is the problem of **multiple comparisons**: if you run many statistical tests, some will probably be significant just by luck.

A simple protection is to divide the significance level by the number of tests. With 5 tests, for example, call a result significant only if p is below 0.05 / 5 = `=0.05 / 5:.2f`.

Multiple comparisons can be hard to notice. Suppose that you are comparing two models, and you add ten more tickets every day, for 24 days. Each day, you calculate a p-value from all the tickets so far. At the end, you have run 24 statistical tests.
These 24 p-values are not independent, because they use many of the same tickets. So we cannot simply multiply probabilities.
The next cell simulates this experiment with two *equally good* models.
"""


# %% id="cell-52"
def p_value(wins, losses):  # McNemar's exact test, from lesson 08
    tickets = int(wins + losses)
    sequences = sum(math.comb(tickets, k) for k in range(min(wins, losses) + 1))
    return min(1, 2 * sequences / 2**tickets)


def simulate_experiment():
    # For model A, each ticket is a win (probability 0.1), a loss (0.1) or a tie (0.8).
    tickets = rng.choice(["win", "loss", "tie"], size=240, p=[0.1, 0.1, 0.8]).tolist()
    p_values = []
    for labelled in range(10, 241, 10):
        so_far = tickets[:labelled]
        p_values.append(p_value(so_far.count("win"), so_far.count("loss")))
    return p_values


# %% [markdown] id="a7898808"
"""
We repeat the experiment 2,000 times. How often is the p-value significant on the last day? How often is it significant on at least one of the 24 days?
"""

# %% id="cell-53"
experiments = [simulate_experiment() for _ in range(2000)]
print(_("At the end: "), np.mean([p_values[-1] < 0.05 for p_values in experiments]))
print(_("At any time:"), np.mean([min(p_values) < 0.05 for p_values in experiments]))

# %% tags=["claim"]
found = np.array(experiments) < 0.05
assert found[:, -1].mean() < 0.05 and found.any(axis=1).mean() > 0.08

# %% [markdown] id="cell-54"
"""
If you look only on the last day, `=found[:, -1].mean():.0%` of the experiments give a false alarm. That is within the limit of 5%. If you look every day, `=found.any(axis=1).mean():.0%` give a false alarm.

So choose the sample size before you start, and calculate the p-value once.
"""

# %% [markdown] tags=["sitting"] id="cell-20"
r"""
## Items that share a source

Imagine a test set of 400 questions. They come from 50 documents, with 8 questions on each document. If the model misunderstands a document, it may get all 8 questions wrong.
Items that share a source in this way are called **clustered items**. The 8 questions on one document form one cluster.

The usual confidence interval assumes that all the items are independent. Clustered items are usually not independent, so the usual interval can be much too narrow.

How serious is the problem? Think of two extreme cases.

- Suppose that the questions are independent. Then the 400 questions give us 400 separate results.
- Suppose that the 8 questions on a document are always all correct or all wrong. Then one question tells us as much as all 8. So we have only 50 separate results, one for each document.

This number of separate results is called the **effective sample size**. It is 400 in the first case, and 50 in the second case.

Most real test sets are less extreme. A number called the *correlation* measures how similar the results inside a cluster are. It is 0 for independent results, and 1 for identical results.
You do not need to calculate the correlation yourself, because the library estimates it from your results. This formula uses it:

$$\text{effective sample size} = \frac{\text{number of items}}{1 + (\text{cluster size} - 1) \times \text{correlation}}$$

In books, this correlation has the longer name **intraclass correlation**. The next cell uses the formula for our 400 questions, with a correlation of 0.5.
"""

# %% id="cell-21"
round(400 / (1 + 7 * 0.5))

# %% [markdown] id="cell-22"
"""
So these 400 questions give the same amount of information as `=round(400 / 4.5)` independent questions.

**Exercise 3.** Write the formula as a function. `group_size` is the number of items in each cluster. Do not round the result.
"""


# %% id="cell-23"
def effective_size(items, group_size, correlation):
    # solution
    return items / (1 + (group_size - 1) * correlation)


check("effective_size", effective_size)

# %% [markdown] id="cell-24"
"""
## An interval for clustered items

In real work, `confidence_interval` handles the clusters for you. Give it the id of each item's cluster, in the argument `groups`.

Here is a different example of clusters. In lesson 06, a model answered 50 arithmetic questions, ten times each. This time the items are the answers. Ten answers share the same source, which is their question. So we have 50 clusters of ten items.
The next cell calculates the interval of the accuracy twice: first without `groups`, and then with it.
"""

# %% id="cell-25"
runs = datasets.sum_runs()
answers = np.ravel(runs.answers)  # one flat list of 500 answers
gold = np.repeat(runs.gold, 10)  # each correct answer 10 times, to match
cluster_ids = np.repeat(range(50), 10)  # ten 0s, then ten 1s, and so on
print(_("Without groups:"), confidence_interval(accuracy_score, gold, answers))
print(_("With groups:   "), confidence_interval(accuracy_score, gold, answers, groups=cluster_ids))

# %% [markdown] id="cell-26"
"""
The accuracy is the same, but the correct interval is much wider. It is almost the same as the interval in lesson 06.

The 80 free-text questions of lesson 10 are also clustered. The shop's policies are 20 short texts, which we call passages. There are four questions about each passage. The next view shows both test sets.
"""

# %% id="cell-27"
views.grouped_items()

# %% tags=["claim"]
ten, two = (views.grouped_items.draw(size=size).facts for size in (10, 2))
passages = views.grouped_items.draw(recording="passages").facts
widening = (ten["kept"].high - ten["kept"].low) / (ten["ignored"].high - ten["ignored"].low)
assert np.mean(runs.correct.all(axis=1) | ~runs.correct.any(axis=1)) > 0.5
assert passages["correlation"] < 0 and abs(passages["kept"].low - passages["ignored"].low) < 0.01
assert ten["worth"] < 1.2 * two["worth"]

# %% [markdown] tags=["answer"] id="cell-28"
"""
The interval with `groups` is `=widening:.1f` times as wide. The reason is that the ten runs of a question usually have the same result.

Our 500 answers have an effective sample size of only about `=ten["worth"]`. Even with only two runs of each question, it would be almost as large. To get a narrower interval, add more questions.

In the second test set, "Questions on passages", the correlation is close to 0. So the interval is almost the same with and without `groups`. But you cannot know the correlation in advance, so use `groups` whenever items share a source.
"""

# %% [markdown] id="30ada49d"
r"""
**Exercise 4: find the bug.** A colleague's test set has several documents, with several questions on each document. The model answered every question in two runs.
The function below should find the clusters, and return how many there are. But it finds too many clusters, so the colleague's interval is too narrow. Correct the function.
"""


# %% id="4cd7c671"
def count_clusters(ids):
    # Each answer has an id, such as "doc12-q3-run2".
    clusters = set()
    for answer_id in ids:
        # bug: clusters.add(answer_id.split("-run")[0])
        clusters.add(answer_id.split("-")[0])
    return len(clusters)


check("count_clusters", count_clusters)

# %% [markdown] tags=["sitting"] id="cell-29"
"""
## The mix of items decides the overall score

In lesson 09, a slice was a part of the test set whose items have something in common. The *mix* of a test set says how large each slice is, such as 80% easy items and 20% hard items.

Imagine two models, each tested on its own 100 items. Each test set has a slice of easy items and a slice of hard items. The table shows the correct answers and the accuracy in each slice.

| | Easy items | Hard items |
|---|---|---|
| **Model A** | 18 of 20 = `=18 / 20` | 48 of 80 = `=48 / 80` |
| **Model B** | 64 of 80 = `=64 / 80` | 10 of 20 = `=10 / 20` |

Model A has the higher accuracy in both slices. The next cell calculates the overall accuracy of A and of B.
"""

# %% id="cell-30"
(18 + 48) / 100, (64 + 10) / 100

# %% [markdown] id="cell-31"
"""
Model A has the *lower* overall accuracy. When a model wins in every slice but loses overall, the result is called **Simpson's paradox**.

The cause is the mix of items. A large slice has more effect on the overall score than a small slice. Most of A's items were hard, and most of B's items were easy.
"""

# %% id="cell-32"
views.easy_and_hard()

# %% tags=["claim"]
leaders = [views.easy_and_hard.draw(easy_a=mix).facts["leader"] for mix in range(101)]
assert {views.easy_and_hard.draw(easy_a=m, easy_b=m).facts["leader"] for m in range(101)} == {
    "first"
}

# %% [markdown] tags=["answer"] id="cell-33"
"""
Model A wins overall when at least `=leaders.index("first")`% of its items are easy. (We did not change B's test.) When both models get the same mix, A always wins.
So be careful when you compare scores from different test sets, such as last month's tickets and this month's tickets.
"""

# %% [markdown] id="cell-34"
"""
## The slices of two real models

Our two routing models, flan-t5-base and flan-t5-large, were tested on the same tickets, so the comparison is fair. The large model has the higher overall score. Is it better on every team's tickets?

The next cell makes one slice for each team. For each slice, it prints the accuracy of `large` minus the accuracy of `base`, with its confidence interval. A positive difference means that `large` is better.
"""

# %% id="cell-37"
base, large = datasets.routing("base"), datasets.routing("large")
teams, base_pred, large_pred = np.array(base.gold), np.array(base.pred), np.array(large.pred)

differences = {}
for team in sorted(set(base.gold)):
    rows = teams == team  # True for the tickets in this slice
    gap = paired_difference(accuracy_score, teams[rows], large_pred[rows], base_pred[rows])
    differences[team] = gap
    print(f"{team:9} {gap.estimate:+.2f}  ({gap.low:+.2f}, {gap.high:+.2f})")

# %% tags=["claim"]
billing, safety = teams == "billing", differences["safety"]
assert (
    differences["billing"].high < 0 < differences["delivery"].low and safety.low < 0 < safety.high
)
only_base, only_large = base.correct & ~large.correct, large.correct & ~base.correct
billing_p = p_value(int(only_base[billing].sum()), int(only_large[billing].sum()))
assert base.pred.count("billing") > 120 and billing_p < 0.05 / 5 and len(differences) == 5
leaders = [views.billing_share.draw(billing=mix).facts["leader"] for mix in range(101)]

# %% [markdown] id="cell-38"
"""
Overall, `large` is better by `=100 * (large.correct.mean() - base.correct.mean()):.0f` percentage points. But on billing tickets, `base` is better.

Could the result on the billing tickets be luck? We compared five slices, so we divide the significance level by five: 0.05 / 5 = `=0.05 / 5:.2f`.
On the billing tickets, McNemar's exact test gives a p-value of `=billing_p:.4f`. So the difference is significant.

So `large` is not better on every slice, and the overall winner depends on the mix of tickets.
"""

# %% id="cell-39"
views.billing_share()

# %% [markdown] tags=["answer"] id="cell-40"
"""
On our results, `base` is the better model when at least `=leaders.index("second")`% of the tickets are about billing. That number is only a rough estimate. In our test set, `=base.gold.count("billing") / 240:.0%` are about billing.
So `large` is the better choice if the real tickets have a similar mix. Check that they do.
"""

# %% [markdown] tags=["sitting"] id="cell-41"
"""
## Wrong labels

This sitting shows two more problems that can make a score wrong. A confidence interval does not warn you about them.

The first is **label noise**, which means that some of the ground truth labels are wrong. Suppose that the labels are "yes" or "no", and that a random 5% of them are wrong.
Now test a perfect model, which never makes a mistake. It agrees with the right labels, and disagrees with the wrong labels. So its measured accuracy is only `=1 - 0.05`.

Now take a model whose true accuracy is 90%. Its answer can match the label in two ways:

- The answer is right (90%), and the label is right (95%).
- The answer is wrong (10%), and the label is also wrong (5%). For example, both say "no" when the truth is "yes".
"""

# %% id="cell-42"
0.90 * 0.95 + 0.10 * 0.05  # both are right, or both are wrong

# %% id="cell-43"
views.wrong_gold()

# %% tags=["claim"]
sloppy = views.wrong_gold.draw(flipped=20).facts
assert sloppy["perfect"] == 0.8 and sloppy["gap"] < sloppy["true_gap"]

# %% [markdown] tags=["answer"] id="cell-44"
"""
When 20% of the labels are wrong, a perfect model scores only `=sloppy["perfect"]`. The true difference between the two models is 10 percentage points, but we measure only `=sloppy["gap"]:.0f`.
"""

# %% [markdown] id="cell-45"
"""
In real test sets, the wrong labels are rarely random. Suppose that a model helped to write the labels, and made some mistakes. If you then test that same model, its wrong answers will agree with the wrong labels. So its score will be too high.

Our own labels were written by a model, and no person has checked them. Here is a quick way to look for wrong labels. If two models give the same answer, and the label says something else, the label may be wrong. The next cell finds such tickets.
"""

# %% id="cell-46"
base, large = datasets.routing("base"), datasets.routing("large")
for text, label, first, second in zip(base.text, base.gold, base.pred, large.pred):
    if first == second and first != label:
        text = datasets.quote(text)
        print(_(f"The label is {label}, but both models say {first}: {text}\n"))

# %% tags=["claim"]
suspects = [g for g, a, b in zip(base.gold, base.pred, large.pred, strict=True) if a == b != g]
assert sorted(suspects) == ["account", "safety", "safety"]

# %% [markdown] id="cell-47"
"""
All three labels seem correct. Two of the tickets sound calm, but they describe a real danger, so they belong to the safety team. The other ticket is about a password, so it belongs to the account team.

This method can miss wrong labels, so also read a random sample.

## Memorised answers

A model learns from a large amount of text, which is called its training data. Much of this text comes from the web. If a test set is public, its questions and answers may be in the training data.
This is called **contamination**. Our example of it is simulated.

Suppose that a model has memorised 30% of a test set, so it gets all those questions right. On the other 70% of the questions, its accuracy is only 60%. The next cell calculates its score.
"""

# %% id="cell-48"
0.30 * 1 + 0.70 * 0.60

# %% id="cell-49"
views.leaked_test()

# %% tags=["claim"]
leaks = {share: views.leaked_test.draw(memorised=share).facts for share in range(0, 101, 10)}
assert min(share for share, seen in leaks.items() if seen["public"] > seen["rival"]) == 30
assert {seen["fresh"] for seen in leaks.values()} == {0.6}

# %% [markdown] tags=["answer"] id="cell-50"
"""
When the model has memorised more than 25% of the test set, it scores higher than the other model. But on new questions, its accuracy is only 60%, and the other model's accuracy is 70%.
Your customers will ask new questions. So keep a private test set, made from your own data.
"""

# %% [markdown] id="cell-51"
"""
## Traps

**Improving the prompt by hand on the test set.** Suppose that you read the model's mistakes, and then change the prompt to fix them. You have used those items for a choice, so they are no longer held out.

**Trying slices until one shows a difference.** Twenty slices are twenty comparisons. Decide which slices matter before you look at the results.

**Trusting a small slice.** A slice with few items has a wide interval. We have only `=base.gold.count("safety")` safety tickets. On those tickets, the difference between our two models could be anywhere from
`=100 * safety.low:+.0f` to `=100 * safety.high:+.0f` percentage points.

## Key points

- Make your choices on a validation set, and report the score on held-out items. Say how many prompts you tried, and how many p-values you calculated.
- Clustered items usually tell you less than independent items. Use `groups` when you calculate their interval.
- An overall score depends on the mix of slices. Compare models on the same items, and look at each slice.
- Label noise and contamination change a score, and a confidence interval does not reveal them.

## Quiz
"""

# %% id="cell-55"
quiz("fooling_yourself")

# %% [markdown] id="cell-56"
"""
## Further reading

- Miller, [Adding Error Bars to Evals](https://arxiv.org/abs/2411.00640), gives standard errors for clustered questions.
- Gema and others, [Are We Done with MMLU?](https://arxiv.org/abs/2406.04127), checks a well-known public test set, and finds wrong labels in it.
- Zhang and others, [A Careful Examination of Large Language Model Performance on Grade School Arithmetic](https://arxiv.org/abs/2405.00332),
  tests models on new questions in the style of a public test set. Some models scored lower on the new questions, and others did not.

In this lesson, a heading told you which problem to look for. In the next lesson, you must find the problem yourself.
"""
