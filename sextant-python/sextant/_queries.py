"""An index's queries and their answers: one query or many, and the two arrays of `search`."""

from __future__ import annotations

import numbers
import os
from collections.abc import Iterable, Mapping, Sized
from collections.abc import Set as AbstractSet
from typing import Any, NamedTuple

import jpype
import numpy as np

from ._call import Call
from ._data import Data, Dense
from ._jvm import java_class
from ._results import Rows

_DONE, _TEXT_IDS = 0, 1
_MOST_QUICK_QUERIES = 16
_MOST_QUICK_MATCHES = 4096


class Holding(NamedTuple):
    """What an index's objects are, as far as that tells one query from many."""

    texts: bool
    """Texts, or hashes in text, that are not cut into fragments."""

    numbers: bool
    """Single numbers, so a flat array of queries is many."""


def in_a_batch(query: Any, holding: Holding) -> Any:
    """Returns a batch that holds `query`, or None if that is a batch already."""
    if isinstance(query, np.ndarray):
        if query.ndim == 0 or (
            query.ndim == 1 and query.dtype.kind in "biuf" and not holding.numbers
        ):
            return query[None]
        return None
    if isinstance(query, str | bytes | bytearray | AbstractSet):
        return [query]
    if isinstance(query, list | tuple):
        is_vector = bool(query) and all(isinstance(each, numbers.Real) for each in query)
        return [list(query)] if is_vector and not holding.numbers else None
    if isinstance(query, Mapping):
        is_row = any(
            isinstance(cell, str) or not isinstance(cell, Sized) for cell in query.values()
        )
        return [query] if is_row else None
    if hasattr(query, "tocsr"):
        return query.reshape(1, -1) if query.ndim == 1 else None
    is_table = hasattr(query, "__arrow_c_stream__") or hasattr(query, "__array__")
    is_table = is_table or hasattr(query, "collect") or hasattr(query, "arrow")
    if isinstance(query, np.generic) or not (is_table or isinstance(query, Iterable | os.PathLike)):
        return [query]
    return None


class Arrays:
    """The distances and ids of so many queries, which Java fills."""

    def __init__(self, call: Call, queries: int, k: int) -> None:
        self.distances = np.empty((queries, k))
        self.ids = np.empty((queries, k), np.int64)
        call.lent += self.distances, self.ids
        self.java = java_class("python.MatchArrays")(
            call.java, queries, k, self.distances.ctypes.data, self.ids.ctypes.data
        )

    def ids_among(self, ids: list[Any]) -> Any:
        """Returns the objects for which the matches' numbers stand, and None in spare places."""
        return np.array([*ids, None], object)[self.ids]


def arrays_of(call: Call, matches: Any, k: int, queries: Data) -> tuple[Any, Any]:
    """Returns the distances and ids of Java's `Matches`."""
    arrays = Arrays(call, int(matches.queries()), k)
    if arrays.java.fill(matches):
        return arrays.distances, arrays.ids
    rows = Rows(call, matches.rows(), [queries]).frame("pyarrow")
    return arrays.distances, arrays.ids_among(rows["match_id"].to_pylist())


def quick_form(batch: Any, k: int, holding: Holding) -> Any:
    """Returns what all the batches share that one `Quick` can take, or None if none takes this."""
    if type(batch) is np.ndarray:
        if batch.ndim != 2 or batch.dtype.kind not in "biuf" or not batch.dtype.isnative:
            return None
        form: Any = batch.shape, batch.dtype
        fits = batch.size > 0 and batch.itemsize <= 8
    elif type(batch) is list and holding.texts:
        form = len(batch)
        fits = 0 < form <= _MOST_QUICK_QUERIES and all(map(_is_printable, batch))
    else:
        return None
    size = len(batch)
    return (
        form if fits and size <= _MOST_QUICK_QUERIES and size * k <= _MOST_QUICK_MATCHES else None
    )


def _is_printable(text: Any) -> bool:
    """Such a text holds neither NUL nor a lone surrogate."""
    return type(text) is str and text.isprintable()


class Quick:
    """Java's `QuickSearch`, with the memory that it keeps. One thread uses it at a time."""

    def __init__(self, index: Any, limits: Any, batch: Any, k: int) -> None:
        # The call never ends: Java touches its memory only within `find`.
        self._call = Call()
        self._arrays = Arrays(self._call, len(batch), k)
        self._vectors = np.empty(batch.shape, batch.dtype) if type(batch) is np.ndarray else None
        table = None if self._vectors is None else Dense(self._vectors, "queries").table(self._call)
        self._java = java_class("python.QuickSearch")(
            self._call.java, index, limits, table, self._arrays.java
        )
        self._find = self._java.find

    def find(self, batch: Any) -> tuple[Any, Any] | None:
        """Returns the distances and ids, or None if the usual way must find them, or the fault."""
        try:
            if self._vectors is None:
                outcome = self._find("\0".join(batch))
            else:
                self._vectors[...] = batch
                outcome = self._find(None)
        except jpype.JException:
            return None
        arrays = self._arrays
        if outcome == _DONE:
            return arrays.distances.copy(), arrays.ids.copy()
        if outcome == _TEXT_IDS:
            return arrays.distances.copy(), arrays.ids_among(str(self._java.textIds()).split("\0"))
        return None
