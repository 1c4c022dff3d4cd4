"""The `lexact` command, which `python -m lexact` runs too."""

import sys

from ._command import main

__all__ = ["main"]

if __name__ == "__main__":
    sys.exit(main())
