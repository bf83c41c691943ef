"""Imports run one way: each room of the package uses only those below it."""

import ast
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "spacy_aste"
ROOMS = [
    "cli",
    "training",
    "reviews",
    "pipeline",
    "architectures",
    "encoders",
    "heads",
    "corpus",
    "text",
    "files",
    "triplet",
    "errors",
]


def imported_modules(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_imports_run_downward_and_never_into_research():
    upward = []
    for path in PACKAGE.rglob("*.py"):
        room = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        allowed = ROOMS if room.startswith("__") else ROOMS[ROOMS.index(room) :]
        for module in imported_modules(path):
            top, inner, *_ = [*module.split("."), ""]
            if top == "research" or (top == "spacy_aste" and inner not in allowed):
                upward.append((str(path), module))
    assert upward == []
