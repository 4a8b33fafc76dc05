"""Makes Arrow arrays of Python's cells, and lends their buffers to Java.

`pyarrow.array` imports pandas, which takes longer than most jobs. So the usual arrays are made
from buffers.
"""

from __future__ import annotations

import itertools
import numbers
from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from typing import Any

import numpy as np
import pyarrow as pa

from ._call import Call
from ._jvm import java_class

_LISTS = (list, tuple, np.ndarray, range)
_BYTES = (bytes, bytearray, memoryview)
_DIGITS_OF_UNIT = {"ms": 3, "us": 6, "ns": 9}


def is_missing(cell: Any) -> bool:
    """Says whether a cell is None, NaN, or what pandas and NumPy have for those."""
    if isinstance(cell, float | np.floating | np.datetime64):
        return bool(cell != cell)  # noqa: PLR0124
    return cell is None or type(cell).__name__ in ("NAType", "NaTType", "MaskedConstant")


def _bitmap(flags: Any) -> Any:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def _validity(empty: Any) -> Any:
    return None if empty is None else _bitmap(~empty)


def from_numbers(values: Any, empty: Any = None) -> Any:
    """Wraps a NumPy vector of numbers or booleans. `empty` marks the nulls."""
    values = np.ascontiguousarray(values, values.dtype.newbyteorder("="))
    data = _bitmap(values) if values.dtype == bool else pa.py_buffer(values)
    kind = pa.from_numpy_dtype(values.dtype)
    return pa.Array.from_buffers(kind, len(values), [_validity(empty), data])


def from_offsets(kind: Any, offsets: Any, data: Any, empty: Any = None) -> Any:
    """Wraps texts or bytes that lie end to end."""
    buffers = [_validity(empty), pa.py_buffer(offsets), pa.py_buffer(data)]
    return pa.Array.from_buffers(kind, len(offsets) - 1, buffers)


def _offsets(cells: Sequence[Any]) -> Any:
    offsets = np.zeros(len(cells) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, cells), np.int64, len(cells)), out=offsets[1:])
    return offsets


def _from_texts(cells: Sequence[str], empty: Any = None) -> Any:
    # One text with NUL between the cells is encoded and cut up far faster than each on its own.
    joined = "\0".join(cells).encode()
    gaps = (np.frombuffer(joined, np.uint8) == 0).nonzero()[0]
    if len(gaps) != len(cells) - 1:
        encoded = [cell.encode() for cell in cells]
        return from_offsets(pa.large_string(), _offsets(encoded), b"".join(encoded), empty)
    offsets = np.zeros(len(cells) + 1, np.int64)
    offsets[1:-1] = gaps - np.arange(len(gaps))
    offsets[-1] = len(joined) - len(gaps)
    return from_offsets(pa.large_string(), offsets, joined.translate(None, b"\0"), empty)


def from_cells(cells: Sequence[Any], compared: bool = False) -> Any:
    """Converts Python objects. Those of mixed or unknown types become their text.

    Raises TypeError if they are `compared` and that text would mean nothing.
    """
    try:
        return _from_texts(cells)
    except TypeError:
        pass
    kinds = set(map(type, cells))
    empty = None
    present = cells
    if not kinds <= {int, float, bool, bytes, set, frozenset, *_LISTS} or (
        float in kinds and not kinds <= {int, float}
    ):
        empty = np.fromiter(map(is_missing, cells), bool, len(cells))
        present = list(itertools.compress(cells, (~empty).tolist()))
        kinds = set(map(type, present))

    def all_are(kind: Any) -> bool:
        return all(issubclass(each, kind) for each in kinds)

    def filled(blank: Any) -> Sequence[Any]:
        if empty is None:
            return cells
        return [blank if gap else cell for cell, gap in zip(cells, empty.tolist(), strict=True)]

    if all_are(str):
        return _from_texts(filled(""), empty)
    if all_are(_BYTES):
        parts = list(map(bytes, filled(b"")))
        return from_offsets(pa.large_binary(), _offsets(parts), b"".join(parts), empty)
    if all_are(bool | np.bool_):
        return from_numbers(np.array(filled(False), bool), empty)
    if all_are(numbers.Integral):
        wholes = filled(0) if kinds == {int} else list(map(int, filled(0)))
        for dtype in ("i8", "u8"):
            if np.iinfo(dtype).min <= min(wholes) and max(wholes) <= np.iinfo(dtype).max:
                return from_numbers(np.array(wholes, dtype), empty)
    elif all_are(numbers.Real):
        dtype = "f4" if kinds == {np.float32} else "f8"
        return from_numbers(np.fromiter(filled(0), dtype, len(cells)), empty)
    elif all_are((*_LISTS, AbstractSet)):
        return _from_lists(filled(()), kinds, empty, compared)
    elif (kinds == {dict} and not compared) or (
        len(kinds) == 1
        and type(present[0]).__module__.startswith(("datetime", "decimal", "pandas"))
    ):
        try:
            return pa.array(filled(None))
        except (pa.ArrowException, OverflowError):
            pass
    for kind in kinds if compared else ():
        if issubclass(kind, dict) or (
            kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__
        ):
            raise TypeError(
                f"no built-in metric compares objects of type {kind.__name__}; "
                "convert them, or pass a function as `metric`"
            )
    return _from_texts(list(map(str, filled(""))), empty)


