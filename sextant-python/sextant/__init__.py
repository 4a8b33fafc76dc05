"""Exact similarity search under any distance."""

from ._call import SextantWarning
from ._commands import (
    MetricInfo,
    cluster,
    compare_embeddings,
    compare_pivots,
    dedupe,
    embed,
    join,
    metrics,
    pick,
    profile,
    search,
)
from ._functions import Metric
from ._index import Index

__all__ = [
    "Index",
    "Metric",
    "MetricInfo",
    "SextantWarning",
    "cluster",
    "compare_embeddings",
    "compare_pivots",
    "dedupe",
    "embed",
    "join",
    "metrics",
    "pick",
    "profile",
    "search",
]
