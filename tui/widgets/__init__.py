"""What the screens are made of. A widget draws what it is given and holds no game state."""
