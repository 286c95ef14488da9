"""Follows a line as it is typed, and leads a GM who would rather pick than type."""

from collections.abc import Mapping

from rules.commands.declaration import Command, Param, Scope
from rules.commands.parser import Call, Reader, parse
from rules.commands.tokens import Token, tokenize
from rules.commands.writer import write_param
from rules.core.items import Item
from rules.core.record import Record
from rules.core.refusals import Incomplete, Refusal
from rules.core.text import clean_prose
from rules.core.wording import Voice, verb, word
from rules.history import History
from rules.narration.narrator import Narrator
from rules.prompt.forecast import Forecast, forecast
from rules.prompt.menu import Menus, Pick

Passed = frozenset[str] | None
"""While the GM is being led, the optional parameters that they have passed over. None while they type freely."""


class Draft(Record):
    """What a half-typed line comes to, and the menu for going on."""

    title: str = ""
    picks: tuple[Pick, ...] = ()
    call: Call | None = None
    forecast: Forecast = Forecast()
    prose: str = ""
    """What the text after the colon is for."""
    verb: str = ""


class Composer:
    """Gives the draft of any line, at one table and in one language."""

    def __init__(self, history: History, voice: Voice, commands: Mapping[str, Command] | None = None) -> None:
        self.history, self.voice, self.commands = history, voice, commands or history.ruleset.commands

    def draft(self, line: str, passed: Passed = None) -> Draft:
        line, call, reader = clean_prose(line), None, Reader(Scope(self.history), self.commands)
        try:
            call = parse(line, self.history, self.commands)
            seen = forecast(call, self.history)
        except Refusal as refusal:
            seen = Forecast(refusal)
        try:
            title, picks, prose = self._menu(reader, line, seen, passed)
        except Refusal:
            title, picks, prose = "", [], ""
        command = reader.scope.command
        title = title or (self.voice(f"help.{command.name}") if command else "")
        return Draft(title, tuple(picks), call, seen, prose, command.name if command else "")

    def after_pick(self, line: str, passed: frozenset[str]) -> tuple[str, bool]:
        """Goes on for as long as there is no choice to make. Returns the line, and whether it is ready to be sent."""
        while True:
            draft = self.draft(line, passed)
            picks = [pick for pick in draft.picks if not pick.bar]
            if len(picks) != 1 or picks[0].passes:
                return line, False
            only = picks[0]
            if only.final:
                return line, not draft.forecast.awaits_dice
            # A lone choice is still the GM's, unless an item fixes it.
            if not (only.line.endswith(": ") or " @" in line):
                return line, False
            line = only.line

    def line_for(self, item: Item) -> str:
        """The start of the line that settles an open item."""
        command = self.commands[self.history.ruleset.items[item.kind].verb(item)]
        return f"{self.line_about(command, item.who or None)}@{item.entry} "

    def line_about(self, command: Command, subject: int | str | None) -> str:
        scope = Scope(self.history)
        scope.command = command
        named = "" if subject is None else write_param(command.params[0], subject, scope, self.voice) + " "
        return f"{self.voice.say(verb(command.name))} {named}"

    def _menu(self, reader: Reader, line: str, seen: Forecast, passed: Passed) -> tuple[str, list[Pick], str]:
        cut = tokenize(line)
        tokens, typing = list(cut.tokens), None
        if tokens and cut.text is None and (cut.open_quote or not line[-1].isspace()):
            typing = tokens.pop()
        for token in tokens:
            reader.feed(token)
        narrator = Narrator.of(self.history, self.voice)
        menus, command = Menus(reader, line[: typing.start] if typing else line, narrator), reader.scope.command
        if command is None:
            return self.voice("menu.commands"), menus.verbs(typing.value if typing else None), ""
        if cut.text is not None:
            return "", [], (self._prose(reader) if reader.missing() is None else "")
        if typing:
            param, picks = self._completions(menus, typing)
            return menus.about("title", param) if param else "", picks, ""
        if asking := reader.missing() or self._asked(reader, passed):
            picks = menus.of([asking], spread=True)
            if not asking.required and seen.refusal is None:
                picks.insert(0, Pick(self.voice("menu.pass"), line, passes=asking.name))
            pairs = [param for param in reader.params() if param.key and asking.required and param is not asking]
            return menus.about("title", asking), picks + menus.of(pairs), ""
        return "", self._onward(menus, line, seen, passed), ""

    def _completions(self, menus: Menus, typing: Token) -> tuple[Param | None, list[Pick]]:
        if typing.key:
            return menus.values(typing)
        missing, command = menus.reader.missing(), menus.scope.command
        if command and command.throws and typing.value.text.isdigit() and not typing.value.quoted:
            return None, []  # These are dice, though a possession may have a number in its name.
        picks = menus.of([missing], typing.value, spread=True) if missing else []
        return missing, picks or menus.of(menus.reader.params(), typing.value)

    def _asked(self, reader: Reader, passed: Passed) -> Param | None:
        asked = (param for param in reader.params() if param.asked and passed is not None and param.name not in passed)
        return next((param for param in asked if param.applies(reader.scope)), None)

    def _onward(self, menus: Menus, line: str, seen: Forecast, passed: Passed) -> list[Pick]:
        """Nothing more is required: the way forward comes first, then whatever may still be added."""
        reader, say = menus.reader, self.voice
        command = reader.scope.command
        assert command
        own = [p for p in reader.params() if p not in command.flags and not ((p.asked or p.key) and passed is not None)]
        picks, prose = menus.of(own), self._prose(reader)
        if reader.wants_rival:
            versus = say.say(word("vs"))
            return [Pick(versus, f"{line}{versus} ", say("param.vs")), *picks]
        if prose:
            return [Pick(say("menu.text"), f"{line}: ", prose), *picks]
        if isinstance(seen.refusal, Incomplete) and not command.throws:
            return [*picks, Pick(say("menu.other"), f"{line}: ")] if command.needs_item else picks
        if passed is None:
            return picks
        return [Pick(say("menu.roll" if seen.awaits_dice else "menu.done"), line, final=True), *picks]

    def _prose(self, reader: Reader) -> str:
        command = reader.scope.command
        return self.voice.say((command.prose(reader.scope) if command and command.prose else None) or "")
