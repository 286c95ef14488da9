"""Narrows the live log to what is being searched for."""

from functools import partial

from rules.commands.parser import Call
from tui.screens.base import Page
from tui.searching import Finder, Query
from tui.view import View
from tui.widgets.log import Log

SEARCH = "search"


def query_of(call: Call) -> Query:
    return Query(words_of(call), call.args.get("about", 0), call.args.get("kind", ""))


def words_of(call: Call) -> str:
    return " ".join([*call.args.get("words", ()), call.text]).strip()


class LogFilter:
    def __init__(self, screen: Page, log: Log, view: View) -> None:
        self._screen, self._log, self._view = screen, log, view
        self._finder = Finder(view.narrator)
        self.query: Query | None = None
        log.show(self._everything)

    def follow(self, view: View, retell: bool) -> None:
        """The game has moved on. `retell` says that earlier entries may read differently."""
        self._view = view
        if retell:
            self._finder = Finder(view.narrator)
        self._log.show(self._everything, retell=retell)
        if self.query:
            self.set(self.query)

    def set(self, query: Query | None) -> None:
        was, self.query = self.query, None if query == Query() else query
        if self.query:
            self._screen.in_background(partial(self._narrow, self.query))
        elif was:
            self._screen.workers.cancel_node(self._screen)
            self._log.show(self._everything, retell=False)
            self._log.redraw()

    @property
    def _everything(self) -> range:
        return range(1, self._view.at + 1)

    async def _narrow(self, query: Query) -> None:
        found = await self._finder.find(query, self._everything)
        self._log.show(found, caption=self._screen.say("play.found", count=len(found)), retell=False)
        self._log.redraw()
