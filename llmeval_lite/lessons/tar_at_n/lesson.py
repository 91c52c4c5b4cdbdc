# %% [markdown] id="cell-0"
"""
# 06 · TAR@N

You test a model on Monday, and its accuracy is 64%. On Tuesday you run the same test with the same settings, and its accuracy is 58%.
**Which result goes in the report?**

By the end of this lesson you will be able to:

- measure how often a model gives the same reply when you ask again;
- report accuracy together with a range that shows how uncertain it is;
- recognise when identical replies are misleading.

We will ask each question several times, and measure how often the replies are the same. This metric is called the total agreement rate, or TAR. It comes from [a paper by Atil and colleagues](https://arxiv.org/abs/2408.04667).
"""

# %% id="cell-1"
import numpy as np

from llmeval_lite import (
    accuracy_score,
    confidence_interval,
    datasets,
    parse_answer,
    stability,
    total_agreement_rate,
    views,
)
from llmeval_lite.exercises import check, predict, quiz, review

views.use_course_style()

# %% [markdown] id="f39a3d55"
"""
First, here are two questions from earlier lessons.
"""

# %% id="d11fb509"
review("tar_at_n")

# %% [markdown] id="cell-2"
"""
## Ask again

A model writes one **token** at a time. A token is a word or a part of a word. A setting called **temperature** controls how randomly the model chooses each token.
At temperature 0 it always chooses the most likely token, so you would expect the same text every time. In practice, the text often changes.
"""

# %% [markdown] id="cell-3"
"""
Suppose that our test set is a list of questions. In one **run**, we ask every question once. A **reply** is the text that the model writes for one question. Here are invented replies to four *multiple-choice* questions, in which the model must choose option A, B, C or D.
Each row is a question, and each column is a run.
"""

# %% id="cell-4"
replies = [
    ["B", "B", "B"],
    [_("The answer is a)"), _("a) is the answer"), _("The answer is a)")],
    ["C", "D", "C"],
    ["A", "A", "B"],
]

# %% [markdown] id="cell-5"
"""
The runs agree on a question if they *all* give the same reply to it. To test this, we put the replies in a Python set, which removes duplicates. If only one reply is left, the runs agree.
"""

# %% id="cell-6"
same_text = [len(set(row)) == 1 for row in replies]
same_text, np.mean(same_text)

# %% [markdown] id="cell-9"
"""
This result is the share of questions on which all the runs agree. We write it as **TAR@N**, and say "TAR at N". N is the number of runs, so here N is 3.
Here we compared the raw text, exactly as the model wrote it. TAR on raw text is called TARr, with "r" for "raw". So our result is TARr@3 = `=np.mean(same_text)`.

On the second question, every reply chooses the same option. The replies only use different words. We say that their *wording* is different. To ignore wording, we parse each reply, and keep only the option that it chooses. We call that option the **answer**. For example, "I think that it is B" is a reply, and "B" is its answer.
"""

# %% id="cell-10"
choices = ["A", "B", "C", "D"]
answers = [[parse_answer(reply, choices) for reply in row] for row in replies]
answers, total_agreement_rate(answers)

# %% tags=["claim"]
# A translation of the invented replies must give the same answers.
assert answers[1] == ["A"] * 3 and same_text == [True, False, False, False]

# %% [markdown] id="cell-13"
r"""
The agreement rate of the answers is called TARa@3, with "a" for "answer". Both rates use the same formula:

$$\text{TAR@}N = \frac{\text{questions on which all } N \text{ runs agree}}{\text{all questions}}$$

A model whose runs agree is called *stable*. Use TARr if the exact text matters, and TARa if only the answer matters. Neither rate checks whether the answer is *correct*.

If a reply contains no answer, `parse_answer` returns `None`. Lesson 03 called this an unparsed reply.
"""

# %% id="cell-15"
print(parse_answer(_("It is hard to say."), choices))

# %% [markdown] id="cell-16"
"""
**Exercise 1.** Write TAR@N for a list of rows of answers. `None` means "no answer", so it agrees with nothing. If a row contains a `None`, its runs do not agree. This is true even for `[None, None, None]`.
"""


# %% id="cell-17"
def my_tar(answers):
    # solution
    return np.mean([len(set(row)) == 1 and None not in row for row in answers])


