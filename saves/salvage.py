"""Copies a damaged save up to its last good entry."""

from pathlib import Path

from saves import disk, reader, tail
from saves.encoding import codec_of, narrow
from saves.trouble import Damaged, Trouble, cause


def salvage(path: Path) -> Path:
    """The copy, which lies beside the original and opens. The original stays as it is."""
    raw = reader.read(path)[0]
    data = raw
    # What is left can hold an earlier fault of a kind that is looked for later, so it is read until it loads.
    while True:
        try:
            save = reader.parse(path, data)
            break
        except Damaged as damage:
            data = _before(narrow(data), damage.line)
    if data is raw and not save.layout.torn:
        raise Trouble("file.sound", path=path)
    good = narrow(data)[: save.layout.end]
    try:
        return disk.create_beside(path, "salvaged", ".toml", good.decode(codec_of(good)).encode())
    except OSError as error:
        raise Trouble("file.unwritable", path=path.parent, cause=cause(error)) from error


def _before(data: bytes, line: int) -> bytes:
    """The complete entries above a line."""
    line = min(line, data.rstrip().count(b"\n") + 1)  # Something must go each time.
    above = b"\n".join(data.split(b"\n", line - 1)[: line - 1])
    return above[: tail.whole(above)].rstrip() + b"\n"
