"""The summary tree: scenes grouped by likeness within arcs, and the summaries of every level."""
