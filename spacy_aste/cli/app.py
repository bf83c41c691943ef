import gc
import io
import sys
from importlib.metadata import version
from typing import Annotated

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

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"spacy-aste {version('spacy-aste')}")
        raise typer.Exit


@app.callback()
def describe(
    _: Annotated[
        bool,
        typer.Option(
            "--version", metavar="", callback=_print_version, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    """Find (aspect, opinion, sentiment) triplets in reviews."""


for command in (extract, report, train, evaluate, convert):
    app.command()(command)
for research in (join, coverage, pseudo_label, tune, diagnose):
    app.command(rich_help_panel="Training and research")(research)


def run(commands: typer.Typer, *, name: str) -> None:
    """Run a command line. A problem that the user can mend is printed without a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, redirected output is in a code page that lacks most letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        commands(prog_name=name)
    except AsteError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {where}{error.strerror or error}")


def main() -> None:
    gc.freeze()  # Otherwise each full collection walks all that spaCy and PyTorch have imported.
    run(app, name="spacy-aste")
