"""Every kind of data goes in, and comes back in its own kind and types."""

import collections
import datetime as dt
import decimal
import gc
import uuid
import weakref

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import scipy.sparse as sp

import sextant

pytestmark = pytest.mark.filterwarnings("ignore::sextant.SextantWarning")

NAMES = ["Zoë😀", None, "Zoe😀", "a\0b", "", "a\0c", "Borealis"]
NUMBERS = [2**62 + i for i in range(len(NAMES))]
COLUMNS = {"name": NAMES, "number": NUMBERS}
Record = collections.namedtuple("Record", COLUMNS)


def cells(frame, name):
    column = frame[name]
    return column.to_pylist() if isinstance(frame, pa.Table) else column.to_list()


def chunked():
    padded = pa.table({name: [*column[:3], *column] for name, column in COLUMNS.items()})
    return pa.concat_tables([padded.slice(3, 2), padded.slice(5, 0), padded.slice(5)])


def retyped(kind):
    return pa.table({"name": pa.array(NAMES).cast(kind), "number": NUMBERS})


TABLES = {
    "pandas": lambda: pd.DataFrame(COLUMNS),
    "pandas objects": lambda: pd.DataFrame(COLUMNS, dtype=object),
    "pandas categories": lambda: pd.DataFrame(COLUMNS).astype("category"),
    "pandas nullable": lambda: pd.DataFrame(COLUMNS).convert_dtypes(),
    "pandas arrow": lambda: pa.table(COLUMNS).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": lambda: pl.DataFrame(COLUMNS),
    "polars lazy": lambda: pl.LazyFrame(COLUMNS),
    "polars categories": lambda: pl.DataFrame(COLUMNS).cast({"name": pl.Categorical}),
    "pyarrow": lambda: pa.table(COLUMNS),
    "pyarrow chunks": chunked,
    "pyarrow slice": lambda: chunked().combine_chunks().take([0, *range(7)]).slice(1),
    "pyarrow views": lambda: retyped(pa.string_view()),
    "pyarrow dictionary": lambda: retyped(pa.dictionary(pa.int8(), pa.string())),
    "batch": lambda: pa.record_batch(COLUMNS),
    "stream": lambda: pa.table(COLUMNS).to_reader(),
    "duckdb": lambda: duckdb.from_arrow(pa.table(COLUMNS)),
    "duckdb cursor": lambda: duckdb.connect().execute(
        "select unnest(?) as name, unnest(?) as number", [NAMES, NUMBERS]
    ),
    "dict": lambda: COLUMNS,
    "dicts": lambda: [row._asdict() for row in map(Record, NAMES, NUMBERS)],
    "named tuples": lambda: map(Record, NAMES, NUMBERS),
    "structured": lambda: pd.DataFrame(COLUMNS).to_records(index=False),
}


@pytest.mark.parametrize("kind", TABLES)
def test_tables(kind):
    found = sextant.join(TABLES[kind](), column="name", id="number", radius=1)
    library = {"pandas": pd.DataFrame, "polars": pl.DataFrame}.get(kind.split()[0], pa.Table)
    assert type(found) is library
    assert cells(found, "left_id") == [NUMBERS[0], NUMBERS[3]]
    assert cells(found, "right") == [NAMES[2], NAMES[5]]


@pytest.mark.parametrize("kind", TABLES)
def test_dedupe_keeps_the_rows_of_any_table(kind):
    kept = sextant.dedupe(TABLES[kind](), column="name", radius=1)
    rows = sextant.cluster(kept, column="name", id="number", radius=0)
    assert cells(rows, "id") == [NUMBERS[i] for i in (0, 1, 3, 4, 6)]


@pytest.mark.parametrize("kind", ["pandas", "polars", "pyarrow views", "dict", "duckdb"])
@pytest.mark.parametrize("other", ["pandas categories", "polars", "pyarrow chunks", "dicts"])
def test_two_kinds_of_table_and_unmatched_rows(kind, other):
    found = sextant.join(
        TABLES[kind](), TABLES[other](), column="name", id="number", radius=0, how="left"
    )
    right = [None if pd.isna(cell) else cell for cell in cells(found, "right_id")]
    assert right == [number if name else None for name, number in zip(NAMES, NUMBERS, strict=True)]


