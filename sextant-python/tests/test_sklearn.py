"""The transformers, against scikit-learn's own and its checks."""

import gc
import math
import os
import pickle
import subprocess
import sys
import weakref

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse
from rapidfuzz.distance import Levenshtein
from scipy.spatial.distance import cdist, minkowski, pdist
from sklearn import neighbors
from sklearn.cluster import DBSCAN
from sklearn.manifold import TSNE
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import sextant
import sextant.sklearn
from sextant.sklearn import (
    FastMap,
    KNeighborsTransformer,
    MetricMap,
    RadiusNeighborsTransformer,
    SimplexEmbedding,
)

RANDOM = np.random.default_rng(0)
POINTS, QUERIES = RANDOM.random((200, 4)), RANDOM.random((30, 4))
FAMILIES = np.repeat(range(3), 20)
WORDS = [
    stem + "".join(RANDOM.choice(list("xyz"), 2))
    for stem in np.array(["harbour", "meridian", "sextant"])[FAMILIES].tolist()
]
ALL = [getattr(sextant.sklearn, name) for name in sextant.sklearn.__all__]


def keeps_families_apart(points):
    apart = cdist(points, points) + np.diag(np.full(len(points), np.inf))
    return (FAMILIES[apart.argmin(axis=1)] == FAMILIES).all()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("transformer", [kind() for kind in ALL], ids=repr)
def test_check_estimator(transformer):
    check_estimator(transformer)


@pytest.mark.parametrize("mode", ["distance", "connectivity"])
@pytest.mark.parametrize(
    "metric",
    [
        {"metric": "euclidean"},
        {"metric": "cosine"},
        {"metric": "minkowski", "metric_params": {"p": 3}},
        {"metric": minkowski, "metric_params": {"p": 3}},
    ],
)
@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("KNeighborsTransformer", {"n_neighbors": 4}),
        ("RadiusNeighborsTransformer", {"radius": 0.2}),
    ],
)
@pytest.mark.filterwarnings("ignore:Parameter p is found")
def test_graphs_equal_scikit_learns(name, limit, metric, mode):
    ours = getattr(sextant.sklearn, name)(mode=mode, **limit, **metric)
    theirs = getattr(neighbors, name)(mode=mode, **limit, **metric)
    for graph, expected in [
        (ours.fit_transform(POINTS[:60]), theirs.fit_transform(POINTS[:60])),
        (ours.transform(QUERIES), theirs.transform(QUERIES)),
    ]:
        assert type(graph) is type(expected)
        np.testing.assert_array_equal(graph.indptr, expected.indptr)
        np.testing.assert_allclose(graph.toarray(), expected.toarray(), atol=1e-7)
        assert all((np.diff(row.data) >= 0).all() for row in graph)


@pytest.mark.parametrize("metric", ["cosine", "manhattan"])
def test_sparse_and_dense_samples_mix(metric):
    expected = KNeighborsTransformer(metric=metric).fit(POINTS).transform(QUERIES).toarray()
    sparse = scipy.sparse.coo_array
    for fitted, queries in [(sparse(POINTS), QUERIES), (POINTS, sparse(QUERIES))]:
        graph = KNeighborsTransformer(metric=metric).fit(fitted).transform(queries)
        np.testing.assert_allclose(graph.toarray(), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("samples", "parameters"),
    [
        (WORDS, {"metric": "levenshtein"}),
        (np.array(WORDS), {"metric": "levenshtein"}),
        (pd.Series(WORDS, index=range(900, 840, -1)), {"metric": "levenshtein"}),
        (pd.Series(WORDS, index=WORDS), {"metric": Levenshtein.distance}),
        (pl.Series(WORDS), {"metric": "levenshtein"}),
        (
            pd.DataFrame({"size": 1, "name": [word.title() for word in WORDS]}, index=WORDS),
            {"metric": "levenshtein", "options": {"column": "name", "clean": "case"}},
        ),
        (
            pd.DataFrame({"size": 1, "name": WORDS}),
            {"options": {"field": {"name": "levenshtein", "size": "euclidean"}}},
        ),
        (
            pd.DataFrame({"size": 1, "name": WORDS}),
            {"metric": Levenshtein.distance, "options": {"column": "name"}},
        ),
    ],
)
def test_texts_and_records(samples, parameters):
    apart = np.array([[Levenshtein.distance(a, b) for b in WORDS] for a in WORDS])
    graph = KNeighborsTransformer(n_neighbors=3, **parameters).fit_transform(samples)
    nearest = np.argsort(apart, axis=1, kind="stable")[:, :4]
    np.testing.assert_array_equal(graph.indices.reshape(-1, 4), nearest)

    groups = make_pipeline(
        RadiusNeighborsTransformer(radius=2, **parameters), DBSCAN(2, metric="precomputed")
    )
    np.testing.assert_array_equal(groups.fit_predict(samples), FAMILIES)

    embedding = FastMap(**parameters)
    points = embedding.fit_transform(samples)
    expected = sextant.embed(WORDS, dimensions=2)
    np.testing.assert_allclose(points.T, [expected["x1"], expected["x2"]])
    np.testing.assert_array_equal(embedding.transform(samples[:5]), points[:5])


