"""Audio files, whose names serve as ids."""

import re
import unicodedata

AUDIO_SUFFIXES = ("wav", "flac", "mp3", "ogg", "opus", "aiff", "aif")

_SUFFIX = re.compile(rf"\.(?:{'|'.join(AUDIO_SUFFIXES)})$", re.IGNORECASE)


def is_clip(path: str) -> bool:
    return _SUFFIX.search(path) is not None


def clip_id(path: str) -> str:
    """The id in a path: `clips/A7.wav` stands for `a7`, as `a7` itself does."""
    name = path.replace("\\", "/").rpartition("/")[2]
    return unicodedata.normalize("NFC", _SUFFIX.sub("", name).strip().lower())
