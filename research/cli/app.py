import typer

from .distil import distil
from .experiments import experiments
from .phrases import phrases
from .workflow import workflow

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(experiments)
app.add_typer(workflow, name="workflow")
app.add_typer(distil, name="distil")
app.add_typer(phrases, name="phrases")
