"""Pairs of unit vectors at a cosine of 0.9 or more, by NumPy: numpy_pairs.py VECTORS OUTPUT."""

import sys

import numpy as np

BLOCK = 1024
vectors = np.load(sys.argv[1])
with open(sys.argv[2], "w", encoding="utf-8") as out:
    out.write("left\tright\tdistance\n")
    for start in range(0, len(vectors), BLOCK):
        products = vectors[start : start + BLOCK] @ vectors[start:].T
        found = np.flatnonzero(products >= 0.9)
        left, right = np.divmod(found, products.shape[1])
        pairs = zip(left.tolist(), right.tolist(), products.flat[found].tolist())
        out.writelines(f"{start + a}\t{start + b}\t{1 - p}\n" for a, b, p in pairs if a < b)