check("total_agreement", my_tar)

# %% [markdown] id="cell-18"
"""
## Accuracy over several runs

Now we compare each answer with the ground truth, which the code calls `gold`. `.mean(axis=0)` takes the mean of each column, so it gives the accuracy of each run.
"""

# %% id="cell-19"
gold = ["B", "A", "D", "A"]
correct = np.array([[answer == label for answer in row] for row, label in zip(answers, gold)])
per_run = correct.mean(axis=0)
per_run

# %% [markdown] id="cell-22"
"""
Three numbers summarise these accuracies.

- The median accuracy is the middle value after sorting.
- **Max-min** is the accuracy of the best run minus the accuracy of the worst run.
- The **standard deviation** measures how widely the accuracies are spread around their mean. It is 0 if all the runs have the same accuracy. In numpy, `.std()` calculates it.
"""

# %% id="cell-23"
np.median(per_run), per_run.max() - per_run.min(), per_run.std()

# %% [markdown] id="cell-26"
"""
Two more metrics look at each question instead of each run. **WorstAcc** is the share of questions that are correct in *every* run. `.all(axis=1)` checks whether each row is `True` everywhere.
"""

# %% id="cell-27"
correct.all(axis=1).mean()

# %% [markdown] id="cell-28"
"""
**BestAcc** is the share of questions that are correct in *at least one* run.

**Exercise 2: find the bug.** A colleague wrote this function for BestAcc, but its result is often too low. Correct the function.
"""


# %% id="cell-29"
def my_best_accuracy(correct):
    # bug: return correct.mean(axis=0).max()
    return correct.any(axis=1).mean()


check("best_accuracy", my_best_accuracy)

# %% [markdown] id="cell-34"
"""
## A real model

We asked SmolLM2-135M-Instruct, a very small language model, 50 easy arithmetic questions. We made ten runs at temperature 0.

(Lesson 07 describes this experiment in detail.)

Here is one question with its first three replies.
"""

# %% id="cell-35"
runs = datasets.sum_runs()
for text in [runs.questions[25], *runs.replies[25][:3]]:
    print(datasets.quote(text))

# %% [markdown] id="cell-36"
"""
The function `stability` parses the replies and calculates all the metrics above. The possible answers, `runs.choices`, are the whole numbers from 0 to 999.
"""

# %% id="cell-37"
result = stability(runs.replies, runs.gold, runs.choices)
print(f"TARr@10 {result.tar_raw:.0%}, TARa@10 {result.tar_answer:.0%}")
print(f"WorstAcc {result.worst_accuracy:.0%}, BestAcc {result.best_accuracy:.0%}")
print(_("Unparsed replies:"), result.unparsed)
print(_("Accuracy of each run:"), result.accuracy_per_run)

# %% [markdown] id="cell-38"
"""
Look at TARa@10. The model gives the same answer in all ten runs for only `=result.tar_answer:.0%` of the questions.

The next view shows all 500 replies. Each small square is one reply. The replies to one question are shown one below the other.
"""

# %% id="cell-39"
views.runs_grid()

# %% tags=["claim"]
stuck = sum(
    len(set(row)) == 1 and row[0] not in (None, g) for row, g in zip(runs.answers, runs.gold)
)
reworded = sum(
    len(set(r)) > 1 and total_agreement_rate([a]) == 1 for r, a in zip(runs.replies, runs.answers)
)
assert (
    len(set(runs.answers[40])) == 1 < len(set(runs.replies[40])) and len(set(runs.answers[25])) > 1
)
dots = [views.runs_grid.draw(runs=n).facts for n in range(1, 11)]
assert all(np.all(np.diff([d[rate] for d in dots]) <= 0) for rate in ("tar_raw", "tar_answer"))
assert runs.choices == [str(number) for number in range(1000)]
assert (result.tar_raw, result.tar_answer) == (result.worst_accuracy, result.best_accuracy)
assert reworded > 1 and stuck > 1 and result.unparsed > 0
assert runs.answers[8] == ["57"] * 10 and runs.questions[8] == "What is 6 times 9?"

# %% [markdown] tags=["answer"] id="cell-40"
"""
When you raise N, the number of dots never rises. More runs can only find more disagreement.

Comparing answers gives more dots than comparing text. Set N to 10. For `=reworded` of the 50 questions, the wording changed but the answer stayed the same.
"""

