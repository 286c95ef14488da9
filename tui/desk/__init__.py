"""What stands between the live table's screen and its journal: the line being typed, and what becomes of it."""
