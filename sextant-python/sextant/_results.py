"""Turns Java's results into the caller's kind of frame."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from . import _arrow
from ._call import Call
from ._data import ROW_LABELS, Data, Frame, Library, Pandas, Polars
from ._jvm import java_class

_UNIT_OF_DIGITS = {3: "ms", 6: "us", 9: "ns"}


class Numbers:
    """A column of numbers, and which of its cells are empty, if any are."""

    def __init__(self, values: Any, empty: Any) -> None:
        self.values = values
        self.empty = empty

    @cached_property
    def arrow(self) -> Any:
        return _arrow.from_numbers(self.values, self.empty)


class Rows:
    """Java's `Result`, which runs here, for the `tables` that it was computed from."""

    def __init__(self, call: Call, result: Any, tables: Sequence[Data]) -> None:
        self._call = call
        self._tables = tables
        self._java = java_class("python.ResultBuffers")(call.java, result)
        self._size = int(self._java.size())
        parts = str(self._java.describe([table.java_frame for table in tables])).split("\0")
        self._columns = list(zip(parts[::2], parts[1::2], strict=True))
        self._records: dict[int, Numbers] = {}

    def records(self, column: int = 0) -> Numbers:
        """Returns the positions of the rows that a column of ids names, in a table in memory."""
        if column not in self._records:
            self._records[column] = self._longs(column, True)
        return self._records[column]

    def frame(self, library: Library | None = None, aligned: bool = False) -> Any:
        """Returns a frame of the first table's library that has one.

        If the rows are `aligned` with those of a pandas table, they get its index.
        """
        library = library or next((t.library for t in self._tables if t.library), None) or "pyarrow"
        columns = {name: self._column(i, library) for i, (name, _) in enumerate(self._columns)}
        if library == "pyarrow":
            return pa.Table.from_arrays(list(map(_as_arrow, columns.values())), list(columns))
        if library == "polars":
            return sys.modules["polars"].DataFrame(list(map(_as_polars, columns, columns.values())))
        first = self._tables[0]
        cells = {name: _as_pandas(column) for name, column in columns.items()}
        frame = sys.modules["pandas"].DataFrame(cells, copy=False)
        if aligned and isinstance(first, Pandas) and self._columns[0][1].startswith("rows:"):
            frame.index = first.index[: self._size]
        return frame

    def _column(self, column: int, library: Library) -> Any:
        how, *details = self._columns[column][1].split(":")
        if how == "long":
            return self._longs(column, False)
        if how == "double":
            values = self._buffer(np.float64)
            gaps = self._java.writeDoubles(column, values.ctypes.data)
            return Numbers(values, np.isnan(values) if gaps else None)
        if how == "text":
            return self._texts(column, details[0], int(details[1]), int(details[2]))
        table, own, shared = map(int, details)
        source = self._tables[table]
        assert isinstance(source, Frame)
        return _gather(source, own, self.records(shared), library)

    def _buffer(self, dtype: Any, size: int | None = None) -> Any:
        buffer = np.empty(self._size if size is None else size, dtype)
        self._call.lent.append(buffer)
        return buffer

    def _longs(self, column: int, of_records: bool) -> Numbers:
        values = self._buffer(np.int64)
        gaps = self._java.writeLongs(column, of_records, values.ctypes.data)
        return Numbers(values, values < 0 if gaps else None)

    def _texts(self, column: int, held: str, precision: int, scale: int) -> Any:
        offsets, empty = self._buffer(np.int64, self._size + 1), self._buffer(bool)
        offsets[0] = 0
        self._java.writeEnds(column, offsets[1:].ctypes.data, empty.ctypes.data)
        data = self._buffer(np.uint8, offsets[-1])
        self._java.writeText(data.ctypes.data, len(data))
        texts = _arrow.from_offsets(pa.large_string(), offsets, data, empty)
        if held == "decimal":
            return texts.cast(pa.decimal128(precision, scale))
        if held in ("timestamp", "instant"):
            zone = "UTC" if held == "instant" else None
            return texts.cast(pa.timestamp(_UNIT_OF_DIGITS[scale], zone))
        kinds = {"integer": "int64", "unsigned": "uint64", "number": "float64", "date": "date32"}
        return texts if held == "text" else texts.cast(kinds.get(held, held))


def _gather(table: Frame, column: int, rows: Numbers, library: Library) -> Any:
    """Returns the caller's own cells, in their own type if the result is of the same library."""
    if isinstance(table, Pandas):
        cells = _gather_pandas(table, column, rows)
        return cells if library == "pandas" else Pandas(cells, table.name).arrow(0)
    if column == ROW_LABELS:
        return Numbers(rows.values.copy(), rows.empty)
    if isinstance(table, Polars) and library == "polars":
        return table.series(column).gather(_as_polars("", rows))
    return _arrow.take(table.arrow(column), rows.arrow)


def _gather_pandas(table: Pandas, column: int, rows: Numbers) -> Any:
    pandas = sys.modules["pandas"]
    source = table.index.to_flat_index() if column == ROW_LABELS else table.series(column)
    if isinstance(source, pandas.RangeIndex):
        labels = Numbers(source.start + source.step * rows.values, rows.empty)
        return pandas.Series(_as_pandas(labels), copy=False)
    cells = source.array
    if rows.empty is not None and isinstance(source.dtype, np.dtype) and source.dtype.kind in "biu":
        # NumPy's whole numbers have no gaps, and floats would round long ids.
        cells = pandas.array(source.to_numpy())
    taken = cells.take(rows.values, allow_fill=rows.empty is not None)
    # Without a dtype, pandas would infer another for objects.
    return pandas.Series(taken, dtype=object if source.dtype == object else None, copy=False)


def _as_arrow(column: Any) -> Any:
    return column.arrow if isinstance(column, Numbers) else column


def _as_polars(name: str, column: Any) -> Any:
    polars = sys.modules["polars"]
    if isinstance(column, Numbers) and column.empty is None:
        return polars.Series(name, column.values)
    return polars.Series(name, _as_arrow(column))


def _as_pandas(column: Any) -> Any:
    pandas = sys.modules["pandas"]
    if isinstance(column, Numbers):
        if column.empty is None or column.values.dtype.kind == "f":
            return column.values
        return pandas.arrays.IntegerArray(column.values, column.empty.copy())
    if not isinstance(column, pa.Array):
        return column
    if column.null_count and (pa.types.is_integer(column.type) or column.type == pa.bool_()):
        # With gaps these would become floats, which round long ids.
        nullable = pandas.array(np.empty(0, column.type.to_pandas_dtype())).dtype
        return nullable.__from_arrow__(column)
    return column.to_pandas()
