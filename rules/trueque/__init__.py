"""Trueque, by Pepe Pedraz."""

from rules import wording

wording.include(__file__)
