"""The app's colours. Each is a meaning, and each meaning also shows without colour."""

from rich.style import Style
from textual.theme import Theme

from rules.core.display import Tone


class Palette:
    def __init__(self, theme: Theme, tones: dict[Tone, str], grounds: tuple[str, ...]) -> None:
        self.theme = theme
        self._styles = [
            {tone: Style.parse(f"on {ground}") + Style.parse(style) for tone, style in tones.items()}
            for ground in grounds
        ]

    def styles(self, dread: int = 0) -> dict[Tone, Style]:
        """`dread`, from 0 to 3, darkens the ground toward blood."""
        return self._styles[min(dread, len(self._styles) - 1)]


def _palette(name: str, grounds: tuple[str, ...], colours: str) -> Palette:
    ink, strong, quiet, frame, accent, good, warn, danger, secret, lit = colours.split()
    tones: dict[Tone, str] = {
        "": ink,
        "strong": f"bold {strong}",
        "quiet": quiet,
        "frame": frame,
        "prose": f"italic {strong}",
        "accent": accent,
        "good": good,
        "warn": warn,
        "danger": f"bold {danger}",
        "spent": f"strike {quiet}",
        "secret": f"italic {secret}",
        "fresh": f"bold {grounds[0]} on {warn}",
        "picked": f"bold {strong} on {lit}",
    }
    return Palette(
        Theme(f"pavor-{name}", accent, foreground=ink, background=grounds[0], dark=name == "dark"), tones, grounds
    )


PALETTES = {
    "dark": _palette(
        "dark",
        ("#121114", "#171215", "#231115", "#360d12"),
        "#c9c3b8 #f1eadb #8b8590 #443f4a #7fb4c4 #8fb987 #dba95c #ea6a60 #b79ad6 #33404a",
    ),
    "light": _palette(
        "light",
        ("#f5f0e6", "#f0e8dc", "#ebd8cc", "#e2bfb5"),
        "#35302b #14110e #6b645c #b9b0a2 #1c6078 #356b2c #8a5400 #a81f1a #6a3f9c #cfe0e3",
    ),
}

COLOURLESS = Palette(
    PALETTES["dark"].theme,
    {
        **dict.fromkeys(("", "accent", "good"), "default"),
        **dict.fromkeys(("quiet", "frame"), "dim"),
        **dict.fromkeys(("strong", "warn", "danger"), "bold"),
        **dict.fromkeys(("prose", "secret"), "italic"),
        **dict.fromkeys(("fresh", "picked"), "reverse"),
        "spent": "dim strike",
    },
    ("default",),
)
