"""The command language: how a command is declared, read, written and completed."""
