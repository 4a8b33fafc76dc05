"""The objects that a table holds for a Python function, and the table that Java gets instead."""

from __future__ import annotations

import numbers
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from . import _arrow
from ._data import Arrow, Cells, Data, Frame, Pandas, Polars, Sparse

NUMBERS = "__object__"
"""The label of the column that holds the objects' numbers."""


def objects_of(data: Data, column: Any) -> Sequence[Any]:
    """Returns a column's cells, or tuples for several. With none, each row is an object."""
    if data.is_file:
        raise TypeError(
            f"{data.name}: a function compares Python objects, so read the file into a list or a "
            "data frame first"
        )
    if column is not None and data.has_columns:
        if isinstance(column, str) or not isinstance(column, Iterable) or column in [*data.labels]:
            return _cells(data, _position(data, column))
        return list(zip(*(_cells(data, _position(data, each)) for each in column), strict=True))
    given = data.given
    if isinstance(data, Sparse):
        matrix = given.tocsr()
        return [matrix[row : row + 1] for row in range(len(data))]
    if isinstance(given, np.ndarray):
        if given.ndim == 1 and given.dtype.kind in "biufSU":
            return list(given.tolist())
        # An index must not change with the caller's array, nor the array through the function.
        rows = np.array(given, order="C")
        rows.flags.writeable = False
        return list(rows)
    if isinstance(data, Cells) and not isinstance(given, Mapping):
        return list(given)
    columns = [_cells(data, column) for column in range(len(data.labels))]
    if data.plain:
        return columns[0]
    return [dict(zip(data.labels, row, strict=True)) for row in zip(*columns, strict=True)]


def _position(data: Data, label: Any) -> int:
    labels = list(data.labels)
    if label in labels:
        return labels.index(label)
    if isinstance(label, numbers.Integral) and -len(labels) <= int(label) < len(labels):
        return int(label) % len(labels)
    raise ValueError(f"{data.name}: there is no column {label!r}; it has {labels}")


def _cells(data: Data, column: int) -> list[Any]:
    if isinstance(data, Pandas | Polars):
        return list(data.series(column).to_list())
    if isinstance(data, Arrow):
        return list(data.arrow(column).to_pylist())
    assert isinstance(data, Cells)
    return list(data.cells(column))


def with_numbers(data: Data, cells: Any) -> Frame:
    """Returns a table of the same kind, with the same ids and columns, and `cells` as one more."""
    given, name = data.given, data.name
    table: Frame
    if isinstance(data, Pandas):
        if data.plain:
            table = Pandas(sys.modules["pandas"].Series(cells, data.index, name=NUMBERS), name)
        else:
            wider = given.copy(deep=False)
            wider.columns = given.columns.to_flat_index()
            wider[NUMBERS] = cells
            table = Pandas(wider, name)
    elif isinstance(data, Polars):
        series = sys.modules["polars"].Series(NUMBERS, cells)
        table = Polars(series if data.plain else given.with_columns(series), name)
    elif isinstance(data, Arrow) and not data.plain:
        table = Arrow(pa.table(given).append_column(NUMBERS, _arrow.from_numbers(cells)), name)
    elif isinstance(data, Cells) and data.has_columns:
        labels = [*data.labels, NUMBERS]
        table = Cells(
            given,
            name,
            labels,
            lambda label: cells if label is NUMBERS else data.cells(labels.index(label)),
            len(data),
        )
    else:
        table = Cells(cells, name, None, lambda _: cells)
        table.labels, table.library = [NUMBERS], data.library
    return table
