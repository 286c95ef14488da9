"""The only code that changes a journal: it appends entries, and first mends what would spoil them."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from rules.wording import Message
from saves import disk
from saves.encoding import codec_of, narrow
from saves.format import SIZE_LIMIT
from saves.reader import Layout
from saves.trouble import Trouble, about


class Appender:
    """Its methods raise OSError. It holds no descriptor: one would go on writing to a file that an editor replaced."""

    def __init__(self, path: Path, layout: Layout) -> None:
        self.path, self.stamp, self.end = path, layout.stamp, layout.end
        """`end` is where the file would be cut: before a torn tail, or before the entry just appended."""
        self.torn, self.foreign, self.crlf = layout.torn, layout.foreign, layout.crlf
        self._aside: Path | None = None

    def mend(self) -> list[Message]:
        """Sets a torn tail aside and turns the file into UTF-8, where it needs either."""
        if not (self.torn or self.foreign):
            return []
        with self.path.open("r+b") as file:
            self._unchanged(file.fileno())
            raw = file.read()
            # Kept once, however many tries it takes to get past a full disk.
            label, kept = ("original", raw) if self.foreign else ("torn", raw[self.end :])
            self._aside = self._aside or disk.create_beside(self.path, label, ".bak", kept)
            if not self.foreign:
                file.truncate(self.end)
                disk.sync(file.fileno())
        if self.foreign:
            data = narrow(raw)[: self.end]
            disk.replace(self.path, data.decode(codec_of(data)).removeprefix("\ufeff").replace("\r\n", "\n").encode())
        notice = about("file.converted" if self.foreign else "file.tail-kept", path=self.path, copy=self._aside)
        self.stamp, self.torn, self.foreign = disk.stamp(self.path.stat()), False, False
        return [notice]

    def append(self, data: bytes) -> None:
        """On return the bytes are on the disk; on failure none of them are in the file."""
        data = data.replace(b"\n", b"\r\n") if self.crlf else data
        size = self.stamp[0]
        if size + len(data) > SIZE_LIMIT:
            raise Trouble("file.at-limit", path=self.path, limit=SIZE_LIMIT // 1_000_000)
        with self.path.open("r+b", buffering=0) as file:
            self._unchanged(file.fileno())
            try:
                file.seek(size)
                while data:
                    written = os.write(file.fileno(), data)
                    if not written:
                        raise OSError(errno.ENOSPC, "nothing written")
                    data = data[written:]
                disk.sync(file.fileno())
            except BaseException:
                # Should this fail too, the stamp no longer fits, and the next command reads the file again.
                with suppress(OSError):
                    file.truncate(size)
                    self.stamp = disk.stamp(os.fstat(file.fileno()))
                    disk.sync(file.fileno())
                raise
            self.end, self.stamp = size, disk.stamp(os.fstat(file.fileno()))

    def retract(self) -> bytes:
        """Removes the entry just appended, which was never reported done. Returns what is left."""
        with self.path.open("r+b") as file:
            self._unchanged(file.fileno())
            file.truncate(self.end)
            disk.sync(file.fileno())
            self.stamp = disk.stamp(os.fstat(file.fileno()))
            return file.read()

    def _unchanged(self, descriptor: int) -> None:
        if disk.stamp(os.fstat(descriptor)) != self.stamp:
            raise Trouble("file.changed-first", path=self.path)
