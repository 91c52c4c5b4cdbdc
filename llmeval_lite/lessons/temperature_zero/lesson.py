# %% [markdown] id="cell-0"
"""
# 07 · Why temperature 0 drifts

In lesson 06 we asked a small model "What is 44 plus 28?" at temperature 0. It answered 82, then 72, then 92, although it made no random choices.
Such a change from one run to the next is called **drift**. **What causes it?**

By the end of this lesson you will be able to:

- explain what temperature does;
- show how a rounding error can change a model's answer;
- say how drift can be prevented, and what to do if you cannot prevent it.
"""

# %% id="cell-1"
import matplotlib.pyplot as plt
import numpy as np

from llmeval_lite import datasets, total_agreement_rate, views
from llmeval_lite.exercises import check, predict, quiz, review

views.use_course_style()

# %% [markdown] id="2a7f8326"
"""
First, here are two questions from earlier lessons.
"""

# %% id="5a727550"
review("temperature_zero")

# %% [markdown] id="cell-2"
"""
## How a model chooses a token

A model writes one token (a word, or a part of a word) at a time. At each step, it gives every possible token a number called a **logit**. A higher logit means a more likely token.
Imagine that there are only three tokens: "billing", "delivery" and "account".
"""

# %% id="cell-4"
logits = np.array([4.0, 3.0, 1.0])

# %% [markdown] id="cell-5"
"""
We turn the logits into probabilities in two steps. First, we divide each logit by the temperature, and pass the result to `np.exp`.
`np.exp(x)` calculates $e^x$, where the constant $e$ is roughly 2.7. The result is always above 0, and we call it the token's weight.
"""

# %% id="cell-6"
temperature = 1.0
weights = np.exp(logits / temperature)
weights

# %% [markdown] id="cell-7"
"""
Second, we divide each weight by the sum of the weights, so that the results add up to 1.
"""

# %% id="cell-8"
weights / weights.sum()

# %% [markdown] id="cell-9"
r"""
These two steps are the **softmax** function. For a token with logit $z$, at temperature $T$:

$$\text{probability} = \frac{e^{z / T}}{\text{the sum of } e^{z / T} \text{ over all tokens}}$$

The model then chooses one token at random, with these probabilities. Choosing a token at random is called **sampling** the token. The next view shows our three tokens.
"""

# %% id="cell-10"
views.softmax_temperature()

# %% [markdown] tags=["answer"] id="cell-11"
"""
At temperature 0, the token with the highest logit gets all the probability. This is true even if its logit is only slightly higher than the next one.
"""

# %% tags=["claim"]
assert list(views.softmax_temperature.draw(temperature=0, second=4.01).facts["chances"]) == [
    0,
    1,
    0,
]

# %% [markdown] id="cell-12"
"""
Temperature 0 is a special case, because the formula cannot divide by 0. The model then makes no random choice. It always takes the token with the highest logit. This is called **greedy decoding**.
"""

# %% [markdown] id="cell-15"
"""
**Exercise 1.** Write the softmax function. It takes a numpy array of logits and a temperature above 0.
"""


# %% id="cell-16"
def my_softmax(logits, temperature):
    # solution
    weights = np.exp(logits / temperature)
    return weights / weights.sum()


check("softmax", my_softmax)

# %% [markdown] id="cell-17"
"""
## One sum can have two results

Greedy decoding gives the same token only if the logits stay the same. Each logit is the result of many additions. A computer stores decimal numbers in a **floating point** format,
which keeps a limited number of digits, so it rounds the result of every addition.

The format float16 rounds a lot, so its errors are easy to see. Here we calculate 2048 + 1 + 1 in float16.
"""

# %% id="cell-19"
big, one = np.float16(2048), np.float16(1)
float((big + one) + one)

# %% [markdown] id="cell-20"
"""
The exact result of 2048 + 1 is 2049. But for numbers of this size, float16 can store only even numbers, such as 2048 and 2050. So it rounds 2049 to 2048. Adding the second 1 changes nothing either.

Now we add the two small numbers first.
"""

