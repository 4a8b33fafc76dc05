"""The JVM's life inside a Python process: its start on first use, threads, forks and the exit."""

import atexit
import contextlib
import ctypes
import faulthandler
import functools
import gc
import locale
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

import _jpype
import jpype
import jpype.config

from sextant import _runtime

_lock = threading.Lock()
_started: Future[None] | None = None
_forked = False
_context = 0  # The address of JPype's state, once the JVM is ours to use.
_this_thread = threading.local()


def java_class(name: str) -> Any:
    """Returns the Java class with this name below `io.sextant`."""
    enter()
    return _load(name)


def enter() -> None:
    """Makes Java ready for a call from this thread, or says why it cannot be.

    Code that keeps a Java object calls this before each use. It takes a tenth of a microsecond.
    """
    if _forked:
        raise RuntimeError(
            "Sextant cannot run in a process that was forked after its Java runtime started. "
            'Start workers with multiprocessing.get_context("spawn") or "forkserver", '
            "or fork before the first call to Sextant"
        )
    if faulthandler.is_enabled():
        # It takes SIGSEGV for a crash, while the JVM raises and handles that in normal work.
        faulthandler.disable()
    if not hasattr(_this_thread, "attachment"):
        _await_start()
        _this_thread.attachment = _Attachment()


@functools.cache
def _load(name: str) -> Any:
    return jpype.JClass(f"io.sextant.{name}")


class _Attachment:
    """Detaches a thread from the JVM as it ends, which JPype leaves undone."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()

    def __del__(self) -> None:
        if not sys.is_finalizing() and self._thread == threading.get_ident():
            _jpype.detachThreadFromJVM()


def _await_start() -> None:
    global _started
    with _lock:
        if _started is None or (_started.done() and _started.exception()):
            _started = Future()
            # On a thread of its own, Ctrl-C cannot leave the start half done.
            threading.Thread(target=_start, args=[_started], name="sextant-start").start()
        started = _started
    started.result()


def _start(started: Future[None]) -> None:
    global _context
    try:
        if jpype.isJVMStarted():
            _join_running_jvm()
        else:
            _start_own_jvm()
        _context = int(_jpype.JPypeContext.getContext())
    except BaseException as error:  # noqa: BLE001 (the caller raises it)
        started.set_exception(error)
    else:
        started.set_result(None)
    finally:
        # At exit the JVM would wait for the thread that started it.
        _jpype.detachThreadFromJVM()


def _start_own_jvm() -> None:
    class_path = _runtime.class_path()
    library, options = _runtime.library_and_options()
    with _process_kept_as_it_is(), _cache_added():
        try:
            # With `interrupt`, JPype installs no signal handlers, and with -Xrs nor does the JVM.
            jpype.startJVM(*options, jvmpath=library, classpath=class_path, interrupt=True)
        except RuntimeError as error:
            users = os.environ.get("SEXTANT_JAVA_OPTS")
            cause = f"check SEXTANT_JAVA_OPTS, which is {users!r}" if users else error
            raise RuntimeError(f"Sextant could not start Java: {cause}") from None
    # Daemon threads may still be using what JPype would free at exit.
    _jpype.JPypeContext.freeResources = False
    atexit.register(_let_daemon_threads_end_quietly)
    _load("python.HeapTrimmer").start()
    _uncouple_collectors()


@contextlib.contextmanager
def _cache_added() -> Iterator[None]:
    """Steps in between `startJVM`, which has the last word on the class path, and the JVM."""
    startup = _jpype.startup
    _jpype.startup = lambda jvm, options, *rest: startup(jvm, _runtime.with_cache(options), *rest)
    try:
        yield
    finally:
        _jpype.startup = startup


@contextlib.contextmanager
def _process_kept_as_it_is() -> Iterator[None]:
    """Gives a starting JVM the variables that it reads, and undoes its changes to the process."""
    variables = {}
    if sys.platform == "linux":
        # The signal that the JVM reserves would be SIGUSR2, which servers use.
        variables["_JAVA_SR_SIGNUM"] = str(signal.SIGRTMAX - 4)
        if sys.getfilesystemencoding() == "utf-8":
            # Python's file names are UTF-8 even in the C locale, where Java's would be ASCII.
            variables["LC_ALL"] = "C.UTF-8"
    # Unlike the signal module, these work on any thread.
    get_handler = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_int)(
        ("PyOS_getsig", ctypes.pythonapi)
    )
    set_handler = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(
        ("PyOS_setsig", ctypes.pythonapi)
    )
    with contextlib.ExitStack() as undo:
        undo.callback(locale.setlocale, locale.LC_ALL, locale.setlocale(locale.LC_ALL))
        for number in (signal.SIGPIPE, signal.SIGXFSZ):
            undo.callback(set_handler, number, get_handler(number))
        for name, value in variables.items():
            if name in os.environ:
                undo.callback(os.environ.update, {name: os.environ[name]})
            else:
                undo.callback(os.environ.pop, name)
            os.environ[name] = value
        yield


def _uncouple_collectors() -> None:
    """Stops JPype from having each language's collections set off full ones in the other."""
    with contextlib.suppress(ValueError):
        gc.callbacks.remove(_jpype._collect)


def _join_running_jvm() -> None:
    version = jpype.getJVMVersion()[0]
    if version < 25:
        raise RuntimeError(
            f"Sextant needs Java 25 or later, but this process has already started Java {version}, "
            "and can hold only one. Start that one from Java 25, or use another process"
        )
    for jar in _runtime.class_path():
        jpype.addClassPath(jar)
    if jpype.JClass("java.lang.ModuleLayer").boot().findModule("jdk.incubator.vector").isEmpty():
        warnings.warn(
            "Sextant runs more slowly, without SIMD, in the JVM that this process has already "
            'started. Pass "--add-modules=jdk.incubator.vector" to jpype.startJVM',
            RuntimeWarning,
            stacklevel=1,
        )


def _let_daemon_threads_end_quietly() -> None:
    """JPype stops the JVM while they still run, which is no fault of theirs."""
    report = threading.excepthook
    threading.excepthook = lambda failure: report(failure) if jpype.isJVMStarted() else None


def _after_fork_in_child() -> None:
    """The JVM's threads are gone, so a call into it, even to free an object, may never return."""
    global _forked
    if not (_lock.locked() or (_started and not _started.done()) or jpype.isJVMStarted()):
        return
    _forked = True
    jpype.config.onexit = False
    _uncouple_collectors()
    if _context:
        # What Java calls as it shuts down. From then on JPype refuses calls, and frees nothing.
        on_shutdown = ctypes.PyDLL(_jpype.__file__).Java_org_jpype_JPypeContext_onShutdown
        on_shutdown(None, None, ctypes.c_int64(_context))


os.register_at_fork(after_in_child=_after_fork_in_child)
