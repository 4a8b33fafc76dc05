"""The caller's data: how Java reads it, and how results take rows and cells from it."""

from __future__ import annotations

import itertools
import math
import numbers
import os
import re
import sys
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import cached_property
from operator import itemgetter
from typing import Any, Literal, TypeAlias, cast

import jpype
import numpy as np
import pyarrow as pa

from . import _arrow
from ._call import Call
from ._jvm import java_class

Library: TypeAlias = Literal["pandas", "polars", "pyarrow"]

ROW_LABELS = -1
"""Stands for the labels of the rows, in place of a column's number."""


class Data:
    """One argument of a command. Messages call it `name`."""

    library: Library | None = None
    """The library whose kind of frame the caller expects back."""

    labels: Sequence[Any] = ()
    """The columns' labels, as the caller knows them."""

    is_file = False

    plain = False
    """Whether this is a list or a series, and so has no column to choose."""

    verbatim = False
    """Whether texts count as they are, and not by the rules for a table's cells."""

    java_frame: Any = None
    """Java's `Frame`, once `table` has made one."""

    def __init__(self, given: Any, name: str) -> None:
        self.given = given
        self.name = name

    def __len__(self) -> int:
        return len(self.given)

    @property
    def has_columns(self) -> bool:
        """Whether keywords can choose among its `labels`."""
        return bool(self.labels) and not self.plain

    def table(self, call: Call, stored: bool = False) -> Any:
        """Returns Java's `Table`, which can be read until the call ends.

        Java reads kept columns, and takes pandas' index for ids, only if they are to be `stored`.
        """
        raise NotImplementedError

    def subset(self, positions: Any) -> Any:
        """Returns some rows, in the form in which they were given."""
        return self.given[positions]

    def usual_metric(self, column: Any) -> str | None:
        """Returns the metric for Python types that Java would take for text."""
        return None

    def holds_vectors(self, column: Any) -> bool:
        """Says whether an object is several numbers, so that a flat list of them is one query."""
        shape: tuple[int, ...] = getattr(self.given, "shape", ())
        return math.prod(shape[1:]) > 1


class File(Data):
    """A file, a folder of Parquet files, or a saved index."""

    is_file = True

    def table(self, call: Call, stored: bool = False) -> Any:
        is_text = isinstance(self.given, str) and not re.search(r"[/\\]|\.\w+$", self.given)
        if is_text and not os.path.exists(self.given):
            advice = f"A str is a path; for one text, pass {[self.given]}"
            raise FileNotFoundError(f"{self.given}: no such file. {advice}")
        # Results tell tables apart by their names.
        taken = os.fsdecode(self.given) in ("data", "queries", "left", "right")
        path = os.path.abspath(self.given) if taken else self.given
        return java_class("table.Table").of(java_path(path))


def java_path(path: str | os.PathLike[str]) -> Any:
    """Returns Java's `Path`. The JVM does not follow `os.chdir`, so it may have to be absolute."""
    text = os.path.expanduser(os.fsdecode(path))
    make = jpype.JClass("java.nio.file.Paths").get
    return make(text if str(make("").toAbsolutePath()) == os.getcwd() else os.path.abspath(text))


class Dense(Data):
    """A NumPy array of numbers, read as an npy file is."""

    def table(self, call: Call, stored: bool = False) -> Any:
        array = self.given
        if isinstance(array, np.ma.MaskedArray):
            array = (
                np.ma.filled(array.astype(float), np.nan) if np.ma.is_masked(array) else array.data
            )
        dtype = array.dtype.newbyteorder("=") if array.itemsize <= 8 else np.dtype(np.float64)
        array = np.ascontiguousarray(array, dtype)
        call.lent.append(array)
        rows, width = len(array), math.prod(array.shape[1:])
        if width == 0 and rows > 0:
            raise ValueError(f"{self.name}: the array's rows hold no numbers")
        return java_class("python.Matrices").dense(
            call.java, self.name, array.ctypes.data, rows, max(width, 1), dtype.str[1:]
        )


class Sparse(Data):
    """A SciPy sparse matrix or array."""

    def __len__(self) -> int:
        return int(self.given.shape[0])

    def table(self, call: Call, stored: bool = False) -> Any:
        if self.given.ndim != 2 or self.given.dtype.kind not in "biuf":
            raise ValueError(f"{self.name}: a sparse matrix needs two axes and real numbers")
        if self.given.shape[1] > 2**31:
            raise ValueError(f"{self.name}: a sparse matrix may have at most {2**31} columns")
        matrix = self.given.tocsr()
        if not matrix.has_canonical_format:
            matrix = matrix.copy()
            matrix.sum_duplicates()
        arrays: list[Any] = [
            np.ascontiguousarray(matrix.indptr, np.int64),
            np.ascontiguousarray(matrix.indices, np.int32),
            np.ascontiguousarray(matrix.data, np.float64),
        ]
        call.lent.append(arrays)
        cells = min(len(arrays[1]), len(arrays[2]))
        addresses = [array.ctypes.data for array in arrays]
        sparse = java_class("python.Matrices").sparse
        return sparse(call.java, self.name, len(arrays[0]) - 1, cells, *addresses)

    def subset(self, positions: Any) -> Any:
        return self.given.tocsr()[positions].asformat(self.given.format)