def _from_lists(cells: Sequence[Any], kinds: set[type], empty: Any, compared: bool) -> Any:
    if kinds == {np.ndarray}:
        cells = [np.ravel(cell) for cell in cells]
        items = from_vector(np.concatenate([cell for cell in cells if len(cell)] or [[]]), compared)
    else:
        # Members of a set are tokens, even if they are numbers, and have no order of their own.
        cells = [
            sorted(map(str, cell)) if isinstance(cell, AbstractSet) else cell for cell in cells
        ]
        items = from_cells(list(itertools.chain.from_iterable(cells)), compared)
    buffers = [_validity(empty), pa.py_buffer(_offsets(cells))]
    return pa.Array.from_buffers(pa.large_list(items.type), len(cells), buffers, children=[items])


def from_vector(values: Any, compared: bool = False) -> Any:
    """Converts a NumPy array's cells along its first axis."""
    if values.ndim > 1:
        return from_cells(list(values), compared)
    if isinstance(values, np.ma.MaskedArray):
        return from_cells(values.tolist(), compared)
    if values.dtype.kind in "biuf":
        return from_numbers(values if values.itemsize <= 8 else values.astype(np.float64))
    if values.dtype.kind == "S":
        # NumPy drops their trailing zeros, so these can hold text, but no bits.
        return from_cells([cell.decode(errors="surrogateescape") for cell in values.tolist()])
    if values.dtype.kind in "mM":
        unit = np.datetime_data(values.dtype)[0]
        if unit not in _DIGITS_OF_UNIT:
            unit = "D" if values.dtype.kind == "M" and unit in "YMWD" else "ms"
        return pa.array(values.astype(f"{values.dtype.kind}8[{unit}]"))
    return from_cells(values.tolist(), compared)


def whole(array: Any) -> Any:
    """Returns an array, or the chunks of one, in one piece and with no views."""
    if pa.types.is_string_view(array.type) or pa.types.is_binary_view(array.type):
        text = pa.types.is_string_view(array.type)
        array = array.cast(pa.large_string() if text else pa.large_binary())
    if not isinstance(array, pa.ChunkedArray):
        return array
    if array.num_chunks == 1:
        return array.chunk(0)
    if array.nbytes >= 2**31 and pa.types.is_string(array.type):
        array = array.cast(pa.large_string())
    return array.combine_chunks()


def take(array: Any, rows: Any) -> Any:
    """Gathers the cells at an Arrow array of positions, in the array's own type."""
    return whole(array).take(rows).cast(array.type)


def lend(call: Call, array: Any, compared: bool) -> Any:
    """Returns Java's `ArrowColumn` on the buffers of an array."""
    array = whole(array)
    kind, types = array.type, pa.types
    items = None
    precision = scale = 0
    if types.is_string(kind) or types.is_large_string(kind):
        name, width = "TEXT", 4 if types.is_string(kind) else 8
    elif types.is_binary(kind) or types.is_large_binary(kind):
        name, width = "BYTES", 4 if types.is_binary(kind) else 8
    elif types.is_integer(kind):
        name, width = "SIGNED" if types.is_signed_integer(kind) else "UNSIGNED", kind.byte_width
    elif types.is_floating(kind):
        name, width = "FLOAT", kind.byte_width
    elif types.is_boolean(kind):
        name, width = "BOOLEAN", 0
    elif types.is_list(kind) or types.is_large_list(kind):
        name, width = "LIST", 4 if types.is_list(kind) else 8
        items = lend(call, array.values, compared)
    elif types.is_fixed_size_list(kind):
        name, width = "FIXED_LIST", kind.list_size
        items = lend(call, array.values, compared)
    elif types.is_decimal(kind):
        name, width, precision, scale = "DECIMAL", 8, kind.precision, kind.scale
        array = array.cast(pa.large_string())
    elif types.is_date(kind):
        name, width, array = "DATE", 4, array.cast(pa.date32(), safe=False)
    elif types.is_time(kind):
        name, width, array = "TIME", 8, array.cast(pa.time64("ns"))
    elif types.is_timestamp(kind):
        name, width = "INSTANT" if kind.tz else "TIMESTAMP", 8
        array = array.cast(pa.timestamp("ms", kind.tz)) if kind.unit == "s" else array
        scale = _DIGITS_OF_UNIT[array.type.unit]
    else:
        return lend(call, _simplified(array, compared), compared)
    buffers = array.buffers()[: 2 if items is not None else 3]
    call.lent.append(array)
    layout = [width, precision, scale, array.offset]
    for buffer in (*buffers, None)[:3]:
        layout += (0, 0) if buffer is None else (buffer.address, buffer.size)
    return java_class("python.ArrowColumn")(call.java, name, items, layout)


def _simplified(array: Any, compared: bool) -> Any:
    kind = array.type
    if pa.types.is_dictionary(kind):
        return whole(array.dictionary).take(array.indices)
    if pa.types.is_fixed_size_binary(kind):
        return array.cast(pa.large_binary())
    if pa.types.is_duration(kind):
        return array.cast(pa.int64())
    if isinstance(kind, pa.BaseExtensionType) and kind.extension_name != "arrow.uuid":
        return array.storage
    cells = array.to_pylist()
    if pa.types.is_struct(kind) and not compared:
        cells = [None if cell is None else str(cell) for cell in cells]
    return from_cells(cells, compared)
