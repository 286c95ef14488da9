"""Moving between the library and a game. Each screen is imported when it is first needed, to start sooner."""

import gc
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from textual.app import App
from textual.screen import Screen

from rules.core.timeline import Progress
from rules.core.wording import Message
from saves.files.errors import FileError, cause
from saves.journal import reader
from saves.journal.writer import Journal
from tui.screens.base import HidesSecrets, PavorScreen, Shell

Loaded = TypeVar("Loaded")

SLOW_BYTES = 2_500_000
"""A file larger than this takes long enough to deserve a progress bar."""


class Navigation:
    """Opens games and their screens, and closes the game that is left."""

    def __init__(self, app: App[int]) -> None:
        self._app, self._shell = app, cast(Shell, app)
        self._open = ExitStack()
        self._lines: dict[Path, str] = {}
        """The half-typed line of each game that was left."""
        self.failure: FileError | None = None
        """Why the game that the app was started on could not be opened."""

    def close_game(self) -> None:
        self._open.close()

    async def library(self) -> None:
        from tui.screens.library import LibraryScreen

        await self._replace_all(LibraryScreen())

    async def play(self, path: Path, scratch: bool = False) -> None:
        """With `scratch`, the game's folder is deleted when the game is left."""
        from shutil import rmtree

        from tui.screens.play import PlayScreen

        async def show(journal: Journal) -> None:
            screen = PlayScreen(journal, self._lines.pop(path, ""), scratch)
            await self._replace_all(screen)
            if scratch:
                self._open.callback(rmtree, path.parent, ignore_errors=True)
            self._open.enter_context(journal)
            self._open.callback(lambda: self._lines.update({path: screen.controller.prompt.line}))

        await self.load(path, Journal, show)

    async def demo(self) -> None:
        from tempfile import mkdtemp

        from saves.library.demo import scratch_copy

        try:
            path = scratch_copy(self._shell.voice.language, Path(mkdtemp(prefix="pavor-")))
        except OSError as error:
            await self._refuse(Path(), FileError("app.no-scratch", cause=cause(error)))
        else:
            await self.play(path, scratch=True)

    async def replay(self, path: Path) -> None:
        from tui.screens.replay import ReplayScreen

        await self.load(
            path, reader.load, lambda save: self._app.push_screen(ReplayScreen(save.header.title, save.history))
        )

    async def watch(self, path: Path) -> None:
        from saves.journal.follower import Follower
        from tui.screens.players import WatchScreen

        await self.load(path, Follower, lambda follower: self._app.push_screen(WatchScreen.of(follower)))

    async def toggle_players(self) -> None:
        """The players' view covers whatever is open over the table, at once."""
        from tui.screens.play import PlayScreen
        from tui.screens.players import PlayersScreen

        table = next((screen for screen in self._app.screen_stack if isinstance(screen, PlayScreen)), None)
        if isinstance(replay := self._app.screen, HidesSecrets):
            await replay.toggle_secrets()
        elif table and isinstance(self._app.screen, PlayersScreen):
            await self._app.pop_screen()
        elif table:
            ready = await table.public.if_ready(self._shell.voice)
            await self._app.push_screen(PlayersScreen(table.game_title, table.public.narrator, ready))

    async def load(
        self, path: Path, read: Callable[[Path, Progress | None], Loaded], then: Callable[[Loaded], Awaitable[object]]
    ) -> None:
        """Reads a game and goes on with it, or says why not."""

        def attempt(progress: Progress | None) -> Loaded | FileError:
            try:
                return read(path, progress)
            except FileError as error:
                return error

        async def arrive(result: Loaded | FileError) -> None:
            gc.freeze()
            await (self._refuse(path, result) if isinstance(result, FileError) else then(result))

        if _is_large(path):
            from tui.screens.loading import behind_bar

            await behind_bar(self._app, Message("app.opening", game=path.stem), attempt, arrive)
        else:
            await arrive(attempt(None))

    async def _replace_all(self, screen: PavorScreen[Any]) -> None:
        app = self._app
        self.close_game()
        while len(app.screen_stack) > 2:
            await app.pop_screen()
        await (app.switch_screen(cast(Screen[Any], screen)) if len(app.screen_stack) > 1 else app.push_screen(screen))

    async def _refuse(self, path: Path, error: FileError) -> None:
        from tui.screens.game_dialogs import UnreadableDialog

        if len(self._app.screen_stack) > 1:
            await self._app.push_screen(UnreadableDialog(path, error), lambda copy: copy and self.play(copy))
        else:
            self.failure = error
            self._app.exit(1)


def _is_large(path: Path) -> bool:
    with suppress(OSError):
        return path.stat().st_size > SLOW_BYTES
    return False
