"""Runs the `lexact` command, which is written in Rust, inside this Python process."""

import signal
import sys

from . import _native


def restore_default_ctrl_c() -> None:
    """Removes Python's SIGINT handler. It only sets a flag, which no Python code would read until the command ends."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def main() -> int:
    """Runs the command on this process's arguments, and returns its exit code."""
    restore_default_ctrl_c()
    return _native.command(["lexact", *sys.argv[1:]])
