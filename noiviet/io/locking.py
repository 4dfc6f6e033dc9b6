"""One job at a time in a folder."""

import secrets
import tempfile
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from noiviet.errors import JobError, NoivietError
from noiviet.io.locations import Location

PRIVATE = ".noiviet"  # all that a job keeps in its folder while it runs
RENEW_SECONDS = 20
LEASE_SECONDS = 120


def locked(folder: Location) -> AbstractContextManager[None]:
    """Refuses at once if another job holds the folder. Leaves behind no folder that it made in vain."""
    return _local_lock(folder) if folder.is_local else _lease(folder)


@contextmanager
def _local_lock(folder: Location) -> Iterator[None]:
    if folder.info():
        raise NoivietError(f"{folder} is a file, not a folder")
    file = Path(folder.address, PRIVATE, "lock")
    made = [file.parent, *(parent for parent in file.parents[1:] if not parent.exists())]
    file.parent.mkdir(parents=True, exist_ok=True)
    with _file_lock(file, folder):
        try:
            yield
        finally:
            with suppress(OSError):
                file.unlink()
                for parent in made:
                    parent.rmdir()


def _file_lock(file: Path, folder: Location) -> AbstractContextManager[object]:
    """The system frees it however the process ends."""
    try:
        return FileLock(file, timeout=0).acquire()
    except Timeout:
        raise NoivietError(f"another noiviet job is writing to {folder}") from None


@contextmanager
def _lease(folder: Location) -> Iterator[None]:
    """Claims the folder and then looks for rivals: listings are consistent, so two cannot both see none.

    A claim is named after its machine, where a file lock guards it, so that the same machine resumes at
    once after a kill. Other machines wait until it has gone unrenewed for `LEASE_SECONDS`.
    """
    stem = _claim_name_file(folder)
    with _file_lock(stem.with_suffix(".lock"), folder):
        if not stem.exists():
            stem.write_text(secrets.token_hex(8))
        claim = folder / PRIVATE / "claims" / stem.read_text()
        stopped = threading.Event()
        renewer = threading.Thread(target=_renew, args=[claim, stopped], daemon=True)
        claim.write_text("claimed")
        renewer.start()
        try:
            check_held(folder)
            yield
        finally:
            stopped.set()
            renewer.join()
            with suppress(OSError):  # it lapses anyway, and this must not hide why the job stopped
                claim.remove()


def _claim_name_file(folder: Location) -> Path:
    name = sha256(repr((Path.home(), folder)).encode()).hexdigest()[:16]
    return Path(tempfile.gettempdir(), f"noiviet-{name}")


def check_held(folder: Location) -> None:
    """Fails if another machine claims the folder, as it can after this one has slept through its lease."""
    claims = {claim: info.changed_ns / 1e9 for claim, info in (folder / PRIVATE / "claims").listing().items()}
    for claim, renewed in claims.items():
        if renewed < max(claims.values()) - LEASE_SECONDS:
            claim.remove()
        elif not folder.is_local and claim.name != _claim_name_file(folder).read_text():
            raise JobError(
                f"another noiviet job is writing to {folder} (if it was killed, wait {LEASE_SECONDS} seconds)"
            )


def _renew(claim: Location, stopped: threading.Event) -> None:
    while not stopped.wait(RENEW_SECONDS):
        with suppress(OSError):
            claim.write_text("claimed")
