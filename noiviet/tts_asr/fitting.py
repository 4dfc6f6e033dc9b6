"""Counting a real recognizer's errors into a profile."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import PurePath

from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.normalizers.text import number_words
from noiviet.scoring.alignment import columns
from noiviet.tts_asr.confusions import likeness
from noiviet.tts_asr.heard_lines import HeardLine, flaws, read_heard
from noiviet.tts_asr.profiles import Burst, Fates, Profile
from noiviet.tts_asr.simulating import HIGHEST_WER

FEWEST_LINES, FEWEST_BURSTS = 100, 30
FEWEST_SAID, FEWEST_CONFUSED = 5, 3  # times, for a word and for an error to be listed
EVENNESSES = [round(1.1**power, 3) for power in range(-24, 42)]  # from 0.1 to 50


def profile(pairs: Place, out: Place | None = None, *, source: str | None = None) -> Profile:
    """Fits the noise simulator to a recognizer.

    Args:
        pairs: A file of references and hypotheses: TSV, CSV or JSON Lines.
        out: A file to write the profile to, which also gives it its name. Only a profile is replaced.
        source: What the profile and a noisy set's card say it was fitted on; by default the file's name.
    """
    file = Location.of(pairs)
    if out is not None and Location.of(out).exists():
        try:
            Profile.open(Location.of(out))
        except NoivietError:
            raise NoivietError(f"{out} exists and is not a profile: choose another file") from None
    fitted = fit(read_heard(file), PurePath(Location.of(out or file).name).stem, source or file.name)
    if out is not None:
        Location.of(out).write_text(fitted.to_json())
    return fitted


def fit(lines: list[HeardLine], name: str, source: str) -> Profile:
    left_out, lines = flaws(lines), [line for line in lines if not line.flaw]
    if len(lines) < FEWEST_LINES:
        reasons = "".join(f", and {count:,} with {flaw}" for flaw, count in left_out.items())
        raise NoivietError(f"a profile needs {FEWEST_LINES} lines of words; there are {len(lines)}{reasons}")
    bursts = [burst for line in lines for burst in bursts_in(line)]
    if len(bursts) < FEWEST_BURSTS:
        raise NoivietError(f"a profile needs errors in {FEWEST_BURSTS} places; there are {len(bursts)}")
    errors = Counter(error for burst in bursts for error in burst)
    fates = _fates(lines, errors)
    confused = Counter({pair: count for pair, count in errors.items() if all(pair)})
    inserted = {heard: count for (said, heard), count in errors.most_common() if not said}
    fitted = Profile(
        name=name,
        source=source,
        lines=len(lines),
        left_out=left_out,
        evenness=_evenness(lines, len(bursts)),
        all_words=_total(fates.values()),
        number_words=_total(fates[word] for word in number_words.EVERY & fates.keys()),
        bursts=_shapes(bursts),
        words={word: it for word, it in sorted(fates.items()) if it.said >= FEWEST_SAID},
        confusions=_listed(confused),
        rare_confusions=dict(
            Counter(likeness(*pair).value for pair in confused.elements() if confused[pair] < FEWEST_CONFUSED)
        ),
        insertions={word: count for word, count in inserted.items() if count >= FEWEST_CONFUSED},
        rare_insertions=sum(count for count in inserted.values() if count < FEWEST_CONFUSED),
    )
    if fitted.wer > HIGHEST_WER:
        raise NoivietError(f"the WER is {fitted.wer:.0%}: is each hypothesis beside its own reference?")
    return fitted


def aligned(line: HeardLine) -> list[tuple[str, str]]:
    """Each word beside what was heard of it. A deleted or inserted word's partner is empty."""
    return [
        ("" if said is None else line.said[said], "" if heard is None else line.heard[heard])
        for said, heard in columns(line.said, line.heard)
    ]


def bursts_in(line: HeardLine) -> Iterator[list[tuple[str, str]]]:
    return (list(run) for is_wrong, run in groupby(aligned(line), lambda it: it[0] != it[1]) if is_wrong)


def _fates(lines: list[HeardLine], errors: Counter[tuple[str, str]]) -> dict[str, Fates]:
    said = Counter(word for line in lines for word in line.said)
    substituted = Counter(word for word, heard in errors.elements() if heard)
    return {word: Fates(count, substituted[word], errors[word, ""]) for word, count in said.items()}


def _total(fates: Iterable[Fates]) -> Fates:
    return Fates(*map(sum, zip(*((it.said, it.substituted, it.deleted) for it in fates), strict=True)))


def _shapes(bursts: Sequence[list[tuple[str, str]]]) -> list[Burst]:
    shapes = Counter(
        (sum(bool(said) for said, _ in it), sum(bool(heard) for _, heard in it)) for it in bursts
    )
    return [Burst(said, heard, count) for (said, heard), count in shapes.most_common()]


def _listed(confused: Counter[tuple[str, str]]) -> dict[str, dict[str, int]]:
    listed: dict[str, dict[str, int]] = defaultdict(dict)
    for (said, heard), count in sorted(confused.items()):
        if count >= FEWEST_CONFUSED:
            listed[said][heard] = count
    return dict(listed)


def _evenness(lines: list[HeardLine], bursts: int) -> float:
    """That which leaves as many lines clean as were. A line's bursts are then negative binomial."""
    lengths = Counter(len(line.said) for line in lines)
    rate, clean = bursts / sum(lengths.elements()), sum(line.said == line.heard for line in lines)

    def miss(evenness: float) -> float:
        expected = (count * (1 + rate * length / evenness) ** -evenness for length, count in lengths.items())
        return abs(float(sum(expected)) - clean)

    return min(EVENNESSES, key=miss)
