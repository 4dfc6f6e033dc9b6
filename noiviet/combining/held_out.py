"""A sentence or a template that any release holds out stays held out, and leaves the others' later splits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise
from typing import ClassVar, Self, TypeVar

import numpy as np
import pyarrow as pa

from noiviet.combining.near_claims import NearClaims
from noiviet.combining.traces import NO_TEMPLATE, among, sentence_traces, template_traces
from noiviet.normalizers.text.columns import Hashes, Ints
from noiviet.schemas.manifest import FILL_ORDER, TemplateFile
from noiviet.schemas.release import Release

Rows = TypeVar("Rows", pa.Table, pa.RecordBatch)


class Clash(IntEnum):
    """What a row shares with a split that is more held out than its own."""

    NONE = 0
    SENTENCE = 1
    TEMPLATE = 2
    NEAR_DUPLICATE = 3


@dataclass(frozen=True, slots=True)
class Claim:
    """The traces of some rows, which no row of a later split may have."""

    sentences: Hashes = field(default_factory=lambda: np.empty(0, np.uint64))
    templates: Hashes = field(default_factory=lambda: np.empty(0, np.uint64))

    @classmethod
    def of(cls, rows: pa.RecordBatch, files: Sequence[TemplateFile]) -> Self:
        return cls(sentence_traces(rows).ravel(), template_traces(rows, files))

    @classmethod
    def union(cls, claims: Sequence["Claim"]) -> Self:
        """Only a union has its traces in the order that `clashes` needs."""
        templates = np.unique(np.concatenate([it.templates for it in claims]))
        sentences = np.unique(np.concatenate([it.sentences for it in claims]))
        return cls(sentences, templates[templates != NO_TEMPLATE])

    def clashes(self, rows: pa.RecordBatch, *files: Sequence[TemplateFile]) -> Ints:
        """Each row's `Clash`. `files` are the templates of each release that the rows may be from."""
        found = np.zeros(len(rows), np.int8)
        if len(self.sentences) and len(rows):
            found[among(sentence_traces(rows), self.sentences).any(axis=0)] = Clash.SENTENCE
            for own in files:
                found[among(template_traces(rows, own), self.templates)] = Clash.TEMPLATE
        return found


@dataclass(frozen=True, slots=True)
class HeldOut:
    """Test comes before validation, and validation before train. It takes about 1 kB a held-out row."""

    COLUMNS: ClassVar = ("spoken", "written", "source")

    claims: dict[str, Claim]  # by the split that must yield to them
    templates: list[list[TemplateFile]]  # by release
    near: NearClaims | None = None

    @classmethod
    def of(cls, releases: Sequence[Release]) -> Self:
        """A release alone has kept its splits apart already, so nothing is read for it."""
        return cls.read(releases, NearClaims.read(releases)) if len(releases) > 1 else cls({}, [])

    @classmethod
    def read(cls, releases: Sequence[Release], near: NearClaims) -> Self:
        claims, claim = {}, Claim()
        for split, later in pairwise(FILL_ORDER):
            claims[later] = claim = Claim.union([claim, *cls._claims(releases, split)])
        return cls(claims, [release.manifest.templates for release in releases], near)

    def filter(self, rows: Rows, split: str, release: Release | None = None) -> Rows:
        """The rows that may stay in `split`. They need the `COLUMNS`, and may have others.

        Without their `release`, a template's file and line are looked up in every release, which drops a
        few rows too many where two have different files of one name.
        """
        if split not in self.claims or not len(rows):
            return rows
        [batch] = pa.table(rows).select(self.COLUMNS).combine_chunks().to_batches()
        return rows.filter(self.clashes(batch, split, release) == Clash.NONE)

    def clashes(self, rows: pa.RecordBatch, split: str, release: Release | None = None) -> Ints:
        files = [release.manifest.templates] if release else self.templates
        found = self.claims.get(split, Claim()).clashes(rows, *files)
        if self.near:
            found[(found == Clash.NONE) & self.near.clashes(rows, split)] = Clash.NEAR_DUPLICATE
        return found

    @classmethod
    def _claims(cls, releases: Sequence[Release], split: str) -> Iterator[Claim]:
        for release in releases:
            for batch in release.batches(split, cls.COLUMNS):
                yield Claim.of(batch, release.manifest.templates)
