"""The six stores. Each module holds one store's own rule; `view` is the one "as of" for them all."""
