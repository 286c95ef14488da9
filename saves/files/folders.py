"""Where Pavor keeps things. `PAVOR_HOME` moves all of them."""

import os
from pathlib import Path


def _folder(kind: str, name: str) -> Path:
    if home := os.environ.get("PAVOR_HOME"):
        return Path(home).expanduser() / name
    import platformdirs

    base: Path = getattr(platformdirs, f"user_{kind}_path")("pavor", appauthor=False)
    return base / name


def library() -> Path:
    return _folder("data", "games")


def settings() -> Path:
    return _folder("config", "settings.toml")


def locks() -> Path:
    return _folder("state", "locks")


def notices() -> Path:
    return _folder("state", "notices")


def summaries() -> Path:
    return _folder("cache", "summaries")
