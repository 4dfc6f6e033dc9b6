"""Streams of 100-200 words, as in the paper, made of a release's sentences."""

from random import Random

from noiviet.model.training.augmentation import join


def long_streams(pairs):
    random, run, wanted = Random(0), [], 100
    for pair in pairs:
        run.append(pair)
        if (words := sum(len(each.tags) for each in run)) >= wanted:
            if words <= 200:
                yield join(run)
            run, wanted = [], random.randint(100, 170)