# %% id="cell-21"
float(big + (one + one))

# %% tags=["claim"]
assert np.all(np.arange(2048, 65504).astype(np.float16) % 2 == 0)

# %% [markdown] id="cell-22"
"""
The same numbers, added in another order, gave another total. The distance from the exact total is the *rounding error*.

The next view simulates two other formats, which models often use.

- *float32* keeps about seven digits.
- *bfloat16* is much less exact than float32, but it needs half as much memory.
"""

# %% id="cell-25"
views.sum_order()

# %% [markdown] tags=["answer"] id="cell-26"
"""
In bfloat16, the totals differ in the first decimal place. In float32, they differ at about the sixth decimal place.
More digits make the rounding error smaller, but do not remove it.
"""

# %% tags=["claim"]
coarse, fine = (views.sum_order.draw(order=40, precision=p).facts for p in ("bfloat16", "float32"))
assert 0.1 < np.ptp(coarse["totals"]) < 1 and 1e-6 < np.ptp(fine["totals"]) < 2e-5

# %% [markdown] id="cell-27"
"""
## Why would the order change?

A server processes the prompts of several users together, in a group called a **batch**. A busy server has large batches, and a quiet server has small batches.

For each prompt in the batch, the model must calculate many long sums. The small program that does this is called a *kernel*.

A processor has many cores, and the kernel tries to use them all at once.

- With many prompts in the batch, there are enough sums for all the cores. Each core takes one whole sum, and adds its numbers from first to last.
- With few prompts in the batch, some cores would have no work. To avoid that, the kernel cuts each sum into pieces, and gives each core one piece. Then it adds up the cores' results.

So the size of the batch changes the order of the additions.

Here is a simplified kernel. `np.split` cuts an array into equal pieces.
"""


# %% id="cell-30"
def toy_kernel(numbers, pieces):
    totals = [sum(piece, np.float16(0)) for piece in np.split(numbers, pieces)]
    return float(sum(totals, np.float16(0)))


# %% id="cell-32"
numbers = np.float16([2048, 1, 1, 1, 1, 1, 1, 1])
{_("busy server"): toy_kernel(numbers, pieces=1), _("quiet server"): toy_kernel(numbers, pieces=4)}

# %% tags=["claim"]
assert toy_kernel(numbers, 1) != toy_kernel(numbers, 4) != 2055

# %% [markdown] id="cell-33"
"""
The same numbers gave two different totals. In the same way, your logits can change very slightly when the batch changes.

Such a small change matters only when the two highest logits are almost equal, which we call a *near tie*. (A tie is an equal result.) The difference between the two highest logits is the **margin**.

The next view has two tokens, A and B. Without rounding, A has the higher logit. To keep the picture simple, only A's logit has a rounding error.
"""

# %% id="cell-35"
views.near_tie()

# %% tags=["claim"]
flips = [m / 100 for m in range(51) if views.near_tie.draw(margin=m / 100).facts["flips"]]
assert max(flips) <= coarse["largest_error"] and max(flips) < 0.5
assert views.near_tie.draw(margin=0.01, precision="float32").facts["flips"] == 0
assert views.near_tie.draw(margin=0, precision="float32").facts["flips"] > 0

# %% [markdown] tags=["answer"] id="cell-36"
"""
The model starts to choose B when you reduce the margin to `=max(flips)`. With such a small margin, a rounding error is enough to put B ahead of A. In float32, the rounding error is much smaller, so the model always chooses A, even with a margin of `=0.01`.
One changed token can change the whole reply, because every later token depends on the earlier tokens.
"""

# %% [markdown] id="cell-37"
"""
## A real model

We recorded the ten runs of lesson 06 in bfloat16. To imitate a server, we put our 50 questions into new batches for every run. Here are the tokens of two replies to "What is 44 plus 28?". The token `<|im_end|>` marks the end of a reply.
"""

