"""All that noiviet uses of Beam, but for its Dataflow client.

Without its `gcp` extra, Beam warns about BigQuery through the root logger as it is imported, which also
sets up the user's logging for them. Standing in for the handlers meanwhile prevents both.
"""

import logging

_handlers, logging.root.handlers = logging.root.handlers, [logging.NullHandler()]
try:
    import apache_beam as beam
    from apache_beam.options.pipeline_options import PipelineOptions, TestOptions
    from apache_beam.runners.portability.fn_api_runner import FnApiRunner
    from apache_beam.transforms.window import GlobalWindows
finally:
    logging.root.handlers = _handlers

__all__ = ["FnApiRunner", "GlobalWindows", "PipelineOptions", "TestOptions", "beam"]
