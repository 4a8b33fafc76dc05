"""Times `sextant.Index`: one query beside Java's own, and a build and a batch beside `search`.

Usage: resident.py query|batch FOLDER..., where the folders hold the benchmark's data.
"""

import gzip
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import jpype
import numpy as np
import sextant

K = 10
Workload = tuple[str, Any, Any, str, dict[str, Any]]


def find(name: str) -> Path:
    return next(path for folder in sys.argv[2:] for path in Path(folder).rglob(name))


def workloads(rows: int | None) -> Iterator[Workload]:
    """Yields names, data, queries, metrics and limits. Few `rows` leave little but the overhead."""
    rng = np.random.default_rng(1)
    yield "points", rng.random((100_000, 3))[:rows], rng.random((5000, 3)), "euclidean", {}
    words = gzip.decompress(find("words-en.txt.gz").read_bytes()).decode().split()
    typos = [words[row][1:] + "x" for row in rng.integers(len(words), size=5000)]
    yield "words", words, typos, "levenshtein", {"radius": 1}
    base, queries = np.load(find("minilm-base.npy")), np.load(find("minilm-query.npy"))
    yield "minilm", base[:rows], queries[:2000], "cosine", {}


def microseconds(call: Callable[[Any], Any], queries: Sequence[Any]) -> float:
    """Returns the median of the last five rounds within five seconds."""
    rounds: list[float] = []
    while sum(rounds) < 5:
        start = time.perf_counter()
        for query in queries:
            call(query)
        rounds.append(time.perf_counter() - start)
    return statistics.median(rounds[-5:]) / len(queries) * 1e6


def one_query(workload: Workload) -> None:
    name, data, queries, metric, limits = workload
    index = sextant.Index(data, metric=metric)
    ours = microseconds(lambda query: index.search(query, K, **limits), list(queries))

    kind = None if isinstance(data, list) else "float" if data.dtype == "f4" else "double"
    convert = jpype.JString if kind is None else jpype.JClass(kind)[:]
    metrics, types = map(
        jpype.JClass, ["io.sextant.metric.Metrics", "io.sextant.metric.VectorType"]
    )
    typed = [] if kind is None else [getattr(types, kind.upper() + "S")]
    items = jpype.JClass("java.util.ArrayList")(list(map(convert, data)))
    core = jpype.JClass("io.sextant.Index").of(items, getattr(metrics, metric)(*typed))
    search = jpype.JClass("io.sextant.Search").nearest(K)
    search = search.andWithin(limits["radius"]) if limits else search
    converted = list(map(convert, queries))
    # The same crossing with next to no work is taken off.
    idle = jpype.JClass("java.util.Objects").requireNonNullElse
    crossing = microseconds(lambda query: idle(search, query), converted)
    java = microseconds(lambda query: core.search(query, search), converted) - crossing
    print(f"{name}: Python {ours:.1f} µs, Java {java:.1f} µs, {ours - java:.1f} µs more")


def batch(workload: Workload) -> None:
    name, data, queries, metric, limits = workload
    jobs: list[Callable[[], Any]] = [
        lambda: sextant.Index(data, metric=metric).search(queries, K, **limits),
        lambda: sextant.search(data, queries, metric=metric, k=K, **limits),
    ]
    times: list[list[float]] = [[], []]
    for _ in range(8):
        for job, seconds in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            seconds.append(time.perf_counter() - start)
    built, once = (statistics.median(seconds[-5:]) for seconds in times)
    print(f"{name}: build and search {built:.3f} s, sextant.search {once:.3f} s")


if __name__ == "__main__":
    for workload in workloads(2000 if sys.argv[1] == "query" else None):
        (one_query if sys.argv[1] == "query" else batch)(workload)
