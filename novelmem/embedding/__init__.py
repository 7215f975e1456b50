"""Turns text into vectors, with any sentence-transformers model."""
