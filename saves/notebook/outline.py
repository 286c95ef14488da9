"""Turns a file's sections into pages, each of the kind that the heading above it gives."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import takewhile
from typing import cast

from rules.core.notebook import Kind, Notebook, Page, Problem, unnumbered, without_aside
from rules.core.text import clean, fold, shorten
from rules.core.wording import LANGUAGES, Message, catalogue, either
from rules.games import CHOICES
from saves.notebook.markup import Markup
from saves.notebook.sections import Cutter, Item, Section

SETUP = "setup"
TITLE_WORDS = 8
NAME_WORDS = 4
LONGEST_TITLE = 120
_ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "Dra", "St", "Sr", "Sra", "Srta", "Dña", "Prof", "Fr", "Sgt", "[A-Z]")
_BREAK = re.compile("([:;] |" + "".join(rf"(?<!\b{word})" for word in _ABBREVIATIONS) + r"\. | [—–-] )")
_RULES = re.compile(r"""(?mi)^(?:rules|reglas)[ \t]*:[ \t]*["']?([^"'#\n]*)""")


def parse(text: str, untitled: str = "…") -> Notebook:
    """`untitled` names whatever comes before the first heading."""
    markup = Markup(text)
    cutter = Cutter(markup.blocks())
    problems = [Problem(markup.unclosed, Message("notebook.unclosed"))] if markup.unclosed else []
    named = _RULES.search(cutter.front_matter)
    rules = "-".join(named[1].lower().split()) if named else ""
    if named and rules not in CHOICES:
        line = cutter.front_matter.count("\n", 0, named.start()) + 2
        problems.append(Problem(line, Message("notebook.rules", typed=shorten(rules), choices=either(CHOICES))))
    pages = Outliner(markup, cutter.sections, untitled).pages(text.count("\n") + 2)
    return Notebook(tuple(pages), markup.inline, rules if rules in CHOICES else "", tuple(problems))


@cache
def _kind_words() -> dict[str, str]:
    prefix = "heading."
    listed = ((key, words) for language in LANGUAGES for key, words in catalogue(language).items())
    return {w: key.removeprefix(prefix) for key, words in listed if key.startswith(prefix) for w in fold(words).split()}


def _says(title: str) -> tuple[str, bool]:
    """The kind that a heading names, and whether it says nothing else."""
    words = re.findall(r"[^\W\d]{3,}", fold(title))
    kinds = [_kind_words()[word] for word in words if word in _kind_words()]
    return next(iter(kinds), ""), all(word in (*_kind_words(), "and", "the", "las", "los") for word in words)


def _is_name(title: str, followed_by: str) -> bool:
    """ "Old Tomás: sells tickets" has a name, though it is not in bold. "Luis is the werewolf" has none."""
    words = without_aside(title).split()
    is_set_off = followed_by.strip() not in ("", ".", ";") or words[-1][0].isupper()
    return len(words) <= (NAME_WORDS if is_set_off else NAME_WORDS - 1)


class Outliner:
    """Gives each section its kind and its name."""

    def __init__(self, markup: Markup, sections: list[Section], untitled: str) -> None:
        self._markup, self._sections = markup, [section for section in sections if section.level or section.blocks]
        self._titles = [self._plain(section.heading) if section.level else untitled for section in self._sections]
        self._named: Counter[str] = Counter()
        self._aliased = Counter(fold(unnumbered(title)) for title in self._titles)

    def pages(self, end: int) -> Iterator[Page]:
        above: list[tuple[int, str, bool]] = []
        """The level of each open heading, the kind that it gives, and whether it is in the setup."""
        for at, (section, title) in enumerate(zip(self._sections, self._titles, strict=True)):
            while above and (above[-1][0] >= section.level or not above[-1][0]):
                above.pop()
            _, given, in_setup = above[-1] if above else (0, "", False)
            says, only_that = _says(title) if section.level and not self._is_title_of_file(at) else ("", False)
            # Under "Scenes", "Secrets of the deep" is a scene, and a bare "Clues" is not.
            kind, gives = (given, "") if given and not (says and only_that) else ("section", says)
            in_setup = in_setup or (gives == SETUP and only_that)
            gives = "" if gives == SETUP else gives
            following = self._sections[at + 1] if at + 1 < len(self._sections) else None
            yield Page(
                cast(Kind, kind),
                title,
                self._name(title),
                section.line,
                following.line if following else end,
                len(above),
                tuple(section.blocks),
                tuple(section.lists),
                is_titled=bool(section.level),
                in_setup=in_setup,
                gives=gives,
                alias=self._alias(title),
            )
            above.append((section.level, gives, in_setup))
            if gives and not (following and following.level > section.level):
                yield from filter(None, (self._item(item, cast(Kind, gives), len(above)) for item in section.items))

    def _is_title_of_file(self, at: int) -> bool:
        """ "The Secrets of Blackmoor" makes no clues of "Scenes" and "Cast"."""
        first = int(self._sections[0].level == 0)
        if at > self._copies_from:  # The copy of an edit may have the title again.
            return self._titles[at] == self._titles[first] and self._has_title
        return at == first and self._has_title

    @cached_property
    def _copies_from(self) -> int:
        """Where the edits begin that were added at the end after a conflict. They are no part of the file's shape."""
        headings = {catalogue(language)["notebook.edited"] for language in LANGUAGES}
        return next((at for at, title in enumerate(self._titles) if title in headings), len(self._titles))

    @cached_property
    def _has_title(self) -> bool:
        first = int(self._sections[0].level == 0)
        later = self._sections[first + 1 : self._copies_from]
        if not later or _says(self._titles[first])[1]:
            return False
        return all(section.level > self._sections[first].level for section in later)

    def _item(self, item: Item, kind: Kind, depth: int) -> Page | None:
        source = item.blocks[0].source if item.blocks and item.blocks[0].kind == "text" else ""
        spans = [span for span in self._markup.inline(source) if span.text.strip() and span.tone != "secret"]
        lead = "".join(span.text for span in takewhile(lambda span: span.tone in ("strong", "accent"), spans))
        opening, *rest = _BREAK.split(self._plain(source), maxsplit=1)
        words = opening.split()
        title = clean(lead).strip(" :.,—–-")[:LONGEST_TITLE] or " ".join(words[:TITLE_WORDS]).rstrip(":.,;")
        if not title:
            return None
        is_named = kind == "npc" and len(words) <= TITLE_WORDS and _is_name(title, rest[0] if rest else "")
        return Page(
            kind,
            title,
            self._name(title),
            item.line,
            item.end,
            depth,
            tuple(item.blocks),
            is_heading=False,
            is_titled=(bool(lead) or is_named) and not item.blocks[0].private,
            ticked=item.ticked,
            alias=self._alias(title),
        )

    def _plain(self, source: str) -> str:
        shown = (span.text for span in self._markup.inline(source) if span.tone not in ("secret", "quiet"))
        return " ".join(clean("".join(shown)).split())[:LONGEST_TITLE]

    def _name(self, title: str) -> str:
        return _numbered(title or "…", self._named)

    def _alias(self, title: str) -> str:
        bare = without_aside(title)
        return _numbered(unnumbered(bare), self._aliased) if title and bare != title.rstrip(" :,—–-") else ""


def _numbered(title: str, taken: Counter[str]) -> str:
    taken[key := fold(title)] += 1
    return title if taken[key] == 1 else f"{title} ({taken[key]})"
