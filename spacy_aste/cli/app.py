import sys

import typer

from ..errors import AsteError
from .convert import convert
from .coverage import coverage
from .diagnose import diagnose
from .evaluate import evaluate
from .extract import extract
from .join import join
from .pseudo_label import pseudo_label
from .report import report
from .train import train
from .tune import tune

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def describe() -> None:
    """Find (aspect, opinion, sentiment) triplets in reviews."""


for command in (extract, report, train, evaluate, convert):
    app.command()(command)
for research in (join, coverage, pseudo_label, tune, diagnose):
    app.command(rich_help_panel="Training and research")(research)


def run(commands: typer.Typer, *, name: str) -> None:
    """Run a command line. A problem that the user can mend is printed without a traceback."""
    try:
        commands(prog_name=name)
    except AsteError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {where}{error.strerror or error}")


def main() -> None:
    run(app, name="spacy-aste")
