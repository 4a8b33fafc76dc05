"""The peers of `sextant-bench/run clusters`.

Usage: cluster_peers.py RULE RADIUS [MIN_POINTS], with one object a line on standard input.
Prints the seconds that the peer took, reading aside, and then one number for each object.
"""

import sys
import time

import numpy as np

EARTH_KM = 6371.0088


def components(lines, radius):
    """Texts under Levenshtein distance. Gives the first row of each row's component."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    def run():
        edits = cdist(lines, lines, scorer=Levenshtein.distance, score_cutoff=int(radius),
                      dtype=np.uint8, workers=-1)
        _, labels = connected_components(csr_array(edits <= radius), directed=False)
        return np.unique(labels, return_index=True)[1][labels]

    return run


def dbscan(lines, radius, min_points):
    """Latitudes and longitudes. Gives a core row its cluster's first one, border -1, noise -2."""
    from sklearn.cluster import DBSCAN

    places = np.radians(np.loadtxt(lines))

    def run():
        fit = DBSCAN(eps=radius / EARTH_KM, min_samples=int(min_points), metric="haversine",
                     n_jobs=-1).fit(places)
        cores = fit.core_sample_indices_
        labels = fit.labels_[cores]
        result = np.where(fit.labels_ < 0, -2, -1)
        result[cores] = cores[np.unique(labels, return_index=True)[1][labels]]
        return result

    return run


def butina(lines, radius):
    """Fingerprints as the numbers of their set bits. Gives each row's centroid."""
    from rdkit import DataStructs
    from rdkit.ML.Cluster import Butina

    # Of rows with equally many neighbours RDKit takes the last, and Sextant the first.
    prints = []
    for line in reversed(lines):
        prints.append(DataStructs.ExplicitBitVect(2048))
        prints[-1].SetBitsFromList([int(bit) for bit in line.split()])
    size = len(prints)

    def run():
        matrix = np.zeros((size, size))
        for row in range(1, size):
            similar = np.array(DataStructs.BulkTanimotoSimilarity(prints[row], prints[:row]))
            matrix[row, :row] = matrix[:row, row] = 1 - similar
        result = np.empty(size, dtype=int)
        # The margin keeps a pair at just the least similarity, however 1 - x rounds.
        for cluster in Butina.ClusterData(matrix, size, radius + 1e-9, isDistData=True):
            result[list(cluster)] = cluster[0]
        return size - 1 - result[::-1]

    return run


def main():
    rule = {"components": components, "dbscan": dbscan, "butina": butina}[sys.argv[1]]
    run = rule(sys.stdin.buffer.read().decode().splitlines(), *map(float, sys.argv[2:]))
    start = time.perf_counter()
    result = run()
    print(time.perf_counter() - start, *result, sep="\n")


if __name__ == "__main__":
    main()
