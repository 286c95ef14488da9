"""What a refused line probably meant: the nearest line that would be accepted."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from rules.commands.declaration import Command
from rules.commands.parser import parse, verb_matches
from rules.commands.tokens import quote, tokenize
from rules.commands.turn import NeedsDice, decide, lowest
from rules.core import limits
from rules.core.refusals import Forbidden, Incomplete, Refusal, Unknown
from rules.core.text import clean_prose, fold
from rules.core.wording import Message, Voice, spellings, verb, word
from rules.history import History


def explain(refusal: Refusal) -> Message:
    """The reason and, where the rules are the obstacle, the way past them."""
    overrulable = isinstance(refusal, Forbidden) and not isinstance(refusal, NeedsDice)
    return Message("line.overrule", reason=refusal.message) if overrulable else refusal.message


def near_miss(
    line: str, refusal: Refusal, history: History, voice: Voice, commands: Mapping[str, Command] | None = None
) -> str | None:
    if len(line) > limits.LINE:
        return None
    line, commands = clean_prose(line), commands or history.ruleset.commands
    unfinished = None
    for guess in _guesses(line, refusal, voice, commands):
        try:
            call = parse(guess, history, commands)
            if call.command.decide and call.command.group != "history":
                decide(history, call, lowest)
        except Incomplete:
            unfinished = unfinished or guess
        except Refusal:
            continue
        else:
            return guess
    return None if isinstance(refusal, Forbidden) else unfinished


def _guesses(line: str, refusal: Refusal, voice: Voice, commands: Mapping[str, Command]) -> Iterator[str]:
    try:
        tokens = tokenize(line).tokens
    except Refusal:
        return
    if not tokens or isinstance(refusal, Incomplete | NeedsDice):
        return
    first, rest = tokens[0].value, line[tokens[1].start :] if tokens[1:] else line[len(line.split(":")[0]) :]
    typed = [command for command, _ in verb_matches(first, commands.values())]
    stray = None
    if isinstance(refusal, Unknown) and refusal.typed != first.text:
        if refusal.message.key == "line.stray":
            stray = next((token.start for token in tokens[1:] if token.value.text == refusal.typed), None)
        if stray and any(command.two_sided for command in typed):
            yield f"{line[:stray]}{voice.say(word('vs'))} {line[stray:]}"
        known = {fold(text): text for text in refusal.among}
        for close in get_close_matches(fold(refusal.typed), known, n=2):
            yield f"{line[: len(line) - len(rest)]}{rest.replace(refusal.typed, quote(known[close]), 1)}"
    for name in _other_verbs(fold(first.text), typed, commands):
        yield f"{voice.say(verb(name))} {rest}".strip()
    if stray and ":" not in line and (len(tokens) > 3 or any(command.prose for command in typed)):
        # Prose that may have been meant as a secret is not offered as public.
        prose = line[stray:].split()
        hushed = [text for text in prose if get_close_matches(fold(text), spellings("word.secret"), cutoff=0.8)]
        yield f"{line[:stray]}{voice.say(word('secret')) + ' ' if hushed else ''}: {line[stray:]}"


def _other_verbs(first: str, typed: list[Command], commands: Mapping[str, Command]) -> list[str]:
    """Each command lists in the catalogue, under `alias`, the words that a GM may type for it by mistake."""
    said = {first, *(command.name for command in typed)}
    others = [name for name in commands if said & set(spellings(f"alias.{name}")[1:])]
    if not typed:
        forms = {form: name for name in commands for form in spellings(f"verb.{name}")}
        others += [forms[close] for close in get_close_matches(first, forms)]
    return [name for name in dict.fromkeys(others) if name in commands]
