# %% [markdown] id="cell-0"
"""
# 09 · Your own results

You have a file with your own model's replies, and you must present the results tomorrow. **What can you honestly say?**

By the end of this lesson you will be able to:

- turn a table or a log file into a report, and read that report;
- choose the metric that fits your decision;
- compare two prompts or two models;
- summarise the results in three sentences.
"""

# %% id="cell-1"
import json

from llmeval_lite import compare, datasets, parse_answer, read_results, report, views
from llmeval_lite.exercises import check, predict, quiz, review

views.use_course_style()

# %% [markdown] id="a9c5b92c"
"""
First, here are two questions from earlier lessons.
"""

# %% id="7a10ee5d"
review("your_own_results")

# %% [markdown] id="cell-2"
"""
## From a file to a report

Our example file is a CSV table with one row for each of our 240 tickets. It holds the replies of flan-t5-base, with the routing prompt `plain` from lesson 08.

`read_results` reads the file. Before you trust any score, look at one item.
"""

# %% id="cell-5"
plain = read_results(datasets.WORK / "base_plain.csv")
print(datasets.quote(plain.texts[0]))
print(_("Ground truth:"), plain.gold[0], _("  Reply:"), plain.replies[0][0])  # [item][run]

# %% [markdown] id="cell-6"
"""
The next cell makes a report. In the report, a dot stands for a score. A thick line, or *band*, stands for a confidence interval. The first lines say which columns of the file were used. Use the report to answer two questions:

1. Is the model better than the baseline, which always gives the most common label?
2. For which team does the model work worst?

The report has one new metric. *Cohen's kappa* is like accuracy, but it is adjusted so that random guessing gets 0. A perfect model still gets 1. You can ignore it until lesson 10.
"""

# %% id="cell-7"
report(plain)

# %% tags=["claim"]
first = report(plain).to_dict()
by_class = first["per_class"]
assert first["beats_baseline"] and first["unparsed"] == 0
assert min(by_class, key=lambda team: by_class[team]["f1"]) == "safety"
assert plain.replies.count(["billing"]) - by_class["billing"]["items"] > 120 * (
    1 - first["accuracy"]
)
assert first["interval_cautions"] == {"macro_f1": "rare_classes"}
assert by_class["safety"]["items"] == 12

# %% [markdown] tags=["answer"] id="cell-8"
"""
The accuracy is `=first["accuracy"]:.1%`. That is far above the baseline of `=first["baseline_accuracy"]:.0%`. If a model is not clearly better than the baseline, the report shows a warning. There is no such warning here.

But the model finds only `=by_class["safety"]["recall"] * by_class["safety"]["items"]` of the `=by_class["safety"]["items"]` safety tickets. The confusion matrix shows where most mistakes go. The model
answers "billing" `=plain.replies.count(["billing"])` times, although only `=by_class["billing"]["items"]` tickets are about billing.

The report also warns about the interval of macro F1. Macro F1 includes the F1 of the safety team, and 12 tickets are too few to give a reliable F1. You will see this warning in every report on our tickets.
"""

# %% [markdown] id="cell-9"
"""
Read any report in this order.

1. Check the number of items, and read the warnings.
2. Look at the confidence interval and the baseline.
3. Find the class with the lowest score.
4. If you have several runs, check how often they agree.
5. Read some of the mistakes. Sometimes the model is correct and the ground truth is wrong.

**Exercise 1.** Write a function that takes a list of ground truth labels, and returns the accuracy of always answering with the most common label.
"""


# %% id="cell-10"
def my_baseline(gold):
    # solution
    return max(gold.count(label) for label in set(gold)) / len(gold)


check("baseline", my_baseline)

# %% [markdown] id="cell-11"
"""
## Read the unparsed replies

In our example file, every reply names one team. Your own results may have unparsed replies, in which no answer can be found.
"""

# %% id="cell-12"
predict("empty_reply")

# %% [markdown] id="cell-13"
"""
We chose the next prompt because it gives many unparsed replies: "What is this message about: delivery, billing, technical, account or safety?"
This time we give `read_results` a dictionary of columns. To use a report's numbers in code, call `.to_dict()` on the report.
"""

# %% id="cell-14"
trials = datasets.prompt_trials()
about = read_results({"gold": trials.gold, "reply": trials.replies[4]})
contents = report(about).to_dict()
contents["accuracy"], contents["unparsed"]

