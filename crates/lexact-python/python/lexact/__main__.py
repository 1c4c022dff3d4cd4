"""The `lexact` command, which `python -m lexact` runs too."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command on this process's arguments, and returns its exit code."""
    # Python's own handler would only note a Ctrl-C, since no Python code runs until the command ends.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["lexact", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
