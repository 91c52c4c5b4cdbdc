# %% [markdown] id="cell-0"
"""
# 12 · The casebook

Your colleagues have sent you sixteen evaluation reports. Nobody is trying to deceive you. But most of the reports have a *flaw*, which is a mistake that makes the conclusion unreliable.
Some reports have no flaw. We call those reports *sound*, which here means "reliable". **Which reports would you believe?**

By the end of this lesson you will be able to:

- find the flaw in an evaluation report without being told where to look;
- calculate a number that shows the flaw, and say what you would ask for;
- accept a report that is sound.

Each report is one *case*, and a casebook is a collection of cases. The reports and their data are **invented**, and no model was run. Each sitting has four cases.
"""

# %% id="cell-1"
from collections import Counter
from math import comb

import numpy as np

from llmeval_lite import (
    accuracy_score,
    cohen_kappa_score,
    confidence_interval,
    corrected_pass_rate,
    datasets,
    hamming_loss,
    paired_difference,
    recall_score,
    views,
)
from llmeval_lite.exercises import check, predict, quiz, review

views.use_course_style()

# %% [markdown] id="c544d487"
"""
First, here are two questions from earlier lessons, and then one new question.
"""

# %% id="410d6657"
review("casebook")

# %% id="cell-2"
predict("arithmetic_is_right")

# %% [markdown] id="cell-3"
"""
## How to review a case

1. Read the report. Would you do what it recommends? What would you ask its author?
2. Explore its data, in as many cells as you need. Some columns have nothing to do with the flaw.
3. Choose a name for the flaw from the table below.

Each case ends with a check that has two stages.

- **Stage 1: the name.** Return only the name, as in `return "weak class"`. If it is right, the check tells you which number to calculate.
- **Stage 2: the evidence.** Return the name and that number, as in `return "weak class", 0.4`. Do not round the number.

| Name | Choose it when | Lesson |
|---|---|---|
| `"sound"` | The data supports the conclusion. | |
| `"baseline"` | A simple baseline is about as good as the model, or better. | 01 |
| `"weak class"` | The overall score hides a class on which the model fails. | 03 |
| `"dropped replies"` | Unparsed replies were left out of the score. | 03 |
| `"best run"` | The report gives only the best of several runs. | 06 |
| `"cache"` | The runs agree only because saved replies were used again. | 06 |
| `"sampling error"` | The difference is not statistically significant. | 08 |
| `"chance agreement"` | A judge that guesses at random would agree with the labels almost as often. | 10 |
| `"position bias"` | The order of the answers affected a judge's choice. | 10 |
| `"lenient judge"` | The judge passes many bad answers, so its pass rate is too high. ("Lenient" means "not strict".) | 10 |
| `"overfitting"` | The same items were used to choose the best prompt or model, and to measure its score. | 11 |
| `"clustered items"` | The items are not independent, so the interval is too narrow. | 11 |
| `"different mix"` | Two models were compared on different test sets, and one test set was easier. | 11 |
| `"label noise"` | The ground truth labels are wrong. | 11 |
| `"contamination"` | The test set was in the model's training data. | 11 |
"""

# %% tags=["claim"]
from llmeval_lite.lessons.casebook.cases import REPORTS

cases = {name: datasets.case(name) for name in REPORTS}


def accuracy(name, column="prediction"):
    return accuracy_score(cases[name].gold, getattr(cases[name], column))


def low(name, column="prediction"):
    return confidence_interval(accuracy_score, cases[name].gold, getattr(cases[name], column)).low


