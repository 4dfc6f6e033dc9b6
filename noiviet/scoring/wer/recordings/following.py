"""Where to cut a hypothesis, for a cut in the reference."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from noiviet.scoring.wer.recordings.anchors import Anchors
from noiviet.scoring.wer.recordings.judge import Judge

MARGIN = 3  # anchors on each side of a cut whose words are scored with it
LONGEST_TRIAL = 40  # words of the reference on one side of a cut
MOST_SHIFT = 8  # words from the likeliest place
HOPELESS = 16  # errors around a cut; the words then differ too much for a search to gain anything


class Cut(NamedTuple):
    ours: int
    theirs: int
    is_free: bool = True  # it adds no error, as it would between `ô` and `tô` against `ôtô`


def follow(anchors: Anchors, at: int, last: Cut, judge: Judge, *, parts_number: bool = False) -> Cut:
    """The place that costs the fewest errors, and of those the likeliest. `last` is the cut before.

    Where a new speaker `parts_number`, as in `hai mươi` and `ba`, a cut can cost less than none.
    """
    ours, theirs = anchors.reference.texts, anchors.hypothesis.texts

    def anchor(index: int) -> Cut:
        index = min(max(index, 0), len(anchors.ours) - 1)
        if anchors.ours[index] < last.ours:
            return last
        return Cut(anchors.ours[index], max(anchors.theirs[index], last.theirs))

    first, after = bisect_left(anchors.ours, at), bisect_right(anchors.ours, at)
    low, high = sorted((first, after - 1))  # the anchors at this place, or else the two around it
    places = _by_likelihood(anchors, at, anchor(low), anchor(high))
    unsearched = Cut(at, places[0] if first < after else _in_proportion(at, anchor(low), anchor(high)))
    start, end = anchor(low - MARGIN), anchor(high + MARGIN)
    if at - start.ours > LONGEST_TRIAL:
        return unsearched
    before = ours[start.ours : at]
    if end.ours - at > LONGEST_TRIAL:  # as in a list of numbers, where only the last cut is sure
        if not 0 < judge.errors(before, theirs[start.theirs : unsearched.theirs]) <= HOPELESS:
            return unsearched
        return Cut(at, min(places, key=lambda place: judge.errors(before, theirs[start.theirs : place])))
    rest = ours[at : end.ours]
    uncut = judge.errors(before + rest, theirs[start.theirs : end.theirs])
    if uncut > HOPELESS:
        return unsearched
    costs = {}
    for place in places:
        costs[place] = judge.errors(before, theirs[start.theirs : place])
        costs[place] += judge.errors(rest, theirs[place : end.theirs])
        if costs[place] <= (0 if parts_number else uncut):
            return Cut(at, place)
    return Cut(at, min(costs, key=costs.__getitem__), is_free=False)


def _in_proportion(at: int, low: Cut, high: Cut) -> int:
    """Between two anchors with no right word, this place costs no more than any other."""
    share = (at - low.ours) / (high.ours - low.ours) if high.ours > low.ours else 1
    return low.theirs + round(share * (high.theirs - low.theirs))


def _by_likelihood(anchors: Anchors, at: int, low: Cut, high: Cut) -> list[int]:
    """As in sclite, a word goes to the first segment that ends after its midpoint, if the clocks agree."""
    if low.theirs == high.theirs:
        return [low.theirs]
    ours, theirs = anchors.reference.words, anchors.hypothesis.words
    likeliest = _in_proportion(at, low, high)
    between = range(low.theirs, min(high.theirs, len(theirs) - 1) + 1)
    near = between[max(likeliest - low.theirs - MOST_SHIFT, 0) :][: 2 * MOST_SHIFT + 1]
    hints = [place for place in near if place and theirs[place - 1].segment is not theirs[place].segment]
    ending = ours[at - 1].segment
    if ending is not ours[at].segment and ending.end is not None:
        timed = low.theirs + bisect_right(between, ending.end, key=lambda place: theirs[place].middle or 0)
        if timed in between and (not timed or (theirs[timed - 1].middle or 0) <= ending.end):
            hints = [timed]
    best = min(hints, key=lambda place: abs(place - likeliest), default=likeliest)
    places = range(max(likeliest - MOST_SHIFT, low.theirs), min(likeliest + MOST_SHIFT, high.theirs) + 1)
    return sorted({best, *places}, key=lambda place: (abs(place - best), place))
