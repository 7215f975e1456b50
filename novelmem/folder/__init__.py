"""The plain files of a book, which are the truth."""