# %% id="cell-38"
runs = datasets.sum_runs()
first, second = runs.tokens[25][:2]
print(first)
print(second)

# %% [markdown] id="cell-40"
"""
**Exercise 2.** Write a function that takes two lists of tokens, and returns the index of the first token that differs. We call this position the split, because the two replies separate there.
You can assume that there is such a token.
"""


# %% id="cell-41"
def first_split(a, b):
    # solution
    for i in range(len(a)):
        if a[i] != b[i]:
            return i


check("first_split", first_split)

# %% [markdown] id="cell-42"
"""
Our two replies split at index 6, which is the seventh token. The next cell prints one line for each reply. It shows the chosen token with its logit, and then the second-best token with its logit.
"""

# %% id="cell-43"
for run in (0, 1):
    print(runs.top_two[25][run][6])  # [question][run][position]

# %% tags=["claim"]
assert first_split(first, second) == 6 and runs.answers[25][:3] == ["82", "72", "92"]
assert runs.questions[25] == "What is 44 plus 28?"
assert runs.top_two[25][0][6][1] == runs.top_two[25][0][6][3]
at_splits = []
for tokens, tops in zip(runs.tokens, runs.top_two):
    for run in range(1, 10):
        if tokens[run] != tokens[0]:
            at = first_split(tokens[0], tokens[run])
            at_splits.append(max(tops[r][at][1] - tops[r][at][3] for r in (0, run)))

# %% [markdown] id="cell-44"
"""
In the first run, the two tokens `' is'` and `' ='` had exactly the same logit. The model had to take one of them, and it took the token `' is'`.
In the second run, the token `' ='` had a slightly higher logit. This one token changed the rest of the reply, so the answers were 82 and 72.

For each question that drifted, the next view compares run 1 with another run. ␣ is a space, and ↵ is a new line.
"""

# %% id="cell-46"
views.where_runs_split()

# %% [markdown] tags=["answer"] id="cell-47"
"""
In this view, the margin at a split is never above `=max(at_splits)`, so every split is a near tie.
The answer does not always change. In the view's first example, the two replies give different answers. In its second example, only the wording is different.
"""

# %% tags=["claim"]
shown = {n: views.where_runs_split.draw(split=n).facts for n in (1, 2, 13)}
assert len(set(shown[2]["answers"]) - {None}) == 1 and None not in shown[2]["answers"]
assert len(set(shown[1]["answers"]) - {None}) == 2 and shown[13]["question"] == 25

# %% [markdown] id="cell-54"
"""
## Test the explanation

First, make a prediction.
"""

# %% id="cell-55"
predict("same_batches")

# %% [markdown] id="cell-56"
"""
We asked the same 50 questions with four different settings. The first row of the table shows the settings of lesson 06.

| Name | Format | Batches | Temperature |
|---|---|---|---|
| `bfloat16` | bfloat16 | different in each run | 0 |
| `same_batches` | bfloat16 | the same in each run | 0 |
| `float32` | float32 | different in each run | 0 |
| `sampled` | bfloat16 | the same in each run | 0.7 |

If we are right, the drift should stop when every run uses the same batches. It should also be much rarer in float32.
The next cell prints TARr@5, the share of questions that got the same text in five runs.
"""

# %% id="cell-58"
for name in datasets.CONDITIONS:
    five = [row[:5] for row in datasets.sum_runs(name).replies]
    print(f"{name:>12}: TARr@5 = {total_agreement_rate(five):.0%}")

# %% tags=["claim"]
controls = {name: datasets.sum_runs(name) for name in datasets.CONDITIONS}
tar = {name: total_agreement_rate([row[:5] for row in c.replies]) for name, c in controls.items()}
assert tar["same_batches"] - tar["sampled"] > 1.5 * (tar["same_batches"] - tar["bfloat16"])
assert tar["same_batches"] == tar["float32"] == 1 and tar["sampled"] < tar["bfloat16"] < 1

