"""An analyst's files in; tables and a report out."""

from .tables import extract

__all__ = ["extract"]
