"""Putting text on the clipboard of whoever is at the keyboard."""

import os
from collections.abc import Callable

from saves.files.errors import FileError


def copy(text: str, through_terminal: Callable[[str], object] | None = None) -> None:
    """A terminal never says whether it took the text, so the system's clipboard is tried as well."""
    asked = through_terminal is not None and _terminal_has_one()
    if through_terminal and asked:
        through_terminal(text)
    is_remote = "SSH_CONNECTION" in os.environ  # The system's would then be another machine's.
    if not ((asked and is_remote) or _to_the_system(text) or asked):
        raise FileError("copy.no-clipboard")


def _terminal_has_one() -> bool:
    """The Mac's Terminal, GNOME's and Linux's console ignore the request (OSC 52)."""
    names = os.environ.get("TERM_PROGRAM"), os.environ.get("TERM")
    return not ("Apple_Terminal" in names or "linux" in names or "VTE_VERSION" in os.environ)


def _to_the_system(text: str) -> bool:
    import pyperclip

    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        return False
    return True
