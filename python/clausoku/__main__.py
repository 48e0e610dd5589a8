"""The `clausoku` command."""

import signal
import sys

from . import _native
from ._options import name_worker_program


def main() -> int:
    # The command deals with Ctrl-C itself, and Python's handler would never get to run.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    name_worker_program()
    return _native.run_command(["clausoku", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
