"""What the commands share: their keywords, and the way from tables to a frame."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from ._call import Call, run
from ._data import Data, java_path, reconcile, wrap
from ._functions import Function
from ._results import Rows
from ._spec import check_keywords, spec_of

F = TypeVar("F", bound=Callable[..., Any])


def takes(known: type) -> Callable[[F], F]:
    """Has a function refuse keywords that a `TypedDict` lacks, and list the others in `help`."""

    def decorate(function: F) -> F:
        signature = inspect.signature(function)
        own = [p for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD]
        more = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None)
            for name in known.__annotations__
        ]
        names = {parameter.name for parameter in own + more}

        @functools.wraps(function)
        def checked(*arguments: Any, **keywords: Any) -> Any:
            check_keywords(function.__qualname__, keywords, names)
            return function(*arguments, **keywords)

        vars(checked)["__signature__"] = signature.replace(parameters=own + more)
        return cast(F, checked)

    return decorate


class Job:
    """A command under way: Java's `Sextant` with its settings, and the tables that it reads."""

    def __init__(
        self,
        call: Call,
        keywords: Mapping[str, Any],
        data: list[Data],
        function: Function | None = None,
    ) -> None:
        settings = {k: v for k, v in keywords.items() if k not in ("progress", "output")}
        self.call = call
        self.data = data
        self.output = keywords.get("output")
        if function is None:
            self.sextant = call.java.sextant(spec_of(settings, data))
            self._read = data
        else:
            spec = spec_of(function.settings(settings, data), data)
            self.sextant = function.given_to(call.java.sextant(spec))
            column, right = keywords.get("column"), keywords.get("right_column")
            columns = [column, column if right is None else right][: len(data)]
            numbered = list(map(function.number, data, columns))
            self._read = [table for table, _ in numbered]
            self.numbers = [taken for _, taken in numbered]
        self.tables = [each.table(call, stored=self.output is not None) for each in self._read]

    def rows(self, result: Any) -> Rows:
        """Runs Java's `Result`."""
        return Rows(self.call, result, self._read)

    def frame(self, result: Any, aligned: bool = False) -> Any:
        """Returns Java's `Result` as a frame, or writes it to the output and returns None."""
        if self.output is not None:
            return result.write(java_path(self.output))
        return self.rows(result).frame(aligned=aligned)


def perform(work: Callable[[Job], Any], keywords: Mapping[str, Any], **tables: Any) -> Any:
    """Returns what `work` makes of a job. Tables after the first may be None."""
    data = [
        wrap(given, name)
        for place, (name, given) in enumerate(tables.items())
        if given is not None or place == 0
    ]
    if len(data) == 2:
        reconcile(*data)
    if keywords.get("output_format") is not None and keywords.get("output") is None:
        raise ValueError("`output_format` needs `output`")
    function = Function(keywords["metric"]) if callable(keywords.get("metric")) else None
    runner = run if function is None else function.run
    return runner(lambda call: work(Job(call, keywords, data, function)), keywords.get("progress"))
