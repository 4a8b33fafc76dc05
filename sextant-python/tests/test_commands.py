"""The commands and their keywords, against plain loops."""

import inspect
import itertools
import math
import random
import typing

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import HDBSCAN
from sklearn.metrics import adjusted_rand_score

import sextant
from sextant import keywords
from sextant._jvm import java_class


def edits(a, b):
    row = range(len(b) + 1)
    for i, x in enumerate(a):
        above, row = row, [i + 1]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def words(count, seed):
    rng = random.Random(seed)
    return ["".join(rng.choices("abé😀", k=rng.randint(1, 6))) for _ in range(count)]


@pytest.fixture
def people():
    rng = random.Random(3)
    return pd.DataFrame(
        {
            "name": words(120, 2),
            "town": rng.choices(["007", "Leeds", 'a "b", c'], k=120),
            "age": rng.choices(range(20, 30), k=120),
        },
        index=[f"p{i}" for i in range(120)],
    )


def pairs(frame):
    return sorted(zip(frame["left_id"], frame["right_id"], frame["distance"], strict=True))


def plain_pairs(frame, distance, radius):
    every = itertools.combinations(frame.itertuples(), 2)
    return sorted((a.Index, b.Index, d) for a, b in every if (d := distance(a, b)) <= radius)


def test_join_finds_the_pairs_of_a_plain_loop():
    left, right = words(80, 1), words(120, 2)
    assert pairs(sextant.join(left, right, radius=1).to_pydict()) == [
        (i, j, d) for i, a in enumerate(left) for j, b in enumerate(right) if (d := edits(a, b)) < 2
    ]


def test_search_ranks_as_a_plain_loop_does():
    data, queries = words(200, 1), words(20, 2)
    expected = [
        {"query_id": q, "match_id": i, "rank": rank, "distance": d, "query": a, "match": data[i]}
        for q, a in enumerate(queries)
        for rank, (d, i) in enumerate(sorted((edits(a, b), i) for i, b in enumerate(data))[:3], 1)
    ]
    assert sextant.search(data, queries, k=3).to_pylist() == expected


def test_keys_and_fields(people):
    found = sextant.join(
        people, field={"name": "levenshtein", "age": (0.5, "euclidean")}, same="town", radius=2
    )

    def distance(a, b):
        return edits(a.name, b.name) + abs(a.age - b.age) / 2 if a.town == b.town else math.inf

    assert pairs(found) == plain_pairs(people, distance, 2) != []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("where", "query"),
    [
        ({"town": "007"}, "town == '007'"),
        ({"town": 'a "b", c'}, "town > 'a'"),
        ({"age": np.int64(21), "town": "Leeds"}, "age == 21 and town == 'Leeds'"),
        (["age>=25", "town!=Leeds"], "age >= 25 and town != 'Leeds'"),
    ],
)
def test_conditions(people, where, query):
    expected = plain_pairs(people.query(query), lambda a, b: edits(a.name, b.name), 5)
    assert pairs(sextant.join(people, column="name", radius=5, where=where)) == expected != []


def test_cluster_and_dedupe_follow_the_leader_rule(people):
    leaders = []
    for row in people.itertuples():
        if all(edits(row.name, people.name[leader]) > 1 for leader in leaders):
            leaders.append(row.Index)
    groups = sextant.cluster(people, column="name", radius=1)
    assert groups.index.equals(people.index)
    assert list(groups.query("id == representative").index) == leaders
    pd.testing.assert_frame_equal(
        sextant.dedupe(people, column="name", radius=1), people.loc[leaders]
    )


def test_left_and_anti_joins(people):
    others = words(10, 7)
    alone = people[[all(edits(name, other) > 1 for other in others) for name in people.name]]
    anti = sextant.join(people, others, column="name", radius=1, how="anti")
    pd.testing.assert_frame_equal(anti, alone)
    left = sextant.join(people, others, column="name", radius=1, how="left")
    assert list(left.left_id[left.right_id.isna()]) == list(alone.index)
    assert left.right_id.dtype == "Int64"


