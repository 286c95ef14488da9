"""The table, events, entries and the fold from one to the other. It knows no game and no command."""
