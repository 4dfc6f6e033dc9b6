"""How much to draw. Templates take equal turns, and one that has run out of new rows drops out."""

from math import ceil

import numpy as np

from noiviet.normalizers.text.columns import Ints
from noiviet.pipelines.building.generating.deck import Deck
from noiviet.pipelines.building.generating.drawing import Wave

MARGIN = 1.05
GROWTH = 8  # of the rounds from one wave to the next, so that too much is soon known to be too much
FEWEST_DRAWS, FEWEST_ROUNDS = 500, 32  # that are worth a wave, and that show a template to be spent
MOST_DRAWS_A_ROW = 30


def first_wave(deck: Deck, wanted: int) -> Wave:
    most = max(2 * FEWEST_ROUNDS, ceil(10 * FEWEST_DRAWS / len(deck)))
    return Wave(list(range(len(deck))), 0, min(ceil(MARGIN * wanted / len(deck)), most))


def next_wave(deck: Deck, last: Wave, found: Ints, wanted: int) -> Wave | None:
    """`found` has the numbers of the draws that gave a row. None, if there is no hope of enough."""
    done = last.stop
    rounds, templates = np.divmod(found, len(deck))
    latest = np.zeros(len(deck), np.int64)
    np.maximum.at(latest, templates, rounds + 1)
    live = [at for at in last.templates if done <= GROWTH * latest[at] + FEWEST_ROUNDS]
    rows_a_round = (np.count_nonzero(rounds >= done // 2) + 1) / (done - done // 2)
    needed = (wanted - len(found)) / rows_a_round
    if not live or needed * len(live) > MOST_DRAWS_A_ROW * (wanted + FEWEST_DRAWS):
        return None
    more = max(min(MARGIN * needed, GROWTH * done), FEWEST_DRAWS / len(live), done / 20)
    return Wave(live, done, done + ceil(more))