# %% [markdown] id="cell-59"
"""
Using the same batches stopped the drift, and so did using float32. The last line is for temperature 0.7. Random choices cause much more disagreement than rounding does.
"""

# %% [markdown] id="cell-60"
"""
## How to prevent drift

A server with many users cannot use the same batches every time. Using float32 makes drift rarer, but needs twice as much memory. A better solution is a kernel that always adds the numbers in the same order, whatever the batch. Such a kernel is called **batch-invariant** ("invariant" means "not changing"). It still rounds, but it makes the same rounding errors every time.

Researchers at Thinking Machines Lab sent one prompt to a large model 1,000 times at temperature 0, and got 80 different
replies. With batch-invariant kernels, all 1,000 replies were identical. But these kernels are slower. In a speed test, they took 42 seconds, and the usual kernels took 26.
"""

# %% [markdown] id="cell-64"
"""
If you run the server yourself, look for a batch-invariant option. The popular server program vLLM has one. With a hosted model you cannot choose the kernels, but you can do these things:

- Run the test several times, and report TAR beside the accuracy and its confidence interval.
- Ask for a short reply in a fixed format, so that fewer tokens can change.
- Request an exact model version, so that the model is not updated between your runs.
- Store the replies, so that anyone can check your score later.
"""

# %% [markdown] id="cell-65"
"""
## Traps

**Assuming that rounding is the cause in hosted models too.** We showed that batches and rounding *can* cause drift, in one small model on our own computer. Atil and colleagues suspect the same cause in hosted models,
but could not inspect the servers. Different hardware and unannounced updates are other possible causes.
"""

# %% [markdown] id="cell-66"
"""
**Assuming that float32 never drifts.** It did not drift on these 50 questions. Its rounding errors are smaller, but they can still change a token if the margin is tiny.

**Expecting a fixed seed to stop the drift.** A seed controls random choices, and greedy decoding makes no random choices.

**Assuming that a stable model is a better model.** With the same batches, our model was stable in all five runs, but its accuracy is only `=controls["same_batches"].correct.mean():.0%`. It simply makes the same mistakes in every run.
"""

# %% [markdown] id="cell-71"
"""
## Key points

- At temperature 0, a model takes the token with the highest logit, even if the margin is very small.
- Because of rounding, a sum depends on the order of its additions, and the batch can change that order.
- In a near tie, a rounding error can change one token, and that token can change the rest of the reply.
- Batch-invariant kernels prevent this drift, but they are slower.

## Quiz
"""

# %% id="cell-72"
quiz("temperature_zero")

# %% [markdown] tags=["optional"] id="cell-48"
"""
## More practice

This section is optional.

### Can margins predict which replies will drift?

Each time that the model chooses a token, there is a margin. The next figure shows all the margins of the first run, sorted from the smallest to the largest.
"""

# %% id="cell-49"
steps = [step for question in runs.top_two for step in question[0]]
margins = np.sort([logit - second_logit for token, logit, second, second_logit in steps])
plt.plot(np.linspace(0, 100, len(margins)), margins, label=_("margin"))
plt.plot([0, 100], [0.25, 0.25], label=_("largest margin at a split from run 1"))
plt.gca().set(xlabel=_("% of tokens"), ylabel=_("margin"), ylim=(0, 5))
plt.legend()
views.show_figure(_("Most tokens have a margin that is far above the margins at the splits."))

# %% tags=["claim"]
assert max(at_splits) == 0.25 and np.mean(margins <= 0.25) < 0.15

# %% [markdown] id="cell-50"
"""
Only `=np.mean(margins <= max(at_splits)):.0%` of the tokens have a margin of `=max(at_splits)` or less. Only these tokens ever caused a split from run 1. But a reply has many tokens, and one small margin is enough to change the reply.

The next cell makes two arrays, with one entry for each question.

- `smallest_margin` is the smallest margin in the question's first reply.
- `drifted` is True if the ten replies to the question are not all the same.
"""

