"""How much of a text the grammars accept, and random spans of it for an audit.

python benchmarks/labels.py NEWS.txt... [--draw semiotic|hard|words --count 1000 --seed 1]
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from noiviet.normalizers.sentences.splitting import prepare
from noiviet.normalizers.speaking.refusals import Refusal
from noiviet.normalizers.speaking.verbalizer import verbalize
from noiviet.normalizers.text import columns
from noiviet.schemas.kinds import SEMIOTIC_KINDS, Kind
from noiviet.schemas.pair import Pair

KINDS = {"semiotic": SEMIOTIC_KINDS, "hard": SEMIOTIC_KINDS, "words": {Kind.FOREIGN, Kind.ABBREVIATION}}
EASY = re.compile(r"(?:\d+(?:\.\d{3})*|\d+(?:,\d+)?%)[,.?!]?")  # plain cardinals, bare years, percentages
CONTEXT_WORDS = 10


def print_acceptance(sentences: list[str], refusals: list[str | None]) -> None:
    ordinary = [
        (sentence, reason)
        for sentence, reason in zip(sentences, refusals, strict=True)
        if reason not in (Refusal.TOO_SHORT, Refusal.TOO_LONG)
    ]
    for name, pattern in (("of ordinary length", ""), ("with a digit", r"\d")):
        reasons = Counter(reason for sentence, reason in ordinary if re.search(pattern, sentence))
        total = reasons.total()
        print(f"{total:,} sentences {name}: {reasons.pop(None, 0) / total:.2%} accepted; {dict(reasons)}")


def print_draw(rows: list[dict], draw: str, count: int, seed: int) -> None:
    spans = [
        (pair, span)
        for pair in map(Pair.from_row, rows)
        for span in pair.spans
        if span.kind in KINDS[draw] and not (draw == "hard" and EASY.fullmatch(pair.sides(span)[1]))
    ]
    for number, (pair, span) in enumerate(random.Random(seed).sample(spans, count), 1):
        words, (spoken, written) = pair.written.split(), pair.sides(span)
        before = " ".join(words[: span.written_start][-CONTEXT_WORDS:])
        after = " ".join(words[span.written_end :][:CONTEXT_WORDS])
        print(f"{number}\t{before} [[{written}]] {after}\t{spoken}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--draw", choices=KINDS)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lines = [line for path in options.inputs for line in path.read_text(encoding="utf-8").splitlines()]
    sentences = prepare(columns.strings(lines), seed=options.seed, stand_ins=True).text.unique()
    verbalized = verbalize(sentences, seed=options.seed)
    if options.draw:
        print_draw(verbalized.pairs.to_pylist(), options.draw, options.count, options.seed)
    else:
        print_acceptance(sentences.to_pylist(), verbalized.refusals.to_pylist())


if __name__ == "__main__":
    main()
