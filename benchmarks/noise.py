"""How like a real recognizer its simulation is, on lines that the profile was not fitted on.

python benchmarks/noise.py PAIRS.tsv [--profile NAME] [--seeds 5]

Every fifth line is held out. Without --profile, one is fitted on the others.
"""

import argparse
from pathlib import Path
from random import Random
from statistics import stdev
from tempfile import TemporaryDirectory

from noiviet import build, noisy
from noiviet.io.locations import Location
from noiviet.schemas.pair import Pair
from noiviet.schemas.release import Release
from noiviet.tts_asr.fitting import fit
from noiviet.tts_asr.heard_lines import HeardLine, read_heard
from noiviet.tts_asr.profiles import Profile
from noiviet.tts_asr.simulating import simulate
from noiviet.tts_asr.tallying import error_shares

RESAMPLES = 30


def by_simulate(lines: list[HeardLine], profile: Profile, seeds: int) -> list[HeardLine]:
    pairs = [Pair(text := " ".join(line.said), text, [0] * len(line.said), []) for line in lines]
    return [
        HeardLine(pair.spoken.split(), simulate(pair, rng, profile=profile).spoken.split())
        for rng in map(Random, range(seeds))
        for pair in pairs
    ]


def by_noisy(lines: list[HeardLine], profile: Profile, seeds: int) -> list[HeardLine]:
    """Through a release whose test split has all the references that `build` accepts."""
    with TemporaryDirectory() as folder:
        text, release = Path(folder, "references.txt"), Path(folder, "release")
        text.write_text("".join(f"{' '.join(line.said).capitalize()}.\n" for line in lines), encoding="utf-8")
        rows = build(text, Path(folder, "count"), workers=1).manifest.counts.written
        build(text, release, train=0, validation=0, test=rows, workers=1)
        print(f"The release has {rows:,} of the {len(lines):,} held-out lines.\n")
        names = [
            noisy(release, name=f"s{n}", simulate=True, profile=profile, seed=n).name for n in range(seeds)
        ]
        opened = Release.open(release)
        return [
            HeardLine(clean.spoken.split(), heard.spoken.split())
            for name in names
            for clean, heard in zip(opened.pairs("test"), opened.noisy_pairs(name), strict=True)
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs")
    parser.add_argument("--profile")
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    lines = read_heard(Location.of(options.pairs))
    held_out = [line for line in lines[4::5] if not line.flaw]
    if options.profile:
        profile = Profile.open(options.profile)
    else:
        references = {tuple(line.said) for line in held_out}
        profile = fit([line for line in lines if tuple(line.said) not in references], "fitted", options.pairs)
    real, rng = error_shares(held_out), Random(0)
    resampled = [error_shares(rng.choices(held_out, k=len(held_out))) for _ in range(RESAMPLES)]
    simulated = [error_shares(way(held_out, profile, options.seeds)) for way in (by_simulate, by_noisy)]
    print("| % | Recognizer | Its standard error | `simulate` | `noisy` | Widest gap |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, share in real.items():
        ours = [shares.get(name, 0) for shares in simulated]
        error, gap = stdev(it.get(name, 0) for it in resampled), max(abs(it - share) for it in ours)
        print(f"| {name} |", *(f"{100 * it:.1f} |" for it in (share, error, *ours, gap)))


if __name__ == "__main__":
    main()
