"""What any game has: characters, scenes, notes and open items."""

from rules import wording

wording.include(__file__)
