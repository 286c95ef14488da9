"""Keys, commands and rules, searched as you type."""

from textual.app import ComposeResult

from rules.core.display import Row, Span
from rules.core.text import fold
from rules.ruleset import Ruleset
from tui import rows
from tui.editor import Editor
from tui.manual import Article, articles
from tui.screens.base import Page
from tui.widgets.bars import KeyBar, prompt_row, title_row
from tui.widgets.canvas import Box, Drawing
from tui.widgets.reading import Chooser, Reading


class HelpScreen(Page):
    def __init__(self, ruleset: Ruleset, about: str = "", typing: str = "") -> None:
        """It opens on the command that `typing` begins with."""
        super().__init__()
        self._ruleset, self._search = ruleset, Editor(about)
        self._all = articles(ruleset, self.say)
        self._found: list[Article] = []
        self._index, self._text = Chooser(lambda: len(self._found), self._row, id="index"), Reading()
        self._narrow()
        if not about and (words := fold(typing).split()[:1]):
            commands = [
                (rank, index)
                for index, one in enumerate(self._all)
                if one.names and (rank := one.rank(words)) in (0, 1)
            ]
            self._index.cursor = min(commands, default=(0, 0))[1]
            self._read()

    def compose(self) -> ComposeResult:
        yield Drawing(lambda width, _: [title_row(self.say("manual.title"), "", [], width)], id="title")
        yield Box(self._index, self._text, classes="columns")
        yield Drawing(lambda width, _: [prompt_row(self._search, self.say("manual.search"), width)], id="prompt")
        yield KeyBar(
            lambda: [
                self.button("arrows", "manual.choose"),
                self.button("pages", "manual.read"),
                self.button("escape", "app.back", right=True),
            ]
        )

    def retell(self) -> None:
        cursor, self._all = self._index.cursor, articles(self._ruleset, self.say)
        self._narrow()
        self._index.move(cursor)
        self._read()
        self.redraw()

    async def press(self, key: str, typed: str) -> None:
        if key in ("escape", "f1"):
            await self.leave()
            return
        if key in ("up", "down", "tab", "shift+tab"):
            self._index.move(1 if key in ("down", "tab") else -1)
            self._read()
        elif key in ("pageup", "pagedown", "enter"):
            self._text.scroll_pages(-1 if key == "pageup" else 1)
        elif self._search.take(key, typed):
            self._narrow()
        self.redraw()

    def on_chooser_moved(self) -> None:
        self._read()

    def _narrow(self) -> None:
        words = fold(self._search.text).split()
        ranked = ((rank, article) for article in self._all if (rank := article.rank(words) if words else 0) is not None)
        self._found = [article for _, article in sorted(ranked, key=lambda pair: pair[0])]
        self._index.cursor = 0
        self._read()

    def _read(self) -> None:
        if self._found:
            article = self._found[self._index.cursor]
            self._text.show(f"{article.shelf} · {article.title}", list(article.body))
        else:
            self._text.show("", [[Span(self.say("manual.nothing"), "quiet")]])

    def _row(self, index: int, width: int) -> Row:
        article = self._found[index]
        title, shelf = [Span(article.title, "accent" if article.names else "")], [Span(article.shelf, "quiet")]
        first = not index or self._found[index - 1].shelf != article.shelf
        return rows.apart(title, shelf, width) if first and rows.width_of(title + shelf) < width else title
