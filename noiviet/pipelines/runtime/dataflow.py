"""A Dataflow job's life. It bills until it ends, so it is never left running unknown, or started twice.

Its name is noted in its folder before it is submitted. The note stays until the job is known to have ended,
so whoever takes the folder next can ask Dataflow about it, however the launcher was lost.
"""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from noiviet.errors import JobError
from noiviet.pipelines.runtime import signals
from noiviet.pipelines.runtime.checkpoints import Checkpoints
from noiviet.pipelines.runtime.dataflow_api import ENDED, ERRORS, JobName, Service, staged

LAUNCH = "launch"
POLL_SECONDS = 5.0
OUTAGE_SECONDS = 300.0  # without an answer, after which the job is given up
REASON_POLLS = 10  # a failed job's messages can come half a minute after it

log = logging.getLogger(__name__)


class FailedError(Exception):
    """Quotes the workers' errors."""


def check_ended(notes: Checkpoints, flags: Sequence[str]) -> None:
    """Fails unless the job that was last launched in this folder has ended."""
    if not (name := notes.load(LAUNCH, JobName)):
        return
    try:
        job_id = Service(flags).find(name)
    except ERRORS as error:
        raise JobError(
            f"cannot tell whether the Dataflow job {name.name} of {name.project} in {name.region} has ended "
            f"({_line(error)}); if it has, remove {notes.folder}"
        ) from None
    if job_id:
        raise _busy(name, job_id)
    notes.discard()


def run(built: Any, notes: Checkpoints, flags: Sequence[str]) -> None:
    """Runs the job that a dry run has built, to its end. Leaving in any other way cancels it."""
    service, (name, job) = Service(flags), staged(built)
    if job_id := service.find(name):  # so that any job of this name is ours to cancel, from here on
        raise _busy(name, job_id)
    notes.save(LAUNCH, name)
    with signals.held() as pause:
        try:
            pause(0)
            if job_id := service.submit(name, job):
                log.warning("submitted the Dataflow job %s: %s", job_id, name.page(job_id))
                state = _last_state(service, name, job_id, pause)
        except BaseException:
            _cancel(service, name, job_id)
            raise
    if not job_id:
        raise JobError(f"another Dataflow job named {name.name} has just started")
    notes.discard()
    if state == "failed":
        raise FailedError(f"{_reason(service, name, job_id)}\n(see {name.page(job_id)})")
    if state != "done":
        raise JobError(f"the Dataflow job {job_id} was {state}")


def _last_state(service: Service, name: JobName, job_id: str, pause: signals.Pause) -> str:
    answered = time.monotonic()
    while True:
        pause(POLL_SECONDS)
        try:
            if (state := service.state(name, job_id)) in ENDED:
                return state
            answered = time.monotonic()
        except ERRORS as error:
            if time.monotonic() - answered >= OUTAGE_SECONDS:
                raise JobError(f"lost touch with the Dataflow job {job_id} ({_line(error)})") from None


def _cancel(service: Service, name: JobName, job_id: str | None) -> None:
    """With no id, the job may still have been made. Nothing is shown first, as the terminal may be gone."""
    try:
        if job_id := job_id or service.find(name):
            service.cancel(name, job_id)
            log.warning("cancelled the Dataflow job %s", job_id)
    except ERRORS as error:
        log.warning(
            "could not cancel the Dataflow job %s, which may still be billing (%s): cancel it at %s",
            *(job_id or name.name, _line(error), name.page(job_id or "")),
        )


def _reason(service: Service, name: JobName, job_id: str) -> str:
    with suppress(*ERRORS):
        for _ in range(REASON_POLLS):
            if errors := service.errors(name, job_id):
                return max(errors, key=lambda error: "Traceback" in error)
            time.sleep(POLL_SECONDS)
    return "no reason was given"


def _busy(name: JobName, job_id: str) -> JobError:
    return JobError(
        f"the Dataflow job {job_id} ({name.name}) has not ended: wait for it, or cancel it at "
        f"{name.page(job_id)}, and then run the command again"
    )


def _line(error: Exception) -> str:
    return " ".join(str(error).split())
