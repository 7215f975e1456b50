"""What the reader knows about Chinese."""
