"""Has Maven build the archive with a runtime, and puts it into the wheel."""

import platform
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging import tags

_BUILD = """
. sextant-cli/src/main/dist/lib/launch.sh
find_jdk jlink
command -v mvn >/dev/null || fail "install Apache Maven, which builds Sextant's Java code"
JAVA_HOME=$jdk exec mvn package -B -q -pl sextant-python -am -Dmaven.test.skip "$@"
"""


class BundleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._draft = tempfile.TemporaryDirectory()
        if version == "editable":
            self._maven()
            return
        self._maven("-Pfull", "-Dmaven.javadoc.skip", "-Dmaven.source.skip")
        bundle = self._unpack()
        build_data["force_include"][str(bundle)] = "sextant/_bundle"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{_platform(bundle / 'runtime')}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._draft.cleanup()

    def _maven(self, *options: str) -> None:
        checkout = Path(self.root).parent
        if not (checkout / "sextant-cli").is_dir() or not shutil.which("sh"):
            raise SystemExit("sextant: building needs the whole repository, and Linux or macOS")
        if subprocess.run(
            ["sh", "-c", _BUILD, "sh", *options], cwd=checkout, check=False
        ).returncode:
            raise SystemExit("sextant: the Java code was not built, for the reason above")

    def _unpack(self) -> Path:
        name = f"sextant-{self.metadata.version}"
        system = f"{platform.system()}-{platform.machine()}".lower()
        archive = Path(self.root, f"../sextant-cli/target/{name}-{system}.tar.gz")
        parts = ["bin/sextant", "lib", "runtime", "samples", "LICENSE", "THIRD-PARTY.md"]
        subprocess.run(
            ["tar", "-xzf", archive, "-C", self._draft.name, *(f"{name}/{p}" for p in parts)],
            check=True,
        )
        bundle = Path(self._draft.name, name)
        jars = sorted(bundle.glob("lib/*.jar"))
        times = "".join(f"{jar.name} {int(jar.stat().st_mtime)}\n" for jar in jars)
        (bundle / "jar-times").write_text(times, "ascii")
        own = Path(self.root, f"target/lib/sextant-python-{self.metadata.version}.jar")
        shutil.copy(own, bundle / "lib")
        return bundle


def _platform(runtime: Path) -> str:
    """Returns the tag of the oldest glibc that the runtime needs, or else this machine's own."""
    binaries = b"".join(file.read_bytes() for file in runtime.rglob("*.so"))
    versions = [int(minor) for minor in re.findall(rb"GLIBC_2\.(\d+)", binaries)]
    # A distribution's own JDK also links to its C++ library, whose version is not glibc's.
    if versions and b"GLIBCXX_3" not in binaries:
        return f"manylinux_2_{max(17, *versions)}_{platform.machine()}"
    return next(iter(tags.platform_tags()))
