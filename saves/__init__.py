"""Everything on disk: the journal, the library, settings and exports."""

from rules import wording

wording.include(__file__)
