"""The commands that use the notebook: linking it, showing from it, drawing from it, and playing its scenes."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from rules.commands.declaration import FACES, Args, Command, Scope, bare, keyed, subject
from rules.commands.turn import Turn
from rules.commands.values import Choice, Number, Option, Text, character
from rules.common.story_events import Drawn, Linked, NpcMet, Shown
from rules.core import limits
from rules.core.common_events import Confided
from rules.core.dice import Throw
from rules.core.events import Event
from rules.core.notebook import Lots, Notebook, Page, unnumbered
from rules.core.refusals import Incomplete, Refusal
from rules.core.state import CommonTable
from rules.core.text import fold_word, shorten
from rules.core.wording import Message

SCENES_RECALLED = 100
RETHROWS = 50
SHORT_TITLE = 4
# An aside in brackets is the GM's, as it is in a heading. A minus sign or an ellipsis belongs to the text.
_AFTER_TITLE = re.compile(r"^(?:\s*\([^()]*\))?(?:\s*[:,]|\.(?!\.))?\s*(?:[—–-]+(?:\s+|$)|[—–](?![0-9]))?")
_FIRST_SHOWN = ("clue", "handout", "npc", "place", "scene", "threat", "section")


def link(turn: Turn) -> None:
    # A Windows path is cut at its colon.
    typed = ":".join(filter(None, (" ".join(turn.args.get("words", ())), turn.text)))
    if not typed:
        raise Incomplete("notebook.which")
    turn.text, turn.args["secret"] = "", True
    turn.emit(Linked(turn.log.notebooks.link(typed)))


def show(turn: Turn) -> None:
    page, number = turn.notebook.by_name.get(turn.args["page"]), turn.args.get("paragraph", 0)
    if page is None:
        raise Refusal("notebook.gone", what=turn.args["page"])
    passages = passages_of(turn.notebook, page)
    if number > len(passages):
        raise Refusal("notebook.no-paragraph", what=page.name, count=len(passages))
    is_item = page.kind in ("clue", "handout")
    title = page.public_title if is_item and page.is_titled else ""
    turn.text = turn.text or (passages[number - 1] if number else "\n".join(passages))
    if not (turn.text or title or page.kind == "npc"):
        raise Refusal("notebook.nothing-public", what=page.name)
    if len(turn.text) > limits.LINE:
        raise Refusal("notebook.too-long", what=page.name, limit=limits.LINE)
    confide(turn)
    turn.emit(*[NpcMet(page.public_title)] * (page.kind == "npc" and page.is_titled))
    turn.emit(Shown("clue" if page.kind == "clue" else "handout" if is_item else "passage", title, page.name, number))
    turn.shows = True


def confide(turn: Turn) -> None:
    if "to" in turn.args:
        turn.args["secret"] = True
        turn.emit(Confided(turn.args["to"]))


@lru_cache(maxsize=8)
def passages_of(notebook: Notebook, page: Page) -> list[str]:
    """Each paragraph that can be shown, as the players would get it."""
    passages = _passages(notebook, page)
    if page.is_titled and not page.is_heading and passages and passages[0].startswith(page.title):
        passages[0] = _AFTER_TITLE.sub("", passages[0].removeprefix(page.title))  # The bold lead is its title.
    if not passages and page.is_heading and page.kind in ("clue", "handout"):
        parts = takewhile(lambda part: not part.gives, notebook.under(page))
        passages = [text for part in parts if (own := _passages(notebook, part)) for text in (part.public_title, *own)]
    return list(filter(None, passages))


def _passages(notebook: Notebook, page: Page) -> list[str]:
    return [passage for block in page.blocks if (passage := notebook.passage(block))]


def draw(turn: Turn) -> None:
    name = turn.args["list"]
    lots = _lists(turn.notebook).get(name)
    if lots is None:
        raise Refusal("notebook.gone", what=name)
    typed = turn.args.get("faces", ())
    # A table may have gaps, which the app throws again. A real throw may be given as its total.
    for _ in range(1 if typed else RETHROWS):
        total_alone = len(typed) == 1 and typed[0]
        throw = Throw(tuple(typed), turn.args.get("app", False)) if total_alone else turn.throw(lots.count, lots.sides)
        total = lots.total(throw.faces)
        if lot := next((lot for lot in lots.lots if lot.low <= total <= lot.high), None):
            break
    else:
        if typed:
            raise Refusal("notebook.no-result", what=name, total=total, low=lots.lots[0].low, high=lots.lots[-1].high)
        lot = lots.lots[0]
        throw = Throw((lot.low,), app=True)
    turn.text = "".join(span.text for span in turn.notebook.inline(lot.source))[: limits.LINE]
    turn.args["secret"] = True
    turn.notes.append(Message("notebook.dice", count=lots.count, sides=lots.sides))
    turn.emit(Drawn(name, throw.faces, throw.app))


def scene_title(notebook: Notebook, typed: str) -> str:
    """The title of the prepared scene that is meant, with its aside only if that was typed."""
    page = _scene_page(notebook, typed)
    if page is None:
        return typed
    whole = unnumbered(page.name)
    return whole if fold_word(unnumbered(typed.strip())) == fold_word(whole) else page.scene_title


def _scene_page(notebook: Notebook, typed: str) -> Page | None:
    """The heading of that title or else the one prepared scene that has all of those words."""
    words = _words(typed)
    if page := notebook.titled(typed):
        return page if page.is_heading or page.kind == "scene" else None
    # The first words of a sentence are no title to give the players.
    scenes = (p for p in notebook.of_kind("scene") if p.is_titled or len(p.public_title.split()) <= SHORT_TITLE)
    fitting = [page for page in scenes if words <= _words(f"{page.title} {page.scene_title}")]
    return fitting[0] if len(fitting) == 1 and any(len(word) > 3 or word.isdigit() for word in words) else None


def _words(title: str) -> set[str]:
    return set(re.findall(r"\w+", fold_word(title)))


def scenes_to_come(scope: Scope) -> list[Page]:
    played = set(map(scope.notebook.titled, _titles_played(scope))) if scope.notebook.pages else set()
    names = {page.name for page in played if page}
    return [page for page in scope.notebook.of_kind("scene") if page.name not in names]


def _titles_played(scope: Scope) -> Iterator[str]:
    tables, at = scope.timeline.tables, scope.number - 1
    for _ in range(min(SCENES_RECALLED, scope.table.scene)):
        yield tables[at].scene_title
        at = bisect_left(tables, tables[at].scene, hi=at, key=lambda table: table.scene) - 1


def is_found(scope: Scope, page: Page) -> bool:
    common = scope.table.part(CommonTable)
    return page.ticked or page.name in common.shown or (page.kind == "npc" and page.public_title in common.npcs)


def no_notebook(scope: Scope) -> Refusal | None:
    return None if scope.log.notebook_link(scope.table) else Refusal("notebook.none")


@lru_cache(maxsize=2)
def _lists(notebook: Notebook) -> dict[str, Lots]:
    numbered = ((page, n, lots) for page in notebook.pages for n, lots in enumerate(page.lists, 1))
    return {page.name if n == 1 else f"{page.name} ({n})": lots for page, n, lots in numbered}


@lru_cache(maxsize=2)
def _pages(notebook: Notebook, shown: frozenset[str]) -> tuple[Option, ...]:
    pages = sorted(notebook.pages, key=lambda page: (page.name in shown, _FIRST_SHOWN.index(page.kind)))
    return tuple(Option(page.name, page.name) for page in pages if page.blocks or page.kind != "section")


def _page_hint(scope: Scope, name: str) -> Message:
    page = scope.notebook.by_name[name]
    return Message("notebook.shown" if is_found(scope, page) else f"notebook.kind.{page.kind}")


def _own_passages(scope: Scope) -> list[str]:
    page = scope.notebook.by_name.get(scope.args.get("page", ""))
    return passages_of(scope.notebook, page) if page else []


def _recall_shown(events: tuple[Event, ...]) -> Args:
    args: Args = {"to": events[0].who} if isinstance(events[0], Confided) else {}
    shown = next(event for event in events if isinstance(event, Shown))
    return args | {"page": shown.page} | ({"paragraph": shown.paragraph} if shown.paragraph else {})


TO = keyed("to", character(), added=True)
_PAGE = Choice("page", lambda scope: _pages(scope.notebook, scope.table.part(CommonTable).shown), _page_hint)
_PARAGRAPH = Number(
    1,
    limits.NUMBER,
    lambda scope: range(1, len(_own_passages(scope)) + 1),
    lambda scope, n: shorten(" ".join(_own_passages(scope)[n - 1].split()), 120),
)
_LIST = Choice("list", lambda scope: [Option(name, name) for name in _lists(scope.notebook)])

NOTEBOOK = Command(
    "notebook",
    "cast",
    link,
    (bare("words", Text(), many=True),),
    recall=lambda events: {"words": [event.link for event in events if isinstance(event, Linked)]},
    grave=True,
    uses_files=True,
    flags=(),
)
SHOW = Command(
    "show",
    "story",
    show,
    (subject(_PAGE, "page"), TO, bare("paragraph", _PARAGRAPH, when=lambda scope: len(_own_passages(scope)) > 1)),
    recall=_recall_shown,
    unavailable=no_notebook,
)
DRAW = Command(
    "draw",
    "story",
    draw,
    (subject(_LIST, "list"), FACES),
    recall=lambda events: {"list": next(event.list for event in events if isinstance(event, Drawn))},
    unavailable=no_notebook,
)