# %% [markdown] id="cell-15"
"""
The accuracy is low, and `=contents["unparsed"]` of the 240 replies are unparsed. Did the model fail, or did our parsing fail? To find out, read those replies. Here are the three most common ones.
"""

# %% id="cell-16"
contents["unparsed_replies"][:3]

# %% [markdown] id="a813b21e"
"""
The model often replied with a general topic instead of a team. "Business" does not match any team. But "Science/Tech" may mean the technical team. If our parsing accepted it, the score would rise.

The score depends on the parsing, so test with the same parsing that your product will use.
"""

# %% [markdown] id="cell-20"
"""
## Choose the metric that fits the decision

A report has many metrics. Decide which metric matters *before* you look. If you look first, you will want to choose the metric with the highest value.

The next view shows seven metrics for flan-t5-base, with the prompt `options`. They come from the support desk's three tasks: flagging complaints, routing tickets and tagging tickets.
One of the metrics is TAR, which we measured on ten runs at temperature 0.7.
"""

# %% id="cell-21"
views.metric_chooser()

# %% tags=["claim"]
scores = views.metric_chooser.draw().facts["scores"]
assert len(scores) == 7 and max(scores, key=scores.get) == "precision"
flagged = datasets.tickets().complaint_score >= 0.5

# %% [markdown] tags=["answer"] id="cell-22"
"""
Precision has the highest value, so it makes the model look best. But precision uses only the `=flagged.sum()` flagged tickets, and ignores the other `=(~flagged).sum()`.
All seven values are correct. You cannot say how good a model is until you know what it will be used for.
"""

# %% [markdown] id="cell-23"
"""
## Is the new prompt better?

Suppose that the support desk uses the prompt `plain`, and a colleague suggests the new prompt `options`. Should the desk switch?

A new prompt *fixes* a ticket if the answer was wrong before, and is correct now. It *breaks* a ticket if the answer was correct before, and is wrong now.

`compare` counts both kinds of ticket, and makes the paired comparison from lesson 08. The output calls the first argument A, and the second argument B. So here A is the old prompt, and B is the new prompt.
"""

# %% id="cell-24"
options = read_results(datasets.WORK / "base_options.csv")
compare(plain, options)

# %% tags=["claim"]
prompts = compare(plain, options).to_dict()
gap = prompts["differences"]["accuracy"]
assert prompts["verdict"] == "a" and gap["low"] < 0.02
assert report(options).to_dict()["intervals"]["accuracy"][1] > first["intervals"]["accuracy"][0]

# %% [markdown] tags=["answer"] id="cell-25"
"""
The desk should not switch. The new prompt fixes `=prompts["only_b"]` tickets, but it breaks `=prompts["only_a"]`.
The old prompt is more accurate by `=100 * gap["estimate"]:.1f` percentage points.
"""

# %% [markdown] id="d1003bf7"
"""
**Exercise 2: find the bug.** A colleague wrote a function that counts the broken tickets. The lists `old` and `new` hold the results of the two prompts.
Each entry holds a ticket's id and whether the answer was correct, as in `(17, True)`. The server does not always answer the tickets in the same order.

The function sometimes finds broken tickets even when both prompts gave the same answers. Correct the function.
"""


# %% id="b342455d"
def count_broken(old, new):
    # bug: pairs = zip(old, new)
    pairs = zip(sorted(old), sorted(new))
    return sum(before[1] and not after[1] for before, after in pairs)


check("broken_items", count_broken)

# %% [markdown] id="2add26bd"
"""
## Is a larger model better?

`compare` also works for two models. Here A is flan-t5-large, and B is flan-t5-base. Both use the prompt `plain`. With `print`, you get a short version of a comparison or a report.
"""

# %% id="1d2cc38d"
base = read_results(datasets.WORK / "base_plain.csv")
large = read_results(datasets.WORK / "large_plain.csv")
print(compare(large, base))

# %% [markdown] id="cell-30"
"""
The large model is much better.

## Look at each slice

A good overall score can hide a bad result on one part of the data. A **slice** is a part of the test set whose items have something in common. For example, all the tickets in French are a slice, and so are all the billing tickets.

The next cell makes one slice for each team. It prints the share of that team's tickets that the large model routes correctly. This share is the team's recall.
"""

# %% id="cell-31"
figures = report(large).to_dict()
for team, found in figures["per_class"].items():
    print(_(f"{team:9} {found['recall']:4.0%} of {found['items']}"))