# %% id="cell-51"
smallest_margin = np.array(
    [min(step[1] - step[3] for step in question[0]) for question in runs.top_two]
)
drifted = np.array([len(set(row)) > 1 for row in runs.replies])
smallest_margin[:5], drifted[:5]

# %% [markdown] id="cell-52"
"""
**Exercise 3: a decision.** Repeated runs cost money. You can pay to repeat only **35** of the 50 questions.
A colleague suggests repeating the questions that have a small margin, because they are the most likely to drift. So you select the questions where `smallest_margin <= limit`.

For example, a limit of 0 selects `=np.sum(smallest_margin <= 0)` questions. A higher limit selects more.

1. Which value in `smallest_margin` is the best limit? It must select as many questions as possible, but at most 35.
2. With that limit, how many questions are *missed*? A question is missed if it drifted and you did not select it.

Return both numbers, as in `return 0.5, 10`.
"""


# %% id="cell-53"
def my_limit():
    # solution
    limit = max(each for each in smallest_margin if np.sum(smallest_margin <= each) <= 35)
    return limit, np.sum(drifted & (smallest_margin > limit))


check("margin_to_repeat", my_limit)

# %% [markdown] id="fbd5a92a"
"""
### What happens above temperature 0?

The model flan-t5-base routed our 240 tickets ten times at each of five temperatures. The next figure shows its agreement and its accuracy. Which of them falls faster?
"""

# %% id="269b630c"
routed = [datasets.routing_runs(t) for t in datasets.TEMPERATURES]
tars = [total_agreement_rate(each.answers) for each in routed]
accuracies = [each.correct.mean() for each in routed]
plt.plot(datasets.TEMPERATURES, tars, "o-", label="TARa@10")
plt.plot(datasets.TEMPERATURES, accuracies, "s--", label=_("mean accuracy"))
plt.gca().set(xlabel=_("temperature"), ylabel=_("share of tickets"), ylim=(0, 1))
plt.legend()
views.show_figure(_("As the temperature rises, agreement falls much faster than accuracy."))

# %% [markdown] tags=["answer"] id="748df68d"
"""
From temperature 0.1 to 0.7, the mean accuracy only goes from `=routed[0].correct.mean():.0%` to `=routed[2].correct.mean():.0%`,
while TARa@10 falls from `=tars[0]:.0%` to `=tars[2]:.0%`. Accuracy alone would not show you that the answers have become less stable.
"""

# %% tags=["claim"]
assert tars[0] - tars[2] > 0.3 and abs(routed[0].correct.mean() - routed[2].correct.mean()) < 0.05
assert tars == sorted(tars, reverse=True)

# %% [markdown] id="cell-69"
"""
### Record the runs yourself

You can run our experiment on your own computer, whose processor may round differently. You need the installed course and a good internet connection: the library torch can be a download of several GB, and the
model is about 270 MB.

Open a terminal (**File ▸ New ▸ Terminal**), and run these commands. They record ten questions in about 15 minutes. If you stop the recording, run the same command again to continue.
To record all 50 questions, leave out `--questions 10`.

```
pip install torch transformers tqdm py-cpuinfo
llmeval-lite record my-runs --questions 10
```
"""

# %% [markdown] id="cell-70"
"""
Then load your recording with `datasets.sum_runs("bfloat16", folder="my-runs")`.
"""

# %% [markdown] id="cell-73"
"""
## Further reading

- [Defeating Nondeterminism in LLM Inference](https://thinkingmachines.ai/blog/defeating-nondeterminism-in-llm-inference/), by Horace He and
  colleagues at Thinking Machines Lab, explains how to make each kernel batch-invariant. It is the source of the numbers in "How to prevent drift".
- [Batch Invariance](https://docs.vllm.ai/en/stable/features/batch_invariance/), in the vLLM manual, explains how to turn the option on, and which hardware it needs.

Scores vary between runs and between test sets. The next lesson asks when a small difference between two models is real.
"""