@pytest.mark.parametrize(
    "make", [list, tuple, iter, pd.Series, pd.Index, pl.Series, pa.array, np.array]
)
def test_single_columns(make):
    assert cells(sextant.join(make(NAMES), radius=1), "right_id") == [2, 5]
    assert len(sextant.dedupe(make(NAMES), radius=1)) == 5
    assert cells(sextant.join(make([1, 10, 2]), radius=1), "right_id") == [2]
    assert cells(sextant.join(make([1.5, 11.5, 2.25]), radius=1), "distance") == [0.75]


def test_a_column_of_numbers_is_text_as_in_a_file_and_a_warning_says_so():
    frame = pd.DataFrame({"code": [100, 900, 101], "other": "x"})
    with pytest.warns(sextant.SextantWarning, match="metric='euclidean'"):
        assert cells(sextant.join(frame, column="code", radius=1), "right") == [900, 101]
    as_numbers = sextant.join(frame, column="code", radius=1, metric="euclidean")
    assert cells(as_numbers, "right_id") == [2]


def test_texts_of_lists_count_as_they_are_unless_they_meet_a_table():
    texts = ["[1] ", "[1]"]
    assert cells(sextant.join(texts, radius=9), "distance") == [1]
    assert cells(sextant.search(np.array(texts), texts[:1], k=2), "distance") == [0, 1]
    assert cells(sextant.search(pd.Series(["a "]), ["a "], k=1), "distance") == [0]


def test_wide_frames():
    data = np.random.default_rng(1).random((4300, 20), "f4")
    for frame in (pd.DataFrame(data), pd.DataFrame(data).astype({3: "f8"})):
        found = sextant.search(frame, data[::100], k=1)
        assert list(found.match_id) == list(range(0, 4300, 100)) and not found.distance.any()
        frame.iloc[4200, 7] = np.nan
        with pytest.raises(ValueError, match="row 4200"):
            sextant.search(frame, data[:1], k=1)


AWKWARD = {
    "unsigned": pa.array([2**64 - 1, 2**63, 1], pa.uint64()),
    "small": pa.array([-128, 5, 127], pa.int8()),
    "float": pa.array([0.1, 1e30, -2.0], pa.float32()),
    "text": pa.array(["007", " padded ", "NULL"]),
    "flag": pa.array([True, False, None]),
    "decimal": pa.array([decimal.Decimal("1.50"), decimal.Decimal("-2.25"), None]),
    "date": pa.array([dt.date(1, 1, 1), dt.date(9999, 12, 31), None]),
    "instant": pa.array([1, 2, None], pa.timestamp("ns", "Asia/Kolkata")),
    "duration": pa.array([1, 2, None], pa.duration("s")),
    "time": pa.array([dt.time(1), dt.time(2), None]),
    "bytes": pa.array([b"\xff", b"\0", None]),
    "list": pa.array([[1, None], [], None]),
    "struct": pa.array([{"a": 1}, {"a": 2}, None]),
    "null": pa.nulls(3),
}


@pytest.mark.parametrize("role", ["id", "keep"])
@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("convert", [pa.table, pl.from_arrow, pa.Table.to_pandas])
def test_ids_and_kept_cells_keep_their_types(convert, kind, role):
    frame = convert(pa.table({"name": ["a", "b", "c"], "cell": AWKWARD[kind]}))
    found = sextant.cluster(frame, column="name", radius=0, **{role: "cell"})
    back, given = found["id" if role == "id" else "cell"], frame["cell"]
    assert back.equals(given)
    assert getattr(back, "dtype", None) == getattr(given, "dtype", None)


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(10, 4, -2),
        pd.Index([5, 5, 5]),
        pd.Index([uuid.UUID(int=i) for i in range(3)]),
        pd.date_range("2020-01-01", periods=3, tz="Europe/Oslo", name="name"),
        pd.period_range("2020", periods=3, freq="M"),
        pd.CategoricalIndex(["x", "y", "x"]),
        pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)], names=["k", None]),
    ],
)
def test_pandas_index_gives_the_ids(index):
    frame = pd.DataFrame({"name": ["ab", "xyz", "abc"]}, index=index)
    found = sextant.join(frame, radius=1)
    assert (list(found.left_id), list(found.right_id)) == ([index[0]], [index[2]])
    assert sextant.cluster(frame, radius=1).index.equals(index)
    pd.testing.assert_frame_equal(sextant.dedupe(frame, radius=1), frame.take([0, 1]))


