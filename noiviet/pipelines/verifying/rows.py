"""The checks on one row, in order. Each may assume that the row passed those before it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from noiviet.pipelines.verifying import offsets, words
from noiviet.pipelines.verifying.columns import Columns
from noiviet.pipelines.verifying.problem import Fault

Check: TypeAlias = Callable[[Columns], Iterator[Fault]]

SPLIT_CHECKS: tuple[Check, ...] = (
    words.words_are_clean,
    words.spoken_is_letters,
    offsets.spans_are_in_order,
    offsets.spans_have_words,
    offsets.each_word_has_a_tag,
    offsets.gaps_have_one_length,
    offsets.tags_follow_spans,
    offsets.words_outside_are_identical,
    words.plain_spans_are_plain,
    words.marks_are_the_four,
    words.foreign_words_are_syllables,
    words.numbers_parse_back,
)
NOISY_CHECKS: tuple[Check, ...] = (
    words.words_are_clean,
    words.transcript_is_words,
    offsets.spans_are_in_order,
    offsets.each_word_has_a_tag,
    offsets.tags_follow_spans,
)


def check_rows(batch: pa.RecordBatch, checks: Sequence[Check], spoken_column: str) -> Iterator[Fault]:
    """The first fault of each row. The batch must have no nulls."""
    for done, check in enumerate(checks if len(batch) else ()):
        if done == 0:
            columns = Columns.of(batch, spoken_column)
        faults: dict[int | np.integer, Fault] = {}
        for fault in check(columns):
            if faults.setdefault(fault.row, fault) is fault:
                yield fault
        if faults:
            sound = np.setdiff1d(np.arange(len(batch)), list(faults))
            for fault in check_rows(batch.take(sound), checks[done + 1 :], spoken_column):
                yield Fault(sound[fault.row], fault.message)
            return
