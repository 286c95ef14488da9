"""The table and log without secrets. These screens are given only the public timeline, and have no prompt."""

import asyncio

from textual.app import ComposeResult

from rules.core.display import Row, Span
from rules.history import History
from rules.narration.public import for_players
from saves.journal.follower import Follower
from tui.screens.base import Page
from tui.view import View
from tui.widgets.bars import Button, KeyBar, title_row
from tui.widgets.board import Board
from tui.widgets.canvas import Drawing

POLL_SECONDS = 0.3


class PlayersScreen(Page):
    underneath = ("players",)

    def __init__(self, title: str, history: History) -> None:
        super().__init__()
        self._game, self._history = title, history
        self.board = Board(View.of(for_players(history, self.say)))
        self.board.entries.show(self.board.view.narrator.standing())

    def compose(self) -> ComposeResult:
        yield Drawing(self._title, id="title")
        yield self.board
        yield KeyBar(self._buttons)

    def fit(self) -> None:
        self.board.show(self.board.view)

    def retell(self) -> None:
        self._show(View.of(for_players(self._history, self.say)))

    def _show(self, view: View) -> None:
        self.board.entries.show(view.narrator.standing())
        self.board.show(view)
        self.redraw()

    async def press(self, key: str, typed: str) -> None:
        if key in ("escape", "ctrl+p"):
            await self.leave()
        elif key in ("up", "down"):
            self.board.entries.scroll_lines(-1 if key == "up" else 1)
        elif key in ("pageup", "pagedown"):
            self.board.entries.scroll_pages(-1 if key == "pageup" else 1)

    def _status(self) -> Row:
        return [Span(self.say("players.title"), "good")]

    def _title(self, width: int, height: int) -> list[Row]:
        return [title_row(self._game, self.board.view.where(), self._status(), width)]

    def _buttons(self) -> list[Button]:
        return [self.button("pages", "manual.read"), self.button("ctrl+p", "players.back", right=True)]


class WatchScreen(PlayersScreen):
    """Follows a game's file from a second terminal."""

    def __init__(self, follower: Follower) -> None:
        super().__init__(follower.save.header.title, follower.save.history)
        self._follower = follower

    def on_mount(self) -> None:
        self.in_background(self._follow)

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            troubled = self._follower.error
            if await asyncio.to_thread(self._follower.poll):
                self._history = self._follower.save.history
                narrator = await asyncio.to_thread(for_players, self._history, self.say)
                if narrator.ruleset is self.board.view.ruleset:
                    self._show(View.of(narrator, after=self.board.view))
                else:  # Another game has taken the file's place, and may have other dials.
                    self.app.call_later(self.app.switch_screen, WatchScreen(self._follower))
                    return
            elif troubled != self._follower.error:
                self.redraw()

    def _status(self) -> Row:
        stuck = self._follower.error
        return [Span(self.say("players.stuck" if stuck else "players.live"), "warn" if stuck else "good")]

    def _buttons(self) -> list[Button]:
        return [self.button("pages", "manual.read"), self.button("ctrl+q", "verb.quit", right=True)]
