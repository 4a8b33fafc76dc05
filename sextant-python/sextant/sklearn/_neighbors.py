"""Graphs of neighbours, as the estimators take them that have `metric="precomputed"`."""

from __future__ import annotations

import numbers
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import scipy.sparse
from sklearn import get_config
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_is_fitted

from .. import keywords as kw
from .._data import wrap
from .._index import Index
from ._base import Distance, Keywords, Transformer

if TYPE_CHECKING:
    from typing_extensions import Self

Mode = Literal["distance", "connectivity"]


class _Neighbors(Transformer):
    mode: Mode

    def fit(self, X: Any, y: Any = None) -> Self:
        """Indexes the samples `X`, and ignores `y`."""
        if self.mode not in ("distance", "connectivity"):
            raise ValueError(f"mode must be 'distance' or 'connectivity', not {self.mode!r}")
        self._check_limit()
        keywords = self._keywords("both_strands", "seed", *kw.Planning.__annotations__)
        samples = self._samples(X, fitting=True)
        self.index_ = Index(samples, **keywords)
        self.n_samples_fit_ = self._n_features_out = len(wrap(samples, "X"))
        return self

    def _check_limit(self) -> None:
        raise NotImplementedError

    def _queries(self, X: Any) -> Any:
        check_is_fitted(self, "index_")
        self._check_limit()
        return self._samples(X, fitting=False)

    def _progress(self) -> bool | None:
        return (self.options or {}).get("progress")

    def _graph(self, distances: Any, columns: Any, counts: Any) -> Any:
        """Keeps the zeros, and the order of each row: the estimators rely on both."""
        values = distances if self.mode == "distance" else np.ones(len(columns))
        starts = np.concatenate([[0], np.cumsum(counts)])
        if max(len(columns), self.n_samples_fit_) < 2**31:
            columns, starts = columns.astype(np.int32), starts.astype(np.int32)
        as_array = get_config().get("sparse_interface") == "sparray"
        kind = scipy.sparse.csr_array if as_array else scipy.sparse.csr_matrix
        return kind((values, columns, starts), shape=(len(counts), self.n_samples_fit_))


class KNeighborsTransformer(_Neighbors):
    """Turns samples into the sparse graph of their exact nearest neighbours among those fitted.

    As in scikit-learn, a row holds `n_neighbors` + 1 distances, since a fitted sample is its own
    nearest, or `n_neighbors` ones if `mode` is "connectivity".

    `metric` is a name in `sextant.metrics()` or a function, and `metric_params` its parameters.
    `options` holds further keywords of `sextant.Index`, such as `clean` or `field`. All cores
    work, unless `n_jobs` says otherwise.

    >>> nearest = KNeighborsTransformer(n_neighbors=1, metric="levenshtein")
    >>> nearest.fit_transform(["colour", "color", "cool"]).toarray().tolist()
    [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]]
    """

    def __init__(
        self,
        *,
        n_neighbors: int = 5,
        mode: Mode = "distance",
        metric: Distance = "euclidean",
        metric_params: Keywords = None,
        options: Keywords = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.mode = mode
        self.metric = metric
        self.metric_params = metric_params
        self.options = options
        self.n_jobs = n_jobs

    def _check_limit(self) -> None:
        check_scalar(self.n_neighbors, "n_neighbors", numbers.Integral, min_val=1)

    def transform(self, X: Any) -> Any:
        """Returns a CSR matrix with a row for each sample, whose entries are nearest first."""
        queries = self._queries(X)
        k = self.n_neighbors + (self.mode == "distance")
        if k > self.n_samples_fit_:
            raise ValueError(
                f"n_neighbors={self.n_neighbors} needs {k} fitted samples, but n_samples = "
                f"{self.n_samples_fit_}"
            )
        distances, ids = self.index_.search(queries, k, progress=self._progress())
        found = ids >= 0
        return self._graph(distances[found], ids[found], found.sum(axis=1))


class RadiusNeighborsTransformer(_Neighbors):
    """Turns samples into the sparse graph of all fitted ones within `radius`, which is inclusive.

    The other parameters are those of `KNeighborsTransformer`.

    >>> near = RadiusNeighborsTransformer(radius=1, mode="connectivity", metric="levenshtein")
    >>> near.fit_transform(["colour", "color", "cool"]).toarray().tolist()
    [[1.0, 1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
    """

    def __init__(
        self,
        *,
        radius: float = 1.0,
        mode: Mode = "distance",
        metric: Distance = "euclidean",
        metric_params: Keywords = None,
        options: Keywords = None,
        n_jobs: int | None = None,
    ) -> None:
        self.radius = radius
        self.mode = mode
        self.metric = metric
        self.metric_params = metric_params
        self.options = options
        self.n_jobs = n_jobs

    def _check_limit(self) -> None:
        check_scalar(self.radius, "radius", numbers.Real)

    def transform(self, X: Any) -> Any:
        """Returns a CSR matrix with a row for each sample, whose entries are nearest first."""
        queries = self._queries(X)
        hits = self.index_.within(queries, self.radius, no_text=True, progress=self._progress())
        rows, columns = np.asarray(hits["query_id"]), np.asarray(hits["match_id"])
        counts = np.bincount(rows, minlength=len(wrap(queries, "X")))
        return self._graph(np.asarray(hits["distance"]).copy(), columns, counts)
