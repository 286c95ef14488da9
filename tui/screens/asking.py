"""The dialogs that lead somewhere else: a new game, an export, a file in trouble."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.display import Span
from rules.games import CHOICES
from rules.history.history import History
from rules.wording import Message
from saves import library
from saves.format import Header
from saves.trouble import Damaged, Trouble
from tui import doors
from tui.editor import Editor
from tui.screens.dialog import Answer, Dialog, notices_dialog

if TYPE_CHECKING:
    from tui.app import Pavor


def attempt(action: Callable[[], object]) -> Message | None:
    try:
        action()
    except Trouble as trouble:
        return trouble.message
    return None


def new_game_dialog(app: "Pavor", sequel_of: library.Summary | None = None) -> Dialog:
    name, made = Editor(), list[Path]()

    def create(rules: tuple[str, ...]) -> Message | None:
        if not name.text.strip():
            return Message("new.nameless")
        title = re.sub(
            r"[/\\]|\.(?=toml$)", "-", name.text.strip(), flags=re.IGNORECASE
        )  # A name here is never a path.
        return attempt(lambda: made.append(library.create(title, rules, sequel_of.path if sequel_of else None)))

    def answer(choice: str, rules: tuple[str, ...]) -> Answer:
        games = Message("new.games", games=[Message(f"game.{game}") for game in rules])
        return Answer(games, lambda: doors.play(app, made[-1]), Message(f"new.{choice}"), partial(create, rules))

    choices = sorted(CHOICES.items(), key=lambda choice: not (sequel_of and choice[1] == sequel_of.rules))
    title = Message("new.sequel", game=sequel_of.title) if sequel_of else Message("new.title")
    ask = "new.ask-sequel" if sequel_of else "new.ask"
    return Dialog(title, lambda: [[Span(app.voice(ask))]], [answer(*choice) for choice in choices], name)


def export_dialog(app: "Pavor", path: Path, header: Header, history: History) -> Dialog:
    """Asks which part, then which format and where."""
    from saves import exports

    def where(options: exports.Options) -> Dialog:
        part = "-summary" if options.summary else f"-{options.session}" if options.session else ""
        target, written = (
            Editor(str(Path.cwd() / f"{path.stem}{app.voice('share.summary-suffix') if options.summary else part}")),
            list[Path](),
        )

        def write(kind: str) -> None:
            file = Path(target.text.strip()).expanduser()
            file = file if file.suffix == exports.FORMATS[kind] else file.with_name(file.name + exports.FORMATS[kind])
            exports.write(exports.export(header, history, app.voice, replace(options, format=kind)), file)
            written.append(file)

        async def done() -> None:
            await app.push_screen(notices_dialog(app, [Message("share.done", path=written[-1])]))

        answers = [
            Answer(
                Message(f"share.{kind}"), done, Message(f"share.{kind}-hint"), partial(attempt, partial(write, kind))
            )
            for kind in ("html", "md", "bbcode")
        ]
        return Dialog(Message("share.title"), lambda: [[Span(app.voice("share.where"))]], answers, target)

    sessions = range(history.table.session, max(0, history.table.session - 6), -1) if history.table.session > 1 else ()
    parts = [
        (Message("share.whole"), exports.Options()),
        (Message("share.summary"), exports.Options(summary=True)),
        *((Message("log.session", n=n), exports.Options(session=n)) for n in sessions),
    ]
    answers = [Answer(label, lambda options=options: app.push_screen(where(options))) for label, options in parts]  # type: ignore[misc]
    return Dialog(Message("share.title"), lambda: [[Span(app.voice("share.ask"))]], answers)


def trouble_dialog(app: "Pavor", path: Path, trouble: Trouble) -> Dialog:
    from saves.salvage import salvage

    copies = list[Path]()
    rescue = Answer(
        Message("trouble.salvage"),
        lambda: doors.play(app, copies[-1]),
        check=partial(attempt, lambda: copies.append(salvage(path))),
    )
    return notices_dialog(app, [trouble.message], *([rescue] if isinstance(trouble, Damaged) else []))
