"""Reads a journal. A reader never repairs."""

from pathlib import Path

import msgspec
import rtoml

from rules.games import ruleset
from rules.history.entry import Entry
from rules.history.history import History
from rules.history.timeline import Progress
from rules.wording import Message
from saves.format import Header, entry_type
from saves.trouble import Trouble


class Save(msgspec.Struct):
    path: Path
    header: Header
    history: History
    notices: list[Message]
    """What the reader has to say about the file, such as that its end was torn."""


def load(path: Path, progress: Progress | None = None) -> Save:
    try:
        data = rtoml.loads(path.read_text(encoding="utf-8"))
    except OSError as error:
        raise Trouble("file.unreadable", path=path, cause=error.strerror) from error
    rows = data.pop("entry", [])
    header = msgspec.convert(data, Header)
    for row in rows:
        del row["end"]
    entries: list[Entry] = msgspec.convert(rows, list[entry_type(header.rules)])  # type: ignore[misc]
    return Save(path, header, History(ruleset(header.rules), header.house, entries, progress), [])
