"""Train a Hugging Face model to tag a release's spans: python examples/token_classification.py DIR MODEL

MODEL is the name or the folder of an encoder with a fast tokenizer, such as FacebookAI/xlm-roberta-base.
"""

import argparse
from itertools import chain, islice, repeat
from typing import Any

import torch
from datasets import load_dataset
from torch.utils.data import DataLoader
from transformers import AutoModelForTokenClassification, AutoTokenizer, DataCollatorForTokenClassification

IGNORED = -100  # the label that the loss skips


def encode(row: dict[str, Any], tokenizer: Any) -> dict[str, list[int]]:
    """A word's tag goes to its first token. Its other tokens, and special ones, are not scored."""
    encoded = tokenizer(row["spoken"].split(), is_split_into_words=True, truncation=True)
    words = encoded.word_ids()
    labels = [
        IGNORED if word in (None, before) else row["tags"][word]
        for before, word in zip([None, *words], words, strict=False)
    ]
    return {**encoded, "labels": labels}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release")
    parser.add_argument("model")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--batch-size", type=int, default=16)
    parser.add_argument("--learning-rate", type=float, default=5e-5)
    parser.add_argument("--out", help="a folder to save the model in")
    options = parser.parse_args()

    rows = load_dataset(options.release, split="train")
    names = rows.features["tags"].feature.names  # O, B and I, as the card declares
    tokenizer = AutoTokenizer.from_pretrained(options.model, add_prefix_space=True)
    model = AutoModelForTokenClassification.from_pretrained(
        options.model, id2label=dict(enumerate(names)), label2id={name: n for n, name in enumerate(names)}
    )
    model.to("cuda" if torch.cuda.is_available() else "cpu").train()

    rows = rows.take(min(len(rows), options.steps * options.batch_size))  # they are in a random order
    rows = rows.map(encode, fn_kwargs={"tokenizer": tokenizer}, remove_columns=rows.column_names)
    loader = DataLoader(rows, options.batch_size, collate_fn=DataCollatorForTokenClassification(tokenizer))
    optimizer = torch.optim.AdamW(model.parameters(), lr=options.learning_rate)
    for step, batch in enumerate(islice(chain.from_iterable(repeat(loader)), options.steps), 1):
        loss = model(**batch.to(model.device)).loss
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        print(f"step {step}: loss {loss.item():.3f}")
    if options.out:
        model.save_pretrained(options.out)
        tokenizer.save_pretrained(options.out)


if __name__ == "__main__":
    main()