topics = [f"t{number:02}" for number in range(100)]
loss = hamming_loss(cases["articles"].gold, cases["articles"].prediction, labels=topics)
assert len(cases) == 16 and low("contracts") > 0.8
old_high = confidence_interval(accuracy_score, cases["returns"].gold, cases["returns"].old).high
assert low("returns", "new") < old_high
assert (
    paired_difference(
        accuracy_score, cases["warranty"].gold, cases["warranty"].new, cases["warranty"].old
    ).high
    < 0
)
assert confidence_interval(accuracy_score, ["new"] * 200, cases["summaries"].preferred).low > 0.5
rates = [cases["vendors"].right[cases["vendors"].model == m].mean() for m in ("theirs", "ours")]
assert rates[0] - rates[1] > 1.96 * np.sqrt(sum(rate * (1 - rate) / 500 for rate in rates))

# %% [markdown] id="1f660b73"
"""
Some cases may need a p-value, so here is McNemar's exact test from lesson 08 again.
"""


# %% id="f047837f"
def p_value(wins, losses):
    tickets = int(wins + losses)
    sequences = sum(comb(tickets, k) for k in range(min(wins, losses) + 1))
    return min(1, 2 * sequences / 2**tickets)


# %% [markdown] id="cell-4"
"""
## Case 1: Receipts

> Our employees send us receipts for the things that they buy for work. The model checked 1,000 receipts, and decided whether each receipt was genuine (real) or forged (fake). It was correct for `=accuracy("receipts"):.1%` of them. I suggest that we stop checking receipts by hand.
"""

# %% [markdown] id="3113fea7"
"""
Each row is one receipt. `gold` is the ground truth, and `prediction` is the model's answer. `amount` is the price in pounds (£), and `weekday` is the day of the purchase.
"""

# %% id="cell-5"
receipts = datasets.case("receipts")
receipts

# %% [markdown] id="cell-6"
"""
The output shows only the first rows. Each column is a numpy array, such as `receipts.weekday`. The next cell shows two tools that are useful in every case.
`Counter` counts how often each value occurs. A condition in square brackets selects the rows for which that condition is true.
"""

# %% id="cell-7"
print(Counter(receipts.weekday))
correct = receipts.prediction == receipts.gold  # True or False for each row
correct[receipts.weekday == "Mon"].mean()  # the accuracy on Mondays


# %% id="cell-8"
def review_receipts():
    # solution
    return "baseline", np.mean(receipts.gold == "genuine")


check("case_receipts", review_receipts)

# %% [markdown] id="cell-9"
"""
## Case 2: Call summaries

> The old model and the new model each wrote a summary of 200 phone calls. For each call, our LLM judge read the two summaries and chose the better one. It preferred the new model's summary for `=np.mean(cases["summaries"].preferred == "new"):.1%` of the calls, which is statistically significant. We should change to the new model.
"""

# %% [markdown] id="885f26f5"
"""
Each row is one call, with its `weekday` and its length in `minutes`. The other three columns each hold "old" or "new":

- `summary_a` is the model whose summary the judge read first.
- `summary_b` is the model whose summary the judge read second.
- `preferred` is the model that the judge chose.
"""

# %% id="cell-10"
summaries = datasets.case("summaries")
summaries


# %% id="cell-11"
def review_summaries():
    # solution
    won = summaries.preferred == "new"
    rates = [won[summaries.summary_a == side].mean() for side in ("new", "old")]
    return "position bias", np.mean(rates)


check("case_summaries", review_summaries)

# %% [markdown] id="cell-12"
"""
## Case 3: Return requests

> Customers sometimes ask to return a product. We wrote one new prompt that accepts or refuses these requests. Then we ran the old prompt and the new prompt on 600 random requests that we had not read before. Each request came from a different customer. The accuracy rose from `=accuracy("returns", "old"):.1%` to `=accuracy("returns", "new"):.1%`. The confidence intervals of the two scores overlap, but I think that the new prompt is better.
"""

# %% [markdown] id="35f05a34"
"""
Each row is one request, with its `weekday` and its length in `words`. `gold` is the ground truth. `old` and `new` are the answers with each prompt.
"""

# %% id="cell-13"
returns = datasets.case("returns")
returns


# %% id="cell-14"
def review_returns():
    # solution
    gap = paired_difference(accuracy_score, returns.gold, returns.new, returns.old)
    return "sound", gap.low


