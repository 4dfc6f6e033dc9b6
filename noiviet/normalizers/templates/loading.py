"""Files of templates, read and checked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from random import Random

from noiviet.errors import NoivietError
from noiviet.io.locations import Location, Place
from noiviet.io.texts import lines_of
from noiviet.normalizers.speaking.refusals import EXPLANATIONS, MOST_WORDS, Refusal, Refused
from noiviet.normalizers.speaking.verbalizer import classify
from noiviet.normalizers.templates.figures import classify_filled
from noiviet.normalizers.templates.filling import Draft, draft, fill
from noiviet.normalizers.templates.parsing import Options, parse
from noiviet.normalizers.text import columns
from noiviet.normalizers.text.characters import tidy
from noiviet.normalizers.user_words import UserWords

BUNDLED = Path(__file__).with_name("bundled")
MOST_BYTES = 16 << 20
_FEWEST_TRIALS = 2


@dataclass(frozen=True, slots=True)
class Template:
    text: str
    file: Location
    line: int

    def refused(self, why: object) -> NoivietError:
        return NoivietError(f"{self.file}, line {self.line}: {why}")


def load_templates(file: Place | None, user_words: UserWords) -> list[Template]:
    """The distinct templates of a file, or the bundled ones. Raises for the first that is bad."""
    files = map(Location.of, sorted(BUNDLED.glob("*.txt")) if file is None else [file])
    found: dict[str, Template] = {}
    for template in (template for it in files for template in _read(it)):
        found.setdefault(template.text, template)
    if not found:
        raise NoivietError(f"{file} has no templates: write one on each line")
    _try_out(templates := list(found.values()), user_words)
    return templates


def templates_fingerprint(templates: Sequence[Template]) -> str:
    return sha256("\n".join(sorted(it.text for it in templates)).encode()).hexdigest()[:16]


def _read(file: Location) -> Iterator[Template]:
    if not (info := file.info()):
        raise NoivietError(f"{file} {'is not a file' if file.exists() else 'does not exist'}")
    if info.size > MOST_BYTES:
        raise NoivietError(f"{file} is too large for a file of templates: the limit is {MOST_BYTES >> 20} MB")
    for number, text in enumerate(map(tidy, lines_of(file, file.read_bytes())), 1):
        if text and not text.startswith("#"):
            yield Template(text, file, number)


def _trials(template: Template) -> list[Draft]:
    """Enough to take every option of every choice."""
    try:
        options = [len(it.texts) for it in parse(template.text) if isinstance(it, Options)]
    except NoivietError as error:
        raise template.refused(error) from None
    return [draft(template.text, Random(at), at) for at in range(max([_FEWEST_TRIALS, *options]))]


def _try_out(templates: Sequence[Template], user_words: UserWords) -> None:
    trials = [(template, trial) for template in templates for trial in _trials(template)]
    rows = fill([trial for _, trial in trials], seed=0, stand_ins=False)
    if empty := [at for at, row in enumerate(rows) if not row.text]:
        raise trials[empty[0]][0].refused("it can come out with no words")
    refused = classify_filled(rows, columns.strings([row.text for row in rows]), user_words).refused
    refused |= {
        at: Refused(Refusal.TOO_LONG) for at, row in enumerate(rows) if row.text.count(" ") >= MOST_WORDS
    }
    refused |= _in_another_language([template for template, _ in trials], user_words)
    if refused:
        first = refused[min(refused)]
        culprit = f" ({first.word})" if first.word else ""
        raise trials[min(refused)][0].refused(
            f"it cannot be read aloud{culprit}. {EXPLANATIONS[first.reason]}"
        )


def _in_another_language(templates: Sequence[Template], user_words: UserWords) -> dict[int, Refused]:
    """Judged by a template's own words, since its slots may hold anything. A word or two prove nothing."""
    own_words = {at: _own_words(template) for at, template in enumerate(templates)}
    judged = {at: " ".join(words) + "." for at, words in own_words.items() if len(words) > 2}
    if not judged:
        return {}
    refused = classify(columns.strings(list(judged.values())), user_words, for_release=True).refused
    numbers = list(judged)
    return {numbers[at]: it for at, it in refused.items() if it.reason is Refusal.NOT_VIETNAMESE}


def _own_words(template: Template) -> list[str]:
    segments = (it.texts[0] if isinstance(it, Options) else it for it in parse(template.text))
    return re.findall(r"[^\W\d_]+", " ".join(it for it in segments if isinstance(it, str)))
