"""The games, last played first."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from rules.core.display import Row, Span
from rules.core.text import fold
from rules.core.wording import Message, spellings
from rules.games import CHOICES, ruleset
from rules.narration.labels import where
from saves import library
from saves.journal import reader
from saves.journal.format import local, now
from saves.library import summaries
from saves.library.summaries import Summary
from tui import doors, rows
from tui.actions import KEYS
from tui.editor import Editor
from tui.pages import labelled
from tui.screens.base import Page
from tui.screens.dialog import Answer, Dialog, notices_dialog
from tui.widgets.bars import Button, KeyBar, prompt_row
from tui.widgets.canvas import Box, Drawing
from tui.widgets.reading import Chooser, Reading

BANNER = ("█▀▀█  ▄▀▀▄  █  █  ▄▀▀▄  █▀▀▄", "█▀▀▀  █▀▀█  ▀▄▄▀  ▀▄▄▀  █▀▀▄")
DOORS = ("new", "demo")
WORDS = ("new", "replay", "help", "language", "theme", "quit")


class LibraryScreen(Page):
    def __init__(self) -> None:
        super().__init__()
        self._paths, self._search = library.games(), Editor()
        self._known: dict[Path, Summary] = {}
        self._listed: list[Path | str] = [*DOORS, *self._paths]
        self._list, self._about = Chooser(lambda: len(self._listed), self._row, id="games"), Reading()
        self._list.cursor = len(DOORS) if self._paths else 0
        self._reading = False

    def compose(self) -> ComposeResult:
        self._describe()
        yield Drawing(self._banner, id="banner")
        yield Box(self._list, self._about, classes="columns")
        yield Drawing(lambda width, _: [prompt_row(self._search, self.say("library.search"), width)], id="prompt")
        yield KeyBar(self._buttons)

    def on_mount(self) -> None:
        self.call_after_refresh(self._look)

    def fit(self) -> None:
        self.call_after_refresh(self._look)

    def retell(self) -> None:
        self._describe()
        self.redraw()

    async def press(self, key: str, typed: str) -> None:
        if key == "enter" and (word := self._typed_word()):
            await self.pavor.press(word)
            self._look()
            return
        app, chosen = self.pavor, self._chosen
        moves = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "pageup": -10, "pagedown": 10}
        if key in moves:
            self._list.move(moves[key])
        elif key == "ctrl+n" or (key == "enter" and chosen == "new"):
            await self._new(None)
        elif key == "enter":
            await (doors.play(app, chosen) if isinstance(chosen, Path) else doors.demo(app))
            return
        elif key == "f1":
            from tui.screens.help import HelpScreen

            await app.push_screen(HelpScreen(ruleset(next(iter(CHOICES.values())))))
        elif key == "ctrl+r" and isinstance(chosen, Path):
            await doors.replay(app, chosen)
        elif key == "right" and isinstance(chosen, Path):
            await app.push_screen(self._options(chosen))
        elif key == "escape" or self._search.take(key, typed):
            self._narrow("" if key == "escape" else self._search.text)
        self._look()

    def on_chooser_moved(self, event: Chooser.Moved) -> None:
        self.as_key("enter" if event.again else "")

    @property
    def _chosen(self) -> Path | str:
        return self._listed[self._list.cursor]

    def _typed_word(self) -> str:
        """Laptops hide their F-keys, so each key's word can be typed here too, unless a game has it in its name."""
        typed = fold(self._search.text.strip())
        key = next((key for key, name in KEYS.items() if name in WORDS and typed in spellings(f"verb.{name}")), "")
        if not key or isinstance(self._chosen, Path):
            return ""
        self._narrow("")
        return key

    def _narrow(self, text: str) -> None:
        if text != self._search.text:
            self._search.set(text)
        wanted = fold(text).split()
        found = [path for path in self._paths if all(word in fold(self._name_of(path)) for word in wanted)]
        self._listed = [*DOORS, *found]
        self._list.cursor = len(DOORS) if found else self._door_for(wanted)

    def _door_for(self, wanted: list[str]) -> int:
        names = (fold(f"{door} {self.say(f'library.{door}')}") for door in DOORS)
        return next((index for index, name in enumerate(names) if all(word in name for word in wanted)), 0)

    def _name_of(self, path: Path) -> str:
        return self._known[path].title if path in self._known else path.stem

    def _look(self) -> None:
        """Shows what is known, and reads the games in sight that are not."""
        self.retell()
        if self.pavor.notices:
            self.app.call_later(self.app.push_screen, notices_dialog(self.pavor, self.pavor.notices))
            self.pavor.notices = []
        if not self._reading:
            self._reading = True
            self.in_background(self._read)

    async def _read(self) -> None:
        while unread := [game for game in self._in_sight() if isinstance(game, Path) and game not in self._known]:
            self._known[unread[0]] = await asyncio.to_thread(summaries.summary, unread[0])
            if len(unread) % 8 == 1 or unread[0] == self._chosen:
                self.retell()
            if not self.is_active:
                break
        self._reading = False

    def _in_sight(self) -> list[Path | str]:
        return [self._chosen, *self._listed[self._list.shown.start : self._list.shown.stop]]

    async def _new(self, sequel_of: Summary | None) -> None:
        from tui.screens.asking import new_game_dialog

        await self.app.push_screen(new_game_dialog(self.pavor, sequel_of))

    def _options(self, path: Path) -> Dialog:
        from tui.screens.exporting import Exporter

        app = self.pavor

        def export(save: reader.Save) -> Awaitable[object]:
            return Exporter(app, path, save.header, save.history).ask()

        acts: dict[str, Callable[[], Awaitable[object]]] = {
            "continue": partial(doors.play, app, path),
            "replay": partial(doors.replay, app, path),
            "export": partial(doors.load, app, path, reader.load, export),
            "sequel": lambda: self._new(summaries.summary(path)),
        }
        answers = [
            Answer(Message(f"library.{name}"), act, Message(f"library.{name}-hint")) for name, act in acts.items()
        ]
        return Dialog(self._name_of(path), list, answers)

    def _row(self, index: int, width: int) -> Row:
        game = self._listed[index]
        if isinstance(game, str):
            return [Span(self.say(f"library.{game}"), "accent")]
        known = self._known.get(game)
        if known and known.error:
            return rows.apart([Span(known.title)], [Span(self.say("library.unreadable"), "danger")], width)
        return rows.apart([Span(self._name_of(game))], [Span(self._when(known) if known else "", "quiet")], width)

    def _when(self, game: Summary) -> str:
        days = (now().date() - local(game.played).date()).days
        if 0 <= days < 30:
            return self.say("library.days" if days else "library.today", count=days)
        return game.played.date().isoformat()

    def _describe(self) -> None:
        say, chosen = self.say, self._chosen
        if isinstance(chosen, str):
            self._about.show(say(f"library.{chosen}"), [[Span(say(f"library.{chosen}-hint"))]])
        elif (game := self._known.get(chosen)) is None:
            self._about.show(chosen.stem, [])
        elif game.error:
            self._about.show(game.title, [[Span(say.say(game.error), "warn")]])
        else:
            facts = {
                "games": say.say([Message(f"game.{name}") for name in game.rules]),
                "cast": say.say(game.cast) or "—",
                "at": where(say, game.session, game.scene, game.scene_title, game.ended),
                "entries": str(game.entries),
                "played": self._when(game),
            }
            self._about.show(
                game.title, labelled([(say(f"library.{key}"), [Span(text)]) for key, text in facts.items()])
            )

    def _banner(self, width: int, height: int) -> list[Row]:
        lines = [[], *([Span(line, "danger")] for line in BANNER), [Span(self.say("library.tagline"), "quiet")]]
        return [rows.centred(line, width) for line in lines]

    def _buttons(self) -> list[Button]:
        game = [self.button("ctrl+r", "verb.replay", 2), Button("right", "→", self.say("library.more"), 1)]
        return [
            self.button("enter", "library.open"),
            *(game if isinstance(self._chosen, Path) else []),
            self.button("ctrl+n", "verb.new", 4),
            Button("f2", "F2", self.say("library.other-language"), 1, right=True),
            self.button("f3", "verb.theme", 3, right=True),
            self.button("f1", "verb.help", right=True),
            self.button("ctrl+q", "verb.quit", right=True),
        ]
