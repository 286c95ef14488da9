"""What any game has: characters, scenes, notes and open items."""

from rules.core import wording

wording.include(__file__)
