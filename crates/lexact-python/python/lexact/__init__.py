"""Optimal, proven play for word games: Wordle, Mastermind, LeetCode 843, the deletion game and your own.

>>> import lexact
>>> solution = lexact.solve(lexact.Puzzle("wordle", ["light", "might", "night", "sight", "mines"]))
>>> solution.first, solution.total, solution.proven
('mines', 9, True)
>>> lexact.next("wordle", ["crane=..y.g", "audio=g...."]).guess
'amble'
"""

from importlib import import_module as _import_module

from . import _native

__version__: str = _native.VERSION

# The names are loaded on first use. The `lexact` command needs none, and loading them would triple its start-up.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._public import *  # noqa: F403
    from ._public import next as next
else:

    def __getattr__(name: str) -> object:
        if name == "__all__" or not name.startswith("_"):
            public = _import_module("._public", __name__)
            globals().update({name: getattr(public, name) for name in [*public.__all__, "next", "__all__"]})
        if name not in globals():
            raise AttributeError(f"module 'lexact' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()} - {"TYPE_CHECKING"})
