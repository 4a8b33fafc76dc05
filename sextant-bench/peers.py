"""The Python peers, each at its best settings.

    peers.py PEER GOAL DATA QUERIES   a whole command on all cores: reads the files, prints the hits
    peers.py PEER GOAL                serves the benchmark's Python class on stdin and stdout

A server is sent the objects and then the queries, each as a line "ROWS COLUMNS" followed by the
rows: native doubles, the 64-bit words of bit strings, or lines of text if COLUMNS is 0. It replies
with the build's seconds and bytes, a line each. Then, for each line "N", it answers the first N
queries and replies with the seconds taken, the hits and an empty line.

A peer is a function that builds an index and returns a search. That returns each query's ids and
distances, lazily where the peer itself would not have worked them out, so as not to time that.
"""

import argparse
import gzip
import sys
import time
from collections import Counter, defaultdict
from functools import cache, partial
from itertools import pairwise

import numpy as np

EARTH_DIAMETER = 2 * 6371.0088


def rapidfuzz(words, args):
    from rapidfuzz import distance, process

    def cdist(rows, columns, cutoff=None):
        scorer, workers = distance.Levenshtein.distance, -1 if args.files else 1
        return process.cdist(
            rows, columns, scorer=scorer, score_cutoff=cutoff, dtype=np.uint8, workers=workers
        )

    def nearest(queries):
        answers = []
        for row in cdist(queries, words):
            # Raising a threshold is many times quicker than argpartition on these few values.
            limit = row.min()
            while len(ids := np.flatnonzero(row <= limit)) < min(args.k, len(row)):
                limit += 1
            ids = ids[np.argsort(row[ids], kind="stable")[: args.k]]
            answers.append((ids, row[ids]))
        return answers

    if args.k:
        return nearest

    by_length = defaultdict(list)
    for i, word in enumerate(words):
        by_length[len(word)].append(i)
    groups = [(n, ids, [words[i] for i in ids]) for n, ids in by_length.items()]

    def within(queries):
        # Only lengths within the radius can match. With the words as rows, they fill the SIMD lanes.
        radius = int(args.radius)
        answers = [([], []) for _ in queries]
        for length, ids, group in groups:
            near = [q for q, query in enumerate(queries) if abs(len(query) - length) <= radius]
            if near:
                table = cdist(group, [queries[q] for q in near], radius).ravel()
                cells = np.flatnonzero(table <= radius)
                for cell, edits in zip(cells.tolist(), table[cells].tolist()):
                    row, column = divmod(cell, len(near))
                    answers[near[column]][0].append(ids[row])
                    answers[near[column]][1].append(edits)
        return answers

    return within


def by_left(count, pairs):
    """Deals blocks of ids, ids and distances to the earlier id of each pair, lazily."""
    answers = [([], []) for _ in range(count)]
    for block in pairs:
        for a, b, distance in zip(*(column.tolist() for column in block)):
            answers[min(a, b)][0].append(max(a, b))
            answers[min(a, b)][1].append(distance)
    yield from answers


def rapidfuzz_join(_, args, normalized=False):
    from rapidfuzz import distance, process

    def join(texts):
        # In order of length, each block of texts meets only itself and the shorter ones in reach.
        order = np.argsort([len(text) for text in texts], kind="stable")
        texts = [texts[i] for i in order]
        lengths = np.array([len(text) for text in texts])
        pairs, start = [], 0
        while start < len(texts):
            length = lengths[start]
            end = min(start + 512, lengths.searchsorted(length, "right"))
            scale = length if normalized else 1
            edits = int(args.radius * scale + 1e-9)
            first = lengths.searchsorted(length - edits)
            table = process.cdist(
                texts[start:end],
                texts[first:end],
                scorer=distance.Levenshtein.distance,
                score_cutoff=edits,
                dtype=np.uint8,
            ).ravel()
            cells = np.flatnonzero(table <= edits)
            rows, columns = np.divmod(cells, end - first)
            rows, columns = rows + start, columns + first
            once = columns < rows
            pairs.append((order[rows[once]], order[columns[once]], table[cells[once]] / scale))
            start = end
        return by_left(len(texts), pairs)

    return join


