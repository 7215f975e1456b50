"""What the reader knows about English."""
