"""`pavor notebook`: lists what a notebook holds, and what is wrong with it."""

import json
from pathlib import Path

from rules.games import CHOICES, ruleset
from rules.history import History
from rules.reading.blocks import problems
from saves.notebook import file
from saves.notebook.linked import LinkedNotebook
from tui.cli.console import Console


def check(path: Path, as_json: bool, console: Console) -> int:
    notebook, say = file.load(path)[0], console.voice
    games = ruleset(CHOICES[notebook.rules or "both"])
    history = History(games, games.house())
    history.notebooks = LinkedNotebook(path, str(path))
    pages = [page for page in notebook.pages if page.is_titled or not page.is_heading]
    found = [{"line": problem.line, "message": say.say(problem.message)} for problem in problems(notebook, history)]
    if as_json:
        items = [{"kind": page.kind, "title": page.title, "line": page.line} for page in pages]
        console.document(json.dumps({"items": items, "problems": found}, ensure_ascii=False))
    else:
        for page in pages:
            kind = "" if page.kind == "section" else f"  ({say(f'notebook.kind.{page.kind}')})"
            console.print(f"{page.line:>5}  {'  ' * page.depth}{page.title}{kind}")
        console.print(
            "", *(say("notebook.problem", **problem) for problem in found), say("notebook.problems", count=len(found))
        )
    return int(bool(found))
