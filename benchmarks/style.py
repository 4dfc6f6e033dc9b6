"""How consistently a release writes its numbers, and how far it agrees with the rules.

python benchmarks/style.py RELEASE [--show N]
"""

import argparse
from collections import Counter, defaultdict
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc

from noiviet import Style
from noiviet.normalizers.writing import write_line, write_span
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, Kind
from noiviet.schemas.release import Release

NUMBERS = SEMIOTIC_KINDS - {Kind.ELECTRONIC, Kind.SYMBOL}
SENTENCES = 5_000  # that the rules write whole


def is_about_numbers(pair):
    """Whether it has a number, and nothing that only a model writes."""
    kinds = {span.kind for span in pair.spans} - {Kind.PLAIN}
    return kinds and kinds <= NUMBERS


def bare(text):
    return [word.rstrip(MARKS) for word in text.lower().split()]


def number_writings(release):
    """How often each span's words and kind have each writing, in the train split."""
    writings = defaultdict(Counter)
    for batch in release.batches("train", ["spoken", "written", "spans"]):
        spans = batch["spans"].flatten()
        is_number = pc.is_in(spans.field("kind"), pa.array(list(NUMBERS)))
        rows = pc.list_parent_indices(batch["spans"]).filter(is_number)
        fields = [batch["spoken"].take(rows), batch["written"].take(rows), *spans.filter(is_number).flatten()]
        for spoken, written, *at, kind in zip(*(field.to_pylist() for field in fields), strict=True):
            said, text = spoken.split()[at[0] : at[1]], written.split()[at[2] : at[3]]
            writings[" ".join(said), kind][" ".join(text).rstrip(MARKS)] += 1
    return writings


def report(name, wrong, total, show):
    print(f"{name}: {wrong.total():,} of {total:,} ({wrong.total() / max(total, 1):.2%})")
    for example, count in wrong.most_common(show):
        print(f"  {count:>6}  {example}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release")
    parser.add_argument("--show", type=int, default=0, help="the commonest differences")
    options = parser.parse_args()
    release = Release.open(options.release)
    style = Style(**(release.manifest.settings.style or {}))

    writings = number_writings(release)
    sentences = list(islice(filter(is_about_numbers, release.pairs("train")), SENTENCES))

    repeated = {key: counts for key, counts in writings.items() if counts.total() > 1}
    unusual = Counter()
    for (said, kind), counts in repeated.items():
        (usual, _), *others = counts.most_common()
        unusual.update({f"{kind}: {said}: {text}, not {usual}": count for text, count in others})
    total = sum(counts.total() for counts in repeated.values())
    report("Repeated number spans unlike the usual writing of their words", unusual, total, options.show)

    unwritable = Counter()
    for (said, kind), counts in writings.items():
        ours = write_span(said, kind, style)
        unwritable.update(
            {f"{kind}: {said}: {text}, not {ours}": n for text, n in counts.items() if text != ours}
        )
    total = sum(counts.total() for counts in writings.values())
    report(
        "Number spans unlike what the rules write for their words and kind", unwritable, total, options.show
    )

    unlike = Counter(it.written for it in sentences if bare(write_line(it.spoken, style)) != bare(it.written))
    report(
        "Sentences with numbers that `write` gives otherwise, case and marks aside", unlike, len(sentences), 0
    )


if __name__ == "__main__":
    main()
