class AsteError(ValueError):
    """A problem that the user can mend. The command line prints it without a traceback."""
