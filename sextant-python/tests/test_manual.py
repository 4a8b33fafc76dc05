"""The examples of the manual and of the docstrings."""

import doctest
import importlib
import re
from pathlib import Path

import numpy as np
import pytest

import sextant

ROOT = Path(__file__).parents[2]
FLAGS = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_a_page_prints_what_it_shows(page, tmp_path, monkeypatch):
    (tmp_path / "samples").symlink_to(ROOT / "samples")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"(?s)```pycon\n(.*?)```", (ROOT / page).read_text("utf-8"))
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert tried and not failed


@pytest.mark.parametrize(
    "module",
    [f.stem for f in Path(sextant.__file__).parent.glob("*.py") if ">>>" in f.read_text("utf-8")],
)
def test_docstrings_print_what_they_show(module):
    # Metric says that it belongs to the package, which is where doctest then looks for it.
    name = "sextant" if module == "_functions" else f"sextant.{module}"
    failed, tried = doctest.testmod(importlib.import_module(name), optionflags=FLAGS)
    assert tried and not failed


def test_the_calls_for_those_who_come_from_other_libraries_run():
    rng = np.random.default_rng(1)
    data = {
        "names": ["Acme Ltd", "Acme Ltd.", "ACME LTD"],
        "queries": ["Acme Lt"],
        "vectors": rng.random((50, 2)),
        "points": rng.random((5, 2)),
        "codes": rng.integers(0, 256, (20, 8), np.uint8),
    }
    table = (ROOT / "docs/python.md").read_text("utf-8").split("## Coming from")[1]
    calls = re.findall(r"`((?:search|join|cluster)\(.*?\))`", table)
    assert len(calls) > 10
    for call in calls:
        assert len(eval(call, vars(sextant) | data)) > 0, call
