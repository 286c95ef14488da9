"""The help's articles, drawn from the command declarations and each game's topics."""

from collections.abc import Iterator

from rules.commands.declaration import Command
from rules.core.display import Row, Span, text_of
from rules.core.record import Record
from rules.core.text import fold
from rules.core.wording import LANGUAGES, Voice, catalogue, spellings, verb
from rules.prompt.menu import in_order
from rules.prompt.usage import Grammar
from rules.ruleset import Ruleset
from tui.actions import ACTIONS, KEYS, key_name, key_of
from tui.pages import labelled

GUIDES = ("start", "typing", "mistakes", "secrets")
PLAIN_KEYS = ("enter", "arrows", "tab", "escape", "pages")


class Article(Record):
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
        return 2 if all(word in title or word in text for word in words) else None


def articles(ruleset: Ruleset, say: Voice) -> list[Article]:
    grammar, commands = Grammar(ruleset, say), in_order([*ruleset.commands.values(), *ACTIONS.values()])
    return [
        _topic(say("manual.guide"), f"guide.{GUIDES[0]}", say),
        Article(say("manual.guide"), say("manual.keys"), tuple(labelled(list(keys(say))))),
        *(_topic(say("manual.guide"), f"guide.{guide}", say) for guide in GUIDES[1:]),
        *(
            _topic(say(f"game.{game.name}"), f"topic.{topic}", say, say(f"credit.{game.name}"))
            for game in ruleset.games
            for topic in game.topics
        ),
        *(_command(command, grammar, say) for command in commands),
    ]


def keys(say: Voice) -> Iterator[tuple[str, Row]]:
    yield from ((say(f"cap.{key}"), [Span(say(f"key.{key}"))]) for key in PLAIN_KEYS)
    for key, name in KEYS.items():
        yield (
            key_name(key).replace("^", "Ctrl+"),
            [Span(say.say(verb(name)), "accent"), Span(": " + say(f"help.{name}"))],
        )


def _topic(shelf: str, key: str, say: Voice, credit: str = "") -> Article:
    body: list[Row] = [
        row for paragraph in catalogue(say.language)[f"{key}.text"].splitlines() for row in ([], [Span(paragraph)])
    ][1:]
    return Article(shelf, say(f"{key}.title"), (*body, [], [Span(credit, "quiet")]))


def _command(command: Command, grammar: Grammar, say: Voice) -> Article:
    name, key = command.name, key_of(command.name)
    others = [Voice(language).say(verb(name)) for language in LANGUAGES]
    others = [other for other in others if other != say.say(verb(name))]
    facts = [
        (say("manual.example"), [Span(say(f"example.{name}"), "accent")]),
        (say("manual.also"), [Span(", ".join([*command.short, *others, *([key_name(key)] if key else [])]))]),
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
