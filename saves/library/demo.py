"""The sample game, which is only ever played on a copy."""

from pathlib import Path


def sample(language: str) -> Path:
    return Path(__file__).parents[1] / "samples" / f"{language}.toml"


def scratch_copy(language: str, folder: Path) -> Path:
    """A fresh copy in the folder, under a name that nothing there has."""
    folder.mkdir(parents=True, exist_ok=True)
    path, copies = folder / "demo.toml", 1
    while path.exists():
        copies += 1
        path = folder / f"demo-{copies}.toml"
    # Only the bytes are copied: an installed sample may be read-only.
    path.write_bytes(sample(language).read_bytes())
    return path