check("case_returns", review_returns)

# %% [markdown] id="cell-15"
"""
## Case 4: What the customer wants

> The model read 500 chat messages, and put each message into one of five classes, such as "cancel" or "refund". I parsed its replies and compared them with the ground truth. The accuracy is `=np.mean((cases["intents"].gold == cases["intents"].prediction)[cases["intents"].prediction.astype(bool)]):.0%`, and guessing would give 20%. This meets our target of 90%.
"""

# %% [markdown] id="16ae2230"
"""
Each row is one message, with its `weekday` and its length in `words`. `gold` is the ground truth, and `prediction` is the answer that was parsed from the reply.
"""

# %% id="cell-16"
intents = datasets.case("intents")
intents


# %% id="cell-17"
def review_intents():
    # solution
    return "dropped replies", accuracy_score(intents.gold, intents.prediction)


check("case_intents", review_intents)

# %% [markdown] tags=["sitting"] id="7fd61109"
"""
This sitting has cases 5 to 8. Here are the names again. The table at the top of the lesson explains them.

`"sound"`, `"baseline"`, `"weak class"`, `"dropped replies"`, `"best run"`, `"cache"`, `"sampling error"`, `"chance agreement"`, `"position bias"`,
`"lenient judge"`, `"overfitting"`, `"clustered items"`, `"different mix"`, `"label noise"`, `"contamination"`
"""

# %% [markdown] id="cell-18"
"""
## Case 5: Customer comments

> I worked for a week on a prompt that decides whether a customer comment is positive or negative. The final version, prompt 14, has an accuracy of `=cases["reviews"].right[(cases["reviews"].prompt == 14) & (cases["reviews"].month == "March")].mean():.0%` on our test set. Please put that number in our advertisement. Our test set is a random sample of the comments from March. I have attached the log of all the model's answers.
"""

# %% [markdown] id="b265100d"
"""
Each row is one answer by the model. `prompt` is the number of the prompt that was used, and `month` is when the comment was written. Every comment in the log was picked at random.
`right` is 1 for a correct answer, and `milliseconds` is the time that the answer took.
"""

# %% id="cell-19"
comments = datasets.case("reviews")
comments


# %% id="cell-20"
def review_comments():
    # solution
    return "overfitting", comments.right[comments.month == "April"].mean()


check("case_reviews", review_comments)

# %% [markdown] id="cell-21"
"""
## Case 6: Contracts

> The model answered 600 yes-or-no questions about a random sample of our contracts. Its accuracy is `=accuracy("contracts"):.0%`, and the lower end of the 95% confidence interval is `=low("contracts"):.0%`. So we have shown that it meets our target of 80% on our contracts.
"""

# %% [markdown] id="2f2034e1"
"""
Each row is one question, with its length in `words`. `contract` and `page` say where the answer can be found. `gold` is the ground truth, and `prediction` is the model's answer.
"""

# %% id="cell-22"
contracts = datasets.case("contracts")
contracts


# %% id="cell-23"
def review_contracts():
    # solution
    gold, prediction = contracts.gold, contracts.prediction
    interval = confidence_interval(accuracy_score, gold, prediction, groups=contracts.contract)
    return "clustered items", interval.low


check("case_contracts", review_contracts)

# %% [markdown] id="cell-24"
"""
## Case 7: The language of a ticket

> The model detects the language of each ticket, so that the customer gets a reply in that language. Its micro F1 on 1,000 tickets is `=accuracy("languages"):.2f`. Always answering "English" would score only about 0.5. We can now promise support in each of our five languages.
"""

# %% [markdown] id="1d93e6da"
"""
Each row is one ticket, with its `weekday` and its length in `words`. `gold` is the ground truth, and `prediction` is the model's answer.
"""

# %% id="cell-25"
languages = datasets.case("languages")
languages


