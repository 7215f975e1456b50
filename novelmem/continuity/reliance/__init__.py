"""What an edit changes, and which later sentences rest on it. `continuity/impact.py` is the way in."""
