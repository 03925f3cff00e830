"""How a small speaker bends loud sound. A linear filter can't learn that, so it is fitted apart.

The speaker is taken to turn each level into another, by one curve, before the room has its way.
"""

import numpy as np
from numpy.typing import NDArray

from voicehost.audio.samples import FULL_SCALE, Samples, to_samples

STRAIGHT = np.arange(2 * FULL_SCALE).astype(np.int16)  # a curve is a table, indexed by level

_LEVELS = np.linspace(-FULL_SCALE, FULL_SCALE, 257)
# Powers of a level that is squeezed first, so that a peak louder than any yet played does no harm.
_SQUEEZED = _LEVELS / np.hypot(_LEVELS, FULL_SCALE / 3)
_SHAPES = np.array([_LEVELS, *(FULL_SCALE / 3 * _SQUEEZED**power for power in range(1, 7))])
_CAUTION = 15.0  # keeps the curve straight where there is little to go on
_PIECE = 320  # samples that are weighed together


def fitted_curve(caught: Samples, played: Samples, room: NDArray[np.float64]) -> Samples:
    """The curve that leaves least, by least squares, given the room's response."""
    size = -(-len(played) // 8192) * 8192
    response = np.fft.rfft(room, size)
    known = slice(len(room), len(caught))  # before this, earlier sound still rings
    echoes = np.array(
        [
            np.fft.irfft(np.fft.rfft(np.interp(played, _LEVELS, shape), size) * response)[known]
            for shape in _SHAPES
        ]
    )
    left = unexplained = caught[known] - echoes[0]
    for _ in range(2):
        # Where much is left, somebody may be talking.
        power = np.square(left).reshape(-1, _PIECE).mean(axis=1)
        weighted = echoes / np.repeat(power + np.median(power) + 1, _PIECE)
        caution = _CAUTION * np.eye(len(echoes))
        amounts = np.linalg.solve(weighted @ echoes.T + caution, weighted @ unexplained)
        left = unexplained - amounts @ echoes
    return to_samples(np.interp(STRAIGHT, _LEVELS, _LEVELS + amounts @ _SHAPES))