@pytest.mark.parametrize(
    "label", ["a,b", "2", "1-2", " a ", "", 'a"b', "a=b", "é", 0, 7, 1.5, ("a", "b"), "distance"]
)
def test_any_label_names_a_column(label):
    frame = pd.DataFrame([["x", "ab"], ["yyy", "abc"]])
    frame.columns = pd.Index(["other", label], tupleize_cols=False)
    assert len(sextant.join(frame, column=label, radius=1)) == 1
    assert len(sextant.join(frame, field={(label,): "levenshtein"}, radius=1)) == 1
    assert len(sextant.join(frame, column="other", radius=9, same=label)) == 0
    assert len(sextant.search(frame, ["x"], column="other", k=2, where={label: "abc"})) == 1


def test_columns_that_no_job_uses_are_never_converted():
    class Opaque:
        def __str__(self):
            raise AssertionError

    frame = pd.DataFrame({"name": ["a", "b"], "kept": [Opaque(), Opaque()], "rest": Opaque()})
    found = sextant.join(frame, column="name", keep="kept", radius=1)
    assert found.right_kept[0] is frame.kept[1]


def unaligned(array):
    return np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


VECTORS = {
    "rows": lambda a: a,
    "fortran": np.asfortranarray,
    "strided": lambda a: np.repeat(a, 2, axis=1)[:, ::2],
    "reversed": lambda a: a[::-1].copy()[::-1],
    "big-endian": lambda a: a.astype(">f4"),
    "unaligned": unaligned,
    "three axes": lambda a: a.reshape(len(a), 2, -1),
    "masked": np.ma.array,
    **{
        code: lambda a, code=code: a.astype(code)
        for code in ["f2", "f4", "g", "u1", "i1", "i2", "u4", "i8", "O"]
    },
    "lists": np.ndarray.tolist,
    "arrays": list,
    "tuples": lambda a: list(map(tuple, a.tolist())),
    "csr": sp.csr_matrix,
    "csc": sp.csc_array,
    "coo": lambda a: sp.coo_array(a.astype("i2")),
    "columns": pd.DataFrame,
    "float32 columns": lambda a: pd.DataFrame(a.astype("f4")),
    "mixed columns": lambda a: pd.DataFrame(a).astype({0: "i1", 1: "f2", 2: "Int64", 3: "f4"}),
    "polars columns": pl.DataFrame,
    "cells": lambda a: pd.DataFrame({"name": "x", "vector": list(a.astype("f4"))}).iloc[:, 1:],
    "polars arrays": lambda a: pl.Series(np.vstack([a[:3], a]).astype("f4"))[3:],
    "arrow lists": lambda a: pa.array([None, *a.tolist()])[1:],
    "arrow halves": lambda a: pa.FixedSizeListArray.from_arrays(a.astype("f2").ravel(), 6),
}


@pytest.mark.parametrize("kind", VECTORS)
def test_vectors(kind):
    # More rows than Java reads at once.
    data = np.random.default_rng(1).integers(-40, 100, (4500, 6)).clip(0).astype(float)
    queries = data[-5:] + 0.25
    found = sextant.search(VECTORS[kind](data), queries, k=3, metric="euclidean")
    distances = np.linalg.norm(queries[:, None] - data, axis=2)
    assert cells(found, "match_id") == list(distances.argsort(kind="stable")[:, :3].ravel())
    np.testing.assert_allclose(cells(found, "distance"), np.sort(distances)[:, :3].ravel())


