"""The Muon optimiser, which learns the rare wordings much sooner than Adam does.

PyTorch has one, but it works in bfloat16, which most processors do far more slowly than float32.
"""

from collections.abc import Iterable

import torch

_MOMENTUM, _DECAY = 0.9, 0.05
_POLYNOMIALS = ((8.29, -23.6, 17.3), (4.11, -2.95, 0.545), (3.95, -2.91, 0.552), (3.32, -2.49, 0.51))
"""Applied in turn, they bring each singular value near to 1. From Amsel and others, "The Polar Express"."""


class Muon:
    def __init__(self, matrices: Iterable[torch.Tensor]) -> None:
        self._momenta = [(matrix, torch.zeros_like(matrix)) for matrix in matrices]

    def step(self, rate: float) -> None:
        """The rate means what it does to Adam."""
        for matrix, momentum in self._momenta:
            assert matrix.grad is not None
            update = _orthogonal(matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM))
            matrix.data.mul_(1 - rate * _DECAY).sub_(update, alpha=0.2 * rate * max(matrix.shape) ** 0.5)


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-9)
    for linear, cubic, quintic in _POLYNOMIALS:
        matrix = matrix / 1.02
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix
