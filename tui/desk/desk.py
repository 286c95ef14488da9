"""The way from a line to the journal and back to the screen."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, TypeVar

from rules.commands.parser import Call, parse
from rules.commands.turn import Turn
from rules.core.display import Row, Span, Tone
from rules.core.entry import Entry
from rules.core.entry_log import DEEP
from rules.core.items import Item
from rules.core.refusals import Refusal
from rules.core.wording import verb
from rules.narration.narrator import Narrator
from rules.prompt.composer import Composer
from rules.prompt.menu import Pick
from saves.files.errors import FileError
from saves.journal.writer import Journal
from tui.actions import ACTIONS
from tui.desk import confirming, refusing, words
from tui.desk.log_filter import SEARCH, LogFilter, query_of
from tui.desk.offers import Offers
from tui.desk.prompt import Prompt
from tui.form import Form
from tui.screens.dialog import notices_dialog
from tui.view import View
from tui.widgets.board import Board

if TYPE_CHECKING:
    from tui.screens.play import PlayScreen

Result = TypeVar("Result")


class Desk:
    def __init__(self, screen: "PlayScreen", session: Journal) -> None:
        self.screen, self.session = screen, session
        self.commands = {**session.history.ruleset.commands, **ACTIONS}
        self.view = View.of(Narrator.of(session.history, screen.say))
        self.prompt = Prompt(self._composer())
        self.board = Board(self.view)
        self.filter = LogFilter(screen, self.board.entries, self.view)
        self.notice: Row = []
        self.unsaved = False
        """The last attempt to write failed."""
        self.busy = False
        """A thread is working on the game, and nothing else may look at it."""
        self.undoes = self._what_undo_takes_back()
        self.forms: dict[tuple[str, int | None], Form] = {}
        """Forms that were left half filled."""
        self._suggested = ""
        """The line that the desk wrote by itself after the last entry."""
        self._led_from = 0
        """While the GM goes by menus: the first entry whose open items are taken up by themselves."""

    @property
    def real_dice(self) -> bool:
        return self.view.ruleset.house(self.view.table)["dice"] == "table"

    def _composer(self) -> Composer:
        return Composer(self.session.history, self.screen.say, self.commands)

    def _what_undo_takes_back(self) -> str:
        n = self.session.history.to_undo
        return self.view.narrator.gist(n, 22) if n else ""

    def greet(self, demo: bool) -> None:
        if demo:
            self.tell(self.screen.say("play.welcome"), "accent")
        else:
            self.screen.app.call_later(confirming.recap_after_a_break, self)
        self.read_notices()

    def tell(self, text: str, tone: Tone = "") -> None:
        self.notice = [Span(text, tone)] if text else []

    def read_notices(self) -> None:
        app = self.screen.pavor
        notices, app.notices, self.session.notices = [*app.notices, *self.session.notices], [], []
        if notices:
            app.call_later(app.push_screen, notices_dialog(app, notices))

    def refresh(self, retell: bool) -> None:
        """Shows the table as it now is. `retell` says that earlier entries may read differently."""
        self.view = View.of(Narrator.of(self.session.history, self.screen.say), after=self.view)
        self.prompt.composer, self.undoes = self._composer(), self._what_undo_takes_back()
        self.filter.follow(self.view, retell)
        self.board.show(self.view)
        self.screen.show_bars()

    def check_file(self) -> None:
        """Not while a line is being typed, which a notice would interrupt; sending it checks the file anyway."""
        try:
            changed = not (self.busy or self.prompt.open) and self.screen.is_active and self.session.refresh()
        except FileError as trouble:
            self.session.notices.append(trouble.message)
            changed = True
        if changed:
            self.screen.retell()

    def next_item(self) -> Item | None:
        return next(self.view.table.items.by_urgency(), None)

    def edited(self) -> None:
        """The GM has changed the line."""
        self.notice, self._suggested = [], ""
        if not self.prompt.line:  # Wiped by hand: they would rather type.
            self.prompt.passed, self._led_from = None, 0
        self.prompt.changed()
        call = self.prompt.draft.call
        if call and call.command.name == SEARCH:
            self.filter.set(query_of(call))

    def drop_line(self) -> None:
        call = self.prompt.draft.call
        if call and call.command.name == SEARCH:
            self.filter.set(None)
        self.notice, self._led_from, self._suggested = [], 0, ""
        self.prompt.clear()

    def offer(self, subject: object) -> None:
        if subject is not None:
            self.drop_line()
            self.prompt.offer(*Offers(self.prompt.composer).of(subject))

    async def enter(self) -> None:
        prompt, self.notice = self.prompt, []
        if prompt.cursor is not None:
            await self._take(prompt.picks[prompt.cursor])
        elif prompt.line.strip():
            await self.send(prompt.line)
        elif item := self.next_item():
            self.lead(prompt.composer.line_for(item), item.entry)
        elif self.view.cast():
            prompt.lead("")
        else:
            await words.sheet_form(self, "add", None)

    async def _take(self, pick: Pick) -> None:
        if pick.bar:
            self.tell(pick.bar, "warn")
        elif pick.to_edit:
            self.prompt.write(pick.line)
        elif line := words.takes_over(self, pick.line):
            await line()
        else:
            self._led_from = self._led_from or self.view.at + 1
            if self.prompt.take(pick):
                await self.send(self.prompt.line)

    def lead(self, line: str, since: int = 0) -> None:
        """Starts a line by menus. Even with nothing to choose, it waits for the GM's Enter."""
        self.drop_line()
        self._led_from = since or self.view.at + 1
        self.prompt.lead(line)

    async def shortcut(self, name: str) -> None:
        """A key does what its word does. Undo on a line that the GM has begun only clears the line."""
        if name == SEARCH:
            self.drop_line()
            self.prompt.write(self.screen.say.say(verb(SEARCH)) + " ")
        elif name == "undo" and self.prompt.line not in ("", self._suggested):
            self.drop_line()
        elif name in ACTIONS:
            await words.run(self, Call(ACTIONS[name], {}))
        else:
            if self.prompt.line == self._suggested:
                self.drop_line()
            await self.attempt("", lambda: self.play(Call(self.commands[name], {}), typed=False))

    async def send(self, line: str) -> None:
        async def act() -> None:
            call = parse(line, self.session.history, self.commands)
            if call.command.name in ACTIONS:
                self.prompt.clear()
                await words.run(self, call)
            elif not await confirming.asks_first(self, call):
                await self.play(call)

        await (words.takes_over(self, line) or partial(self.attempt, line, act))()

    async def attempt(self, line: str, act: Callable[[], Awaitable[object]]) -> None:
        """Whatever goes wrong is said by the prompt, and the line stays."""
        try:
            await act()
        except Refusal as refusal:
            self.notice = [refusing.reason(refusal, self.view.narrator)]
            if line and line == self.prompt.line:
                refusing.way_on(refusal, self.prompt)
        except FileError as trouble:
            self.unsaved = True
            self.refresh(retell=True)
            self.session.notices.append(trouble.message)
            self.read_notices()
        self.screen.show_prompt()

    async def play(self, call: Call, typed: bool = True) -> None:
        await self.commit(self.session.plan(call), typed)

    async def commit(self, turn: Turn, typed: bool = True) -> None:
        slow = self.session.history.depth(turn.entry()) > DEEP
        await self.work(slow, partial(self.session.commit, turn), partial(self.committed, typed=typed))

    async def committed(self, entry: Entry, typed: bool = True) -> None:
        self.unsaved = False
        if not entry.does:
            self.filter.set(None)
        self.refresh(retell=bool(entry.does or entry.revises))
        self.tell(self.view.narrator.tell(entry.n).sentence if entry.does else "")
        self.read_notices()
        (self.prompt.clear if typed else self.prompt.changed)()
        item = self.next_item()
        if typed and not entry.does and item and item.entry >= self._led_from > 0:
            self.prompt.lead(self.prompt.composer.line_for(item))
            self._suggested = self.prompt.line
        else:
            self._led_from = 0

    async def work(self, slow: bool, job: Callable[[], Result], then: Callable[[Result], Awaitable[object]]) -> None:
        """Runs a slow job in a thread: the screen lives on, and keys wait their turn."""
        if not slow:
            await then(job())
            return
        frames = cycle("◐◓◑◒")

        def spin() -> None:
            self.tell(f"{next(frames)} {self.screen.say('play.working')}", "accent")
            self.screen.show_prompt()

        async def finish(result: Callable[[], Result]) -> None:
            spinner.stop()
            self.busy, self.notice = False, []
            await self.attempt(self.prompt.line, lambda: then(result()))

        self.busy, spinner = True, self.screen.set_interval(0.1, spin)
        spin()
        self.screen.pavor.hold_keys_during(job, finish)