# %% [markdown] id="cell-41"
"""
## Which accuracy do you report?

People often call an accuracy, or any other test result, a *score*. We will do the same. (This is a different meaning from the score of one ticket in lesson 01.)

Our ten runs had scores from `=min(result.accuracy_per_run):.0%` to `=max(result.accuracy_per_run):.0%`. Would the model get the same scores on other questions? The ten runs cannot tell us, because every run used the same 50 questions.

Those questions are a **sample**: a small selection from all the questions that users might ask. The number of questions, 50, is the **sample size**.
Another sample would be a little easier or harder, and would give another score.

The **true accuracy** is the accuracy that the model would have on all possible questions. For a real model, we can never measure it exactly.

By luck, the score on a sample is a little above or below the true accuracy. This difference is called **sampling error**, although nobody has made a mistake.

To see how large sampling error is, we *simulate* a model, which means that we imitate it with random numbers. We give our simulated model a true accuracy of 60%.

The next cell tests this model 1,000 times, with 50 new questions each time. It shows the first ten scores.
"""

# %% id="5b160cf8"
rng = np.random.default_rng(0)  # a generator of random numbers


def simulate_test():
    # Make 50 random answers. Each answer is correct (True) with a probability of 0.6.
    answers_correct = rng.choice([True, False], size=50, p=[0.6, 0.4])
    return answers_correct.mean()


simulated = np.array([simulate_test() for _test in range(1000)])
simulated[:10]

# %% tags=["claim"]
usual = np.percentile(simulated, [2.5, 97.5])
assert np.ptp(usual) > 3 * result.max_min

# %% [markdown] id="11d9532f"
"""
The model was always the same, but its score varied. About 95% of the scores are between `=usual[0]:.0%` and `=usual[1]:.0%`. So with only 50 questions, sampling error is large.

In real work you have only one sample. From that sample you can calculate a **confidence interval**: a range that probably contains the true accuracy.
We use 95% confidence intervals. What does the "95%" mean? Each sample of questions would give a different interval. About 95% of those intervals contain the true accuracy, so your interval probably does too. Lesson 08 explains the idea behind the calculation.

An interval needs a *random sample*: you must pick your questions at random from all the real questions. If you pick only easy questions, your score will be too high, and the interval will not warn you.

The function `confidence_interval` takes three arguments: a metric such as `accuracy_score`, the ground truth, and the model's answers. The answers can come from one run or from several runs.
"""

# %% id="c89f34bf"
interval = confidence_interval(accuracy_score, runs.gold, runs.answers)
print(interval)

# %% tags=["claim"]
assert interval.high - interval.low > 2.5 * result.max_min

# %% [markdown] id="1e34ff34"
"""
In the output, `estimate` is our best guess at the true accuracy. It is the mean accuracy of the ten runs. `low` and `high` are the ends of the interval. This interval is wide, because we have only 50 questions. To make it much narrower, we would need more questions, not more runs. Here is an honest report:

> On 50 questions, accuracy was `=interval.estimate:.0%` (95% confidence interval: `=interval.low:.0%` to `=interval.high:.0%`).
> Ten runs scored from `=min(result.accuracy_per_run):.0%` to `=max(result.accuracy_per_run):.0%`, and TARa@10 was `=result.tar_answer:.0%`, with `=result.unparsed` of 500 replies unparsed.
"""

# %% tags=["claim"]
paper = datasets.published()
llama, mixtral = paper["navigate", "llama3-8b"], paper["navigate", "mixtral-8x7b"]
maths = paper["college_mathematics", "mixtral-8x7b"]
best, steady = paper["college_mathematics", "gpt-4o"], paper["college_mathematics", "gpt-35-turbo"]
rivals = [row for (task, _), row in paper.items() if task == "college_mathematics"]
assert best == max(rivals, key=lambda r: r["median"]) and steady == max(
    rivals, key=lambda r: r["tar_answer"]
)
assert maths["median"] + maths["max_min"] < maths["best"] - 0.2
assert steady["median"] < 0.5 and abs(llama["median"] - mixtral["median"]) < 0.02
assert views.published_table.draw().facts["high"] < 1
assert views.published_table.draw(shots="zero-shot").facts["high"] < 1
sizes = [row["questions"] for row in paper.values()]

