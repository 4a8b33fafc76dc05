"""Python functions as distances, against plain loops."""

import gc
import itertools
import math
import random
import signal
import threading
import time
import traceback
import weakref
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse

import sextant


class Stop:
    """Has no order, hash or text that Sextant could use."""

    __hash__ = None

    def __init__(self, street, avenue):
        self.street, self.avenue = street, avenue

    def __eq__(self, other):
        return True

    def __repr__(self):
        return f"Stop({self.street}, {self.avenue})"


def blocks(a, b):
    return abs(a.street - b.street) + abs(a.avenue - b.avenue)


def uphill(a, b):
    return (a.street - b.street) ** 2 + max(0, b.avenue - a.avenue)


def stops(count, seed=0):
    draw = random.Random(seed).randrange
    return [Stop(draw(60), draw(60)) for _ in range(count)]


class Counted:
    def __init__(self, function):
        self.function, self.calls = function, 0

    def __call__(self, a, b):
        self.calls += 1
        return self.function(a, b)


def rows(table, *names):
    return list(zip(*(table[name].to_pylist() for name in names), strict=True))


def nearest(data, query, function, k):
    return sorted((function(query, each), row) for row, each in enumerate(data))[:k]


METRICS = [
    blocks,
    sextant.Metric(blocks, whole_numbers=True),
    sextant.Metric(lambda a, b: blocks(a, b) ** 0.5, embeds_in_hilbert_space=True),
    sextant.Metric(uphill, triangle_inequality=False),
    sextant.Metric(
        uphill, triangle_inequality=False, lower_bound=lambda a, b: abs(a.street - b.street)
    ),
]


@pytest.mark.parametrize("metric", METRICS)
def test_search_equals_a_loop(metric):
    data, queries = stops(600), stops(100, 1)
    found = sextant.search(data, queries, metric=metric, k=3)
    assert found.column_names == ["query_id", "match_id", "rank", "distance"]
    expected = [hit for query in queries for hit in nearest(data, query, metric, 3)]
    assert rows(found, "distance", "match_id") == expected


@pytest.mark.parametrize("metric", METRICS)
def test_join_equals_a_loop(metric):
    left, right = stops(200), stops(300, 1)
    pairs = sextant.join(left, right, metric=metric, radius=2)
    assert sorted(rows(pairs, "left_id", "right_id", "distance")) == [
        (i, j, metric(a, b))
        for (i, a), (j, b) in itertools.product(enumerate(left), enumerate(right))
        if metric(a, b) <= 2
    ]


def test_self_join_cluster_and_dedupe_equal_those_of_the_built_in_metric():
    data = stops(600)
    points = np.array([[stop.street, stop.avenue] for stop in data], float)
    counted = Counted(blocks)
    for command in (sextant.join, sextant.cluster):
        expected = command(points, metric="manhattan", radius=2)
        assert command(data, metric=counted, radius=2).equals(expected)
    assert counted.calls < 600 * 599 / 2 / 3
    kept = sextant.dedupe(data, metric=blocks, radius=2)
    assert [[stop.street, stop.avenue] for stop in kept] == sextant.dedupe(
        points, metric="manhattan", radius=2
    ).tolist()
    assert {id(stop) for stop in kept} < {id(stop) for stop in data}


def test_embed_keeps_euclidean_distances():
    points = np.random.default_rng(0).random((50, 2))
    placed = sextant.embed([complex(*point) for point in points], metric=lambda a, b: abs(a - b))
    coordinates = rows(placed, "x1", "x2")
    for a, b in itertools.pairwise(range(50)):
        assert math.dist(coordinates[a], coordinates[b]) == pytest.approx(
            math.dist(points[a], points[b])
        )


def test_models_and_files_are_refused(tmp_path):
    with pytest.raises(ValueError, match="pickle"):
        sextant.embed(stops(9), metric=blocks, save_model=tmp_path / "model")
    with pytest.raises(TypeError, match="read the file"):
        sextant.join(tmp_path / "stops.csv", metric=blocks, radius=1)
    with pytest.raises(ValueError, match="`clean` does not go with a function"):
        sextant.join(["a"], metric=blocks, radius=1, clean="standard")
    with pytest.raises(ValueError, match="`column` needs a data frame"):
        sextant.join(stops(9), metric=blocks, radius=1, column="stop")
    with pytest.raises(ValueError, match="no column 'halt'"):
        sextant.join({"stop": stops(9)}, metric=blocks, radius=1, column="halt")


