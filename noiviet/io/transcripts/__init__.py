"""The one reader of files of transcripts, whatever their form."""

from noiviet.io.transcripts.files import Fields, File, Transcripts, UnclearFormError
from noiviet.io.transcripts.reading import FORMS, form_of, has_fields, read_rows, read_together
from noiviet.io.transcripts.records import OUTPUT_FIELDS, TEXT_FIELDS

__all__ = [
    "FORMS",
    "OUTPUT_FIELDS",
    "TEXT_FIELDS",
    "Fields",
    "File",
    "Transcripts",
    "UnclearFormError",
    "form_of",
    "has_fields",
    "read_rows",
    "read_together",
]