# %% id="cell-26"
def review_languages():
    # solution
    return "weak class", min(recall_score(languages.gold, languages.prediction, average=None))


check("case_languages", review_languages)

# %% [markdown] id="cell-27"
"""
## Case 8: Rude replies

> We built an LLM judge to stop rude replies before they are sent to customers. Our employees labelled a random sample of 300 replies. The judge agrees with them on `=np.mean(cases["tone"].staff == cases["tone"].judge):.0%` of those replies, so the judge can now do this work alone.
"""

# %% [markdown] id="67da6caa"
"""
Each row is one reply, with its `weekday` and its length in `words`. `staff` is the label that our employees gave, and `judge` is the judge's verdict.
"""

# %% id="cell-28"
tone = datasets.case("tone")
tone


# %% id="cell-29"
def review_tone():
    # solution
    return "chance agreement", cohen_kappa_score(tone.staff, tone.judge)


check("case_tone", review_tone)

# %% [markdown] tags=["sitting"] id="0f53b8e5"
"""
This sitting has cases 9 to 12. Here are the names again. The table at the top of the lesson explains them.

`"sound"`, `"baseline"`, `"weak class"`, `"dropped replies"`, `"best run"`, `"cache"`, `"sampling error"`, `"chance agreement"`, `"position bias"`,
`"lenient judge"`, `"overfitting"`, `"clustered items"`, `"different mix"`, `"label noise"`, `"contamination"`
"""

# %% [markdown] id="cell-30"
"""
## Case 9: The gas safety exam

> Our engineers repair gas heaters, and we want a well-known LLM to advise them. The model was released in January 2025. Our country has an exam in gas safety, and a new exam is published each June. I tested the model on five of these exams. The exams are designed to be equally hard. The model scores `=accuracy("exam"):.0%`, and a person needs 70% to pass. It clearly knows the subject well enough.
"""

# %% [markdown] id="998ad63f"
"""
Each row is one multiple-choice question, with the `year` of its exam and its length in `words`. `gold` is the correct option, and `prediction` is the model's answer.
"""

# %% id="cell-31"
exam = datasets.case("exam")
exam


# %% id="cell-32"
def review_exam():
    # solution
    return "contamination", np.mean((exam.gold == exam.prediction)[exam.year > 2024])


check("case_exam", review_exam)

# %% [markdown] id="cell-33"
"""
## Case 10: Four warehouses

> We have four warehouses. When a customer orders a product, the model chooses which warehouse should send the product. We finished the prompt first, and then drew 500 of last month's orders at random, each from a different customer. Two experienced employees checked every ground truth label carefully. The model's accuracy is `=accuracy("depots"):.1%`. Eight replies could not be parsed. I conclude that it meets our target of 90%.
"""

# %% [markdown] id="e47cfdc0"
"""
Each row is one order, with its `weekday` and its `amount` in pounds. `gold` is the ground truth, and `prediction` is the answer that was parsed from the reply.
"""

# %% id="cell-34"
warehouses = datasets.case("depots")
warehouses


# %% id="cell-35"
def review_warehouses():
    # solution
    return "sound", confidence_interval(accuracy_score, warehouses.gold, warehouses.prediction).low


check("case_depots", review_warehouses)

# %% [markdown] id="cell-36"
"""
## Case 11: The upgrade

> The new version of the model costs twice as much, but it is better at deciding whether a ticket is urgent. On the same 100 tickets, its accuracy is `=accuracy("upgrade", "new"):.0%` and the old version's accuracy is `=accuracy("upgrade", "old"):.0%`. An improvement of five percentage points is worth the money.
"""

# %% [markdown] id="61a7bb09"
"""
Each row is one ticket, with its `weekday` and its length in `words`. `gold` is the ground truth. `old` and `new` are the answers of the two versions.
"""

# %% id="cell-37"
upgrade = datasets.case("upgrade")
upgrade


