"""Dead of Night, by Andrew Kenrick and Merwin Shanmugasundaram."""

from rules import wording

wording.include(__file__)
