"""Above the prompt: the menu of what can come next."""

from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widgets.option_list import Option

from rules.core.display import Row, Span
from rules.prompt.menu import Pick
from tui.widgets import rows
from tui.widgets.drawn import content
from tui.widgets.lists import SizedList
from tui.widgets.log_rows import LONGEST_LINE

NARROWEST = 58
NEWEST_ROWS = 3
"""Over the log, the menu leaves this many of its last lines in sight."""
FRAME = 3
"""The cells that its border and scroll bar take from its width."""


class Menu(SizedList, can_focus=False):
    """The picks for the line or, where it has none, some guidance. The prompt keeps the focus."""

    heading = var("", init=False)
    _shown: var[tuple[tuple[Pick, ...], list[Row], int]] = var(((), [], 0), init=False)
    """The picks, the guidance, and the width that they are laid out for."""

    def show(self, picks: tuple[Pick, ...], guidance: list[Row], most: int, log_width: int) -> None:
        """Takes the rows that it needs, up to `most`: beside the log's lines, or else above the newest of them."""
        screen, beside = self.app.size.width, LONGEST_LINE + 3
        if screen - beside >= NARROWEST:
            left, width, lift = beside, screen - beside, 0
        else:
            left, width, lift = 0, log_width if log_width >= 80 else screen, NEWEST_ROWS + 1
        lines = [] if picks else rows.paragraphs(filter(None, guidance), width - FRAME)
        count = len(picks or lines)
        self.visible = bool(count)  # Unlike `display`, this does not repaint all that is around it.
        if count:
            self._shown = picks, lines, width - FRAME
            self.styles.width, self.styles.height, self.styles.offset = width, min(most, count) + 2, (left, -lift)
            self.virtual_size = Size(width - FRAME, count)  # Or the scroll bar would be right only a frame later.

    def on_resize(self) -> None:
        self.scroll_to_highlight()

    def watch_heading(self, heading: str) -> None:
        self.border_title = Content(heading)

    def _watch__shown(self) -> None:
        picks, lines, width = self._shown
        if not picks:
            self.set_options([Option(content(*lines), disabled=True)])
            return
        longest = max((rows.width_of([Span(pick.label)]) for pick in picks if pick.bar or pick.hint), default=0)
        room = min(longest, width - 2)  # What is picked matters more than what is said of it.
        self.set_options([Option(content(_row(pick, room, width))) for pick in picks])


def _row(pick: Pick, room: int, width: int) -> Row:
    """The label has `room`, but a long meaning may take what it leaves empty."""
    if not (pick.bar or pick.hint):
        return [Span(f"  {pick.label}")]
    label = [Span(pick.label, "quiet" if pick.bar else "")]
    meaning = Span(pick.bar or pick.hint, "danger" if pick.danger and not pick.bar else "quiet")
    room = min(room, max(rows.width_of(label), width - 4 - rows.width_of([meaning])))
    return [Span("× " if pick.bar else "  ", "quiet"), *rows.fit(label, room), Span("  "), meaning]
