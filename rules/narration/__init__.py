"""A game put into words: the log, the story, JSON, and what the players may see."""
