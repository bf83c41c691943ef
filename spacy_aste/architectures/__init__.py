"""Registered Thinc models: an encoder and a head, their batches and the fast CPU runtime."""
