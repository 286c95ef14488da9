"""Tells each entry as a GM would say it, with its arithmetic and its effects."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.events import Edit, Event, Setting
from rules.history.entry import Entry
from rules.history.timeline import Timeline
from rules.items import QUESTION
from rules.record import Record
from rules.telling import facts
from rules.telling.page import Page
from rules.text import capital, clean, fold, shorten
from rules.wording import Message, Voice

if TYPE_CHECKING:
    from rules.history.history import History
    from rules.ruleset import Ruleset


class Told(Record):
    """One entry in one language. All of it is plain text."""

    n: int
    verb: str
    group: str
    sentence: str
    prose: str = ""
    effects: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    """To be read aloud."""
    void: str = ""
    """`undone`, `struck`, `cancelled`; or, where only its outcome is void, `revised` or `negated`."""
    marks: tuple[str, ...] = ()
    """Any of `secret`, `amended`, `forced`."""
    subjects: tuple[int, ...] = ()
    grave: bool = False

    @property
    def headline(self) -> str:
        if not (self.sentence and self.prose):
            return self.sentence or self.prose
        return f"{self.sentence.removesuffix('.')}: {self.prose}"

    @property
    def searchable(self) -> str:
        """All its words, without case or accents."""
        return fold(" ".join((self.sentence, self.prose, *self.effects, *self.questions)))


class Narrator:
    """With `entries`, corrections are told too. With `players`, the timeline must be a public one."""

    def __init__(
        self, ruleset: "Ruleset", timeline: Timeline, voice: Voice, entries: list[Entry], players: bool = False
    ) -> None:
        self.ruleset, self.timeline, self.voice = ruleset, timeline, voice
        self.entries, self.players = entries, players

    @classmethod
    def of(cls, history: "History", voice: Voice) -> "Narrator":
        return cls(history.ruleset, history.timeline, voice, history.entries)

    def page(self, play: Entry) -> Page:
        return Page(self.ruleset, self.timeline, play, self.players)

    def standing(self, since: int = 1) -> list[int]:
        """The numbers of the story as it finally stands."""
        standings = self.timeline.standings
        return [play.n for play in self.timeline.plays(since) if not (self.players and standings[play.n].hidden)]

    def tell(self, n: int) -> Told:
        standing = self.timeline.standings[n]
        play = standing.play
        if play is None:
            return self._correction(self.entries[n - 1])
        page, void = self.page(play), self._void(n)
        changed = [change for change in facts.changes(self.ruleset, page.before, page.after) if change.counter]
        changed.sort(key=lambda change: change.new.grave)
        if self.players:
            changed = [c for c in changed if not c.being or (c.being.name and (c.new.grave or not c.being.creature))]
        opened = page.after.items.of_entry(n)
        effects = [] if play.verb in ("edit", "die") else [change.message() for change in changed]
        if owed := facts.listed((item for item in opened if item.kind != QUESTION), page.after):
            effects.append(Message("effect.opens", items=owed))
        questions = [
            page.says(
                "log.question", item.who, question=Message(f"question.{item.detail}", gender=page.gender(item.who))
            )
            for item in opened
            if item.kind == QUESTION
        ]
        marks = {"secret": standing.hidden, "amended": standing.amended and not self.players, "forced": play.forced}
        command = self.ruleset.commands.get(play.verb)
        return Told(
            n,
            play.verb,
            command.group if command else "story",
            self.sentence(play),
            clean(play.text),
            tuple(map(self.voice.say, effects)),
            tuple(map(self.voice.say, questions)),
            void,
            tuple(mark for mark, applies in marks.items() if applies),
            tuple(dict.fromkeys(who for event in play.events + play.outcome for who in event.subjects())),
            any(change.new.grave for change in changed),
        )

    def sentence(self, play: Entry) -> str:
        page = self.page(play)
        told = (self._tell(event, page) for event in page.events)
        return " ".join(capital(self.voice.say(message)) for message in told if message)

    def _tell(self, event: Event, page: Page) -> Message | None:
        match event:
            case Edit():
                return page.edited(event)
            case Setting():
                return page.house_ruled(event)
        return self.ruleset.owner[type(event)].tell(event, page)

    def gist(self, n: int, length: int = 48) -> str:
        """Enough of an entry to recognise it."""
        play = self.timeline.standings[n].play
        return self._gist(self._bare(play) if play else self._correction(self.entries[n - 1]), length)

    def _bare(self, play: Entry) -> Told:
        return Told(play.n, play.verb, "", self.sentence(play), clean(play.text))

    def _gist(self, told: Told, length: int = 48) -> str:
        return shorten(told.headline.removesuffix("."), length)

    def _void(self, n: int) -> str:
        timeline = self.timeline
        if void := timeline.standings[n].void or ("cancelled" if timeline.canceller(n) else ""):
            return void
        reviser = timeline.standings[timeline.reviser(n)].play
        return "" if reviser is None else "negated" if reviser.veto else "revised"

    def _correction(self, entry: Entry) -> Told:
        # An amend is told as it was made, whatever has become of its entry since.
        gist = self._gist(self._bare(replace(entry, n=entry.of))) if entry.does == "amend" else self.gist(entry.of)
        sentence = self.voice(f"log.{entry.does}", n=entry.of, gist=gist)
        effects = [
            self.voice(key, entries=_some(others), count=len(others))
            for key, numbers in (("effect.struck-too", entry.strikes), ("effect.restored-too", entry.restores))
            if (others := [n for n in numbers if n != entry.of])
        ]
        about = self.timeline.standings[entry.of].play
        subjects = tuple(who for event in about.events for who in event.subjects()) if about else ()
        prose = "" if entry.does == "amend" else clean(entry.text)
        return Told(entry.n, entry.does, "history", sentence, prose, tuple(effects), subjects=subjects)


def _some(numbers: list[int], most: int = 12) -> list[object]:
    return [*numbers] if len(numbers) <= most else [*numbers[: most - 1], f"+{len(numbers) - most + 1}"]