class Frame(Data):
    """Columns, each of which is converted only if Java asks for it."""

    def table(self, call: Call, stored: bool = False) -> Any:
        levels = self._index_names(stored)
        names = [*map(str, self.labels), *levels]
        loader = _Loader(self, call, len(levels))
        call.lent.append(loader)
        self.java_frame = java_class("python.Frame")(
            self.name,
            names,
            len(levels),
            len(self),
            self.plain,
            self.verbatim,
            stored,
            jpype.JProxy(java_class("python.Frame$Columns"), inst=_Weak(loader)),
        )
        return self.java_frame.table()

    def arrow(self, column: int, compared: bool = False) -> Any:
        """Returns a column as an Arrow array, perhaps in chunks."""
        raise NotImplementedError

    def guess(self, column: int) -> str:
        """Returns N if a column seems to hold numbers, L for lists of them, or else T."""
        raise NotImplementedError

    def _index_names(self, stored: bool) -> list[str]:
        return []

    def _first_cell(self, column: int) -> Any:
        """Returns the first cell with a value, if the column holds Python objects."""
        return None

    def usual_metric(self, column: Any) -> str | None:
        named = [i for i, label in enumerate(self.labels) if self.plain or label == column]
        return "jaccard" if named and isinstance(self._first_cell(named[0]), AbstractSet) else None

    def holds_vectors(self, column: Any) -> bool:
        chosen = column if isinstance(column, list) else [column]
        every = self.plain or column is None
        guesses = [self.guess(i) for i, label in enumerate(self.labels) if every or label in chosen]
        return "L" in guesses or (len(guesses) > 1 and set(guesses) == {"N"})


class _Loader:
    def __init__(self, frame: Frame, call: Call, levels: int) -> None:
        self._frame = frame
        self._call = call
        self._levels = levels

    def guesses(self) -> str:
        return "".join(map(self._frame.guess, range(len(self._frame.labels)))) + "T" * self._levels

    def load(self, column: int, compared: bool) -> Any:
        frame = self._frame
        try:
            return _arrow.lend(self._call, frame.arrow(int(column), compared), compared)
        except UnicodeEncodeError:
            pass
        raise ValueError(f"{frame.name}: a text holds a lone surrogate, which is no character")


class _Weak:
    """Java keeps a proxy until it collects garbage, which must not keep the caller's data."""

    def __init__(self, loader: _Loader) -> None:
        self._loader = weakref.proxy(loader)

    def load(self, column: int, compared: bool) -> Any:
        return self._loader.load(column, compared)

    def guesses(self) -> Any:
        return self._loader.guesses()


def _first(cells: Iterable[Any]) -> Any:
    return next(itertools.filterfalse(_arrow.is_missing, cells), None)


def _guess_of_cell(cell: Any) -> str:
    if isinstance(cell, list | tuple | np.ndarray):
        return "T" if len(cell) and isinstance(cell[0], str) else "L"
    return "N" if isinstance(cell, numbers.Number) and not isinstance(cell, bool) else "T"


def _guess_of_type(kind: Any) -> str:
    if hasattr(kind, "value_type"):
        inner = _guess_of_type(kind.value_type)
        return inner if pa.types.is_dictionary(kind) or inner == "T" else "L"
    is_number = pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)
    return "N" if is_number else "T"


class Cells(Frame):
    """Python's own containers, and NumPy arrays of anything but numbers."""

    def __init__(
        self,
        given: Any,
        name: str,
        labels: Sequence[Any] | None,
        column: Callable[[Any], Any],
        rows: int | None = None,
    ) -> None:
        super().__init__(given, name)
        self.plain = self.verbatim = labels is None
        self.labels = ["value"] if labels is None else labels
        self._column = column
        self._rows = len(given) if rows is None else rows
        self._columns: dict[int, Any] = {}
        self._arrays: dict[int, Any] = {}

    def __len__(self) -> int:
        return self._rows

    def cells(self, column: int) -> Any:
        """Returns a column as Python holds it."""
        if column not in self._columns:
            self._columns[column] = self._column(self.labels[column])
        return self._columns[column]

    def arrow(self, column: int, compared: bool = False) -> Any:
        if column not in self._arrays:
            cells = self.cells(column)
            convert = _arrow.from_vector if isinstance(cells, np.ndarray) else _arrow.from_cells
            self._arrays[column] = convert(cells, compared)
        return self._arrays[column]

    def _first_cell(self, column: int) -> Any:
        return _first(self.cells(column))

    def guess(self, column: int) -> str:
        return _guess_of_cell(self._first_cell(column))

    def subset(self, positions: Any) -> Any:
        def some(cells: Any) -> Any:
            if isinstance(cells, np.ndarray):
                return cells[positions]
            return [cells[position] for position in positions.tolist()]

        if isinstance(self.given, Mapping):
            return {label: some(self._column(label)) for label in self.given}
        return some(self.given)


