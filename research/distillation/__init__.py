"""Build the bundled model: gather text, have teachers label it, and teach a small student."""
