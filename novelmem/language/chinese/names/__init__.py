"""Names in Chinese prose.

A string is weighed by its spelling (against a dictionary of ordinary words) and by the words around each use.
Each chapter settles its rival readings; the book pools the evidence and links the names of one bearer.
"""

from novelmem.language.chinese.names.chapter import sight_names
from novelmem.language.chinese.names.mentions import find_mentions
from novelmem.language.chinese.names.table import link_names

__all__ = ["find_mentions", "link_names", "sight_names"]