# %% tags=["claim"]
models, teams = compare(base, large).to_dict(), figures["per_class"]
assert models["verdict"] == "b" and models["differences"]["accuracy"]["high"] < -0.15
assert [team for team in teams if teams[team]["recall"] < 0.6] == ["safety"]
low, high = figures["intervals"]["accuracy"]

# %% [markdown] id="cell-32"
"""
In lesson 03, the support desk required a recall of at least 60% for every team. The model fails this rule on the safety tickets. So it should not route tickets without a person's help.
"""

# %% [markdown] id="cell-33"
"""
## Summarise in three sentences

Say what you measured, where the model fails, and what you do not know. Here is a summary for flan-t5-large:

> On `=figures["items"]` tickets, flan-t5-large routed `=figures["accuracy"]:.0%` correctly (95% confidence interval: `=low:.0%` to `=high:.0%`), and the baseline scored `=figures["baseline_accuracy"]:.0%`.
>
> It missed `=(1 - teams["safety"]["recall"]) * teams["safety"]["items"]` of the `=teams["safety"]["items"]` safety tickets, and `=figures["unparsed"]` of its replies were unparsed.
>
> We do not know how well it works for real customers, because a model wrote our tickets, and we made only one run.

Send the full report with your summary. `report(large).save()` writes it to one HTML file. You can save a comparison in the same way.
"""

# %% [markdown] id="cell-34"
"""
## Use your own results

Many people test a model with an *evaluation tool*. Such a tool sends each question to the model, and decides whether the reply is right. It saves everything in a log file.

**If you use an evaluation tool,** give its log to `read_results`. For example, we tested the prompt `plain` with the tool lm-evaluation-harness. The next cell reads that tool's log. It gives the same accuracy as our CSV file.
"""

# %% id="a6d42aa6"
from_log = read_results(datasets.LOGS / "samples_plain.jsonl")
report(from_log).to_dict()["accuracy"]

# %% tags=["claim"]
lines = (datasets.LOGS / "samples_plain.jsonl").read_bytes().splitlines()
marks = [json.loads(line)["exact_match"] for line in lines]
assert sum(marks) / len(marks) == report(from_log).to_dict()["accuracy"] == first["accuracy"]

# %% [markdown] id="a97c0ca7"
"""
Sometimes a tool cannot reach the model, for example because of a network error. This is called a *failed request*. The model could not reply, so this is not the same as an empty reply. The report leaves failed requests out of the score, and warns you. Ask those questions again.

The table shows an example command for three tools, and where each tool saves its log. Each tool needs a file that describes your test, and its manual explains how to write that file. `dummy` and `mockllm/model` are not real models, so replace them with your own model.

| Tool | Command | The log |
|---|---|---|
| lm-evaluation-harness | `lm_eval --model dummy --tasks my_task --include_path tasks --log_samples --output_path out` | `samples_….jsonl`, in the folder `out` |
| Inspect | `inspect eval task.py --model mockllm/model --log-dir logs` | the `.eval` file in the folder `logs` |
| promptfoo | `promptfoo eval -o results.json` | `results.json` |

`read_results` also reads the output of OpenAI's Batch API, a service that answers a whole file of prompts. That output has an id for each item, but no ground truth. Give the correct labels in a dictionary, with the ids as its keys: `read_results(file, gold={"ticket-1": "billing"})`.
"""

# %% [markdown] id="cell-35"
"""
**If you have a table** in CSV, Excel or JSON, it should have one row for each reply. For example, three runs of 100 items give 300 rows. You can copy the file `results_template.csv`, which is in the same folder as this lesson.
Its rows are invented examples.
"""

# %% id="cell-36"
print(datasets.TEMPLATE.read_text())

# %% [markdown] id="cell-37"
"""
Only the ground truth and the model's output are required. `read_results` recognises the usual column names, and shows a message if it cannot tell which column to use.

| Column | Some usual names |
|---|---|
| the ground truth | `gold`, `target`, `expected` |
| the model's output, as a label | `prediction`, `pred` |
| the model's output, as raw text to be parsed | `reply`, `response`, `output` |
| the id of the item | `id`, `item_id` |
| the run | `run` |

To give one item several labels, write `["refund", "urgent"]` or `refund|urgent`.
"""

