"""How close `evaluate PAIRS` comes to a release's own figures, when it gets the rows without their spans.

python benchmarks/pairs.py RELEASE... [--split test --limit 2000 --model rules --model copy]
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from noiviet import evaluate
from noiviet.normalizers.aligning import align
from noiviet.schemas.kinds import Kind
from noiviet.schemas.pair import Pair
from noiviet.schemas.release import Release


def print_spans(pairs: list[Pair]) -> None:
    """Of those that are not plain, which any aligner finds."""
    start = time.process_time()
    aligned = align([(pair.spoken, pair.written) for pair in pairs])
    seconds = time.process_time() - start
    spans = same_ends = same_kinds = 0
    for pair, found in zip(pairs, aligned.pairs, strict=True):
        kinds = {
            (it.spoken_start, it.spoken_end, it.written_start, it.written_end): it.kind for it in found.spans
        }
        for it in (span for span in pair.spans if span.kind is not Kind.PLAIN):
            kind = kinds.get((it.spoken_start, it.spoken_end, it.written_start, it.written_end))
            spans, same_ends, same_kinds = spans + 1, same_ends + bool(kind), same_kinds + (kind is it.kind)
    print(
        f"  {len(pairs):,} pairs at {len(pairs) / seconds:,.0f} a CPU-second, taken for {aligned.spans}, "
        f"{len(aligned.mismatched)} mismatched. Of {spans:,} spans, {same_ends / spans:.2%} have the right "
        f"ends, and {same_kinds / spans:.2%} the right kind too"
    )


@click.command()
@click.argument("releases", nargs=-1, required=True)
@click.option("--split", default="test")
@click.option("--limit", default=2000)
@click.option("--model", "models", multiple=True, default=["rules", "copy", "builtin"])
def main(releases: list[str], split: str, limit: int, models: list[str]) -> None:
    for release in releases:
        print(release)
        print_spans(list(Release.open(release).pairs(split, limit)))
        for model in models:
            with TemporaryDirectory() as folder:
                rows = Path(folder, "rows.jsonl")
                true = evaluate(release, model, split=split, limit=limit, save=rows)
                found = evaluate(rows, outputs=rows)
            for view in ("with_pnc", "without_pnc"):
                wanted, got = getattr(true, view).i_wer, getattr(found, view).i_wer
                print(f"  {model:8}{view:12} I-WER {wanted:8.3%}, found {got:8.3%}: {got / wanted - 1:+.2%}")


if __name__ == "__main__":
    main()
