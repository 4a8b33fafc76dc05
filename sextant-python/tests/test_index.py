"""`sextant.Index`, against plain loops and the commands."""

import copy
import datetime
import gc
import math
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

import sextant
from sextant import Index

WORDS = ["receive", "deceive", "recipe", "relieve", "Café", "𝒳ray", "N/A", "007"]


def test_a_reader_follows_replacements(tmp_path):
    writer = Index(pd.DataFrame({"no": ["a", "b"], "name": ["cat", "dog"]}), column="name", id="no")
    writer.save(tmp_path)
    reader = Index.open(tmp_path)
    assert not reader.refresh()
    writer.add(pd.DataFrame({"no": ["b"], "name": ["cow"]}), replace=True)
    writer.save(tmp_path)
    assert reader.refresh()
    assert len(reader) == 2
    assert reader.search("cow")[1].tolist() == ["b"]


def firms():
    return pd.DataFrame(
        {
            "code": ["a", "b", "c", "d"],
            "name": ["Acme Ltd", "Acme Inc", "Borealis", "Acme Ltd."],
            "city": ["Lyon", "Oslo", "Oslo", "Oslo"],
            "staff": [14, 3, 230, 41],
        },
        index=[7, 34, 52, 60],
    )


def nearest(live, query, k):
    apart = {key: np.abs(point - query).sum() for key, point in live.items()}
    best = sorted(apart, key=apart.get)[:k]
    spare = k - len(best)
    return [apart[key] for key in best] + [math.inf] * spare, best + [-1] * spare