@pytest.mark.parametrize("make", [np.array, list, tuple])
@pytest.mark.parametrize("kind", ["rows", "lists", "csr", "columns", "arrow lists"])
def test_one_vector_is_one_query(kind, make):
    data = VECTORS[kind](np.eye(3))
    assert cells(sextant.search(data, make([0, 1, 0]), k=1), "match_id") == [1]


@pytest.mark.parametrize("kind", ["fortran", "f2", "lists", "csc", "coo", "polars columns"])
def test_dedupe_returns_vectors_as_they_came(kind):
    data = VECTORS[kind](np.array([[1.0, 0], [1, 0], [0, 5]]))
    kept = sextant.dedupe(data, radius=0)
    assert type(kept) is type(data)
    assert np.array(kept.toarray() if sp.issparse(kept) else kept).tolist() == [[1, 0], [0, 5]]


def test_a_sparse_matrix_with_unsorted_and_repeated_cells_is_left_as_it_was():
    matrix = sp.csr_array(([1.0, 2, 2, 3], [2, 0, 2, 0], [0, 3, 4]), shape=(2, 3))
    assert cells(sextant.join(matrix, k=1, metric="euclidean"), "distance") == [10**0.5] * 2
    assert list(matrix.indices) == [2, 0, 2, 0]


@pytest.mark.parametrize(
    ("data", "settings", "distance"),
    [
        ([{"a b", "c"}, {"a", "b", "c"}], {}, 0.75),
        (pd.Series([{1, 2}, frozenset([2, 1, 3, 4])]), {}, 0.5),
        ([b"\x00\x01", b"\x03\x01"], {}, 2),
        (np.array([b"ACGT", b"ACG"]), {}, 1),
        (np.array([1, 2**63 + 3], "u8"), {"metric": "hamming"}, 2),
        (np.array([[1, 0, 1, 1], [1, 1, 0, 1]], bool), {"metric": "jaccard"}, 0.5),
        ([[1, 2], [1, 2, 2]], {"metric": "dtw"}, 0),
        ([dt.date(2020, 2, 28), None, dt.date(2020, 3, 1)], {"metric": "days"}, 2),
        (np.array(["2020-01-01T00", "NaT", "2020-01-02T12"], "M8[h]"), {"metric": "days"}, 1.5),
        (["NULL", float("nan"), pd.NA, 12], {}, 4),
        (pd.DataFrame({"v": [[0.0, 0], None, [3, 4]]}), {}, 5),
        (pd.DataFrame({"x": [0, None, 3], "y": [0, None, 4]}), {}, 5),
    ],
)
def test_other_objects(data, settings, distance):
    assert cells(sextant.join(data, radius=99, **settings), "distance") == [distance]


@pytest.mark.parametrize("kind", ["pandas", "polars", "pyarrow"])
def test_no_rows_give_the_usual_columns(kind):
    table = TABLES[kind]()
    empty, full = (
        sextant.join(each, column="name", id="number", radius=1) for each in (table[:0], table)
    )
    assert empty.equals(full[:0])


def test_files_keep_their_types_and_follow_the_working_folder(tmp_path, monkeypatch):
    kinds = ["unsigned", "flag", "decimal", "date"]
    table = pa.table({"name": ["a", "b", "c"], **{kind: AWKWARD[kind] for kind in kinds}})
    sextant.metrics()
    monkeypatch.chdir(tmp_path)
    pq.write_table(table, "é.parquet")
    found = sextant.cluster("é.parquet", column="name", keep=kinds, radius=0)
    assert found.select(kinds).equals(table.select(kinds))
    sextant.dedupe(tmp_path / "é.parquet", column="name", radius=1, output="one.parquet")
    assert pq.read_table("one.parquet").equals(table[:1])


@pytest.mark.parametrize("k", [1, 0])
def test_a_call_keeps_nothing_of_the_data(k):
    data = [pd.DataFrame({"x": [1.0, 2], "y": [3.0, 4]}), np.ones((2, 2))]
    alive = list(map(weakref.ref, data))
    try:
        found = sextant.search(*data, k=k)
    except ValueError:
        found = None
    del data
    gc.collect()
    assert [each() for each in alive] == [None, None]
    assert found is None or list(found.match_id) == [0, 0]
