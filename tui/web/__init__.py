"""The players' pages: a small web server that is imported only when a game is shared."""

from rules.core import wording

wording.include(__file__)
