"""The games, their command language and their history. Pure: no screen, clock, chance or save file."""

from rules.core import wording

wording.include(__file__)
