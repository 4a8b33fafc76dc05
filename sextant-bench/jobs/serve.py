"""Loads `sextant serve` on the word list, over loopback. It needs wrk.

Usage: serve.py speed|replace|kill|soak SEXTANT WORDS, where SEXTANT is the command.
"""

import gzip
import http.client
import itertools
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

LIMITS = ['"radius":1', '"radius":2', '"k":1', '"k":3']

# With a delay, each of 50 connections asks about every 10 ms: 5,000 searches a second.
SCRIPT = """
local requests, sent = {}, 0
function init(args)
  for word in io.lines(args[1]) do
    local body = '{"queries":["' .. word .. '"],' .. args[2] .. '}'
    local headers = {["Content-Type"] = "application/json"}
    requests[#requests + 1] = wrk.format("POST", "/search", headers, body)
  end
end
function request()
  sent = sent % #requests + 1
  return requests[sent]
end
"""
DELAY = "function delay() return math.random(0, 18) end"


class Client:
    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address.removeprefix("http://"))

    def call(self, path: str, body: object = None) -> dict[str, Any]:
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self.connection.request(method, path, text, {"Content-Type": "application/json"})
        response = self.connection.getresponse()
        answer: dict[str, Any] = json.loads(response.read())
        if response.status != 200:
            raise RuntimeError(answer)
        return answer

    def put(self, texts: dict[str, str]) -> None:
        self.call("/records", {"records": [{"id": id, "text": texts[id]} for id in texts]})

    def ids_near(self, queries: list[str], radius: int) -> list[list[str]]:
        found = self.call("/search", {"queries": queries, "radius": radius})["results"]
        return [[hit["match_id"] for hit in hits] for hits in found]


@contextmanager
def meanwhile(step: Callable[[], None]) -> Iterator[None]:
    """Repeats `step` on another thread. What it raises ends the benchmark."""
    stop = threading.Event()
    ended_well = threading.Event()

    def repeat() -> None:
        while not stop.is_set():
            step()
        ended_well.set()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
    if not ended_well.is_set():
        sys.exit(1)


class Bench:
    def __init__(self, sextant: str, words: Path, folder: Path) -> None:
        self.sextant, self.folder, self.index = sextant, folder, folder / "index"
        self.random = random.Random(1)
        self.words = gzip.decompress(words.read_bytes()).decode().split()
        subprocess.run([sextant, "index", "build", words, "-o", self.index, "--quiet"], check=True)
        typos = [self.typo(word) for word in self.random.sample(self.words, 20_000)]
        (folder / "typos").write_text("\n".join(typos) + "\n")

    def typo(self, word: str) -> str:
        at = self.random.randrange(len(word))
        letter = self.random.choice("abcdefghijklmnopqrstuvwxyz")
        return word[:at] + letter + word[at + self.random.randrange(2) :]

    @contextmanager
    def server(self) -> Iterator[tuple[subprocess.Popen[str], str]]:
        command = [self.sextant, "serve", str(self.index), "--port", "0", "--writable"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            assert process.stdout is not None
            try:
                yield process, process.stdout.readline().strip()
            finally:
                process.terminate()

    def wrk(self, address: str, limit: str, seconds: int, paced: bool) -> str:
        script = self.folder / "load.lua"
        script.write_text(SCRIPT + (DELAY if paced else ""))
        options = ["-t1", "-c50", f"-d{seconds}s", "--latency", "-s", str(script), address]
        command = ["wrk", *options, "--", str(self.folder / "typos"), limit]
        report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        figures = re.findall(r"(?:50%|99%|Requests/sec:|Non-2xx.*:|Socket errors:) +\S+", report)
        return ", ".join(" ".join(figure.split()) for figure in figures)

    @contextmanager
    def replacing(self, address: str) -> Iterator[None]:
        """Replaces 100 records a second, one in each request unless it falls behind."""
        client, start, done = Client(address), time.monotonic(), 0

        def step() -> None:
            nonlocal done
            time.sleep(max(0, start + (done + 1) / 100 - time.monotonic()))
            due = max(1, int((time.monotonic() - start) * 100) - done)
            rows = self.random.sample(range(len(self.words)), due)
            client.put({str(row): self.typo(self.words[row]) for row in rows})
            done += due

        with meanwhile(step):
            yield

    def speed(self) -> None:
        with self.server() as (_, address):
            for limit in LIMITS:
                self.wrk(address, limit, 10, False)
                print(limit, "at full load:", self.wrk(address, limit, 10, False), flush=True)
            with self.replacing(address):
                self.wrk(address, LIMITS[0], 20, True)
                for limit in LIMITS:
                    print(limit, "while replacing:", self.wrk(address, limit, 15, True), flush=True)

    def replace(self) -> None:
        """Each of 100 records always lies within one edit of its query, in one version only."""
        queries = {f"r{n}": f"qq{n}zz{n}qq{n}" for n in range(100)}
        with self.server() as (_, address):
            writer, reader, searches = Client(address), Client(address), 0
            writer.put(queries)

            def search() -> None:
                nonlocal searches
                found = reader.ids_near(list(queries.values()), 1)
                assert found == [[id] for id in queries], found
                searches += len(queries)

            with meanwhile(search):
                for _ in range(10_000):
                    ids = self.random.sample(list(queries), 10)
                    writer.put({id: self.typo(queries[id]) for id in ids})
            print(f"100,000 replacements: none of {searches:,} searches missed its record")

    def kill(self) -> None:
        acknowledged: dict[str, str] = {}
        numbers = itertools.count()
        for kills in range(51):
            with self.server() as (process, address):
                client = Client(address)
                items = list(acknowledged.items())
                for part in itertools.batched(items, 5000):
                    found = client.ids_near([text for _, text in part], 0)
                    assert found == [[id] for id, _ in part], "an acknowledged record is lost"
                if kills < 50:
                    threading.Timer(self.random.uniform(0.2, 1), process.kill).start()
                    try:
                        while True:
                            texts = {f"k{n}": f"zz{n}zz" for n in itertools.islice(numbers, 5)}
                            client.put(texts)
                            acknowledged |= texts
                    except (OSError, http.client.HTTPException):
                        process.wait()
        subprocess.run([self.sextant, "index", "verify", self.index], check=True)
        print(f"50 kills: all {len(acknowledged):,} acknowledged records are there")

    def soak(self) -> None:
        with self.server() as (process, address), self.replacing(address):
            own = Path("/proc", str(process.pid))
            for minute in range(1, 11):
                load = self.wrk(address, LIMITS[minute % len(LIMITS)], 60, True)
                resident = int((own / "statm").read_text().split()[1]) * 4096 >> 20
                handles = len(list((own / "fd").iterdir()))
                mapped = (own / "maps").read_text().count(".sxt")
                segments = Client(address).call("/info")["segments"]
                print(
                    f"minute {minute}: {resident} MB, {handles} handles, {mapped} mapped files,",
                    f"{segments} segments; {load}",
                    flush=True,
                )


def main() -> None:
    if len(sys.argv) != 4 or shutil.which("wrk") is None:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(sys.argv[2], Path(sys.argv[3]), Path(folder))
        runs = [bench.speed, bench.replace, bench.kill, bench.soak]
        {run.__name__: run for run in runs}[sys.argv[1]]()


if __name__ == "__main__":
    main()
