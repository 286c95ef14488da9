"""`python -m tui.cli` is `pavor`."""

import sys

from tui.cli import main

if __name__ == "__main__":
    sys.exit(main())
