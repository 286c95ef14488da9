"""The table and log without secrets. These screens are handed the public narrator and nothing else of the game."""

import asyncio
import threading
from collections.abc import Awaitable, Callable

from textual.app import ComposeResult

from rules.core.display import Span
from rules.core.text import fold
from rules.core.wording import Voice, spellings
from rules.narration.public import PublicNarrator
from saves.journal.follower import Follower
from tui import keys
from tui.play.public_feed import PublicFeed
from tui.play.threads import in_thread
from tui.screens.base import PavorScreen
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.fields import Field, PromptLine
from tui.widgets.stage import Stage

POLL_SECONDS = 0.02

Source = Callable[[Voice], Awaitable[PublicNarrator]]


class PlayersScreen(PavorScreen[None]):
    """Faces the players, so only its own key or word leaves it."""

    BINDINGS = [keys.ENTER, *keys.ARROWS, *keys.PAGES, *keys.TAB]
    WAY_OUT, WAY_OUT_LABEL = "players", "players.back"
    field: Field

    def __init__(self, title: str, source: Source, ready: PublicNarrator | None = None) -> None:
        """With a narrator that is `ready`, the first layout is the last."""
        super().__init__()
        self._game, self._source, self._ready = title, source, ready
        self._title, self.table, self.field = TitleBar(), Stage(), Field()

    def compose(self) -> ComposeResult:
        self.field.password = True  # The GM may type or paste a secret before seeing which view is up.
        self.table.visible = bool(self._ready)
        if self._ready:
            self.table.show(self._ready)
        yield from (self._title, self.table, PromptLine(self.field), KeyBar())

    async def retell(self) -> None:
        say = self.say
        self._title.game, self._title.status = self._game, [Span(say("app.reading"), "quiet")]
        self.field.placeholder = say("players.word", word=say(f"verb.{self.WAY_OUT}"))
        self.query_one(KeyBar).hints = [
            self.hint("tab", say("players.sheets")),
            self.hint("pages", say("manual.read")),
            self.hint(self.WAY_OUT, say(self.WAY_OUT_LABEL), right=True),
        ]
        self.in_background(self._follow)

    def action_back(self) -> None:  # type: ignore[override]
        self.field.value = ""
        self.table.open_sheet(0)

    def action_tab(self, by: int) -> None:
        self.table.open_sheet(by)

    async def action_enter(self) -> None:
        typed, self.field.value = fold(self.field.value.strip()), ""
        if typed in spellings(f"verb.{self.WAY_OUT}"):
            await self.app.run_action(keys.ACTIONS[self.WAY_OUT].action)

    def action_step(self, by: int) -> None:
        self.table.entries.scroll_rows(by)

    def action_page(self, by: int) -> None:
        self.table.entries.scroll_pages(by)

    async def _follow(self) -> None:
        await self._show()
        self._title.status = [Span(self.say("players.title"), "good")]

    async def _show(self) -> None:
        narrator, self._ready = self._ready or await self._source(self.say), None
        self.table.show(narrator)
        self.table.visible, self._title.where = True, self.table.view.where if self.table.view else ""


class WatchScreen(PlayersScreen):
    """Follows a game's file from a second terminal."""

    WAY_OUT, WAY_OUT_LABEL = "quit", "verb.quit"

    def __init__(self, title: str, source: Source, changed: Callable[[], Awaitable[bool]]) -> None:
        """`changed` waits until the file changes, and says whether it can be read."""
        super().__init__(title, source)
        self._changed = changed

    @classmethod
    def of(cls, follower: Follower) -> "WatchScreen":
        lock = threading.Lock()  # A change of language starts following again while a poll may be under way.

        def poll() -> None:
            with lock:
                follower.poll()

        async def changed() -> bool:
            await asyncio.sleep(POLL_SECONDS)
            while not follower.outdated():
                await asyncio.sleep(POLL_SECONDS)
            await in_thread(poll)
            return follower.error is None

        return cls(follower.save.header.title, PublicFeed(lambda: follower.save.history).narrator, changed)

    async def _follow(self) -> None:
        readable = True
        while True:
            await self._show()
            self._title.status = [
                Span(self.say("players.live"), "good") if readable else Span(self.say("players.stuck"), "warn")
            ]
            readable = await self._changed()
