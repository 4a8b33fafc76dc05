"""Prints how many of Sextant's results differ from a peer's, and of how many.

    compare.py OURS THEIRS nearest TOLERANCE
    compare.py OURS THEIRS pairs TOLERANCE RADIUS
    compare.py OURS THEIRS compairr
    compare.py OURS THEIRS starcode

The tolerance is the peer's rounding error in a distance.
"""

import sys
from collections.abc import Callable

import numpy as np
import pandas as pd


def read(file: str) -> pd.DataFrame:
    if file.endswith(".parquet"):
        return pd.read_parquet(file)
    return pd.read_csv(file, sep="\t")


def hits(file: str) -> pd.DataFrame:
    """Returns the two ids, which come first, and the distance."""
    table = read(file)
    left, right = table.iloc[:, 0].astype(int), table.iloc[:, 1].astype(int)
    return pd.DataFrame({"left": left, "right": right, "distance": table["distance"]})


def nearest(ours: str, theirs: str, tolerance: float) -> int:
    """Compares each query's distances, since tools choose differently among ties."""
    a, b = (hits(file).sort_values(["left", "distance"]).to_numpy() for file in (ours, theirs))
    if len(a) != len(b):
        return max(len(a), len(b))
    return int(np.sum((a[:, 0] != b[:, 0]) | ~(np.abs(a[:, 2] - b[:, 2]) <= tolerance)))


def unmatched(a: pd.DataFrame, b: pd.DataFrame, tolerance: float, radius: float) -> int:
    """Counts the pairs that differ in distance, or that one side lacks away from the radius."""
    both = a.merge(b, how="outer", on=["left", "right"], validate="one_to_one")
    gap = both["distance_x"].fillna(radius) - both["distance_y"].fillna(radius)
    return int((gap.abs() > tolerance).sum())


def pairs(ours: str, theirs: str, tolerance: float, radius: float) -> int:
    return unmatched(hits(ours), hits(theirs), tolerance, radius)


def compairr(ours: str, theirs: str) -> int:
    """CompAIRR lists each pair in both orders, and each sequence with itself."""
    listed = read(theirs).rename(columns={"sequence_id_1": "left", "sequence_id_2": "right"})
    return unmatched(hits(ours), listed[listed["left"] < listed["right"]], 0, np.inf)


def starcode(ours: str, theirs: str) -> int:
    """Counts the rows whose groups start at different rows. starcode numbers rows from 1."""
    table = read(ours)
    first = np.full(len(table), -1)
    with open(theirs, encoding="utf-8") as groups:
        for group in groups:
            rows = [int(row) - 1 for row in group.split("\t")[-1].split(",")]
            first[rows] = min(rows)
    return int((table.groupby("cluster")["id"].transform("min") != first).sum())


if __name__ == "__main__":
    checks: list[Callable[..., int]] = [nearest, pairs, compairr, starcode]
    check = next(check for check in checks if check.__name__ == sys.argv[3])
    print(check(sys.argv[1], sys.argv[2], *map(float, sys.argv[4:])), len(read(sys.argv[1])))
