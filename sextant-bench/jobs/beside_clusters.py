"""Times HDBSCAN and `pick` from Python beside their peers, and compares the answers.

Usage: beside_clusters.py cities|minilm|molecules FOLDER..., where the folders hold the data.
"""

import gzip
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import sextant
from numpy.typing import NDArray
from sklearn.metrics import adjusted_rand_score

SIZE = 10
PICKS = 500


def find(name: str) -> Path:
    return next(path for folder in sys.argv[2:] for path in Path(folder).rglob(name))


def timed[T](call: Callable[[], T]) -> tuple[float, T]:
    """Returns the median of the last three of five runs, or the time of one that takes 20 s."""
    seconds: list[float] = []
    while len(seconds) < 5 and sum(seconds[:1]) < 20:
        start = time.perf_counter()
        result = call()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[-3:]), result


def report(ours: float, peer: str, theirs: float, agreement: str) -> None:
    print(f"| {ours:.3g} s | {peer} | {theirs:.3g} s | {theirs / ours:.3g}x | {agreement} |")


def compare(data: object, metric: str, peer: str, labels: Callable[[], NDArray[np.int64]]) -> None:
    ours, frame = timed(
        lambda: sextant.cluster(data, metric=metric, rule="hdbscan", min_cluster_size=SIZE)
    )
    own = np.where(np.asarray(frame["noise"]) == "yes", -1, np.asarray(frame["cluster"]))
    theirs, other = timed(labels)
    both = (own >= 0) & (other >= 0)
    report(
        ours,
        peer,
        theirs,
        f"{len(set(own)) - 1} and {other.max() + 1} clusters, {both.sum()} rows in both's clusters,"
        f" {((own >= 0) != (other >= 0)).sum()} in one's,"
        f" adjusted Rand {adjusted_rand_score(own[both], other[both]):.4f}",
    )


def cities() -> None:
    import hdbscan

    places = pd.read_csv(find("cities.csv.gz"))[["lat", "lon"]]

    def labels() -> NDArray[np.int64]:
        # On unit vectors it can use its k-d tree, which is far quicker than its haversine.
        lat, lon = np.radians(places.to_numpy()).T
        points = np.c_[np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)]
        # Unlike scikit-learn's, its min_samples leaves out the point itself.
        model = hdbscan.HDBSCAN(SIZE, SIZE - 1, approx_min_span_tree=False, core_dist_n_jobs=-1)
        return np.asarray(model.fit_predict(points))

    compare(places, "haversine", "hdbscan", labels)


def minilm() -> None:
    from sklearn.cluster import HDBSCAN

    vectors = np.load(find("minilm-base.npy"))[:20_000]
    model = HDBSCAN(SIZE, n_jobs=-1, copy=True)
    compare(vectors, "euclidean", "scikit-learn", lambda: np.asarray(model.fit_predict(vectors)))


def molecules() -> None:
    from rdkit import DataStructs
    from rdkit.SimDivFilters.rdSimDivPickers import MaxMinPicker

    lines = gzip.decompress(find("molecules-morgan2-2048.fps.gz").read_bytes()).decode().split("\n")
    digits = [line.split("\t")[0] for line in lines if line and not line.startswith("#")]
    packed = np.frombuffer(bytes.fromhex("".join(digits)), np.uint8).reshape(len(digits), -1)
    vectors = [DataStructs.CreateFromFPSText(text) for text in digits]
    ours, frame = timed(lambda: sextant.pick(packed, metric="tanimoto", k=PICKS))
    picker = MaxMinPicker()
    theirs, picks = timed(lambda: picker.LazyBitVectorPick(vectors, len(vectors), PICKS, [0]))
    same = np.sum(np.asarray(frame["id"]) == np.array(list(picks)))
    report(ours, "RDKit", theirs, f"{same} of {PICKS} picks are the same")


if __name__ == "__main__":
    {run.__name__: run for run in (cities, minilm, molecules)}[sys.argv[1]]()
