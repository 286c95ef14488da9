"""A notebook's file. It stays the GM's: Pavor writes only an edit that they made, in the encoding that it had."""

import codecs
import errno
import os
from pathlib import Path

from rules.core.notebook import Notebook
from saves.files import disk
from saves.files.encoding import Undecodable, codec_of, decode, wide
from saves.files.errors import FileError, cause

SIZE_LIMIT = 5_000_000


def locate(typed: str) -> Path:
    """A path as it is typed, or dropped on a terminal."""
    typed = typed.strip().strip("\"'").replace("\0", "")
    typed = typed if os.name == "nt" else typed.replace("\\ ", " ")
    return Path(os.path.abspath(os.path.expanduser(typed)))  # noqa: PTH100, PTH111 (no link is followed, and none raises)


def read(path: Path) -> tuple[str, bytes]:
    try:
        raw = disk.read(path, SIZE_LIMIT)[0]
        return decode(raw), raw
    except OSError as error:
        if error.errno == errno.EFBIG:
            raise FileError("notebook.too-big", path=path, limit=SIZE_LIMIT // 1_000_000) from error
        raise FileError("notebook.unreadable", path=path, cause=cause(error)) from error
    except Undecodable as error:
        raise FileError("notebook.not-text", path=path, line=error.line) from None


def load(path: Path) -> tuple[Notebook, str]:
    text = read(path)[0]
    from saves.notebook.outline import parse  # Only a game with a notebook pays for importing the parser.

    return parse(text, path.stem), text


def template(language: str) -> str:
    return Path(__file__).with_name(f"template.{language}.md").read_text(encoding="utf-8")


def create(beside: Path, text: str) -> Path:
    """A new notebook next to a save, under a name that nothing there has."""
    try:
        beside.parent.mkdir(parents=True, exist_ok=True)
        try:
            disk.create(path := beside.with_suffix(".md"), text.encode())
        except FileExistsError:
            path = disk.create_beside(beside, "notebook", ".md", text.encode())
    except OSError as error:
        raise FileError("file.unwritable", path=beside.with_suffix(".md"), cause=cause(error)) from error
    return path


def rewrite(path: Path, line: int, old: str, new: str, conflict_heading: str) -> bool:
    """Puts `new` where `old` stood, at or near a line, in the file as it is now.

    If another editor has changed that part meanwhile, both are kept: `new` goes at the end, and the answer is False.
    """
    text, raw = read(path)
    start = sum(len(earlier) + 1 for earlier in text.split("\n")[: line - 1])
    at = start if text.startswith(old, start) else text.find(old) if text.count(old) == 1 else -1
    merged = f"{text.rstrip()}\n\n{conflict_heading}\n\n{new}" if at < 0 else text[:at] + new + text[at + len(old) :]
    try:
        disk.replace(path, _encoded_like(raw, merged))
    except OSError as error:
        raise FileError("file.unwritable", path=path, cause=cause(error)) from error
    return at >= 0


def _encoded_like(raw: bytes, text: str) -> bytes:
    codec = wide(raw) or codec_of(raw)
    before = raw.decode(codec, "replace")
    ending = "\r\n" if "\r\n" in before else "\r" if "\r" in before and "\n" not in before else "\n"
    text = "\ufeff" * before.startswith("\ufeff") + text.replace("\n", ending)
    try:
        return text.encode(codec)
    except UnicodeEncodeError:  # cp1252 cannot hold what was typed.
        return codecs.BOM_UTF8 + text.encode()
