"""Pairs of cities within 5 km by pandas and SciPy: kdtree_cities.py CITIES OUTPUT."""

import sys

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree

DIAMETER = 2 * 6371.0088
cities = pd.read_csv(sys.argv[1], usecols=["id", "lat", "lon"])
lat, lon = np.radians(cities[["lat", "lon"]].to_numpy()).T
points = np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
tree = cKDTree(points, balanced_tree=False)
left, right = tree.query_pairs(2 * np.sin(5 / DIAMETER), output_type="ndarray").T
km = DIAMETER * np.arcsin(np.linalg.norm(points[left] - points[right], axis=1) / 2)
ids = cities["id"].to_numpy()
pairs = pd.DataFrame({"left": ids[left], "right": ids[right], "distance": km})
pairs.to_csv(sys.argv[2], sep="\t", index=False)
