"""File names that every system takes."""

import re

_UNPORTABLE = r'[<>:"/\\|?*]'
# Windows takes these for devices in any folder, whatever spaces and suffixes follow.
_DEVICE = r"(?i)^(con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³])(?= *(?:[.:]|$))"
_STEM_BYTES = 200


def portable(stem: str) -> str:
    stem = re.sub(_UNPORTABLE, "_", stem).strip(". ")
    return re.sub(_DEVICE, r"\1_", stem).encode()[:_STEM_BYTES].decode(errors="ignore") or "_"


def is_device(name: str) -> bool:
    """Whether Windows reserves a file's name."""
    return bool(re.match(_DEVICE, name))
