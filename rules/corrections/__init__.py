"""The commands that change the past, and their previews."""
