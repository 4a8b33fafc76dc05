"""An index that stays open: Java's `TableIndex`."""

from __future__ import annotations

import operator
import os
import tempfile
import weakref
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import jpype
import numpy as np

from . import keywords as kw
from ._call import Call, run, translated
from ._data import Data, File, java_path, wrap
from ._functions import Function
from ._job import takes
from ._jvm import enter, java_class
from ._queries import Holding, Quick, arrays_of, in_a_batch, quick_form
from ._results import Rows
from ._spec import check_keywords, spec_of

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

T = TypeVar("T")

_MOST_QUICK_SEARCHES = 32
_NOT_SAVED = ("both_strands", "threads", "seed")
_NOT_JAVAS = ("progress", "among", "output")


class Index:
    """Records that are indexed once, and then searched and changed from any threads.

    `data` is whatever `search` takes. A record's id is its cell of `id`, its label in pandas'
    index, or else its position, which `add` continues.

    >>> index = Index(["receive", "deceive", "recipe"])
    >>> index.search("receve", k=2)
    (array([1., 2.]), array([0, 1]))
    """

    @takes(kw.Index)
    def __init__(self, data: Any, **keywords: Unpack[kw.Index]) -> None:
        given = wrap(data, "data")
        metric = keywords.get("metric")
        self._describe(keywords, given, Function(metric) if callable(metric) else None)

        def build(call: Call) -> Any:
            sextant = self._sextant(call, keywords, [given])
            read, _ = self._numbered(given, self._column)
            return sextant.index(read.table(call, stored=True))

        self._hold(self._runner(build, keywords.get("progress")))

    @classmethod
    @takes(kw.OpenIndex)
    def open(cls, path: kw.Path, **keywords: Unpack[kw.OpenIndex]) -> Self:
        """Opens a folder that `save` or `sextant index build` wrote, without loading it.

        It takes no lock, and changes stay in memory until `save`.
        """
        index = cls.__new__(cls)
        index._describe(keywords, File(path, "path"), None)
        index._open(path)
        return index

    def _describe(self, keywords: Mapping[str, Any], data: Data, function: Function | None) -> None:
        self._function = function
        self._unsaved = {name: keywords[name] for name in _NOT_SAVED if name in keywords}
        self._column = keywords.get("column")
        self._library = data.library
        self._labels = list(data.labels) if data.has_columns else []
        self._of_rows = isinstance(data.given, np.ndarray) and data.given.ndim == 2

    def _open(self, path: kw.Path) -> None:
        self._hold(
            self._runner(
                lambda call: self._sextant(call, self._unsaved, []).openIndex(java_path(path)),
                False,
            )
        )

    def _hold(self, java: Any) -> None:
        self._java = java
        self._quick: dict[Any, list[Quick]] = {}
        self._finalizer = weakref.finalize(
            self, _release, java_class("python.Indexes").release, java, os.getpid()
        )
        self._finalizer.atexit = False  # type: ignore[misc]  # The stubs lack this property.
        self._look()

    def _look(self) -> None:
        """An index that was empty learns what it holds from its first records."""
        shape = self._ask(java_class("python.Indexes").shapeOf)
        numbers = bool(shape.holdsNumbers()) if self._function is None else not self._of_rows
        self._holding = Holding(bool(shape.holdsText()), numbers)

    def search(
        self, queries: Any, k: int = 1, **keywords: Unpack[kw.IndexSearch]
    ) -> tuple[Any, Any]:
        """Returns the distances and ids of each query's `k` nearest records, nearest first.

        Both arrays have a row for each query, or are flat for a single text, vector or record.
        Where there are fewer matches, the distance is inf and the id is -1. Ids that are no
        integers come as objects, with None there.
        """
        batch = in_a_batch(queries, self._holding)
        k = operator.index(k)
        many = queries if batch is None else batch
        found = self._search_quickly(many, k, keywords)
        if found is None:
            check_keywords("Index.search", keywords, kw.IndexSearch.__annotations__)
            found = self._find(
                many,
                {**keywords, "k": k, "no_text": True},
                lambda call, search, table, data: arrays_of(call, search.find(table), k, data),
            )
        return found if batch is None else _of_one_query(*found)

    def _search_quickly(self, batch: Any, k: int, keywords: Mapping[str, Any]) -> Any:
        form = quick_form(batch, k, self._holding)
        if form is None or self._function is not None or k < 1:
            return None
        key: Any = form, k
        if keywords:
            if not all(map(_is_plain, keywords.values())) or "among" in keywords:
                return None
            key = form, k, repr(keywords)
        enter()
        idle = self._quick.get(key)
        if idle is None:
            check_keywords("Index.search", keywords, kw.IndexSearch.__annotations__)
            if len(self._quick) >= _MOST_QUICK_SEARCHES:
                self._quick.clear()
            idle = self._quick[key] = []
        try:
            quick = idle.pop()
        except IndexError:
            quick = self._ask(Quick, self._limits({**keywords, "k": k}, None), batch, k)
        found = quick.find(batch)
        idle.append(quick)
        return found

    @takes(kw.IndexWithin)
    def within(
        self, queries: Any, radius: float | None = None, **keywords: Unpack[kw.IndexWithin]
    ) -> Any:
        """Returns the frame of `sextant.search`: the matches within `radius` or `min_similarity`.

        It has their ranks, texts and kept columns. `k` keeps the nearest, and needs no radius.

        >>> Index(["receive", "deceive", "recipe"]).within("receve", 1)["match"].to_pylist()
        ['receive']
        """

        def rows(call: Call, search: Any, table: Any, data: Data) -> Any:
            return Rows(call, search.rows(table), [data]).frame(data.library or self._library)

        batch = in_a_batch(queries, self._holding)
        return self._find(queries if batch is None else batch, {**keywords, "radius": radius}, rows)

    @takes(kw.IndexCount)
    def count(
        self, queries: Any, radius: float | None = None, **keywords: Unpack[kw.IndexCount]
    ) -> Any:
        """Returns how many records lie within the limit: an array, or an int for a single query."""
        batch = in_a_batch(queries, self._holding)
        counts = self._find(
            queries if batch is None else batch,
            {**keywords, "radius": radius},
            lambda _call, search, table, _data: np.array(search.count(table), np.int64),
        )
        return int(counts[0]) if batch is not None and len(counts) == 1 else counts

    def _find(
        self, queries: Any, keywords: Mapping[str, Any], answer: Callable[[Call, Any, Any, Data], T]
    ) -> T:
        given = wrap(queries, "queries")
        column = keywords.get("right_column")
        among = None if keywords.get("among") is None else _spelled(keywords["among"])

        def work(call: Call, index: Any) -> T:
            search = index.prepare(self._limits(keywords, given))
            if among is not None:
                search = search.among(java_class("python.Indexes").listOf(among))
            read, taken = self._numbered(given, self._column if column is None else column)
            try:
                return answer(call, search, read.table(call), read)
            finally:
                self._forget(taken)

        return self._run(work, keywords.get("progress"))

    def _limits(self, keywords: Mapping[str, Any], queries: Data | None) -> Any:
        settings = {name: value for name, value in keywords.items() if name not in _NOT_JAVAS}
        if self._function is not None:
            settings["right_column"] = None
        return spec_of(settings, [self._as_data(), *([] if queries is None else [queries])])

    @takes(kw.IndexAdd)
    def add(self, data: Any, **keywords: Unpack[kw.IndexAdd]) -> None:
        """Adds records: all, or none if one is refused. Vectors may be of a wider type.

        With `replace`, a record takes the place of the one that has its id.
        """
        batch = None if isinstance(data, str) else in_a_batch(data, self._holding)
        given = wrap(data if batch is None else batch, "data")
        settings = {name: value for name, value in keywords.items() if name not in _NOT_JAVAS}

        def work(call: Call, index: Any) -> None:
            read, taken = self._numbered(given, self._column)
            try:
                index.add(read.table(call, stored=True), spec_of(settings, [given]))
            except jpype.JException:
                self._forget(taken)
                raise

        self._run(work, keywords.get("progress"))
        self._look()

    def remove(self, ids: Any) -> None:
        """Removes the record with an id, or those with several. If one is not there, none goes."""
        spelled = _spelled(ids)
        self._run(lambda _, index: index.remove(java_class("python.Indexes").listOf(spelled)))

    def compact(self, *, progress: bool | None = None) -> None:
        """Merges what was added, drops what was removed, and fits the filter and weights anew."""
        self._run(lambda _, index: index.compact(), progress)

    def refresh(self) -> bool:
        """Moves an opened index to its folder's last commit, and returns whether that is new."""
        moved = bool(self._run(lambda _, index: index.refresh(), False))
        self._look()
        return moved

    def save(self, path: kw.Path, *, overwrite: bool = False) -> None:
        """Writes the folder that `open` and the command line read, in one atomic step.

        Unless it may `overwrite`, it raises FileExistsError in place of losing another index, or
        what others have changed since this one was opened or saved there.
        """
        if self._function is not None:
            raise ValueError("a folder cannot hold Python's objects and function; pickle the index")
        self._run(lambda _, index: (index.overwrite if overwrite else index.save)(java_path(path)))

    def close(self) -> None:
        """Frees the memory now, as dropping the index does. It saves nothing."""
        self._finalizer()
        self._quick.clear()

    @property
    def metric(self) -> Any:
        """The distance's name and parameters, or the function's `Metric`."""
        if self._function is not None:
            return self._function.metric
        return str(self._ask(lambda index: index.info().metric()))

    @property
    def dimensions(self) -> int | None:
        """How many numbers each vector has, if the records are dense vectors."""
        found = int(self._ask(lambda index: index.dimensions()))
        return found if found > 0 and self._function is None else None

    def __len__(self) -> int:
        return int(self._ask(lambda index: index.size()))

    def __repr__(self) -> str:
        if not self._finalizer.alive:
            return "<sextant.Index, closed>"
        metric = self.metric if self._function is None else self._function.metric.function
        return (
            f"<sextant.Index of {len(self):,} records under {getattr(metric, '__name__', metric)}>"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        with tempfile.TemporaryDirectory() as folder:
            self._run(lambda _, index: index.save(java_path(folder)), False)
            files = {file.name: file.read_bytes() for file in Path(folder).iterdir()}
        live = ("_java", "_quick", "_finalizer", "_holding")
        return {name: value for name, value in vars(self).items() if name not in live} | {
            "files": files
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # The index has mapped the files by the time that they are deleted.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for name, content in vars(self).pop("files").items():
                Path(folder, name).write_bytes(content)
            self._open(folder)

    def _as_data(self) -> Data:
        """Returns the present records, as the commands take them."""
        return _Records(self)

    def _sextant(self, call: Call, keywords: Mapping[str, Any], tables: list[Data]) -> Any:
        settings = {name: value for name, value in keywords.items() if name not in _NOT_JAVAS}
        if self._function is None:
            return call.java.sextant(spec_of(settings, tables))
        settings = self._function.settings(settings, tables)
        if not tables:
            del settings["column"]
        return self._function.given_to(call.java.sextant(spec_of(settings, tables)))

    def _numbered(self, data: Data, column: Any) -> tuple[Data, range]:
        return (data, range(0)) if self._function is None else self._function.number(data, column)

    def _forget(self, taken: range) -> None:
        if self._function is not None:
            self._function.forget(taken)

    def _runner(self, work: Callable[[Call], T], progress: bool | None) -> T:
        return (run if self._function is None else self._function.run)(work, progress)

    def _run(self, work: Callable[[Call, Any], T], progress: bool | None = None) -> T:
        """Returns `work(call, index)`, which Ctrl-C can stop."""
        during = java_class("python.Indexes").during
        return self._while_open(
            lambda: self._runner(lambda call: work(call, during(call.java, self._java)), progress)
        )

    def _ask(self, question: Callable[..., T], *arguments: Any) -> T:
        """Returns `question(index, *arguments)`, which takes no time."""
        enter()
        return self._while_open(lambda: translated(question, self._java, *arguments))

    def _while_open(self, function: Callable[[], T]) -> T:
        if self._finalizer.alive:
            try:
                return function()
            except RuntimeError:
                if self._finalizer.alive:
                    raise
        raise ValueError("the index is closed")


class _Records(Data):
    """An index as an argument of a command, which takes it as it takes a saved one."""

    def __init__(self, index: Index) -> None:
        super().__init__(index, "index")
        self.library = index._library
        self.labels = index._labels

    def table(self, call: Call, stored: bool = False) -> Any:
        if self.given._function is not None:
            raise TypeError("an index under a function is no table; pass the objects themselves")
        return self.given._ask(lambda index: index.asTable())


def _release(release: Callable[[Any], None], index: Any, process: int) -> None:
    # A forked child cannot call Java.
    if os.getpid() == process:
        release(index)


def _of_one_query(distances: Any, ids: Any) -> tuple[Any, Any]:
    # An index of fragments cuts a query into several.
    return (distances[0], ids[0]) if len(ids) == 1 else (distances, ids)


def _is_plain(value: Any) -> bool:
    """Says whether `repr` tells a keyword's value from any other."""
    if type(value) is dict:
        return all(map(_is_plain, value.items()))
    if type(value) in (list, tuple):
        return all(map(_is_plain, value))
    return value is None or type(value) in (str, int, float, bool)


def _spelled(ids: Any) -> list[str]:
    """Returns one id or several as Java's texts."""
    for method in ("to_pylist", "to_list"):
        ids = getattr(ids, method)() if hasattr(ids, method) else ids
    if isinstance(ids, np.ndarray | np.generic):
        ids = np.ravel(ids).tolist()
    several = isinstance(ids, Iterable) and not isinstance(ids, str)
    return [
        each.isoformat() if hasattr(each, "isoformat") else str(each)
        for each in (ids if several else [ids])
    ]
