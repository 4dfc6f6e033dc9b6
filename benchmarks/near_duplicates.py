"""How many held-out rows have at least 80% of their words, in order, in one row of a later split.

python benchmarks/near_duplicates.py RELEASE [--sample N] [--splits test] [--show N]

The search is exhaustive, and shares nothing with the build's. A row that may lack k of its words must have
r of its k + r rarest, so an inverted index of words gives every candidate. Case and marks are ignored,
and so are generated rows and imported pairs.
"""

import argparse
from collections import defaultdict
from itertools import count, pairwise

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from noiviet.combining.near_claims import are_compared
from noiviet.normalizers.text.columns import Words
from noiviet.schemas.manifest import FILL_ORDER
from noiviet.schemas.release import Release

RARE_WORDS = 4  # r
LENGTHS = (1, 6, 10, 15, 25, 1000)


class Rows:
    """One side of a split, with a character for each word."""

    def __init__(self, release, split, side, codes):
        parts, lengths = [np.empty(0, np.uint32)], [[0]]
        for shard in release.shards(split):
            rows = release.whole(shard, [side, "source"])
            words = Words.split(rows[side].filter(are_compared(rows)))
            own = [codes[word.rstrip(" ,.?!").lower()] for word in words.vocabulary]
            parts.append(np.array(own, np.uint32)[words.ids])
            lengths.append(np.diff(words.offsets))
        self.words, self.edges = np.concatenate(parts), np.cumsum(np.concatenate(lengths))
        text = self.words.tobytes().decode("utf-32-le", "surrogatepass")
        self.texts = np.array([text[start:stop] for start, stop in pairwise(self.edges.tolist())], object)

    def postings(self, vocabulary):
        """The rows that have each word."""
        pairs = self.words.astype(np.uint64) << np.uint64(32)
        pairs |= np.arange(len(self.texts), dtype=np.uint32).repeat(np.diff(self.edges))
        pairs.sort()
        pairs = pairs[np.concatenate([[True], pairs[1:] != pairs[:-1]])]
        starts = pairs.searchsorted(np.arange(1, vocabulary, dtype=np.uint64) << np.uint64(32))
        return np.split(pairs.astype(np.uint32), starts)


def twins(text, others, postings):
    """The other rows that have 80% of this one."""
    needed = -(-4 * len(text) // 5)
    rare = min(RARE_WORDS, needed)
    rarest = sorted((postings[ord(word)] for word in text), key=len)[: len(text) - needed + rare]
    rows = np.sort(np.concatenate(rarest))
    later = rows[rare - 1 :]
    rows = np.unique(later[later == rows[: len(later)]])
    shared = process.cdist([text], others.texts[rows].tolist(), scorer=LCSseq.similarity)[0]
    return rows[shared >= needed]


def report(title, texts, found, others, words, show):
    lengths, has_twin = np.array(list(map(len, texts))), np.array([len(it) > 0 for it in found])
    print(f"{title}: {has_twin.sum():,} of {len(texts):,} rows, {has_twin.mean():.2%}")
    for least, beyond in pairwise(LENGTHS):
        if (is_in := (least <= lengths) & (lengths < beyond)).any():
            print(f"  {least:>2} words or more{has_twin[is_in].sum():>7,} of {is_in.sum():,}")
    for at in np.flatnonzero(has_twin)[:show]:
        for sign, text in (("<", texts[at]), (">", others.texts[found[at][0]])):
            print(" ", sign, *(words[ord(word)] for word in text))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release")
    parser.add_argument("--sample", type=int, help="check only the first rows of each held-out split")
    parser.add_argument("--splits", nargs="+", choices=FILL_ORDER[:2], default=FILL_ORDER[:2])
    parser.add_argument("--show", type=int, default=0, help="print this many pairs")
    options = parser.parse_args()
    release = Release.open(options.release)
    for side in ("spoken", "written"):
        codes = defaultdict(count().__next__)
        splits = {split: Rows(release, split, side, codes) for split in FILL_ORDER}
        for at, later in enumerate(FILL_ORDER):
            held = [it for it in FILL_ORDER[:at] if it in options.splits and len(splits[it].texts)]
            postings = splits[later].postings(len(codes)) if held and len(splits[later].texts) else None
            for split in held if postings else ():
                texts, title = splits[split].texts[: options.sample], f"{side}, {split} in {later}"
                found = [twins(text, splits[later], postings) for text in texts]
                report(title, texts, found, splits[later], list(codes), options.show)


if __name__ == "__main__":
    main()