# %% [markdown] tags=["live-only"] id="91cb93d2"
"""
Now load your file. If you do not have a file yet, choose `results_template.csv`.

We never receive your file. If you use the course on a website, the file stays in your browser. If you use a shared Jupyter server, such as your school's, the file is copied to that server.
"""

# %% tags=["live-only"] id="cell-38"
views.upload()

# %% [markdown] tags=["live-only"] id="cell-39"
"""
*Double-click here, and write your three sentences.*
"""

# %% [markdown] id="cell-42"
"""
## Key points

- Count unparsed replies as wrong, and read them.
- Choose the metric that fits your decision. Report it with its confidence interval and a baseline.
- Compare item by item, and count what a change breaks as well as what it fixes.
- Say on which slices the model fails, and what your test cannot tell you.

## Quiz
"""

# %% id="cell-43"
quiz("your_own_results")

# %% [markdown] id="cell-50"
"""
## Further reading

- Biderman and colleagues, [Lessons from the Trenches on Reproducible Evaluation of Language Models](https://arxiv.org/abs/2405.14782). The authors of
  lm-evaluation-harness show how much a score depends on the details of the test.
- Mitchell and colleagues, [Model Cards for Model Reporting](https://arxiv.org/abs/1810.03993). A model card is a short document that is published with a model. It is a longer form of your three sentences.

So far, we could compare each answer with a ground truth label. In the next lesson, a model writes whole messages to customers, and we need another way to score them.

**The main part of this lesson ends here.** The sections below are optional.
"""

# %% [markdown] tags=["optional"] id="cell-44"
"""
## Optional: a case with no hints

The support desk wants to flag refund requests, and must choose between system A and system B. Both systems use flan-t5-base. They have different prompts, and we gave them different thresholds.

A missed refund request (a false negative) costs the desk **25 minutes**. A wrongly flagged ticket (a false positive) costs **5 minutes**.

The seller of B makes two claims. First, when B flags a ticket, it is almost always right. Second, both systems are about equally accurate.
"""

# %% id="cell-45"
refund = datasets.TAGS.index("refund")
gold = datasets.tickets().tag_matrix[:, refund]  # 1 for a refund request
model_a = datasets.tickets("plain").tag_scores[:, refund] >= 0.3  # True where it flags
model_b = datasets.tickets("options").tag_scores[:, refund] >= 0.5

# %% [markdown] id="cell-46"
"""
**Exercise 3: a decision.** Which system do you recommend, and how sure are you? Return three values:

1. `"A"` or `"B"`;
2. the minutes that this system saves per 100 tickets, compared with the other system;
3. the lower end of the 95% confidence interval for those saved minutes.

`paired_difference` also accepts a metric that you write yourself. Your function must take the ground truth and the predictions, and return one number, such as a share or a cost. For example:

```python
def share_flagged(gold, pred):
    return sum(pred) / len(pred)

paired_difference(share_flagged, gold, model_a, model_b)  # A's share minus B's share
```
"""

# %% id="cell-47"
from llmeval_lite import accuracy_score, confusion_matrix, paired_difference

# Do your calculations here.


# %% tags=["solution"] id="4ec917f7"
def minutes_lost(actual, flagged):
    (tp, fn), (fp, tn) = confusion_matrix(actual, flagged, labels=[1, 0])
    return 100 * (25 * fn + 5 * fp) / len(actual)


# %% id="cell-48"
def my_recommendation():
    # solution
    saving = paired_difference(minutes_lost, gold, model_b, model_a)  # B's cost minus A's
    return "A", saving.estimate, saving.low


check("refund_recommendation", my_recommendation)

# %% tags=["solution"] id="99e8f820"
for name, flags in (("A", model_a), ("B", model_b)):
    print(name, confusion_matrix(gold, flags, labels=[1, 0]).tolist())
print(_("accuracy, A minus B:"), paired_difference(accuracy_score, gold, model_a, model_b))

# %% tags=["claim"]
tie = paired_difference(accuracy_score, gold, model_a, model_b)
saving = paired_difference(minutes_lost, gold, model_b, model_a)
assert tie.low < 0 < tie.high and saving.low > 0 and gold[model_b].mean() > 0.95
lower_b = datasets.tickets("options").tag_scores[:, refund] >= 0.3
rematch = paired_difference(minutes_lost, gold, lower_b, model_a)
assert saving.caution is None and rematch.low < 0 < rematch.high

