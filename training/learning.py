"""The training loop. A process for each core changes one shared model, and none waits for another."""

import copy
import time
from collections.abc import Iterator, Sequence
from random import Random

import torch

from training.batches import SIZE, Batch, groups, packed
from training.examples import Example, varied
from training.model import Model
from training.muon import Muon

_BATCHES_TO_A_STEP = 3
_FIRST_STEPS, _LAST_SHARE = 10, 0.7
"""The rate climbs over the first steps, and falls to nothing over the last share of the time."""
_SMOOTHING = 0.01
_REPORT_EVERY = 180


def learn(
    model: Model,
    examples: Sequence[Example],
    held_out: Sequence[Example],
    seconds: float,
    rate: float,
    cores: int,
) -> None:
    model.share_memory()
    processes = torch.multiprocessing.get_context("fork")
    workers = [
        processes.Process(target=_work, args=(model, examples, seconds, rate, seed), daemon=True)
        for seed in range(cores)
    ]
    began = time.monotonic()
    for worker in workers:
        worker.start()
    for worker in workers:
        while worker.exitcode is None:
            worker.join(_REPORT_EVERY)
            mean = sum(surprises(model, held_out)) / len(held_out)
            print(
                f"After {(time.monotonic() - began) / 60:.0f} min, the held-out loss is {mean:.2f}.",
                flush=True,
            )
        if worker.exitcode:
            raise SystemExit("A worker failed, so nothing was saved.")


def surprises(model: Model, examples: Sequence[Example]) -> list[float]:
    """One at a time, as the product runs the network: padding changes what the encoder reads."""
    frozen = copy.deepcopy(model).eval()
    with torch.no_grad():
        return [frozen.surprises(packed([e], model.vocabulary, forgetful=False))[0].item() for e in examples]


def _work(model: Model, examples: Sequence[Example], seconds: float, peak: float, seed: int) -> None:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    weights = dict(model.named_parameters())
    tables = ("words.", "capital.", "tags.")
    matrices = [name for name, each in weights.items() if each.ndim == 2 and not name.startswith(tables)]
    muon = Muon([weights.pop(name) for name in matrices])
    adam = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    batches, end, steps = _batches(model, examples, Random(seed)), time.monotonic() + seconds, 0
    while (left := (end - time.monotonic()) / seconds) > 0:
        steps += 1
        model.zero_grad()
        for _ in range(_BATCHES_TO_A_STEP):
            own, general = model.surprises(next(batches))
            ((own + _SMOOTHING * general).sum() / SIZE / _BATCHES_TO_A_STEP).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 10)
        adam.param_groups[0]["lr"] = rate = peak * min(1, steps / _FIRST_STEPS, left / _LAST_SHARE)
        adam.step()
        muon.step(rate)


def _batches(model: Model, examples: Sequence[Example], luck: Random) -> Iterator[Batch]:
    while True:
        for group in groups(varied(examples, luck), luck):
            yield packed(group, model.vocabulary, forgetful=True)
