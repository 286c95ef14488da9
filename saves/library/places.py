"""Every folder that holds games: the library, and any that an earlier Pavor left elsewhere."""

import os
import stat
from contextlib import ExitStack, suppress
from functools import cache
from itertools import count
from pathlib import Path

from saves.files import disk, folders
from saves.files.errors import FileError


def libraries() -> list[Path]:
    """The one for new games comes first, and is the only one that may not exist."""
    own = folders.library()
    for store in folders.in_store_pythons():
        _move_out(store, own)
    return list(dict.fromkeys([own, *filter(os.path.isdir, folders.earlier_libraries())]))


def files(subfolder: str = "") -> dict[Path, os.stat_result]:
    """The saves in every library, or in that folder of each. It opens none of them."""
    found: dict[object, tuple[Path, os.stat_result]] = {}
    for path in (path for folder in libraries() for path in _listed(folder / subfolder)):
        # Dotfiles are the litter of editors and of macOS.
        if path.suffix.lower() == ".toml" and not path.name.startswith("."):
            with suppress(OSError):
                if stat.S_ISREG((status := path.stat()).st_mode):
                    # One file may show in two folders: by a symlink, or as a Store Python sees its own.
                    found.setdefault((path.name, status.st_dev, disk.stamp(status)), (path, status))
    return dict(found.values())


def is_at_risk(game: Path) -> bool:
    """Whether uninstalling a Python would delete it."""
    return game.parent.parent in folders.in_store_pythons()


def _listed(folder: Path) -> list[Path]:
    with suppress(OSError):
        return list(folder.iterdir())
    return []


@cache  # Once a run, so that no game moves after it has been listed.
def _move_out(store: Path, own: Path) -> None:
    """One rename takes a library out of a Store Python, with its notebooks and bin, or leaves all of it there."""
    with suppress(OSError, FileError), ExitStack() as locks:
        if any((games := store / "games").iterdir()):
            from saves.journal import lock

            for game in games.glob("*.toml"):
                locks.callback(lock.acquire(game).release)
            names = (own.with_name(f"{own.name} {n}") if n > 1 else own for n in count(1))
            own.parent.mkdir(parents=True, exist_ok=True)
            games.rename(next(name for name in names if not os.path.lexists(name)))
    with suppress(OSError):
        if (settings := folders.latest_settings()).parent == store:
            own.parent.mkdir(parents=True, exist_ok=True)
            disk.move(settings, folders.settings())
