"""The commands. Each hands its tables and keywords to the method of that name in Java."""

from __future__ import annotations

from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import keywords as kw
from ._data import java_path, wrap
from ._job import Job, perform, takes
from ._jvm import java_class

if TYPE_CHECKING:
    from typing_extensions import Unpack


@takes(kw.Search)
def search(data: Any, queries: Any, **keywords: Unpack[kw.Search]) -> Any:
    """Finds each query's `k` nearest records, or all within `radius` or `min_similarity`.

    Returns a frame with `query_id`, `match_id`, `rank` and `distance`, and then any similarity,
    texts and kept columns. An id is a cell of `id`, a label of pandas' index, or a position.

    >>> search(["receive", "deceive", "recipe"], ["receve"], k=1)["match"].to_pylist()
    ['receive']
    """
    if queries is None:
        raise TypeError("search() needs queries; `join(data)` searches a table for its own rows")
    data = wrap(data, "data")
    if isinstance(queries, np.ndarray):
        is_flat = queries.ndim == 1 and queries.dtype.kind in "biuf"
    else:
        is_flat = isinstance(queries, list | tuple) and all(isinstance(q, Real) for q in queries)
    if is_flat and len(queries) > 0 and data.holds_vectors(keywords.get("column")):
        queries = queries[None] if isinstance(queries, np.ndarray) else [list(queries)]
    return perform(
        lambda job: job.frame(job.sextant.search(*job.tables)), keywords, data=data, queries=queries
    )


@takes(kw.Join)
def join(left: Any, right: Any = None, **keywords: Unpack[kw.Join]) -> Any:
    """Finds the close pairs of two tables, or of one table with itself.

    Give `radius`, `min_similarity` or `k`. Returns a frame with `left_id`, `right_id` and
    `distance`, and then any similarity, texts and kept columns. With `how="anti"` it returns the
    rows of `left` that have no match, as they were given.

    >>> join(["Acme Ltd", "Borealis", "ACME Ltd."], radius=1, ignore_case=True).to_pylist()
    [{'left_id': 0, 'right_id': 2, 'distance': 1.0, 'left': 'Acme Ltd', 'right': 'ACME Ltd.'}]
    """

    def work(job: Job) -> Any:
        pairs = (job.sextant.selfJoin if right is None else job.sextant.join)(*job.tables)
        anti = str(keywords.get("how")).strip().lower() == "anti"
        lists_rows = job.output is None and not any(map(keywords.get, ("count", "fragments")))
        if anti and lists_rows and not job.data[0].is_file:
            return job.data[0].subset(job.rows(pairs).records().values)
        return job.frame(pairs)

    return perform(work, keywords, left=left, right=right)


@takes(kw.Cluster)
def cluster(data: Any, **keywords: Unpack[kw.Cluster]) -> Any:
    """Gives every record its group of neighbours within `radius` or `min_similarity`.

    `rule="hdbscan"` needs neither, and adds the column `noise`.

    Returns a frame with a row for each record, under pandas' own index: `id`, `cluster`,
    `representative`, `distance` and `size`, and then any similarity, text and kept columns.

    >>> cluster(["colour", "grey", "color"], radius=1)["cluster"].to_pylist()
    [0, 1, 0]
    """
    return perform(
        lambda job: job.frame(job.sextant.cluster(*job.tables).rows(), aligned=True),
        keywords,
        data=data,
    )


@takes(kw.Pick)
def pick(data: Any, **keywords: Unpack[kw.Pick]) -> Any:
    """Picks the `k` most diverse records: the first, and then always the farthest from all picks.

    Returns a frame of `id`, `rank` and `distance`, and then any text and kept columns.

    >>> pick(["colour", "color", "grey", "gray"], k=2)["text"].to_pylist()
    ['colour', 'grey']
    """
    return perform(lambda job: job.frame(job.sextant.pick(*job.tables)), keywords, data=data)