# %% [markdown] id="cell-45"
"""
## Large models vary too

A *hosted* model is a model that you use over the internet, on a company's servers. The paper by Atil and colleagues tested five hosted models. Their names are GPT-3.5, GPT-4o, Llama 8B, Llama 70B and Mixtral. The authors made ten runs of eight multiple-choice tasks, at temperature 0.
Four of the tasks are puzzles, such as *navigate*, and four are exams, such as *college maths*.
All the settings were the same in every run, including the **seed**. A seed is the starting number of a generator of random numbers, like the 0 in `default_rng(0)` above. The same seed always gives the same random numbers.

They tried two kinds of prompt. A zero-shot prompt only asks the question. A few-shot prompt first shows a few solved examples.

The next view gives differences in **percentage points**, or just "points". For example, from 60% to 65% is 5 points.
"""

# %% id="cell-51"
views.published_table()

# %% [markdown] tags=["answer"] id="cell-52"
"""
No model reached a TARa of 100% on any task. With few-shot prompts, two runs with identical
settings differed in accuracy by up to `=100 * max(row["max_min"] for row in paper.values()):.0f` percentage points.
"""

# %% [markdown] id="cell-56"
"""
**Exercise 3: a decision.** A company needs a model that answers history questions. The company will publish this statement:
"We asked each question ten times. For X% of the questions, **all ten** answers were correct."

Which model has the highest X? Find it in the view above. Choose few-shot prompts, and look at the task *history*. Return the model, and X as a number from 0 to 1, as in `return "Llama 8B", 0.5`.
"""


# %% id="cell-57"
def my_choice():
    # solution
    return "GPT-3.5", 0.782


check("dependable_model", my_choice)

# %% [markdown] id="f8ac652e"
"""
## At work

At work, your runs will often be in a CSV file, with one row for each question and run. Here we read our ten runs with pandas.
`groupby("id")` collects the rows of each question, and `nunique()` counts the different answers in each group.
"""

# %% tags=["at-work"] id="fa9385d5"
import pandas as pd

from llmeval_lite import datasets

table = pd.read_csv(datasets.WORK / "runs.csv")
by_question = table.groupby("id")["answer"]
(by_question.nunique() == 1).mean()

# %% [markdown] id="9974b0b4"
"""
This result is higher than our TARa@10 of `=result.tar_answer:.0%`. The cause is the unparsed replies. Their answers are missing from the file, so pandas reads them as `NaN`. And `nunique()` ignores `NaN`.
For example, `nunique()` returns 1 for the answers `["7", NaN, NaN]`. So the cell above wrongly counts such a question as an agreement.

To correct this, also require that no answer is missing. `count()` counts the answers that are present, and `size()` counts all the rows.
"""

# %% tags=["at-work"] id="3817cbe1"
none_missing = by_question.count() == by_question.size()
((by_question.nunique() == 1) & none_missing).mean()

# %% tags=["claim", "at-work"]
assert (by_question.nunique() == 1).mean() > result.tar_answer
assert ((by_question.nunique() == 1) & none_missing).mean() == result.tar_answer
assert (by_question.count() == 1).any()

# %% [markdown] id="cell-58"
"""
Now pandas agrees with the course's result.

## Traps

**Reading BestAcc as the accuracy of the best run.** BestAcc can be far higher than the accuracy of any run. Here is the model Mixtral on the paper's task *college maths*.

| BestAcc | Median accuracy | Max-min | WorstAcc |
|---|---|---|---|
| `=maths["best"]:.0%` | `=maths["median"]:.0%` | `=100 * maths["max_min"]:.0f` points | `=maths["worst"]:.0%` |

A typical run gets only a third of the questions right. But the model keeps changing its answers, so it gets 75% of the questions right at least once.

**Thinking that a stable answer is a correct answer.** For `=stuck` of the 50 questions, all the runs of our small model agree on a wrong answer. For example, it always says that 6 times 9 is 57.

**Comparing TAR at different N.** TAR can only fall or stay the same as you add runs. Here is our model's TARa after 2, 5 and 10 runs.
"""

# %% id="cell-61"
{n: total_agreement_rate([row[:n] for row in runs.answers]) for n in (2, 5, 10)}