class Pandas(Frame):
    """A data frame, a series or an index. The levels of its index follow its columns."""

    library = "pandas"

    def __init__(self, given: Any, name: str) -> None:
        super().__init__(given, name)
        self.plain = given.ndim == 1
        self._table = given if hasattr(given, "index") else given.to_series(index=range(len(given)))
        self.index = self._table.index
        self.labels = (
            ["value" if given.name is None else given.name]
            if self.plain
            else given.columns.tolist()
        )
        self._levels: list[int] = []
        self._series: dict[int, Any] = {}

    def series(self, column: int) -> Any:
        """Returns a column, or a level of the index."""
        if column >= len(self.labels):
            return self.index.get_level_values(self._levels[column - len(self.labels)])
        if column not in self._series:
            self._series[column] = self._table if self.plain else self._table.iloc[:, column]
        return self._series[column]

    def arrow(self, column: int, compared: bool = False) -> Any:
        series = self.series(column)
        if series.dtype != object:
            try:
                return pa.array(series)
            except (pa.ArrowException, TypeError):
                pass
        return _arrow.from_cells(series.tolist(), compared)

    def _index_names(self, stored: bool) -> list[str]:
        index = self.index
        counts_rows = isinstance(index, sys.modules["pandas"].RangeIndex) and (
            (index.start, index.step) == (0, 1)
        )
        self._levels = [
            level
            for level, name in enumerate(index.names)
            if (stored and not counts_rows)
            or (name is not None and name not in self.labels and not self.plain)
        ]
        names = [index.names[level] for level in self._levels]
        return [
            f"__index_level_{level}__" if name is None or name in self.labels else str(name)
            for level, name in zip(self._levels, names, strict=True)
        ]

    def _first_cell(self, column: int) -> Any:
        series = self.series(column)
        return _first(series.to_numpy()) if series.dtype == object else None

    @cached_property
    def _dtypes(self) -> list[Any]:
        return [self._table.dtype] if self.plain else self._table.dtypes.tolist()

    def guess(self, column: int) -> str:
        dtype = self._dtypes[column]
        if hasattr(dtype, "pyarrow_dtype"):
            return _guess_of_type(dtype.pyarrow_dtype)
        if hasattr(dtype, "categories"):
            dtype = dtype.categories.dtype
        elif isinstance(dtype, np.dtype) and dtype.kind == "O":
            return _guess_of_cell(self._first_cell(column))
        return "N" if dtype.kind in "iuf" else "T"

    def subset(self, positions: Any) -> Any:
        return self.given.take(positions)


class Polars(Frame):
    """A data frame or a series."""

    library = "polars"

    def __init__(self, given: Any, name: str) -> None:
        super().__init__(given, name)
        self.plain = not hasattr(given, "columns")
        self._table = given.to_frame(given.name or "value") if self.plain else given
        self.labels = self._table.columns

    def series(self, column: int) -> Any:
        """Returns a column."""
        return self._table.to_series(column)

    def _holds_objects(self, column: int) -> bool:
        return bool(self.series(column).dtype == sys.modules["polars"].Object)

    def arrow(self, column: int, compared: bool = False) -> Any:
        series = self.series(column)
        if self._holds_objects(column) or str(series.dtype).endswith("Int128"):
            return _arrow.from_cells(series.to_list(), compared)
        return series.to_arrow()

    def _first_cell(self, column: int) -> Any:
        return _first(self.series(column)) if self._holds_objects(column) else None

    def guess(self, column: int) -> str:
        dtype = inner = self.series(column).dtype
        while hasattr(inner, "inner"):
            inner = inner.inner
        return "T" if not inner.is_numeric() else "N" if inner is dtype else "L"


class Arrow(Frame):
    """A table, a record batch or an array."""

    library = "pyarrow"

    def __init__(self, given: Any, name: str) -> None:
        super().__init__(given, name)
        self.plain = isinstance(given, pa.Array | pa.ChunkedArray)
        self.labels = ["value"] if self.plain else given.schema.names

    def arrow(self, column: int, compared: bool = False) -> Any:
        return self.given if self.plain else self.given.column(column)

    def guess(self, column: int) -> str:
        return _guess_of_type(self.arrow(column).type)

    def subset(self, positions: Any) -> Any:
        rows = _arrow.from_numbers(positions)
        columns = [_arrow.take(self.arrow(i), rows) for i in range(len(self.labels))]
        if self.plain:
            return columns[0]
        return type(self.given).from_arrays(columns, schema=self.given.schema)