COLUMNS = {"name": ["a", "b", "c", "d"], "x": [0, 1, 1, 9], "y": [0, 0, 0, 9], "zone": [1, 1, 2, 2]}


@pytest.mark.parametrize(
    "frame",
    [
        COLUMNS,
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).to_dict("records"),
        pl.DataFrame(COLUMNS),
        pa.table(COLUMNS),
    ],
)
@pytest.mark.parametrize(
    ("column", "function"),
    [
        ("x", lambda a, b: abs(a - b)),
        (1, lambda a, b: abs(a - b)),
        (["x", "y"], math.dist),
        (None, lambda a, b: abs(a["x"] - b["x"])),
    ],
)
def test_frames_give_cells_tuples_or_dicts(frame, column, function):
    keywords = {"metric": function, "column": column, "radius": 1}
    pairs = sextant.join(frame, id="name", same="zone", keep="x", **keywords)
    assert pa.table(pairs).to_pylist() == [
        {"left_id": "a", "right_id": "b", "distance": 1, "left_x": 0, "right_x": 1}
    ]
    unique = sextant.dedupe(frame, **keywords)
    assert type(unique) is type(frame)
    as_table = pa.Table.from_pylist if isinstance(unique, list) else pa.table
    assert as_table(unique).column_names[:4] == list(COLUMNS)
    assert as_table(unique)["name"].to_pylist() == ["a", "d"]


def test_pandas_keeps_its_labels_and_is_not_changed():
    frame = pd.DataFrame({"stop": [Stop(0, 0), Stop(5, 5), Stop(0, 1)]}, index=["p", "q", "r"])
    found = sextant.search(frame, [Stop(5, 4)], metric=blocks, column="stop", k=1)
    assert found["match_id"].tolist() == ["q"]
    groups = sextant.cluster(frame["stop"], metric=blocks, radius=1)
    assert groups["representative"].to_dict() == {"p": "p", "q": "q", "r": "p"}
    other = frame.rename(columns={"stop": "halt"})
    pairs = sextant.join(frame, other, metric=blocks, column="stop", right_column="halt", radius=0)
    assert pairs["right_id"].tolist() == ["p", "q", "r"]
    assert list(frame) == ["stop"]


@pytest.mark.parametrize(
    ("data", "function"),
    [
        (np.array([[0, 0], [9, 9], [0, 1]]), math.dist),
        (np.array([0, 9, 1], np.uint8), lambda a, b: abs(a - b)),
        (np.array([np.eye(2) * n for n in (0, 9, 1)]), lambda a, b: abs(a - b)[1, 1]),
        (scipy.sparse.csr_array([[0, 0], [9, 9], [0, 1]]), lambda a, b: abs(a - b).sum()),
        ([(0, 0), (9, 9), (0, 1)], math.dist),
        ([{1}, {7, 8}, {1, 2}], lambda a, b: len(a ^ b)),
        (["", "\ud800 and more", " "], lambda a, b: abs(len(a) - len(b))),
        ((Fraction(n) for n in (0, 9, 1)), lambda a, b: abs(a - b)),
        (pa.array([Decimal(0), Decimal(9), Decimal(1)]), lambda a, b: abs(a - b)),
        (pl.Series([0, 9, 1]), lambda a, b: np.float32(abs(a - b))),
    ],
)
def test_kinds_of_data(data, function):
    pairs = pa.table(sextant.join(data, metric=function, radius=1))
    assert rows(pairs, "left_id", "right_id", "distance") == [(0, 2, 1)]


def test_missing_objects_never_reach_the_function():
    data = [Stop(0, 0), None, math.nan, Stop(0, 1)]
    with pytest.warns(sextant.SextantWarning):
        pairs = sextant.join(data, metric=blocks, radius=1)
    assert rows(pairs, "left_id", "right_id") == [(0, 3)]


def test_copies_are_measured_once():
    counted = Counted(lambda a, b: abs(len(a) - len(b)))
    texts = ["x" * (2 + row % 5) for row in range(2000)]
    assert len(sextant.dedupe(texts, metric=counted, radius=0)) == 5
    assert counted.calls < 100


def test_similarity():
    def jaccard(a, b):
        return len(a ^ b) / len(a | b)

    metric = sextant.Metric(jaccard, has_similarity=True)
    pairs = sextant.join([set(range(10)), set(range(7)), {0}], metric=metric, min_similarity=0.7)
    assert rows(pairs, "left_id", "right_id", "similarity") == [(0, 1, 0.7)]


