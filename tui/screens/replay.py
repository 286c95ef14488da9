"""The story as it finally stands, one entry at a time. It has no way to change the game."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.timer import Timer

from rules.core.display import Span
from rules.core.text import fold
from rules.core.wording import spellings
from rules.history import History
from rules.narration.narrator import Narrator
from tui import keys
from tui.play.search import Finder, Query
from tui.screens.base import PavorScreen
from tui.widgets.bars import KeyBar, KeyHint, TitleBar
from tui.widgets.fields import Field, PromptLine
from tui.widgets.table import TablePanel
from tui.widgets.timeline import TimelineChart

BEAT_SECONDS = 1.6
UNITS = ("scene", "session")


class ReplayScreen(PavorScreen[None]):
    """The table at any entry, with a timeline to move along."""

    BINDINGS = [*keys.LIST, *keys.SIDEWAYS, *keys.ENDS, *keys.bindings("replay")]
    field: Field

    def __init__(self, title: str, history: History, start: int = 0) -> None:
        super().__init__()
        self._game, self._history = title, history
        self._finder = Finder(Narrator.of(history, self.say))
        self._numbers: Sequence[int] = self._finder.narrator.standing()
        self._with_void = False
        self._beat: Timer | None = None
        self.position = self._position_of(start)
        self._title, self._keys, self.table, self.field = TitleBar(), KeyBar(), TablePanel(), Field()
        self._chart = TimelineChart(self._finder.narrator, self._numbers)

    def compose(self) -> ComposeResult:
        self.table.can_focus_children = False
        self.table.show(self._finder.narrator, self._at)  # So that the first layout is the last.
        yield from (self._title, self.table, self._chart, PromptLine(self.field), self._keys)

    async def retell(self) -> None:
        self._finder, self.field.placeholder = Finder(Narrator.of(self._history, self.say)), self.say("replay.go")
        self._chart.show(self._finder.narrator, self._numbers)
        self.seek(self.position, retell=True)

    def seek(self, position: int, retell: bool = False, notice: str = "") -> None:
        self.position = self._chart.position = max(0, min(len(self._numbers) - 1, position))
        narrator, count = self._finder.narrator, min(len(self._numbers), self.position + 1)
        self.table.show(narrator, self._at)
        self.table.entries.show(narrator, self._numbers, count, retell)
        self._show_bars(notice)

    def type_text(self, text: str) -> None:
        self.action_play() if text == " " and not self.field.value else super().type_text(text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (action in ("sideways", "jump") and self.field.value)  # They then move the cursor.

    async def action_back(self) -> None:
        if self.field.value:
            self.field.value = ""
        else:
            await super().action_back()

    async def action_word(self, word: str) -> None:
        await super().action_back()

    def action_enter(self) -> None:
        self._go(fold(self.field.value).split()) if self.field.value.strip() else self.action_play()

    def action_play(self) -> None:
        if self._beat:
            self._stop_at(self.position)
        else:
            self._beat = self.set_interval(BEAT_SECONDS, self._advance)
            self.seek(0 if self._at_end else self.position + 1)

    def action_sideways(self, by: int) -> None:
        self._stop_at(self.position + by)

    def action_jump(self, by: int) -> None:
        self._stop_at(len(self._numbers) * by)

    def action_step(self, by: int) -> None:
        self._skip("scene", by)

    def action_page(self, by: int) -> None:
        self._skip("session", by)

    def action_tab(self, by: int) -> None:
        at, narrator, self._with_void = self._at, self._finder.narrator, not self._with_void
        self._numbers = narrator.numbers() if self._with_void else narrator.standing()
        self._chart.show(narrator, self._numbers)
        self.seek(self._position_of(at))

    def on_timeline_chart_sought(self, event: TimelineChart.Sought) -> None:
        self.seek(event.position)

    def on_table_panel_picked(self, event: TablePanel.Picked) -> None:
        if isinstance(event.subject, int):
            self.seek(self._position_of(event.subject))

    def _skip(self, unit: str, by: int) -> None:
        """To the next scene or session; or back to the start of this one, and from there to the one before."""
        now = self._count(unit, self._at)
        self._stop_at(self._start_of(unit, now if by < 0 and self._start_of(unit, now) < self.position else now + by))

    def _go(self, words: list[str]) -> None:
        """A number, `scene 3`, `session 2`, or words to look for."""
        number = int(words[-1]) if words and words[-1].isdecimal() and len(words[-1]) < 10 else None
        units = [u for u in UNITS if len(words) == 2 and any(s.startswith(words[0]) for s in spellings(f"verb.{u}"))]
        last = self._count(units[0], len(self._history)) if units else len(self._history)
        if number is None or (len(words) > 1 and not units):
            self._stop_at(self.position)
            self.in_background(partial(self._search, " ".join(words)))
        elif number > last:
            self._stop_at(self.position, self.say("replay.beyond", last=last))
        else:
            self.field.value = ""
            self._stop_at(self._start_of(units[0], number) if units else self._position_of(number))

    async def _search(self, words: str) -> None:
        """Goes to the next hit as soon as there is one, round the end of the game if need be."""
        after = self.position + 1
        async for found, done in self._finder.find(Query(words), [*self._numbers[after:], *self._numbers[:after]]):
            if found:
                index = sorted(found).index(found[0]) + 1
                notice = self.say("replay.match", index=index, count=len(found)) if done else self.say("replay.next")
                self.seek(self._position_of(found[0]), notice=notice)
                return
        self._show_bars(self.say("panel.log-no-match"))

    def _stop_at(self, position: int, notice: str = "") -> None:
        if self._beat:
            self._beat.stop()
        self._beat = None
        self.seek(position, notice=notice)

    def _advance(self) -> None:
        self._stop_at(self.position) if self._at_end else self.seek(self.position + 1)

    @property
    def _at(self) -> int:
        return self._numbers[self.position] if self._numbers else 0

    @property
    def _at_end(self) -> bool:
        return self.position >= len(self._numbers) - 1

    def _position_of(self, n: int) -> int:
        return max(0, bisect_right(self._numbers, n) - 1)

    def _count(self, unit: str, n: int) -> int:
        table = self._history.timeline.tables[n]
        return table.scene if unit == "scene" else table.session

    def _start_of(self, unit: str, number: int) -> int:
        return bisect_left(self._numbers, number, key=partial(self._count, unit))

    def _show_bars(self, notice: str) -> None:
        say, title = self.say, self._title
        place = say("replay.playing" if self._beat else "replay.title", n=self._at, last=len(self._history))
        title.game, title.where = self._game, self.table.view.where if self.table.view else ""
        title.status = [Span(notice and f"{notice}  ", "warn"), Span(place, "accent")]
        self._keys.hints = [
            self.hint("sideways", say("replay.step")),
            KeyHint("play", say("cap.space"), say("replay.pause" if self._beat else "replay.play")),
            self.hint("arrows", say("verb.scene")),
            self.hint("pages", say("verb.session"), rank=2),
            self.hint("tab", say("replay.hide-void" if self._with_void else "replay.void"), rank=1),
            self.hint("escape", say("app.back"), right=True),
        ]
