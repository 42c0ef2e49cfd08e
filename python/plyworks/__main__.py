"""The `plyworks` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python would keep Ctrl-C to itself until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["plyworks", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
