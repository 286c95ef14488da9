"""The folders of a Windows or macOS user, laid out under a test's own."""

import platformdirs

from saves.files import folders
from tests.saves.journals import played


def pretend(system, user, monkeypatch):
    monkeypatch.delenv("PAVOR_HOME")
    monkeypatch.setattr(folders, "SYSTEM", system)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(user))
    for kind in ("data", "config", "state", "cache"):
        monkeypatch.delenv(f"XDG_{kind.upper()}_HOME", raising=False)
        usual = user / "AppData" / "Local" if system == "win32" else user / kind
        monkeypatch.setattr(platformdirs, f"user_{kind}_path", lambda name, appauthor, usual=usual: usual / name)
    return user


def in_store(user, version="3.12"):
    return (
        user / f"AppData/Local/Packages/PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0/LocalCache/Local/pavor"
    )


def left_in(folder, name, who="Ana"):
    """A game with a notebook beside it, as an earlier Pavor left them."""
    (games := folder / "games").mkdir(parents=True, exist_ok=True)
    path = played(games / f"{name}.toml", [f"add {who}"])
    path.write_bytes(path.read_bytes().replace(b"\n\n[[entry]]", f'\nnotebook = "{name}.md"\n\n[[entry]]'.encode(), 1))
    path.with_suffix(".md").write_text(f"# {who}\n")
    return path
