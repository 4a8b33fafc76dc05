"""scikit-learn transformers under any of Sextant's metrics, or any Python function."""

from ._embeddings import (
    PCA,
    ContractiveSparseMap,
    FastMap,
    LandmarkMDS,
    Lipschitz,
    MetricMap,
    PivotEmbedding,
    SimplexEmbedding,
    SparseMap,
)
from ._neighbors import KNeighborsTransformer, RadiusNeighborsTransformer

__all__ = [
    "PCA",
    "ContractiveSparseMap",
    "FastMap",
    "KNeighborsTransformer",
    "LandmarkMDS",
    "Lipschitz",
    "MetricMap",
    "PivotEmbedding",
    "RadiusNeighborsTransformer",
    "SimplexEmbedding",
    "SparseMap",
]
