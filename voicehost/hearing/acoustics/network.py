"""The network of vosk-model-small-en-us-0.15: a factored TDNN, from cepstra to scores of sounds.

It uses only operations that NumPy and PyTorch share, so that fitting runs this very code.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from voicehost.hearing.acoustics.kaldi import Floats, array_after

BEFORE, AFTER = 26, 14  # frames of context that it uses up
STRIDE = 3  # frames in for each frame out
LAYERS = range(2, 13)
_THINNED_AT = 5  # the first layer that works on every third frame
_BYPASS = 0.75
_EPSILON = 1e-3


def read_weights(model: bytes) -> dict[str, Floats]:
    """Matrices are indexed by frame of context, input and output."""
    weights: dict[str, Floats] = {}

    def read(name: str, field: str) -> Floats:
        return array_after(model, f"<ComponentName> {name}", f"<{field}>")

    def matrix(name: str, inputs: int, field: str = "LinearParams") -> None:
        rows = read(name, field).T
        weights[name] = np.ascontiguousarray(rows.reshape(-1, inputs, rows.shape[1]))

    def affine(name: str, inputs: int) -> None:
        matrix(name, inputs)
        weights[f"{name}.bias"] = read(name, "BiasParams")

    def norm(name: str) -> None:
        weights[f"{name}.scale"] = scale = (read(name, "StatsVar") + _EPSILON) ** -0.5
        weights[f"{name}.shift"] = -read(name, "StatsMean") * scale

    norm("delta")
    for name, neutral in (("delta.scale", 1), ("delta.shift", 0)):  # the voice is not normalised
        weights[name] = np.pad(weights[name], (0, 30), constant_values=neutral)
    affine("tdnn1.affine", 150)
    norm("tdnn1.batchnorm")
    for number in LAYERS:
        matrix(f"tdnnf{number}.linear", 640)
        affine(f"tdnnf{number}.affine", 96)
        norm(f"tdnnf{number}.batchnorm")
    matrix("prefinal-l", 640, "Params")
    affine("prefinal-chain.affine", 192)
    norm("prefinal-chain.batchnorm1")
    matrix("prefinal-chain.linear", 640, "Params")
    norm("prefinal-chain.batchnorm2")
    affine("output.affine", 192)
    return weights


def narrowed(weights: Mapping[str, Floats]) -> dict[str, Any]:
    """With each matrix in 16-bit steps, which takes half the memory and no longer to run."""
    narrow: dict[str, Any] = dict(weights)
    for name, matrix in weights.items():
        if matrix.ndim == 3:
            narrow[f"{name}.step"] = step = np.abs(matrix).max() / np.float32(2**15 - 1)
            narrow[name] = np.rint(matrix / step).astype(np.int16)
    return narrow


def tuned(weights: Mapping[str, Any], tuning: Mapping[str, Any]) -> dict[str, Any]:
    """A vector's change is added to it. A matrix's stays as two thin factors, to save memory."""
    changed = {name: weights[name] + it if name in weights else it for name, it in tuning.items()}
    return {**weights, **changed}


def inputs(cepstra: Floats, voice: Floats) -> Floats:
    """Each frame with its slope, its curvature and the summary of the voice."""
    cepstra = np.pad(cepstra, ((0, AFTER), (0, 0)), "edge")
    middle = cepstra[2:-2]
    slope, curve = cepstra[3:-1] - cepstra[1:-3], cepstra[:-4] + cepstra[4:] - 2 * middle
    return np.hstack([middle, slope, curve, np.tile(voice, (len(middle), 1))])


def run(weights: Mapping[str, Any], frames: Any) -> Any:
    """Log likelihoods of each of the model's sounds, for every third frame."""

    def over_time(x: Any, taps: Any) -> Any:
        if len(taps) == 1:
            return x @ taps[0]
        if taps.shape[1] > taps.shape[2]:  # slicing is cheaper on the narrower side
            return (x @ taps[0])[..., :-1, :] + (x @ taps[1])[..., 1:, :]
        return x[..., :-1, :] @ taps[0] + x[..., 1:, :] @ taps[1]

    def linear(name: str, x: Any) -> Any:
        y = over_time(x, weights[name])
        if f"{name}.step" in weights:
            y *= weights[f"{name}.step"]
        if f"{name}.left" in weights:
            y = y + over_time(x, weights[f"{name}.left"]) @ weights[f"{name}.right"]
        return y + weights[f"{name}.bias"] if f"{name}.bias" in weights else y

    def norm(name: str, x: Any) -> Any:
        return x * weights[f"{name}.scale"] + weights[f"{name}.shift"]

    x = norm("tdnn1.batchnorm", linear("tdnn1.affine", norm("delta", frames)).clip(0))
    for number in LAYERS:
        name = f"tdnnf{number}"
        x = x[..., ::STRIDE, :] if number == _THINNED_AT else x
        y = norm(f"{name}.batchnorm", linear(f"{name}.affine", linear(f"{name}.linear", x)).clip(0))
        first = len(weights[f"{name}.linear"]) - 1
        x = y + _BYPASS * x[..., first : first + y.shape[-2], :]
    x = linear("prefinal-chain.affine", linear("prefinal-l", x)).clip(0)
    x = linear("prefinal-chain.linear", norm("prefinal-chain.batchnorm1", x))
    return linear("output.affine", norm("prefinal-chain.batchnorm2", x))
