"""The reasons in `rejected/` that no grammar gives: for a whole line, and for a user's own pair."""

from enum import StrEnum

LINE_LIMIT = 1 << 20  # bytes; a long article has 50,000


class Flaw(StrEnum):
    UNDECODABLE = "undecodable"
    LINE_TOO_LONG = "line_too_long"
    BAD_RECORD = "bad_record"


class Mismatch(StrEnum):
    """Of those that a pair has, the first here is its reason."""

    EMPTY_SIDE = "empty_side"
    UNSPOKEN_FORM = "unspoken_form"
    WRONG_FIGURE = "wrong_figure"
    OTHER_WORD = "other_word"
    UNSAID_WORD = "unsaid_word"
    UNWRITTEN_WORD = "unwritten_word"
    PERSONAL_DATA = "personal_data"
    ODD_TOKEN = "odd_token"


EXPLANATIONS: dict[str, str] = {
    Flaw.UNDECODABLE: "The line is not text in the input's encoding.",
    Flaw.LINE_TOO_LONG: f"The line is longer than {LINE_LIMIT:,} bytes.",
    Flaw.BAD_RECORD: "The line is not a JSON object with text in its text fields, or is one in a text file.",
    Mismatch.EMPTY_SIDE: "One side of the pair has no words.",
    Mismatch.UNSPOKEN_FORM: "The spoken side has digits or signs, which do not show what was said.",
    Mismatch.WRONG_FIGURE: "A figure or its unit is not what the spoken words say.",
    Mismatch.OTHER_WORD: "A written word is not the one that was said.",
    Mismatch.UNSAID_WORD: "A written word was not said.",
    Mismatch.UNWRITTEN_WORD: "A word that was said is not written, and is no filler or stutter.",
    Mismatch.PERSONAL_DATA: "The pair has personal data that no stand-in can replace on both sides.",
    Mismatch.ODD_TOKEN: "The written side has a token that a release cannot hold.",
}
