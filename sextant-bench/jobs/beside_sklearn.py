"""Sextant's Python package beside scikit-learn, as Markdown rows. Fails if their answers differ.

beside_sklearn.py calls                  The calls of a Python distance, and their time
beside_sklearn.py times DATA [ROW...]    The transformers' times, on the files in the folder DATA
"""

import gzip
import math
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import sextant
import sextant.sklearn
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from sklearn import decomposition, neighbors
from sklearn.base import TransformerMixin

ROUNDS = 5

# A library's threads spin for a while after its call, and would take a core from the next one.
SETTLING_SECONDS = 0.25


class Counter:
    """Euclidean distance as a black box."""

    def __init__(self) -> None:
        self.calls = 0

    def distance(self, a: np.ndarray, b: np.ndarray) -> float:
        self.calls += 1
        return math.dist(a.tolist(), b.tolist())

    def measure(self, work: Callable[..., Any], *arguments: object) -> tuple[Any, int, float]:
        self.calls, start = 0, time.perf_counter()
        return work(*arguments), self.calls, time.perf_counter() - start


def calls() -> None:
    random = np.random.default_rng(0)
    points, queries = random.random((10_000, 8)), random.random((200, 8))
    counter = Counter()
    hilbert = sextant.Metric(counter.distance, embeds_in_hilbert_space=True)
    tools: dict[str, Callable[[Any], Any]] = {
        "Ball tree": partial(neighbors.BallTree, metric=counter.distance),
        "Ball tree, `leaf_size=1`": partial(
            neighbors.BallTree, leaf_size=1, metric=counter.distance
        ),
        "Sextant": partial(sextant.Index, metric=counter.distance),
        "Sextant, `embeds_in_hilbert_space`": partial(sextant.Index, metric=hilbert),
    }
    sextant.Index(points[:1000], metric=counter.distance).search(points[:1000])
    truth = neighbors.KDTree(points)
    print("| Tool | k = 1 | k = 10 | r = 0.4 | Time at k = 10 | Build, an object | Build time |")
    for name, build in tools.items():
        index, build_calls, build_seconds = counter.measure(build, points)
        ours = isinstance(index, sextant.Index)
        counts = []
        for k in (1, 10):
            found, made, seconds = counter.measure(
                index.search if ours else index.query, queries, k
            )
            np.testing.assert_array_equal(found[1], truth.query(queries, k)[1])
            counts.append(made)
        hits, made, _ = counter.measure(index.within if ours else index.query_radius, queries, 0.4)
        expected = truth.query_radius(queries, 0.4, count_only=True).sum()
        np.testing.assert_equal(len(hits) if ours else sum(map(len, hits)), expected)
        cells = " | ".join(f"{count / len(queries):,.0f}" for count in [*counts, made])
        print(
            f"| {name} | {cells} | {1000 * seconds / len(queries):.2f} ms"
            f" | {build_calls / len(points):.0f} | {build_seconds:.2f} s |"
        )


Job = Callable[[], Any]


def graphs(name: str, samples: np.ndarray, algorithm: str, **parameters: object) -> tuple[Job, Job]:
    ours = getattr(sextant.sklearn, name)(**parameters)
    theirs = getattr(neighbors, name)(algorithm=algorithm, n_jobs=-1, **parameters)
    return partial(ours.fit_transform, samples), partial(theirs.fit_transform, samples)


def jobs(data: Path) -> Iterator[tuple[str, Callable[[], tuple[Job, Job]]]]:
    nearest = partial(graphs, "KNeighborsTransformer", n_neighbors=15)

    def images(count: int) -> np.ndarray:
        with gzip.open(data / "fashion-mnist-base.npy.gz") as file:
            return np.asarray(np.load(file)[:count], np.float32) / np.float32(255)

    def glove() -> np.ndarray:
        file = data / "glove-twitter-25d.txt.gz"
        return np.asarray(pd.read_csv(file, sep=" ", header=None, quoting=3, nrows=20_000))[
            :, 1:
        ].astype(float)

    def places() -> np.ndarray:
        return np.asarray(pd.read_csv(data / "cities.csv.gz")[["lat", "lon"]])

    def words() -> tuple[Job, Job]:
        with gzip.open(data / "words-en.txt.gz", "rt", encoding="utf-8") as file:
            some = file.read().split()[::66][:10_000]
        ours = sextant.sklearn.KNeighborsTransformer(n_neighbors=15, metric="levenshtein")
        theirs = neighbors.KNeighborsTransformer(n_neighbors=15, metric="precomputed", n_jobs=-1)
        matrix = partial(process.cdist, scorer=Levenshtein.distance, dtype=np.float32, workers=-1)
        return partial(ours.fit_transform, some), lambda: theirs.fit_transform(matrix(some, some))

    def axes(ours: TransformerMixin) -> tuple[Job, Job]:
        samples = images(20_000)
        theirs = decomposition.PCA(16)
        return partial(ours.fit_transform, samples), partial(theirs.fit_transform, samples)

    yield "small", lambda: nearest(glove()[:1000], "brute")
    yield "images", lambda: nearest(images(10_000), "brute")
    yield "glove", lambda: nearest(glove(), "brute", metric="cosine")
    yield "manhattan", lambda: nearest(glove()[:10_000], "brute", metric="manhattan")
    yield "places", lambda: nearest(places(), "kd_tree")
    yield "radius", lambda: graphs("RadiusNeighborsTransformer", places(), "kd_tree", radius=0.1)
    yield "words", words
    yield "pca", lambda: axes(sextant.sklearn.PCA(16))
    yield "fastmap", lambda: axes(sextant.sklearn.FastMap(16))


def timed[R](job: Callable[[], R], seconds: list[float]) -> R:
    time.sleep(SETTLING_SECONDS)
    start = time.perf_counter()
    result = job()
    seconds.append(time.perf_counter() - start)
    return result


def times(data: Path, rows: list[str]) -> None:
    print("| Row | Samples | Sextant | scikit-learn | Ratio |")
    for name, prepare in jobs(data):
        if rows and name not in rows:
            continue
        our_job, their_job = prepare()
        our_job()
        end = time.perf_counter() + 2
        while time.perf_counter() < end:
            our_job()
        ours: list[float] = []
        theirs: list[float] = []
        for _ in range(ROUNDS):
            expected, result = timed(their_job, theirs), timed(our_job, ours)
        if not isinstance(result, np.ndarray):
            # scikit-learn rounds to floats, so a pair at the very radius may go either way.
            np.testing.assert_allclose(result.nnz, expected.nnz, rtol=1e-4)
            np.testing.assert_allclose(result.sum(), expected.sum(dtype=float), rtol=1e-4)
        our_time, their_time = statistics.median(ours), statistics.median(theirs)
        print(
            f"| `{name}` | {result.shape[0]:,} | {1000 * our_time:,.1f} ms"
            f" | {1000 * their_time:,.1f} ms | {their_time / our_time:.1f}x |",
            flush=True,
        )


if __name__ == "__main__":
    if sys.argv[1:] == ["calls"]:
        calls()
    elif sys.argv[1:2] == ["times"] and sys.argv[2:]:
        times(Path(sys.argv[2]), sys.argv[3:])
    else:
        sys.exit(__doc__)
