"""The `lexact` command, which `python -m lexact` runs too."""

import signal
import sys

from . import _native


def leave_ctrl_c_to_the_engine() -> None:
    """Python's own handler would only note a Ctrl-C, since this thread runs no Python until the command ends."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def main() -> int:
    """Runs the command on this process's arguments, and returns its exit code."""
    leave_ctrl_c_to_the_engine()
    return _native.command(["lexact", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
