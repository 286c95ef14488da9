"""A progress bar while a very long game is read or exported."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

from textual.app import App, ComposeResult
from textual.containers import Center
from textual.widgets import Label, ProgressBar

from rules.core.timeline import Progress
from rules.core.wording import Message
from tui.play.threads import in_thread
from tui.screens.base import PavorScreen, Shell

Result = TypeVar("Result")


class LoadingScreen(PavorScreen[None]):
    """Shows how far a thread has got or, until it says, that it is busy."""

    def __init__(self, label: Message) -> None:
        super().__init__()
        self._label, self._bar = label, ProgressBar(show_eta=False)
        self._done, self._total = 0, 0

    def compose(self) -> ComposeResult:
        yield from (Label(self.say.say(self._label), markup=False), Center(self._bar))

    def on_mount(self) -> None:
        self.set_interval(0.15, lambda: self._bar.update(total=self._total or None, progress=self._done))

    def advance(self, done: int, total: int) -> None:
        """Called from the thread."""
        self._done, self._total = done, total


async def behind_bar(
    app: App[Any], label: Message, job: Callable[[Progress], Result], then: Callable[[Result], Awaitable[object]]
) -> None:
    """Runs a job in a thread, and goes on with its result. Keys wait meanwhile, but quitting does not."""
    shell, screen = cast(Shell, app), LoadingScreen(label)

    async def finish(result: Result) -> None:
        shell.release_keys()
        await app.pop_screen()
        await then(result)

    async def work() -> None:
        app.call_later(finish, await in_thread(lambda: job(screen.advance)))

    shell.hold_keys()
    await app.push_screen(screen)
    app.run_worker(work())