def rapidfuzz_falling(texts, args):
    from rapidfuzz import distance, process

    lengths = np.array([len(text) for text in texts])

    def nearest(query):
        # Like lengths go first, in runs that double: the query is prepared once for each run.
        gaps = abs(lengths - len(query))
        order = np.argsort(gaps, kind="stable").tolist()
        best, cutoff, start, run = [], None, 0, 32
        while start < len(order) and (cutoff is None or gaps[order[start]] <= cutoff):
            ids = sorted(order[start : start + run])
            found = process.extract(
                query,
                [texts[i] for i in ids],
                scorer=distance.Levenshtein.distance,
                limit=args.k,
                score_cutoff=cutoff,
            )
            best = sorted(best + [(edits, ids[i]) for _, edits, i in found])[: args.k]
            cutoff = best[-1][0] if len(best) == args.k else None
            start, run = start + run, min(2 * run, 128)
        return [i for _, i in best], [edits for edits, _ in best]

    return lambda queries: [nearest(query) for query in queries]


def edlib_infix(texts, args):
    import edlib

    genes = [text.encode() for text in texts]

    def nearest(read):
        # Once there are k hits, only a nearer one is wanted, and edlib narrows its band to that.
        best, cutoff = [], -1
        for i, gene in enumerate(genes):
            edits = edlib.align(read, gene, "HW", "distance", cutoff)["editDistance"]
            if edits >= 0:
                best = sorted(best + [(edits, i)])[: args.k]
                if len(best) == args.k:
                    if best[-1][0] == 0:
                        break
                    cutoff = best[-1][0] - 1
        return [i for _, i in best], [edits for edits, _ in best]

    return lambda queries: [nearest(query.encode()) for query in queries]


def sparse_dot_topn(texts, args):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize
    from sparse_dot_topn import sp_matmul_topn

    def grams(text):
        padded = f" {text} "
        return [padded[i : i + 3] for i in range(len(padded) - 2)]

    weigher = TfidfVectorizer(analyzer=grams, norm=None, dtype=np.float32)
    columns = normalize(weigher.fit_transform(texts)).T.tocsr()
    least = None if args.k else 1 - args.radius

    @cache
    def prepared(queries):
        # scikit-learn drops a term that it has not seen, but that still adds to the query's length.
        rows = weigher.transform(queries)
        unseen = (Counter(g for g in grams(q) if g not in weigher.vocabulary_) for q in queries)
        squares = np.array([sum(n * n for n in counts.values()) for counts in unseen])
        squares = squares * (np.log(1 + len(texts)) + 1) ** 2 + rows.power(2).sum(1).A1
        rows = rows.multiply(squares[:, None] ** -0.5).tocsr().astype(np.float32)
        # A threshold takes a limit too, and the least that loses no hit is the quickest.
        most = args.k or np.diff(sp_matmul_topn(rows, columns, 1000, least).indptr).max()
        return rows, int(most)

    def search(queries):
        rows, most = prepared(tuple(queries))
        found = sp_matmul_topn(rows, columns, most, least)
        return ((found.indices[a:b], 1 - found.data[a:b]) for a, b in pairwise(found.indptr))

    return search


def faiss_flat(vectors, args):
    import faiss

    index = faiss.IndexFlatL2(vectors.shape[1])
    index.add(vectors)

    def nearest(queries):
        squares, ids = index.search(queries, args.k)
        return zip(ids, map(np.sqrt, squares))

    return nearest


def faiss_cosine(vectors, args):
    import faiss

    faiss.normalize_L2(vectors)
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)

    def nearest(queries):
        cosines, ids = index.search(queries / np.linalg.norm(queries, axis=1, keepdims=True), args.k)
        return zip(ids, 1 - cosines)

    return nearest


