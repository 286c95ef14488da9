"""The moments when the app asks before it acts: a change to the past, the end, and a new evening."""

from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

from rules.commands.parser import Call
from rules.commands.turn import Turn
from rules.core.entry import Entry
from rules.core.entry_log import DEEP
from rules.core.refusals import Refusal
from rules.core.wording import Message, verb
from rules.corrections.impact import Impact, impact
from saves.journal.format import now
from saves.journal.writer import Journal
from tui import pages
from tui.screens.dialog import Answer, Dialog

if TYPE_CHECKING:
    from tui.desk.desk import Desk

A_BREAK = timedelta(hours=1)
ANOTHER_EVENING = timedelta(hours=6)
PREVIEWED = ("strike", "restore", "amend", "rewind")


async def asks_first(desk: "Desk", call: Call) -> bool:
    """True if the GM is being asked, and the command will be played or not according to the answer."""
    if call.command.name in PREVIEWED:

        def preview() -> tuple[Turn, Impact]:
            turn = desk.session.plan(call)
            return turn, impact(desk.session.history, turn)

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


def _correct_and_judge(session: Journal, turn: Turn, seen: Impact) -> Entry:
    """Each roll is judged again by an `amend` of its own, with the command and dice that it had."""
    entry, history = session.commit(turn), session.history
    for origin in dict.fromkeys(stale.origin for stale in seen.stale):
        try:
            if play := history.timeline.play(origin):
                args = {"entry": origin, "call": history.recall(play)}
                session.commit(session.plan(Call(history.ruleset.commands["amend"], args)))
        except Refusal as refusal:
            session.notices.append(Message("preview.left", n=origin, reason=refusal.message))
    return entry


def _preview(desk: "Desk", turn: Turn, seen: Impact) -> Dialog:
    slow = len(desk.session.history) - turn.fields["of"] > DEEP
    both = partial(desk.work, slow, partial(_correct_and_judge, desk.session, turn, seen), desk.committed)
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
    away = now() - last if last else timedelta()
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
