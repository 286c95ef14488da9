"""The process behind `pavor`, and `python -m tui.cli`."""

import gc
import sys

from tui.cli import main


def run() -> int:
    # Starting up makes many objects and almost no garbage, and at exit nothing is worth collecting.
    gc.set_threshold(50_000)
    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(run())
