"""Each point's five nearest others by SciPy: kdtree_nearest.py POINTS OUTPUT.parquet."""

import sys

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.spatial import cKDTree

points = np.load(sys.argv[1])
tree = cKDTree(points, balanced_tree=False)
distances, ids = tree.query(points, k=[2, 3, 4, 5, 6], workers=-1)
left = np.repeat(np.arange(len(points)), 5)
table = pa.table({"left": left, "right": ids.ravel(), "distance": distances.ravel()})
pq.write_table(table, sys.argv[2])
