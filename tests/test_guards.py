"""Mistakes that a newcomer to the code could make, each of which must fail."""

import ast
from pathlib import Path

import pytest

from rules.games import CHOICES, ruleset
from tui.play.actions import actions

ROOT = Path(__file__).parents[1]
SOURCES = [path for package in ("rules", "saves", "tui") for path in (ROOT / package).rglob("*.py")]
MISSPELT = """
from rules.commands.declaration import keyed, subject
from rules.commands.turn import Turn
from rules.commands.values import Text
from rules.trueque.sheet import Sheet, TruequeTable

def decide(turn: Turn) -> None:
    turn.table.with_sheet(1, Sheet, fading=True).with_part(TruequeTable, chaos=2).with_being(1, dead=True)
    turn.table.with_sheet(1, Sheet, fadding=True)  # wrong
    turn.table.with_sheet(1, Sheet, fading="yes")  # wrong
    turn.table.with_part(TruequeTable, kaos=2)  # wrong
    turn.table.with_being(1, ded=True)  # wrong
    turn.fields["revisses"] = 1  # wrong
    keyed("x", Text(), askd=True)  # wrong
    subject(Text(), comas=True)  # wrong
"""


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def argument_names(path):
    """The literal keys with which a module reads a command's arguments."""

    def is_args(node):
        return ast.unparse(node).rpartition(".")[2] in ("args", "side")

    for node in nodes(path):
        match node:
            case ast.Subscript(value=args, slice=ast.Constant(value=str(name))) if is_args(args):
                yield name
            case ast.Call(func=ast.Attribute(value=args), args=[ast.Constant(value=str(name)), *_]) if is_args(args):
                yield name
            case ast.Compare(left=ast.Constant(value=str(name)), comparators=[args]) if is_args(args):
                yield name


def test_every_argument_that_the_source_reads_is_declared():
    both = ruleset(CHOICES["both"])
    commands = {**both.commands, **actions(both)}.values()
    declared = {param.name for command in commands for param in (*command.params, *command.flags)}
    added_by_the_reader = {"at", "vs", "call", "key", "app", "kept"}
    read = {name for path in SOURCES for name in argument_names(path)}
    assert len(read) > 40 and read - declared == added_by_the_reader


def test_a_misspelt_field_or_trait_is_a_type_error(tmp_path, monkeypatch):
    api = pytest.importorskip("mypy.api", reason="mypy comes with the lint extra")
    monkeypatch.chdir(ROOT)
    (tmp_path / "misspelt.py").write_text(MISSPELT)
    report = api.run([str(tmp_path / "misspelt.py")])[0]
    wrong = {n for n, line in enumerate(MISSPELT.splitlines(), 1) if line.endswith("# wrong")}
    assert {int(line.split(".py:")[1].split(":")[0]) for line in report.splitlines() if ": error" in line} == wrong


def test_every_class_says_what_it_is():
    classes = (node for path in SOURCES for node in nodes(path) if isinstance(node, ast.ClassDef))
    assert [node.name for node in classes if not ast.get_docstring(node)] == []


def test_both_is_the_two_released_games_whatever_others_there_are():
    assert CHOICES["both"] == ("trueque", "dead-of-night")
