"""The installed wheel and its command. The script test-wheel builds it, and runs these."""

import importlib.metadata
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import jpype
import pytest

import sextant

pytestmark = pytest.mark.skipif("SEXTANT_TEST_WHEEL" not in os.environ, reason="needs the wheel")

PACKAGE = Path(sextant.__file__).parent
SAMPLES = PACKAGE / "_bundle" / "samples"
SEARCH = ["search", SAMPLES / "words.txt", "--query", "recieve", "-k", "1", "--quiet"]
FIRST_CALL = "import sextant; print(len(sextant.join(['cat', 'cut'], radius=1)))"


def run(*command, **variables):
    environment = {**os.environ, "SEXTANT_NO_CACHE": "1", **variables}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout, done.stderr


def test_it_is_tagged_and_carries_its_notices():
    assert shutil.which("java") is None
    wheel = importlib.metadata.distribution("sextant-search")
    assert "Tag: py3-none-" in wheel.read_text("WHEEL")
    assert "none-any" not in wheel.read_text("WHEEL")
    assert "Apache License" in wheel.read_text("licenses/LICENSE")
    assert "OpenJDK" in wheel.read_text("licenses/THIRD-PARTY.md")
    assert (PACKAGE / "py.typed").exists()
    assert "GNU General" in (PACKAGE / "_bundle/runtime/legal/jdk.zipfs/LICENSE").read_text()
    assert run("sextant", "--version") == (0, f"sextant {wheel.version}\n", "")


@pytest.mark.parametrize("command", [["sextant"], [sys.executable, "-m", "sextant"]])
def test_the_command_compiles_a_metric_and_gives_its_status(command):
    status, out, err = run(*command, *SEARCH, "--metric", SAMPLES / "SortedLetters.java")
    assert (status, out.split()[-1], err) == (0, "receive", "")
    assert run(*command, "search", "--no-such-option")[0] == 2


def test_signals_reach_the_command():
    command = ["sextant", "search", "-", "--query", "a", "-k", "1", "--quiet"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        process.stdin.write(b"word\n" * 100_000)  # More than a pipe holds, so Java is reading.
        process.terminate()
        assert process.wait(200) == 128 + signal.SIGTERM


@pytest.mark.parametrize("command", [["sextant", "--version"], [sys.executable, "-c", FIRST_CALL]])
def test_the_cache_serves_although_installers_change_times(command):
    os.utime(PACKAGE / "_bundle/lib/sextant.jar")
    status, _, err = run(*command, SEXTANT_JAVA_OPTS="-XX:AOTMode=on")
    assert (status, err) == (0, "")


@pytest.mark.parametrize("option", ["-Xmx40g", "-Xshare:auto"])
def test_java_starts_quietly_where_the_cache_cannot_serve(option):
    assert run(sys.executable, "-c", FIRST_CALL, SEXTANT_JAVA_OPTS=option) == (0, "1\n", "")


def test_it_runs_from_a_folder_with_any_name(tmp_path):
    site = tmp_path / "größe 語"
    packages = Path(jpype.__file__).parents[1]
    shutil.copytree(PACKAGE, site / "sextant")
    shutil.copytree(packages / "jpype", site / "jpype")
    for file in (PACKAGE.parent / "_sextant_command.py", *packages.glob("*jpype.*")):
        shutil.copy(file, site)
    there = {"PYTHONPATH": str(site), "LC_ALL": "C"}
    assert run(sys.executable, "-c", FIRST_CALL, **there) == (0, "1\n", "")
    status, out, err = run(sys.executable, "-m", "sextant", *SEARCH, **there)
    assert (status, out.split()[-1], err) == (0, "relieve", "")
