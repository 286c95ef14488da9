"""Making the user's text safe to keep, and comparable."""

import re
import unicodedata
from functools import lru_cache

_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
# Controls, direction overrides, lone surrogates and the BOM: a terminal obeys them or a file cannot hold them.
_HARMFUL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


def clean(text: str) -> str:
    """One line of composed characters that a terminal will only print."""
    if not text.isprintable():
        text = _HARMFUL.sub("", _BREAKS.sub(" ", text))
    return unicodedata.normalize("NFC", text)


def fold(text: str) -> str:
    """The text without case or accents."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFD", text.casefold()).translate(_ACCENTS)


_ACCENTS: dict[int, str | None] = {**dict.fromkeys(range(0x300, 0x370)), ord("’"): "'"}
_ACCENTS |= dict.fromkeys(map(ord, "“”„"), '"')  # Within a typed name, only straight quotes can be written.
fold_word = lru_cache(maxsize=4096)(fold)


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def plus(number: int) -> str:
    """A term of a sum, as it follows another: ` + 2`, ` − 1`."""
    return f" {'−' if number < 0 else '+'} {abs(number)}"
