"""What scripts/python-install.sh runs in a fresh environment. It leaves strategy.json for the command to check."""

import pickle
import re
import sys
from importlib import metadata
from pathlib import Path

import lexact

package = Path(lexact.__file__).resolve().parent
assert package.is_relative_to(Path(sys.prefix).resolve())
assert (package / "py.typed").exists() and (package / "_native.pyi").exists()
assert {"LICENSE-MIT", "LICENSE-APACHE", "LICENSE-SCOWL"} <= {file.name for file in metadata.files("lexact")}
assert metadata.version("lexact") == lexact.__version__
# PyPI shows the description without the files beside it, so a relative link would lead nowhere.
assert not re.search(r"\]\((?!https:)", metadata.metadata("lexact")["Description"])

solution = pickle.loads(pickle.dumps(lexact.solve(lexact.Puzzle("mastermind", pegs=3))))
assert (solution.total, solution.proven) == (854, True)
assert "<style>.lexact" in solution._repr_html_()
solution.save("strategy.json")
assert lexact.next("wordle", ["crane=..y.g", "audio=g...."]).guess == "amble"
assert lexact.solve(lexact.Puzzle.from_function(lambda g, s: (s > g) - (s < g), range(100))).total == 580
assert lexact.delete("banana")
