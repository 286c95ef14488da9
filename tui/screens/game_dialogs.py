"""The dialogs that lead to a game. Each returns the path of the one to open."""

import re
from functools import partial
from pathlib import Path

from rules.core.refusals import Refusal
from rules.core.text import visible
from rules.core.wording import Message
from rules.games import CHOICES
from saves import library
from saves.files.errors import Damaged, FileError, Forked
from saves.journal.salvage import salvage
from saves.library.summaries import Summary
from tui.screens.dialog import Answer, Dialog, saying


class NewGameDialog(Dialog[Path]):
    """Asks for a name and the rules, and makes the game."""

    def __init__(self, sequel_of: Summary | None = None) -> None:
        self._earlier = sequel_of.path if sequel_of else None
        choices = sorted(CHOICES.items(), key=lambda choice: not (sequel_of and choice[1] == sequel_of.rules))
        answers = [
            Answer(
                Message("new.games", games=[Message(f"game.{game}") for game in rules]),
                partial(self._create, rules),
                Message(f"new.{choice}"),
            )
            for choice, rules in choices
        ]
        title = Message("new.sequel", game=sequel_of.title) if sequel_of else Message("new.title")
        super().__init__(title, saying(Message("new.ask-sequel" if sequel_of else "new.ask")), answers, line="")

    def _create(self, rules: tuple[str, ...], name: str) -> Path:
        if not visible(name):
            raise Refusal("new.nameless")
        # A name here is never a path.
        return library.create(re.sub(r"(?i)[/\\]|\.(?=toml$)", "-", name.strip()), rules, self._earlier)


class UnreadableDialog(Dialog[Path]):
    """Says why a game does not open and, if it is damaged, offers to salvage it."""

    def __init__(self, path: Path, error: FileError) -> None:
        label = Message("unreadable.branches" if isinstance(error, Forked) else "unreadable.salvage")
        rescue = [Answer(label, lambda _: salvage(path)[0])] if isinstance(error, Damaged) else []
        super().__init__(Message("dialog.notice"), saying(error.message), [*rescue, Answer(Message("dialog.close"))])
