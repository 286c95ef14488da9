"""The command line and the full-screen app."""

__version__ = "1.0.0"
