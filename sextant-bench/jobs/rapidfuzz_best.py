"""Each left text's best match by RapidFuzz: rapidfuzz_best.py METRIC COLUMN LEFT RIGHT OUTPUT."""

import sys
from typing import Any

import pandas as pd
from rapidfuzz.distance import JaroWinkler, Levenshtein
from rapidfuzz.process import cdist


def read(metric: str, column: str, *files: str) -> tuple[Any, ...]:
    return metric, column, *(pd.read_csv(file, keep_default_na=False) for file in files)


def find(metric: str, column: str, left: pd.DataFrame, right: pd.DataFrame) -> dict[str, Any]:
    scorer = (JaroWinkler if metric == "jaro-winkler" else Levenshtein).normalized_distance
    distances = cdist(left[column].tolist(), right[column].tolist(), scorer=scorer, workers=-1)
    best = right["id"].to_numpy()[distances.argmin(axis=1)]
    return {"left": left["id"], "right": best, "distance": distances.min(axis=1)}


if __name__ == "__main__":
    pd.DataFrame(find(*read(*sys.argv[1:-1]))).to_csv(sys.argv[-1], sep="\t", index=False)
