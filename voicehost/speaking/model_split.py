"""Cutting a Piper model in two, so that its decoder can run on a little sound at a time.

Run whole, a model needs about 25 MB for each second that it renders. An ONNX file is a Protocol
Buffer, and dealing its fields into two files takes only their outline, where the `onnx` package
would load the weights a second time. The names below hold for the voices that we pin by hash.

The encoder holds nine tenths of the weights. Its large ones are kept as 16-bit floats, and each is
widened just before it is used.
"""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

DURATIONS = "/Ceil_output_0"  # the frames that each symbol lasts
LATENT = "/Mul_7_output_0"  # what the decoder turns into sound; every later node is the decoder's
DECODER_WEIGHTS = b"dec."
LARGE_WEIGHT_BYTES = 100_000

# Field numbers from onnx.proto.
GRAPH = 7  # of a model
NODE, WEIGHT, INPUT, OUTPUT = 1, 5, 11, 12  # of a graph
NODE_INPUT, NODE_OUTPUT, OPERATOR, ATTRIBUTE = 1, 2, 4, 5  # of a node
DIMENSION, NAME, RAW_DATA = 1, 8, 9  # of a weight
FLOAT16 = b"\x10\x0a"  # data_type: FLOAT16
TO_FLOAT = b"\x0a\x02to\x18\x01\xa0\x01\x02"  # name: "to", i: FLOAT, type: INT
FLOAT_TENSOR = b"\x12\x04\x0a\x02\x08\x01"  # type { tensor_type { elem_type: FLOAT } }
NUMBER, BYTES = 0, 2  # the only kinds of field that a model, a graph or a weight has


def model_part(model: Path, decoder: bool) -> Iterator[bytes]:
    """The encoder or the decoder. Each field is a graph of its own, and readers merge them."""
    for field, content in _graph_ends(decoder):
        yield _encoded(GRAPH, _encoded(field, content))
    with model.open("rb") as file:
        for field, kind, value in _fields(file, model.stat().st_size):
            if kind == NUMBER:
                yield _varint(field << 3) + _varint(value)
            elif field == GRAPH:
                yield from _graph_part(file, file.tell() + value, decoder)
            else:
                yield _encoded(field, file.read(value))


def _graph_ends(decoder: bool) -> list[tuple[int, bytes]]:
    ends = [(INPUT, LATENT)] if decoder else [(OUTPUT, LATENT), (OUTPUT, DURATIONS)]
    return [(field, _encoded(1, name.encode()) + FLOAT_TENSOR) for field, name in ends]


def _graph_part(file: BinaryIO, end: int, decoder: bool) -> Iterator[bytes]:
    gives_latent, past_latent = _encoded(NODE_OUTPUT, LATENT.encode()), False
    for field, _, length in _fields(file, end):
        content = file.read(length)
        belongs_to_decoder = {
            NODE: past_latent,
            WEIGHT: DECODER_WEIGHTS in content[:40],  # its name comes just after its shape
            INPUT: False,
            OUTPUT: True,
        }.get(field, decoder)
        if belongs_to_decoder == decoder:
            narrow = field == WEIGHT and not decoder and length > LARGE_WEIGHT_BYTES
            yield _encoded(GRAPH, _narrowed(content) if narrow else _encoded(field, content))
        past_latent = past_latent or (field == NODE and gives_latent in content)


def _narrowed(weight: bytes) -> bytes:
    """A weight of 32-bit floats as one of 16, and the node that widens it under its old name."""
    file, shape, parts = io.BytesIO(weight), b"", {}
    for field, kind, value in _fields(file, len(weight)):
        if kind == BYTES:
            parts[field] = file.read(value)
        elif field == DIMENSION:
            shape += _varint(DIMENSION << 3) + _varint(value)
    name, data = parts[NAME] + b"/16", np.frombuffer(parts[RAW_DATA], "<f4").astype("<f2")
    narrow = shape + FLOAT16 + _encoded(NAME, name) + _encoded(RAW_DATA, data.tobytes())
    cast = {NODE_INPUT: name, NODE_OUTPUT: parts[NAME], OPERATOR: b"Cast", ATTRIBUTE: TO_FLOAT}
    node = b"".join(_encoded(field, content) for field, content in cast.items())
    return _encoded(WEIGHT, narrow) + _encoded(NODE, node)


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


def _encoded(field: int, content: bytes) -> bytes:
    return _varint(field << 3 | BYTES) + _varint(len(content)) + content
