"""`build`: news in, a release of aligned pairs out."""

import codecs
import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from math import ceil
from pathlib import Path

from noiviet.errors import JobError, NoivietError, NotRunError, check_counts
from noiviet.io.locations import Location, Place
from noiviet.io.locking import PRIVATE
from noiviet.machine import available_workers
from noiviet.normalizers.style import DEFAULT, Style
from noiviet.normalizers.templates.loading import load_templates, templates_fingerprint
from noiviet.normalizers.user_words import UserWords
from noiviet.pipelines.building.importing.given import read_given
from noiviet.pipelines.building.inputs.finding import Source, find
from noiviet.pipelines.building.job import Batching, BuildJob, code_fingerprint
from noiviet.pipelines.building.running import stage_release
from noiviet.pipelines.release.publishing import Destination
from noiviet.pipelines.runtime.checkpoints import Checkpoints, fingerprint
from noiviet.pipelines.runtime.runner import Runner
from noiviet.pipelines.runtime.stages import Progress
from noiviet.schemas.manifest import GENERATED, IMPORTED, INCOMING, BuildSettings
from noiviet.schemas.release import Release

SAMPLE = Path(__file__).with_name("sample.txt")
BYTES_A_WORKER = 4 << 20  # less is done before another process has started
SMALL_INPUT_BYTES = 16 << 20
BYTES_A_GENERATED_ROW = 400  # of input that takes as long
BYTES_A_PAIR = 3000  # likewise
MOST_GENERATED = 10_000_000  # one worker holds the hashes of all
AS_WRITTEN = "as-written"
RESUME = "run the same command again to resume"


def build(
    inputs: Place | Sequence[Place] = (),
    out: Place = "release",
    *,
    train: int | None = None,
    validation: int | None = None,
    test: int | None = None,
    generate: int | None = None,
    templates: Place | None = None,
    pairs: Place | Sequence[Place] = (),
    style: Style | str | os.PathLike[str] = DEFAULT,
    seed: int = 0,
    workers: int | None = None,
    text_fields: Sequence[str] = (),
    encoding: str = "utf-8",
    lexicon: str | os.PathLike[str] | None = None,
    vocabulary: str | os.PathLike[str] | None = None,
    keep_personal_data: bool = False,
    keep_near_duplicates: bool = False,
    as_is: bool = False,
    overwrite: bool = False,
    scratch: Place | None = None,
    beam_options: Sequence[str] = (),
    progress: Progress | None = None,
    batching: Batching | None = None,
) -> Release:
    """Builds a release of aligned spoken and written pairs. A build that was stopped resumes.

    Args:
        inputs: Files, folders and patterns, local or `gs://`. With none, the bundled sample, or with
            `generate` or `pairs` nothing.
        out: The release's folder.
        train, validation, test: Exact sizes, all three or none. With none, every sentence is used.
        generate: Add this many distinct rows from templates, on top of the sizes.
        templates: A file of templates, in place of the bundled ones.
        pairs: Files of your own `spoken` and `written` pairs, which are added on top of the sizes.
        style: A `Style`, its TOML file, or `"as-written"` to keep each sentence's own writing.
        seed: Decides the splits, the wordings and the stand-ins.
        workers: Local processes; by default, as many as the input and the machine make useful.
        text_fields: The fields of JSON Lines and Parquet that hold text; by default, the usual ones.
        encoding: Of text and JSON Lines files.
        lexicon: A file of `word<TAB>reading` lines that come before the bundled ones.
        vocabulary: A recognizer's word list; foreign words in it are not respelled.
        keep_personal_data: Keep real phone numbers and the like, in place of stand-ins.
        keep_near_duplicates: Let rows that nearly repeat a held-out row stay in the other splits.
        as_is: Build even from input that seems wrapped, labelled or garbled, or is mostly refused.
        overwrite: Replace the release in `out`, or build beside the other files there.
        scratch: A folder for work files; by default they are in `out` until the build ends.
        beam_options: Beam's own flags, such as `["--runner=DaskRunner"]`.
        progress: Called with a stage's name and the share of it that is done.
        batching: Other sizes for the job's tasks, batches, spills and buckets.

    Raises:
        NoivietError: For anything that the caller can put right.
    """
    check_counts(workers=workers, generate=generate)
    style_values, user_words = _style(style), UserWords.load(lexicon, vocabulary)
    places, pair_places = (
        [it] if isinstance(it, Location | str | os.PathLike) else it for it in (inputs, pairs)
    )
    sizes = _sizes(train=train, validation=validation, test=test)
    _check_generating(generate, templates)
    if sizes and not places and (added := "--generate" if generate else pair_places and "--pairs"):
        raise NoivietError(f"the sizes count rows from INPUT, and {added} adds more: give INPUT or no sizes")
    loaded = load_templates(templates, user_words) if generate else []
    settings = BuildSettings(
        seed=seed,
        sizes=sizes,
        stand_ins=not keep_personal_data,
        keep_near_duplicates=keep_near_duplicates,
        encoding=_encoding(encoding),
        text_fields=list(dict.fromkeys([text_fields] if isinstance(text_fields, str) else text_fields)),
        user_words=user_words.fingerprint if user_words != UserWords() else None,
        style=style_values,
        generate=generate or 0,
        templates=templates_fingerprint(loaded) if loaded else None,
    )
    folder = Location.of(out)
    home = Location.of(scratch) / f"noiviet-{fingerprint(folder)}" if scratch else folder / PRIVATE / "work"
    sources = find(places if places or generate or pair_places else [SAMPLE], folder, home)
    if generate and (lookalikes := [it.location for it in sources if it.name.startswith(GENERATED)]):
        raise NoivietError(f"rename {lookalikes[0]}: only generated rows have a source that starts so")
    if pair_places and (lookalikes := [it.location for it in sources if it.name.startswith(IMPORTED)]):
        raise NoivietError(f"rename {lookalikes[0]}: only imported pairs have a source that starts so")
    given = read_given(find(pair_places, folder, home))
    batching = batching or Batching()
    # The numbers of rows only choose among the work, so a build with other numbers can use it too.
    name = fingerprint(
        sources,
        loaded,
        given.files,
        replace(settings, sizes=None, generate=0),
        as_is,
        batching,
        code_fingerprint(),
    )
    staging = home / name / "release" if scratch else folder / INCOMING
    job = BuildJob(
        settings, user_words, batching, Checkpoints(home / name), staging, code_fingerprint(), as_is
    )
    destination = Destination(folder, fingerprint(name, settings.sizes, generate), overwrite)

    runner = Runner(beam_options, progress)
    runner.check_reachable(home, *(source.location for source in sources))
    workers = _workers(workers or runner.asked_workers, sources, settings.generate, len(given.rows))
    with runner.holding(folder), destination.claimed(), _work_folder(job.work):
        with runner.started(workers):
            manifest = stage_release(job, sources, loaded, given, runner)
        destination.publish(Release(staging, manifest))
    return Release(folder, manifest)


