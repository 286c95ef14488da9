"""The app's own words, and the bare commands that open a form instead of being played."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from rules.commands.parser import Call, parse
from rules.commands.tokens import tokenize
from rules.core.display import Row
from rules.core.refusals import Incomplete, Refusal
from rules.core.wording import Message, verb
from tui import doors, pages
from tui.desk.log_filter import query_of, words_of
from tui.desk.offers import Offers
from tui.screens.dialog import CLOSE, Answer, Dialog

if TYPE_CHECKING:
    from tui.desk.desk import Desk


async def run(desk: "Desk", call: Call) -> None:
    """One of the app's own words."""
    app, session, view = desk.screen.pavor, desk.session, desk.view

    async def glance(title: Message | str, body: Callable[[], list[Row]], *answers: Answer) -> None:
        await app.push_screen(Dialog(title, body, [CLOSE, *answers], glance=True))

    match call.command.name:
        case "help":
            from tui.screens.help import HelpScreen

            await app.push_screen(HelpScreen(view.ruleset, words_of(call), desk.prompt.line))
        case "sheet":
            being = view.table.beings[call.args["who"]]
            edit = Answer(Message("sheet.edit"), partial(sheet_form, desk, "edit", being.id))
            await glance(being.name, lambda: pages.sheet_rows(desk.view, being), edit)
        case "search":
            desk.filter.set(query_of(call))
            desk.screen.focus_panel(desk.screen.board.entries)
        case "story":
            from tui.screens.story import StoryScreen

            await app.push_screen(StoryScreen(session.header.title, session.history))
        case "recap":
            await glance(Message("recap.title"), lambda: pages.recap_rows(desk.view))
        case "rules":
            change = Answer(Message("rules.change"), partial(_lead, desk, verb("house")))
            await glance(Message("rules.title"), lambda: pages.house_rows(desk.view), change)
        case "replay":
            from tui.screens.replay import ReplayScreen

            await app.push_screen(ReplayScreen(session.header.title, session.history, call.args.get("entry", 0)))
        case "players":
            from tui.screens.players import PlayersScreen

            await app.push_screen(PlayersScreen(session.header.title, session.history))
        case "export":
            from tui.screens.exporting import Exporter

            await Exporter(app, session.path, session.header, session.history).ask()
        case "new" | "sequel" as name:
            from saves.library.summaries import Summary
            from tui.screens.asking import new_game_dialog

            header = session.header
            this = Summary(session.path, header.title, header.created, header.rules)
            await app.push_screen(new_game_dialog(app, this if name == "sequel" else None))
        case "library":
            await doors.library(app)
        case "language" | "theme" as setting:
            app.switch(setting)
        case "quit":
            app.exit(0)


async def _lead(desk: "Desk", *words: Message | str) -> None:
    desk.lead("".join(desk.screen.say.say(one) + " " for one in words))
    desk.screen.show_prompt()


def takes_over(desk: "Desk", line: str) -> Callable[[], Awaitable[None]] | None:
    """A bare `add` or `edit WHO` opens the form, and a bare `amend N` brings that entry's line to edit."""
    try:
        call = parse(line, desk.session.history, desk.commands)
    except Incomplete as refusal:
        tokens = tokenize(line).tokens
        if refusal.message.key == "line.no-command" and len(tokens) == 2 and tokens[1].value.text.isdigit():
            return partial(_amend, desk, int(tokens[1].value.text))
        return None
    except Refusal:
        return None
    if not call.command.recall or call.text or call.args.keys() - {"who"} or isinstance(call.args.get("who"), str):
        return None
    return partial(sheet_form, desk, call.command.name, call.args.get("who"))


async def _amend(desk: "Desk", n: int) -> None:
    desk.prompt.write(Offers(desk.prompt.composer).amend_line(n))


async def sheet_form(desk: "Desk", command: str, who: int | None) -> None:
    from tui.screens.sheet_form import SheetForm

    desk.prompt.write("")
    desk.screen.show_prompt()
    await desk.screen.app.push_screen(SheetForm(desk, command, who))
