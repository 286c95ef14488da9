"""Tells each entry as a GM would say it, with its arithmetic and its effects."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from copy import copy
from datetime import datetime
from functools import cached_property
from itertools import takewhile
from typing import Self

from msgspec.structs import replace

from rules.core.common_events import Paused
from rules.core.context import AFTERWORD, Context
from rules.core.display import Dial, Span, Thing
from rules.core.entry import Entry
from rules.core.events import Edit, Event, Setting
from rules.core.items import QUESTION, Item
from rules.core.record import Record
from rules.core.state import Being, CommonTable, Table
from rules.core.text import capital, clean, clean_prose, fold, shorten
from rules.core.timeline import Timeline
from rules.core.wording import Message, Phrase, Voice
from rules.history import History
from rules.narration import facts
from rules.narration.cast import short_names
from rules.narration.edits import edited, house_ruled
from rules.ruleset import Ruleset


class Told(Record):
    """One entry in one language. Its strings are plain text."""

    n: int
    verb: str
    group: str
    sentence: str
    prose: str = ""
    """A line feed divides its paragraphs."""
    changes: tuple[str, ...] = ()
    opens: str = ""
    """What it leaves to be settled."""
    questions: tuple[str, ...] = ()
    """To be read aloud."""
    void: str = ""
    """`undone`, `struck`, `cancelled`; or, where only its outcome is void, `revised` or `negated`."""
    marks: tuple[str, ...] = ()
    """Any of `secret`, `amended`, `forced`."""
    subjects: tuple[int, ...] = ()
    grave: bool = False
    afterword: str = ""
    """The sentences that come after the prose, which is not theirs."""

    @property
    def effects(self) -> tuple[str, ...]:
        return (*self.changes, self.opens) if self.opens else self.changes

    @property
    def headline(self) -> str:
        if not (self.sentence and self.prose):
            return self.sentence or self.prose
        return f"{self.sentence.removesuffix('.')}: {self.prose}" + (f" — {self.afterword}" if self.afterword else "")

    @property
    def searchable(self) -> str:
        """All its words, without case or accents."""
        return fold(" ".join((self.sentence, self.prose, self.afterword, *self.effects, *self.questions)))


class Narrator:
    """Tells the GM's game, secrets and all. With `entries`, corrections are told too."""

    players = False
    story_only = False
    """It tells a story with no arithmetic."""

    def __init__(self, ruleset: Ruleset, timeline: Timeline, voice: Voice, entries: list[Entry]) -> None:
        self.ruleset, self.timeline, self.voice, self.entries = ruleset, timeline, voice, entries

    @staticmethod
    def of(history: History, voice: Voice) -> "Narrator":
        return Narrator(history.ruleset, history.timeline, voice, history.entries)

    def speaking(self, voice: Voice) -> Self:
        narrator = copy(self)
        narrator.voice = voice
        return narrator

    def in_words(self) -> Self:
        narrator = copy(self)
        narrator.story_only = True
        return narrator

    def numbers(self) -> Sequence[int]:
        """Every entry that its log has."""
        return range(1, len(self.timeline.tables))

    def standing(self, since: int = 1) -> list[int]:
        """The numbers of the story as it finally stands."""
        return [play.n for play in self.timeline.plays(since)]

    def is_told(self, n: int) -> bool:
        """Whether an entry is a play of its story."""
        return self.timeline.play(n) is not None

    @cached_property
    def short_names(self) -> dict[int, Span]:
        """Secret characters come last, so that everyone else has the colour that the players see."""
        table, standings = self.timeline.tables[-1], self.timeline.standings
        cast = sorted(self.characters(table), key=lambda being: not self.players and standings[being.id].hidden)
        return short_names(cast)

    def label(self, n: int) -> str:
        """What an entry is called in the log."""
        return str(n)

    def time(self, n: int) -> datetime | None:
        """When a play was first made, however it has been amended since."""
        return self.entries[n - 1].at

    def characters(self, table: Table) -> list[Being]:
        return table.characters()

    def creatures(self, table: Table) -> list[Being]:
        return table.creatures()

    def things(self, table: Table) -> list[Thing]:
        return self.ruleset.things(table)

    def dials(self, table: Table) -> list[Dial]:
        return self.ruleset.dials(table, self.voice)

    def open_items(self, table: Table) -> Iterator[Item]:
        """What was still open when the story ended is asked no more."""
        last = bisect_left(self.timeline.tables, True, key=lambda one: one.ended) if table.ended else 0
        return takewhile(lambda item: item.entry >= last, table.items.by_urgency())

    def met(self, table: Table) -> list[Phrase]:
        """Everyone who has come up and is no character, without a word of what they are."""
        things = [thing.name for thing in self.things(table) if isinstance(thing.name, str) and not thing.unseen]
        creatures = [being.name for being in table.creatures() if being.name]
        return list(dict.fromkeys([*table.part(CommonTable).npcs, *creatures, *things]))

    def is_story(self, n: int) -> bool:
        """Whether an entry is told, and is not about the people at the table."""
        play = self.timeline.standings[n].play
        command = self.ruleset.commands.get(play.verb) if play and self.is_told(n) else None
        return command is not None and not command.off_story

    def is_paused(self) -> bool:
        """Preparing, correcting and writing secrets can all go on during a pause."""
        if self.timeline.tables[-1].part(CommonTable).x_card:
            return True
        for n in reversed(self.numbers()):
            play = self.timeline.play(n)
            if play and not self.timeline.standings[n].hidden and self.group(play.verb) != "cast":
                return any(isinstance(event, Paused) and not event.off for event in play.events)
        return False

    def _shows_change(self, change: facts.Change) -> bool:
        return True

    def context(self, play: Entry) -> Context:
        """A story calls its characters by their short names."""
        return Context(self.timeline, play, self.players, self._called if self.story_only else {})

    @cached_property
    def _called(self) -> dict[int, str]:
        return {who: name.text for who, name in self.short_names.items()}

    def tell(self, n: int) -> Told:
        play = self.timeline.standings[n].play
        if play is None:
            return self._correction(self.entries[n - 1])
        context, say = self.context(play), self.voice.say
        opened = context.after.items.of_entry(n)
        owed = facts.listed((item for item in opened if item.kind != QUESTION), context.after)
        return replace(
            self.recount(context),
            opens=say(Message("effect.opens", items=owed)) if owed else "",
            questions=tuple(say(_question(context, item)) for item in opened if item.kind == QUESTION),
            subjects=tuple(dict.fromkeys(who for event in context.events for who in event.subjects())),
        )

    def recount(self, context: Context) -> Told:
        """What happened in a play, without what it left to be settled."""
        play, verb = context.play, context.play.verb
        changed, marks = self.changes(context), self.marks(play)
        changes = () if verb in ("edit", "die") else tuple(self._change(change) for change in changed)
        grave = any(change.new.grave for change in changed)
        (before, after), void = self._sentences(context), self.void(play.n)
        return Told(
            play.n,
            verb,
            self.group(verb),
            self._said(before),
            clean_prose(play.text),
            changes,
            "",
            (),
            void,
            marks,
            (),
            grave,
            self._said(after),
        )

    def _change(self, change: facts.Change) -> str:
        if self.story_only and change.being and change.being.id in self._called:
            change = replace(change, being=replace(change.being, name=self._called[change.being.id]))
        return self.voice.say(change.message())

    def group(self, verb: str) -> str:
        command = self.ruleset.commands.get(verb)
        return command.group if command else "story"

    def changes(self, context: Context) -> list[facts.Change]:
        """The counters that a play moves, the grave ones last."""
        changed = filter(self._shows_change, facts.counter_changes(self.ruleset, context.before, context.after))
        return sorted((one for one in changed if one.new.grave or not self.story_only), key=lambda one: one.new.grave)

    def marks(self, play: Entry) -> tuple[str, ...]:
        standing = self.timeline.standings[play.n]
        return ("secret",) * standing.hidden + ("amended",) * bool(standing.amended) + ("forced",) * play.forced

    def sentence(self, context: Context) -> str:
        return self._said([message for _, message in self.messages(context)])

    def _said(self, messages: list[Message]) -> str:
        return " ".join([capital(self.voice.say(message)) for message in messages])

    def messages(self, context: Context) -> list[tuple[Event, Message]]:
        return [(event, message) for event in context.events if (message := self._tell(event, context))]

    def around_prose(self, messages: list[Message], context: Context) -> tuple[list[Message], list[Message]]:
        """The sentences that lead up to a play's text, and those from its first afterword on."""
        later = (at for at, message in enumerate(messages) if message.key == AFTERWORD and at and context.text)
        cut = next(later, len(messages))
        return messages[:cut], messages[cut:]

    def _sentences(self, context: Context) -> tuple[list[Message], list[Message]]:
        return self.around_prose([message for _, message in self.messages(context)], context)

    def _tell(self, event: Event, context: Context) -> Message | None:
        match event:
            case _ if self.story_only:
                return self.ruleset.owner[type(event)].narrate(event, context)
            case Edit():
                return edited(self.ruleset, context, event)
            case Setting():
                return house_ruled(self.ruleset, context, event)
        return self.ruleset.owner[type(event)].tell(event, context)

    def gist(self, n: int, length: int = 48) -> str:
        """Enough of an entry to recognise it."""
        play = self.timeline.standings[n].play
        return self._gist(self._bare(play) if play else self._correction(self.entries[n - 1]), length)

    def foretell(self, play: Entry) -> str:
        """The words of a play that is about to be made."""
        return replace(self._bare(play), prose=clean_prose(play.text)).headline

    def _bare(self, play: Entry) -> Told:
        return Told(play.n, play.verb, "", self._said(self._sentences(self.context(play))[0]), clean(play.text))

    def _gist(self, told: Told, length: int = 48) -> str:
        return shorten(clean(told.headline).removesuffix("."), length)

    def void(self, n: int) -> str:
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
        prose = "" if entry.does == "amend" else clean_prose(entry.text)
        return Told(entry.n, entry.does, "history", sentence, prose, tuple(effects), subjects=subjects)


def _question(context: Context, item: Item) -> Message:
    return context.says(
        "log.question", item.who, question=Message(f"question.{item.detail}", gender=context.gender(item.who))
    )


def _some(numbers: list[int], most: int = 12) -> list[object]:
    return [*numbers] if len(numbers) <= most else [*numbers[: most - 1], f"+{len(numbers) - most + 1}"]
