"""A game that is open for writing: the one way from a typed line to the file."""

import os
from datetime import datetime
from pathlib import Path
from random import SystemRandom
from typing import Self

from msgspec.structs import replace

from rules.commands.parser import Call, parse
from rules.commands.turn import Turn, decide
from rules.dice import Roller
from rules.history.entry import Entry
from rules.history.history import History
from rules.history.timeline import Progress
from rules.wording import Message
from saves.format import Header, dump_entry
from saves.reader import load


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


class Session:
    def __init__(self, path: Path, progress: Progress | None = None, roller: Roller | None = None) -> None:
        save = load(path, progress)
        self.path = path
        self.header: Header = save.header
        self.history: History = save.history
        """Replaced whole when the file is changed from outside."""
        self.notices: list[Message] = save.notices
        self._roller = roller or (lambda sides: SystemRandom().randint(1, sides))

    def plan(self, call: Call) -> Turn:
        """Decides a command, rolling any dice, and changes nothing."""
        return decide(self.history, call, self._roller)

    def commit(self, turn: Turn) -> Entry:
        """The entry is on disk before the table knows of it."""
        entry = replace(turn.entry(), at=now())
        with self.path.open("ab") as file:
            file.write(dump_entry(entry).encode())
            file.flush()
            os.fsync(file.fileno())
        self.history.append(entry)
        return entry

    def do(self, line: str) -> Entry:
        return self.commit(self.plan(parse(line, self.history)))

    def close(self) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
