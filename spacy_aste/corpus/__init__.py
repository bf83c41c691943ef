"""Gold data: its formats, and joining corpora."""