def faiss_product(vectors, args):
    import faiss

    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)

    def nearest(queries):
        products, ids = index.search(queries, args.k)
        return zip(ids, -products)

    return nearest


def faiss_single(vectors, args):
    nearest = faiss_flat(vectors, args)
    return lambda queries: [next(nearest(query[None])) for query in queries]


def faiss_binary(hashes, args):
    import faiss

    index = faiss.IndexBinaryFlat(64 * hashes.shape[1])
    index.add(hashes.view(np.uint8))
    return lambda queries: zip(*reversed(index.search(queries.view(np.uint8), args.k)))


def faiss_multi_hash(hashes, args):
    import faiss

    # Of three tables, one is within a third of the radius, so no hit is lost.
    bits, radius = 64 * hashes.shape[1], int(args.radius)
    index = faiss.IndexBinaryMultiHash(bits, 3, bits // 3)
    index.nflip = radius // 3
    index.add(hashes.view(np.uint8))

    def within(queries):
        ends, distances, ids = index.range_search(queries.view(np.uint8), radius + 1)
        return ((ids[a:b], distances[a:b]) for a, b in pairwise(ends))

    return within


def fpsim2(fingerprints, args):
    # The engine's own search function, without the engine's conversion of each query in Python.
    from FPSim2.FPSim2lib import GenericSearch
    from FPSim2.io.chem import METRICS

    def records(words):
        ids = np.arange(len(words), dtype=np.uint64)
        return np.column_stack([ids, words, np.bitwise_count(words).sum(1, dtype=np.uint64)])

    table = records(fingerprints)
    table = table[np.argsort(table[:, -1], kind="stable")]
    sizes = table[:, -1].astype(float)
    least = 0 if args.k else 1 - args.radius

    def search(query):
        size = float(query[-1])
        bounds = sizes.searchsorted([size * least - 1e-6, size / max(least, 1e-9) + 1e-6])
        found = GenericSearch(query, table, least, args.k or 0, METRICS["tanimoto"], *bounds)
        return found["mol_id"], 1 - found["coeff"]

    return lambda queries: [search(query) for query in records(queries)]


def measured(vectors, queries, neighbours):
    for query, ids in zip(queries, neighbours):
        yield ids, np.linalg.norm(vectors[ids] - query, axis=1)


def ckdtree(vectors, args):
    from scipy.spatial import cKDTree

    tree = cKDTree(vectors, leafsize=128, copy_data=True)
    if args.k:
        return lambda queries: zip(*reversed(tree.query(queries, args.k)))
    return lambda queries: measured(
        vectors, queries, tree.query_ball_point(queries, args.radius, return_sorted=False)
    )


def units(degrees):
    lat, lon = np.radians(degrees).T
    ring = np.cos(lat)
    return np.column_stack([ring * np.cos(lon), ring * np.sin(lon), np.sin(lat)])


def kilometres(chords):
    return EARTH_DIAMETER * np.arcsin(chords / 2)


def ckdtree_sphere_join(_, args):
    from scipy.spatial import cKDTree

    def join(places):
        points = units(places)
        tree = cKDTree(points, leafsize=16, balanced_tree=False, compact_nodes=False)
        a, b = tree.query_pairs(2 * np.sin(args.radius / EARTH_DIAMETER), output_type="ndarray").T
        chords = np.linalg.norm(points[a] - points[b], axis=1)
        return by_left(len(places), [(a, b, kilometres(chords))])

    return join


def ckdtree_nearest_join(_, args):
    from scipy.spatial import cKDTree

    def join(points):
        tree = cKDTree(points, leafsize=16, balanced_tree=False, compact_nodes=False)
        # Each point's nearest is itself.
        return zip(*reversed(tree.query(points, range(2, args.k + 2))))

    return join


def ckdtree_sphere(places, args):
    from scipy.spatial import cKDTree

    tree = cKDTree(units(places), leafsize=16)

    def nearest(queries):
        chords, ids = tree.query(units(queries), args.k)
        return ((row, kilometres(chord)) for row, chord in zip(ids, chords))

    return nearest


def published(vectors, args):
    with gzip.open(args.truth) as file:
        numbers = np.frombuffer(file.read(), "<i4")
    neighbours = numbers.reshape(-1, numbers[0] + 1)[:, 1 : args.k + 1]
    return lambda queries: measured(vectors, queries, neighbours)


# Each peer's function, the module that it loads, and the type of number that it works in.
PEERS = {
    "rapidfuzz": (rapidfuzz, "rapidfuzz.process", None),
    "rapidfuzz-falling": (rapidfuzz_falling, "rapidfuzz.process", None),
    "rapidfuzz-join": (rapidfuzz_join, "rapidfuzz.process", None),
    "rapidfuzz-normalized-join": (partial(rapidfuzz_join, normalized=True), "rapidfuzz.process", None),
    "edlib-infix": (edlib_infix, "edlib", None),
    "sparse-dot-topn": (sparse_dot_topn, "sparse_dot_topn", None),
    "faiss": (faiss_flat, "faiss", np.float32),
    "faiss-cosine": (faiss_cosine, "faiss", np.float32),
    "faiss-product": (faiss_product, "faiss", np.float32),
    "faiss-single": (faiss_single, "faiss", np.float32),
    "faiss-binary": (faiss_binary, "faiss", np.uint64),
    "faiss-multi-hash": (faiss_multi_hash, "faiss", np.uint64),
    "fpsim2": (fpsim2, "FPSim2", np.uint64),
    "ckdtree": (ckdtree, "scipy.spatial", np.float64),
    "ckdtree-nearest-join": (ckdtree_nearest_join, "scipy.spatial", np.float64),
    "ckdtree-sphere": (ckdtree_sphere, "scipy.spatial", np.float64),
    "ckdtree-sphere-join": (ckdtree_sphere_join, "scipy.spatial", np.float64),
    "published": (published, "gzip", np.float64),
}


def print_hits(answers):
    sys.stdout.writelines(
        f"{query}\t{id}\t{rank}\t{float(distance)}\n"
        for query, (ids, distances) in enumerate(answers)
        for rank, (distance, id) in enumerate(sorted(zip(distances, ids)), 1)
    )


def read_file(path, dtype):
    with (gzip.open if path.endswith(".gz") else open)(path, "rb") as file:
        return np.load(file).astype(dtype) if dtype else file.read().decode().splitlines()


def receive(dtype):
    stdin = sys.stdin.buffer
    rows, columns = map(int, stdin.readline().split())
    if columns:
        sent = np.uint64 if dtype is np.uint64 else np.float64
        return np.frombuffer(stdin.read(8 * rows * columns), sent).reshape(rows, columns).astype(dtype)
    return [stdin.readline()[:-1].decode() for _ in range(rows)]


def serve(build, module, dtype, args):
    import psutil

    objects, queries = receive(dtype), receive(dtype)
    __import__(module)  # Loading the library is no part of the build.
    memory = psutil.Process().memory_info
    before, start = memory().rss, time.perf_counter()
    search = build(objects, args)
    print(time.perf_counter() - start, memory().rss - before, sep="\n", flush=True)
    for line in sys.stdin.buffer:
        batch, start = queries[: int(line)], time.perf_counter()
        answers = search(batch)
        print("NaN" if args.truth else time.perf_counter() - start)
        print_hits(answers)
        print(flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("files", nargs="*")
    parser.add_argument("-k", type=int)
    parser.add_argument("--radius", type=float)
    parser.add_argument("--truth")
    args = parser.parse_intermixed_args()
    build, module, dtype = PEERS[args.peer]
    if args.files:
        objects, queries = (read_file(path, dtype) for path in args.files)
        print("query_id\tmatch_id\trank\tdistance")
        print_hits(build(objects, args)(queries))
    else:
        serve(build, module, dtype, args)


if __name__ == "__main__":
    main()
