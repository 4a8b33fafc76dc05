"""Runs Java's work as Python expects: with its exceptions, its warnings and Ctrl-C."""

from __future__ import annotations

import builtins
import contextlib
import queue
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import jpype

from ._jvm import enter, java_class
from ._progress import Bar

T = TypeVar("T")

_POLL_SECONDS = 0.1


class SextantWarning(UserWarning):
    """Something in the data that you should check, such as rows with nothing to compare."""

    __module__ = "sextant"


class Call:
    """What one call lends to Java. Every table that is made for it is void once it has ended."""

    def __init__(self) -> None:
        self.java = java_class("python.Call")()
        self.lent: list[Any] = []
        """The objects whose memory Java reads or writes."""

    def close(self) -> None:
        # In this order, Java cannot touch memory that Python has freed.
        self.java.close()
        self.lent.clear()


def python_error(error: Any) -> BaseException:
    """Returns the Python exception for a Java one. Raise it after the `except` block has ended."""
    failure = java_class("python.Failure").of(error)
    kind: type[BaseException] = getattr(builtins, str(failure.type()))
    return kind(str(failure.message()))


def translated(function: Callable[..., T], *arguments: Any) -> T:
    """Calls Java on this thread, for work that is too short to need `run`."""
    try:
        return function(*arguments)
    except jpype.JException as error:
        failure = python_error(error)
    raise failure


def run(work: Callable[[Call], T], progress: bool | None = None) -> T:
    """Returns `work(call)`, which runs on another thread while this one waits for Ctrl-C."""
    call = Call()
    task = _Task(work, call)
    bar = Bar(progress)
    try:
        _start(task)
        while not task.wait():
            bar.show(call.java.stage())
    except BaseException:
        call.java.cancel()
        # A second Ctrl-C ends the wait. The task keeps what it was lent until it stops.
        while task.started and not task.wait():
            pass
        raise
    finally:
        bar.close()
    _warn(call)
    result: T = task.outcome()
    return result


def run_here(
    work: Callable[[Call], T], progress: bool | None, error_of: Callable[[Any], BaseException]
) -> T:
    """Like `run`, but works on this thread. For work that often calls Python, which sees Ctrl-C."""
    call = Call()
    with contextlib.closing(call), _drawing(Bar(progress), call):
        try:
            result, failure = work(call), None
        except jpype.JException as error:
            failure = error_of(error)
    if failure is not None:
        try:
            raise failure
        finally:
            # Its traceback holds this frame, and the circle would keep the caller's data.
            del failure
    _warn(call)
    return result


@contextlib.contextmanager
def _drawing(bar: Bar, call: Call) -> Iterator[None]:
    if not bar.may_show():
        yield
        return
    ended = threading.Event()

    def draw() -> None:
        with contextlib.closing(bar):
            while not ended.wait(_POLL_SECONDS):
                enter()
                bar.show(call.java.stage())

    thread = threading.Thread(target=draw, name="sextant-progress", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def _warn(call: Call) -> None:
    for note in filter(None, str(call.java.notes()).split("\0")):
        warnings.warn(note, SextantWarning, stacklevel=_depth_of_caller())


def _depth_of_caller() -> int:
    depth = 1
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        depth += 1
    return depth


class _Task:
    def __init__(self, work: Callable[[Call], Any], call: Call) -> None:
        self.started = False
        self._work = work
        self._call = call
        self._done = False
        self._running = threading.Lock()
        self._running.acquire()
        self._result: Any = None
        self._errors: list[BaseException] = []

    def perform(self) -> None:
        self.started = True
        try:
            try:
                self._result = translated(self._work, self._call)
            finally:
                self._call.close()
        except BaseException as error:  # noqa: BLE001 (the caller raises it)
            self._errors.append(error)

    def finish(self) -> None:
        self._done = True
        self._running.release()

    def wait(self) -> bool:
        return self._done or self._running.acquire(timeout=_POLL_SECONDS)

    def outcome(self) -> Any:
        if self._errors:
            raise self._errors.pop()
        return self._result


# A thread stays attached to the JVM, so each is used again. Unlike those of an executor, they
# are as many as the calls at once, which may nest, and they never hold up the interpreter's exit.
_idle: list[queue.SimpleQueue[_Task]] = []


def _start(task: _Task) -> None:
    try:
        tasks = _idle.pop()
    except IndexError:
        tasks = queue.SimpleQueue()
        threading.Thread(target=_serve, args=(tasks,), name="sextant", daemon=True).start()
    tasks.put(task)


def _serve(tasks: queue.SimpleQueue[_Task]) -> None:
    while True:
        task = tasks.get()
        task.perform()
        _idle.append(tasks)
        task.finish()
        del task
