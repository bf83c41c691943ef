"""The `spacy-aste` command. Each file holds one command's options and messages."""

from .app import app, main

__all__ = ["app", "main"]
