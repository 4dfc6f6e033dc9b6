"""Running a chain of stages on Dask, on Dataflow, or on any other runner that the options name."""

import re
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from noiviet.errors import JobError, NoivietError, NotRunError
from noiviet.pipelines.runtime import graph, options
from noiviet.pipelines.runtime.beam_api import PipelineOptions, TestOptions, beam
from noiviet.pipelines.runtime.checkpoints import Checkpoints, fingerprint
from noiviet.pipelines.runtime.stages import Stage

DASK_CLASS = "apache_beam.runners.dask.dask_runner.DaskRunner"  # Beam does not know its short name
REMOTE_ERROR = re.compile(r"\b(NoivietError|JobError|OSError): (.+?)(?: \[while running|$)", re.MULTILINE)


def run(
    values: Sequence[Any], stages: Sequence[Stage], flags: Sequence[str], given: Namespace, notes: Checkpoints
) -> None:
    runner = given.runner
    try:
        settings = PipelineOptions([*_defaults(given, notes), *flags])
        if runner == options.DATAFLOW and not given.template_location:
            settings.view_as(TestOptions).dry_run = True  # Beam only builds the job; see `dataflow_api`
        pipeline = beam.Pipeline(DASK_CLASS if runner == options.DASK else runner, settings)
    except (ValueError, ImportError) as error:
        raise JobError(" ".join(str(error).split())) from None
    graph.wire(pipeline, values, stages, job="")
    result = None
    try:
        result = pipeline.run()
        if given.dry_run or given.template_location:
            raise NotRunError(f"the job is valid for {runner}; it was not run")
        if runner == options.DATAFLOW:
            from noiviet.pipelines.runtime import dataflow

            dataflow.run(result.job, notes, flags)
        else:
            result.wait_until_finish()
    except KeyboardInterrupt:
        if result:
            with suppress(Exception):
                result.cancel()
        raise
    except NoivietError:
        raise
    except Exception as error:
        raise _explained(error, runner) from error
    finally:
        if client := getattr(result, "client", None):  # Dask's, which Beam leaves open
            client.close()


def _defaults(given: Namespace, notes: Checkpoints) -> list[str]:
    if given.runner == options.DASK and not given.npartitions:
        return ["--dask_partition_size=1"]
    if given.runner != options.DATAFLOW:
        return []
    # Dataflow scales by the bytes that wait, and here an element of a few bytes is seconds of work.
    is_fixed = given.num_workers and not given.max_num_workers
    return [
        f"--job_name=noiviet-{fingerprint(notes.folder)}",
        "--sdk_location=container",
        "--number_of_worker_harness_threads=1",  # a stage fills a core, so more threads only add memory
        *(["--autoscaling_algorithm=NONE"] if is_fixed else []),
    ]


def _explained(error: Exception, runner: str) -> NoivietError:
    """Our own message if a runner's report quotes one, and otherwise the runner's last word."""
    text = f"{type(error).__name__}: {error}"
    if ours := REMOTE_ERROR.search(text):
        return (NoivietError if ours[1] == "NoivietError" else JobError)(ours[2])
    return JobError(f"{runner} failed: {' '.join(text.split())[-500:]}")
