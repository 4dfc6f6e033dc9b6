"""The files that a list of files, folders and patterns stands for."""

import glob
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from pyarrow import fs

from noiviet.errors import NoivietError
from noiviet.schemas.storage import Location, Place

WILDCARD = re.compile(r"[*?[]")
Listing = dict[Location, fs.FileInfo]


@dataclass(frozen=True, slots=True)
class Source:
    location: Location
    name: str  # what the release calls it: no more of its path than tells it from the others
    size: int
    stamp: int  # when it last changed

    def has_changed(self) -> bool:
        info = self.location.info()
        return not info.is_file or (info.size, _stamp(self.location, info)) != (self.size, self.stamp)


def find(inputs: Sequence[Place], out: Location) -> list[Source]:
    """Each file once, in order of name. Folders and patterns leave out hidden files and the output."""
    found: dict[Location, Source] = {}
    for given in inputs:
        for location, info in _expand(given, out).items():
            found.setdefault(_resolved(location), Source(location, "", info.size, _stamp(location, info)))
    names = _distinct_names([source.location for source in found.values()])
    sources = [Source(old.location, names[old.location], old.size, old.stamp) for old in found.values()]
    return sorted(sources, key=lambda source: source.name)


def _expand(place: Place, out: Location) -> Listing:
    given = Location.of(place)
    info = given.info()
    if info.is_file:
        return {given: info}
    if info.type == fs.FileType.Directory:
        files, problem = _visible(given), "is a folder with no files to read"
    elif info.type != fs.FileType.NotFound:
        files, problem = {}, "is not a regular file: save a pipe's text to a file first"
    elif WILDCARD.search(pattern := str(place)):
        files, problem = _local_matches(pattern) if given.is_local else _matches(given), "matches no files"
    else:
        files, problem = {}, "does not exist"
    if not _is_within(given, out):
        files = {file: info for file, info in files.items() if not _is_within(file, out)}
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
        info = match.info()
        files |= {match: info} if info.is_file else _visible(match) if match.is_folder() else {}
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
    return names


def _is_within(location: Location, folder: Location) -> bool:
    return f"{_resolved(location)}/".startswith(f"{_resolved(folder)}/")


def _resolved(location: Location) -> Location:
    return Location.of(Path(location.address).resolve()) if location.is_local else location


def _stamp(location: Location, info: fs.FileInfo) -> int:
    # Unlike the modification time, the status time cannot be set back by `cp -p` or `touch`.
    return Path(location.address).stat().st_ctime_ns if location.is_local else int(info.mtime_ns)
