"""Cutting a Piper model into parts that take little memory and time to run.

Run whole, a model needs about 25 MB for each second that it renders, nearly all in its last layers.
An ONNX file is a Protocol Buffer, and dealing its fields into several files takes only their
outline, where the `onnx` package would load the weights a second time.
"""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np

LARGE_WEIGHT_BYTES, HUGE_WEIGHT_BYTES = 100_000, 1_000_000

# Field numbers from onnx.proto.
GRAPH = 7  # of a model
NODE, WEIGHT, INPUT, OUTPUT = 1, 5, 11, 12  # of a graph
READS, WRITES, OPERATOR, ATTRIBUTE = 1, 2, 4, 5  # of a node
DIMENSIONS, DATA_TYPE, WEIGHT_NAME, RAW_DATA = 1, 2, 8, 9  # of a weight
NAME, INTEGERS = 1, 8  # of an attribute; an input's name comes first too
INT8, FLOAT16 = 3, 10
TO_FLOAT = b"\x0a\x02to\x18\x01\xa0\x01\x02"  # name: "to", i: FLOAT, type: INT
BY_ROW = b"\x0a\x04axis\x18\x00\xa0\x01\x02"  # name: "axis", i: 0, type: INT
FLOAT_TENSOR = b"\x12\x04\x0a\x02\x08\x01"  # type { tensor_type { elem_type: FLOAT } }
NUMBER, BYTES = 0, 2  # the only kinds of field in the messages that are read here

Message: TypeAlias = dict[int, list[Any]]  # numbers or bytes, by field


