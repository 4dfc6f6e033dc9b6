"""`manifest.json`: what a release holds and how it was made."""

import json
import re
from dataclasses import asdict, dataclass, field
from typing import Self

from noiviet.errors import NoivietError
from noiviet.schemas.noisy import NoisySet
from noiviet.schemas.shard import Shard
from noiviet.schemas.typed_json import load

# 2 splits by a key that no style changes, and adds generated rows and merged releases. 3 adds imported pairs.
FORMAT_VERSION = 3
MANIFEST = "manifest.json"
CARD = "README.md"
REPORT = "report.html"
INCOMING = ".noiviet/release"  # a release that is about to replace the one in its folder
SPLITS = ("train", "validation", "test")
FILL_ORDER = ("test", "validation", "train")  # the order in which the splits take sentences
GENERATED = "generated:"  # before the name of a file of templates, in a row's `source`
IMPORTED = "pairs:"  # likewise, before the name of a file of pairs
MOST_TRIED = 10_000  # of the sentences that share a key
MOST_HELD_OUT = 50_000  # rows of validation, and of test, when no sizes are given
NEAR_DUPLICATE, STOCK_PHRASE = "near-duplicate", "stock phrase"  # among the reasons of `Counts.held_out`


@dataclass(frozen=True, slots=True)
class BuildSettings:
    """Everything that decides the rows, besides the input and the product."""

    seed: int = 0
    sizes: dict[str, int] | None = None  # rows asked for, by split; None uses every sentence
    stand_ins: bool = True  # whether personal data was replaced
    group_limit: int = 3  # the most rows that have the same letters
    encoding: str = "utf-8"
    text_fields: list[str] = field(default_factory=list)  # of JSON Lines and Parquet; empty: the usual ones
    user_words: str | None = None  # fingerprint of the user's own lexicon and vocabulary
    style: dict[str, str] | None = None  # None keeps each sentence as it was written
    generate: int = 0  # rows from templates, which are added to the sizes
    templates: str | None = None  # their fingerprint
    keep_near_duplicates: bool = False


@dataclass(frozen=True, slots=True)
class InputFile:
    name: str  # as in each row's `source`
    bytes: int
    sha256: str


@dataclass(frozen=True, slots=True)
class TemplateFile:
    """Lets a template be known in another release, where its file and line may differ."""

    name: str  # as in each row's `source`
    keys: str  # `line:key` for each template; the key is a hash of its letters outside braces

    def __post_init__(self) -> None:
        if not re.fullmatch(r"(?:\d{1,9}:[0-9a-f]{12} ?)+", self.keys):
            raise ValueError(f"the keys of {self.name} are not line:key")

    def keys_by_line(self) -> dict[int, int]:
        return {int(line): int(key, 16) for line, key in re.findall(r"(\d+):(\w{12})", self.keys)}


@dataclass(frozen=True, slots=True)
class NearDuplicates:
    """How many of the first test rows have 80% of their words, in order, in a row of another split."""

    checked: int
    found: int
    kept_apart: bool  # whether any were left out


@dataclass(frozen=True, slots=True)
class Counts:
    """What became of each sentence."""

    lines: int  # lines or records read, each of which holds any number of sentences
    sentences: int
    written: int
    duplicate: int
    over_group_limit: int
    unselected: int
    rejected: dict[str, int]  # by reason
    generated: dict[str, int] = field(default_factory=dict)  # by split; among `sentences` and `written`
    held_out: dict[str, int] = field(default_factory=dict)  # left out, by what another split had
    imported: dict[str, int] = field(default_factory=dict)  # users' own pairs; counted as `generated` is
    near_duplicates: NearDuplicates | None = None  # None if they were not looked for

    @property
    def format_version(self) -> int:
        """The oldest that can hold these rows, so that earlier versions read all that they can."""
        return 3 if self.imported else 2

    @property
    def refused(self) -> int:
        return sum(self.rejected.values())

    @property
    def stored(self) -> int:
        """The rows in the release's files."""
        return self.written + self.refused

    @property
    def accounted_for(self) -> int:
        """Equals `sentences` when nothing was lost."""
        left_out = self.duplicate + self.over_group_limit + self.unselected + sum(self.held_out.values())
        return self.stored + left_out


@dataclass(frozen=True, slots=True, kw_only=True)
class OriginRelease:
    """A release that was merged into another, as its own manifest had it."""

    name: str  # of its folder
    sha256: str  # of its manifest
    noiviet_version: str
    grammar_fingerprint: str
    settings: BuildSettings
    counts: Counts
    origins: list["OriginRelease"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Manifest:
    format_version: int = 2
    noiviet_version: str
    grammar_fingerprint: str
    settings: BuildSettings
    inputs: list[InputFile]
    templates: list[TemplateFile] = field(default_factory=list)
    origins: list[OriginRelease] = field(default_factory=list)  # of a merged release
    counts: Counts
    splits: dict[str, list[Shard]]  # a split with no rows has no shards
    rejected: list[Shard]
    noisy: dict[str, NoisySet] = field(default_factory=dict)

    def rows(self, split: str) -> int:
        return sum(shard.rows for shard in self.splits[split])

    def all_shards(self) -> list[Shard]:
        """Every Parquet file of the release."""
        lists = [*self.splits.values(), self.rejected, *(noisy.shards for noisy in self.noisy.values())]
        return [shard for shards in lists for shard in shards]

    def files(self) -> list[str]:
        """All the release's files but the manifest's own."""
        return [*(shard.path for shard in self.all_shards()), REPORT, CARD]

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, indent=2) + "\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        try:
            fields = json.loads(text)
            if fields["format_version"] > FORMAT_VERSION:
                raise NoivietError(f"format version {fields['format_version']} needs a newer noiviet")
            manifest: Self = load(cls, fields)
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise NoivietError(f"not a noiviet manifest ({type(error).__name__}: {error})") from None
        for shard in manifest.all_shards():
            if {"", ".."} & set(shard.path.split("/")):
                raise NoivietError(f"the path {shard.path!r} leaves the release")
        return manifest
