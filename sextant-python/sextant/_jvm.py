"""Starts the JVM on first use."""

import functools
from pathlib import Path
from typing import Any

import jpype

_LIB = Path(__file__).parents[1] / "target" / "lib"


@functools.cache
def java_class(name: str) -> Any:
    """Returns the Java class with this name below `io.sextant`."""
    if not jpype.isJVMStarted():
        lines = (_LIB / "jvm.options").read_text().splitlines()
        options = [line for line in lines if line.startswith("-")]
        jpype.startJVM(*options, classpath=sorted(_LIB.glob("*.jar")), interrupt=False)
    return jpype.JClass(f"io.sextant.{name}")
