"""Where Pavor keeps things. `PAVOR_HOME` moves all of them.

On Windows and macOS they are in one folder that is the same for every Python. The first release asked platformdirs,
whose answer the Microsoft Store's Python redirects to a folder that goes when it is uninstalled, and whose answer on
macOS depends on its version. What was left in those places is still found.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

SYSTEM: str = sys.platform


def _usual(kind: str) -> Path:
    import platformdirs

    folder: Path = getattr(platformdirs, f"user_{kind}_path")("pavor", appauthor=False)
    return folder


def _folder(kind: str, name: str) -> Path:
    if home := os.environ.get("PAVOR_HOME"):
        return Path(home).expanduser() / name
    if SYSTEM == "win32" and kind != "cache":
        return Path(os.environ.get("USERPROFILE") or _usual("data").parents[2]) / "Saved Games" / "Pavor" / name
    if SYSTEM == "darwin" and kind != "cache":
        return Path.home() / "Library" / "Application Support" / "pavor" / name
    return _usual(kind) / name


def _earlier(kind: str, variable: str, default: str) -> list[Path]:
    """Where else the first release may have kept a kind of file."""
    if os.environ.get("PAVOR_HOME"):
        return []
    if SYSTEM == "win32":
        return [*in_store_pythons(), _usual(kind)]
    if SYSTEM == "darwin":  # The variable may be set in one shell and not in another, so its usual value counts too.
        bases = (Path(os.environ.get(variable, "").strip()), Path.home() / default)
        return [base / "pavor" for base in bases if base.is_absolute()]
    return []


def in_store_pythons() -> list[Path]:
    """Pavor's folder inside each Python from the Microsoft Store that has one."""
    if SYSTEM == "win32" and not os.environ.get("PAVOR_HOME"):
        with suppress(OSError):
            packages = _usual("data").parent / "Packages"
            return sorted(packages.glob("PythonSoftwareFoundation.Python*/LocalCache/Local/pavor"), reverse=True)
    return []


def library() -> Path:
    """Where new games go."""
    return _folder("data", "games")


def earlier_libraries() -> list[Path]:
    """They need not exist."""
    left = [folder / "games" for folder in _earlier("data", "XDG_DATA_HOME", ".local/share")]
    if left and SYSTEM == "win32":  # Those that were moved out of a Store Python, too.
        with suppress(OSError):
            return [*sorted(library().parent.glob("games [0-9]*")), *left]
    return left


def settings() -> Path:
    return _folder("config", "settings.toml")


def latest_settings() -> Path:
    """Of the settings and any earlier ones, those that were changed last."""
    own, changed = settings(), {}
    for path in (own, *(folder / own.name for folder in _earlier("config", "XDG_CONFIG_HOME", ".config"))):
        with suppress(OSError):
            changed[path] = path.stat().st_mtime_ns
    return max(changed, key=changed.__getitem__, default=own)


def locks() -> Path:
    return _folder("state", "locks")


def remembered(topic: str) -> Path:
    return _folder("state", topic)


def notices() -> Path:
    return _folder("state", "notices")


def summaries() -> Path:
    return _folder("cache", "summaries")
