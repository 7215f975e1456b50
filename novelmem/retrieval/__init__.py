"""Search: how well each memory answers a query."""
