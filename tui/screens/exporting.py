"""Exporting from inside the app: which part, then where and as what."""

import os
from collections.abc import Awaitable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.core.display import Span
from rules.core.wording import Message
from rules.history import History
from saves import exports
from saves.exports import Options
from saves.files.errors import FileError
from saves.journal.format import Header
from tui.editor import Editor
from tui.screens.dialog import Answer, Dialog, notices_dialog

if TYPE_CHECKING:
    from tui.app import Pavor

SESSIONS_LISTED = 6


class Exporter:
    def __init__(self, app: "Pavor", path: Path, header: Header, history: History) -> None:
        self._app, self._name, self._header, self._history = app, path.stem, header, history

    async def ask(self) -> None:
        last = self._history.table.session
        sessions = range(last, max(0, last - SESSIONS_LISTED), -1) if last > 1 else ()
        summary = self._app.voice("share.summary-suffix")
        await self._ask(
            "share.ask",
            Answer(Message("share.whole"), partial(self._where, Options(), "")),
            Answer(Message("share.summary"), partial(self._where, Options(summary=True), summary)),
            *(
                Answer(Message("log.session", n=n), partial(self._where, Options(session=n), f"-s{n}"))
                for n in sessions
            ),
            Answer(Message("share.since"), self._since),
        )

    async def _ask(self, question: str, *answers: Answer, field: Editor | None = None) -> None:
        app = self._app
        await app.push_screen(Dialog(Message("share.title"), lambda: [[Span(app.voice(question))]], [*answers], field))

    async def _since(self) -> None:
        number, last = Editor(), len(self._history)

        def check() -> Message | None:
            typed = number.text.strip()
            known = typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= last
            return None if known else Message("entry.missing", n=typed, last=last)

        def go_on() -> Awaitable[None]:
            return self._where(Options(since=int(number.text)), f"-{int(number.text)}")

        await self._ask("share.since-ask", Answer(Message("form.next"), go_on, check=check), field=number)

    async def _where(self, options: Options, suffix: str) -> None:
        target = Editor(str(Path(self._name + suffix).absolute()))

        warned: set[Path] = set()

        def file(kind: str) -> Path:
            typed = os.path.expanduser(target.text.strip() or self._name)  # noqa: PTH111 (pathlib's raises for `~nobody`)
            return Path(typed.removesuffix(exports.FORMATS[kind]) + exports.FORMATS[kind])

        def warn_once(kind: str) -> Message | None:
            if file(kind) in warned or not os.path.lexists(file(kind)):
                return None
            warned.add(file(kind))
            return Message("share.exists", path=file(kind).name)

        def answer(kind: str) -> Answer:
            def write() -> Awaitable[None]:
                return self._write(replace(options, format=kind), file(kind))

            return Answer(Message(f"share.{kind}"), write, Message(f"share.{kind}-hint"), partial(warn_once, kind))

        await self._ask("share.where", *map(answer, ("html", "md", "bbcode")), field=target)

    async def _write(self, options: Options, file: Path) -> None:
        app = self._app

        def write() -> Message:
            try:
                exports.write(exports.export(self._header, self._history, app.voice, options), file)
            except FileError as trouble:
                return trouble.message
            return Message("share.done", path=file)

        app.hold_keys_during(write, lambda said: app.push_screen(notices_dialog(app, [said()])))
