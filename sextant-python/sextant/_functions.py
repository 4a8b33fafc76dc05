"""A Python function as the distance. Its objects stay here, and Java knows each by a number."""

from __future__ import annotations

import ctypes
import dataclasses
import re
import reprlib
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import jpype
import numpy as np

from ._arrow import is_missing
from ._call import Call, python_error, run_here
from ._data import Data
from ._jvm import java_class
from ._objects import NUMBERS, objects_of, with_numbers

T = TypeVar("T")

_NAME = "function"
_FACTS = ("triangle_inequality", "embeds_in_hilbert_space", "whole_numbers", "has_similarity")
_FOR_BUILT_IN = ("field", "clean", "ignore_case", "as_", "fragments", "iupac", "both_strands")

_restore_error = ctypes.PYFUNCTYPE(None, *[ctypes.c_void_p] * 3)(
    ("PyErr_Restore", ctypes.pythonapi)
)
_short = reprlib.Repr()
_short.maxstring = _short.maxother = 80


@dataclasses.dataclass(frozen=True)
class Metric:
    """A distance function, with what it promises. A bare function has these defaults.

    >>> from sextant import search
    >>> squared = Metric(lambda a, b: (a - b) ** 2, triangle_inequality=False)
    >>> search([1, 2, 4], [5], metric=squared, k=2)["distance"].to_pylist()
    [1.0, 9.0]
    """

    function: Callable[[Any, Any], float]
    """Takes two objects, the query first, and returns a number from 0 up."""

    _: dataclasses.KW_ONLY

    triangle_inequality: bool = True
    """It is a metric: also symmetric, and 0 from an object to itself. If not, all is measured."""

    embeds_in_hilbert_space: bool = False
    """Points in a Euclidean space could have just these distances, which spares most calls."""

    whole_numbers: bool = False
    """Every distance is whole, which tightens the bounds."""

    has_similarity: bool = False
    """1 minus the distance is a similarity, so `min_similarity` applies."""

    lower_bound: Callable[[Any, Any], float] | None = None
    """A much cheaper function that is never above the distance. It spares calls in a scan."""

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(f"`function` must be callable, not {type(self.function).__name__}")
        if self.lower_bound is not None and not callable(self.lower_bound):
            raise TypeError(
                f"`lower_bound` must be callable, not {type(self.lower_bound).__name__}"
            )
        if self.embeds_in_hilbert_space and not self.triangle_inequality:
            raise ValueError("`embeds_in_hilbert_space` needs `triangle_inequality`")

    def __call__(self, a: Any, b: Any) -> float:
        return self.function(a, b)


# Pickles then hold the public name.
Metric.__module__ = "sextant"


class Function:
    """A `Metric` and the objects that it measures. Java may call it only within `run`."""

    def __init__(
        self, metric: Callable[[Any, Any], float], objects: dict[int, Any] | None = None
    ) -> None:
        self.metric = metric if isinstance(metric, Metric) else Metric(metric)
        self._objects = {} if objects is None else objects
        self._next = max(self._objects, default=-1) + 1
        self._lock = threading.Lock()
        # Java holds only their addresses.
        self._distance = _by_number(self.metric.function, self._objects)
        bound = self.metric.lower_bound
        self._bound = None if bound is None else _by_number(bound, self._objects)

    def __reduce__(self) -> tuple[Any, ...]:
        return Function, (self.metric, self._objects.copy())

    def number(self, data: Data, column: Any) -> tuple[Data, range]:
        """Returns `data` with a column of its objects' numbers, and those numbers."""
        objects = objects_of(data, column)
        with self._lock:
            taken = range(self._next, self._next + len(objects))
            self._next = taken.stop
        cells = np.full(len(objects), np.nan)
        # Copies share a number, so Java measures them once. Other objects may be equal by `==`
        # and still differ to the function.
        first: dict[int | str, int] = {}
        for row, (each, number) in enumerate(zip(objects, taken, strict=True)):
            if not is_missing(each):
                cells[row] = shared = first.setdefault(
                    each if type(each) is str else id(each), number
                )
                self._objects[shared] = each
        return with_numbers(data, cells), taken

    def forget(self, taken: range) -> None:
        """Lets go of objects that Java no longer holds, such as queries."""
        for number in taken:
            self._objects.pop(number, None)

    def settings(self, keywords: Mapping[str, Any], tables: Sequence[Data]) -> dict[str, Any]:
        """Returns the keywords for Java, once `tables` are numbered."""
        for keyword in _FOR_BUILT_IN:
            if keywords.get(keyword) is not None and keywords[keyword] is not False:
                raise ValueError(f"`{keyword}` does not go with a function as `metric`")
        for keyword, among in (("column", tables), ("right_column", tables[1:])):
            if keywords.get(keyword) is not None and not any(t.has_columns for t in among):
                raise ValueError(f"with a function as `metric`, `{keyword}` needs a data frame")
        return {**keywords, "metric": _NAME, "column": NUMBERS, "right_column": None}

    def given_to(self, sextant: Any) -> Any:
        """Returns Java's `Sextant`, which then knows the function."""
        return java_class("python.PythonFunction").addTo(
            sextant,
            _NAME,
            id(self._distance),
            0 if self._bound is None else id(self._bound),
            [fact.upper() for fact in _FACTS if getattr(self.metric, fact)],
            jpype.JProxy("java.util.function.ToLongFunction", dict={"applyAsLong": _address_of}),
        )

    def run(self, work: Callable[[Call], T], progress: bool | None = None) -> T:
        """Returns `work(call)`. The function runs on the caller's thread, and so sees Ctrl-C."""
        return run_here(work, progress, self._python_error)

    def _python_error(self, error: Any) -> BaseException:
        exception = java_class("python.PythonFunction").exceptionIn(error)
        if exception is not None:
            try:
                _restore_error(*map(int, exception))
            except BaseException as raised:  # noqa: BLE001 (the caller raises it)
                return raised.with_traceback(raised.__traceback__ and raised.__traceback__.tb_next)
        if not isinstance(error, java_class("metric.MetricViolationException")):
            return python_error(error)
        message = str(error.problem())
        for fact in _FACTS:
            message = message.replace(fact.upper(), f"`{fact}`")
        message = re.sub(r"\[([\d.E]+)\]", self._describe, message)
        if error.scanCures():
            message += (
                "\nTo search exactly with a function that is no metric, pass"
                " metric=sextant.Metric(function, triangle_inequality=False)."
            )
        return ValueError(message)

    def _describe(self, number: re.Match[str]) -> str:
        return " ".join(_short.repr(self._objects[int(float(number[1]))]).split("\n"))


def _by_number(
    function: Callable[[Any, Any], Any], objects: Mapping[int, Any]
) -> Callable[[int, int], float]:
    def distance(a: int, b: int) -> float:
        result = function(objects[a], objects[b])
        if isinstance(result, float):
            return result
        if hasattr(result, "__float__"):
            return float(result)
        pair = f"{_short.repr(objects[a])} and {_short.repr(objects[b])}"
        raise TypeError(f"a distance must be a number, but that of {pair} is {_short.repr(result)}")

    return distance


def _address_of(symbol: Any) -> int | None:
    return ctypes.cast(ctypes.pythonapi[str(symbol)], ctypes.c_void_p).value
