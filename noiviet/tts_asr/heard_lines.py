"""A user's file of references, each with what a recognizer heard."""

from collections import Counter
from dataclasses import dataclass

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.io.transcripts import OUTPUT_FIELDS, TEXT_FIELDS, Fields, File, has_fields, read_together
from noiviet.io.transcripts.cells import Grid
from noiviet.io.transcripts.files import most
from noiviet.tts_asr.transcripts import tidy

REFERENCE_FIELDS = ("text", "reference", "ref", *TEXT_FIELDS)


@dataclass(frozen=True, slots=True)
class HeardLine:
    said: list[str]
    heard: list[str]

    @property
    def flaw(self) -> str | None:
        """Why the line says nothing of how words are misheard. A figure may be said in many ways."""
        if not self.said:
            return "no reference"
        if not self.heard:
            return "no hypothesis"
        return None if "".join(self.said + self.heard).isalpha() else "digits"


def read_heard(place: Location) -> list[HeardLine]:
    """Every row that is not blank, in the spoken side's form."""
    name, content = str(place), place.read_bytes()
    files = [File(name, content, Fields(fields)) for fields in (REFERENCE_FIELDS, OUTPUT_FIELDS)]
    if has_fields(files[0]):
        references, hypotheses = (read_together([file])[0].texts for file in files)
        rows = list(zip(references, hypotheses, strict=True))
    else:
        rows = _two_columns(files[0])
    lines = (HeardLine(tidy(said).split(), tidy(heard).split()) for said, heard in rows)
    return [line for line in lines if line.said or line.heard]


def flaws(lines: list[HeardLine]) -> dict[str, int]:
    return dict(Counter(flaw for line in lines if (flaw := line.flaw)))


def _two_columns(file: File) -> list[tuple[str, str]]:
    if file.sample and not most("\t" in line for line in file.sample):
        raise NoivietError(
            f"{file.name} needs a reference, a tab and a hypothesis on each line,"
            " or a header that names the columns reference and hypothesis"
        )
    rows = []
    for row in Grid(file, "\t", width=2, id_column=None).rows():
        said, heard, *others = [*row.cells, ""]
        if any(map(str.strip, others)):
            raise file.error(row.line, "more than two columns; name reference and hypothesis in a header")
        rows.append((said, heard))
    return rows
