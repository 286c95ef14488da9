"""A game as a story to share: one chronicle, written out as Markdown, HTML or BBCode."""

from collections.abc import Callable

from rules.core import wording
from rules.core.wording import Voice, either
from rules.history import History
from saves.exports import bbcode, html, markdown
from saves.exports.blocks import Chronicle
from saves.exports.chronicle import Options, chronicle
from saves.exports.output import write
from saves.files.collector import collector_paused
from saves.files.errors import FileError
from saves.journal.format import Header

__all__ = ["FORMATS", "Options", "export", "write"]

wording.include(__file__)

FORMATS = {"md": ".md", "html": ".html", "bbcode": ".txt"}
"""Each format's file suffix, the default first."""

_RENDERERS: dict[str, Callable[[Chronicle], str]] = {
    "md": markdown.render,
    "html": html.render,
    "bbcode": bbcode.render,
}


def export(header: Header, history: History, voice: Voice, options: Options) -> str:
    if options.format not in FORMATS:
        raise FileError("export.no.format", typed=options.format, choices=either(FORMATS))
    with collector_paused():
        return _RENDERERS[options.format](chronicle(header.title, history, voice, options))
