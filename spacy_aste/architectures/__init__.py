"""The registered Thinc models, each an encoder and a head, and their stored form."""
