import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import lexact

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def own_book(tmp_path, monkeypatch):
    """No test reads or writes the user's opening book."""
    monkeypatch.setenv("LEXACT_BOOK", str(tmp_path / "book"))


@pytest.fixture
def examples():
    return ROOT / "examples"


@pytest.fixture
def data():
    folder = Path(os.environ.get("LEXACT_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"the reference data is not at {folder}")
    return folder


@pytest.fixture
def rhymes(examples):
    return lexact.Puzzle("wordle", examples / "rhymes.txt")


@pytest.fixture
def command():
    """Runs the command, and gives its JSON."""

    def run(*arguments):
        line = [sys.executable, "-m", "lexact", *map(str, arguments), "--json"]
        return json.loads(subprocess.run(line, capture_output=True, check=True).stdout)

    return run
