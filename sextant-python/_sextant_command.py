"""The `sextant` command. It lies outside the package, whose imports would slow every start."""

import os
import signal
import sys

HERE = os.path.dirname(os.path.abspath(__file__))

# The archive with a runtime, as the wheel carries it. A source tree has none.
BUNDLE = os.path.join(HERE, "sextant", "_bundle")


def restore_jar_times() -> None:
    """Gives the jars the times that the ahead-of-time cache knows, which installers do not keep.

    If they are read-only, the JVM refuses that cache and only starts more slowly.
    """
    with open(os.path.join(BUNDLE, "jar-times"), encoding="ascii") as lines:
        for name, seconds in map(str.split, lines):
            jar = os.path.join(BUNDLE, "lib", name)
            if os.stat(jar).st_mtime != int(seconds):
                try:
                    os.utime(jar, (int(seconds), int(seconds)))
                except OSError:
                    return


def main() -> None:
    """Replaces this process with the launcher, which so has its terminal, signals and status."""
    if os.path.isdir(BUNDLE):
        restore_jar_times()
        launcher = os.path.join(BUNDLE, "bin", "sextant")
    else:
        launcher = os.path.join(os.path.dirname(HERE), "sextant")
    # Python ignores these, and the launcher would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(launcher, [launcher, *sys.argv[1:]])
