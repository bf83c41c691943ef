import typer

from ..corpus.files import read_all
from ..errors import AsteError
from ..training.coverage import oracle_coverage
from .options import EncodingOption, GoldArgument


def coverage(gold: GoldArgument, encoding: EncodingOption = None) -> None:
    """Print the share of a corpus's gold pairs that trans_aste's oracle reaches."""
    reached, total = oracle_coverage(read_all(gold, encoding=encoding))
    if not total:
        raise AsteError("The corpus has no gold pairs.")
    typer.echo(f"The oracle reaches {reached:,} of {total:,} gold pairs ({reached / total:.2%}).")
