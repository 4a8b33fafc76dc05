"""Pairs of cities within 5 km by pandas and SciPy: kdtree_cities.py CITIES OUTPUT."""

import sys
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree

DIAMETER = 2 * 6371.0088


def read(file: str) -> tuple[Any, ...]:
    return (pd.read_csv(file, usecols=["id", "lat", "lon"]),)


def find(cities: pd.DataFrame) -> dict[str, Any]:
    lat, lon = np.radians(cities[["lat", "lon"]].to_numpy()).T
    points = np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
    tree = cKDTree(points, balanced_tree=False)
    left, right = tree.query_pairs(2 * np.sin(5 / DIAMETER), output_type="ndarray").T
    km = DIAMETER * np.arcsin(np.linalg.norm(points[left] - points[right], axis=1) / 2)
    ids = cities["id"].to_numpy()
    return {"left": ids[left], "right": ids[right], "distance": km}


if __name__ == "__main__":
    pd.DataFrame(find(*read(sys.argv[1]))).to_csv(sys.argv[2], sep="\t", index=False)
