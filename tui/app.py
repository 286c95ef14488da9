"""The app: the language, the look, and keys in the order that they were pressed."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from textual import events
from textual.app import App

from rules.core.wording import LANGUAGES, Message, Voice
from saves.files.errors import FileError
from saves.library import settings
from tui.actions import KEYS, SCROLLING
from tui.palette import COLOURLESS, PALETTES
from tui.screens.base import Page

Result = TypeVar("Result")


class Pavor(App[int]):
    CSS_PATH = "pavor.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None

    def __init__(self, first: Callable[["Pavor"], Awaitable[None]], language: str, look: str = "dark") -> None:
        self._colourless = bool(os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=self._colourless or None)
        self._first, self.voice = first, Voice(language)
        self.notices: list[Message] = []
        """What the next screen that can should tell the user."""
        self.failure: FileError | None = None
        """Why the game that the app was started on could not be opened."""
        self.held: list[tuple[str, str]] | None = None
        """While a slow job runs, the keys pressed meanwhile."""
        self.drafts: dict[object, str] = {}
        """The half-typed line of each game that was left."""
        self._wear(look)

    async def on_mount(self) -> None:
        await self._first(self)

    async def on_event(self, event: events.Event) -> None:
        # Textual hands each key to a widget's own queue, where a burst is reordered and a modal loses some.
        if isinstance(event, events.Key | events.Paste):
            typed = event.text if isinstance(event, events.Paste) else event.character if event.is_printable else ""
            await self.press(event.key if isinstance(event, events.Key) else "", typed or "")
        else:
            await super().on_event(event)

    async def press(self, key: str, typed: str = "") -> None:
        action = KEYS.get(key)
        if self.held is not None and key not in SCROLLING:
            self.held.append((key, typed))
        elif action == "quit":
            self.exit(0)
        elif action in ("language", "theme"):
            self.switch(action)
        elif isinstance(self.screen, Page):
            await self._handler(action).press(key, typed)

    def _handler(self, action: str | None) -> Page:
        """The screen on top; but the players' view can be called up over whatever covers the table, at once."""
        pages = [screen for screen in self.screen_stack if isinstance(screen, Page)]
        return next((page for page in reversed(pages) if action in page.underneath), pages[-1])

    def hold_keys_during(
        self, job: Callable[[], Result], then: Callable[[Callable[[], Result]], Awaitable[object]]
    ) -> None:
        """Runs a slow job in a thread. The screen lives on, and keys wait their turn.

        `then` is given a function that returns the job's result, or raises what it raised.
        """

        async def finish(done: asyncio.Future[Result]) -> None:
            keys, self.held = self.held or [], None
            await then(done.result)
            for key, typed in keys:
                await self.press(key, typed)

        self.held = []
        asyncio.ensure_future(asyncio.to_thread(job)).add_done_callback(partial(self.call_later, finish))

    def switch(self, setting: str) -> None:
        """Goes to the other language or theme, and remembers it."""
        if setting == "language":
            choice = next(language for language in LANGUAGES if language != self.voice.language)
            self.voice = Voice(choice)
        else:
            choice = next(look for look in PALETTES if look != self._look)
            self._wear(choice)
        try:
            settings.remember(**{setting: choice})
        except FileError as trouble:
            self.notices.append(trouble.message)
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.retell()

    def _wear(self, look: str) -> None:
        self._look, self.palette = look, COLOURLESS if self._colourless else PALETTES[look]
        self.register_theme(self.palette.theme)
        self.theme = self.palette.theme.name

    def _fatal_error(self) -> None:
        # Textual would print every local variable, secrets among them, on a screen that players may be watching.
        self._close_messages_no_wait()

    @property
    def crash(self) -> Exception | None:
        """What went wrong itself, not Textual's report that a worker failed."""
        return getattr(self._exception, "error", self._exception)
