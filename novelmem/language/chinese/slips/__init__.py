"""How Chinese words what the continuity rules look for."""
