# %% [markdown] id="cell-0"
"""
# 00 · Start here

A shop has a support desk, which is the group of employees who answer its customers. Each message from a customer is called a **ticket**, and there are
too many tickets to read quickly. Someone suggests using a language **model**, which is a program that reads text and writes a reply.
Such a program is also called an **LLM**, for "large language model". The model could find the complaints, and send each ticket to the correct team. **Can the shop trust the model?**

This course teaches you to answer that question for any model. You need only basic
Python. You do not need access to a model, because we recorded the model's replies for you.

## Run a cell

This page is a *notebook*, and each grey box of code in it is called a *cell*. Click the cell below and press **Shift + Enter**. Every lesson begins with a cell like this one.
"""

# %% id="cell-1"
from llmeval_lite import datasets, views
from llmeval_lite.exercises import check, workshop_quiz

# %% [markdown] id="cell-2"
"""
Keep pressing **Shift + Enter** to move down the page. We sent each ticket to a small real model, together with a question: which team should get this ticket? The text that we send to a model is called a **prompt**.

The support desk has five teams, such as *billing* and *delivery*. We call the name of a team a **label**. Each ticket has one correct label.
The next cell shows one ticket, its correct label and the model's reply.
"""

# %% id="cell-3"
tickets = datasets.tickets()
print(datasets.quote(tickets.text[3]))  # `quote` returns the text, ready to print
print(_("Correct label:"), tickets.queue[3])  # `queue` holds the name of the correct team
print(_("The model's reply:"), tickets.queue_reply[3])

# %% [markdown] id="cell-4"
"""
There are `=len(tickets.text)` tickets. Change each `3` to another number below `=len(tickets.text)`, and run the cell again. You can edit any cell in this course.

These tickets and their correct labels are our **test set**. We use these examples to measure a model.
The customers are not real. Another, much larger model wrote the tickets and chose their labels.

## Move a slider

A **metric** is a number that measures how well a model works. The simplest metric is **accuracy**, the share (or fraction) of the tickets that the model gets right.
The next cell shows an interactive picture, which we call a *view*. Drag its slider, or click the slider's round button and use the arrow keys. You can also click a ticket in the picture.
"""

# %% id="cell-5"
views.first_slider()

# %% [markdown] id="cell-6"
"""
<details><summary><b>No slider?</b></summary>

| What you see | What to do |
|---|---|
| Nothing, or `NameError` | Choose **Run ▸ Run All Cells**. |
| A slider that changes nothing, or the words "A picture of a live view" | The Python program that runs the cells has stopped. Run the cells again.  |
| `ModuleNotFoundError`, or no slider after you run the cells again | If you use the course on a website, reload the page. If you installed it on your computer, run `llmeval-lite check` in a terminal (**File ▸ New ▸ Terminal**). It tells you what to fix. |

</details>

## Pass a check

Many exercises ask you to finish a function, and `check` then tests it. Replace the three dots with the formula for accuracy, and
run the cell. Try a wrong answer too, because the check explains common mistakes. If you need help, open the hints below the cell.
"""


# %% id="cell-7"
def my_accuracy(right, total):
    # solution
    return right / total


check("accuracy", my_accuracy)

# %% [markdown] id="cell-8"
"""
Most lessons also ask you to make a decision from real replies. The support desk will use this model only if it chooses the correct team for at least
80% of the tickets. The next cell counts the correct replies and all the tickets.
"""

# %% id="cell-9"
right = sum(reply == label for reply, label in zip(tickets.queue_reply, tickets.queue))
right, len(tickets.queue)

# %% [markdown] id="cell-10"
"""
Should the support desk use the model? Return `"yes"` or `"no"`, and the model's accuracy, as in `return "yes", 0.9`.
"""


# %% id="cell-11"
def my_decision():
    # solution
    return "no", right / len(tickets.queue)


check("good_enough", my_decision)

# %% [markdown] id="cell-12"
"""
## The course

The course has three parts. Part 1 teaches the metrics, and it is the core of the course. Each of its lessons builds on the one before. Part 2 asks whether you
can trust a result. Part 3 applies the first two parts to systems that people build today. One example is a chatbot, a program that answers a person's messages.

A long lesson is divided into shorter pieces, with a break between them. Each piece is called a *sitting*. The table gives the minutes for each sitting. For example, "30 + 40" means two sittings.
You may need about 50% more time if statistics is new to you, or if English is not your first language. You do not need to know the terms in the table yet, because the lessons explain them.

<!-- generated: lessons --><!-- end -->
"""

# %% [markdown] tags=["live-only"] id="90f9f873"
"""
You can stop at any time. The course remembers your answers, and which checks you have passed. When you open a lesson again, it opens where you stopped.
Run the next cell whenever you want to see your progress, or to repeat the questions that you answered wrongly.
"""

# %% tags=["live-only"] id="cell-13"
views.course_map()

# %% [markdown] id="cell-14"
"""
The `solutions` folder shows every lesson with its exercises solved.

You can start a lesson again from a clean copy, and still keep your earlier work:

- If the course is on your computer, run a command such as `llmeval-lite reset 01` in a terminal.
- If the course is on a website, rename the lesson's file. The site then adds a clean copy with the original name.
"""

# %% [markdown] tags=["optional", "live-only"] id="8f47065e"
"""
## Entry and exit quiz

These two short quizzes show what you have learned. They are optional, unless your teacher asks for them. If your copy of the course has only some of the lessons, the quizzes ask only about those lessons.
Take the entry quiz now, before the other lessons.
"""

# %% tags=["live-only"] id="b6a59804"
workshop_quiz("entry")

# %% [markdown] tags=["live-only"] id="34286ea4"
"""
Come back for the exit quiz when you have finished the lessons. It asks about the same ideas, with different examples.
"""

# %% tags=["live-only"] id="5d901310"
workshop_quiz("exit")

# %% [markdown] id="ef548b09"
"""
## Further reading

- [Notebooks](https://jupyterlab.readthedocs.io/en/stable/user/notebook.html), in JupyterLab's guide, will help if you have not used a notebook before.
- [NumPy: the absolute basics for beginners](https://numpy.org/doc/stable/user/absolute_beginners.html) introduces the numpy library. The lessons explain the parts that they use.
"""

# %% [markdown] tags=["optional"] id="252a6404"
"""
## Glossary

You do not need to read this now. Every lesson ends with a link to this page, so that you can look up a term later.

<details><summary><b>Show every term</b></summary>

<!-- generated: glossary --><!-- end -->

</details>
"""
