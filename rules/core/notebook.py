"""The GM's prepared scenario, as the rules see it. It is never part of the table: using it copies its words."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Literal

from rules.core.display import Row, Span
from rules.core.record import Record
from rules.core.refusals import Refusal
from rules.core.text import clean_prose, fold, fold_word
from rules.core.wording import Message

Kind = Literal["section", "scene", "npc", "place", "clue", "handout", "threat"]

_NUMBER = re.compile(r"^[0-9]{1,3}[.)]\s+(?=\S)")
# What follows "Scene 2 — " is the title itself.
_LABEL = re.compile(r"(?i)(?:(?:scene|escena|acto?|parte?|chapter|capítulo) (?:[0-9]+|[ivx]+)|[0-9]+) ?[—–-]+ ?|")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_TRAILING = re.compile(r"[(\[—]|\s[–-]+\s|–\s|--")


def without_aside(title: str) -> str:
    """What a title has in brackets or after a dash is the GM's remark, which the players must not get."""
    label = found[0] if (found := _LABEL.match(title)) else ""
    rest, removed = title.removeprefix(label), 1
    while removed:
        rest, removed = _BRACKETED.subn(" ", rest)
    return " ".join((label + _TRAILING.split(rest.lstrip("—–- "))[0]).split()).rstrip(" :,—–-") or "…"


def unnumbered(title: str) -> str:
    """Scenes are numbered as they are played."""
    return _NUMBER.sub("", title)


class Block(Record):
    """A paragraph, list item, table row or code block."""

    kind: Literal["text", "code", "commands"]
    source: str
    line: int
    lead: str = ""
    """What it is set behind, such as a bullet with its indent."""
    quoted: bool = False
    private: bool = False
    """It is in a callout or an admonition."""


class Lot(Record):
    """One result of a list or table, and the throws that give it."""

    low: int
    high: int
    source: str


class Lots(Record):
    """A list or table to draw from, with the dice that it takes."""

    lots: tuple[Lot, ...]
    sides: int
    count: int = 1
    by_digits: bool = False
    """Each die is a digit, as in d66."""

    def total(self, faces: tuple[int, ...]) -> int:
        return int("".join(map(str, faces))) if self.by_digits else sum(faces)


class Page(Record):
    """An item of the notebook: a heading with what stands directly under it, or an item of a list."""

    kind: Kind
    title: str
    name: str
    """The title, numbered if an earlier page has the same."""
    line: int
    end: int
    """The first line that is not its own."""
    depth: int
    blocks: tuple[Block, ...] = ()
    lists: tuple[Lots, ...] = ()
    is_heading: bool = True
    is_titled: bool = True
    """It has a title of its own, not just its first words."""
    in_setup: bool = False
    ticked: bool = False
    gives: str = ""
    """The kind that it gives to what stands under it."""
    alias: str = ""
    """If its title has an aside, a name without it that no other heading has."""

    @property
    def public_title(self) -> str:
        return without_aside(self.title) if self.alias else self.title

    @property
    def scene_title(self) -> str:
        return self.alias or unnumbered(self.name)


class Problem(Record):
    """Something to mend in a notebook."""

    line: int
    message: Message


class Notebook:
    """The pages of one file, in order. `inline` styles a block's source; a span's `fact` is where it links to."""

    def __init__(
        self,
        pages: tuple[Page, ...] = (),
        inline: Callable[[str], Row] = lambda source: [Span(source)],
        rules: str = "",
        problems: tuple[Problem, ...] = (),
    ) -> None:
        self.pages, self.inline, self.rules, self.problems = pages, inline, rules, problems

    @cached_property
    def by_name(self) -> dict[str, Page]:
        return {page.name: page for page in self.pages}

    @cached_property
    def _by_title(self) -> dict[str, Page]:
        titles = (
            (fold(title), page)
            for page in reversed(self.pages)
            for title in (page.scene_title, unnumbered(page.name), page.name)
        )
        return dict(sorted(titles, key=lambda pair: pair[1].kind == "scene"))

    def titled(self, title: str) -> Page | None:
        return self._by_title.get(fold_word(title.strip()))

    def of_kind(self, kind: Kind) -> list[Page]:
        return [page for page in self.pages if page.kind == kind]

    def under(self, page: Page) -> Iterator[Page]:
        """The headings below one, at any depth."""
        for other in self.pages[self.pages.index(page) + 1 :]:
            if other.depth <= page.depth:
                return
            if other.is_heading:
                yield other

    def public(self, source: str) -> str:
        """Without comments, images and markup."""
        shown = (span.text for span in self.inline(source) if span.tone not in ("secret", "quiet"))
        return clean_prose(re.sub(r" {2,}", " ", "".join(shown))).strip()

    def passage(self, block: Block) -> str:
        """What the players may be shown of a block."""
        if block.private or block.kind == "commands":
            return ""
        return clean_prose(block.source).strip() if block.kind == "code" else self.public(block.source)


NO_NOTEBOOK = Notebook()


class Notebooks:
    """Where a game's notebook comes from. This one has none; `saves` has the one that reads files."""

    first = ""
    """The link that the game began with."""

    def open(self, link: str) -> Notebook:
        return NO_NOTEBOOK

    def link(self, typed: str) -> str:
        """Checks that a file is a notebook, and gives what to store of it."""
        raise Refusal("notebook.no-files")
