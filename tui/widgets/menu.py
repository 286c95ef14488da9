"""Above the prompt: the menu of what can come next."""

from textual.content import Content
from textual.reactive import var
from textual.widgets.option_list import Option

from rules.core.display import Row, Span
from rules.prompt.menu import Pick
from tui.widgets import rows
from tui.widgets.drawn import content
from tui.widgets.lists import SizedList


class Menu(SizedList, can_focus=False):
    """The picks for the line or, where it has none, some guidance. The prompt keeps the focus."""

    heading = var("", init=False)
    shown: var[tuple[tuple[Pick, ...], list[Row], int]] = var(((), [], 0), init=False)
    """The picks, the guidance, and the width that they are laid out for."""
    _rows = 0

    def place(self, most: int, left: int) -> int:
        """Takes as many rows as it has, up to `most`, from column `left` on. With none, it waits out of sight."""
        height = min(most, self._rows + 1) if self._rows else 0
        self.set_class(bool(left), "-aside")
        self.styles.width = self.app.size.width - left
        self.styles.height, self.styles.offset = most, (left, most - height)
        return height

    def watch_heading(self, heading: str) -> None:
        self.border_title = Content(f" {heading} " if heading else "")

    def watch_shown(self) -> None:
        picks, guidance, width = self.shown
        if not picks:
            lines = rows.paragraphs(filter(None, guidance), width)
            self._rows = len(lines)
            self.set_options([Option(content(*lines), disabled=True)])
            return
        self._rows = len(picks)
        longest = max(rows.width_of([Span(pick.label)]) for pick in picks)
        room = min(longest, max(width * 3 // 5, width - 4 - max(len(pick.bar or pick.hint) for pick in picks)))
        self.set_options([Option(content(_row(pick, room))) for pick in picks])


def _row(pick: Pick, room: int) -> Row:
    label = rows.fit([Span(pick.label, "quiet" if pick.bar else "")], room)
    meaning = Span(pick.bar or pick.hint, "danger" if pick.danger and not pick.bar else "quiet")
    return [Span("× " if pick.bar else "  ", "quiet"), *label, Span("  "), meaning]
