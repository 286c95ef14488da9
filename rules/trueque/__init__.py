"""Trueque, by Pepe Pedraz."""

from rules.core import wording

wording.include(__file__)
