"""Piper, as it runs in its own process."""

import ctypes
import json
import os
import platform
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from piper.phoneme_ids import phonemes_to_ids
from piper.phonemize_espeak import EspeakPhonemizer

from voicehost.audio.samples import FULL_SCALE, Samples, frame_levels, resample
from voicehost.speaking.model_split import VoiceModel
from voicehost.speaking.phonemes import transcribe
from voicehost.speaking.pieces import Script, lone_letter
from voicehost.speaking.shaping import RATE

# Noise, length and rhythm noise. Without noise a line sounds the same every time, and clearer.
SCALES = (0.0, 1.0, 0.0)
# Stands in for a pinned word, so that eSpeak stresses its neighbours as in a whole sentence.
STAND_IN = "zorbik"

# Tensors, as they are named in the voices that we pin by hash.
DURATIONS = "/Ceil_output_0"  # the frames that each symbol lasts
LATENT = "/Mul_7_output_0"  # what the decoder turns into sound
COARSE = "/dec/LeakyRelu_1_output_0"  # after the first of its stages, each of which is finer
WAVE = "/dec/Tanh_output_0"

FRAME = 256  # samples
COARSE_STEPS = 8  # in a frame
MOST_FRAMES = 32  # made into sound at once
# Frames that are decoded on each side and thrown away, so that the joins match. The first stage
# looks furthest but takes little memory, so it is run on the whole piece.
LATENT_CONTEXT, COARSE_CONTEXT = 8, 2


class Carrier(NamedTuple):
    """Phonemes read round a letter, or before a lone word, and then cut off."""

    before: str = ""
    ending: str = "."
    after: str = ""


# Voices trained on whole sentences garble a syllable that stands alone, each in its own way.
CARRIERS = {
    "en_US-ljspeech-medium": Carrier("", ",", " tˈuː, θɹˈiː."),  # noqa: RUF001
    "en_GB-cori-high": Carrier("ðə lˈɛtəɹ ɪz, "),  # noqa: RUF001
}
# A read-back's name and word are rendered apart, each as if the other were there. Only a
# t and a colon leave a real silence to cut in: after a comma, "ahead" came out as "head".
BEFORE_A_WORD, AFTER_A_WORD = "ɹˈaɪt: ", " tˈuː."  # noqa: RUF001