COMMANDS = [
    lambda data, metric: sextant.search(data, data, metric=metric, k=2),
    lambda data, metric: sextant.join(data, metric=metric, radius=3),
    lambda data, metric: sextant.join(data, data, metric=metric, radius=3, one_to_one=True),
    lambda data, metric: sextant.cluster(data, metric=metric, radius=3, rule="components"),
    lambda data, metric: sextant.dedupe(data, metric=metric, radius=3),
    lambda data, metric: sextant.embed(data, metric=metric),
    lambda data, metric: sextant.profile(data, metric=metric),
]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("kind", [LookupError, StopIteration, SystemExit])
def test_the_exception_reaches_the_caller_as_it_was_raised(command, kind):
    data, error, cause = stops(150), kind("no road"), OSError()
    whole = Counted(blocks)
    command(data, whole)
    for last in (1, whole.calls // 2, whole.calls * 9 // 10):

        def failing(a, b, calls=itertools.count(1), last=last):  # noqa: B008
            if next(calls) == last:
                raise error from cause
            return blocks(a, b)

        error.__traceback__ = None
        with pytest.raises(kind) as caught:
            command(data, failing)
        assert caught.value is error
        assert (error.__cause__, error.__context__) == (cause, None)
        assert traceback.extract_tb(error.__traceback__)[-1].name == "failing"


@pytest.mark.parametrize("command", COMMANDS)
def test_the_function_runs_on_the_callers_thread(command):
    threads = set()

    def noting(a, b):
        threads.add(threading.get_ident())
        return blocks(a, b)

    command(stops(700), noting)
    assert threads == {threading.get_ident()}


def test_ctrl_c_stops_even_a_slow_call():
    sextant.join(stops(9), metric=blocks, radius=1)
    main = threading.main_thread().ident
    threading.Timer(0.2, signal.pthread_kill, [main, signal.SIGINT]).start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        sextant.join(stops(9), metric=lambda a, b: time.sleep(60), radius=1)
    assert time.monotonic() - began < 30
    assert len(sextant.join([Stop(0, 0), Stop(0, 1)], metric=blocks, radius=1)) == 1


def test_calls_may_nest_and_overlap():
    def through_sextant(a, b):
        return sextant.search([a], [b], metric=blocks, k=1)["distance"][0].as_py()

    data = stops(12)
    expected = sextant.join(data, metric=blocks, k=1)
    with ThreadPoolExecutor(3) as pool:
        for pairs in pool.map(lambda _: sextant.join(data, metric=through_sextant, k=1), range(3)):
            assert pairs.equals(expected)


def test_a_broken_triangle_names_the_objects_and_the_cure():
    def squared(a, b):
        return blocks(a, b) ** 2

    with pytest.raises(ValueError, match="triangle_inequality=False") as caught:
        sextant.join(stops(300), metric=squared, radius=4)
    assert caught.match(r"triangle inequality: d\(Stop\(\d+, \d+\), Stop\(\d+, \d+\)\) = \d+ is")


@pytest.mark.parametrize(
    ("metric", "kind", "words"),
    [
        (lambda a, b: None, TypeError, r"must be a number, but that of Stop.* is None"),
        (lambda a, b: "3", TypeError, "must be a number"),
        (lambda a, b: -1, ValueError, r"d\(Stop.* = -1, but"),
        (lambda a, b: math.nan, ValueError, "NaN"),
        (lambda a, b: blocks(a, b) + (a.street > b.street), ValueError, "no metric"),
        (sextant.Metric(lambda a, b: blocks(a, b) / 2, whole_numbers=True), ValueError, "`whole_"),
        (sextant.Metric(blocks, embeds_in_hilbert_space=True), ValueError, "`embeds_in_"),
    ],
)
def test_broken_rules(metric, kind, words):
    with pytest.raises(kind, match=words):
        sextant.join(stops(300), metric=metric, radius=4)


@pytest.mark.parametrize("fails", [False, True])
def test_nothing_keeps_the_objects(fails):
    data = stops(50)
    watched = weakref.ref(data[0])
    try:
        sextant.join(data, metric=lambda a, b: blocks(a, b) / (not fails), radius=1)
    except ZeroDivisionError:
        assert fails
    del data
    gc.collect()
    assert watched() is None


def test_a_progress_bar(capsys):
    def slow(a, b):
        time.sleep(0.0005)
        return blocks(a, b)

    sextant.join(stops(60), metric=slow, radius=1, progress=True)
    assert "sextant: " in capsys.readouterr().err
