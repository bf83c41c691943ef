from spacy_aste.cli.app import run

from .cli.app import app

run(app, name="python -m research")