class PiperEngine:
    def __init__(self, weights: Path) -> None:
        self._config = json.loads(Path(f"{weights}.json").read_bytes())
        self._encoder, self._first_stage, self._later_stages = _sessions(VoiceModel(weights))
        self._carrier = CARRIERS.get(weights.stem, Carrier())
        self._run = onnxruntime.RunOptions()
        self._espeak = EspeakPhonemizer()
        self._stand_in = self._phonemise(STAND_IN)
        if platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)  # loading leaves 20 MB of holes in the heap

    def render(self, script: Script) -> Samples | None:
        self._run = onnxruntime.RunOptions()
        before, wanted, after = "", self._phonemes(script), ""
        if lone_letter(script):
            before, ending, after = self._carrier
            wanted += ending
        elif " " not in wanted:
            before = self._carrier.before or (BEFORE_A_WORD if wanted.endswith(".") else "")
            after = AFTER_A_WORD if wanted.endswith((",", ":", ";")) else ""
        try:
            wave = self._sound(before, wanted, after)
        except Exception:
            if self._run.terminate:
                return None
            raise
        return resample(wave, self._config["audio"]["sample_rate"], RATE)

    def interrupt(self) -> None:
        self._run.terminate = True

    def _phonemes(self, script: Script) -> str:
        pinned = [transcribe(phones, text, "ipa") for text, phones in script if phones]
        frame = "".join(f" {STAND_IN} " if phones else text for text, phones in script)
        if not pinned:
            return self._phonemise(frame)
        between = self._phonemise(frame).split(self._stand_in)
        if len(between) != len(pinned) + 1:
            return self._phonemise("".join(text for text, _ in script))
        return "".join(text + word for text, word in zip(between, [*pinned, ""], strict=True))

    def _phonemise(self, text: str) -> str:
        sentences = self._espeak.phonemize(self._config["espeak"]["voice"], text)
        return " ".join("".join(sentence) for sentence in sentences).strip()

    def _sound(self, before: str, wanted: str, after: str) -> NDArray[np.float32]:
        """The wanted phonemes, cut from the others where the commas between them are quietest."""
        ids = phonemes_to_ids(list(before + wanted + after), self._config["phoneme_id_map"])
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(SCALES, np.float32),
        }
        latent, durations = self._encoder.run(None, inputs, self._run)
        ends = np.cumsum(durations).astype(int)
        opening = _pause(len(before) - 2, ends) if before else range(0)
        closing = _pause(len(before + wanted) - 1, ends) if after else range(ends[-1], ends[-1])
        wave = np.concatenate(list(self._decoded(latent, opening.start, closing.stop)))
        if closing:
            cut = len(wave) - len(closing) * FRAME
            wave = wave[: cut + _quietest(wave[cut:])]
        return wave[_quietest(wave[: len(opening) * FRAME]) :] if opening else wave

    def _decoded(
        self, latent: NDArray[np.float32], start: int, stop: int
    ) -> Iterator[NDArray[np.float32]]:
        origin = max(0, start - LATENT_CONTEXT - COARSE_CONTEXT)
        window = latent[:, :, None, origin : stop + LATENT_CONTEXT + COARSE_CONTEXT]
        (coarse,) = self._first_stage.run(None, {LATENT: window}, self._run)
        wanted = range(start - origin, stop - origin)
        for frames in np.array_split(wanted, -(-len(wanted) // MOST_FRAMES)):
            first, last = max(0, frames[0] - COARSE_CONTEXT), frames[-1] + COARSE_CONTEXT
            window = coarse[..., first * COARSE_STEPS : (last + 1) * COARSE_STEPS]
            (wave,) = self._later_stages.run(None, {COARSE: window}, self._run)
            yield wave.reshape(-1, FRAME)[frames - first].ravel() * FULL_SCALE


def _pause(comma: int, ends: NDArray[np.int64]) -> range:
    """The frames of a comma and a space. A start mark comes first, and padding after everything."""
    return range(ends[2 * comma + 1], ends[2 * comma + 5])


def _quietest(wave: NDArray[np.float32]) -> int:
    return int(frame_levels(wave, FRAME).argmin()) * FRAME + FRAME // 2


def _sessions(model: VoiceModel) -> list[onnxruntime.InferenceSession]:
    # One pool of working memory serves all three.
    memory = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    onnxruntime.create_and_register_allocator(memory, None)
    return [
        # Optimising the encoder would widen its weights for good, and double the time to load.
        _session(model.encoder(LATENT, DURATIONS), optimised=False),
        _session(model.convolutions(LATENT, COARSE), optimised=True),
        _session(model.convolutions(COARSE, WAVE), optimised=True),
    ]


def _session(model: Iterator[bytes], *, optimised: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    if not optimised:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.use_env_allocators", "1")
    # In the default order, most of the weights would be widened at once.
    options.execution_order = onnxruntime.ExecutionOrder.PRIORITY_BASED
    options.enable_mem_pattern = False
    options.intra_op_num_threads = _threads()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    providers = ["CPUExecutionProvider"]
    if not hasattr(os, "memfd_create"):
        return onnxruntime.InferenceSession(b"".join(model), options, providers)
    # Given bytes rather than a file, the runtime holds extra copies of the weights.
    with os.fdopen(os.memfd_create("voice"), "wb") as file:
        file.writelines(model)
        file.flush()
        return onnxruntime.InferenceSession(f"/proc/self/fd/{file.fileno()}", options, providers)


def _threads() -> int:
    """Two cores are left for hearing and the sound server."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(4, (cores or 1) - 2))