# %% [markdown] id="cell-64"
"""
**Leaving a cache on.** A *cache* is a store of earlier replies. Many tools store each reply, and return the stored reply when the same prompt comes again. TARr is then 100%, although the model ran only once.

**Using TARa on summaries or emails.** TARa needs a fixed list of possible answers, and these tasks have no such list. For them, you must first decide when two replies mean the same thing.
"""

# %% [markdown] id="cell-66"
"""
## Key points

- Repeated runs can give different replies and different scores, even at temperature 0.
- TARr@N compares the text of N runs, and TARa@N compares their answers. Neither measures correctness.
- A different sample of questions would give a different score. Always report accuracy with a confidence interval.

## Quiz
"""

# %% id="cell-67"
quiz("tar_at_n")

# %% [markdown] tags=["optional", "live-only"] id="my-results-text"
"""
## Your own results

This section is optional. If you have results from a model of your own, save them as `my_results.csv` in the same folder as this lesson.
The next cell applies this lesson to that file. If there is no such file, the cell tells you which columns it needs.
"""

# %% tags=["live-only"] id="my-results"
views.my_results("tar_at_n")

# %% [markdown] tags=["optional"] id="cell-30"
"""
## More practice

This section is optional.

### How quickly does agreement fall?

Make a prediction, and then test it in a simulation.
"""

# %% id="cell-31"
predict("one_slip_in_twenty")

# %% id="cell-32"
views.noise_simulator()

# %% [markdown] tags=["answer"] id="cell-33"
"""
A change of wording lowers only TARr. A change of answer lowers both rates. If just 5% of answers change, all ten runs agree on only about 60% of the questions. Real models can differ from this simulation, because some questions are much less stable than others.
"""

# %% tags=["claim"]
chatty, slipping = (views.noise_simulator.draw(**s).facts for s in ({"wording": 30}, {"answer": 5}))
assert chatty["tar_raw"] < chatty["tar_answer"] == 1
assert round(slipping["tar_answer"], 1) == round(slipping["tar_raw"], 1) == 0.6

# %% [markdown] id="cell-53"
"""
### Is a more accurate model also more stable?

The next view compares the accuracy and the stability of the paper's five models, one task at a time.
"""

# %% id="cell-54"
views.published_models()

# %% [markdown] tags=["answer"] id="cell-55"
"""
On the task "navigate", Llama 8B and Mixtral have similar median accuracies, `=llama["median"]:.1%` and `=mixtral["median"]:.1%`. But
Llama 8B has a TARa of `=llama["tar_answer"]:.1%` and a TARr of `=llama["tar_raw"]:.1%`, while Mixtral has only `=mixtral["tar_answer"]:.1%` and `=mixtral["tar_raw"]:.1%`.

On college maths, GPT-4o is the most accurate model (`=best["median"]:.1%`). GPT-3.5 is the most stable model
(TARa `=steady["tar_answer"]:.1%`), but its accuracy is only `=steady["median"]:.1%`. We chose these two tasks because they show clearly that you must measure both accuracy and stability.
"""

# %% [markdown] id="cell-48"
"""
### Details of the paper's experiment

The few-shot scores in the views come from the paper's Table 2, and max-min is shown in its Figure 1.

The tasks come from two benchmarks, which are public test sets. Each task has `=min(sizes)` to `=max(sizes)` questions.

- The four puzzles come from BIG-Bench Hard (BBH). The views call them "navigate", "shapes", "deduction" and "ruin names".
- The four exams come from Massive Multitask Language Understanding (MMLU). The views call them "history", "college maths", "accounting" and "public relations".

The authors could not inspect the servers of the hosted models, so they could not confirm why the replies varied.
"""

# %% [markdown] id="cell-68"
"""
## Further reading

- [Non-Determinism of "Deterministic" LLM Settings](https://arxiv.org/abs/2408.04667), by Atil and colleagues, is the source of TAR and of the published scores above.
- [τ-bench](https://arxiv.org/abs/2406.12045), by Yao and colleagues, applies the idea of "correct in every run" to customer service, under the name pass^k. Lesson 16 teaches that metric.

Lesson 09 shows how to read your own results from a file. You can then draw your own runs with `views.runs_grid(results)`.

The next lesson explains how replies can change when the model makes no random choices.
"""
