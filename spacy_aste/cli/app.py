import sys

import typer

from ..errors import AsteError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def describe() -> None:
    """Find (aspect, opinion, sentiment) triplets in reviews."""


def main() -> None:
    try:
        app(prog_name="spacy-aste")
    except AsteError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {where}{error.strerror or error}")
