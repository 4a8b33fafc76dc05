"""Writes the inputs of the whole jobs: inputs.py FOLDER SEED DATA_FILE...

The data files are known by their names. The last file written is `seed`, which marks the rest as
complete.
"""

import gzip
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

MILLION = 1_000_000


def surface(random: np.random.Generator) -> NDArray[np.float32]:
    """Returns points in random order on a torus with ripples, as a scanner might give them."""
    around, across = random.uniform(0, 2 * np.pi, (2, MILLION))
    tube = 0.35 + 0.05 * np.sin(7 * around) * np.cos(5 * across)
    ring = 1 + tube * np.cos(across)
    points = [ring * np.cos(around), ring * np.sin(around), tube * np.sin(across)]
    return np.column_stack(points).astype(np.float32)


def barcodes(random: np.random.Generator) -> bytes:
    """Returns lines with reads of 50,000 barcodes, in which 2% of the letters are wrong."""
    true = random.integers(0, 4, (50_000, 20), dtype=np.uint8)
    reads = true[random.integers(0, len(true), MILLION)]
    wrong = random.random(reads.shape) < 0.02
    reads[wrong] += random.integers(1, 4, wrong.sum(), dtype=np.uint8)
    letters = np.frombuffer(b"ACGT", np.uint8)[reads % 4]
    return np.column_stack([letters, np.full(MILLION, ord("\n"), np.uint8)]).tobytes()


def main(folder: Path, seed: int, data: dict[str, Path]) -> None:
    random = np.random.default_rng(seed)
    np.save(folder / "surface.npy", surface(random))
    (folder / "barcodes.txt").write_bytes(barcodes(random))

    journals = pd.read_csv(data["journal-names.csv.gz"], keep_default_na=False)
    # Sextant composes accents and reads any space as a blank. The peer must see the same texts.
    journals["name"] = journals["name"].str.normalize("NFKC").str.replace("\u200b", "")
    journals = journals.iloc[random.permutation(len(journals))]
    journals[:5000].to_csv(folder / "journals-left.csv", index=False)
    journals[5000:].to_csv(folder / "journals-right.csv", index=False)

    for name in "fashion-mnist-base.npy", "fashion-mnist-query.npy":
        with gzip.open(data[name + ".gz"]) as pixels:
            np.save(folder / name, np.load(pixels).astype(np.float32) / 255)
    for name in "cities.csv", "papers-dblp.csv", "papers-acm.csv":
        (folder / name).write_bytes(gzip.decompress(data[name + ".gz"].read_bytes()))

    # CompAIRR asks for these column names.
    cdr3 = pd.read_csv(data["tcr-cdr3-vdjdb.tsv.gz"], sep="\t").drop_duplicates("cdr3")
    receptors = {"repertoire_id": "all", "sequence_id": cdr3["id"], "cdr3_aa": cdr3["cdr3"]}
    pd.DataFrame(receptors).to_csv(folder / "cdr3.tsv", sep="\t", index=False)
    (folder / "seed").write_text(str(seed), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), {Path(f).name: Path(f) for f in sys.argv[3:]})
