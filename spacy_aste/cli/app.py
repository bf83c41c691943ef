import sys

import typer

from ..errors import AsteError
from .convert import convert
from .coverage import coverage
from .diagnose import diagnose
from .distil import distil
from .evaluate import evaluate
from .experiments import experiments
from .extract import extract
from .join import join
from .pseudo_label import pseudo_label
from .report import report
from .train import train
from .tune import tune
from .workflow import workflow

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def describe() -> None:
    """Find (aspect, opinion, sentiment) triplets in reviews."""


for command in (extract, report, train, evaluate, convert):
    app.command()(command)
for research in (join, coverage, pseudo_label, tune, diagnose, experiments):
    app.command(rich_help_panel="Training and research")(research)
for name, steps in (("workflow", workflow), ("distil", distil)):
    app.add_typer(steps, name=name, rich_help_panel="Training and research")


def main() -> None:
    try:
        app(prog_name="spacy-aste")
    except AsteError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {where}{error.strerror or error}")
