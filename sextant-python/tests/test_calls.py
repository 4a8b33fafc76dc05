"""Errors, warnings, Ctrl-C, threads and the progress bar."""

import io
import re
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import jpype
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import sextant
from sextant import _progress

FRAME = pd.DataFrame({"name": ["ab", "abc"], "n": [1, 2]})
NAME = {"column": "name", "radius": 1}


@pytest.mark.parametrize(
    ("data", "settings", "kind", "message"),
    [
        (FRAME, {"radius": 1}, ValueError, "say which column to compare with `column`"),
        (FRAME, {"column": "name"}, ValueError, "`k=N` for the N nearest"),
        (FRAME, NAME | {"radius": -1}, ValueError, "`radius` must be at least 0"),
        (FRAME, NAME | {"radius": False}, ValueError, "`radius` takes a number"),
        (FRAME, NAME | {"k": 1.5}, ValueError, "`k` takes a whole number"),
        (FRAME, NAME | {"column": 2}, ValueError, "`column` 2 is neither a label nor a position"),
        (FRAME, NAME | {"metric": "levenstein"}, ValueError, "did you mean levenshtein"),
        (FRAME, NAME | {"delimiter": ";"}, ValueError, "`delimiter` is for files"),
        (FRAME, NAME | {"output_format": "csv"}, ValueError, "`output_format` needs `output`"),
        (FRAME, NAME | {"raduis": 1}, TypeError, "Did you mean 'radius'"),
        (FRAME, NAME | {"output": "no/such/x.csv"}, FileNotFoundError, "folder does not exist"),
        (FRAME[["name", "name"]], NAME, ValueError, "several columns; give .* position from 0"),
        ("missing.csv", {"radius": 1}, FileNotFoundError, "missing.csv: no such file"),
        ("recieve", {"radius": 1}, FileNotFoundError, r"pass \['recieve'\]"),
        ([[1, 2], [1]], {"radius": 1}, ValueError, "left, row 1: .* where others have 2"),
        (np.array([[1, 2], [1, np.nan]]), {"radius": 1}, ValueError, "left, row 1: .* NaN"),
        (["a\ud800"], {"radius": 1}, ValueError, "lone surrogate"),
        ([object()], {"radius": 1}, TypeError, "objects of type object"),
        ({"a": [1], "b": [1, 2]}, {"radius": 1}, ValueError, "differ in length"),
        (np.ones((2, 2), complex), {"radius": 1}, TypeError, "complex"),
        (None, {"radius": 1}, TypeError, "left must be a list"),
    ],
)
def test_errors_are_pythons_own(data, settings, kind, message):
    with pytest.raises(kind, match=message) as caught:
        sextant.join(data, **settings)
    assert type(caught.value) is kind
    assert caught.value.__context__ is None and caught.value.__cause__ is None


def test_a_sparse_matrix_must_be_as_wide_as_the_other():
    with pytest.raises(ValueError, match="queries has 4 columns, but data has 3"):
        sextant.search(scipy.sparse.csr_array(np.eye(3)), np.eye(4), k=1)


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(sextant.SextantWarning, match="1 record has an empty cell") as caught:
        sextant.join(["a", None], radius=1)
    assert [each.filename for each in caught] == [__file__]


def interrupted(job, seconds):
    """Returns how long a job outlasts a Ctrl-C, which only a free GIL lets the timer send."""
    sextant.join(["a"], radius=0, progress=False)
    sent = []

    def send():
        sent.append(time.monotonic())
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(seconds, send)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            job()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, usual)
    return time.monotonic() - sent[0]


def hours_of_work(**settings):
    series = np.random.default_rng(1).random((20_000, 200))
    return lambda: sextant.join(series, metric="dtw", k=1, **settings)


def test_ctrl_c_stops_the_work_and_later_calls_succeed():
    assert interrupted(hours_of_work(), 0.5) < 30
    threads = jpype.JClass("java.lang.Thread").getAllStackTraces()
    frames = [str(frame) for stack in threads.values() for frame in stack]
    assert not any("io.sextant.internal." in frame for frame in frames)
    assert len(sextant.join(FRAME, **NAME)) == 1


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


@pytest.mark.parametrize(
    ("stream", "progress", "shown"),
    [
        (Terminal, None, True),
        (Notebook, None, True),
        (io.StringIO, True, True),
        (io.StringIO, None, False),
        (Terminal, False, False),
    ],
)
def test_progress(stream, progress, shown, monkeypatch):
    monkeypatch.setattr(_progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", stream())
    interrupted(hours_of_work(progress=progress), 1)
    assert re.fullmatch(r"(\rsextant: [^\r]+)+\r +\r" if shown else "", sys.stderr.getvalue())


def test_threads_call_at_once():
    def nearest(seed):
        points = np.random.default_rng(seed).random((300, 4))
        found = sextant.search(pd.DataFrame(points), points[:9] + 0.1, k=1)
        plain = np.linalg.norm(points[:9, None] + 0.1 - points, axis=2).argmin(axis=1)
        return list(found.match_id) == list(plain)

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(nearest, range(64)))
