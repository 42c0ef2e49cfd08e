"""The `plyworks` command."""

import sys

from ._program import run


def main() -> int:
    return run("plyworks", [])


if __name__ == "__main__":
    sys.exit(main())
