"""A game's file: its format, and reading, following, appending to and salvaging it."""
