"""The derived index in .novelmem/: SQLite, vectors and Chroma. Deleting it loses nothing."""
