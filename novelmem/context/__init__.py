"""The minimal reconstructed context: the few thousand tokens that the next scene needs."""
