"""Reading the arrays in a Vosk model's files, which are in Kaldi's binary format."""

import struct
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]


def arrays_after(data: bytes, *tokens: str, skip: int = 0) -> Iterator[Floats]:
    """The run of arrays that starts `skip` bytes after these tokens, each found in turn."""
    at = 0
    for token in tokens:
        at = data.index(f"{token} ".encode(), at) + len(token) + 1
    at += skip
    while (kind := data[at : at + 3]) in (b"FV ", b"FM ", b"DV ", b"DM ", b"DP "):
        shape = struct.unpack_from("<xixi" if kind[1:] == b"M " else "<xi", data, at + 3)
        at += 3 + 5 * len(shape)
        packed = kind == b"DP "  # the lower triangle of a symmetric matrix
        count = shape[0] * (shape[0] + 1) // 2 if packed else int(np.prod(shape))
        values = np.frombuffer(data, "<f4" if kind[:1] == b"F" else "<f8", count, at)
        at += values.nbytes
        if packed:
            whole, lower = np.zeros(shape * 2, np.float32), np.tril_indices(shape[0])
            whole[lower] = whole[lower[::-1]] = values
            yield whole
        else:
            yield values.reshape(shape).astype(np.float32)


def array_after(data: bytes, *tokens: str) -> Floats:
    return next(arrays_after(data, *tokens))