def test_profile_counts_the_pairs_of_a_small_table(people):
    tried = sextant.profile(people, column="name")
    assert len(tried) > 1
    for radius, count in zip(tried.radius, tried.pairs, strict=True):
        assert count == len(plain_pairs(people, lambda a, b: edits(a.name, b.name), radius))


def test_embed_keeps_the_distances_of_a_plane_and_saves_its_model(tmp_path):
    points = np.random.default_rng(1).random((30, 2))
    frame = pd.DataFrame(points, columns=["x", "y"], index=range(100, 130))
    placed = sextant.embed(frame, method="fastmap", dimensions=2, save_model=tmp_path / "m")
    assert placed.index.equals(frame.index)
    found = placed[["x1", "x2"]].to_numpy()
    np.testing.assert_allclose(*(np.linalg.norm(p - p[0], axis=1) for p in (found, points)))
    again = sextant.embed(frame[5:], model=tmp_path / "m")
    pd.testing.assert_frame_equal(again, placed[5:], atol=1e-9)


def test_output_holds_the_ids_and_kept_cells(people, tmp_path):
    settings = {"column": "name", "radius": 1, "keep": "age"}
    assert sextant.join(people, output=tmp_path / "pairs.parquet", **settings) is None
    written = pd.read_parquet(tmp_path / "pairs.parquet")
    pd.testing.assert_frame_equal(written, sextant.join(people, **settings))


def test_metrics_have_their_parameters():
    assert sextant.metrics()["tfidf"].parameters["q"] == "3"


@pytest.mark.parametrize(
    "name",
    ["search", "join", "cluster", "dedupe", "profile", "embed"]
    + ["compare_embeddings", "compare_pivots"],
)
def test_every_setting_of_java_is_a_typed_keyword(name):
    operation = java_class("table.spec.Operation").valueOf(name.upper())
    settings = {
        str(each.name()): each
        for each in java_class("table.spec.Setting").all()
        if each.appliesTo(operation)
    }
    if name == "dedupe":
        # A copy has the format and the cells of its original.
        settings = {k: v for k, v in settings.items() if k not in ("output_format", "raw")}
    hints = typing.get_type_hints(getattr(keywords, name.title().replace("_", "")))
    assert hints.keys() <= inspect.signature(getattr(sextant, name)).parameters.keys()
    hints = {k.removesuffix("_"): v for k, v in hints.items() if k not in ("output", "progress")}
    assert hints.keys() == settings.keys()
    for keyword, hint in hints.items():
        options = typing.get_args(hint) or [hint]
        assert (bool in options) == settings[keyword].isFlag(), keyword
        if typing.get_origin(options[0]) is typing.Literal:
            assert set(typing.get_args(options[0])) == set(map(str, settings[keyword].choices()))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_hdbscan_is_scikit_learns(metric):
    rng = np.random.default_rng(1)
    points = rng.normal(size=(3000, 3)) + rng.integers(3, size=(3000, 3)) * 6
    # With two points a core, no edge ties with another.
    theirs = HDBSCAN(15, 2, metric=metric, copy=True).fit_predict(points)
    ours = sextant.cluster(
        pd.DataFrame(points), metric=metric, rule="hdbscan", min_cluster_size=15, min_points=2
    )
    members = theirs >= 0
    assert (ours["noise"] == "no").tolist() == members.tolist()
    assert adjusted_rand_score(ours["cluster"][members], theirs[members]) == 1


@pytest.mark.parametrize("metric", ["levenshtein", edits])
def test_picks_are_farthest_first(metric):
    texts, picks = words(200, 5), [0]
    while len(picks) < 12:
        picks.append(max(range(200), key=lambda i: min(edits(texts[i], texts[p]) for p in picks)))
    assert sextant.pick(texts, metric=metric, k=12)["id"].to_pylist() == picks
