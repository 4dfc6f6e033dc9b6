"""How fast a text's foreign words are respelled, and how well the rules alone agree with the lexicon.

Usage: python benchmarks/foreign_words.py NEWS.txt
"""

import re
import sys
import time
from collections import defaultdict
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from noiviet.normalizers.foreign import respell
from noiviet.normalizers.foreign.whole_words import lexicon, read_by_rule, read_english
from noiviet.normalizers.reading import commonest, every_reading, parse
from noiviet.normalizers.text.syllables import is_syllable, place_tone

WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")


def time_new_words(path: Path) -> None:
    with path.open(encoding="utf-8-sig") as lines:
        tokens = dict.fromkeys(token.strip('.,;:!?()"“”') for line in lines for token in line.split())
    words = [
        token
        for token in tokens
        if WORD.fullmatch(token) and not token.isupper() and not is_syllable(place_tone(token.lower()))
    ]
    start = time.process_time()
    for word in words:
        respell(word)
    seconds = time.process_time() - start
    print(f"{len(words):,} distinct words: {seconds / len(words) * 1e6:.1f} µs each, loading included")


def compare_with_lexicon() -> None:
    similarities = defaultdict(list)
    for word, notation in lexicon().items():
        if word.isascii() and word.isalpha() and not is_syllable(word):
            said = commonest(read_by_rule(word) or "")
            layer = "CMUdict" if said == read_english(word) else "spelling"
            listed = every_reading(parse(notation))
            similarities[layer].append(max(Levenshtein.normalized_similarity(said, one) for one in listed))
    for layer, values in similarities.items():
        exact, mean = values.count(1) / len(values), sum(values) / len(values)
        print(f"{layer}: {len(values):,} entries, {exact:.0%} exactly as listed, {mean:.0%} of letters alike")


if __name__ == "__main__":
    time_new_words(Path(sys.argv[1]))
    compare_with_lexicon()
