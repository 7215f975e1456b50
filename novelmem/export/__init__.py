"""The book in other programs' formats. See docs/export.md."""
