"""Where Java and the jars are, in a wheel or a source tree, and the options to start them with."""

import os
import re
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path

import _sextant_command

_BUNDLE = Path(_sextant_command.BUNDLE).resolve()
_SOURCES = Path(_sextant_command.HERE)
_INSTALLED = _BUNDLE.is_dir()
_LIB = _BUNDLE / "lib" if _INSTALLED else _SOURCES / "target" / "lib"


def class_path() -> list[Path]:
    """Returns the command's jar, whose manifest names all that it needs, and this package's."""
    own = sorted(_LIB.glob("sextant-python-*.jar"))
    if not own:
        raise RuntimeError(f"Sextant is not built: run `mvn package` in {_SOURCES.parent}")
    return [_LIB / "sextant.jar", own[-1]]


def library_and_options() -> tuple[Path, list[str]]:
    """Returns the JVM's shared library and its options."""
    home, folder = (_BUNDLE / "runtime", _LIB) if _INSTALLED else _prepare_source_tree()
    options = _read(folder / "cache.options") + _read(Path(__file__).with_name("python.options"))
    if (folder / "boot.jar").exists():
        options.append(f"-Xbootclasspath/a:{folder / 'boot.jar'}")
    users = os.environ.get("SEXTANT_JAVA_OPTS", "").split()
    if _asked_for(r"-XX:\+Use(Serial|Parallel|Z|Shenandoah|Epsilon)GC", users):
        # Given two collectors, the JVM would end the process.
        options = [option for option in options if not re.fullmatch(r"-XX:.Use\w+GC", option)]
    name = "libjvm.dylib" if sys.platform == "darwin" else "libjvm.so"
    return home / "lib" / "server" / name, options + users


def with_cache(options: Sequence[str]) -> Sequence[str]:
    """Adds the wheel's ahead-of-time cache to the options that JPype has completed."""
    name, _, jars = options[-1].partition("=")
    # These forbid naming a cache. JPype passes -Xshare:off for a class path beyond ASCII.
    forbidden = _asked_for("-Xshare:|-XX:Shared(Archive|ClassList)File|-XX:DumpLoaded", options)
    if forbidden or not _INSTALLED or name != "-Djava.class.path":
        return options
    _sextant_command.restore_jar_times()
    cache = [f"-XX:AOTCache={_LIB / 'classes.jsa'}"]
    # Its profiles of other jobs would speed the first call, and slow the later ones.
    cache += ["-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching", "-XX:-AOTReplayTraining"]
    # The JVM looks for a moved cache's jars in the folder that all of the class path starts with.
    # So the way to JPype's own jar must lead through that folder too.
    ways = (os.path.join(_LIB, os.path.relpath(jar, _LIB)) for jar in jars.split(os.pathsep))
    return (*cache, *options[:-1], f"{name}={os.pathsep.join(ways)}")


def _asked_for(pattern: str, options: Sequence[str]) -> bool:
    """Looks among these options, and those that every JVM takes from the environment."""
    inherited = (os.environ.get(name, "") for name in ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"))
    return any(re.search(pattern, text) for text in (*options, *inherited))


def _read(options: Path) -> list[str]:
    return [line for line in options.read_text("ascii").splitlines() if line.startswith("-")]


def _prepare_source_tree() -> tuple[Path, Path]:
    """Returns the JDK, and a folder with the boot classes and options that a wheel would bring."""
    jdk = Path(_launcher('find_jdk javac && printf %s "$jdk"'))
    inputs = [jdk / "release", _LIB / "jvm.options", _LIB / "boot.options"]
    folder = _LIB.with_name(f"boot-{zlib.crc32(b''.join(map(Path.read_bytes, inputs))):08x}")
    if not (folder / "cache.options").exists():
        folder.mkdir(exist_ok=True)
        # Another process may be doing the same. The options come last, and mark the folder done.
        with tempfile.TemporaryDirectory(dir=folder) as draft:
            _launcher('find_jdk javac && use_unicode && write_cache_options "$1"', draft)
            for file in sorted(Path(draft).iterdir()):
                file.replace(folder / file.name)
    return jdk, folder


def _launcher(commands: str, *arguments: str) -> str:
    """Runs functions of the command's launch.sh, and returns what they print."""
    script = _SOURCES.parent / "sextant-cli/src/main/dist/lib/launch.sh"
    done = subprocess.run(
        ["/bin/sh", "-c", f'. "$0" && {commands}', script, *arguments],
        env={**os.environ, "lib": str(_LIB)},
        capture_output=True,
        check=False,
    )
    if done.returncode:
        raise RuntimeError(os.fsdecode(done.stderr).strip())
    return os.fsdecode(done.stdout)
