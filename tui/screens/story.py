"""Truths, clues, leads, hypotheses, obsessions and answers, in one place."""

from textual.app import ComposeResult

from rules.history import History
from rules.narration.narrator import Narrator
from rules.narration.story import story
from tui import pages
from tui.editor import Editor
from tui.screens.base import Page
from tui.widgets.bars import KeyBar, prompt_row, title_row
from tui.widgets.canvas import Drawing
from tui.widgets.reading import Reading


class StoryScreen(Page):
    def __init__(self, title: str, history: History) -> None:
        super().__init__()
        self._game, self._history, self._search, self._text = title, history, Editor(), Reading()
        self._gather()

    def compose(self) -> ComposeResult:
        yield Drawing(lambda width, _: [title_row(self._game, self.say("story.title"), [], width)], id="title")
        yield self._text
        yield Drawing(lambda width, _: [prompt_row(self._search, self.say("story.search"), width)], id="prompt")
        yield KeyBar(lambda: [self.button("pages", "manual.read"), self.button("escape", "app.back", right=True)])

    def retell(self) -> None:
        self._gather()
        self.redraw()

    async def press(self, key: str, typed: str) -> None:
        if key in ("escape", "ctrl+t"):
            await self.leave()
        elif key in ("up", "down"):
            self._text.scroll_by(-1 if key == "up" else 1)
        elif key in ("pageup", "pagedown"):
            self._text.scroll_pages(-1 if key == "pageup" else 1)
        elif self._search.take(key, typed):
            self._narrow()
            self.redraw()

    def _gather(self) -> None:
        self._story = story(Narrator.of(self._history, self.say))
        self._narrow()

    def _narrow(self) -> None:
        self._text.show("", pages.story_rows(self._story, self._search.text, self.say))
