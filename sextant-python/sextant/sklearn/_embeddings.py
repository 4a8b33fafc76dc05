"""Sextant's embeddings as transformers."""

from __future__ import annotations

import numbers
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from sklearn.utils import check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted

from .._call import Call, run
from .._data import wrap
from .._functions import Function
from .._job import Job
from .._jvm import java_class
from ._base import Distance, Keywords, Transformer

if TYPE_CHECKING:
    from typing_extensions import Self


class _Embedding(Transformer):
    """Keeps the fit as the bytes of a model's file, so it pickles as it is."""

    _method: ClassVar[str]
    _settings: ClassVar[tuple[str, ...]] = ()

    def __init__(
        self,
        n_components: int = 2,
        *,
        metric: Distance = "euclidean",
        metric_params: Keywords = None,
        options: Keywords = None,
        random_state: Any = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.n_components = n_components
        self.metric = metric
        self.metric_params = metric_params
        self.options = options
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        """Fits the embedding to the samples `X`, and ignores `y`."""
        self._fit(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """Fits the embedding, and returns the samples' coordinates with no further distance."""
        return self._fit(X)

    def _fit(self, X: Any) -> Any:
        check_scalar(self.n_components, "n_components", numbers.Integral, min_val=1)
        seed = self.random_state
        if not isinstance(seed, numbers.Integral):
            seed = check_random_state(seed).randint(2**31 - 1)
        reading = self._keywords(*self._settings)
        fitting = {name: reading.pop(name, None) for name in self._settings}
        fitting |= {"method": self._method, "dimensions": self.n_components, "seed": seed}
        data = wrap(self._samples(X, fitting=True), "X")
        function = Function(reading["metric"]) if callable(reading["metric"]) else None

        def work(call: Call) -> tuple[bytes, Any]:
            job = Job(call, reading | fitting, [data], function)
            result = job.sextant.embed(*job.tables)
            model = bytes(memoryview(java_class("python.Embeddings").model(result)))
            return model, _points(call, result, len(data))

        runner = run if function is None else function.run
        self.model_, points = runner(work, reading.get("progress"))
        self._function, self._reading, self._n_features_out = function, reading, self.n_components
        return points

    def transform(self, X: Any) -> Any:
        """Returns an array with each sample's coordinates, or NaN if it has nothing to compare."""
        check_is_fitted(self, "model_")
        data = wrap(self._samples(X, fitting=False), "X")

        def work(call: Call) -> Any:
            job = Job(call, self._reading, [data], self._function)
            try:
                result = java_class("python.Embeddings").apply(
                    job.sextant, *job.tables, self.model_
                )
            finally:
                if self._function is not None:
                    self._function.forget(*job.numbers)
            return _points(call, result, len(data))

        runner = run if self._function is None else self._function.run
        return runner(work, self._reading.get("progress"))


def _points(call: Call, result: Any, rows: int) -> Any:
    points = np.full((rows, int(result.dimensions())), np.nan)
    call.lent.append(points)
    java_class("python.Embeddings").writePoints(call.java, result, points.ctypes.data, points.size)
    return points


class FastMap(_Embedding):
    """Takes each axis through two samples that lie far apart. It suits any distance.

    `metric` is a name in `sextant.metrics()` or a function, and `metric_params` its parameters.
    `options` holds further keywords of `sextant.embed`, such as `clean`, `field`, and this method's
    `variant`, `pivot_pairs`, `rounds` and `axis_ratio`. Axes that the data lacks are 0.

    >>> FastMap(1, metric="levenshtein").fit(["a", "aaaaa"]).transform(["aaa"]).tolist()
    [[2.0]]
    """

    _method = "fastmap"
    _settings = ("variant", "pivot_pairs", "rounds", "axis_ratio")


class MetricMap(_Embedding):
    """Takes the principal axes of a small sample, in few calls however many samples there are.

    It has `FastMap`'s parameters, and these `options`: `reference_sample`, `origin` and
    `negative_axes`.
    """

    _method = "metricmap"
    _settings = ("reference_sample", "origin", "negative_axes")


class LandmarkMDS(_Embedding):
    """Scales some random samples classically, and places the others among them.

    It has `FastMap`'s parameters, and among its `options` the number of `landmarks`.
    """

    _method = "landmark-mds"
    _settings = ("landmarks",)


class Lipschitz(_Embedding):
    """Gives the distances to the nearest members of random sets. It needs a true metric.

    It has `FastMap`'s parameters, and the `options` `norm` and `largest_set`.
    """

    _method = "lipschitz"
    _settings = ("norm", "largest_set")


class SparseMap(_Embedding):
    """Like `Lipschitz`, but measures only a few members of each set. It suits any distance.

    It has `FastMap`'s parameters, and the `options` `largest_set`, `candidate_sets` and `measured`.
    """

    _method = "sparsemap"
    _settings = ("largest_set", "candidate_sets", "measured")


class ContractiveSparseMap(_Embedding):
    """Like `SparseMap`, but measures until it has the nearest member. It needs a true metric.

    It has `FastMap`'s parameters, and the `options` `norm`, `largest_set` and `candidate_sets`.
    """

    _method = "sparsemap-contractive"
    _settings = ("norm", "largest_set", "candidate_sets")


class PivotEmbedding(_Embedding):
    """Gives the distances to chosen samples. It needs a true metric.

    It has `FastMap`'s parameters, and among its `options` `pivot_selection`.
    """

    _method = "pivots"
    _settings = ("pivot_selection",)


class SimplexEmbedding(_Embedding):
    """Places samples among pivots, under a distance that embeds in Hilbert space.

    It has `FastMap`'s parameters.
    """

    _method = "simplex"
    _needs_dense = True


class PCA(_Embedding):
    """Takes the principal axes of vectors, under Euclidean or Mahalanobis distance.

    It has `FastMap`'s parameters.
    """

    _method = "pca"
    _needs_dense = True
