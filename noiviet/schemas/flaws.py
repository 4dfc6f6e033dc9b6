"""The reasons in `rejected/` that are for a whole line, which never reached the grammars."""

from enum import StrEnum

LINE_LIMIT = 1 << 20  # bytes; a long article has 50,000


class Flaw(StrEnum):
    UNDECODABLE = "undecodable"
    LINE_TOO_LONG = "line_too_long"
    BAD_RECORD = "bad_record"


EXPLANATIONS: dict[str, str] = {
    Flaw.UNDECODABLE: "The line is not text in the input's encoding.",
    Flaw.LINE_TOO_LONG: f"The line is longer than {LINE_LIMIT:,} bytes.",
    Flaw.BAD_RECORD: "The line is not a JSON object with text in its text fields, or is one in a text file.",
}
