"""`--help`, built from the declarations."""

import textwrap
from collections.abc import Iterable, Iterator

from rules.core.wording import Voice
from tui.cli.arguments import EVERYWHERE, FLAGS, SUBCOMMANDS

WIDTH = 79


def manual(command: str, voice: Voice) -> Iterator[str]:
    declared = SUBCOMMANDS.get(command)
    flags = declared.flags if declared else ()
    usage = [_call(command, voice) if declared else voice("cli.help.any"), *(f"[{_flag(f, voice)}]" for f in flags)]
    unbroken = " ".join(part.replace(" ", "\xa0") for part in usage)
    yield from (line.replace("\xa0", " ") for line in _wrap(voice("cli.help.usage", usage=unbroken), "", " " * 7))
    yield from ("", *_wrap(voice(f"cli.about.{command or 'pavor'}")))
    if not declared:
        yield from ("", voice("cli.help.subcommands"))
        yield from _columns((_call(name, voice), voice(f"cli.brief.{name}")) for name in SUBCOMMANDS)
    yield from ("", voice("cli.help.options"))
    yield from _columns((_flag(name, voice, long=True), voice(f"cli.flag.{name}")) for name in (*flags, *EVERYWHERE))
    yield from ("", voice("cli.help.examples"))
    for name in [command] if declared else ["demo", "new", "do", "open", "export"]:
        examples = [key for n in (1, 2, 3) if voice.knows(key := f"cli.example.{name}-{n}")]
        yield from (f"  {voice(key)}" for key in (examples if declared else examples[:1]))
    if not declared or declared.takes == "GAME":
        yield from ("", *_wrap(voice("cli.help.game")))
    if not declared:
        yield from ("", *_wrap(voice("cli.help.more")))


def _call(command: str, voice: Voice) -> str:
    declared = SUBCOMMANDS[command]
    game = [voice(f"cli.value.{declared.takes}")] if declared.takes else []
    more = ["[" + voice(f"cli.value.{declared.lines}") + "...]"] if declared.lines else []
    return " ".join([command, *game, *more])


def _flag(name: str, voice: Voice, long: bool = False) -> str:
    flag = FLAGS[name]
    spelled = f"{flag.short}, --{name}" if flag.short and long else flag.short or f"--{name}"
    return f"{spelled} {voice(f'cli.value.{flag.takes}') if flag.takes else '|'.join(flag.choices)}".strip()


def _columns(rows: Iterable[tuple[str, str]], margin: int = 26) -> Iterator[str]:
    for name, meaning in rows:
        alone = len(name) + 4 > margin
        if alone:
            yield f"  {name}"
        yield from _wrap(meaning, ("" if alone else f"  {name}").ljust(margin), " " * margin)


def _wrap(text: str, first: str = "", rest: str = "") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
