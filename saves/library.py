"""The folder of games: finding, making and listing them."""

import os
import re
import stat
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from rules import limits
from rules.games import ruleset
from rules.refusals import Refusal
from rules.text import clean, fold, shorten
from rules.wording import Message
from saves import disk, folders, reader
from saves.encoding import readable
from saves.format import VERSION, Header, dump, local, now
from saves.trouble import Trouble, about, cause

_UNPORTABLE = r'[<>:"/\\|?*]'
_DEVICE = r"(?i)^(con|prn|aux|nul|com[0-9]|lpt[0-9])(?=\.|$)"


class Summary(Struct, frozen=True):
    path: Path
    title: str
    played: datetime
    rules: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()
    entries: int = 0
    session: int = 1
    scene: int = 0
    scene_title: str = ""
    ended: bool = False
    trouble: Message | None = None


def is_path(game: str) -> bool:
    return "/" in game or os.sep in game or game.lower().endswith(".toml")


def locate(game: str) -> Path:
    """A path if it has a separator or ends in `.toml`, else the name of a game in the library.

    A name is matched exactly, then but for case, then but for accents if only one game fits.
    """
    path = _place(game)
    if is_path(game) or os.path.lexists(path):
        return path
    others = {other: _tidy(other.stem) for other in games()}
    for same in (str.casefold, fold):
        wanted = {same(_tidy(game)), same(_tidy(path.stem))}
        if len(fits := [other for other, name in others.items() if same(name) in wanted]) == 1:
            return fits[0]
    return path


def create(game: str, rules: tuple[str, ...], sequel_of: Path | None = None) -> Path:
    """Makes a new game, whole or not at all, and never overwrites one."""
    path = _place(game)
    title = _tidy(path.stem if is_path(game) else game)
    if is_path(game):
        if not title or game.endswith(("/", os.sep)):
            raise Trouble("file.unwritable", path=path, cause=Message("os.folder"))
    elif not title.strip(". "):
        raise Trouble("file.no-name")
    elif len(title) > limits.NAME:
        raise Trouble("text.too-long", typed=shorten(title), limit=limits.NAME)
    else:  # Names that differ in case alone would be one file on Windows and macOS.
        path = next((other for other in games() if _tidy(other.stem).casefold() == _tidy(path.stem).casefold()), path)
    house, entries = ruleset(rules).house(), []
    header = Header(VERSION, title, rules, now(), house)
    if sequel_of:
        from saves.sequel import survivors

        earlier = reader.load(sequel_of).history
        ruled = earlier.ruleset.house(earlier.table)
        header = Header(VERSION, title, rules, header.created, {rule: ruled.get(rule, house[rule]) for rule in house})
        try:
            entries = survivors(earlier, header)
        except Refusal as refusal:
            raise Trouble("file.no-sequel", path=sequel_of, reason=refusal.message) from None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        disk.create(path, dump(header, entries))
    except OSError as error:
        if os.path.lexists(path):
            raise Trouble("file.exists", path=path) from error
        raise Trouble("file.unwritable", path=path, cause=cause(error)) from error
    return path


def games() -> list[Path]:
    """The library's files, last played first. It opens none of them."""
    found: list[tuple[int, Path]] = []
    with suppress(OSError):
        for path in folders.library().iterdir():
            # Dotfiles are the litter of editors and of macOS.
            if path.suffix.lower() == ".toml" and not path.name.startswith("."):
                with suppress(OSError):
                    if stat.S_ISREG((status := path.stat()).st_mode):
                        found.append((-status.st_mtime_ns, path))
    return [path for _, path in sorted(found)]


def summary(path: Path) -> Summary:
    """Never raises: a file that cannot be read has `trouble`."""
    from saves import summaries

    name, changed = _tidy(path.stem), now()
    try:
        status = path.stat()
        with suppress(OverflowError, ValueError):
            changed = local(datetime.fromtimestamp(status.st_mtime, UTC))
        if known := summaries.recall(path, disk.stamp(status)):
            return known
        save = reader.load(path)
    except OSError as error:
        return Summary(path, name, changed, trouble=about("file.unreadable", path=path, cause=cause(error)))
    except Trouble as trouble:
        return Summary(path, name, changed, trouble=trouble.message)
    table, header, entries = save.history.table, save.header, save.history.entries
    played = next((entry.at for entry in reversed(entries) if entry.at), header.created)
    # A recovered or salvaged copy has its original's title, and only its file's name tells them apart.
    title = name if re.search(r"\.(recovered|salvaged)(-\d+)?$", name) else clean(header.title) or name
    cast = tuple(clean(being.name) for being in table.characters())
    progress = (len(entries), table.session, table.scene, clean(table.scene_title), table.ended)
    found = Summary(path, title, played, header.rules, cast, *progress)
    summaries.keep(found, save.layout.stamp)
    return found


def _tidy(name: str) -> str:
    return " ".join(clean(readable(name)).split())


def _place(game: str) -> Path:
    if is_path(game):
        return Path(os.path.expanduser(game.replace("\0", "")))  # noqa: PTH111 (pathlib's raises for `~nobody`)
    # A library may be synced to any system, so its files have names that all of them take.
    stem = re.sub(_UNPORTABLE, "_", _tidy(game)).strip(". ")
    stem = re.sub(_DEVICE, r"\1_", stem).encode()[:200].decode(errors="ignore") or "_"
    return folders.library() / os.fsdecode(f"{stem}.toml".encode())
