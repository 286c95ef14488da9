"""One form for a whole sheet. It only writes an `add` or `edit` command, which takes the usual way to the journal."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult

from rules.core.display import Row, Span
from rules.core.refusals import Refusal
from rules.core.wording import verb, word
from tui import rows
from tui.form import Blank, Form
from tui.screens.base import Page
from tui.widgets.bars import Button, KeyBar, title_row
from tui.widgets.canvas import Drawing

if TYPE_CHECKING:
    from tui.desk.desk import Desk


CRAMPED = 18
"""Longer text may not fit its blank, so it is shown whole below."""


class SheetForm(Page):
    def __init__(self, desk: "Desk", command: str, who: int | None) -> None:
        super().__init__()
        self._desk, self._key = desk, (command, who)
        self.form = Form(desk.session.history, self.say, command, who, desk.forms.get(self._key))
        at_creation = [pair for game in desk.view.ruleset.games for pair in game.at_creation]
        self._endings: list[tuple[str, str]] = [("save", ""), *([] if who else [("another", ""), *at_creation])]
        self._problem = ""
        self._cursor = 0
        """Through the blanks, and on through the buttons."""
        self._places: list[tuple[int, range, int]] = []

    def compose(self) -> ComposeResult:
        yield Drawing(self._title, id="title")
        yield Drawing(self._fields, id="fields")
        yield KeyBar(self._buttons)

    def retell(self) -> None:
        self.form = Form(self._desk.session.history, self.say, *self._key, self.form)
        self.redraw()

    @property
    def _blank(self) -> Blank | None:
        return self.form.blanks[self._cursor] if self._cursor < len(self.form.blanks) else None

    async def press(self, key: str, typed: str) -> None:
        blank, self._problem = self._blank, ""
        forward = ("down", "tab", "enter") if blank else ("down", "tab", "right")
        backward = ("up", "shift+tab") if blank else ("up", "shift+tab", "left")
        if key == "escape":
            self._desk.forms[self._key] = self.form
            await self.leave()
        elif key == "ctrl+s" or (key == "enter" and not blank):
            await self._save(*self._endings[0 if blank else self._cursor - len(self.form.blanks)])
        else:
            if key in forward or key in backward:
                self._go_to(self._cursor + (1 if key in forward else -1))
            elif blank:
                self.form.take(blank, key, typed)
            self.redraw()

    def _go_to(self, cursor: int) -> None:
        self._cursor = cursor % (len(self.form.blanks) + len(self._endings))
        if self._blank:
            self._blank.entered = True

    async def _save(self, ending: str, flag: str) -> None:
        desk, say = self._desk, self.say
        try:
            call = self.form.call()
            turn = desk.session.plan(call) if call else None
        except Refusal as refusal:
            self._problem = say.say(refusal.message)
            self._go_to(self.form.blanks.index(self.form.at_fault) if self.form.at_fault else self._cursor)
            self.redraw()
            return
        desk.forms[self._key] = self.form
        await self.leave()
        if turn:
            await desk.attempt("", lambda: desk.commit(turn))
        if turn and desk.unsaved:
            return
        del desk.forms[self._key]
        if ending == "another":
            await desk.screen.app.push_screen(SheetForm(desk, self.form.command, None))
        elif flag and turn:
            desk.lead(f"{desk.prompt.composer.line_about(desk.commands[ending], turn.number)}{say.say(word(flag))} ")
            desk.screen.show_prompt()

    def on_drawing_clicked(self, event: Drawing.Clicked) -> None:
        for y, place, index in self._places if event.drawing.id == "fields" else ():
            if event.y == y and event.x in place:
                self._go_to(index)
                self.as_key("enter" if not self._blank else "space" if self._blank.choices else "")

    def _title(self, width: int, height: int) -> list[Row]:
        title = self.say(f"form.{self.form.command}", name=self.form.being.name if self.form.being else "")
        return [title_row(title, "", [], width)]

    def _fields(self, width: int, height: int) -> list[Row]:
        self._places = []
        columns, tall = self.form.columns(), height - 4
        each = min(64, (width - 2) // len(columns))
        left = (width - each * len(columns)) // 2
        lines: list[Row] = [[Span(" " * left)] for _ in range(min(tall, max(map(len, columns)) + 1))]
        for x, column in enumerate(columns):
            here = next((y for y, line in enumerate(column) if not isinstance(line, str) and self._blank in line), 0)
            blanks = (blank for line in column if not isinstance(line, str) for blank in line)
            longest = max(len(self.say.say(blank.label)) for blank in blanks)
            sight = rows.window(len(column), here, len(lines))
            shown = [column[y] for y in sight]
            if below := len(column) - sight.stop:
                shown[-1] = "↓ " + self.say("menu.more", count=below + 1)
            for y, line in enumerate([*shown, *[""] * len(lines)][: len(lines)]):
                lines[y] += rows.fit(self._line(line, y, left + x * each, each - 2, longest), each)
        buttons: Row = [Span(" " * (left + 1))]
        for index, (ending, flag) in enumerate(self._endings, len(self.form.blanks)):
            label = self.say("form.and", verb=verb(ending)) if flag else self.say(f"form.{ending}")
            start = rows.width_of(buttons)
            buttons += [Span(f"[ {label} ]", "picked" if index == self._cursor else "accent"), Span("  ")]
            self._places.append((len(lines) + 1, range(start, rows.width_of(buttons)), index))
        return [*lines, [], buttons, *([Span(" " * (left + 1)), *row] for row in self._status(width - left - 2))]

    def _line(self, line: str | list[Blank], y: int, x: int, width: int, longest: int) -> Row:
        if isinstance(line, str):
            return rows.apart([Span(f" {line} ", "strong")], [], width + 1, Span("─", "frame")) if line else []
        row: Row = []
        for blank in line:
            room, picked = width // len(line), blank is self._blank
            label = min(longest, room - 6)
            self._places.append(
                (y, range(x + rows.width_of(row), x + rows.width_of(row) + room), self.form.blanks.index(blank))
            )
            name = rows.fit([Span(self.say.say(blank.label), "strong" if picked else "quiet")], label)
            row += rows.fit(
                [
                    Span("›" if picked else " ", "accent"),
                    *name,
                    Span(" "),
                    *self._value(blank, room - label - 2, picked),
                ],
                room,
            )
        return row

    def _value(self, blank: Blank, width: int, picked: bool) -> Row:
        if blank.choices:
            return [Span(f"‹ {blank.editor.text or '—'} ›", "picked") if picked else Span(blank.editor.text or "—")]
        if picked:
            return (
                [Span(blank.editor.text, "fresh")] if blank.replaces and blank.editor.text else blank.editor.row(width)
            )
        return [Span(blank.editor.text)] if blank.editor.text else [Span("·" * width, "frame")]

    def _status(self, width: int) -> list[Row]:
        return rows.wrap([Span(self._problem, "danger") if self._problem else Span(self._hint(), "quiet")], width)

    def _hint(self) -> str:
        blank = self._blank
        if blank is None:
            return ""
        if len(blank.editor.text) > CRAMPED:
            return blank.editor.text
        field = blank.field
        kinds = {
            field.word: True,
            "choice": blank.choices,
            "pair": field.partner,
            "list": field.plural and not field.slots,
        }
        keys = (f"form.hint.{kind}" for kind, applies in kinds.items() if applies)
        return next((self.say(key) for key in keys if self.say.knows(key)), "")

    def _buttons(self) -> list[Button]:
        return [
            self.button("enter", "form.next"),
            self.button("ctrl+s", "form.save-key"),
            self.button("escape", "app.back", right=True),
        ]
