"""A job's life, against a stand-in for Dataflow's REST service that keeps to its documented rules."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from noiviet import build, verify
from noiviet.errors import JobError, NoivietError, NotRunError
from noiviet.io.locations import Location
from noiviet.pipelines.runtime import dataflow, dataflow_api, graph
from noiviet.pipelines.runtime.runner import Runner

pytestmark = pytest.mark.slow


class Dataflow(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.jobs, self.messages = [], []
        self.hooks = {}  # by kind of request: what happens before each answer, and any status in its place
        self.refused_cancels = 0

    def answer(self, method, path, body):
        region, _, job_id, *rest = [*path.partition("?")[0].split("/")[5:], None]
        if not job_id:
            here = [job for job in self.jobs if job["location"] == region]
            return (
                ("list", {"jobs": here}) if method == "GET" else ("create", self.create(here, body, region))
            )
        if "messages" in rest:
            return "messages", {"jobMessages": [{"messageText": text} for text in self.messages]}
        job = self.jobs[int(job_id.removeprefix("id-"))]
        if method == "PUT" and self.refused_cancels:
            self.refused_cancels -= 1
            return "refuse", job
        if method == "PUT":
            assert body["requestedState"] == dataflow_api.JobState.JOB_STATE_CANCELLED
            self.set("CANCELLING")
        return "cancel" if method == "PUT" else "poll", job

    def create(self, here, job, region):
        for other in here:
            if other["name"] == job["name"] and other["currentState"] == "JOB_STATE_RUNNING":
                return other
        self.jobs.append(job | {"id": f"id-{len(self.jobs)}", "location": region})
        self.set("RUNNING")
        return self.jobs[-1]

    def set(self, state):
        self.jobs[-1]["currentState"] = f"JOB_STATE_{state}"

    @property
    def states(self):
        return [job["currentState"].removeprefix("JOB_STATE_") for job in self.jobs]


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        kind, reply = self.server.answer(self.command, self.path, body)
        status = 400 if kind == "refuse" else self.server.hooks.get(kind, lambda: None)() or 200
        with suppress(ConnectionError):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PUT = answer  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr("google.auth.default", lambda *_, **__: pytest.fail("it looked for credentials"))
    monkeypatch.setattr(dataflow, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(dataflow, "OUTAGE_SECONDS", 0.5)
    monkeypatch.setattr(dataflow_api, "RETRY", dataflow_api.RETRY.with_delay(0.01, 0.02).with_timeout(1))
    interrupting = signal.signal(signal.SIGINT, signal.default_int_handler)
    hanging_up = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # a background job inherits "ignore"
    with Dataflow() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
    signal.signal(signal.SIGINT, interrupting)
    signal.signal(signal.SIGHUP, hanging_up)


@pytest.fixture
def flags(service, bucket):
    return [
        *("--runner=DataflowRunner", "--project=some-project", "--region=asia-southeast1", "--no_auth"),
        f"--dataflow_endpoint=http://localhost:{service.server_port}",  # Beam uses REST only for this name
        f"--temp_location={bucket}/temp",
        "--sdk_container_image=registry.invalid/noiviet:1",
    ]


@pytest.fixture
def launch(flags, bucket, news):
    (Location.of(bucket) / "news.txt").write_text("\n".join(news(30)))
    return lambda *more: build(f"{bucket}/news.txt", f"{bucket}/out", beam_options=[*flags, *more])


@pytest.fixture
def work(service, monkeypatch):
    """Does what the workers would, and ends the job."""
    wired, wire = [], graph.wire
    monkeypatch.setattr(graph, "wire", lambda *it, **job: wired.append(it[1:3]) or wire(*it, **job))

    def work():
        Runner().run(*wired[-1])
        service.set("DONE")

    return work


def in_turn(*steps):
    """A hook that takes one step at each request. A number is a status."""
    steps = iter(steps)
    return lambda: step() if callable(step := next(steps, None)) else step


def sending(number):
    return lambda: os.kill(os.getpid(), number)


def test_a_job_is_shown_keeps_its_workers_and_outlasts_bad_answers(launch, service, work, caplog):
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # as under nohup
    service.hooks = {"create": in_turn(503), "poll": in_turn(404, 503, sending(signal.SIGHUP), None, work)}
    release = launch("--num_workers=8")

    verify(release.location)
    assert service.states == ["DONE"]
    assert not (release.location / ".noiviet").exists()
    assert (
        "job id-0: https://console.cloud.google.com/dataflow/jobs/asia-southeast1/id-0?project="
        in caplog.text
    )
    environment = service.jobs[0]["environment"]
    [pool] = environment["workerPools"]
    assert (pool["numWorkers"], pool["autoscalingSettings"]) == (8, {"algorithm": 1})  # NONE
    assert not environment["sdkPipelineOptions"]["options"]["dry_run"]


@pytest.mark.parametrize(
    ("number", "moment"),
    [(signal.SIGINT, "create"), (signal.SIGINT, "poll"), (signal.SIGTERM, "create"), (signal.SIGHUP, "poll")],
)
def test_a_signal_cancels_the_job_and_a_second_does_not_stop_that(number, moment, launch, service, caplog):
    service.hooks = {moment: in_turn(sending(number)), "cancel": sending(number)}
    service.refused_cancels = 1
    with pytest.raises(KeyboardInterrupt if number == signal.SIGINT else SystemExit):
        launch()

    assert service.states == ["CANCELLING"]
    assert "cancelled the Dataflow job id-0" in caplog.text
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


@pytest.mark.parametrize("moment", ["create", "poll"])
def test_a_job_whose_answers_are_lost_is_cancelled(moment, launch, service):
    service.hooks = {moment: lambda: 503}
    with pytest.raises(JobError, match="503"):
        launch("--num_workers=1", "--max_num_workers=4")
    assert service.states == ["CANCELLING"]
    assert service.jobs[0]["environment"]["workerPools"][0]["autoscalingSettings"] == {"maxNumWorkers": 4}


def test_a_job_that_could_not_be_cancelled_keeps_its_folder(launch, service, work, caplog):
    def lose_the_network():
        service.hooks = dict.fromkeys(["poll", "list"], lambda: 503)
        service.refused_cancels = 10_000

    service.hooks = {"create": lose_the_network}
    with pytest.raises(JobError, match="lost touch with the Dataflow job id-0"):
        launch()
    assert "could not cancel the Dataflow job id-0, which may still be billing" in caplog.text
    with pytest.raises(JobError, match="cannot tell whether"):
        launch()

    service.hooks = {"poll": work}
    service.set("CANCELLING")
    with pytest.raises(JobError, match=r"id-0 .* has not ended"):
        launch()
    service.set("CANCELLED")
    verify(launch().location)
    assert service.states == ["CANCELLED", "DONE"]


def test_a_killed_launchers_job_is_not_started_twice(launch, service, flags, bucket):
    command = [sys.executable, "-m", "noiviet", "build", f"{bucket}/news.txt", f"--out={bucket}/out", *flags]
    with subprocess.Popen(command) as launcher:
        service.hooks = {"create": launcher.kill}
    assert launcher.returncode == -signal.SIGKILL

    (its_work := Location.of(bucket) / "out/.noiviet/work/other/spill").write_text("a")
    for change in ([], ["--region=us-central1", "--job_name=another"], ["--runner=DirectRunner"]):
        with pytest.raises(JobError, match=r"id-0 .* has not ended.*/asia-southeast1/id-0"):
            launch(*change)
    assert service.states == ["RUNNING"]
    assert its_work.exists()


def test_someone_elses_job_of_the_same_name_is_left_alone(launch, service):
    def start_another():
        service.create([], {"name": "ours", "clientRequestId": "theirs"}, "asia-southeast1")

    service.hooks = {"list": in_turn(start_another)}
    for message in ("another Dataflow job named ours has just started", "has not ended"):
        with pytest.raises(JobError, match=message):
            launch("--job_name=ours")
    assert service.states == ["RUNNING"]


def test_a_failed_job_gives_the_workers_reason(launch, service):
    reasons = ["Workflow failed.", "Traceback:\nNoivietError: a is a table [while running 'Reading']"]
    service.hooks = {
        "poll": lambda: service.set("FAILED"),
        "messages": lambda: service.messages.extend(reasons),
    }
    with pytest.raises(NoivietError, match=r"^a is a table$"):
        launch()


def test_a_dry_run_keeps_a_stopped_jobs_work(launch, service, work, bucket):
    service.hooks = {"poll": lambda: work() or service.set("CANCELLED")}
    with pytest.raises(JobError, match="id-0 was cancelled"):
        launch()
    with pytest.raises(NotRunError):
        launch("--dry_run=True")
    assert any(file.parent.name == "buckets" for file in Location.of(bucket).files())
