"""The user's games and settings."""

from saves.library.folder import create, games, is_path, locate

__all__ = ["create", "games", "is_path", "locate"]
