"""Markdown as Obsidian has it: CommonMark with tables, front matter, `[[links]]` and `%%comments%%`."""

import html
import re
from functools import cache, lru_cache
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from rules.core.display import Row, Span, Tone
from saves.notebook.folded import folded

COMMENT = re.compile("\ue000([0-9]*)\ue001")
"""What stands in for a comment: its number, or none on its later lines."""
LONGEST_BLOCK = 20_000

_ANY_COMMENT = r"%%(?P<own>.*?)(?:%%|(?P<open>\Z))|<!--(?P<html>.*?)(?:-->|\Z)"
_COMMENT_IN_CODE = re.compile(_ANY_COMMENT, re.DOTALL)
# Backticks may be apostrophes, so they only spare a mark that ends a one-word code span, as in `100%%`.
_CODE_OR_COMMENT = re.compile(
    r"^(?P<opening>[ \t>]*(?P<fence>`{3,}(?![^\n]*`)|~{3,}))(?P<code>.*?)(?P<closing>\n[ \t>]*(?P=fence)|\Z)"
    rf"|(?<!\w)`[^`\s%<]*(?:%%|<!--)`(?!\w)|{_ANY_COMMENT}",
    re.DOTALL | re.MULTILINE,
)
_WIKILINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,300})(?:\|([^\[\]\n]{0,300}))?\]\]")
_TAG = re.compile(r"(?is)<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>")
_HAS_MARKUP = re.compile(r"[\\`*_~\[<&\n\ue000]")
_TONES: dict[str, Tone] = {"strong": "strong", "em": "prose", "s": "spent", "link": "accent"}


class Markup:
    """One file's text, with its comments set aside. A comment may span blocks, so that comes before parsing."""

    def __init__(self, text: str) -> None:
        self._comments: list[str] = []
        self.unclosed = 0
        """The line of a comment that hides the rest of the file."""
        self._masked = self._mask_folded(_CODE_OR_COMMENT.sub(self._mask, re.sub("[\ue000\ue001]", "", text)))
        self.inline = lru_cache(maxsize=2048)(self._inline)

    def blocks(self) -> list[Token]:
        """Their contents are left as source, for `inline` to parse when they come into sight."""
        return _parser(inline=False).parse(self._masked)

    def _mask(self, found: re.Match[str]) -> str:
        if found["fence"] and found["code"].lower().split(maxsplit=1)[:1] != ["pavor"]:
            return found["opening"] + _COMMENT_IN_CODE.sub(self._mask_comment, found["code"]) + found["closing"]
        if found["open"] is not None:
            self.unclosed = found.string.count("\n", 0, found.start()) + 1
        return self._mask_comment(found)

    def _mask_comment(self, found: re.Match[str]) -> str:
        comment = found["own"] if found["own"] is not None else found["html"]
        return found[0] if comment is None else self._set_aside(comment, found.string, *found.span())

    def _mask_folded(self, text: str) -> str:
        """After the comments, since one of those may begin inside and end outside."""
        pieces, done = [], 0
        for start, end in folded(text):
            words = COMMENT.sub(lambda found: self._comments[int(found[1])] if found[1] else "", text[start:end])
            pieces += [text[done:start], self._set_aside(without_tags(words), text, start, end)]
            done = end
        return "".join(pieces) + text[done:]

    def _set_aside(self, comment: str, text: str, start: int, end: int) -> str:
        self._comments.append(" ".join(re.sub(r"(?m)^[ \t>]+", "", comment).split()))
        # Each of its lines keeps its place, and stays in any callout or paragraph that it began in.
        alone = start == 0 or text[start - 1] == "\n"
        prefixes = (line[: len(line) - len(line.lstrip(" \t>"))] for line in text[start:end].split("\n")[1:])
        later = "".join("\n" if alone else f"\n{prefix}\ue000\ue001" for prefix in prefixes)
        return f"\ue000{len(self._comments) - 1}\ue001{later}"

    def _inline(self, source: str) -> Row:
        """Comments are `secret`, and images `quiet`: the players get neither."""
        if not _HAS_MARKUP.search(source := source[:LONGEST_BLOCK]):
            return [Span(source)]
        row: Row = []
        tones: list[tuple[Tone, str]] = [("", "")]
        for token in _parser(inline=True).parseInline(source)[0].children or ():
            if token.nesting > 0:
                target = str(token.attrs.get("href", ""))
                tones.append((_TONES.get(token.type.removesuffix("_open"), ""), _anchor(target)))
            elif token.nesting < 0:
                del tones[max(1, len(tones) - 1) :]
            elif token.type == "image" or token.info == "!":
                row.append(Span(f"[{COMMENT.sub('', token.content) or '▣'}]", "quiet"))
            elif token.type == "wikilink":
                row += self._with_comments(token.content, "accent", token.meta["target"])
            elif token.type in ("softbreak", "hardbreak", "html_inline"):
                breaks = token.type == "hardbreak" or token.content.lower().startswith("<br")
                row.append(Span("\n" if breaks else " " * (token.type == "softbreak")))
            else:
                row += self._with_comments(token.content, *tones[-1])
        return row

    def _with_comments(self, text: str, tone: Tone, target: str) -> Row:
        pieces = enumerate(COMMENT.split(text))
        return [
            Span(self._comments[int(piece)], "secret") if at % 2 else Span(piece, tone, target)
            for at, piece in pieces
            if piece and not (at % 2 and int(piece) >= len(self._comments))
        ]


def without_tags(source: str) -> str:
    return html.unescape(" ".join(_TAG.sub(" ", source).split()))


def _anchor(href: str) -> str:
    return unquote(href[1:]) if href.startswith("#") else ""


def _wikilink(state: StateInline, silent: bool) -> bool:
    found = _WIKILINK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token, heading = state.push("wikilink", "", 0), found[2].rpartition("#")[2].rstrip("\\")
        token.info, token.content, token.meta = found[1], found[3] or heading, {"target": heading}
    if found:
        state.pos = found.end()
    return bool(found)


@cache
def _parser(inline: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    return parser if inline else parser.disable(["inline", "text_join"])
