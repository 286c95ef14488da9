"""The folder of games: finding, making and listing them."""

from datetime import datetime
from pathlib import Path

from msgspec import Struct

from rules.games import ruleset
from rules.wording import Message
from saves import folders
from saves.format import VERSION, Header, dump_header
from saves.reader import load
from saves.session import now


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


def locate(game: str) -> Path:
    """A path if it has a separator or ends in `.toml`, else the name of a game in the library."""
    return Path(game) if "/" in game or game.endswith(".toml") else folders.library() / f"{game}.toml"


def create(game: str, rules: tuple[str, ...], sequel_of: Path | None = None) -> Path:
    """Makes a new game and never overwrites one."""
    path = locate(game)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(dump_header(Header(VERSION, path.stem, rules, now(), ruleset(rules).house())))
    return path


def games() -> list[Path]:
    """The library's files, last played first. It opens none of them."""
    return sorted(folders.library().glob("*.toml"), key=lambda path: -path.stat().st_mtime)


def summary(path: Path) -> Summary:
    save = load(path)
    table, header = save.history.table, save.header
    cast = tuple(being.name for being in table.characters())
    progress = (len(save.history), table.session, table.scene, table.scene_title, table.ended)
    return Summary(path, header.title, header.created, header.rules, cast, *progress)
