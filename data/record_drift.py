"""Ask a small model the same sums many times, and record every token with its runner-up.

Stop it at any time: the same command carries on where it left off.
"""

import argparse
import random
from pathlib import Path
from typing import Any, NamedTuple

import torch
from recording import Row, append, note_setup, rows_in
from tqdm import tqdm
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"
SYSTEM = "Answer in one sentence."
MAX_NEW_TOKENS = 64
BATCH_SIZES = [4, 1, 6, 2, 5, 3, 8, 2, 4, 3]  # one a run
MAX_EXTRA_PADDING = 8


class Condition(NamedTuple):
    dtype: str
    temperature: float
    varied_batches: bool
    runs: int


CONDITIONS = {
    "bfloat16": Condition("bfloat16", 0.0, varied_batches=True, runs=10),
    "float32": Condition("float32", 0.0, varied_batches=True, runs=5),
    "same_batches": Condition("bfloat16", 0.0, varied_batches=False, runs=5),
    "sampled": Condition("bfloat16", 0.7, varied_batches=False, runs=5),
}


def make_questions() -> list[tuple[str, int]]:
    """Fifty different sums, each with its computed answer."""
    rng = random.Random(0)
    questions: dict[str, int] = {}
    while len(questions) < 50:
        a, b = rng.sample(range(11, 50), 2)
        c, d = rng.sample(range(3, 10), 2)
        text, answer = [
            (f"What is {a} plus {b}?", a + b),
            (f"There are {c} boxes with {d} cups in each. How many cups are there?", c * d),
            (f"A desk gets {a} tickets on Monday and {d} on Tuesday. What is the total?", a + d),
            (f"What is {c} times {d}?", c * d),
            (f"One cable costs {a % 10 + 10} dollars. What do {c} cables cost?", (a % 10 + 10) * c),
        ][len(questions) % 5]
        questions[text] = answer
    return list(questions.items())


def make_batches(layout: int, count: int) -> list[tuple[list[int], int]]:
    """Shuffle the questions into batches, each with some extra left padding."""
    rng = random.Random(layout)
    order, size = rng.sample(range(count), count), BATCH_SIZES[layout]
    return [(order[i : i + size], rng.randint(0, MAX_EXTRA_PADDING)) for i in range(0, count, size)]


def ask(model: Any, tokenizer: Any, texts: list[str], extra: int, temperature: float) -> list[Row]:
    """One batch. `top_two` holds [token, logit, runner-up, logit] for each token of the reply."""
    chats = [[{"role": "system", "content": SYSTEM}, {"role": "user", "content": t}] for t in texts]
    prompts = tokenizer.apply_chat_template(chats, tokenize=False, add_generation_prompt=True)
    width = max(map(len, tokenizer(prompts).input_ids)) + extra
    inputs = tokenizer(prompts, padding="max_length", max_length=width, return_tensors="pt")
    sampling = {"temperature": temperature, "top_k": 0, "top_p": 1.0} if temperature else {}
    output = model.generate(
        **inputs,
        **sampling,
        do_sample=bool(temperature),
        max_new_tokens=MAX_NEW_TOKENS,
        output_logits=True,
        return_dict_in_generate=True,
    )
    rows = []
    for row, ids in enumerate(output.sequences[:, width:].tolist()):
        finished = tokenizer.eos_token_id in ids
        ids = ids[: ids.index(tokenizer.eos_token_id) + 1] if finished else ids
        rows.append(
            {
                "batch_size": len(texts),
                "left_padding": width - int(inputs.attention_mask[row].sum()),
                "finished": finished,
                "reply": tokenizer.decode(ids, skip_special_tokens=True),
                "tokens": [tokenizer.decode([token]) for token in ids],
                "top_two": [top_two(tokenizer, step[row]) for step in output.logits[: len(ids)]],
            }
        )
    return rows


def top_two(tokenizer: Any, logits: torch.Tensor) -> list[str | float]:
    """Uses argmax twice, so that an exact tie is broken as greedy decoding breaks it."""
    logits, found = logits.clone(), []
    for _ in range(2):
        best = int(logits.argmax())
        found += [tokenizer.decode([best]), round(float(logits[best]), 4)]
        logits[best] = -torch.inf
    return found


def record(name: str, questions: list[tuple[str, int]], folder: Path) -> None:
    condition, log = CONDITIONS[name], folder / f"{name}.jsonl"
    done = {(row["run"], row["item"]) for row in rows_in(log)}
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(MODEL, revision=REVISION, dtype=condition.dtype)
    total = condition.runs * len(questions)
    with tqdm(desc=name, total=total, initial=len(done), unit="reply") as progress:
        for run in range(condition.runs):
            batches = make_batches(run if condition.varied_batches else 0, len(questions))
            for number, (items, extra) in enumerate(batches):
                if all((run, item) in done for item in items):
                    continue
                torch.manual_seed(1000 * run + number)
                texts = [questions[item][0] for item in items]
                replies = ask(model, tokenizer, texts, extra, condition.temperature)
                rows = [
                    {"item": item, "run": run, "question": text, "gold": str(questions[item][1])}
                    | reply
                    for item, text, reply in zip(items, texts, replies, strict=True)
                    if (run, item) not in done
                ]
                append(log, rows)
                progress.update(len(rows))


def main() -> None:
    parser = argparse.ArgumentParser(prog="llmeval-lite record", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the recordings go")
    parser.add_argument("--questions", type=int, default=50, choices=range(1, 51), metavar="1..50")
    parser.add_argument("--only", nargs="+", choices=CONDITIONS, default=list(CONDITIONS))
    args = parser.parse_args()
    torch.set_num_threads(1)  # the number of threads can change the order of a sum too
    note_setup(
        args.folder / "setup.json",
        model=MODEL,
        revision=REVISION,
        system_prompt=SYSTEM,
        max_new_tokens=MAX_NEW_TOKENS,
        questions=args.questions,
        conditions={name: condition._asdict() for name, condition in CONDITIONS.items()},
    )
    for name in args.only:
        record(name, make_questions()[: args.questions], args.folder)


if __name__ == "__main__":
    main()
