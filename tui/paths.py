"""A file's name as the user typed it."""

import os
from pathlib import Path


def typed_path(typed: str) -> Path:
    """PowerShell and cmd leave `~` for the program to expand."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (pathlib's raises for `~nobody`)
