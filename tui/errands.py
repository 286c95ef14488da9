"""What the desk does besides playing a line: the app's own words, forms, and asking before a big step."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

from rules.commands.parser import Call, parse
from rules.commands.tokens import tokenize
from rules.commands.turn import Turn
from rules.commands.writer import line_of, recall
from rules.display import Row
from rules.history.entry import Entry
from rules.history.history import DEEP
from rules.history.impact import Impact, impact
from rules.refusals import Incomplete, Refusal
from rules.wording import Message, verb
from saves.format import now
from tui import doors, pages
from tui.offers import Offers
from tui.screens.dialog import CLOSE, Answer, Dialog
from tui.searching import Query

if TYPE_CHECKING:
    from tui.desk import Desk

A_BREAK = timedelta(hours=1)
ANOTHER_EVENING = timedelta(hours=6)
RECALLED = 50
PREVIEWED = ("strike", "restore", "amend", "rewind")


async def run(desk: "Desk", call: Call) -> None:
    """One of the app's own words."""
    app, session, view = desk.screen.pavor, desk.session, desk.view

    async def glance(title: Message | str, body: Callable[[], list[Row]], *answers: Answer) -> None:
        await app.push_screen(Dialog(title, body, [CLOSE, *answers], glance=True))

    match call.command.name:
        case "help":
            from tui.screens.help import HelpScreen

            about = " ".join([*call.args.get("words", ()), call.text]).strip()
            await app.push_screen(HelpScreen(view.ruleset, about, desk.prompt.line))
        case "sheet":
            being = view.table.beings[call.args["who"]]
            edit = Answer(Message("sheet.edit"), partial(sheet_form, desk, "edit", being.id))
            await glance(being.name, lambda: pages.sheet_rows(desk.view, being), edit)
        case "search":
            desk.filter(query_of(call))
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
        case "new":
            from tui.screens.asking import new_game_dialog

            await app.push_screen(new_game_dialog(app))
        case "library":
            await doors.library(app)
        case "language" | "theme" as setting:
            app.switch(setting)
        case "quit":
            app.exit(0)


def query_of(call: Call) -> Query:
    words = " ".join([*call.args.get("words", ()), call.text]).strip()
    return Query(words, call.args.get("about", 0), call.args.get("kind", ""))


async def _lead(desk: "Desk", *words: Message | str) -> None:
    await desk.lead("".join(desk.screen.say.say(one) + " " for one in words))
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


async def asks_first(desk: "Desk", call: Call) -> bool:
    """True if the GM is being asked, and the command will be played or not according to the answer."""
    if call.command.name in PREVIEWED:

        def preview() -> tuple[Turn, Impact]:
            turn = desk.session.plan(call)
            return turn, impact(turn)

        slow = len(desk.session.history) - call.args["entry"] > DEEP
        await desk.work(slow, preview, lambda planned: desk.screen.app.push_screen(_preview(desk, *planned)))
        return True
    if call.command.name == "end":
        desk.session.plan(call)
        answers = [
            Answer(Message("end.evening"), partial(_evening_over, desk), Message("end.evening-hint")),
            Answer(
                Message("end.story"), partial(desk.attempt, "", partial(desk.play, call)), Message("end.story-hint")
            ),
        ]
        await desk.screen.app.push_screen(Dialog(Message("end.title"), list, answers))
        return True
    return False


async def _evening_over(desk: "Desk") -> None:
    desk.drop_line()
    desk.tell(desk.screen.say("end.good-night"), "accent")
    desk.screen.show_prompt()


def _preview(desk: "Desk", turn: Turn, seen: Impact) -> Dialog:
    session, history = desk.session, desk.session.history

    def correct_and_judge() -> tuple[Entry, list[Message]]:
        entry, left = session.commit(turn), []
        for origin in dict.fromkeys(stale.origin for stale in seen.stale):
            play = history.timeline.play(origin)
            try:
                if play:
                    session.commit(
                        session.plan(Call(desk.commands["amend"], {"entry": origin, "call": recall(play, history)}))
                    )
            except Refusal as refusal:
                left.append(Message("preview.left", n=origin, reason=refusal.message))
        return entry, left

    async def judged(result: tuple[Entry, list[Message]]) -> None:
        session.notices += result[1]
        await desk.committed(result[0])

    both = partial(desk.work, len(history) - turn.fields["of"] > DEEP, correct_and_judge, judged)
    apply = Message("preview.keep" if seen.stale else "preview.apply")
    answers = [Answer(apply, partial(desk.attempt, "", partial(desk.commit, turn)))]
    if seen.stale:
        answers.append(Answer(Message("preview.judge", count=len(seen.stale)), partial(desk.attempt, "", both)))
    title = Message("preview.title", verb=verb(turn.fields["does"]), n=turn.fields["of"])
    return Dialog(
        title,
        lambda: pages.impact_rows(seen, desk.view.narrator, desk.screen.say),
        [*answers, Answer(Message("dialog.cancel"))],
    )


async def recap_after_a_break(desk: "Desk") -> None:
    history = desk.session.history
    last = history.entries[-1].at if history.entries else None
    away = now() - last.astimezone() if last else timedelta()
    under_way = history.table.scene or any(being.rolls for being in history.table.beings.values())
    if away < A_BREAK or not under_way or history.table.ended:
        return
    answers = [Answer(Message("recap.go-on"))]
    if away >= ANOTHER_EVENING and history.entries[-1].verb != "session":
        begin = partial(desk.attempt, "", partial(desk.play, Call(desk.commands["session"], {})))
        answers.insert(0, Answer(Message("recap.session", n=history.table.session + 1), begin))
    await desk.screen.app.push_screen(
        Dialog(Message("recap.title"), lambda: pages.recap_rows(desk.view), answers, glance=True)
    )


def earlier_lines(desk: "Desk", last: int) -> list[str]:
    history, lines = desk.session.history, []
    for play in history.timeline.plays(max(1, last - RECALLED)):
        if play.n <= last:
            with suppress(Refusal):
                lines.append(line_of(play, history, desk.screen.say))
    return lines
