"""English names: finds them in a chapter, links them across the book, and marks where they are used."""

from novelmem.language.english.names.mentions import find_mentions
from novelmem.language.english.names.sighting import sight_names
from novelmem.language.english.names.table import link_names

__all__ = ["find_mentions", "link_names", "sight_names"]
