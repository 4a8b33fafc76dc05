"""Each point's five nearest others by SciPy: kdtree_nearest.py POINTS OUTPUT.parquet."""

import sys
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from scipy.spatial import cKDTree


def read(file: str) -> tuple[Any, ...]:
    return (np.load(file),)


def find(points: NDArray[Any]) -> dict[str, Any]:
    tree = cKDTree(points, balanced_tree=False)
    distances, ids = tree.query(points, k=[2, 3, 4, 5, 6], workers=-1)
    left = np.repeat(np.arange(len(points)), 5)
    return {"left": left, "right": ids.ravel(), "distance": distances.ravel()}


if __name__ == "__main__":
    pq.write_table(pa.table(find(*read(sys.argv[1]))), sys.argv[2])
