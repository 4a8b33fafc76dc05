"""What the transformers share: the metric's parameters, and scikit-learn's checks of `X`."""

from __future__ import annotations

import dataclasses
import functools
import os
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import joblib
import numpy as np
import scipy.sparse
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import validate_data

from .._call import translated
from .._data import wrap
from .._functions import Metric
from .._jvm import java_class
from .._spec import check_keywords

Distance: TypeAlias = str | Callable[..., float]
Keywords: TypeAlias = Mapping[str, Any] | None

# The other keywords would leave rows out, give them ids, or repeat a parameter.
_CHOOSE_CELLS = {"column", "field", "as_"}
_OPTIONS = {*_CHOOSE_CELLS, "if_missing", "missing", "clean", "ignore_case", "iupac", "matrix"}


class Transformer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Takes a matrix as any estimator does, and also texts, records and other objects."""

    metric: Distance
    metric_params: Keywords
    options: Keywords
    n_jobs: int | None

    _needs_dense = False

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.metric == "precomputed"
        tags.input_tags.sparse = self.metric != "precomputed"
        return tags

    def _keywords(self, *more_options: str) -> dict[str, Any]:
        """Returns the parameters as the keywords of a command."""
        options = dict(self.options or {})
        check_keywords(type(self).__name__, options, {*_OPTIONS, "progress", *more_options})
        threads = None if self.n_jobs in (None, -1) else joblib.effective_n_jobs(self.n_jobs)
        metric = None if "field" in options else _with_parameters(self.metric, self.metric_params)
        return {**options, "metric": metric, "threads": threads}

    def _samples(self, X: Any, fitting: bool) -> Any:
        """Returns `X`, checked, in a form whose rows have their positions for ids."""
        if isinstance(X, str | os.PathLike):
            raise TypeError(f"X must hold the samples, but is a single {type(X).__name__}")
        if fitting:
            self._is_matrix = self._takes_as_matrix(X)
            self._is_sparse = scipy.sparse.issparse(X) and self._compares_sparse()
        if self._is_matrix:
            X = validate_data(
                self,
                X,
                reset=fitting,
                accept_sparse="csr" if self.__sklearn_tags__().input_tags.sparse else False,
                ensure_all_finite=not callable(self.metric),
            )
            if scipy.sparse.issparse(X) == self._is_sparse:
                return X
            return scipy.sparse.csr_array(X) if self._is_sparse else X.toarray()
        if len(getattr(X, "shape", ())) == 2:
            validate_data(self, X, reset=fitting, skip_check_array=True)
        data = wrap(X, "X")
        if len(data) == 0:
            raise ValueError("X has 0 samples, but at least 1 is required")
        return X.reset_index(drop=True) if hasattr(X, "reset_index") else data.given

    def _takes_as_matrix(self, X: Any) -> bool:
        if _CHOOSE_CELLS.intersection(self.options or ()):
            return False
        if scipy.sparse.issparse(X) or self.metric == "precomputed":
            return True
        if isinstance(self.metric, str):
            metric = _built_in(self.metric)
            of_vectors = metric.types().contains(java_class("metric.VectorType").DOUBLES)
            if of_vectors and not metric.facts().contains(java_class("metric.Fact").ANY_LENGTH):
                return True
        return len(getattr(X, "shape", ())) == 2 and np.asarray(X[:1]).dtype.kind in "biuf"

    def _compares_sparse(self) -> bool:
        """If not, a sparse matrix is made dense."""
        if callable(self.metric):
            return True
        sparse = java_class("metric.DataType").SPARSE
        return not self._needs_dense and bool(_built_in(self.metric).types().contains(sparse))


def _built_in(name: str) -> Any:
    return translated(java_class("metric.MetricSpec").parse, name)


def _with_parameters(metric: Distance, parameters: Keywords) -> Distance:
    if not parameters:
        return metric
    if isinstance(metric, str):
        spelled = ",".join(f"{name}={value}" for name, value in parameters.items())
        return metric + ("," if ":" in metric else ":") + spelled
    if isinstance(metric, Metric):
        return dataclasses.replace(
            metric, function=functools.partial(metric.function, **parameters)
        )
    return functools.partial(metric, **parameters)
