"""Declaring a command, and reading, deciding and writing a line."""
