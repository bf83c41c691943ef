"""The steps of project.yml's `phrases` workflow."""

from pathlib import Path

import typer

from spacy_aste.pipeline.phrase_table import PHRASES_FOLDER

phrases = typer.Typer(no_args_is_help=True, help="The steps that build the phrase vectors.")


@phrases.command()
def gather(assets: Path, output: Path) -> None:
    """Gather word counts, opinions and parallel text into a JSON file."""
    from ..phrases.gathering import gather_material

    gather_material(assets).save(output)
    typer.echo(f"Wrote {output}.")


@phrases.command()
def fit(material: Path, output: Path = PHRASES_FOLDER) -> None:
    """Fit the table. The teachers' vectors are kept beside the material, for the next run."""
    from ..phrases.fitting import fit_table
    from ..phrases.gathering import Material

    count = fit_table(Material.load(material), output, cache=material.parent)
    typer.echo(f"Wrote {count:,} entries to {output}.")
