"""What English sentences assert.

`runs` masks the names in each sentence, one module for each kind of fact matches constructions in the
masks, and `modes` and `reveries` decide whether each is put forward as true.
"""

from novelmem.language.english.claims.finder import find_claims

__all__ = ["find_claims"]
