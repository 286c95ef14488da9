"""A live game with no screen: the line being typed, what becomes of it, and what there is to read."""
