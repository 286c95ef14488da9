"""The entries as a story: sessions and scenes, words in front and dice behind."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from rules.core import limits
from rules.core.common_events import Ended, SceneBegan, SessionBegan
from rules.core.entry import Entry
from rules.core.events import Roll
from rules.core.state import Table
from rules.core.text import clean
from rules.narration.narrator import Narrator, Told
from saves.exports.blocks import Block, Heading, Mechanics, Point, Points, Prose, Speech


class StoryWriter:
    """Turns told entries into the blocks of a chronicle."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator, self.voice = narrator, narrator.voice
        self.tables = narrator.timeline.tables
        self._titles = {table.session: table.session_title for table in self.tables}
        """The first evening may be named some entries after it starts."""

    def blocks(self, numbers: list[int]) -> Iterator[Block]:
        session, scene, begun = 0, 0, False
        for n in numbers:
            table, play = self.tables[n], self._play(n)
            told = self.narrator.recount(self.narrator.context(play))
            begun = begun or told.group != "cast"
            if not begun and table.scene == 0 and (not told.prose or self._names(told)):
                continue  # The sheets already show the preparation.
            if table.session != session:
                session = table.session
                yield self._session(n)
            kinds = set(map(type, play.events))
            if SessionBegan in kinds:
                continue
            turns = SceneBegan in kinds
            beats = list(self._turn(told, play) if turns else self._beats(told, play))
            if not turns and table.scene != scene:
                yield self._scene(table)  # It began before the part that is exported, or in secret.
            scene = table.scene
            yield from beats

    def outline(self, numbers: list[int]) -> Iterator[Block]:
        """Each session with the scenes that it played."""
        preparing = {name for name, command in self.narrator.ruleset.commands.items() if command.group == "cast"}
        for _, evening in groupby(numbers, lambda n: self.tables[n].session):
            played = [n for n in evening if self._play(n).verb not in preparing]
            if not played:
                continue
            yield self._session(played[0])
            scenes = {self.tables[n].scene: self.tables[n] for n in played if self._play(n).verb != "session"}
            if headings := [self._scene(table) for scene, table in scenes.items() if scene]:
                yield Points(tuple(Point(heading.label, heading.title) for heading in headings))

    def _play(self, n: int) -> Entry:
        play = self.narrator.timeline.play(n)
        assert play
        return play

    def _session(self, n: int) -> Heading:
        session, at = self.tables[n].session, self.narrator.time(n)
        date = (
            self.voice("export.date", day=at.day, month=self.voice(f"export.month.{at.month}"), year=at.year)
            if at
            else ""
        )
        return replace(self._numbered(2, "session", session, self._titles[session]), aside=date)

    def _scene(self, table: Table) -> Heading:
        return self._numbered(3, "scene", table.scene, table.scene_title)

    def _numbered(self, level: int, kind: str, number: int, title: str) -> Heading:
        label, title = self.voice(f"log.{kind}", n=number), clean(title)
        return Heading(level, title or label, label if title else "", anchor=f"{kind}-{number}")

    def _turn(self, told: Told, play: Entry) -> Iterator[Block]:
        """What is paid at a change of scene belongs to the one that ends."""
        closing = tuple(event for event in play.events if not isinstance(event, SceneBegan))
        sentence = self._sentence(replace(play, events=closing))
        if sentence:
            yield from self._mechanics(told, sentence)
        heading = self._scene(self.tables[play.n])
        yield replace(heading, aside=self._secret(told))
        if not sentence:
            yield from self._mechanics(told, "")

    def _beats(self, told: Told, play: Entry) -> Iterator[Block]:
        secret = self._secret(told)
        if told.void == "negated":
            yield from self._mechanics(told, self.voice("export.negated"))
            return
        sentence = told.sentence
        if told.void:
            # The dice are gone, but what was paid for them stays paid.
            paid = tuple(event for event in play.events if not isinstance(event, Roll))
            sentence = self._sentence(replace(play, events=paid, outcome=()))
            sentence = sentence or (self.voice("export.revised") if told.changes else "")
        if told.prose and self._is_lore(play):
            yield Speech(sentence.removesuffix("."), tuple(told.prose.split("\n")), secret)
            sentence = ""
        elif self._names(told) and not any(isinstance(event, Ended) for event in play.events):
            sentence = replace(told, afterword="").headline
        elif told.prose:
            yield from (Prose(paragraph, secret) for paragraph in told.prose.split("\n"))
        yield from self._mechanics(told, sentence if told.void else f"{sentence} {told.afterword}".strip())

    def _mechanics(self, told: Told, sentence: str) -> Iterator[Mechanics]:
        effects = list(told.changes)  # What it opened is settled a line or two later, or listed at the end.
        if "forced" in told.marks and sentence:
            effects.append(self.voice("mark.forced"))
        if sentence or effects:
            yield Mechanics(sentence, " · ".join(effects), told.grave, self._secret(told))

    def _sentence(self, play: Entry) -> str:
        return self.narrator.sentence(self.narrator.context(play))

    def _secret(self, told: Told) -> str:
        return self.voice("mark.secret") if "secret" in told.marks else ""

    def _is_lore(self, play: Entry) -> bool:
        context, owner = self.narrator.context(play), self.narrator.ruleset.owner
        return any(owner[type(event)].remember(event, context) for event in play.events)

    def _names(self, told: Told) -> bool:
        """Whether the text is a name that the command asked for, an item's say, and so part of its sentence."""
        command = self.narrator.ruleset.commands.get(told.verb)
        short = 0 < len(told.prose) <= limits.NAME and "\n" not in told.prose
        return bool(command and command.prose and told.sentence and short)
