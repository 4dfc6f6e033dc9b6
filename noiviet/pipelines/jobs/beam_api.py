"""All that noiviet uses of Beam.

Without its `gcp` extra, Beam warns about BigQuery through the root logger as it is imported, which also
sets up the user's logging for them. A handler that is there for the moment prevents both.
"""

import logging

logging.root.addHandler(_silent := logging.NullHandler())
try:
    import apache_beam as beam
    from apache_beam.options.pipeline_options import PipelineOptions
    from apache_beam.runners.portability.fn_api_runner import FnApiRunner
    from apache_beam.transforms.window import GlobalWindows
finally:
    logging.root.removeHandler(_silent)

__all__ = ["FnApiRunner", "GlobalWindows", "PipelineOptions", "beam"]
