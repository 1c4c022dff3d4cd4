"""The exception for Ctrl-C. It holds a solution, so it cannot be with the other exceptions in `_errors`."""

from .results import Solution


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended `solve`.

    Attributes:
        solution: The best that was found until then, or None. In a notebook, `sys.last_value.solution` gets it
            in the next cell.
    """

    __module__ = "lexact"
    solution: Solution | None = None
