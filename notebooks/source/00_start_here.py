# %% [markdown]
"""
# 00 · Start here

A shop's support desk is drowning in tickets. Someone suggests that a language model could flag the
complaints, send each ticket to the right team, and tag it. **Can it be trusted?**

This course teaches you to answer that question, for this model and for your own. You need basic
Python. You need no API key and no internet: the model's replies were recorded for you.

In the next five minutes you will run a cell, move a slider and pass a check.

## Run a cell

Click the grey cell below and press **Shift + Enter**. Every lesson begins with a cell like this.
"""

# %%
from llmeval_lite import datasets, views
from llmeval_lite.exercises import check

# %% [markdown]
"""
Keep pressing **Shift + Enter** to go down the page. Here is one ticket, the team that should get
it, and the team that a small real model chose.
"""

# %%
tickets = datasets.tickets()
print(tickets.text[3])
print("Should go to:", tickets.queue[3])
print("The model said:", tickets.queue_reply[3])

# %% [markdown]
"""
Change each `3` to another number below `=len(tickets.text)` and run the cell again. You can edit any
cell in this course. The tickets are model-written and model-labelled, so no real customer is in them.

## Move a slider

The simplest score is **accuracy**: the share of tickets that the model got right. Drag the slider,
or click its handle and use the arrow keys.
"""

# %%
views.first_slider()

# %% [markdown]
"""
<details><summary><b>No slider?</b></summary>

| What you see | What to do |
|---|---|
| Nothing, or `NameError` | Choose **Run ▸ Run All Cells**. |
| "Error displaying widget", or a slider that moves nothing | Sliders stop when a notebook is closed or restarted. Run the cells again. |
| A picture marked "A still of a live view" | This is a solution or a preview. Open the lesson itself in JupyterLab. |
| `ModuleNotFoundError`, or no slider after running again | Run `llmeval-lite check` in a terminal (**File ▸ New ▸ Terminal**). It says what to mend. |

</details>

## Pass a check

Exercises ask you to finish a function. Replace the three dots with the formula for accuracy, and
run the cell. Try a wrong answer too: the check will tell you what it thinks you did. Hints open one
at a time beneath it.
"""


# %%
def my_accuracy(right, total):
    # solution
    return right / total


check("accuracy", my_accuracy)

# %% [markdown]
"""
## The course

Each lesson finds a way in which the last one's score can fool you. Allow about half an hour for each.

| Lesson | The question |
|---|---|
| [01 The confusion matrix](01_confusion_matrix.ipynb) | The model is 92% accurate. Is that good? |
| [02 F1](02_f1.ipynb) | Can one number stand for both misses and false alarms? |
| [03 Macro and micro F1](03_macro_micro_f1.ipynb) | With five teams, is every one of them served? |
| [04 Hamming loss](04_hamming_loss.ipynb) | How wrong is an answer that is partly right? |
| [05 Jaccard](05_jaccard.ipynb) | How much of what matters did it get? |
| [06 TAR@N](06_tar_at_n.ipynb) | Will it say the same thing tomorrow? |
| [07 Why temperature 0 drifts](07_temperature_zero.ipynb) | Where does the randomness come from? |
| [08 Is A really better?](08_is_it_really_better.ipynb) | Is that gap real, or luck? |
| [09 Your own results](09_your_own_results.ipynb) | What can you honestly say about your model? |

Every lesson is solved in the `solutions` folder. If you break one, `llmeval-lite reset 01` gives you
a fresh copy and keeps yours beside it.

**Next: [01 The confusion matrix](01_confusion_matrix.ipynb)**
"""
