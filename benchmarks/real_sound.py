"""Real sound down the whole noisy path: espeak-ng, a loopback speech service, edge-tts and a recognizer.

    python benchmarks/real_sound.py RELEASE [--model openai/whisper-base] [--limit 20]

espeak-ng's Vietnamese is barely speech, so the WER checks the plumbing alone. RELEASE is left as it is.
"""

import argparse
import runpy
import shutil
import tempfile
from pathlib import Path

from noiviet import noisy, verify
from noiviet.schemas.release import Release
from noiviet.tts_asr.recognizing import Recognizer

SERVER = Path(__file__).parents[1] / "tests/tts_asr/speech_server.py"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("release")
    parser.add_argument("--model", default="openai/whisper-base")
    parser.add_argument("--numbers", choices=["prompt", "suppress"], default="prompt")
    parser.add_argument("--limit", type=int, default=20)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, runpy.run_path(str(SERVER))["serving"]() as server:
        server.voice = server.espeak
        release = shutil.copytree(given.release, Path(scratch, "release"))
        options = {"service": server.service(), "recognizer": Recognizer(given.model, given.numbers)}
        added = noisy(release, name="espeak", limit=given.limit, cache=Path(scratch, "cache"), **options)
        opened = Release.open(release)
        for said, heard in zip(opened.pairs("test"), opened.noisy_pairs("espeak", 3), strict=False):
            print(f"said   {said.spoken}\nheard  {heard.spoken}\n")
        print(f"{added.summary.rows} rows, {added.summary.failed} failed, WER {added.summary.wer:.1%}")
        verify(release)


if __name__ == "__main__":
    main()
