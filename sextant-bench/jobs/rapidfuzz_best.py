"""Each left text's best match by RapidFuzz: rapidfuzz_best.py METRIC COLUMN LEFT RIGHT OUTPUT."""

import sys

import pandas as pd
from rapidfuzz.distance import JaroWinkler, Levenshtein
from rapidfuzz.process import cdist

metric, column = sys.argv[1:3]
left, right = (pd.read_csv(file, keep_default_na=False) for file in sys.argv[3:5])
scorer = (JaroWinkler if metric == "jaro-winkler" else Levenshtein).normalized_distance
distances = cdist(left[column].tolist(), right[column].tolist(), scorer=scorer, workers=-1)
best = right["id"].to_numpy()[distances.argmin(axis=1)]
pairs = pd.DataFrame({"left": left["id"], "right": best, "distance": distances.min(axis=1)})
pairs.to_csv(sys.argv[5], sep="\t", index=False)
