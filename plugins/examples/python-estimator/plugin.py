#!/usr/bin/env python3
"""This is an entrobench estimator. It takes all bytes that occur to be equally likely."""

import math

import entrobench


def estimate(data):
    return math.log2(len(set(data)))


entrobench.serve(entrobench.Estimator("example", estimate))
