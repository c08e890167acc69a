"""Measurements: accuracy on public corpora, and speed beside the peers."""
