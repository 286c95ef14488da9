"""The command line and the full-screen app."""

from rules.core import wording

__version__ = "1.0.0"

wording.include(__file__)
