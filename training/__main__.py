"""`python -m training` goes on from the network that the product has, and puts the new one in its place."""

import argparse
import os

import torch

from domain.cards.suggestions.translation.network import WEIGHTS, Network, Source
from training.batches import vocabulary_of
from training.examples import examples_of
from training.learning import learn, surprises
from training.model import Model
from training.pairs import HELD_OUT, LEARNT, pairs_in

_MOST_APART = 0.2
"""By how much, on average, the saved network may differ from the trained one. Its weights are rounded."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--minutes", type=float, default=60, help="how long to train (default: 60)")
    parser.add_argument(
        "--rate", type=float, default=0.002, help="the highest learning rate (default: 0.002)"
    )
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    asked = parser.parse_args()

    torch.set_num_threads(1)
    examples, held_out = (examples_of(list(pairs_in(folder))) for folder in (LEARNT, HELD_OUT))
    held_out = [each for each in held_out if "close" in each.tags]
    model = Model(vocabulary_of(examples))
    if not asked.afresh:
        model.take_over(Network(WEIGHTS))
    print(f"{len(examples):,} pairs, and {len(model.vocabulary.spellings):,} words.", flush=True)
    learn(model, examples, held_out, 60 * asked.minutes, asked.rate, min(os.cpu_count() or 1, 4))
    model.save(WEIGHTS)

    saved = Network(WEIGHTS)
    apart = sum(
        abs(Source(saved, each.typed, each.tags).surprises([each.meant])[0] - surprise)
        for each, surprise in zip(held_out, surprises(model, held_out), strict=True)
    ) / len(held_out)
    if apart > _MOST_APART:
        raise SystemExit(
            f"network.py and model.py do not do the same sums: their losses are {apart:.2f} apart."
        )
    print(f"Saved {WEIGHTS.name}. The product's losses are within {apart:.2f} of the trainer's, on average.")


if __name__ == "__main__":
    main()
