"""Pairs of unit vectors at a cosine of 0.9 or more, by NumPy: numpy_pairs.py VECTORS OUTPUT."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

BLOCK = 1024


def read(file: str) -> tuple[Any, ...]:
    return (np.load(file),)


def find(vectors: NDArray[Any]) -> dict[str, Any]:
    blocks = []
    for start in range(0, len(vectors), BLOCK):
        products = vectors[start : start + BLOCK] @ vectors[start:].T
        found = np.flatnonzero(products >= 0.9)
        left, right = np.divmod(found, products.shape[1])
        later = left < right
        blocks.append((start + left[later], start + right[later], 1 - products.flat[found[later]]))
    return dict(zip(["left", "right", "distance"], map(np.concatenate, zip(*blocks))))


if __name__ == "__main__":
    pairs = zip(*(column.tolist() for column in find(*read(sys.argv[1])).values()))
    with open(sys.argv[2], "w", encoding="utf-8") as out:
        out.write("left\tright\tdistance\n")
        out.writelines(f"{left}\t{right}\t{distance}\n" for left, right, distance in pairs)
