"""How many number phrases that people really said are among the readings of their written form.

python benchmarks/real_phrases.py PHRASES.tsv

A line has a written sentence with the phrase in square brackets, a tab, and the phrase as it was said:

    giá [2.500.000] thôi\thai triệu rưỡi

The brackets may hold several words. They must hold a unit's symbol along with its number, as in [25 km].
"""

import argparse
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from noiviet.normalizers.speaking import Spoken, speak_lines
from noiviet.normalizers.text.characters import tidy


def plain_words(text: str) -> Iterator[Sequence[str]]:
    return ([word] for word in re.findall(r"[^\s,.?!]+", text.lower()))


def parts(before: str, marked: str, after: str, line: Spoken) -> Iterator[Sequence[str]]:
    """The readings of each span or plain word in the brackets."""
    sentence, done, end = before + marked + after, len(before), len(before + marked)
    searched = 0
    for span in line.spans:
        found = re.compile(rf"(?<!\w){re.escape(span.written)}(?!\w)").search(sentence, searched)
        searched = found.end() if found else searched
        if found and found.end() > done and found.start() < end:
            yield from plain_words(sentence[done : found.start()])
            yield span.readings
            done = found.end()
    yield from plain_words(sentence[done:end])


def is_among(spoken: str, choices: Iterator[Sequence[str]]) -> bool:
    rests = {f"{spoken} "}
    for readings in choices:
        rests = {rest[len(said) + 1 :] for rest in rests for said in readings if rest.startswith(f"{said} ")}
    return "" in rests


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("phrases", type=Path)
    rows = [line.split("\t") for line in parser.parse_args().phrases.read_text("utf-8").splitlines() if line]

    sentences = [re.split(r"[][]", tidy(written)) for written, _ in rows]
    lines = speak_lines(map("".join, sentences), list_readings=True)
    found = 0
    for (written, spoken), sentence, line in zip(rows, sentences, lines, strict=True):
        if not line.refusal and is_among(tidy(spoken).lower().strip(), parts(*sentence, line)):
            found += 1
        else:
            print(written, spoken, line.refusal or "", sep="\t")
    print(f"{found} of {len(rows)} phrases are among the readings: {found / len(rows):.1%}")


if __name__ == "__main__":
    main()
