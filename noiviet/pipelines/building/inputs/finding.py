"""The files that a list of files, folders and patterns stands for."""

import glob
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from noiviet.errors import NoivietError
from noiviet.io.disk import FileInfo
from noiviet.io.locations import Location, Place

WILDCARD = re.compile(r"[*?[]")
Listing = dict[Location, FileInfo]


@dataclass(frozen=True, slots=True)
class Source:
    location: Location
    name: str  # what the release calls it: no more of its path than tells it from the others
    size: int
    changed_ns: int

    def has_changed(self) -> bool:
        return self.location.info() != FileInfo(self.size, self.changed_ns)


def find(inputs: Sequence[Place], *outputs: Location) -> list[Source]:
    """Each file once, in order of name. Folders and patterns leave out hidden files and the outputs."""
    listing = {file: info for given in inputs for file, info in _expand(given, outputs).items()}
    names = _distinct_names(list({file.resolved(): file for file in sorted(listing)}.values()))
    sources = (Source(it, name, listing[it].size, listing[it].changed_ns) for it, name in names.items())
    return sorted(sources, key=lambda source: source.name)


def _expand(place: Place, outputs: Sequence[Location]) -> Listing:
    given = Location.of(place)
    if info := given.info():
        return {given: info}
    if given.is_folder():
        files, problem = _visible(given), "is a folder with no files to read"
    elif given.exists():
        files, problem = {}, "is not a regular file: save a pipe's text to a file first"
    elif WILDCARD.search(pattern := str(place)):
        files, problem = _local_matches(pattern) if given.is_local else _matches(given), "matches no files"
    else:
        files, problem = {}, "does not exist"
    for out in (it for it in outputs if it.exists() and not given.is_within(it)):
        files = {file: info for file, info in files.items() if not file.is_within(out)}
    if not files:
        raise NoivietError(f"{given} {problem}")
    return files


def _visible(folder: Location) -> Listing:
    listing = folder.listing().items()
    return {file: info for file, info in listing if "/." not in f"/{file.relative_to(folder)}"}


def _local_matches(pattern: str) -> Listing:
    """As in a shell, `*` stays within one folder and `**` does not. A matching folder gives its files."""
    files: Listing = {}
    for match in map(Location.of, glob.glob(str(Path(pattern).expanduser()), recursive=True)):  # noqa: PTH207
        files |= {match: info} if (info := match.info()) else _visible(match)
    return files


def _matches(pattern: Location) -> Listing:
    start = Location(WILDCARD.split(pattern.address)[0]).parent
    if start.is_local:
        raise NoivietError(f"{pattern}: a bucket's name cannot be a pattern")
    parts = pattern.relative_to(start).split("/")
    listing = _visible(start).items()
    return {file: info for file, info in listing if _fits(file.relative_to(start).split("/"), parts)}


def _fits(names: list[str], patterns: list[str]) -> bool:
    if not patterns or not names:
        return not patterns
    if patterns[0] == "**":
        return _fits(names, patterns[1:]) or _fits(names[1:], patterns)
    return fnmatchcase(names[0], patterns[0]) and _fits(names[1:], patterns[1:])


def _distinct_names(locations: list[Location]) -> dict[Location, str]:
    """Bare file names, with folders added only to those that clash."""
    names: dict[Location, str] = {}
    depth = 0
    while locations:
        depth += 1
        tails = {location: "/".join(location.address.split("/")[-depth:]) for location in locations}
        uses = Counter(tails.values())
        names |= tails
        locations = [location for location, tail in tails.items() if uses[tail] > 1]
    # A name from an archive made on Windows may not be UTF-8.
    return {file: os.fsencode(name).decode(errors="backslashreplace") for file, name in names.items()}