# %% [markdown] tags=["solution"] id="139c1a2b"
"""
> We recommend A: in a test on 240 tickets, it saved about `=saving.estimate:.0f` minutes per 100 tickets compared with B (95% confidence interval:
> `=saving.low:.0f` to `=saving.high:.0f`), although the difference in accuracy is not statistically significant.
>
> A still missed `=(~model_a[gold == 1]).sum()` of the `=gold.sum()` refund requests, and wrongly flagged `=model_a[gold == 0].sum()` other tickets.
>
> We do not know whether A's prompt is better, because B does about as well with A's threshold, and we made only one run on model-written tickets.
"""

# %% [markdown] tags=["live-only"] id="cell-49"
"""
*Double-click here, and write your recommendation in three sentences.* Then compare it with the recommendation in the `solutions` folder.
"""

# %% [markdown] id="cell-17"
"""
## Optional: your own parsing

One prompt above often got the unparsed reply "Science/Tech", which may mean the technical team.
With `parse=`, you can give the report your own function for turning a reply into an answer. `datasets.QUEUES` is the list of the five teams.
"""


# %% id="cell-18"
def my_rule(reply):
    return "technical" if reply == "Science/Tech" else parse_answer(reply, datasets.QUEUES)


report(about, parse=my_rule).to_dict()["accuracy"]

# %% tags=["claim"]
before, after = report(about).to_dict(), report(about, parse=my_rule).to_dict()
commonest = before["unparsed_replies"]
assert [entry["reply"] for entry in commonest[:2]] == ["Science/Tech", "Business"]
assert "What is this message about: delivery, billing, technical," in trials.templates[4]
assert before["unparsed"] > 24 and before["accuracy"] < after["accuracy"] < first["accuracy"]

# %% [markdown] id="cell-19"
"""
Our function parses `=commonest[0]["count"]` more replies, and `=240 * (after["accuracy"] - before["accuracy"]):.0f` of them are correct. Accuracy rises from `=before["accuracy"]:.0%` to
`=after["accuracy"]:.0%`, although the model has not changed.
"""

# %% [markdown] id="cell-26"
"""
## Optional: several models in one file

One table often holds the results of several models. Here we build such a table for flan-t5-base and the bigger model flan-t5-large, both with the prompt `plain`. Each row is a dictionary.
"""

# %% id="cell-27"
rows = []
for model in ("base", "large"):
    routed = datasets.routing(model)
    for i, (gold, reply) in enumerate(zip(routed.gold, routed.reply)):
        rows.append({"model": model, "id": i, "gold": gold, "reply": reply})
rows[0]

# %% [markdown] id="a03d5b44"
"""
Every id appears twice in this table, once for each model. A careless program would mix the two models into one score.
`read_results` raises an error instead. The error message suggests three ways to change your call.
"""

# %% id="b2dbbaa6"
try:
    read_results(rows)
except ValueError as question:
    print(question)

# %% [markdown] id="cell-28"
"""
We add the argument `where=`, which selects the rows of one model. Each model then has its own 240 items, and we can pass them to `compare`.
"""

# %% id="cell-29"
base = read_results(rows, where={"model": "base"})
large = read_results(rows, where={"model": "large"})
len(base.gold), len(large.gold)

# %% tags=["claim"]
try:
    read_results(rows)
    asked = ""
except ValueError as question:
    asked = str(question)
assert "where=" in asked

# %% [markdown] id="cell-40"
"""
## Optional: record your own runs

If you have a model but no results yet, use `record_runs`. Give it your own function `ask`, which takes a prompt and returns the model's reply.
This example uses the `openai` package, which you install yourself. Many servers accept requests from this package. Put in your server's address and your model's name.

```python
from openai import OpenAI
from llmeval_lite import read_results, record_runs, report

client = OpenAI(base_url="http://127.0.0.1:8000/v1", api_key="none")

def ask(prompt):
    messages = [{"role": "user", "content": prompt}]
    response = client.chat.completions.create(model="my-model", messages=messages)
    return response.choices[0].message.content or ""

prompts = {"q1": "Is ice cold? Answer yes or no.", "q2": "Is fire cold? Answer yes or no."}
record_runs(ask, prompts, "runs.jsonl", runs=5, gold={"q1": "yes", "q2": "no"})
report(read_results("runs.jsonl"))
```

Each reply is saved as soon as it arrives. If a request fails or the recording stops, run the same call again. It asks only for the replies that are missing.
Turn off any cache before you record, and use a new file for each model or setting.
"""