@pytest.mark.parametrize(
    ("samples", "metric"),
    [
        ([[0, 1, 2], [5, 5, 5, 6], [0, 1, 1, 3]], "dtw"),
        (np.array([[1, 1, 0, 0], [0, 0, 1, 1], [1, 1, 1, 0]], bool), "tanimoto"),
        ([{"a", "b"}, {"c"}, {"a"}], "jaccard"),
        ([1, 9, 2], lambda a, b: abs(a - b)),
        ([(0, 0), (9, 9), (0, 1)], math.dist),
        (np.array([[0, 5, 1], [5, 0, 6], [1, 6, 0]]), "precomputed"),
    ],
)
def test_other_kinds_of_sample(samples, metric):
    nearest = KNeighborsTransformer(n_neighbors=1, metric=metric).fit(samples)
    assert nearest.transform(samples)[[0]].indices.tolist() == [0, 2]
    assert nearest.transform(samples[2:]).indices.tolist() == [2, 0]
    embedding = FastMap(1, metric=metric).fit(samples)
    a, b, c = embedding.transform(samples).ravel()
    assert abs(a - c) < abs(a - b)
    assert embedding.transform(samples[2:]).tolist() == [[c]]


@pytest.mark.filterwarnings("ignore::sextant.SextantWarning")
def test_a_sample_with_nothing_to_compare_keeps_its_row():
    texts = ["ab", None, "abc", ""]
    for graph in (
        KNeighborsTransformer(n_neighbors=2, metric="levenshtein").fit_transform(texts),
        RadiusNeighborsTransformer(metric="levenshtein").fit_transform(texts),
    ):
        assert graph.shape == (4, 4)
        assert (graph.indptr.tolist(), graph.indices.tolist()) == ([0, 2, 2, 4, 4], [0, 2, 2, 0])
    points = FastMap(1, metric="levenshtein").fit_transform(texts)
    assert np.isnan(points).ravel().tolist() == [False, True, False, True]


def test_a_graph_feeds_tsne_and_a_classifier():
    nearest = KNeighborsTransformer(n_neighbors=31, metric="jaro-winkler")
    layout = TSNE(perplexity=10, metric="precomputed", init="random", random_state=0, n_jobs=1)
    assert keeps_families_apart(make_pipeline(nearest, layout).fit_transform(WORDS))
    vote = make_pipeline(nearest, neighbors.KNeighborsClassifier(metric="precomputed"))
    assert cross_val_score(vote, WORDS, FAMILIES, cv=3).min() == 1


def test_a_graph_feeds_umap(tmp_path):
    graph = KNeighborsTransformer(n_neighbors=14, metric="levenshtein").fit_transform(WORDS)
    (tmp_path / "graph").write_bytes(pickle.dumps(graph))
    script = """
import pickle, numpy, umap
graph = pickle.load(open("graph", "rb"))
knn = graph.indices.reshape(-1, 15), graph.data.reshape(-1, 15)
numpy.save("points", umap.UMAP(precomputed_knn=knn, n_epochs=30, random_state=0).fit_transform(graph))
"""
    # Numba takes longer to compile UMAP than Python takes to run it on so few.
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert keeps_families_apart(np.load(tmp_path / "points.npy"))


@pytest.mark.parametrize(
    "embedding",
    [
        FastMap(4),
        FastMap(4, metric=math.dist),
        MetricMap(4),
        SimplexEmbedding(5, metric=sextant.Metric(math.dist, embeds_in_hilbert_space=True)),
        sextant.sklearn.PCA(4),
    ],
    ids=repr,
)
def test_enough_axes_keep_the_distances_of_new_samples(embedding):
    points = pickle.loads(pickle.dumps(embedding.fit(POINTS))).transform(QUERIES)
    np.testing.assert_allclose(pdist(points), pdist(QUERIES), atol=1e-3)


@pytest.mark.parametrize("kind", [FastMap, KNeighborsTransformer, RadiusNeighborsTransformer])
def test_a_function_pickles_and_queries_are_not_kept(kind):
    transformer = kind(metric=math.dist).fit(list(POINTS))
    query = QUERIES[0].copy()
    watched = weakref.ref(query)
    before = transformer.transform([query])
    after = pickle.loads(pickle.dumps(transformer)).transform([query])
    assert abs(before - after).max() == 0 < abs(before).max()
    del query
    gc.collect()
    assert watched() is None


def test_frames_come_out_with_names():
    words = pd.Series(WORDS, index=range(100, 160))
    points = FastMap(metric="levenshtein").set_output(transform="pandas").fit_transform(words)
    assert list(points) == ["fastmap0", "fastmap1"]
    assert points.index.equals(words.index)


@pytest.mark.parametrize(
    ("transformer", "kind", "words"),
    [
        (KNeighborsTransformer(n_neighbors=200), ValueError, "n_samples = 200"),
        (KNeighborsTransformer(n_neighbors=0), ValueError, "n_neighbors"),
        (KNeighborsTransformer(mode="near"), ValueError, "mode"),
        (KNeighborsTransformer(metric="euclidian"), ValueError, "euclidean"),
        (RadiusNeighborsTransformer(radius=-1), ValueError, "radius"),
        (RadiusNeighborsTransformer(options={"id": 0}), TypeError, "'id'"),
        (FastMap(options={"round": 3}), TypeError, "Did you mean 'rounds'"),
        (FastMap(options={"variant": "new"}), ValueError, "variant"),
    ],
)
def test_bad_parameters(transformer, kind, words):
    with pytest.raises(kind, match=words):
        transformer.fit_transform(POINTS)
