"""Posts for a group's chat, and how far through the game they have got."""

from bisect import bisect_left
from pathlib import Path

from rules.core.display import Span, text_of
from rules.core.record import Record
from rules.core.state import Table
from rules.core.wording import Message
from rules.narration.narrator import Narrator
from rules.narration.public import PublicNarrator
from saves.exports import text
from saves.exports.story import StoryWriter
from saves.files.remembered import Remembered
from saves.journal.format import Header


def post(narrator: Narrator, numbers: list[int], table: Table | None = None) -> str:
    """Some entries for a chat that has read those before, or nothing if they tell nothing.

    It ends with a line of the counters on `table`, or else on the last entry's.
    """
    told = list(text.paragraphs(StoryWriter(narrator).blocks(numbers, resuming=True)))
    if not told:
        return ""
    say, table = narrator.voice, table or narrator.timeline.tables[numbers[-1]]
    counters = [f"{dial.title} {dial.value}" for dial in narrator.dials(table)]
    for being in narrator.characters(table):
        name, card = narrator.short_names.get(being.id, Span(being.name)), narrator.ruleset.card(table, being, say)
        own = [say("card.dead", gender=being.gender)] if being.dead else map(text_of, card.brief)
        counters.append(" ".join([name.text, *own]))
    warning = "" if narrator.players else say("export.warning")
    return text.posted([warning, *told, "" if narrator.story_only else " · ".join(counters)])


class Place(Record):
    """How far the copying has got. No text is kept, so what is hidden meanwhile is never copied."""

    since: int = 0
    """The first entry of the post under way. Before any, the post begins with the session."""
    copied: int = 0
    """Of its pieces."""


class Piece(Record):
    """One message, and its place among those of its post."""

    text: str
    number: int = 1
    of: int = 1
    after: Place | None = None

    @property
    def notice(self) -> Message:
        key = "copy.done" if self.of == 1 else "copy.more" if self.number < self.of else "copy.last"
        return Message(key, n=self.number, count=self.of)


class Posts:
    """Hands out what is new in a game, a message at a time."""

    def __init__(self, path: Path, header: Header) -> None:
        self._place = Remembered("copied", path, header.created, Place)

    def next(self, narrator: PublicNarrator) -> Piece | None:
        place, tables = self._place.read() or Place(), narrator.timeline.tables
        if not 0 < place.since <= len(tables):
            place = Place(bisect_left(tables, tables[-1].session, 1, key=lambda table: table.session))
        whole = post(narrator, [n for n in narrator.news(place.since) if narrator.is_story(n)], tables[-1])
        if not whole:
            return None
        pieces = text.pieces(whole)
        number = min(max(place.copied, 0) + 1, len(pieces))
        after = Place(place.since, number) if number < len(pieces) else Place(len(tables))
        return Piece(pieces[number - 1], number, len(pieces), after)

    def copied(self, piece: Piece) -> None:
        if piece.after:
            self._place.write(piece.after)
