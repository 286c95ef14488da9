"""Remembers each save's summary, so that listing the library does not replay every campaign.

It is only a cache: whatever is missing, stale or broken in it is worked out again.
"""

import os
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from saves import disk, folders
from saves.library import Summary

_Fields = tuple[str, datetime, tuple[str, ...], tuple[str, ...], int, int, int, str, bool]
_DECODER = msgspec.json.Decoder(tuple[disk.Stamp, _Fields])


def recall(path: Path, stamp: disk.Stamp) -> Summary | None:
    with suppress(OSError, ValueError):
        then, fields = _DECODER.decode(disk.read(_note(path), 100_000)[0])
        if then == stamp:
            return Summary(path, *fields)
    return None


def keep(summary: Summary, stamp: disk.Stamp) -> None:
    # One small file for each save, unsynced: two Pavors cannot spoil each other's, and half of one does not decode.
    with suppress(OSError, ValueError):
        note = _note(summary.path)
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(msgspec.json.encode((stamp, msgspec.structs.astuple(summary)[1:-1])))


def _note(path: Path) -> Path:
    return folders.summaries() / f"{zlib.crc32(os.fsencode(path.absolute())):08x}.json"