@pytest.mark.parametrize("seed", range(4))
def test_it_equals_a_plain_loop_through_changes_of_any_width(seed, tmp_path):
    rng = np.random.default_rng(seed)
    types = ["u1", "i1", "f2", "i4", "f4", "f8"]

    def draw(rows, kind):
        scale = 1 if kind[0] != "f" else 1 / 3
        return (rng.integers(0, 100, (rows, 3)) * scale).astype(kind)

    first = draw(40, types[seed])
    index, live, added = Index(first, metric="manhattan"), dict(enumerate(first.astype(float))), 40
    first[:] = 0
    for step in range(12):
        kind = types[rng.integers(min(len(types), seed + 1 + step // 2))]
        if step % 4 == 0:
            more = draw(rng.integers(1, 300), kind)
            index.add(more)
            live.update(enumerate(more.astype(float), added))
            added += len(more)
        elif step % 4 == 1:
            gone = rng.choice(list(live), len(live) // 3, replace=False)
            index.remove(gone)
            live = {key: point for key, point in live.items() if key not in gone}
        elif step % 4 == 2:
            index = pickle.loads(pickle.dumps(index))
        else:
            index.save(tmp_path / "index", overwrite=True)
            index = Index.open(tmp_path / "index")
        assert len(index) == len(live)
        for rows in (1, 3, 40):
            queries = draw(rows, kind)
            distances, ids = index.search(queries, 5)
            expected = [nearest(live, query, 5) for query in queries.astype(float)]
            assert_allclose(distances, [each[0] for each in expected])
            assert_array_equal(ids, [each[1] for each in expected])


def test_one_query_gives_flat_arrays_and_spare_places_are_marked():
    index = Index(np.array([[0, 0], [3, 4]], np.float32))
    for query in (np.array([3.0, 4.0]), [3, 4], (3.0, 4), np.array([3, 0, 4], ">f4")[::2]):
        distances, ids = index.search(query, 3)
        assert (distances.tolist(), ids.tolist()) == ([0, 5, math.inf], [1, 0, -1])
    assert index.search([[3, 4]], 2, radius=1)[1].tolist() == [[1, -1]]
    assert index.search(np.empty((0, 2)), 2)[1].shape == (0, 2)
    assert (index.dimensions, index.metric) == (2, "euclidean")
    assert repr(index) == "<sextant.Index of 2 records under euclidean>"


def test_answers_are_the_callers_own_arrays():
    index = Index(np.eye(3))
    first = index.search(np.eye(3)[0])
    index.search(np.eye(3)[2] * 2)
    assert (first[0].tolist(), first[1].tolist()) == ([0], [0])


@pytest.mark.parametrize(
    "data, keywords, query",
    [
        (WORDS, {}, "recipe"),
        ([5, 1, 9], {}, 9),
        (np.array([5.0, 1, 9]), {}, np.float64(9)),
        ([{"a"}, {"b"}, {"a", "c"}], {}, {"c", "a"}),
        (["00ff", "0f0f", "abcd"], {"as_": "hex"}, "abcd"),
        ([b"\0\1", b"\7\7", b"\xff\0"], {}, b"\xff\0"),
        (np.eye(3, 9, dtype=bool), {"metric": "jaccard"}, np.eye(3, 9, dtype=bool)[2]),
        (np.eye(3, dtype="u1"), {"metric": "hamming"}, np.eye(3, dtype="u1")[2]),
        (np.array([1, 2, 2**63], "u8"), {"as_": "integer"}, np.uint64(2**63)),
        (scipy.sparse.csr_array(np.eye(3)), {}, scipy.sparse.coo_array(np.eye(3)[2])),
        (scipy.sparse.csr_matrix(np.eye(3)), {"metric": "cosine"}, np.eye(3)[2]),
        (
            [datetime.date(2024, 1, day) for day in (1, 9, 20)],
            {"metric": "days"},
            datetime.date(2024, 1, 20),
        ),
        (
            firms().reset_index(),
            {"field": {"name": "levenshtein", "staff": "euclidean"}},
            {"staff": 230, "name": "Borealis"},
        ),
    ],
)
def test_one_query_of_each_kind_finds_itself(data, keywords, query):
    index = Index(data, **keywords)
    for each in (index, copy.deepcopy(index)):
        distances, ids = each.search(query)
        assert (distances.tolist(), ids.tolist()) == ([0], [2])
        assert each.count(query, 0) == 1
        assert len(each.within(query, 0)) == 1


def test_a_flat_array_is_many_queries_if_the_records_are_numbers():
    assert Index([5, 1, 9]).search(np.array([9, 5]))[1].tolist() == [[2], [0]]
    hashes = np.array([1, 2, 2**63], "u8")
    assert Index(hashes, as_="integer").search(hashes)[1].tolist() == [[0], [1], [2]]


@pytest.mark.filterwarnings("ignore::sextant.SextantWarning")
@pytest.mark.parametrize(
    "keywords",
    [{}, {"clean": "standard"}, {"metric": "tfidf"}, {"metric": "jaccard"}, {"missing": ["007"]}],
)
def test_one_text_finds_what_it_finds_in_a_batch(keywords):
    index = Index(WORDS, **keywords)
    queries = [*WORDS, " recipe ", "", "...", "CAFE", "NULL", "a\0b", "a\tb", "[1, 2]", '"x"']
    distances, ids = index.search(pa.array(queries), 3)
    for row, query in enumerate(queries):
        one = index.search(query, 3)
        assert (one[0].tolist(), one[1].tolist()) == (distances[row].tolist(), ids[row].tolist())


def test_an_empty_query_warns_and_finds_nothing():
    with pytest.warns(sextant.SextantWarning):
        assert Index(WORDS).search(["recipe", None])[1].tolist() == [[2], [-1]]


def test_ids_are_labels_or_cells_in_their_own_type():
    data = firms()
    assert Index(data["name"]).search("Acme Ltd", 2)[1].tolist() == [7, 60]
    index = Index(data, column="name", id="code")
    for queries in (["Acme Ltd"], pd.Series(["Acme Ltd"]), data[:1], pl.Series(["Acme Ltd"])):
        assert index.search(queries, 3, radius=1)[1].tolist() == [["a", "d", None]]
    index.remove("a")
    assert index.search("Acme Ltd")[1].tolist() == ["d"]
    days = [datetime.date(2024, 1, day) for day in range(1, 5)]
    dated = Index(data.assign(day=days), column="name", id="day")
    dated.remove(days[0])
    assert dated.search("Acme Ltd")[1].tolist() == [days[3]]


@pytest.mark.parametrize("make", [lambda x: x, pl.from_pandas, pa.Table.from_pandas])
def test_within_gives_the_frame_of_search(make):
    data = make(firms().reset_index(drop=True))
    keywords = {"column": "name", "id": "code", "keep": ["city", "staff"]}
    index, queries = Index(data, **keywords), ["Acme Ltd", "Borealys"]
    for limits in ({"radius": 3}, {"k": 2, "where": "staff>=10"}, {"radius": 0, "no_text": True}):
        expected = sextant.search(data, queries, **keywords, **limits)
        for found in (index.within(queries, **limits), sextant.search(index, queries, **limits)):
            assert type(found) is type(expected)
            assert pa.table(found).to_pylist() == pa.table(expected).to_pylist()
    assert index.count(queries, 3).tolist() == [3, 1]
    assert len(sextant.join(index, radius=1)) == 1


def test_where_and_among_restrict_the_nearest_and_follow_changes():
    index = Index(firms(), column="name", keep=["city", "staff"])
    assert index.search("Acme Ltd", 2, where={"city": "Oslo"})[1].tolist() == [60, 34]
    assert index.search("Acme Ltd", 2, where={"city": "Lyon"})[1].tolist() == [7, -1]
    assert index.search("Acme Ltd", 2, among=np.array([52, 34, 99]))[1].tolist() == [34, 52]
    assert index.count("Acme Ltd", 9, among=[]) == 0
    index.add(pd.DataFrame({"name": ["Acme"], "city": ["Lyon"], "staff": [1]}, index=[61]))
    assert index.search("Acme Ltd", 2, where={"city": "Lyon"})[1].tolist() == [7, 61]


def test_parts_of_a_frame_keep_their_labels():
    names = pd.Series(WORDS, name="word")
    for data, keywords in ((names, {}), (names.to_frame().assign(x=1), {"column": "word"})):
        index = Index(data[:3], **keywords)
        index.add(data[5:])
        index.add(data[3:5])
        assert index.search(names)[1].ravel().tolist() == list(range(len(WORDS)))


@pytest.mark.filterwarnings("ignore:.*no records")
def test_an_index_takes_other_kinds_of_data_and_may_start_empty():
    index = Index(pd.Series(["cat"], name="animal"))
    index.add(["dog"])
    index.add(pl.Series("other", ["eel"]))
    assert index.search("eel", 3)[1].tolist() == [2, 0, 1]
    texts, vectors = Index([]), Index(np.empty((0, 2), "f4"), metric="cosine")
    assert texts.search("cat")[1].tolist() == vectors.search([1, 2])[1].tolist() == [-1]
    texts.add(["cat"])
    vectors.add(np.array([1.1, 2]))
    assert texts.search("cot")[1].tolist() == vectors.search([1, 2])[1].tolist() == [0]


def test_what_is_refused_changes_nothing():
    index = Index(np.eye(3))
    for error, message, attempt in [
        (ValueError, "2", lambda: index.search(np.ones(2))),
        (ValueError, "NaN|finite", lambda: index.search(np.full(3, np.nan))),
        (ValueError, "`k`", lambda: index.search(np.ones(3), 0)),
        (TypeError, "integer", lambda: index.search(np.ones(3), 1.5)),
        (TypeError, "Did you mean 'radius'", lambda: index.search(np.ones(3), radus=1)),
        (ValueError, "radius", lambda: index.within(np.ones(3))),
        (ValueError, "queries", lambda: index.search("text")),
        (ValueError, "4", lambda: index.add(np.eye(4))),
        (ValueError, "'9'", lambda: index.remove([0, 9])),
        (ValueError, "already taken", lambda: Index(pd.Series(["a", "b"], index=[4, 4]))),
    ]:
        with pytest.raises(error, match=message):
            attempt()
    assert index.search(np.eye(3))[1].ravel().tolist() == [0, 1, 2]
    with index:
        pass
    index.close()
    for attempt in (len, lambda x: x.search(np.eye(3)), lambda x: x.add(np.eye(3)), pickle.dumps):
        with pytest.raises(ValueError, match="closed"):
            attempt(index)


def test_folders_are_those_of_the_command_line(tmp_path):
    def command(*arguments):
        line = [sys.executable, "-m", "sextant", *map(str, arguments)]
        return subprocess.run(line, check=True, capture_output=True, text=True).stdout

    firms().to_csv(tmp_path / "firms.csv", index=False)
    folder = tmp_path / "index"
    command("index", "build", tmp_path / "firms.csv", "-o", folder, "--column=name", "--id=code")
    index, stale = Index.open(folder), Index.open(folder)
    index.add([{"code": "e", "name": "Zenith"}])
    pickle.dumps(index)
    index.save(folder)
    assert "\te\t" in command("search", folder, "--query", "Zenit", "-k", "1")
    with pytest.raises(FileExistsError):
        stale.save(folder)
    with pytest.raises(FileNotFoundError):
        Index.open(tmp_path / "none")


def test_a_pickle_keeps_what_a_folder_does_not():
    index = pickle.loads(pickle.dumps(Index(["AACCG", "GGGGG"], both_strands=True)))
    assert index.search("CGGTT")[0].tolist() == [0]


def test_threads_search_while_one_changes_it():
    points = np.random.default_rng(5).random((400, 4))
    index = Index(points[:200])

    def search(seed):
        for row in np.random.default_rng(seed).integers(100, 200, 300):
            assert index.search(points[row])[1][0] == row
        assert index.search(points[100:200])[1].ravel().tolist() == list(range(100, 200))

    with ThreadPoolExecutor(4) as pool:
        searches = [pool.submit(search, seed) for seed in range(4)]
        for row in range(100):
            index.add(points[200 + row])
            index.remove(row)
        for each in searches:
            each.result()
    assert len(index) == 200


def test_any_objects_under_a_function():
    def apart(a, b):
        return abs(a - b)

    rng = np.random.default_rng(2)
    points = [complex(*pair) for pair in rng.random((300, 2))]
    index = Index(points[:200], metric=apart)
    index.add(points[200:])
    index.remove(range(50))
    for query in (0.5 + 0.5j, points[7], points[250]):
        expected = sorted(range(50, 300), key=lambda row: apart(query, points[row]))
        assert index.search(query, 4)[1].tolist() == expected[:4]
        assert index.within([query], k=4)["match_id"].to_pylist() == expected[:4]
    with pytest.raises(TypeError, match="unsupported operand"):
        index.search("text")
    with pytest.raises(ValueError, match="pickle"):
        index.save("anywhere")


def test_a_function_pickles_and_keeps_no_query():
    rows = np.random.default_rng(3).random((100, 3))
    index = pickle.loads(pickle.dumps(Index(rows, metric=math.dist)))
    index.add(np.ones(3))
    assert index.search(rows[9])[1].tolist() == [9]
    query = np.ones(3)
    held = weakref.ref(query)
    assert index.search([query])[1].tolist() == [[100]]
    del query
    assert held() is None


def test_it_keeps_none_of_the_callers_data():
    data = np.random.default_rng(4).random((100, 4))
    held, index = weakref.ref(data), Index(data)
    del data
    gc.collect()
    assert held() is None
    assert len(index) == 100


def test_ctrl_c_stops_an_addition_and_leaves_the_index_whole():
    index = Index(np.zeros((1, 8), "f4"))
    rows = np.broadcast_to(np.float32(1), (4_000_000, 8)).copy()
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        index.add(rows)
        time.sleep(5)
    assert len(index) in (1, len(rows) + 1)
    assert index.search(np.zeros(8, "f4"))[0].tolist() == [0]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_dropping_an_index_frees_its_memory():
    def resident():
        with open("/proc/self/statm") as status:
            return int(status.read().split()[1]) * 4096

    data = np.random.default_rng(6).random((100_000, 256), np.float32)
    index = Index(data)
    index.search(data[0])
    held = resident()
    del index
    deadline = time.monotonic() + 20
    while resident() > held - data.nbytes * 0.8:
        assert time.monotonic() < deadline
        time.sleep(0.05)
