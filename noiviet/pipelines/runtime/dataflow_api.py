"""The requests to Dataflow, and all that touches the internals of Beam's client for it.

Beam's own requests have no timeout, its waiting ends in an assertion after one bad poll, and it stages files
and submits the job in one call. So Beam only prepares the job and lends its connection.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from apache_beam.runners.dataflow.internal.apiclient import DataflowApplicationClient
from google.api_core.exceptions import GoogleAPIError
from google.auth.exceptions import GoogleAuthError
from google.cloud.dataflow_v1beta3 import JobState
from google.cloud.storage.retry import DEFAULT_RETRY

from noiviet.pipelines.runtime.beam_api import PipelineOptions, TestOptions

REQUEST_SECONDS = 20
RETRY = DEFAULT_RETRY.with_delay(maximum=8).with_timeout(120)  # it knows the passing faults of HTTP and gRPC
ERRORS = (GoogleAPIError, GoogleAuthError, OSError)
ENDED = {"done", "failed", "cancelled", "updated", "drained"}


@dataclass(frozen=True, slots=True)
class JobName:
    """Dataflow runs one job of a name at a time, in a region of a project."""

    project: str
    region: str
    name: str

    @property
    def scope(self) -> dict[str, str]:
        return {"project_id": self.project, "location": self.region}

    def page(self, job_id: str) -> str:
        return f"https://console.cloud.google.com/dataflow/jobs/{self.region}/{job_id}?project={self.project}"


class _Stager(DataflowApplicationClient):  # type: ignore[misc]
    def submit_job_description(self, job: Any) -> Any:
        return job.proto


def staged(job: Any) -> tuple[JobName, Any]:
    """Uploads the files of a job that a dry run has built, and returns what there is to submit."""
    job.options.view_as(TestOptions).dry_run = False
    cloud = job.google_cloud_options
    description = _Stager(job.options, job.root_staging_location).create_job(job)
    return JobName(cloud.project, cloud.region, cloud.job_name), description


class Service:
    def __init__(self, flags: Sequence[str]) -> None:
        client = DataflowApplicationClient(PipelineOptions(list(flags)))
        self._jobs, self._messages = client._jobs_client, client._messages_client

    def submit(self, name: JobName, job: Any) -> str | None:
        """The new job's id, or None if another has the name. The job's request id makes a retry safe."""
        made = self._jobs.create_job({**name.scope, "job": job}, retry=RETRY, timeout=REQUEST_SECONDS)
        return str(made.id) if made.client_request_id in ("", job.client_request_id) else None

    def find(self, name: JobName) -> str | None:
        """The id of the job of this name that has not ended, though it may be starting or stopping."""
        request = {**name.scope, "name": name.name, "filter": "ALL"}
        jobs = self._jobs.list_jobs(request, retry=RETRY, timeout=REQUEST_SECONDS)
        return next((str(it.id) for it in jobs if it.name == name.name and _state(it) not in ENDED), None)

    def state(self, name: JobName, job_id: str) -> str:
        """Asks only once."""
        return _state(self._jobs.get_job({**name.scope, "job_id": job_id}, timeout=REQUEST_SECONDS))

    def cancel(self, name: JobName, job_id: str) -> None:
        """Dataflow refuses at first for a job that is only just starting, and always for one that ended."""
        request = {**name.scope, "job_id": job_id, "job": {"requested_state": JobState.JOB_STATE_CANCELLED}}

        def attempt() -> None:
            try:
                self._jobs.update_job(request, timeout=REQUEST_SECONDS)
            except GoogleAPIError:
                if self.state(name, job_id) not in {*ENDED, "cancelling"}:
                    raise

        RETRY.with_predicate(lambda error: isinstance(error, ERRORS))(attempt)()

    def errors(self, name: JobName, job_id: str) -> list[str]:
        request = {**name.scope, "job_id": job_id, "minimum_importance": "JOB_MESSAGE_ERROR"}
        messages = self._messages.list_job_messages(request, retry=RETRY, timeout=REQUEST_SECONDS)
        return [message.message_text for message in messages]


def _state(job: Any) -> str:
    return str(getattr(job.current_state, "name", "unknown")).removeprefix("JOB_STATE_").lower()
