"""Everything on disk: the journal, the library, settings and exports."""

from rules.core import wording

wording.include(__file__)
