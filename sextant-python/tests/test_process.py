"""What a JVM could do to the process that holds it. Each test has an interpreter of its own."""

import os
import signal
import subprocess
import sys
import textwrap

import pytest

from sextant import _runtime

PRELUDE = """
import os, signal, sys, threading, time
import jpype, numpy, sextant

def pairs(_=None):
    return len(sextant.join(["cat", "cut", "dog"], radius=1))

def busy():
    points = numpy.random.default_rng(1).random((3000, 32), dtype="float32")
    return len(sextant.join(points, k=1))
"""


@pytest.fixture
def python(tmp_path):
    def run(code, *options, status=0, quiet=True, **variables):
        script = tmp_path / "script.py"
        script.write_text(PRELUDE + textwrap.dedent(code), "utf-8")
        done = subprocess.run(
            [sys.executable, *options, script],
            cwd=tmp_path,
            env={**os.environ, **variables},
            capture_output=True,
            encoding="utf-8",
            timeout=200,
            check=False,
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert not quiet or done.stderr == ""
        return done.stdout.strip()

    return run


def test_the_first_call_starts_java_with_simd_and_leaves_no_trace(python, tmp_path):
    code = """
        import locale
        assert not jpype.isJVMStarted()
        before = dict(os.environ), locale.setlocale(locale.LC_ALL)
        assert pairs() == 1
        assert (dict(os.environ), locale.setlocale(locale.LC_ALL)) == before
        assert jpype.JClass("io.sextant.internal.kernel.KernelChoice").useSimd()
        assert jpype.JClass("java.lang.Runtime").getRuntime().maxMemory() == 300 << 20
    """
    other = {"JAVA_HOME": str(tmp_path), "CLASSPATH": "/none/*"}
    assert python(code, SEXTANT_JAVA_OPTS="-Xmx300m", **other) == ""
    assert os.listdir(tmp_path) == ["script.py"]


def test_the_kernels_are_compiled_to_vector_instructions(python):
    flags = "-XX:+UnlockDiagnosticVMOptions -XX:+PrintIntrinsics -Xbatch -XX:+UseParallelGC"
    log = python("busy()", SEXTANT_JAVA_OPTS=flags + " -XX:-DisplayVMOutputToStderr")
    vector_lines = [line for line in log.splitlines() if "VectorSupport::" in line]
    assert any("(intrinsic)" in line or "late inline suc" in line for line in vector_lines)


def test_options_meant_for_every_jvm_do_not_end_the_process(python):
    python("pairs()", quiet=False, JAVA_TOOL_OPTIONS="-XX:+UseSerialGC -Xshare:auto")


def test_a_bad_java_option_is_named(python):
    code = """
        try:
            pairs()
        except RuntimeError as error:
            print(error)
    """
    assert "SEXTANT_JAVA_OPTS, which is '-Xwhat'" in python(
        code, quiet=False, SEXTANT_JAVA_OPTS="-Xwhat"
    )


@pytest.mark.parametrize("name", ["C", "xx_XX.UTF-8"])
def test_paths_need_not_be_ascii_in_any_locale(python, tmp_path, name):
    (tmp_path / "größe 語.txt").write_text("cat\ncut\n")
    assert python("print(len(sextant.join('größe 語.txt', radius=1)))", LC_ALL=name) == "1"


def test_signals_stay_pythons(python):
    code = """
        seen = []
        names = "SIGINT SIGTERM SIGHUP SIGQUIT SIGPIPE SIGUSR1 SIGUSR2".split()
        for name in names:
            signal.signal(signal.Signals[name], lambda number, _: seen.append(number))
        pairs()
        for name in names:
            signal.raise_signal(signal.Signals[name])
        assert seen == [signal.Signals[name] for name in names], seen
    """
    python(code)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGPIPE"])
def test_a_signal_still_ends_the_process(python, name):
    code = (
        f"signal.signal(signal.{name}, signal.SIG_DFL); pairs(); signal.raise_signal(signal.{name})"
    )
    python(code, status=-signal.Signals[name])


def test_the_fault_handler_may_come_and_go(python):
    code = """
        import faulthandler
        def collect_while_busy():
            worker = threading.Thread(target=busy)
            worker.start()
            while worker.is_alive():  # Each pause stops the running loops by SIGSEGV.
                jpype.JClass("java.lang.System").gc()
                time.sleep(0.05)
        pairs()
        faulthandler.disable()
        collect_while_busy()
        faulthandler.enable()
        collect_while_busy()
    """
    python(code, "-X", "faulthandler")


def test_the_main_thread_keeps_its_stack(python):
    code = """
        import functools
        pairs()
        sys.setrecursionlimit(100_000)
        nested = functools.reduce(lambda inner, _: [inner], range(9000), [])
        print(len(repr(nested)))
    """
    assert python(code) == "18002"


def test_threads_may_make_the_first_call_together_and_leave_nothing_behind(python):
    code = """
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(pairs, range(8))) == [1] * 8
        def attached():
            threads = jpype.JClass("java.lang.Thread").getAllStackTraces()
            return sum(str(thread.getName()).startswith("Thread-") for thread in threads)
        before = attached()
        for _ in range(20):
            with ThreadPoolExecutor(1) as pool:
                pool.submit(pairs).result()
        assert attached() <= before
    """
    python(code)


def test_many_calls_do_not_grow_the_process(python):
    code = """
        import psutil
        points = numpy.random.default_rng(1).random((2000, 64), dtype="float32")
        def megabytes():
            sextant.search(points, points[:2], k=1)
            return psutil.Process().memory_info().rss >> 20
        sizes = [megabytes() for _ in range(1000)]
        print(min(sizes[-400:]) - sizes[0])
    """
    assert int(python(code)) < 350  # Keeping each call's copy of the points would take 300 more.


def test_the_process_exits_while_daemon_threads_work(python):
    code = """
        def forever(work):
            while True:
                work()
        pairs()
        for work in (pairs, busy):
            threading.Thread(target=forever, args=[work], daemon=True).start()
        time.sleep(0.5)
        sys.exit(3)
    """
    python(code, status=3)


def test_a_forked_child_is_told_what_to_do(python):
    code = """
        import gc
        index = sextant.Index(["cat", "cut", "dog"])
        threading.Thread(target=busy).start()
        for _ in range(5):
            if (child := os.fork()) == 0:
                for call in (pairs, lambda: index.search(["cot"], k=1)):
                    try:
                        call()
                    except RuntimeError as error:
                        print(error)
                del index, call
                ballast = [bytes(1 << 20) + b"x" for _ in range(100)]
                gc.collect()
                sys.exit(7)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7
        assert pairs() == 1
    """
    assert python(code, "-W", "ignore").count('get_context("spawn")') == 10


def test_workers_run_if_forked_early_or_spawned(python):
    code = """
        import joblib, multiprocessing
        if __name__ == "__main__":
            for method in ("fork", "spawn", "forkserver"):
                with multiprocessing.get_context(method).Pool(1) as pool:
                    assert pool.apply(pairs) == pairs() == 1
            assert joblib.Parallel(2)([joblib.delayed(pairs)()]) == [1]
    """
    python(code, "-W", "ignore")


def test_a_jvm_that_another_package_started_is_used(python):
    library, _ = _runtime.library_and_options()
    code = f"""
        import warnings
        jpype.startJVM("--enable-native-access=ALL-UNNAMED", jvmpath={str(library)!r})
        with warnings.catch_warnings(record=True) as caught:
            assert pairs() == 1
        print(caught[0].message)
    """
    assert "--add-modules=jdk.incubator.vector" in python(code)


def test_an_old_jvm_is_refused(python):
    code = """
        jpype.isJVMStarted = lambda: True
        jpype.getJVMVersion = lambda: (17, 0, 15)
        try:
            pairs()
        except RuntimeError as error:
            print(error)
    """
    assert "needs Java 25 or later, but this process has already started Java 17" in python(code)


def test_a_jupyter_kernel_lives_through_an_interrupt(tmp_path):
    from jupyter_client.manager import start_new_kernel

    manager, client = start_new_kernel(cwd=tmp_path)
    try:
        for code in (PRELUDE + "assert pairs() == 1", "os.kill(os.getpid(), 2); time.sleep(60)"):
            reply = client.execute(code, reply=True, stop_on_error=False, timeout=200)["content"]
        assert reply["ename"] == "KeyboardInterrupt"
        reply = client.execute("assert pairs() == 1", reply=True, timeout=200)["content"]
        assert reply["status"] == "ok"
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
