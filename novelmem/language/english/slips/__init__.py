"""How English words what the continuity rules look for."""
