"""Text as people really save it: with a BOM, in UTF-16 or cp1252, with any line ending."""

import codecs
import os
import re

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_UTF8_SEQUENCE = rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}"


class Undecodable(Exception):
    """Bytes that are no text."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


def wide(raw: bytes) -> str | None:
    """The encoding of a text that has more than one byte to each letter."""
    for bom, codec in _BOMS:
        if raw.startswith(bom):
            return codec
    pattern = "".join("x" if byte else "0" for byte in raw[:4])
    return {"x0x0": "utf-16-le", "0x0x": "utf-16-be"}.get(pattern)


def narrow(raw: bytes) -> bytes:
    """The same text in bytes where ASCII is itself and LF ends a line. Usually that is `raw` as it is."""
    if codec := wide(raw):
        # Half a letter at the end is dropped, and a broken one is carried over for `to_text` to find its line.
        try:
            text = codecs.getincrementaldecoder(codec)("surrogatepass").decode(raw)
        except UnicodeDecodeError as error:
            raise Undecodable(raw[: error.start].decode(codec, "replace").count("\n") + 1) from None
        raw = codecs.BOM_UTF8 + text.removeprefix("\ufeff").encode("utf-8", "surrogatepass")
    return raw if b"\n" in raw else raw.replace(b"\r", b"\n")


def codec_of(data: bytes) -> str:
    """cp1252 only where there is no UTF-8 at all: else one stray byte would turn every Inés into InÃ©s."""
    return "utf-8" if data.isascii() or re.search(_UTF8_SEQUENCE, data) else "cp1252"


def to_text(data: bytes, codec: str) -> str:
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        raise Undecodable(data.count(b"\n", 0, error.start) + 1) from None
    if "\0" in text:
        raise Undecodable(text.count("\n", 0, text.index("\0")) + 1)
    return text.removeprefix("\ufeff")


def decode(raw: bytes) -> str:
    """A whole small file, with LF line endings."""
    data = narrow(raw)
    return to_text(data, codec_of(data)).replace("\r\n", "\n").replace("\r", "\n")


def readable(text: str) -> str:
    """An argument or a file name whose bytes the locale could not decode."""
    if not any("\udc80" <= letter <= "\udcff" for letter in text):
        return text
    data = os.fsencode(text)
    return data.decode(codec_of(data), "replace")