@takes(kw.Dedupe)
def dedupe(data: Any, **keywords: Unpack[kw.Dedupe]) -> Any:
    """Returns `data` with one record of each group that `cluster` finds, as it was given.

    A file is copied to `output`, in its own format.

    >>> dedupe(["colour", "grey", "color"], radius=1)
    ['colour', 'grey']
    """

    def work(job: Job) -> Any:
        if job.output is not None:
            job.sextant.dedupe(*job.tables, java_path(job.output))
            return None
        if job.data[0].is_file:
            raise ValueError("dedupe copies a file to `output`; `cluster()` returns its groups")
        for keyword in ("limit", "fragments"):
            if keywords.get(keyword) is not None:
                raise ValueError(
                    f"dedupe returns whole records of all rows, so it takes no `{keyword}`"
                )
        groups = job.sextant.cluster(*job.tables)
        removed = np.zeros(len(job.data[0]), bool)
        job.call.lent.append(removed)
        mark = java_class("python.ResultBuffers").markDuplicates
        mark(job.call.java, groups, removed.ctypes.data, len(removed))
        return job.data[0].subset(np.flatnonzero(~removed))

    return perform(work, keywords, data=data)


@takes(kw.Profile)
def profile(left: Any, right: Any = None, **keywords: Unpack[kw.Profile]) -> Any:
    """Measures how far apart the records lie, to help choose a radius.

    Returns a frame with a row for each `radius` that was tried: the `pairs` that a join would
    give, their `margin`, `matched_percent`, `seconds`, and whether the radius is `suggested`.
    """
    return perform(
        lambda job: job.frame(job.sextant.profile(*job.tables).rows()),
        keywords,
        left=left,
        right=right,
    )


@takes(kw.Embed)
def embed(
    data: Any,
    *,
    model: kw.Path | None = None,
    save_model: kw.Path | None = None,
    **keywords: Unpack[kw.Embed],
) -> Any:
    """Gives each record coordinates, by a new fit of `method` or by a saved `model`.

    Returns a frame with a row for each record, under pandas' own index: `id`, `x1`, `x2` and so
    on, and then any text and kept columns. `save_model` names a file for the fit.

    >>> embed(["cat", "car", "cab"], dimensions=2).column_names
    ['id', 'x1', 'x2', 'text']
    """
    if model is not None and save_model is not None:
        raise ValueError("`model` is saved already, so leave out `save_model`")
    if callable(keywords.get("metric")) and (model is not None or save_model is not None):
        raise ValueError(
            "a model's file cannot hold Python objects; pickle a transformer of sextant.sklearn"
        )

    def work(job: Job) -> Any:
        points = job.sextant.embed(*job.tables, *([] if model is None else [java_path(model)]))
        if save_model is not None:
            points.saveModel(java_path(save_model))
        return job.frame(points.rows(), aligned=True)

    return perform(work, keywords, data=data)


@takes(kw.CompareEmbeddings)
def compare_embeddings(data: Any, **keywords: Unpack[kw.CompareEmbeddings]) -> Any:
    """Returns a frame of what each embedding method costs, and how well it keeps distances."""
    return perform(
        lambda job: job.frame(job.sextant.compareEmbeddings(*job.tables).rows()),
        keywords,
        data=data,
    )


@takes(kw.ComparePivots)
def compare_pivots(data: Any, queries: Any = None, **keywords: Unpack[kw.ComparePivots]) -> Any:
    """Returns a frame of what each way of choosing pivots costs.

    Without `queries`, some of the records are held out to serve as those.
    """
    return perform(
        lambda job: job.frame(job.sextant.comparePivots(*[*job.tables, None][:2])),
        keywords,
        data=data,
        queries=queries,
    )


class MetricInfo(NamedTuple):
    """A built-in distance."""

    summary: str
    objects: list[str]
    """What it compares."""
    parameters: dict[str, str]
    """Their defaults. They are set as in `metric="jaccard:q=3"`."""


def metrics() -> dict[str, MetricInfo]:
    """Returns the built-in distances by name.

    >>> "levenshtein" in metrics()
    True
    """
    return {
        str(metric.name()): MetricInfo(
            str(metric.summary()),
            [str(kind) for kind in metric.types()],
            {str(each.name()): str(each.defaultValue()) for each in metric.parameters()},
        )
        for metric in java_class("metric.Metrics").catalogue()
    }
