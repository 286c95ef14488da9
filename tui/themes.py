"""Our two themes, and the style that any theme gives to each tone. Each tone also shows without colour."""

from textual.theme import BUILTIN_THEMES, Theme

from rules.core.display import Tone


def _theme(name: str, colours: str) -> Theme:
    ground, ink, strong, quiet, frame, accent, good, warn, danger, secret, picked = colours.split()
    texts = {"primary": accent, "success": good, "warning": warn, "error": danger, "secondary": secret}
    variables = {f"text-{role}": colour for role, colour in texts.items()} | {
        "text": strong,
        "text-muted": quiet,
        "text-disabled": quiet,
        "foreground-muted": quiet,
        "border": accent,
        "border-blurred": frame,
        "block-cursor-background": picked,
        "block-cursor-foreground": strong,
        "block-cursor-text-style": "bold",
        "input-cursor-background": warn,
        "input-cursor-foreground": ground,
        "scrollbar": frame,
        "scrollbar-hover": quiet,
        "scrollbar-active": accent,
        "scrollbar-background": ground,
    }
    return Theme(name, accent, secret, warn, danger, good, warn, ink, ground, dark=name == "dark", variables=variables)


OURS = (
    _theme("dark", "#121114 #c9c3b8 #f1eadb #8b8590 #443f4a #7fb4c4 #8fb987 #dba95c #ea6a60 #b79ad6 #33404a"),
    _theme("light", "#f5f0e6 #35302b #14110e #6b645c #b9b0a2 #1c6078 #356b2c #8a5400 #a81f1a #6a3f9c #cfe0e3"),
)
NAMES = (*(theme.name for theme in OURS), *BUILTIN_THEMES)
COLOURLESS = "ansi-dark"
"""The theme under `NO_COLOR`, whose colours Textual then strips."""

_TONES: dict[Tone, tuple[str, str]] = {
    "strong": ("bold {text}", "bold"),
    "quiet": ("not bold {foreground-muted}", "not bold dim"),
    "frame": ("{frame}", "dim"),
    "prose": ("italic {text}", "italic"),
    "accent": ("{text-primary}", "not dim"),
    "good": ("{text-success}", "not dim"),
    "warn": ("{text-warning}", "bold"),
    "danger": ("bold {text-error}", "bold"),
    "spent": ("strike {foreground-muted}", "dim strike"),
    "secret": ("italic {text-secondary}", "italic"),
    "fresh": ("bold reverse {text-warning}", "reverse"),
    "picked": ("bold {block-cursor-foreground} on {block-cursor-background}", "reverse"),
}
"""With colour, and without."""


def variables(theme: Theme, colourless: bool) -> dict[str, str]:
    """`$frame`, and `$tone-quiet` and the like, for the stylesheet and for text."""
    colours = theme.to_color_system().generate() | theme.variables
    # Textual's own themes draw a resting border in nearly the colour of the ground.
    frame = "border-blurred" if theme in OURS else "foreground" if theme.ansi else "foreground-disabled"
    colours["frame"] = colours[frame]
    tones = {f"tone-{tone}": styles[colourless].format_map(colours) for tone, styles in _TONES.items()}
    return tones | {"frame": colours["frame"]}
