"""A progress bar for terminals and notebooks."""

from __future__ import annotations

import shutil
import sys
import time
from typing import Any

_QUIET_SECONDS = 1.0
_CELLS = 24


def _is_watched() -> bool:
    in_notebook = type(sys.stderr).__module__.startswith(("ipykernel.", "marimo."))
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())


class Bar:
    """One line on standard error, which notebooks redraw after a carriage return too."""

    def __init__(self, wanted: bool | None) -> None:
        self._wanted = wanted
        self._began = self._stage_began = time.monotonic()
        self._stage = ""
        self._done_before = 0
        self._width = 0

    def may_show(self) -> bool:
        """Says whether a long job would draw anything."""
        return _is_watched() if self._wanted is None else bool(self._wanted)

    def show(self, stage: Any) -> None:
        """Draws Java's `Call.Stage`, if the job has been long or a bar was asked for."""
        if stage is None or not self.may_show():
            return
        now = time.monotonic()
        name, done, total = str(stage.name()), int(stage.done()), int(stage.total())
        if name != self._stage or done < self._done_before:
            self._stage, self._stage_began, self._done_before = name, now, done
        if not self._wanted and now - self._began < _QUIET_SECONDS:
            return
        line = f"sextant: {name}"
        if total > 0:
            share = min(1.0, done / total)
            line += f" [{'#' * int(share * _CELLS):<{_CELLS}}] {int(100 * share)}%"
            if done > self._done_before:
                left = (now - self._stage_began) * (total - done) / (done - self._done_before)
                line += ", {}:{:02} left".format(*divmod(round(left), 60))
        self._draw(line[: shutil.get_terminal_size().columns - 1], "")

    def close(self) -> None:
        """Wipes the line."""
        if self._width:
            self._draw("", "\r")

    def _draw(self, line: str, end: str) -> None:
        print(f"\r{line:<{self._width}}", end=end, file=sys.stderr, flush=True)
        self._width = len(line)