@contextmanager
def _work_folder(work: Checkpoints) -> Iterator[None]:
    """Drops other jobs' work first. Keeps this one's only if running again could use it."""
    for stale in work.folder.parent.children():
        if stale != work.folder:
            Checkpoints(stale).discard()
    try:
        yield
    except JobError as error:
        raise JobError(f"{error}; {RESUME}") from error.__cause__
    except NotRunError:
        raise
    except NoivietError:
        _discard(work)
        raise
    except MemoryError as error:
        raise JobError(f"out of memory ({error}): use fewer workers, and {RESUME}") from None
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise JobError(
            f"no room to write {error.filename} ({error.strerror}): make some, and {RESUME}"
        ) from None
    _discard(work)


def _discard(work: Checkpoints) -> None:
    work.discard()
    work.folder.parent.remove_folder()


def _sizes(**sizes: int | None) -> dict[str, int] | None:
    given = {split: size for split, size in sizes.items() if size is not None}
    if given and len(given) < len(sizes):
        raise NoivietError("give all three of --train, --validation and --test, or none")
    if given and (min(given.values()) < 0 or not any(given.values())):
        raise NoivietError("the sizes cannot be negative, or all zero")
    return given or None


def _check_generating(rows: int | None, templates: Place | None) -> None:
    if templates is not None and not rows:
        raise NoivietError("--templates needs --generate N, the number of rows to make from them")
    if rows and rows > MOST_GENERATED:
        raise NoivietError(f"--generate can add at most {MOST_GENERATED:,} rows, not {rows:,}")


def _style(style: Style | str | os.PathLike[str]) -> dict[str, str] | None:
    if style == AS_WRITTEN:
        return None
    if not isinstance(style, Style) and not Path(style).exists():
        raise NoivietError(f"there is no style file {style}: give a local TOML file, or {AS_WRITTEN}")
    return asdict(style if isinstance(style, Style) else Style.load(style))


def _encoding(name: str) -> str:
    try:
        b"a".decode(name, "ignore")  # unlike a look-up, this refuses codecs that are not for text
    except LookupError:
        raise NoivietError(f"unknown encoding {name!r}: try utf-8, utf-16 or cp1258") from None
    return codecs.lookup(name).name.removesuffix("-sig")


def _workers(asked: int | None, sources: list[Source], generated: int, pairs: int) -> int:
    """How many processes to start: none for a small input that one worker would do alone."""
    size = sum(source.size for source in sources) + generated * BYTES_A_GENERATED_ROW + pairs * BYTES_A_PAIR
    count = asked or min(available_workers(), ceil(size / BYTES_A_WORKER))
    return 0 if count <= 1 and size < SMALL_INPUT_BYTES else count
