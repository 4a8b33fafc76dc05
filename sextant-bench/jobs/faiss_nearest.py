"""The ten nearest by faiss flat: faiss_nearest.py cosine|euclidean BASE QUERIES OUTPUT."""

import sys

import faiss
import numpy as np

base, queries = np.load(sys.argv[2]), np.load(sys.argv[3])
if sys.argv[1] == "cosine":  # The vectors have unit length.
    products, ids = faiss.knn(queries, base, 10, faiss.METRIC_INNER_PRODUCT)
    distances = 1 - products
else:
    squares, ids = faiss.knn(queries, base, 10)
    distances = np.sqrt(squares)
hits = enumerate(zip(ids.ravel().tolist(), distances.ravel().tolist()))
with open(sys.argv[4], "w", encoding="utf-8") as out:
    out.write("query\tmatch\tdistance\n")
    out.writelines(f"{hit // 10}\t{match}\t{d}\n" for hit, (match, d) in hits)
