"""The live table: the board, and one prompt that every key reaches."""

from tempfile import TemporaryDirectory

from textual.app import ComposeResult

from rules.core.display import Row, Span
from rules.core.refusals import Incomplete
from rules.core.text import capital
from rules.core.wording import verb
from saves.journal.writer import Journal
from tui import rows
from tui.actions import KEYS, SCROLLING, key_of
from tui.desk.desk import Desk
from tui.screens.base import Page
from tui.widgets.bars import Button, KeyBar, prompt_row, title_row
from tui.widgets.canvas import Drawing, Panel
from tui.widgets.lists import item_row
from tui.widgets.menu import MenuView
from tui.widgets.odds import forecast_rows

CHECK_FILE_SECONDS = 2
BUTTON = "button:"
"""A command's button is pressed like a key, so that it keeps its place among the others."""


class PlayScreen(Page):
    """Takes keys and clicks, and draws. What a line does is the desk's business."""

    underneath = ("players",)

    def __init__(self, session: Journal, scratch: TemporaryDirectory[str] | None = None) -> None:
        super().__init__()
        self._scratch = scratch
        self.desk = Desk(self, session)
        self.prompt = self.desk.prompt
        self.board, self.menu = self.desk.board, MenuView(self.prompt)
        self._top, self._keys = Drawing(self._title, id="title"), KeyBar(self._buttons)
        self._bottom = (self.menu, Drawing(self._status, id="status"), Drawing(self._line, id="prompt"))
        self._panel: Panel | None = None

    def compose(self) -> ComposeResult:
        yield from (self._top, self.board, *self._bottom, self._keys)

    def on_mount(self) -> None:
        self.set_interval(CHECK_FILE_SECONDS, self.desk.check_file)
        if draft := self.pavor.drafts.pop(self.desk.session.path, ""):
            self.prompt.write(draft)
        self.desk.greet(demo=self._scratch is not None)

    def on_unmount(self) -> None:
        self.pavor.drafts[self.desk.session.path] = self.prompt.line
        self.desk.session.close()
        if self._scratch:
            self._scratch.cleanup()

    def fit(self) -> None:
        if self.is_mounted:
            self.board.show(self.board.view)
            self.show_prompt()

    def retell(self) -> None:
        self.desk.refresh(retell=True)
        self.prompt.changed()
        self.desk.read_notices()
        self.redraw()

    def show_bars(self) -> None:
        self._top.redraw()
        self._keys.redraw()

    def show_prompt(self) -> None:
        height = self.app.size.height
        # Changing `display` instead would repaint the whole screen.
        self.menu.styles.height = (5 if height < 30 else 7 if height < 44 else 9) if self.prompt.open else 0
        for canvas in self._bottom:
            canvas.redraw()

    def focus_panel(self, panel: Panel | None) -> None:
        if self._panel:
            self._panel.active = False
        self._panel = panel
        if panel:
            panel.active = True

    async def press(self, key: str, typed: str) -> None:
        if key in SCROLLING:
            self.board.entries.scroll_pages(-1 if key == "pageup" else 1)
        else:
            await self._press(key, typed)
            self.show_prompt()

    async def _press(self, key: str, typed: str) -> None:
        prompt, desk = self.prompt, self.desk
        if typed:
            self.focus_panel(None)
            prompt.editor.take(key, typed)
            desk.edited()
        elif key == "enter":
            await self._enter()
        elif key in ("escape", "ctrl+c"):
            self._back(key)
        elif key in ("up", "down"):
            self._arrow(-1 if key == "up" else 1)
        elif key in ("left", "right") and self.menu.column and prompt.open and prompt.cursor is not None:
            prompt.move(self.menu.column * (-1 if key == "left" else 1))
        elif key in ("tab", "shift+tab"):
            self._tab(1 if key == "tab" else -1)
        elif key in KEYS:
            await desk.shortcut(KEYS[key])
        elif key.startswith(BUTTON):
            self.focus_panel(None)
            name = key.removeprefix(BUTTON)
            desk.lead(self.say.say(verb(name)) + " " if name else "")
        elif key == "ctrl+s":
            desk.tell(self.say("play.no-save"))
        elif prompt.editor.take(key, typed):
            desk.edited()

    async def _enter(self) -> None:
        if self._panel and not self.prompt.open:
            self.desk.offer(self._panel.subject())
        else:
            self.focus_panel(None)
            await self.desk.enter()

    def _back(self, key: str) -> None:
        if self.prompt.open:
            self.desk.drop_line()
        elif self._panel or self.desk.filter.query:
            self.focus_panel(None)
            self.desk.filter.set(None)
        else:
            self.desk.tell(self.say("play.how-to-quit") if key == "ctrl+c" else "")

    def _arrow(self, by: int) -> None:
        if self._panel and not self.prompt.open:
            if not self._panel.move(by):
                self._tab(by)
        elif self.prompt.recall(by):
            self.desk.tell("")
        elif self.prompt.open:
            self.prompt.move(by)
        else:
            self.desk.tell("")
            self.prompt.lead("")

    def _tab(self, by: int) -> None:
        if not self.prompt.open:
            ring = [None, *self.board.panels()]
            self.focus_panel(ring[((ring.index(self._panel) if self._panel in ring else 0) + by) % len(ring)])
        elif by > 0:
            self.prompt.complete()
            self.desk.tell("")
        else:
            self.prompt.move(-1)

    def on_panel_picked(self, event: Panel.Picked) -> None:
        if not self.desk.busy:
            self.focus_panel(event.panel)
            self.desk.offer(event.panel.subject())
            self.show_prompt()

    def on_menu_view_clicked(self, event: MenuView.Clicked) -> None:
        if event.index < len(self.prompt.picks):
            self.prompt.cursor = event.index
            self.as_key("enter")

    def on_menu_view_scrolled(self, event: MenuView.Scrolled) -> None:
        self.prompt.move(event.by)
        self.show_prompt()

    def _title(self, width: int, height: int) -> list[Row]:
        if self._scratch:
            status = [Span(self.say("play.scratch"), "warn")]
        else:
            status = [
                Span(self.say("play.unsaved"), "danger") if self.desk.unsaved else Span(self.say("play.saved"), "quiet")
            ]
        return [title_row(self.desk.session.header.title, self.desk.view.where(), status, width)]

    def _status(self, width: int, height: int) -> list[Row]:
        lines = rows.wrap(self.desk.notice, width - 2) if self.desk.notice else self._outlook(width - 2)
        lines = rows.clipped(lines, height)
        return [*[[]] * (height - len(lines)), *([Span(" "), *rows.cut(line, width - 2)] for line in lines)]

    def _outlook(self, width: int) -> list[Row]:
        """What the line would do or, with no line, what Enter would."""
        say, seen = self.say, self.prompt.draft.forecast
        if not self.prompt.open:
            enter = Span(say("cap.enter") + " ", "accent")
            if self._panel:
                return [[enter, Span(say("play.pointing"), "quiet")]]
            if item := self.desk.next_item():
                return [[enter, *item_row(self.desk.view, item)]]
            if self.desk.view.table.ended:
                return [[Span(say("play.ended"), "accent")]]
            return [[enter, Span(say("play.list" if self.desk.view.cast() else "play.first"), "quiet")]]
        finished_word = self.prompt.line.endswith(" ") or self.prompt.draft.call
        if seen.refusal and finished_word and not isinstance(seen.refusal, Incomplete):
            return rows.wrap([Span(say.say(seen.refusal.message), "warn")], width)
        return forecast_rows(seen, say, width)

    def _line(self, width: int, height: int) -> list[Row]:
        prompt, call = self.prompt, self.prompt.draft.call
        line = prompt_row(prompt.editor, self.say("play.placeholder"), width)
        waits = prompt.draft.forecast.awaits_dice and not (call and call.text)
        key = "play.dice" if waits else "play.optional" if prompt.draft.prose and not (call and call.text) else ""
        key = "play.real-dice" if waits and self.desk.real_dice else key
        hint = [Span(self.say(key) + " ", "quiet")] if key else []
        return [rows.apart(line, hint if rows.width_of(line + hint) < width else [], width)]

    def _buttons(self) -> list[Button]:
        say, commands = self.say, self.desk.commands
        quick = [name for name, command in commands.items() if command.group == "rolls" and command.short]
        buttons = [
            Button(BUTTON + name, "", capital(say.say(verb(name))), rank=2 if name in quick else 5)
            for name in (*quick, "scene", "note")
        ]
        buttons.append(Button(BUTTON, "", say("play.more"), rank=1))
        if self._scratch:
            buttons.append(self.button("ctrl+n", "play.own-game", right=True))
        undo = say.say(verb("undo"))
        if self.desk.undoes and self.app.size.width >= 110:
            undo += " " + say("play.quoted", text=self.desk.undoes)
        buttons.append(Button("ctrl+z", "^Z", undo, rank=1, right=True))
        for name, rank in (("search", 6), ("replay", 4), ("players", 7), ("help", 0), ("quit", 0)):
            buttons.append(self.button(key_of(name), f"verb.{name}", rank, right=True))
        return buttons
