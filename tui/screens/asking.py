"""A dialog over the live table, whose answers are steps of the controller."""

from typing import Any

from rules.core.wording import Message, Phrase
from tui.play.controller import Controller
from tui.screens.base import PavorScreen, Step
from tui.screens.dialog import Answer, Body, Dialog


def choice(label: str, step: Step | None = None, hint: Phrase = "", **values: object) -> Answer[Step]:
    return Answer(Message(label, **values), lambda _: step, hint)


class Asking:
    """Opens dialogs over the table. `follow` brings the table up to date after each."""

    def __init__(self, screen: PavorScreen[Any], controller: Controller, follow: Step) -> None:
        self._screen, self._controller, self._follow = screen, controller, follow

    async def _ask(
        self, title: Phrase, body: Body | None, *answers: Answer[Step], line: str | None = None, glance: bool = False
    ) -> None:
        async def then(step: Step | None) -> None:
            if step:
                await step()
                await self._follow()

        await self._screen.app.push_screen(Dialog(title, body, list(answers), line, glance), then)

    async def _lead(self, *words: Phrase) -> None:
        self._controller.lead("".join(f"{self._controller.voice.say(one)} " for one in words))
