"""What the author tells the memory: notes, rulings on names, and lorebooks."""
