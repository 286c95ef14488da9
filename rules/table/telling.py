"""The sentences for what happens in any game."""

from rules.dice import shown
from rules.display import Lore
from rules.events import Event
from rules.table import events as e
from rules.table.free_dice import Formula
from rules.telling.page import Page
from rules.text import plus
from rules.wording import Message, Part


def tell(event: Event, page: Page) -> Message | None:
    match event:
        case e.Joined():
            return Message("log.creature" if event.creature else "log.joined", name=page.name(event.who))
        case e.Removed():
            return page.says("log.removed", event.who)
        case e.Died():
            return page.says("log.died", event.who)
        case e.SceneBegan():
            return Part("heading", Message("log.scene", n=page.before.scene + 1))
        case e.SessionBegan():
            return Part("heading", Message("log.session", n=page.before.session + (not event.first)))
        case e.Ended():
            sealed = [being.name for being in page.before.living() if being.sealed and being.name]
            return Part(
                "heading", Message("log.ended-sealed" if sealed else "log.ended", names=sealed, count=len(sealed))
            )
        case e.Tossed():
            formula = Formula(len(event.faces), event.sides, event.keep, event.bonus)
            dice, bonus = shown(event.faces, event.app), plus(event.bonus) if event.bonus else ""
            return Message("log.tossed", formula=formula, dice=dice, bonus=bonus, total=Part("total", event.total))
        case e.Skipped():
            what = Message(f"kind.{event.kind}")
            return page.says("log.skipped", event.who, what=what) if event.who else Message("log.dropped", what=what)
        case e.Answered():
            asked = _question(event, page)
            if not page.text:
                return page.says("log.answered-aloud", event.who)
            return page.says("log.answers", event.who, question=asked) if asked else page.says("log.tells", event.who)
    return None


def remember(event: Event, page: Page) -> Lore | None:
    return Lore("answer", event.who, _question(event, page)) if isinstance(event, e.Answered) and page.text else None


def _question(event: e.Answered, page: Page) -> Message | None:
    item = event.item(page.after_entry(event.entry))
    return Message(f"question.{item.detail}", gender=page.gender(event.who)) if item else None
