"""Reads a line as a hurried GM types it: words in any order, with synonyms and without signs."""
