"""The dialogs that lead somewhere else: a new game, a file in trouble."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rules.core.display import Span
from rules.core.wording import Message
from rules.games import CHOICES
from saves import library
from saves.files.errors import Damaged, FileError
from saves.library import summaries
from tui import doors
from tui.editor import Editor
from tui.screens.dialog import Answer, Dialog, notices_dialog

if TYPE_CHECKING:
    from tui.app import Pavor


def trouble_with(action: Callable[[], object]) -> Message | None:
    try:
        action()
    except FileError as trouble:
        return trouble.message
    return None


def new_game_dialog(app: "Pavor", sequel_of: summaries.Summary | None = None) -> Dialog:
    name, made = Editor(), list[Path]()

    def create(rules: tuple[str, ...]) -> Message | None:
        if not name.text.strip():
            return Message("new.nameless")
        # A name here is never a path.
        title = re.sub(r"[/\\]|\.(?=toml$)", "-", name.text.strip(), flags=re.IGNORECASE)
        return trouble_with(lambda: made.append(library.create(title, rules, sequel_of.path if sequel_of else None)))

    def answer(choice: str, rules: tuple[str, ...]) -> Answer:
        games = Message("new.games", games=[Message(f"game.{game}") for game in rules])
        return Answer(games, lambda: doors.play(app, made[-1]), Message(f"new.{choice}"), partial(create, rules))

    choices = sorted(CHOICES.items(), key=lambda choice: not (sequel_of and choice[1] == sequel_of.rules))
    title = Message("new.sequel", game=sequel_of.title) if sequel_of else Message("new.title")
    ask = "new.ask-sequel" if sequel_of else "new.ask"
    return Dialog(title, lambda: [[Span(app.voice(ask))]], [answer(*choice) for choice in choices], name)


def trouble_dialog(app: "Pavor", path: Path, trouble: FileError) -> Dialog:
    from saves.journal.salvage import salvage

    copies = list[Path]()
    rescue = Answer(
        Message("trouble.salvage"),
        lambda: doors.play(app, copies[0]),
        check=partial(trouble_with, lambda: copies.extend(salvage(path))),
    )
    return notices_dialog(app, [trouble.message], *([rescue] if isinstance(trouble, Damaged) else []))
