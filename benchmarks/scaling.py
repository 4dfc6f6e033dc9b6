"""Every command and function on a small input, a large one, and one of ten times that size.

    python benchmarks/scaling.py NEWS.txt TRANSCRIPTS.txt [--lines 1000] [--only write]

NEWS has a sentence a line, and TRANSCRIPTS a real utterance a line. Each run is a fresh process on one
worker, and the peak memory is the largest input's. It needs GNU time.
"""

import shlex
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from random import Random

import click

import noiviet
from noiviet.pipelines.rewriting.captions import Caption, composed

SMALL, CUE_WORDS, WORD_SECONDS = 120, 7, 0.2
COMMANDS = [
    "speak news.txt",
    "write heard.txt",
    "write heard.txt --json --fillers drop",
    "write line.txt --words names.tsv",
    "write heard.srt",
    "write heard.ctm --to vtt",
    "write heard.txt --model builtin",
    "write line.txt --model builtin",
    "write heard.srt --model builtin",
    "score news.txt said.txt --workers 1",
    "score news.txt said.txt --workers 1 --normalize full --html page.html",
    "score heard.srt heard.ctm --workers 1",
    "build news.txt --workers 1 --out news",
    "build --generate {lines} --workers 1 --out talk",
    "build --pairs pairs.tsv --workers 1 --out mine",
    "verify news",
    "merge news talk --out both",
    "evaluate news --split train --model rules",
    "evaluate pairs.tsv --model rules",
    "evaluate news --split train --model builtin",
    "profile errors.tsv --out profile.json",
]
CALLS = {  # one for each line
    "speak(news)": "",
    "write(heard)": "",
    "score(news, said).wer": "",
    "model.write_items(heard)": "model = load('rules')",
    "model.write(heard)": "model = load('builtin')",
}
PROGRAM = """
from noiviet import load, score, speak, write
{setup}
files = (open(f"{{name}}.txt", encoding="utf-8").read().splitlines() for name in ("news", "said", "heard"))
for news, said, heard in zip(*files):
    {call}
"""


def save_inputs(folder, news, heard):
    random, words = Random(0), " ".join(heard).split()
    said = noiviet.speak(news, seed=0)
    misheard = [
        " ".join(it if random.random() > 0.1 else random.choice(words) for it in line.split())
        for line in said
    ]
    cues = [
        Caption(at * WORD_SECONDS, (at + CUE_WORDS) * WORD_SECONDS, " ".join(words[at : at + CUE_WORDS]))
        for at in range(0, len(words), CUE_WORDS)
    ]
    files = {
        "news.txt": news,
        "said.txt": misheard,
        "heard.txt": heard,
        "line.txt": [" ".join(words)],
        "names.tsv": ["VinFast", "MoMo\tmô mô"],
        "pairs.tsv": [
            "spoken\twritten",
            *(f"{a}\t{b}" for a, b in zip(said, news, strict=True) if a and '"' not in b),
        ],
        "errors.tsv": [f"{a}\t{b}" for a, b in zip(said, misheard, strict=True) if a],
        "heard.ctm": [f"heard 1 {at * WORD_SECONDS:.1f} {WORD_SECONDS} {it}" for at, it in enumerate(words)],
        "heard.srt": composed(cues, "srt").splitlines(),
    }
    folder.mkdir()
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def spread(file, count):
    lines = [line for line in file.read_text("utf-8-sig").splitlines() if line.strip()]
    return list(islice(cycle(Random(0).sample(lines, min(count, len(lines)))), count))


def measure(arguments, folder):
    """CPU seconds and peak megabytes, by GNU time: a child of this process would start at our own peak."""
    timed = ["time", "-f", "%U %S %M", sys.executable, *arguments]
    done = subprocess.run(timed, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        raise click.ClickException(f"{shlex.join(arguments)}: {done.stderr}")
    user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    return user + system, kilobytes / 1024


@click.command()
@click.argument("news", type=Path)
@click.argument("transcripts", type=Path)
@click.option("--lines", default=1000, help="Of the large input.")
@click.option("--only", default="", help="Run only what has this text.")
def main(news, transcripts, lines, only):
    sizes = (SMALL, lines, 10 * lines)
    news, heard = spread(news, sizes[-1]), [line.lower() for line in spread(transcripts, sizes[-1])]
    jobs = {f"noiviet {it}": ["-m", "noiviet", *it.split()] for it in COMMANDS}
    jobs |= {
        f"{call}; {setup}".strip("; "): ["-c", PROGRAM.format(call=call, setup=setup)]
        for call, setup in CALLS.items()
    }
    click.echo(f"| CPU seconds | {' | '.join(f'{size:,} lines' for size in sizes)} | Peak, MB |")
    click.echo("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as root:
        for size in sizes:
            save_inputs(Path(root, str(size)), news[:size], heard[:size])
        for name, job in ((name, job) for name, job in jobs.items() if only in name):
            runs = [
                measure([it.replace("{lines}", str(size)) for it in job], Path(root, str(size)))
                for size in sizes
            ]
            times = " | ".join(f"{seconds:.1f}" for seconds, _ in runs)
            click.echo(f"| `{name}` | {times} | {runs[-1][1]:.0f} |")


if __name__ == "__main__":
    main()
