"""Have flan-t5-base flag, route and tag the support tickets, under two prompts.

Stop it at any time: the same command carries on where it left off.
"""

import argparse
import csv
from pathlib import Path
from typing import Any

import torch
from recording import Row, append, note_setup, rows_in
from tqdm import tqdm
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

MODEL = "google/flan-t5-base"
REVISION = "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"
MAX_NEW_TOKENS = 8
TEMPERATURES = [0.1, 0.4, 0.7, 1.0, 1.5]
RUNS = 10
QUEUES = ["delivery", "billing", "technical", "account", "safety"]
ROUTING = "Which team should handle this ticket"
YES_NO = {
    "complaint": "Is the customer complaining?",
    "cancel": "Does the customer want to cancel something?",
    "damaged": "Is an item broken or damaged?",
    "praise": "Does the customer give a compliment?",
    "refund": "Does the customer ask for a refund?",
    "repeat": "Has the customer contacted support about this before?",
    "urgent": "Does the customer say it is urgent?",
}
PROMPTS = {
    "plain": {"queue": f"Ticket: {{text}}\n{ROUTING}: {', '.join(QUEUES[:-1])} or {QUEUES[-1]}?"}
    | {name: f"Ticket: {{text}}\n{ask} Answer yes or no." for name, ask in YES_NO.items()},
    "options": {"queue": f"Ticket: {{text}}\n{ROUTING}?\nOPTIONS:\n- " + "\n- ".join(QUEUES)}
    | {name: f"Ticket: {{text}}\n{ask}\nOPTIONS:\n- yes\n- no" for name, ask in YES_NO.items()},
}


def generate(model: Any, tokenizer: Any, prompts: list[str], **settings: Any) -> tuple[Any, Any]:
    """The replies, and the logits of their first tokens."""
    output = model.generate(
        **tokenizer(prompts, padding=True, return_tensors="pt"),
        **settings,
        max_new_tokens=MAX_NEW_TOKENS,
        output_logits=True,
        return_dict_in_generate=True,
    )
    return tokenizer.batch_decode(output.sequences, skip_special_tokens=True), output.logits[0]


def greedy(model: Any, tokenizer: Any, text: str, prompt: str) -> Row:
    """Every question on one ticket. `p_yes` is P(yes) / (P(yes) + P(no)) at the first token."""
    asks = PROMPTS[prompt]
    replies, logits = generate(model, tokenizer, [ask.format(text=text) for ask in asks.values()])
    ids = [tokenizer(word).input_ids[0] for word in ("yes", "Yes", "no", "No")]
    p_yes = dict(zip(asks, logits[:, ids].softmax(-1)[:, :2].sum(-1).tolist(), strict=True))
    return {
        "replies": dict(zip(asks, replies, strict=True)),
        "p_yes": {name: round(p_yes[name], 4) for name in YES_NO},
    }


def sampled(model: Any, tokenizer: Any, text: str, temperature: float) -> Row:
    prompt = PROMPTS["options"]["queue"].format(text=text)
    settings = {"temperature": temperature, "top_k": 0, "num_return_sequences": RUNS}
    return {"replies": generate(model, tokenizer, [prompt], do_sample=True, **settings)[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the recordings go")
    folder = parser.parse_args().folder
    torch.set_num_threads(1)
    note_setup(
        folder / "setup.json",
        model=MODEL,
        revision=REVISION,
        dtype="float32",
        max_new_tokens=MAX_NEW_TOKENS,
        temperatures=TEMPERATURES,
        prompts=PROMPTS,
    )
    with Path(__file__).with_name("tickets.csv").open(encoding="utf-8", newline="") as file:
        tickets = {int(row["id"]): row["text"] for row in csv.DictReader(file)}
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL, revision=REVISION, dtype="float32")
    jobs: list[tuple[Any, str, list[Any]]] = [
        (greedy, "prompt", list(PROMPTS)),
        (sampled, "temperature", TEMPERATURES),
    ]
    for job, key, values in jobs:
        log = folder / f"{job.__name__}.jsonl"
        done = {(row["id"], row[key]) for row in rows_in(log)}
        todo = [(i, value) for i in tickets for value in values if (i, value) not in done]
        for ticket, value in tqdm(todo, desc=job.__name__):
            torch.manual_seed(100 * ticket + values.index(value))
            row = job(model, tokenizer, tickets[ticket], value)
            append(log, [{"id": ticket, key: value} | row])


if __name__ == "__main__":
    main()
