"""Entries, and which of them are still in effect."""
