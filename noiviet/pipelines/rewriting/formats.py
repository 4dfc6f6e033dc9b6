"""Which formats `write` takes, and which it can turn each into."""

from noiviet.errors import NoivietError
from noiviet.io.transcripts import FORMS, OUTPUT_FIELDS, TEXT_FIELDS, Fields, File, form_of
from noiviet.io.transcripts.timed import TIMED_FORMS
from noiviet.io.transcripts.unread import unread_form
from noiviet.pipelines.rewriting.request import JSON, Request

SUBTITLES = ("srt", "vtt")
FORMATS = (*FORMS, "table", *TIMED_FORMS)
OTHER_NAMES = {"nemo": "jsonl", "webvtt": "vtt", "txt": "text"}


def opened(name: str, content: bytes, text_field: str | None, above: int = 0) -> File:
    """A manifest with both a reference and a recognizer's output has the output written."""
    return File(name, content, Fields([text_field] if text_field else [*OUTPUT_FIELDS, *TEXT_FIELDS]), above)


def format_of(name: str, head: str, text_field: str | None) -> str:
    file = opened(name, head.encode(), text_field)
    found = form_of(file) if file.sample else "text"
    # Each line of time-stamped text is an utterance, and the stamp before it is left alone.
    if found == "text" and (other := unread_form(file.sample)) not in (None, "text with time stamps"):
        raise NoivietError(f"{name} is {other}; give --format text to take each of its lines for a sentence")
    return found


def checked(name: str, given: str, request: Request) -> tuple[str, str]:
    """The input's format and the output's, by their usual names."""
    if (form := _usual(given)) not in FORMATS:
        raise NoivietError(f"format is {given!r}; choose from {', '.join(FORMATS)}")
    if request.text_field and form not in ("jsonl", "table"):
        raise NoivietError(f"{name} is {form}, which has no fields to take {request.text_field!r} from")
    if not request.pause >= 0:
        raise NoivietError(f"pause must be at least 0, not {request.pause}")
    possible = dict.fromkeys([form, "text", *(SUBTITLES if form in TIMED_FORMS else ())])
    if (to := _usual(request.to or form)) not in (*possible, JSON):
        raise NoivietError(f"{name} is {form}, which can be written as {' or '.join(possible)}, not as {to}")
    return form, to


def _usual(name: str) -> str:
    return OTHER_NAMES.get(name.lower(), name.lower())
