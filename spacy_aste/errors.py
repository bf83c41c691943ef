from collections.abc import Iterator
from contextlib import contextmanager


class AsteError(ValueError):
    """A problem that the user can mend. The command line prints it without a traceback."""


@contextmanager
def needing_extra(name: str) -> Iterator[None]:
    """Around the import of an optional library."""
    try:
        yield
    except ImportError as error:
        raise AsteError(
            f'This needs {error.name}. In spacy-aste\'s folder, run: pip install ".[{name}]"'
        ) from error
