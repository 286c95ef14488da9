"""Cuts a file's tokens at its headings, into blocks, list items and lists to draw from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from markdown_it.token import Token

from rules.core.notebook import Block, Lots
from saves.notebook.lots import by_throw, in_turn, joined, of_list
from saves.notebook.markup import COMMENT, without_tags

_CHECKBOX = re.compile(r"\[(.)\](?:\s+|$)")
_CALLOUT = re.compile(r"(?m)^\s*\[![^\]\n]*\][+-]?\s*")
# Indented, a callout or a fence reaches us as the lines of a paragraph.
_UNPARSED = re.compile(r"(?i)>[\s*+-]*\[![^\]]*\]|(?:```|~~~)\s*(?:pavor\b|ad-)")


@dataclass
class Item:
    """An outermost item of a list."""

    line: int
    end: int
    blocks: list[Block] = field(default_factory=list)
    ticked: bool = False


@dataclass
class Section:
    """A heading, and what stands before the next one. Level 0 is what comes before the first."""

    heading: str
    level: int
    line: int
    blocks: list[Block] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    lists: list[Lots] = field(default_factory=list)


class Cutter:
    """Goes through the tokens once."""

    def __init__(self, tokens: list[Token]) -> None:
        self.sections, self.front_matter = [Section("", 0, 1)], ""
        self._tokens = iter(tokens)
        self._quotes = self._depth = 0
        self._numbers: list[int] = []
        self._results: list[str] = []
        """The first block of each item of the outermost open list, in a callout or not."""
        self._callout: int | None = None
        """How many quotes deep the open callout is."""
        self._in_unparsed = False
        """The last text ended in an indented callout or fence, which may go on after a blank line."""
        self._bullet = ""
        self._item: Item | None = None
        for token in self._tokens:
            self._take(token, token.map[0] + 1 if token.map else 0)

    def _take(self, token: Token, line: int) -> None:
        match token.type:
            case "front_matter":
                self.front_matter = token.content
            case "heading_open":
                self._heading(next(self._tokens).content, int(token.tag[1]), line)
            case "blockquote_open" | "blockquote_close":
                self._quotes += token.nesting
                self._callout = self._callout if self._callout and self._quotes >= self._callout else None
            case "bullet_list_open" | "ordered_list_open" | "bullet_list_close" | "ordered_list_close":
                self._list(token.nesting)
            case "list_item_open":
                self._bullet = f"{token.info}. " if token.info else "• "
                if self._depth == 1:
                    self._numbers.append(int(token.info or 0))
                    self._results.append("")
                if self._depth == 1 and not self._callout and token.map:
                    self._item = Item(line, token.map[1] + 1)
                    self.sections[-1].items.append(self._item)
            case "table_open":
                self._table(list(self._rows()))
            case "inline":
                self._text(token.content, line)
            case "html_block":
                self._text(without_tags(token.content), line)
            case "fence" | "code_block":
                self._code(token, line)

    def _heading(self, source: str, level: int, line: int) -> None:
        self._in_unparsed = False
        if self._callout or not COMMENT.sub("", source).strip() or any(map(self._opens_secret, source.split("\n"))):
            self._text(source, line)
        else:
            self.sections.append(Section(source, level, line))
            self._item, self._numbers, self._results = None, [], []

    def _list(self, nesting: int) -> None:
        self._depth += nesting
        if self._depth == 0:
            self.sections[-1].lists += of_list(self._numbers, self._results)
            self._numbers, self._results = [], []
            self._item, self._bullet = None, ""

    def _opens_secret(self, line: str) -> bool:
        line = COMMENT.sub("", line)
        return bool((self._quotes and _CALLOUT.match(line)) or _UNPARSED.search(line))

    def _text(self, source: str, line: int) -> None:
        """What stands before a callout in the same paragraph is public, and the rest is not."""
        lines = source.split("\n")
        cut = 0 if self._callout else next((at for at, one in enumerate(lines) if self._opens_secret(one)), len(lines))
        if cut:
            self._paragraph("\n".join(lines[:cut]), line, private=False)
        self._in_unparsed = cut < len(lines) and not self._quotes
        if cut < len(lines):
            secret = "\n".join(lines[cut:])
            if self._quotes and not self._callout:
                self._callout, secret = self._quotes, _CALLOUT.sub("", secret)
            self._paragraph(secret, line + cut, private=True)

    def _paragraph(self, source: str, line: int, private: bool) -> None:
        if self._bullet and (box := _CHECKBOX.match(source)):
            self._bullet, source = "○ " if box[1] == " " else "● ", source[box.end() :]
            if self._item and not self._item.blocks:
                self._item.ticked = box[1] in "xX"
        if source.strip():
            lead = "  " * (self._depth - bool(self._bullet)) + self._bullet
            self._add(Block("text", source, line, lead, bool(self._quotes), private))
        self._bullet = ""

    def _code(self, token: Token, line: int) -> None:
        is_indented = token.type == "code_block"
        if (is_indented and self._in_unparsed) or token.info.strip().lower().startswith("ad-"):
            self._paragraph(token.content.strip(), line, private=True)
        elif is_indented:  # Most often it is prose that was indented with a tab.
            self._text(token.content.strip(), line)
        else:
            kind: Literal["commands", "code"] = "commands" if token.info.lower().split()[:1] == ["pavor"] else "code"
            self._add(Block(kind, COMMENT.sub("", token.content).rstrip("\n"), line, private=bool(self._callout)))

    def _add(self, block: Block) -> None:
        self.sections[-1].blocks.append(block)
        if self._results and not self._results[-1]:
            self._results[-1] = block.source
        if self._item:
            self._item.blocks.append(block)

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        line = 0
        cells: list[str] = []
        for token in self._tokens:
            if token.type == "table_close":
                return
            if token.type == "tr_open":
                line, cells = token.map[0] + 1 if token.map else 0, []
            elif token.type == "inline":
                cells.append(token.content)
            elif token.type == "tr_close":
                yield line, cells

    def _table(self, rows: list[tuple[int, list[str]]]) -> None:
        for line, cells in rows:
            self._text(joined(cells), line)
        (_, header), *body = rows
        self.sections[-1].lists += by_throw(header, [cells for _, cells in body]) or in_turn(
            [joined(cells) for _, cells in body]
        )
