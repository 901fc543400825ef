#!/usr/bin/env python3
"""This is an entrobench encoder. It calls zlib: make it do better."""

import zlib

import entrobench


def encode(data, level):
    return zlib.compress(data, level)


def decode(stream, level):
    return zlib.decompress(stream)


# A parameter is optional. Sweep this one with -p ./plugin.py:level=1..9
level = entrobench.Int("level", 6, 0, 9, "9 is smallest")
entrobench.serve(entrobench.Encoder("example", encode, decode, params=[level]))
