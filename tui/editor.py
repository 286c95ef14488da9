"""One line of text with a cursor.

Textual's Input takes its keys from a queue of its own, which reorders a burst, and keeps only the first line of a
paste. This is edited on the spot, in the order that the keys came.
"""

import re

from rich.cells import cell_len

from rules.core import limits
from rules.core.display import Row, Span
from rules.core.text import clean


class Editor:
    def __init__(self, text: str = "") -> None:
        self.text, self.cursor = text, len(text)

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def _insert(self, typed: str) -> None:
        # One past the limit is let in, so that the line is refused with a reason instead of silently cut.
        before = clean(self.text[: self.cursor] + typed)[: limits.LINE + 1]
        self.text, self.cursor = before + self.text[self.cursor :], len(before)

    def take(self, key: str, typed: str) -> bool:
        """Types or edits. True if the text has changed."""
        before = self.text
        if typed:
            self._insert(typed)
        else:
            self._edit(key)
        return self.text != before

    def _edit(self, key: str) -> None:
        at, end = self.cursor, len(self.text)
        word_start = len(re.sub(r"\S*$", "", self.text[max(0, at - 200) : at].rstrip())) + max(0, at - 200)
        word_end = end - len(re.sub(r"^\s*\S*", "", self.text[at:]))
        moves = {"left": at - 1, "right": at + 1, "ctrl+left": word_start, "ctrl+right": word_end}
        moves |= {"home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        deletions = {"backspace": at - 1, "delete": at + 1, "ctrl+d": at + 1, "ctrl+u": 0, "ctrl+k": end}
        deletions |= {"ctrl+w": word_start, "ctrl+backspace": word_start, "alt+backspace": word_start}
        if key in moves:
            self.cursor = max(0, min(end, moves[key]))
        elif key in deletions:
            first, last = sorted((at, max(0, min(end, deletions[key]))))
            self.text, self.cursor = self.text[:first] + self.text[last:], first

    def row(self, width: int, placeholder: str = "") -> Row:
        """The part of the text around the cursor."""
        if not self.text:
            return [Span(" ", "fresh"), Span(placeholder, "quiet")]
        before = self.text[max(0, self.cursor - width) : self.cursor]
        while before and cell_len(before) > width - 3:
            before = before[1:]
        hidden = [Span("…", "quiet")] if len(before) < self.cursor else []
        under, after = self.text[self.cursor : self.cursor + 1] or " ", self.text[self.cursor + 1 : self.cursor + width]
        return [*hidden, Span(before, "strong"), Span(under, "fresh"), Span(after, "strong")]
