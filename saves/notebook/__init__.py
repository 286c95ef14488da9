"""The GM's Markdown file: reading it into pages, following it, and writing an edit back."""
