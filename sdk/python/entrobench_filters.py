"""The filters of filter=, with numpy. They give the same bytes as the Go package sdk/filter, which explains them."""

import re

import numpy

_WIDTHS = (1, 2, 4, 8)
# A header names each filter by its place here.
_NAMES = [f"{kind}{width}" for kind in ("shuffle", "bitshuffle", "delta", "xor") for width in _WIDTHS] + ["x86"]


def _shuffle(numbers, forward):
    rows = (-1, numbers.itemsize) if forward else (numbers.itemsize, -1)
    return numbers.view(numpy.uint8).reshape(rows).T


def _bitshuffle(numbers, forward):
    rows = (-1, 8 * numbers.itemsize) if forward else (8 * numbers.itemsize, -1)
    bits = numpy.unpackbits(numbers.view(numpy.uint8), bitorder="little")
    return numpy.packbits(bits.reshape(rows).T, bitorder="little")


def _differences(difference, total):
    def apply(numbers, forward):
        if forward:
            return numpy.concatenate([numbers[:1], difference(numbers[1:], numbers[:-1])])
        return total.accumulate(numbers, dtype=numbers.dtype)

    return apply


_KINDS = {
    "shuffle": _shuffle,
    "bitshuffle": _bitshuffle,
    "delta": _differences(numpy.subtract, numpy.add),
    "xor": _differences(numpy.bitwise_xor, numpy.bitwise_xor),
}


def _x86(data, forward):
    reach = 1 << 24

    def move(call):
        operand = int.from_bytes(call[2], "little", signed=True)
        if -reach <= operand < reach:
            operand = (operand + (call.end() if forward else -call.end()) + reach) % (2 * reach) - reach
        return call[1] + operand.to_bytes(4, "little", signed=True)

    return re.sub(rb"(?s)([\xe8\xe9])(.{4})", move, data)


def _apply(name, data, forward):
    if name == "x86":
        return _x86(data, forward)
    kind, width = name[:-1], int(name[-1])
    group = 8 * width if kind == "bitshuffle" else width
    end = len(data) - len(data) % group
    if end == 0:
        return data
    numbers = numpy.frombuffer(data, f"<u{width}", end // width)
    return _KINDS[kind](numbers, forward).tobytes() + data[end:]


def around(encoder, chain):
    """Return, by name, an encode and a decode that have the chain before those of the encoder."""
    names = chain.split("+")
    header = bytes([_NAMES.index(name) | 128 for name in names[:-1]] + [_NAMES.index(names[-1])])

    def encode(data, **params):
        for name in names:
            data = _apply(name, data, True)
        return header + bytes(encoder.encode(data, **params))

    def decode(stream, **params):
        if not stream.startswith(header):
            raise ValueError("damaged stream")
        data = bytes(encoder.decode(stream[len(header) :], **params))
        for name in reversed(names):
            data = _apply(name, data, False)
        return data

    return {"encode": encode, "decode": decode}