# %% id="cell-38"
def review_upgrade():
    # solution
    old, new = upgrade.old == upgrade.gold, upgrade.new == upgrade.gold
    won, lost = int(np.sum(new & ~old)), int(np.sum(old & ~new))
    return "sampling error", p_value(won, lost)


check("case_upgrade", review_upgrade)

# %% [markdown] id="cell-39"
"""
## Case 12: The supplier's model

> For one month, our own model and a model from a supplier (a company that sells models) each handled 500 tickets. The supplier's model had an accuracy of `=cases["vendors"].right[cases["vendors"].model == "theirs"].mean():.0%`, and ours had `=cases["vendors"].right[cases["vendors"].model == "ours"].mean():.0%`. The difference is statistically significant. We should buy the supplier's model.
"""

# %% [markdown] id="f1fc00ed"
"""
Each row is one ticket, with its `weekday`, its length in `words`, and its `channel` (email or phone). `model` says which model handled it, and `right` is 1 for a correct answer.
"""

# %% id="cell-40"
vendors = datasets.case("vendors")
vendors


# %% id="cell-41"
def review_vendors():
    # solution
    gaps = []
    for channel in ("email", "phone"):
        here = vendors.channel == channel
        theirs = vendors.right[here & (vendors.model == "theirs")].mean()
        gaps.append(theirs - vendors.right[here & (vendors.model == "ours")].mean())
    return "different mix", np.mean(gaps)


check("case_vendors", review_vendors)

# %% [markdown] tags=["sitting"] id="f0a6d96d"
"""
This sitting has cases 13 to 16. Here are the names again. The table at the top of the lesson explains them.

`"sound"`, `"baseline"`, `"weak class"`, `"dropped replies"`, `"best run"`, `"cache"`, `"sampling error"`, `"chance agreement"`, `"position bias"`,
`"lenient judge"`, `"overfitting"`, `"clustered items"`, `"different mix"`, `"label noise"`, `"contamination"`
"""

# %% [markdown] id="cell-42"
"""
## Case 13: Help articles

> The model tags our 200 help articles with topics, from a list of 100 topics. Its Hamming loss is only `=loss:.3f`, which is nearly perfect. Nobody needs to check the tags.
"""

# %% [markdown] id="bc351d2e"
"""
Each row is one article, with its length in `words`. `gold` is the set of correct topics, and `prediction` is the set that the model chose. The topics are called `"t00"` to `"t99"`.
"""

# %% id="cell-43"
articles = datasets.case("articles")
articles


# %% id="cell-44"
def review_articles():
    # solution
    topics = [f"t{number:02}" for number in range(100)]
    return "baseline", hamming_loss(articles.gold, [set()] * 200, labels=topics)


check("case_articles", review_articles)

# %% [markdown] id="cell-45"
"""
## Case 14: Invoice totals

> Good news: the model found the correct total on `=max(cases["invoices"].right[cases["invoices"].run == run].sum() for run in range(1, 9))` of our 100 test invoices (bills), which meets our target of 90%. I used temperature 0, and I have not changed the prompt or the settings all week. This week's log is attached.
"""

# %% [markdown] id="006e855c"
"""
Each row is one answer by the model. `invoice` and `run` are ids from the log. `right` is 1 for a correct answer, and `milliseconds` is the time that the answer took.
"""

# %% id="cell-46"
invoices = datasets.case("invoices")
invoices


# %% id="cell-47"
def review_invoices():
    # solution
    return "best run", invoices.right.mean()


check("case_invoices", review_invoices)

# %% [markdown] id="cell-48"
"""
## Case 15: The chatbot

> Our LLM judge passed `=np.mean(cases["chatbot"].judge == "pass"):.1%` of the chatbot's 1,200 answers, and our target is that 85% of the answers are good. An expert also labelled a random sample of 200 of these answers. The judge passed nearly every answer that the expert labelled as good. The chatbot is ready.
"""

# %% [markdown] id="86c2f999"
"""
Each row is one answer, with its `weekday` and its length in `words`. `judge` is the judge's verdict. `expert` is the expert's label, or `None` if the expert did not read that answer.
"""

