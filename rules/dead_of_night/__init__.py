"""Dead of Night, by Andrew Kenrick and Merwin Shanmugasundaram."""

from rules.core import wording

wording.include(__file__)
