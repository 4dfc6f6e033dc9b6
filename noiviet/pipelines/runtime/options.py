"""Beam's own options, checked before a job starts."""

import argparse
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from noiviet.errors import NoivietError
from noiviet.pipelines.runtime.beam_api import PipelineOptions

LOCAL, DASK, DATAFLOW = "DirectRunner", "DaskRunner", "DataflowRunner"
# Left to itself, `DirectRunner` downloads an engine; these names all mean the built-in one.
LOCAL_NAMES = {"direct", "fnapi", "switchingdirect", "bundlebaseddirect"}
# Beam would run gcloud, create a bucket, or start workers that lack noiviet.
DATAFLOW_NEEDS = ("project", "region", "temp_location", "sdk_container_image")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise NoivietError(message)


def separate(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """Beam's options with their values, and the other arguments. Beam alone would ignore a typo."""
    _, others = _parse(arguments)
    if unknown := [argument for argument in others if argument.startswith("-")]:
        raise NoivietError(f"no such option: {unknown[0].partition('=')[0]}")
    options = list(arguments)
    for argument in others:
        options.remove(argument)
    return options, others


def parse(flags: Sequence[str]) -> argparse.Namespace:
    """The options by name, with `runner` in its usual spelling."""
    if others := separate(flags)[1]:
        raise NoivietError(f"{others[0]} is not one of Beam's options")
    given, _ = _parse(flags)
    short = (given.runner or LOCAL).rpartition(".")[2].lower().removesuffix("runner")
    given.runner = (
        LOCAL if short in LOCAL_NAMES else {"dask": DASK, "dataflow": DATAFLOW}.get(short, given.runner)
    )
    if given.runner == DASK and not hasattr(given, "scheduler_file"):
        raise NoivietError(f"{DASK} needs the extra: pip install '.[dask]'")
    if given.runner == DATAFLOW:
        _check_dataflow(given)
    return given


def _check_dataflow(given: argparse.Namespace) -> None:
    if missing := [f"--{name}" for name in DATAFLOW_NEEDS if not getattr(given, name)]:
        raise NoivietError(f"{DATAFLOW} needs {', '.join(missing)}")
    if not re.fullmatch(r"gs://[a-z0-9][-\w.]+[a-z0-9]/.+", given.temp_location):
        raise NoivietError("--temp_location must be a folder in a bucket: gs://BUCKET/FOLDER")


def _parse(arguments: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
    if any("dask" in argument.lower() for argument in arguments):
        with suppress(ImportError):
            import apache_beam.runners.dask.dask_runner  # noqa: F401  (defines the --dask_ options)
    parser = _Parser(allow_abbrev=False, add_help=False, conflict_handler="resolve")
    parser.add_value_provider_argument = parser.add_argument  # type: ignore[attr-defined]
    for group in PipelineOptions.__subclasses__():
        group._add_argparse_args(parser)
    return parser.parse_known_args(arguments)