# %% id="cell-49"
chatbot = datasets.case("chatbot")
chatbot


# %% id="cell-50"
def review_chatbot():
    # solution
    checked, passed = np.isin(chatbot.expert, ["good", "bad"]), chatbot.judge == "pass"
    good = chatbot.expert[checked] == "good"
    rate = corrected_pass_rate(passed, good, passed[checked], sampled="random")
    return "lenient judge", rate.estimate


check("case_chatbot", review_chatbot)

# %% [markdown] id="cell-51"
"""
## Case 16: Repair requests

> Our products have a warranty, which means that we pay for repairs for a limited time. For each repair request, an employee reads a suggestion from our old language model, and then decides whether we pay.
>
> I tested the old model and a new model on 400 requests. As the ground truth, I used the employees' decisions. The new model's accuracy is `=accuracy("warranty", "new"):.0%`, and the old model's accuracy is `=accuracy("warranty", "old"):.0%`. The difference is statistically significant, so we should keep the old model.
"""

# %% [markdown] id="d395bce1"
"""
Each row is one request, with its `amount` in pounds. A decision is either `covered` (we pay) or `expired` (the warranty has ended, so we do not pay). Four columns hold a decision:

- `gold` is the employee's decision.
- `old` and `new` are the answers of the two models.
- `legal_team` is the decision of our lawyers, who later checked each request against the original documents.
"""

# %% id="cell-52"
warranty = datasets.case("warranty")
warranty


# %% id="cell-53"
def review_warranty():
    # solution
    truth = warranty.legal_team
    return "label noise", np.mean(warranty.new == truth) - np.mean(warranty.old == truth)


check("case_warranty", review_warranty)

# %% [markdown] tags=["live-only"] id="cell-54"
"""
## Your result

You can run the next cell at any time. For each case that you did not solve at the first attempt, it names a lesson to read again.
"""

# %% tags=["live-only"] id="cell-55"
views.casebook_result()

# %% [markdown] id="cell-56"
"""
## Quiz
"""

# %% id="cell-57"
quiz("casebook")

# %% [markdown] id="cell-58"
"""
## The checklist

Use this checklist for the next report that you read or write.

| | Ask | Lesson |
|---|---|---|
| **The items** | Are they similar to the real items? Could they be in the model's training data? | 11 |
| | How many items are there? Are they independent, or clustered? | 08, 11 |
| | Who wrote the ground truth labels? Has anyone checked those labels? | 11 |
| **The score** | Does the metric fit the decision, and the cost of each kind of mistake? | 01, 02, 09 |
| | What does a simple baseline score? | 01, 04, 05 |
| | Which class or slice has the worst score? | 03, 11 |
| | How were unparsed replies counted? | 03, 09 |
| **The runs** | How many runs were made, and are all of them reported? Was a cache used? | 06, 07 |
| | How many prompts, models or thresholds were tried? Were the test items held out? | 11 |
| **A comparison** | Were both models tested on the same items? | 08, 11 |
| | What is the confidence interval of the difference? | 08 |
| **A judge** | What are its sensitivity and specificity? How was the checking set drawn? | 10 |
| | Were pairs of answers shown in both orders? | 10 |
| **The conclusion** | Does it claim more than was measured? | 09 |

## Further reading

Our cases are invented, but these papers found some of the same flaws in real evaluations.

- Zheng and others, [Judging LLM-as-a-Judge with MT-Bench and Chatbot Arena](https://arxiv.org/abs/2306.05685), measures the biases of real LLM judges.
- Gema and others, [Are We Done with MMLU?](https://arxiv.org/abs/2406.04127), finds wrong labels in a well-known public test set.
- Zhang and others, [A Careful Examination of Large Language Model Performance on Grade School Arithmetic](https://arxiv.org/abs/2405.00332), tests for contamination with newly written questions.
"""
