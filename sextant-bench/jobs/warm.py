"""Times a job as a call in a warm process, in turn with its peer, and prints both median times.

    warm.py ROUNDS WARM_SECONDS OUTPUT OPERATION FILE... OPTION VALUE... -- [PEER_COMMAND...]

The job is given as the command line has it. Its files are read before the timing, and its options
become keywords. A peer's script is imported, and only its `find` is timed, on what its `read` gave.
A peer's program is timed as a whole process. The last results go to the two outputs.
"""

import importlib
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import sextant

# A library's threads spin for a while after its call, and would take a core from the next one.
SETTLING_SECONDS = 0.25


def load(file: str) -> object:
    if file.endswith(".npy"):
        return np.load(file)
    if file.endswith(".txt"):
        return Path(file).read_text(encoding="utf-8").splitlines()
    return pd.read_csv(file, sep="\t" if file.endswith(".tsv") else ",", keep_default_na=False)


def save(result: object, file: str) -> None:
    frame = result.to_pandas() if isinstance(result, pa.Table) else pd.DataFrame(result)
    if file.endswith(".parquet"):
        frame.to_parquet(file)
    else:
        frame.to_csv(file, sep="\t", index=False)


def keyword(option: str, value: str) -> tuple[str, object]:
    name = "radius" if option == "-r" else option.lstrip("-").replace("-", "_")
    if value[0].isdigit():
        return name, json.loads(value)
    return name, value.split(",") if "," in value else value


def call_of(operation: str, *words: str) -> Callable[[], object]:
    files = next(place for place, word in enumerate(words) if word.startswith("-"))
    keywords = dict(map(keyword, words[files::2], words[files + 1 :: 2]))
    return partial(getattr(sextant, operation), *map(load, words[:files]), **keywords)


def peer_of(command: list[str]) -> Callable[[], object]:
    if not command[1].endswith(".py"):
        return partial(subprocess.check_output, command, stderr=subprocess.STDOUT)
    script = importlib.import_module(Path(command[1]).stem)
    return partial(script.find, *script.read(*command[2:-1]))


def timed(call: Callable[[], object], times: list[float]) -> object:
    time.sleep(SETTLING_SECONDS)
    start = time.perf_counter()
    result = call()
    times.append(time.perf_counter() - start)
    return result


def main(rounds: int, warm_seconds: float, output: str, job: list[str], command: list[str]) -> None:
    call = call_of(*job)
    peer = peer_of(command) if command else lambda: None
    call()  # The first call starts the JVM.
    end = time.perf_counter() + warm_seconds
    while time.perf_counter() < end:
        call()
    ours: list[float] = []
    theirs: list[float] = []
    for _ in range(rounds):
        their_result = timed(peer, theirs)
        our_result = timed(call, ours)
    save(our_result, output)
    if isinstance(their_result, dict):
        save(their_result, command[-1])
    print(statistics.median(ours), statistics.median(theirs) if command else "NaN")


if __name__ == "__main__":
    cut = sys.argv.index("--")
    main(int(sys.argv[1]), float(sys.argv[2]), sys.argv[3], sys.argv[4:cut], sys.argv[cut + 1 :])
