"""The pandas and NumPy side of `sextant-bench/run files`.

Arguments: CASE SAMPLE FILE ROUNDS ENOUGH_SECONDS. A reader reads SAMPLE. A writer writes SAMPLE's
numbers, and then reads back FILE, which Sextant wrote. It prints the call, its median time and the
digest of what was read, with tabs between.
"""

import os
import statistics
import sys
import time
import zlib

import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.json

QUICK_BYTES = 5_000_000


def firms(table):
    return table["name"], table["id"]


def lines(path, **options):
    return pd.read_csv(path, header=None, sep="\t", dtype=str, na_filter=False, **options)


def sequences(path, period):
    """pandas has no reader for these. This one takes only records that are not wrapped."""
    column = lines(path)[0]
    return column[1::period], column[::period].str.slice(1)


def from_hex(column):
    return np.frombuffer(bytes.fromhex("".join(column.tolist())), np.uint8).reshape(len(column), -1)


def fps(path):
    table = lines(path, comment="#")
    return Bits(from_hex(table[0])), table[1]


def vecs(path, dtype):
    """The usual recipe, as in faiss: read it all, and copy out all but the lengths."""
    skip = 4 // np.dtype(dtype).itemsize
    raw = np.fromfile(path, dtype)
    return raw.reshape(-1, skip + int(raw[:skip].view(np.int32)[0]))[:, skip:].copy(), None


class Bits:
    def __init__(self, packed):
        self.packed = packed


def read_firms(path):
    return firms(pd.read_csv(path))


def read_lists(path):
    """pandas makes an array of each cell, and stacking them is the usual next step."""
    return np.stack(pd.read_parquet(path)["vector"].to_numpy()), None


def read_train(path):
    with h5py.File(path) as file:
        return file["train"][:], None


# Each gives the objects and their ids.
READERS = {
    "lines": ("read_csv", lambda path: (lines(path)[0], None)),
    "csv-text": ("read_csv", read_firms),
    "csv-numbers": ("read_csv", lambda path: (pd.read_csv(path), None)),
    "tsv": ("read_csv", lambda path: firms(pd.read_csv(path, sep="\t"))),
    "jsonl": ("read_json", lambda path: firms(pd.read_json(path, lines=True))),
    "xlsx": ("read_excel, openpyxl", lambda path: firms(pd.read_excel(path))),
    "parquet-text": ("read_parquet", lambda path: firms(pd.read_parquet(path))),
    "parquet-numbers": ("read_parquet", lambda path: (pd.read_parquet(path), None)),
    "parquet-lists": ("read_parquet, stack", read_lists),
    "hdf5": ("h5py", read_train),
    "vectors": ("read_csv", lambda path: (pd.read_csv(path, sep=" ", header=None), None)),
    "fasta": ("read_csv, slices", lambda path: sequences(path, 2)),
    "fastq": ("read_csv, slices", lambda path: sequences(path, 4)),
    "fps": ("read_csv, fromhex", fps),
    "hex": ("read_csv, fromhex", lambda path: (Bits(from_hex(lines(path)[0])), None)),
    "npy": ("numpy.load", lambda path: (np.load(path), None)),
    "fvecs": ("numpy.fromfile", lambda path: vecs(path, np.float32)),
    "bvecs": ("numpy.fromfile", lambda path: vecs(path, np.uint8)),
    "ivecs": ("numpy.fromfile", lambda path: vecs(path, np.int32)),
    "gzip": ("read_csv", read_firms),
    "zstd": ("read_csv, Arrow's zstd", lambda path: read_firms(pa.input_stream(path))),
    "bzip2": ("read_csv", read_firms),
    "xz": ("read_csv", read_firms),
}


def results(numbers):
    table = pd.DataFrame(numbers, columns=["query_id", "match_id", "rank", "distance"])
    return table.astype({"query_id": int, "match_id": int, "rank": int})


def to_csv(**options):
    return lambda table, path: table.to_csv(path, index=False, **options)


def to_zstd(table, path):
    with pa.CompressedOutputStream(path, "zstd") as out:
        table.to_csv(out, index=False)


def with_text_ids(numbers):
    return results(numbers).astype({"query_id": str, "match_id": str})


def to_ivecs(nearest, path):
    np.insert(nearest, 0, nearest.shape[1], axis=1).tofile(path)


# Each has: what it makes of the numbers before the clock starts, how it writes, and how it reads.
WRITERS = {
    "tsv": ("to_csv", results, to_csv(sep="\t"), lambda path: pd.read_csv(path, sep="\t")),
    "csv": ("to_csv", results, to_csv(), pd.read_csv),
    "jsonl": (
        "to_json",
        results,
        lambda table, path: table.to_json(path, orient="records", lines=True, double_precision=15),
        lambda path: pyarrow.json.read_json(path).to_pandas().astype(float),
    ),
    "xlsx": (
        "to_excel, openpyxl",
        results,
        lambda table, path: table.to_excel(path, index=False, engine="openpyxl"),
        pd.read_excel,
    ),
    "parquet": (
        "to_parquet",
        with_text_ids,
        lambda table, path: table.to_parquet(path, index=False),
        lambda path: pd.read_parquet(path).astype(float),
    ),
    "ivecs": ("insert, tofile", np.int32, to_ivecs, lambda path: vecs(path, np.int32)[0]),
    "npy": ("numpy.save", np.asarray, lambda array, path: np.save(path, array), np.load),
    # Sextant's level. The default of pandas, 9, is slower.
    "csv-gz": (
        "to_csv",
        results,
        to_csv(compression={"method": "gzip", "compresslevel": 6}),
        pd.read_csv,
    ),
    "csv-zst": ("to_csv, Arrow's zstd", results, to_zstd, lambda p: pd.read_csv(pa.input_stream(p))),
    "csv-bz2": ("to_csv", results, to_csv(), pd.read_csv),
    "csv-xz": ("to_csv", results, to_csv(), pd.read_csv),
}


def checksum(texts):
    return zlib.crc32(("\n".join(texts.tolist()) + "\n").encode())


def digest(objects, ids):
    if isinstance(objects, Bits):
        objects = np.bitwise_count(objects.packed)
    if isinstance(objects, pd.Series):
        total = checksum(objects)
    else:
        sums = np.asarray(objects).sum(axis=1, dtype=np.float64)
        total = float((sums * (1 + np.arange(len(sums)) % 7)).sum())
    return len(objects), total, 0 if ids is None else checksum(ids)


def median(work, rounds, enough, warm, tidy=lambda: None):
    """Returns the median time and the last result."""
    times = []
    while len(times) < warm + rounds and sum(times[warm:]) < enough:
        result = None  # Freed before the clock starts.
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
        tidy()
    return statistics.median_low(times[warm:]), result


def main(case, sample, file, rounds, enough):
    verb, name = case.split("-", 1)
    plan = int(rounds), float(enough), int(os.path.getsize(sample) < QUICK_BYTES)
    if verb == "read":
        call, read = READERS[name]
        seconds, found = median(lambda: read(sample), *plan)
    else:
        call, prepare, write, read = WRITERS[name]
        data = prepare(np.load(sample))
        own = os.path.join(os.path.dirname(file), "peer-" + os.path.basename(file))
        seconds, _ = median(lambda: write(data, own), *plan, lambda: os.remove(own))
        found = read(file), None
    print(call, seconds, *digest(*found), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