class VoiceModel:
    """The outline of a model. Its weights stay in the file until a part is asked for."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._header = b""
        self._nodes: list[Message] = []
        self._inputs: dict[bytes, bytes] = {}
        self._weights: dict[bytes, tuple[int, int]] = {}  # where each is, and its length
        with path.open("rb") as file:
            for field, kind, value in _fields(file, path.stat().st_size):
                if field == GRAPH:
                    self._read_graph(file, file.tell() + value)
                else:
                    self._header += _encoded({field: [file.read(value) if kind else value]})

    def encoder(self, latent: str, durations: str) -> Iterator[bytes]:
        """From the model's inputs to these two tensors.

        This holds nine tenths of the weights. Its large ones are kept narrow, and each is widened
        just before it is used. Those that read the text need 16 bits, or the rhythm changes.
        """
        nodes = _without_repeats(_between(self._nodes, [], [latent, durations]))
        yield self._outline(nodes, list(self._inputs.values()), [latent, durations])
        for_text = {name for node in _between(nodes, [], [durations]) for name in node[READS]}
        for weight in self._weights_of(nodes):
            size = len(weight[RAW_DATA][0])
            if size <= LARGE_WEIGHT_BYTES:
                yield _graph({WEIGHT: [_encoded(weight)]})
            elif size <= HUGE_WEIGHT_BYTES or weight[WEIGHT_NAME][0] in for_text:
                yield _graph(_in_16_bits(weight))
            else:
                yield _graph(_in_8_bits(weight))

    def convolutions(self, start: str, end: str) -> Iterator[bytes]:
        """The layers between two tensors, as if sound were a picture one pixel high.

        The runtime has faster code for two dimensions than for one.
        """
        nodes = [
            {**node, ATTRIBUTE: [_in_two_dimensions(each) for each in node[ATTRIBUTE]]}
            if node[OPERATOR][0].startswith(b"Conv")
            else node
            for node in _between(self._nodes, [start], [end])
        ]
        yield self._outline(nodes, [_float_tensor(start)], [end])
        for weight in self._weights_of(nodes):
            if len(weight[DIMENSIONS]) == 3:
                weight[DIMENSIONS].insert(2, 1)
            yield _graph({WEIGHT: [_encoded(weight)]})

    def _read_graph(self, file: BinaryIO, end: int) -> None:
        for field, _, length in _fields(file, end):
            at, content = file.tell(), file.read(length)
            if field == NODE:
                node = _decoded(content)
                kept = {key: node[key] for key in (READS, WRITES, OPERATOR, ATTRIBUTE)}
                self._nodes.append(kept)
            elif field == WEIGHT:
                self._weights[_decoded(content)[WEIGHT_NAME][0]] = at, length
            elif field == INPUT:
                self._inputs[_decoded(content)[NAME][0]] = content

    def _outline(self, nodes: list[Message], inputs: list[bytes], outputs: Sequence[str]) -> bytes:
        ends = {INPUT: inputs, OUTPUT: [_float_tensor(name) for name in outputs]}
        return self._header + _graph({NODE: [_encoded(node) for node in nodes], **ends})

    def _weights_of(self, nodes: list[Message]) -> Iterator[Message]:
        used = {name for node in nodes for name in node[READS]}
        with self._path.open("rb") as file:
            for name, (at, length) in self._weights.items():
                if name in used:
                    file.seek(at)
                    yield _decoded(file.read(length))


def _between(nodes: list[Message], inputs: Sequence[str], outputs: Sequence[str]) -> list[Message]:
    given, wanted = {it.encode() for it in inputs}, {it.encode() for it in outputs}
    needed = []
    for node in reversed(nodes):
        if not wanted.isdisjoint(node[WRITES]):
            needed.append(node)
            wanted |= set(node[READS]) - given
    return needed[::-1]


def _without_repeats(nodes: list[Message]) -> list[Message]:
    """Half of the nodes repeat an earlier one, and the runtime spends 5 kB on each."""
    firsts: dict[object, Message] = {}
    same_as: dict[bytes, bytes] = {}
    for node in nodes:
        reads = [same_as.get(name, name) for name in node[READS]]
        work = (*node[OPERATOR], *node[ATTRIBUTE], *reads)
        first = firsts.setdefault(work, {**node, READS: reads})
        same_as.update(zip(node[WRITES], first[WRITES], strict=True))
    return list(firsts.values())


def _in_16_bits(weight: Message) -> Message:
    """A weight of 32-bit floats as one of 16, and the node that widens it under its old name."""
    (name,), data = weight[WEIGHT_NAME], np.frombuffer(weight[RAW_DATA][0], "<f4").astype("<f2")
    narrow = {DATA_TYPE: [FLOAT16], WEIGHT_NAME: [name + b"/16"], RAW_DATA: [data.tobytes()]}
    cast = {READS: [name + b"/16"], WRITES: [name], OPERATOR: [b"Cast"], ATTRIBUTE: [TO_FLOAT]}
    return {WEIGHT: [_encoded(weight | narrow)], NODE: [_encoded(cast)]}


def _in_8_bits(weight: Message) -> Message:
    """A weight as bytes and a scale for each row, with the node that restores it."""
    (name,), shape = weight[WEIGHT_NAME], weight[DIMENSIONS]
    rows = np.frombuffer(weight[RAW_DATA][0], "<f4").reshape(shape[0], -1)
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True) / 127, np.finfo("<f4").tiny)
    steps = np.rint(rows / scales).astype(np.int8)
    names = [name + b"/steps", name + b"/scales"]
    parts: list[Message] = [
        {WEIGHT_NAME: names[:1], DATA_TYPE: [INT8], RAW_DATA: [steps.tobytes()]},
        {WEIGHT_NAME: names[1:], DIMENSIONS: shape[:1], RAW_DATA: [scales.tobytes()]},
    ]
    node = {OPERATOR: [b"DequantizeLinear"], READS: names, WRITES: [name], ATTRIBUTE: [BY_ROW]}
    return {WEIGHT: [_encoded(weight | part) for part in parts], NODE: [_encoded(node)]}


def _in_two_dimensions(attribute: bytes) -> bytes:
    fields = _decoded(attribute)
    match fields[INTEGERS]:
        case [before, after]:  # padding
            fields[INTEGERS] = [0, before, 0, after]
        case [size]:
            fields[INTEGERS] = [1, size]
    return _encoded(fields)


def _float_tensor(name: str) -> bytes:
    return _encoded({NAME: [name.encode()]}) + FLOAT_TENSOR


def _graph(fields: Message) -> bytes:
    """Readers merge all the graphs in a model, so one can be written a little at a time."""
    return _encoded({GRAPH: [_encoded(fields)]})


def _decoded(content: bytes) -> Message:
    file = io.BytesIO(content)
    message: Message = defaultdict(list)
    for field, kind, value in _fields(file, len(content)):
        message[field].append(file.read(value) if kind == BYTES else value)
    return message


def _encoded(message: Message) -> bytes:
    return b"".join(
        _varint(field << 3 | NUMBER) + _varint(value)
        if isinstance(value, int)
        else _varint(field << 3 | BYTES) + _varint(len(value)) + value
        for field, values in message.items()
        for value in values
    )


def _fields(file: BinaryIO, end: int) -> Iterator[tuple[int, int, int]]:
    """Each field's number, kind, and value or length. The caller reads that many bytes."""
    while file.tell() < end:
        key = _read_varint(file)
        if key < 8 or key & 7 not in (NUMBER, BYTES):
            raise ValueError("this is not an ONNX model")
        yield key >> 3, key & 7, _read_varint(file)


def _read_varint(file: BinaryIO) -> int:
    value = shift = 0
    while (byte := file.read(1)[0]) >= 128:
        value, shift = value | (byte - 128) << shift, shift + 7
    return value | byte << shift


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + _varint(value >> 7)