def _is(given: Any, module: str, *classes: str) -> bool:
    """Like `isinstance`, but imports nothing."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(given, tuple(getattr(loaded, c) for c in classes))


def wrap(given: Any, name: str) -> Data:
    """Returns the `Data` for any argument. What can be read only once is read here."""
    if isinstance(given, Data):
        return given
    if isinstance(given, np.ndarray):
        return _wrap_array(given, name)
    if isinstance(given, list | tuple | range):
        return _wrap_list(given, name)
    if isinstance(given, str | os.PathLike):
        return File(given, name)
    if _is(given, "sextant", "Index"):
        return cast(Data, given._as_data())
    if _is(given, "pandas", "DataFrame", "Series", "Index"):
        return Pandas(given, name)
    if _is(given, "polars", "DataFrame", "Series", "LazyFrame"):
        return Polars(given.collect() if _is(given, "polars", "LazyFrame") else given, name)
    if isinstance(given, pa.Table | pa.RecordBatch | pa.Array | pa.ChunkedArray):
        return Arrow(given, name)
    if _is(given, "scipy.sparse", "spmatrix", "sparray"):
        return Sparse(given, name)
    if _is(given, "duckdb", "DuckDBPyConnection"):
        return Arrow(pa.table(given.arrow()), name)
    if hasattr(given, "__arrow_c_stream__"):
        return Arrow(pa.table(given), name)
    if isinstance(given, Mapping):
        return _wrap_columns(given, name)
    if hasattr(given, "__array__"):
        return _wrap_array(np.asarray(given), name)
    if isinstance(given, Iterable) and not isinstance(given, bytes | bytearray):
        return _wrap_list(list(given), name)
    raise TypeError(
        f"{name} must be a list, an array, a data frame or a path, not {type(given).__name__}"
    )


def reconcile(first: Data, second: Data) -> None:
    """Has the two tables of a call read alike, or raises ValueError if they cannot be."""
    pair = (first, second)
    if any(isinstance(each, Frame) and not each.verbatim for each in pair):
        first.verbatim = second.verbatim = False
    # Java's sparse vectors have no width. Two widths mostly come from two vocabularies.
    if all(isinstance(each, Dense | Sparse) for each in pair):
        wanted, width = (math.prod(each.given.shape[1:]) for each in pair)
        if width != wanted and any(isinstance(each, Sparse) for each in pair):
            raise ValueError(f"{second.name} has {width} columns, but {first.name} has {wanted}")


def _wrap_array(array: Any, name: str) -> Data:
    if array.ndim == 0 or array.dtype.kind == "c":
        raise TypeError(f"{name} must be an array with rows, and with no complex numbers")
    if array.dtype.kind in "biuf":
        return Dense(array, name)
    if array.dtype.names:
        return Cells(array, name, array.dtype.names, array.__getitem__)
    if array.ndim == 2:
        return Cells(array, name, range(array.shape[1]), lambda column: array[:, column])
    return Cells(array, name, None, lambda _: array)


def _wrap_list(rows: Sequence[Any], name: str) -> Data:
    first = _first(rows)
    if isinstance(first, Mapping) and all(isinstance(row, Mapping) for row in rows):
        keys = list(dict.fromkeys(itertools.chain.from_iterable(rows)))
        return Cells(rows, name, keys, lambda key: [row.get(key) for row in rows])
    if (
        isinstance(first, tuple)
        and first
        and all(isinstance(row, tuple) and len(row) == len(first) for row in rows)
    ):
        labels = getattr(first, "_fields", range(len(first)))
        return Cells(
            rows, name, labels, lambda label: [*map(itemgetter(labels.index(label)), rows)]
        )
    return Cells(rows, name, None, lambda _: rows)


def _wrap_columns(given: Mapping[Any, Any], name: str) -> Data:
    if any(
        isinstance(cells, str | bytes) or not hasattr(cells, "__len__") for cells in given.values()
    ):
        raise TypeError(f"{name}: a dict must hold a list or an array for each column")
    lengths = set(map(len, given.values()))
    if len(lengths) > 1:
        raise ValueError(f"{name}: its columns differ in length: {sorted(lengths)}")

    def column(label: Any) -> Any:
        cells = given[label]
        return np.asanyarray(cells) if hasattr(cells, "__array__") else list(cells)

    return Cells(given, name, list(given), column, max(lengths, default=0))
