#!/usr/bin/python3
"""An encoder and an estimator in Python. On Debian it needs python3-grpcio and python3-protobuf."""

import collections
import math
import pathlib
import sys
import zlib

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[3] / "sdk" / "python"))

import entrobench


def entropy(data):
    counts = collections.Counter(data).values()
    return sum(n * math.log2(len(data) / n) for n in counts) / len(data), {"distinct": len(counts)}


entrobench.serve(
    entrobench.Encoder(
        "py-zlib",
        encode=lambda data, level: zlib.compress(data, level),
        decode=lambda stream, level: zlib.decompress(stream),
        params=[entrobench.Int("level", 6, 0, 9, "9 is smallest")],
        version=zlib.ZLIB_RUNTIME_VERSION,
    ),
    entrobench.Estimator("py-entropy", entropy),
)
