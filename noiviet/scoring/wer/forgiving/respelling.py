"""Spelling a hypothesis as the reference does, where both have the same words in another form.

The reference never changes, so its word count is the same for every system, and a short form can stand for
several words without making them equal: St is saint and street.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from noiviet.normalizers.text.memo import Memo
from noiviet.scoring.alignment import distance, steps
from noiviet.scoring.wer.forgiving.bundled import Spellings
from noiviet.scoring.wer.regions import regions

MARGIN = 2  # right words that a phrase may share with its other form
LONGEST_REGION = 200  # words; trying a form takes time for each

Meaning = str | int  # a word, however it is spelled, or the number of a group


class Respeller:
    def __init__(self, spellings: Spellings, *, joins_words: bool) -> None:
        """The groups' forms are normalized already. `joins_words` makes `health care` match `healthcare`."""
        self._joins_words = joins_words
        self._patterns = [(re.compile(pattern), other) for pattern, other in spellings.patterns]
        self._endings = spellings.endings
        self._keys = Memo(self._key)
        self._wholes = Memo(self._whole_forms)
        self._groups: dict[str, list[int]] = defaultdict(list)
        for number, group in enumerate(spellings.groups):
            for form in group:
                self._groups["".join(map(self._keys.__getitem__, form.split()))].append(number)
        self._beginnings = {key[:end] for key in self._groups for end in range(1, len(key) + 1)}

    def __call__(self, reference: str, hypothesis: str) -> str:
        if reference == hypothesis:
            return hypothesis
        ours, theirs = reference.split(), hypothesis.split()
        for here, there in reversed(regions(steps(ours, theirs), MARGIN, LONGEST_REGION)):
            theirs[there] = self._respelled(ours[here], theirs[there])
        return " ".join(theirs)

    def _respelled(self, ours: list[str], theirs: list[str]) -> list[str]:
        wanted: dict[Meaning, list[list[str]]] = defaultdict(list)
        for meaning, start, end in self._meanings(ours, theirs):
            wanted[meaning].append(ours[start:end])
        choices = [
            (start, end, form)
            for meaning, start, end in self._meanings(theirs, ours)
            for form in wanted.get(meaning, ())
            # `an ice` is not `a nice`.
            if form != theirs[start:end] and (isinstance(meaning, int) or 1 in (len(form), end - start))
        ]
        pieces, errors = [[word] for word in theirs], distance(ours, theirs)
        for start, end, form in sorted(choices, key=lambda choice: choice[0] - choice[1] - len(choice[2])):
            if pieces[start:end] == [[word] for word in theirs[start:end]]:
                tried = [*pieces[:start], form, *[[]] * (end - start - 1), *pieces[end:]]
                if (fewer := distance(ours, list(chain.from_iterable(tried)))) < errors:
                    pieces, errors = tried, fewer
        return list(chain.from_iterable(pieces))

    def _meanings(self, words: list[str], others: list[str]) -> Iterator[tuple[Meaning, int, int]]:
        """What each run of words can stand for, if it is listed or one of the other side's words."""
        wholes = self._wholes.__getitem__
        joinable = "\n" + "\n".join(chain.from_iterable(map(wholes, others))) if self._joins_words else ""
        for start, word in enumerate(words):
            yield from ((whole, start, start + 1) for whole in wholes(word)[1:])
            key = ""
            for end in range(start + 1, len(words) + 1):
                key += self._keys[words[end - 1]]
                yield key, start, end
                yield from ((group, start, end) for group in self._groups.get(key, ()))
                if key not in self._beginnings and f"\n{key}" not in joinable:
                    break

    def _key(self, word: str) -> str:
        if not (self._joins_words and word[0].isalpha()):
            return f" {word} "  # a figure or a sign joins nothing: 1 5 is not 15
        for pattern, other in self._patterns:
            word = pattern.sub(other, word)
        return word

    def _whole_forms(self, word: str) -> list[str]:
        """The word's key, and then those of the words that it contracts."""
        return [self._keys[word]] + [
            self._keys[word.removesuffix(ending)] + full
            for ending, forms in self._endings.items()
            if word.endswith(ending) and word != ending
            for full in forms
        ]
