"""Moving between the library and a game. Each screen is imported when it is first needed, to start sooner."""

import gc
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from rules.core.timeline import Progress
from saves.files.errors import FileError, cause
from saves.journal.writer import Journal
from tui.screens.base import Page

if TYPE_CHECKING:
    from tui.app import Pavor

Loaded = TypeVar("Loaded")

SLOW_BYTES = 2_500_000
"""A file larger than this takes long enough to deserve a progress bar."""


async def enter(start: str, path: Path | None, app: "Pavor") -> None:
    if path is None:
        await (demo if start == "demo" else library)(app)
    else:
        await {"play": play, "replay": replay, "watch": watch}[start](app, path)


async def _become(app: "Pavor", screen: Page) -> None:
    """Leaves whatever is open for this screen."""
    while len(app.screen_stack) > 2:
        await app.pop_screen()
    await (app.switch_screen(screen) if len(app.screen_stack) > 1 else app.push_screen(screen))


async def library(app: "Pavor") -> None:
    from tui.screens.library import LibraryScreen

    await _become(app, LibraryScreen())


async def play(app: "Pavor", path: Path) -> None:
    from tui.screens.play import PlayScreen

    await load(app, path, Journal, lambda session: _become(app, PlayScreen(session)))


async def demo(app: "Pavor") -> None:
    from tempfile import TemporaryDirectory

    from saves.library.demo import scratch_copy
    from tui.screens.play import PlayScreen

    try:
        scratch = TemporaryDirectory(prefix="pavor-", ignore_cleanup_errors=True)
        path = scratch_copy(app.voice.language, Path(scratch.name))
    except OSError as error:
        await _refuse(app, Path(), FileError("app.no-scratch", cause=cause(error)))
        return
    await load(app, path, Journal, lambda session: _become(app, PlayScreen(session, scratch)))


async def replay(app: "Pavor", path: Path) -> None:
    from saves.journal import reader
    from tui.screens.replay import ReplayScreen

    await load(app, path, reader.load, lambda save: app.push_screen(ReplayScreen(save.header.title, save.history)))


async def watch(app: "Pavor", path: Path) -> None:
    from saves.journal.follower import Follower
    from tui.screens.players import WatchScreen

    await load(app, path, Follower, lambda follower: app.push_screen(WatchScreen(follower)))


async def load(
    app: "Pavor",
    path: Path,
    read: Callable[[Path, Progress | None], Loaded],
    then: Callable[[Loaded], Awaitable[object]],
) -> None:
    """Reads a game and goes on with it, or says why not."""

    async def arrive(result: Loaded | FileError) -> None:
        if isinstance(result, FileError):
            await _refuse(app, path, result)
        else:
            gc.freeze()
            await then(result)

    def try_reading(progress: Progress | None) -> Loaded | FileError:
        try:
            return read(path, progress)
        except FileError as trouble:
            return trouble

    if not _is_large(path):
        await arrive(try_reading(None))
        return
    from tui.screens.loading import LoadingScreen

    async def after_the_bar(result: Callable[[], Loaded | FileError]) -> None:
        await app.pop_screen()
        await arrive(result())

    bar = LoadingScreen(path.stem)
    await app.push_screen(bar)
    app.hold_keys_during(lambda: try_reading(bar.advance), after_the_bar)


async def _refuse(app: "Pavor", path: Path, trouble: FileError) -> None:
    if len(app.screen_stack) > 1:
        from tui.screens.asking import trouble_dialog

        await app.push_screen(trouble_dialog(app, path, trouble))
    else:
        app.failure = trouble
        app.exit(1)


def _is_large(path: Path) -> bool:
    try:
        return path.stat().st_size > SLOW_BYTES
    except OSError:
        return False
