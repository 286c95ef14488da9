"""The help's articles, drawn from the command declarations and each game's topics."""

from collections.abc import Iterator

from rules.commands.declaration import Command
from rules.core.display import Row, Span, text_of
from rules.core.record import Record
from rules.core.text import fold
from rules.core.wording import LANGUAGES, Voice, spellings, verb
from rules.prompt.menu import in_order
from rules.prompt.usage import Grammar
from rules.ruleset import Ruleset
from tui.keys import ACTIONS, UNTYPED, Keymap
from tui.play.actions import actions
from tui.play.texts import labelled

STEM = 5
GUIDES = ("start", "typing", "mistakes", "secrets")
PLAIN_KEYS = ("enter", "arrows", "tab", "escape", "pages")


class Article(Record):
    """One page of the help."""

    shelf: str
    title: str
    body: tuple[Row, ...]
    names: tuple[str, ...] = ()
    """The words that call it up directly."""

    def rank(self, words: list[str]) -> int | None:
        """Lower is a better match; None is no match."""
        title, text = fold(self.title), fold(" ".join(map(text_of, self.body)))
        if " ".join(words) in self.names:
            return 0
        if all(word in title or any(name.startswith(word) for name in self.names) for word in words):
            return 1
        # Without its last letters, "empate" finds "empatan", and "sellado" finds "sella".
        return 2 if all(word[: max(STEM, len(word) - 3)] in f"{title} {text}" for word in words) else None


def articles(ruleset: Ruleset, say: Voice, keymap: Keymap) -> list[Article]:
    grammar, commands = Grammar(ruleset, say), in_order([*ruleset.commands.values(), *actions(ruleset).values()])
    names = keymap.names(say)
    return [
        _topic(say("manual.guide"), f"guide.{GUIDES[0]}", say, names),
        Article(say("manual.guide"), say("manual.keys"), tuple(labelled(list(_keys(say, keymap))))),
        *(_topic(say("manual.guide"), f"guide.{guide}", say, names) for guide in GUIDES[1:]),
        *(
            _topic(say(f"game.{game.name}"), f"topic.{topic}", say, names, say(f"credit.{game.name}"))
            for game in ruleset.games
            for topic in game.topics
        ),
        *(_command(command, grammar, say, keymap.name(command.name, say)) for command in commands),
    ]


def _keys(say: Voice, keymap: Keymap) -> Iterator[tuple[str, Row]]:
    yield from ((keymap.name(key, say), [Span(say(f"key.{key}"))]) for key in (*PLAIN_KEYS, *UNTYPED))
    for action in ACTIONS:
        if action not in UNTYPED and keymap.key(action):
            yield keymap.name(action, say), [Span(say.say(verb(action)), "accent"), Span(": " + say(f"help.{action}"))]


def _topic(shelf: str, key: str, say: Voice, key_names: dict[str, str], credit: str = "") -> Article:
    text = say(f"{key}.text", **key_names)
    return Article(shelf, say(f"{key}.title"), ([Span(text)], [], [Span(credit, "quiet")]))


def _command(command: Command, grammar: Grammar, say: Voice, key: str) -> Article:
    name = command.name
    others = [Voice(language).say(verb(name)) for language in LANGUAGES]
    others = [other for other in others if other != say.say(verb(name))]
    facts = [
        (say("manual.example"), [Span(say(f"example.{name}"), "accent")]),
        (say("manual.also"), [Span(", ".join([*command.short, *others, *filter(None, [key])]))]),
    ]
    facts = [(label, row) for label, row in facts if text_of(row)]
    words = [(term, [Span(meaning)]) for term, meaning in grammar.glossary(command)]
    body = (
        [Span(say(f"help.{name}") + ".")],
        [],
        [Span(grammar.usage(command), "strong")],
        [],
        *labelled(facts),
        [],
        *labelled(words),
    )
    return Article(
        say(f"group.{command.group}"), say.say(verb(name)), body, (*command.short, *spellings(f"verb.{name}"))
    )
