"""The parts of retrieval. Each can be switched on or off in the settings; docs/search.md says what each does."""

from typing import Literal, get_args

from novelmem.records import Store

Strategy = Literal[
    "words", "vectors", "names", "passages", "neighbours", "salience", "routing", "split", "focus",
    "rerank", "graph", "paths", "tree", "probe", "hyde",
]  # fmt: skip
# To see what it is worth, a store or the chunker can be switched off too.
Part = Literal[Strategy, Store, "chunker"]

STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)
# Those that didn't measure better. See docs/figures.md.
OFF_BY_DEFAULT: tuple[Strategy, ...] = ("rerank", "graph", "paths", "tree", "probe", "hyde")
