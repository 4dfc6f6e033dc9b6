"""How consistently a release writes its numbers, and how far it agrees with the rules.

python benchmarks/style.py RELEASE [--rows N] [--show N]
"""

import argparse
from collections import Counter, defaultdict
from itertools import islice

from noiviet import Style
from noiviet.normalizers.writing import write_line, write_span
from noiviet.schemas.kinds import MARKS, SEMIOTIC_KINDS, Kind
from noiviet.schemas.release import Release

NUMBERS = SEMIOTIC_KINDS - {Kind.ELECTRONIC, Kind.SYMBOL}
SENTENCES = 20_000  # that the rules write whole


def is_about_numbers(pair):
    """Whether it has a number, and nothing that only a model writes."""
    kinds = {span.kind for span in pair.spans} - {Kind.PLAIN}
    return kinds and kinds <= NUMBERS


def bare(text):
    return [word.rstrip(MARKS) for word in text.lower().split()]


def report(name, wrong, total, show):
    print(f"{name}: {wrong.total():,} of {total:,} ({wrong.total() / max(total, 1):.2%})")
    for example, count in wrong.most_common(show):
        print(f"  {count:>6}  {example}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release")
    parser.add_argument("--rows", type=int, help="of the train split; all by default")
    parser.add_argument("--show", type=int, default=0, help="the commonest differences")
    options = parser.parse_args()
    release = Release.open(options.release)
    style = Style(**(release.manifest.settings.style or {}))

    writings, sentences = defaultdict(Counter), []
    for pair in islice(release.pairs("train"), options.rows):
        spoken, written = pair.spoken.split(), pair.written.split()
        for span in pair.spans:
            if span.kind in NUMBERS:
                said = " ".join(spoken[span.spoken_start : span.spoken_end])
                writings[said, span.kind][
                    " ".join(written[span.written_start : span.written_end]).rstrip(MARKS)
                ] += 1
        if len(sentences) < SENTENCES and is_about_numbers(pair):
            sentences.append(pair)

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
