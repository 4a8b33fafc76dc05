"""Spells keywords as Java's settings, which Java then checks."""

from __future__ import annotations

import difflib
import functools
import json
import math
import numbers
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ._call import translated
from ._data import Data
from ._jvm import java_class

_COLUMNS = {"column", "id", "keep", "same", "different", "count_column", "class"}
_ONE_COLUMN = {"id", "count_column", "class"}
_FOR_FILES = {"input_format", "format", "encoding", "delimiter", "sheet", "header"}


def check_keywords(function: str, keywords: Iterable[str], known: Collection[str]) -> None:
    """Raises TypeError, with the nearest name, unless all the keywords are `known`."""
    for keyword in keywords:
        if keyword not in known:
            nearest = difflib.get_close_matches(keyword, list(known), 1)
            advice = f". Did you mean {nearest[0]!r}?" if nearest else ""
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}{advice}")


def spec_of(keywords: Mapping[str, Any], tables: Sequence[Data] = ()) -> Any:
    """Returns Java's `Spec`. The `tables` say which labels the columns have."""
    settings: dict[str, Any] = {}
    for keyword, value in keywords.items():
        name = keyword.removesuffix("_")
        value = value.item() if isinstance(value, np.bool_) else value
        if value is None or (value is False and _is_switch(name)):
            continue
        side = tables[-1:] if name.startswith("right_") else tables
        if name.removeprefix("right_") in _FOR_FILES and side and not any(t.is_file for t in side):
            raise ValueError(f"`{keyword}` is for files, and not for data in memory")
        labels = next((table.labels for table in side if table.has_columns), ())
        try:
            settings[name] = _spell(name, value, labels)
        except ValueError as error:
            error.args = (f"`{keyword}` {error}",)
            raise
    if tables and not settings.keys() & {"metric", "field", "as", "matrix"}:
        settings["metric"] = tables[0].usual_metric(keywords.get("column"))
    return _parse(json.dumps(settings))


@functools.cache
def _is_switch(name: str) -> bool:
    """Says whether False is the same as leaving a setting out."""
    return not name.endswith("header") and bool(
        java_class("table.spec.Setting").named(name).isFlag()
    )


@functools.lru_cache(maxsize=64)
def _parse(text: str) -> Any:
    return translated(java_class("table.spec.Spec").fromJson, text)


def _spell(name: str, value: Any, labels: Sequence[Any]) -> Any:
    base = name.removeprefix("right_")
    if base in _ONE_COLUMN:
        return _columns(value, labels)
    if base in _COLUMNS:
        return _column_list(value, labels)
    if name == "right_field":
        return [_columns(columns, labels) for columns in _items(value)]
    if name == "field":
        return _fields(value, labels)
    if base == "where" and isinstance(value, Mapping):
        return [f"{_column(column, labels)}={_cell(cell)}" for column, cell in value.items()]
    if name == "matrix" and value != "mpam" and isinstance(value, str):
        return os.path.abspath(value)  # The JVM does not follow `os.chdir`.
    if name == "missing" or _is_several(value):
        return [_scalar(name, item) for item in _items(value)]
    return _scalar(name, value)


def _is_several(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _items(value: Any) -> list[Any]:
    return list(value) if _is_several(value) else [value]


def _scalar(name: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, numbers.Number):
        return str(value)
    if isinstance(value, os.PathLike):
        return os.path.abspath(os.fsdecode(value))
    raise TypeError(f"`{name}` takes no {type(value).__name__}")


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _column(label: Any, labels: Sequence[Any]) -> str:
    """Java counts columns from 1. Here a number is a label, or else a position from 0."""
    name = str(label)
    if label in labels or (name.isdigit() and isinstance(label, str) and labels):
        return _quoted(name) if re.fullmatch(r"\s*(\d+(-\d*)?)?\s*|.*[=<>*].*", name) else name
    if not isinstance(label, numbers.Integral):
        return name
    position = int(label) + (len(labels) if int(label) < 0 else 0)
    if position < 0 or position >= (len(labels) or math.inf):
        raise ValueError(f"{label} is neither a label nor a position of a column, from 0")
    return str(position + 1)


def _column_list(value: Any, labels: Sequence[Any]) -> list[str]:
    is_label = isinstance(value, tuple) and value in labels
    return [_column(label, labels) for label in ([value] if is_label else _items(value))]


def _columns(value: Any, labels: Sequence[Any]) -> str:
    return ",".join(_column_list(value, labels))


def _fields(value: Any, labels: Sequence[Any]) -> list[str]:
    if not isinstance(value, Mapping):
        return [_scalar("field", term) for term in _items(value)]
    terms = []
    for columns, how in value.items():
        parts = sorted(_items(how), key=lambda part: isinstance(part, str))
        if len(parts) not in (1, 2) or not isinstance(parts[-1], str):
            raise TypeError("`field` maps columns to a metric, or to a weight and a metric")
        weight = _scalar("field", parts[0]) if len(parts) == 2 else "1"
        terms.append(f"{weight}*{_columns(columns, labels)}={parts[-1]}")
    return terms


def _cell(value: Any) -> str:
    """A text stands in quotes, so that "007" is not the number 7."""
    if isinstance(value, str):
        return f'"{value}"'
    if _is_several(value):
        raise TypeError("`where` maps each column to one value")
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    return "" if value is None else str(getattr(value, "isoformat", value.__str__)())
