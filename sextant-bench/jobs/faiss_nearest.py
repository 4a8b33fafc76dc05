"""The ten nearest by faiss flat: faiss_nearest.py cosine|euclidean BASE QUERIES OUTPUT."""

import sys
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray


def read(metric: str, base: str, queries: str) -> tuple[Any, ...]:
    return metric, np.load(base), np.load(queries)


def find(metric: str, base: NDArray[Any], queries: NDArray[Any]) -> dict[str, Any]:
    if metric == "cosine":  # The vectors have unit length.
        products, ids = faiss.knn(queries, base, 10, faiss.METRIC_INNER_PRODUCT)
        distances = 1 - products
    else:
        squares, ids = faiss.knn(queries, base, 10)
        distances = np.sqrt(squares)
    left = np.repeat(np.arange(len(queries)), 10)
    return {"left": left, "right": ids.ravel(), "distance": distances.ravel()}


if __name__ == "__main__":
    hits = zip(*(column.tolist() for column in find(*read(*sys.argv[1:-1])).values()))
    with open(sys.argv[-1], "w", encoding="utf-8") as out:
        out.write("left\tright\tdistance\n")
        out.writelines(f"{left}\t{right}\t{distance}\n" for left, right, distance in hits)
